import DayfoldKit
import DayfoldModel

extension FormField {
    /// Returns the fields that say when a routine occurs. Each has the name of a `RoutineField`.
    static func timing(of routine: Routine?) -> [FormField] {
        [
            FormField(repeatRule: routine?.timing.recurrence),
            FormField("since", "First day", routine?.timing.since?.description, .date),
            FormField("until", "Last day", routine?.timing.until?.description, .date),
            FormField("count", "Times in all", routine?.maxOccurrences?.description),
            FormField("zone", "Time zone", routine?.zone, example: "Europe/Berlin"),
            FormField("except", "Also leave out", nil, example: "1 Aug..14 Aug"),
            FormField("missed", "Missed ones in the Backlog", word: routine?.missedPolicy),
        ]
    }

    static func all(of routine: Routine) -> [FormField] {
        let prototype = routine.prototype
        var fields = prototype.fields
        fields.timeRange = routine.timing.timeRange
        let available = details(of: fields, notes: prototype.notes) + timing(of: routine)
        let common =
            [FormField("title", "Title", routine.title, .required)]
            + available.named("repeat", "time", "since", "until", "count", "zone", "except", "tags", "remind", "at")
        guard routine.kind == .task else { return common + available.named("notes") }
        let subtasks = prototype.subtasks.map(\.title).joined(separator: "\n")
        return common + place(region: prototype.region, bucket: prototype.bucket)
            + available.named("priority", "estimate", "energy")
            + [FormField("due", "Each one is due", prototype.deadline?.description, example: "17:00, or 3 days later")]
            + available.named("missed", "notes")
            + [FormField("subtasks", "Subtasks", subtasks, .lines, example: "One to a line")]
    }
}

extension RoutineChanges {
    /// Takes the values of the form fields that the user changed, by name.
    init(_ edits: [String: String], to routine: Routine) throws(PlanError) {
        guard edits["region"] != "", edits["bucket"] != "" else {
            throw PlanError("a routine that has a place keeps one", help: "choose a region and a bucket, or Anytime")
        }
        self.init(
            fields: FieldChanges(texts: edits.keyed()),
            details: TaskChanges(edits, currentTags: routine.prototype.fields.tags),
            region: try edits["region"].map(Region.parse), bucket: try edits["bucket"].map(Bucket.parse),
            subtasks: edits["subtasks"]?.split(separator: "\n", omittingEmptySubsequences: false).map(String.init))
    }
}
