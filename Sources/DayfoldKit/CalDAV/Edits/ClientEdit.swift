import DayfoldFormat
import DayfoldInterop
import DayfoldModel

/// What the user has changed in a CalDAV app, as the difference between two versions of an object.
struct ClientEdit {
    /// Where the item is to be.
    struct Target {
        let collection: CalendarCollection
        /// The id that it gets if it is new.
        let newID: String
        /// The item that the object names as its parent.
        var parent: CalendarItem?
        /// The routine that the task's rule belongs to, if it has one already.
        let routineID: String?
    }

    /// The longest time by which a reminder can come early.
    private static let maxReminderMinutes = 1000 * 24 * 60

    private(set) var values: ObjectValues
    /// The version that the app had, which is empty for a new item.
    var base: ObjectValues
    var groups: Set<PropertyGroup>
    /// See `CalendarObject.appShowsAllFields`.
    let appShowsAllFields: Bool
    /// Whether to escape everything in the notes that could be markup, instead of only what certainly would be.
    var escapesAllNotes = false
    /// Whether `values` has notes that the app did not send.
    private(set) var hasMergedNotes = false

    init(adding values: ObjectValues, appShowsAllFields: Bool) {
        self.values = values
        self.appShowsAllFields = appShowsAllFields
        base = ObjectValues(values.kind, title: "")
        groups = values.differences(from: base).union([.title])
    }

    /// The same values, for an item that has to be made anew.
    var asAddition: ClientEdit {
        var addition = ClientEdit(adding: values, appShowsAllFields: appShowsAllFields)
        addition.escapesAllNotes = escapesAllNotes
        return addition
    }

    /// Takes over from the served version whatever the app has not changed, and any notes that were added since `base`.
    mutating func keepValues(of current: ObjectValues, keepsEveryNote: Bool) {
        if !groups.contains(.title) { values.title = current.title }
        if !groups.contains(.tags) { values.tags = current.tags }
        if !groups.contains(.location) { values.location = current.location }
        if !groups.contains(.parent) { values.parentUID = current.parentUID }
        guard groups.contains(.notes) else {
            values.notes = current.notes
            return
        }
        let known = Set((keepsEveryNote ? [] : base.notes) + values.notes)
        let added = current.notes.filter { !known.contains($0) }
        values.notes += added
        hasMergedNotes = !added.isEmpty
    }

    /// The title as a line can hold it.
    var title: String { values.title.asTitle.isEmpty ? "(No title)" : values.title.asTitle }

    /// Sets the title, the tags and the place. Returns notes for whatever a field cannot hold.
    func applyTexts(to fields: inout TaskFields) -> [String] {
        var item = ExchangeItem(TaskFields(title: ""), notes: [], subtasks: [])
        if groups.contains(.title) {
            fields.title = title
            if title.hasSuffix("…"), !values.title.hasSuffix("…") { item.addNote(values.title) }
        }
        if groups.contains(.tags) {
            var old = item
            for tag in base.tags { old.addTag(tag) }
            for tag in values.tags { item.addTag(tag.printable) }
            fields.tags.removeAll { old.fields.hasTag($0) && !item.fields.hasTag($0) }
            fields.addTags(item.fields.tags)
        }
        // Apple's Reminders has a place only as part of an alarm.
        let alarmPlace = groups.contains(.placeAlarm) ? values.place?.name : nil
        if groups.contains(.location) || alarmPlace?.isEmpty == false {
            let place = ((groups.contains(.location) ? values.location : nil) ?? alarmPlace)?.printable.words.joined(
                separator: " ")
            fields.location = place.flatMap { $0.fitsInField && !$0.isEmpty ? $0 : nil }
            if let place, !place.fitsInField { item.addNote("At: \(place)") }
        }
        return item.body
    }

    /// Returns the notes that replace `current`, with `extra` below them, or nil if they stay as they are.
    /// A line that would be read as a task, or under an event as a heading, gets a backslash.
    func notes(replacing current: [String], adding extra: [String] = []) -> [String]? {
        let notes = groups.contains(.notes) ? values.notes : current
        let missing = extra.filter { !notes.contains($0) }
        guard groups.contains(.notes) || !missing.isEmpty else { return nil }
        let unchanged = Set(current)
        // A line comes back from the app with spaces in place of control characters, which is not the user's doing.
        let originals = Dictionary(current.map { ($0.printable, $0) }) { first, _ in first }
        return (notes + missing).asNotes.map { sent in
            let line = unchanged.contains(sent) ? sent : originals[sent] ?? sent
            let isNewMarkup = !unchanged.contains(line) && (values.kind == .event || line.looksLikeTask)
            return escapesAllNotes || isNewMarkup ? line.asEventNote : line
        }
    }

    /// Writes the notes of a task, a subtask or an event, and throws if that would change what is indented under it.
    func applyNotes(to block: inout TaskBlock, adding extra: [String] = []) throws(PlanError) {
        guard let notes = notes(replacing: block.notes, adding: extra) else { return }
        let subtasks = block.subtasks
        block.setNotes(notes.joined(separator: "\n"))
        guard block.subtasks == subtasks else {
            throw PlanError("these notes would be read as subtasks", help: "leave out their checkboxes")
        }
    }

    /// Returns the `remind:` for the alarm, which is nil if the alarm is the default one or no value can express it.
    ///
    /// - Parameters:
    ///   - reference: The wall time that a reminder such as `-15m` counts from.
    ///   - isTimed: Whether that is a time of day that the user gave.
    ///   - day: The day on which a reminder such as `13:45` comes.
    ///   - settings: The plan's settings.
    /// - Returns: The value.
    func reminder(countingFrom reference: Int?, isTimed: Bool, on day: Day?, settings: Settings) -> Reminder? {
        guard let instant = values.alarmTime else { return nil }
        let time = PlanDateTime(wallSeconds: instant)
        let fixed = time.planDay(dayStarts: settings.dayStarts) == day ? time.time.map(Reminder.at) : nil
        guard let reference, instant <= reference, (reference - instant) / 60 <= Self.maxReminderMinutes else {
            return fixed
        }
        return (isTimed ? nil : fixed) ?? .before(Amount((reference - instant) / 60))
    }
}

/// The outcome of a `ClientEdit`.
struct AppliedEdit {
    /// The item as it now is.
    var item: CalendarItem
    /// The groups in which the plan now says something else than the app, which has to fetch them again.
    var corrected: Set<PropertyGroup> = []
    /// The routine that has been made from a task's rule.
    var routineID: String?
}
