import DayfoldModel

extension Option {
    static let day = Option("day", "DAY", help: "The day to plan it for")
    static let region = Option("region", "REGION", help: "The region to put it in")
    static let bucket = Option("bucket", "BUCKET", help: "The bucket to put it in")
    static let backlog = Option("backlog", help: "Put it in the Backlog")
    static let swap = Option(
        "swap", "TASK", help: "Take that task's place; it goes to this one's old place, or to the Backlog")
    static let before = Option("before", "TASK", help: "Put it in front of that task, wherever that is")
    static let title = Option("title", "TEXT", help: "Its new title")
    static let notes = Option("notes", "TEXT", help: "Its notes, in Markdown")
    static let appendedNote = Option("note", "TEXT", help: "Add to its notes")
    static let subtask = Option("subtask", "TEXT", help: "A subtask; repeat it for more")
    static let tag = Option(TaskField.tag)
    static let untag = Option("untag", "TAG", help: "Remove a tag")
    static let after = Option(TaskField.after)
    static let notAfter = Option("not-after", "TASK", help: "Stop waiting for that task")
    static let filter = Option(
        "filter", "FILTER", help: "Every task that \"dayfold list FILTER\" shows, in place of TASK")
    static let literal = Option("literal", help: "Take TEXT as the title, word for word")
    static let remember = Option(
        "remember", "WORDS",
        help: "Take these words out of the title, and let them mean this change in quick add from now on")

    /// Returns `--notes` and an option for each of the fields.
    static func taskDetails(_ fields: [TaskField] = TaskField.editable(startingWith: .time, .priority, .due))
        -> [Option]
    {
        [notes] + fields.map(Option.init)
    }

    private init(_ field: TaskField) {
        self.init(field.rawValue, field.definition.placeholder, help: field.definition.help)
    }
}
