import DayfoldKit
import DayfoldModel

extension FormField {
    /// The fields that are used most come first, since a task's form folds the rest away.
    private static let taskFields = TaskField.editable(
        startingWith: .time, .due, .priority, .estimate, .tag, .project, .remind, .at)

    /// Returns a form field for the notes, and one for each editable field of a task.
    static func details(of fields: TaskFields = TaskFields(title: ""), notes: [String] = []) -> [FormField] {
        [FormField("notes", "Notes", notes.joined(separator: "\n"), .lines, example: "In Markdown")]
            + taskFields.map { FormField($0, in: fields) }
    }

    /// The fields that can be set for several tasks at once. One that is left empty stays as it is.
    static var ofBatch: [FormField] {
        let priorities = [("", "As it is")] + Priority.allCases.map { ($0.rawValue, $0.rawValue.sentenceCased) }
        return details().named("due", "project") + [
            FormField("priority", "Priority", nil, .choice(priorities)), FormField("tags", "Add tags", nil),
        ]
    }

    static func all(of task: PlanTask) -> [FormField] {
        var fields = task.fields
        fields.project = task.project
        let rule = task.occurrence?.routine.timing.recurrence
        return [FormField("title", "Title", task.title, .required)] + details(of: fields, notes: task.notes)
            + [FormField("status", "Status", word: task.status), FormField(repeatRule: rule)]
    }

    static func place(region: Region?, bucket: Bucket?) -> [FormField] {
        let buckets = [("", "Automatic")] + Bucket.allCases.map { ($0.rawValue, $0.name) }
        return [
            FormField("region", "Region", word: region, none: "Automatic"),
            FormField("bucket", "Bucket", bucket?.rawValue, .choice(buckets)),
        ]
    }

    init(repeatRule rule: Recurrence?) {
        self.init("repeat", "Repeat", rule?.description, .repeatRule, example: "Every Monday")
    }

    private init(_ field: TaskField, in fields: TaskFields) {
        let definition = field.definition
        switch field.storage {
        case .tags: self.init("tags", definition.label, fields.tags.joined(separator: " "), example: definition.example)
        case .keyword(_, let type, let none):
            let choices = [("", none)] + type.words.map { ($0, $0.sentenceCased) }
            self.init(field.rawValue, definition.label, field.text(in: fields), .choice(choices))
        case .deadline, .wait, .day:
            self.init(field.rawValue, definition.label, field.text(in: fields), .dateWords, example: definition.example)
        default: self.init(field.rawValue, definition.label, field.text(in: fields), example: definition.example)
        }
    }
}

extension TaskChanges {
    /// Takes the values of the form fields that the user changed, by name.
    init(_ edits: [String: String], currentTags: [String] = []) {
        let texts: [TaskField: String] = edits.keyed()
        self.init(
            title: edits["title"], notes: edits["notes"],
            fields: FieldChanges(texts: texts.filter { TaskField.editable.contains($0.key) }))
        guard let typed = edits["tags"]?.split(whereSeparator: { $0.isWhitespace || $0 == "," }) else { return }
        addedTags = typed.map { String($0.drop { $0 == "#" }) }
        removedTags = currentTags.filter { !addedTags.contains($0) }
    }
}

extension FormValues {
    func placeRequest() throws(PlanError) -> PlaceRequest {
        // A form sends its controls for the day and the bucket even when the Backlog is chosen.
        if self["region"] == "backlog" { return .backlog }
        return try PlaceRequest(
            day: self[nonEmpty: "day"].map(DayInput.phrase), regionWord: self[nonEmpty: "region"],
            bucketWord: self[nonEmpty: "bucket"])
    }

    /// Decodes the quick-add form, or the form for a new task, routine or event.
    func addRequest() throws(PlanError) -> AddRequest {
        let entries = entries(in: FormField.details() + FormField.timing(of: nil))
        return AddRequest(
            self["text"], place: try placeRequest(), details: TaskChanges(entries),
            routine: FieldChanges(texts: entries.keyed()))
    }
}
