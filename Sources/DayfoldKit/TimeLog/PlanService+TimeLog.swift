import DayfoldFormat
import DayfoldModel
import DayfoldSupport

/// The values of a new line in the time log, or the changes to one. Whatever a change leaves out stays as it is.
public struct TimeEntryChanges: Equatable, Sendable {
    /// A range such as `09:00-10:30`, a length such as `45m`, or a start and a length.
    public var time: String?
    /// What the time was spent on, perhaps with `#tag` and `project:name`. Words that match a task mean that task.
    public var subject: String?
    /// Whether the subject is only a title. The line then belongs to a task only if that has exactly the same title.
    public var isLiteral: Bool
    /// The day on which the time was spent. For a new line, it is today by default.
    public var day: DayInput?

    /// Creates a set of values. A new line needs a time and a subject.
    public init(time: String? = nil, subject: String? = nil, isLiteral: Bool = false, day: DayInput? = nil) {
        self.time = time
        self.subject = subject
        self.isLiteral = isLiteral
        self.day = day
    }

    /// Splits the words of a command line, which start or end with the time. A last word such as "yesterday" is the day.
    package init(words typed: [String], isLiteral: Bool, day: DayInput?) {
        var words = typed.flatMap(\.words)
        var day = day
        if day == nil, !isLiteral, words.count > 2, ["today", "yesterday"].contains(words.last?.folded) {
            day = .phrase(words.removeLast())
        }
        func isTime(_ part: ArraySlice<String>) -> Bool {
            (try? TimeEntrySyntax.parseTime(part.joined(separator: " "))) != nil
        }
        // The longest time wins, so that "1h 30m" is not taken for one hour.
        let counts = (1...4).reversed().filter { $0 < words.count }
        let trailing = counts.first { isTime(words.suffix($0)) }
        // A bare number in front, as in "3 calls 45m", gives way to a time at the end.
        let leading = counts.first { isTime(words.prefix($0)) && ($0 > 1 || Int(words[0]) == nil || trailing == nil) }
        let timeRange =
            leading.map { 0..<$0 } ?? trailing.map { words.count - $0..<words.count } ?? words.indices.prefix(1)
        let others = words.indices.filter { !timeRange.contains($0) }.map { words[$0] }
        self.init(
            time: words[timeRange].joined(separator: " "), subject: others.joined(separator: " "), isLiteral: isLiteral,
            day: day)
    }
}

/// The use cases that correct the time log. Their `day` says in which day's log to look, which is by default today's.
extension PlanService {
    /// Adds a line to the time log.
    @discardableResult
    public func addTime(_ values: TimeEntryChanges) throws -> ChangeResult<LoggedTime> {
        try change { transaction in
            var values = values
            values.time = values.time ?? ""
            values.subject = values.subject ?? ""
            let day = try transaction.plan.pastDay(values.day)
            let entry = try transaction.applying(values, to: TimeEntry(), on: day)
            try transaction.log([entry], on: day)
            return try transaction.finishChange(toLastTimeEntryOn: day, verb: "time add")
        }
    }

    /// Changes a line of the time log, or moves it to another day with its notes.
    @discardableResult
    public func updateTime(_ entry: Reference<LoggedTime>, on day: DayInput? = nil, _ changes: TimeEntryChanges) throws
        -> ChangeResult<LoggedTime>
    {
        try change { transaction in
            let old = try transaction.plan.loggedTime(entry, on: day)
            let rest = transaction.plan.continuation(of: old)
            let updated = try transaction.update(old, with: changes)
            if let rest, updated.day == old.day, updated.entry.end != old.entry.end {
                transaction.warnings.append(.stillLogged(rest))
            }
            return updated
        }
    }

    /// Deletes a line of the time log with its notes, and returns it as it was.
    @discardableResult
    public func removeTime(_ entry: Reference<LoggedTime>, on day: DayInput? = nil) throws -> ChangeResult<LoggedTime> {
        try change { transaction in
            let logged = try transaction.plan.loggedTime(entry, on: day)
            let (file, position) = try transaction.plan.location(of: logged.line)
            if let rest = transaction.plan.continuation(of: logged) { transaction.warnings.append(.stillLogged(rest)) }
            try transaction.save(file.removingTimeEntry(at: position))
            transaction.label = "time rm \(logged.title.quoted)"
            return logged
        }
    }
}

extension PlanWarning {
    /// Mentions the next day's part of a time whose first part has been shortened or removed.
    fileprivate static func stillLogged(_ rest: LoggedTime) -> PlanWarning {
        PlanWarning(
            "this time went on into the next day, where \(rest.timeText) is still logged",
            help: "if that is wrong too, remove the entry \(rest.id)")
    }
}
