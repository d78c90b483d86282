/// A task or an event that repeats. Each entry of `routines.yaml` is a routine.
public struct Routine: Sendable {
    /// Whether a routine's occurrences are tasks or events.
    @nonexhaustive public enum Kind: String, CaseIterable, Sendable {
        case task, event
    }

    /// Which of a routine's missed occurrences the Backlog shows.
    public enum MissedPolicy: String, CaseIterable, Sendable {
        /// The Backlog shows the most recent past occurrence, unless a later one is done.
        case latest
        /// The Backlog shows every missed occurrence, up to a limit.
        case all
        /// The Backlog shows no missed occurrence.
        case drop
    }

    /// When a routine occurs, during one period of its life.
    public struct Timing: Sendable {
        /// The rule.
        public package(set) var recurrence: Recurrence
        /// The day that the repeat rule counts from. No occurrence is earlier.
        public package(set) var since: Day?
        /// The last day of this period.
        public package(set) var until: Day?
        /// The time of each occurrence, in the routine's time zone.
        public package(set) var timeRange: TimeRange?

        /// Creates a timing with no start, end or time of day.
        package init(_ recurrence: Recurrence) { self.recurrence = recurrence }
    }

    /// The values that `maxOccurrences` may have. Finding the last occurrence takes a step for each, hence the limit.
    package static let validOccurrenceCounts = 1...10_000

    /// The id, which is also the start of each occurrence's id.
    public package(set) var id: String
    /// Whether the routine makes tasks or events.
    public package(set) var kind = Kind.task
    /// The values that each occurrence starts with.
    public package(set) var prototype: TaskPrototype
    /// The current timing.
    public package(set) var timing: Timing
    /// The timings that applied before the current one, oldest first. Each has an `until`.
    package var earlierTimings: [Timing] = []
    /// `count`, the number of occurrences after which the routine ends. Those on excluded days count too.
    public package(set) var maxOccurrences: Int?
    /// `except`, the days on which the routine does not occur.
    public package(set) var excludedDays: [ClosedRange<Day>] = []
    /// The days on which the routine does not occur because the user is away. They come from the settings.
    package var awayDays: [ClosedRange<Day>] = []
    /// `missed`, which of the missed occurrences the Backlog shows.
    public package(set) var missedPolicy = MissedPolicy.latest
    /// The name of the time zone that the routine's times are in, or nil for the user's wall clock.
    public package(set) var zone: String?
    /// Converts a time in `zone` to the user's wall clock. It is nil if there is no zone or the zone is unknown.
    package var toLocalTime: (@Sendable (PlanDateTime) -> PlanDateTime)?
    /// Where the routine is defined. The line is counted from 0.
    package var source: (path: String, line: Int) = ("", 0)
    /// The identifier that another program has for the routine, while it is being imported.
    package var importKey: String?

    /// Creates a routine task with no exceptions, limit or time zone.
    package init(id: String, prototype: TaskPrototype, timing: Timing) {
        self.id = id
        self.prototype = prototype
        self.timing = timing
    }

    /// The title of each occurrence.
    public var title: String { prototype.fields.title }

    /// The names by which an away period can make an exception for the routine.
    package var allNames: [String] { [id, title] }

    /// All the days on which the routine does not occur, whatever its rule says.
    package var daysOff: [ClosedRange<Day>] { excludedDays + awayDays }

    /// Throws if the routine is an event that repeats after it is done, or if it ends before it starts.
    package func validate() throws(PlanError) {
        if kind == .event, timing.recurrence.isAfterDone {
            throw PlanError(
                "an event is never done, so it cannot repeat after that", help: "give it fixed days, or make it a task")
        }
        if let since = timing.since, let until = timing.until, until < since {
            throw PlanError(
                "this ends on \(until), before it starts on \(since)",
                help: "give it a later last day, or an earlier first one")
        }
    }

    /// The day after the last of the earlier timings.
    package var firstDayOfCurrentTiming: Day {
        earlierTimings.compactMap(\.until).max().map { $0 + 1 } ?? Day.all.lowerBound
    }

    /// The first day of an "after done" rule, which is the day after the last earlier timing with fixed days.
    var afterDoneStart: Day {
        guard let lastFixedDay = earlierTimings.last(where: { !$0.recurrence.isAfterDone })?.until else {
            return Day.all.lowerBound
        }
        return lastFixedDay + 1
    }

    /// Returns the start for timings that have no `since`. If the current timing has none, this is the date of the
    /// first written occurrence. It is today otherwise, and never later than today.
    func defaultStart(today: Day, firstWritten: @autoclosure () -> Day?) -> Day {
        timing.since == nil ? min(firstWritten() ?? today, today) : today
    }

    /// Returns what remains of `days` without the days off, as ranges in order.
    func removingExcludedDays(from days: ClosedRange<Day>) -> [ClosedRange<Day>] {
        var ranges: [ClosedRange<Day>] = []
        var first = days.lowerBound
        for gap in daysOff.filter(days.overlaps).sorted(by: { $0.lowerBound < $1.lowerBound }) {
            if first < gap.lowerBound { ranges.append(first...gap.lowerBound - 1) }
            first = max(first, gap.upperBound + 1)
        }
        if first <= days.upperBound { ranges.append(first...days.upperBound) }
        return ranges
    }
}

/// The ids of routines that have none written. Every device must compute the same id, so this can never change.
extension Routine {
    private static let maxSlugWords = 4
    private static let maxSlugLength = 40

    /// Returns a free id for a title, like `water-plants` or `water-plants-2`.
    package static func derivedID(title: String, isTaken: (String) -> Bool) -> String {
        var ranks: [String: Int] = [:]
        return derivedID(title: title, ranks: &ranks, isTaken: isTaken)
    }

    /// Returns a free id for one of many titles.
    /// `ranks` records the suffixes that earlier calls have tried, so an id that was taken then must still be taken.
    package static func derivedID(title: String, ranks: inout [String: Int], isTaken: (String) -> Bool) -> String {
        let stem = idStem(for: title)
        while true {
            let rank = ranks[stem, default: 0] + 1
            ranks[stem] = rank
            let id = rank == 1 ? stem : "\(stem)-\(rank)"
            if !isTaken(id) { return id }
        }
    }

    /// Joins the title's first words with hyphens. A title with non-ASCII letters or no usable words is hashed instead.
    private static func idStem(for title: String) -> String {
        let words = title.folded.words.map {
            String(decoding: $0.utf8.filter { $0.isLetter || $0.isDigit }, as: UTF8.self)
        }
        let slug = words.filter { !$0.isEmpty }.prefix(maxSlugWords).joined(separator: "-")
        let hasOnlyASCIILetters = title.allSatisfy { $0.isASCII || !$0.isLetter }
        let isUsable = hasOnlyASCIILetters && (1...maxSlugLength).contains(slug.count)
        return isUsable ? slug : TaskID.derived(path: "", title: title, rank: 0)
    }
}
