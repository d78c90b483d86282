/// The values that a routine or a template gives to each task or event that it creates.
public struct TaskPrototype: Equatable, Sendable {
    /// The title and the other values of each line.
    public package(set) var fields: TaskFields
    /// The region, or nil for the default of `slot(at:settings:)`.
    public package(set) var region: Region?
    /// The bucket, or nil for Misc.
    public package(set) var bucket: Bucket?
    /// The deadline of each task.
    public package(set) var deadline: RelativeDeadline?
    /// The lines of Markdown under each task.
    public package(set) var notes: [String] = []
    /// The subtasks of each task.
    public package(set) var subtasks: [Subtask] = []

    package init(_ fields: TaskFields) { self.fields = fields }

    /// Returns the fields for a task on a day, with its own deadline.
    package func fields(on day: Day, settings: Settings) -> TaskFields {
        var fields = fields
        fields.due = deadline?.resolved(for: day, dayStarts: settings.dayStarts)
        return fields
    }

    /// Returns the slot for a task that starts at `time`.
    ///
    /// The region defaults to that of the time. Without a time it is Anytime, or the Morning if there is a bucket.
    package func slot(at time: ClockTime?, settings: Settings) -> Slot {
        if let region { return Slot(region, bucket) }
        if let time { return Slot(settings.region(at: time), bucket) }
        return bucket == nil ? .anytime : Slot(.morning, bucket)
    }
}
