import DayfoldModel
import DayfoldSupport

/// An org entry that is no task, and has an active timestamp in its headline or on a line of its own.
struct OrgAppointment {
    /// The title and the notes, without the timestamp.
    private(set) var title: String
    private(set) var notes: [String]
    let start: OrgTimestamp
    /// The second timestamp of a range such as `<…>--<…>`.
    let end: OrgTimestamp?

    init?(title: String, notes: [String]) {
        self.title = title
        self.notes = notes
        if let found = Self.findTimestamps(in: title) {
            self.title = found.rest
            (start, end) = (found.start, found.end)
            return
        }
        guard let index = notes.firstIndex(where: { Self.findTimestamps(in: $0)?.rest.isEmpty == true }),
            let found = Self.findTimestamps(in: self.notes.remove(at: index))
        else { return nil }
        (start, end) = (found.start, found.end)
    }

    private static func findTimestamps(in line: String) -> (start: OrgTimestamp, end: OrgTimestamp?, rest: String)? {
        var scanner = ByteScanner(line)
        let before = scanner.text(scanner.take { !$0.isOne(of: "<") })
        guard let start = scanner.takeOrgTimestamp() else { return nil }
        let end = scanner.attempt { $0.take("--") ? $0.takeOrgTimestamp() : nil }
        return (start, end, (before + scanner.text(scanner.index..<scanner.end)).words.joined(separator: " "))
    }

    /// Gives the event its days and times, and adds it.
    func add(_ item: ExchangeItem, to result: inout ParsedImport, in context: ImportContext) {
        var event = item
        if notes.contains(where: { Self.findTimestamps(in: $0) != nil }) {
            result.warn("\(title.quoted) comes on its first date, and has the others as notes", at: event.location)
        }
        event.day = context.day(of: start.dateTime)
        event.fields.until = end.flatMap { $0.day > start.day ? $0.day : nil }
        event.fields.timeRange = start.timeRange.map {
            TimeRange(start: $0.start, end: end?.timeRange?.start ?? $0.end)
        }
        guard let repeater = start.repeater else { return result.events.append(event) }
        guard let rule = repeater.rule, event.fields.until == nil else {
            event.addNote("Repeats: \(repeater.text)")
            result.warn("\(title.quoted) comes once: no routine can repeat \(repeater.text.quoted)", at: event.location)
            return result.events.append(event)
        }
        var routine = Routine(event, repeating: Recurrence(every: rule.interval, rule.unit))
        routine.kind = .event
        routine.timing.since = event.day
        result.routines.append(routine)
    }
}
