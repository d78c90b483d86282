import DayfoldLanguage
import DayfoldModel
import DayfoldSupport

/// The result of adding a task.
public struct AddedTask: Sendable {
    /// Some words of the request's text that became a value.
    public struct RecognizedPhrase: Equatable, Sendable {
        /// The words as they were typed, such as "at 2pm".
        public let text: String
        /// The name of the value that they gave, such as "time".
        public let field: String
        /// What they were taken to mean, such as "14:00". This is nil if the words say just that.
        public let meaning: String?
    }

    /// The new task. For a routine, this is its first occurrence.
    public let task: PlanTask
    /// The new routine, if the task repeats.
    public internal(set) var routine: RoutineStatus?
    /// The words that were taken out of the text, in order.
    public internal(set) var recognizedPhrases: [RecognizedPhrase] = []
    /// The slot that the task would have gone to, if that was full.
    public internal(set) var fullSlot: Slot?
    /// The day of an unfinished task with the same title, which the new task continues.
    public internal(set) var continuedFrom: Day?
    /// The task that went to the Backlog, because the new one took its place.
    public internal(set) var displaced: PlanTask?

    /// Words that stayed in the title, although they look like a day, a time or a repeat rule.
    public private(set) var dateInTitle: String?
    /// Whether the text reads like an event, which would block its time and need no tick.
    public private(set) var soundsLikeEvent = false

    /// Says so if the typed weekday is not that of the typed date.
    var weekdayMismatch: String?

    /// The sentences that tell the user what may not have been read as they meant it.
    package var hints: [String] {
        let date = dateInTitle.map { Self.hint(aboutDateInTitle: $0) + "." }
        return [date, weekdayMismatch, soundsLikeEvent ? "This reads like an event, and can be added as one." : nil]
            .compactMap(\.self)
    }

    static func hint(aboutDateInTitle words: String) -> String {
        "\(words.quoted) stays in the title, and sets no date"
    }

    mutating func recordPhrases(of parsed: QuickAdd, in plan: PlanSnapshot) {
        dateInTitle = parsed.dateInTitle
        if let day = parsed.day, parsed.recurrence == nil,
            let words = parsed.understood.first(where: { $0.part == .day })?.words.words,
            let weekday = words.drop(while: { $0.folded == "on" }).first.flatMap({ Weekday(parsing: $0.lookupKey) }),
            weekday != day.weekday,
            parsed.fields.timeRange == nil || words.contains(where: { $0.contains(where: \.isNumber) })
        {
            weekdayMismatch = "\(day.longDescription) is not a \(weekday.name), so check the day."
        }
        soundsLikeEvent = parsed.soundsLikeMeeting || parsed.describesEvent
        recognizedPhrases = parsed.understood.map { text, part in
            let meaning = meaning(of: part, typedAs: text, in: plan)
            return RecognizedPhrase(
                text: text, field: part.name, meaning: meaning?.folded == text.folded ? nil : meaning)
        }
    }

    private func meaning(of part: QuickAdd.Part, typedAs text: String, in plan: PlanSnapshot) -> String? {
        let fields = task.fields
        let timing = routine?.routine.timing
        return switch part {
        case .day: (timing?.since ?? task.plannedDay).map(plan.dateText(for:))
        case .region: task.place.slot?.region.name
        case .bucket: task.place.slot?.bucket?.name
        case .repeat: timing?.recurrence.description
        case .field(.time): fields.timeRange?.description
        case .field(.due): plan.deadline(of: task).map { "due \(plan.name(of: $0))" }
        case .field(.priority): text.first == "!" ? nil : fields.priority.map { "\($0.rawValue) priority" }
        case .field(.estimate): fields.estimate.map { "~" + $0.formattedDuration }
        case .field(.tag): text.first == "#" ? nil : fields.tags.map { "#" + $0 }.joined(separator: " ")
        case .field(.until):
            timing?.until.map { "until \(plan.name(of: $0))" } ?? fields.due.map { "due \(plan.name(of: $0))" }
        case .leadIn: fields.reminder == .before(.zero) && text.folded.containsSubstring("remind") ? "a reminder" : nil
        case .field(.wait): fields.wait.map(plan.waitText)
        case .field, .count: nil
        }
    }
}

extension PlanSnapshot {
    package func json(of added: AddedTask) -> JSON {
        let phrases = added.recognizedPhrases.map { JSON(["words": $0.text, "field": $0.field]) }
        return json(of: added.task).adding([
            "understood": phrases, "date_in_title": added.dateInTitle, "sounds_like_event": added.soundsLikeEvent,
        ])
    }
}

extension AddedTask {
    /// Says where the task has gone, and why if that is not where it was meant to.
    package func placeText(in plan: PlanSnapshot) -> String {
        plan.name(of: task.place) + (task.project.map { ", in \($0)" } ?? "")
            + (fullSlot.map { ", as \($0.name) is full" } ?? "")
    }
}
