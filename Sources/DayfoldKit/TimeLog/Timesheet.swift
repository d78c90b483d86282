import DayfoldLanguage
import DayfoldModel
import DayfoldStore
import DayfoldSupport
import DayfoldSystem

/// The time log of some days, with its totals.
public struct Timesheet: Sendable {
    /// What a timesheet adds up the time by.
    @nonexhaustive public enum Grouping: String, Keyword, Sendable {
        case day, week, task, project, tag

        package static let noun = "way to group time"
    }

    /// How each entry is rounded before it is added up.
    public struct Rounding: Equatable, Sendable {
        /// Where a length between two steps goes.
        public enum Direction: String, Keyword, Sendable {
            case up, nearest, down

            package static let noun = "direction of rounding"
        }

        /// The minutes of which each entry becomes a multiple.
        public let step: Int
        /// Where a length between two steps goes.
        public let direction: Direction

        /// Creates a rule. The step is from one minute to a day.
        public init(step: Int, direction: Direction = .up) throws(PlanError) {
            guard (1...24 * 60).contains(step) else {
                throw PlanError("time is rounded to a length from 1m to 24h", help: "give one such as 6m or 15m")
            }
            self.step = step
            self.direction = direction
        }

        /// Parses a step such as `15m`, and a direction, which is up by default.
        package init(step: String, direction: String?) throws(PlanError) {
            try self.init(step: Amount.parseMinutes(step).rounded, direction: direction.map(Direction.parse) ?? .up)
        }

        fileprivate func apply(to minutes: Amount) -> Amount {
            let unit = Amount(step).thousandths
            let bias =
                switch direction {
                case .up: unit - 1
                case .nearest: unit / 2
                case .down: 0
                }
            return Amount(thousandths: (minutes.thousandths + bias) / unit * unit)
        }
    }

    /// The total of one day, week, task, project or tag.
    public struct Group: Equatable, Sendable {
        /// A date, the first date of a week, a title, a project or a tag. It is nil for time with no project or no tag.
        public let name: String?
        /// The total in minutes.
        public fileprivate(set) var minutes = Amount.zero
        /// The day, or the first day of the week.
        var day: Day?
    }

    /// The days that were asked for.
    public let days: ClosedRange<Day>
    /// What `groups` adds the time up by.
    public let grouping: Grouping
    /// How the entries were rounded.
    public let rounding: Rounding?
    /// The entries, by day and then by their start. Those without a start come last in their day.
    public let entries: [LoggedTime]
    /// Days and weeks are in order, and other groups have the most time first. An entry counts under each of its tags.
    public let groups: [Group]
    /// Warnings about names in the filter that the plan does not have.
    package fileprivate(set) var unknownNames: [PlanWarning] = []

    /// The minutes of all entries.
    public var total: Amount { entries.reduce(.zero) { $0 + $1.minutes } }

    /// As many days just before `days`, or the previous month if `days` is a calendar month.
    package var previousDays: ClosedRange<Day> { adjacentDays(including: days.lowerBound - 1, offset: -days.count) }
    /// As many days just after `days`, or the next month if `days` is a calendar month.
    package var nextDays: ClosedRange<Day> { adjacentDays(including: days.upperBound + 1, offset: days.count) }

    private func adjacentDays(including day: Day, offset: Int) -> ClosedRange<Day> {
        guard Day.all.contains(day) else { return days }
        if days == days.lowerBound.monthRange { return day.monthRange }
        return (days.lowerBound + offset...days.upperBound + offset).clamped(to: Day.all)
    }

    fileprivate init(
        _ logged: [LoggedTime], days: ClosedRange<Day>, by grouping: Grouping, rounding: Rounding?, settings: Settings
    ) {
        let keys = logged.map { ($0.day, $0.entry.timeRange?.start.seconds(after: settings.dayStarts) ?? .max) }
        let order = logged.indices.sorted { keys[$0] < keys[$1] }
        // Most logs are written in order, and a long one is slow to copy.
        var entries = order.elementsEqual(logged.indices) ? logged : order.map { logged[$0] }
        if let rounding {
            for index in entries.indices { entries[index].minutes = rounding.apply(to: entries[index].minutes) }
        }
        self.entries = entries
        self.days = days
        self.grouping = grouping
        self.rounding = rounding
        groups =
            switch grouping {
            case .day: Self.totals(of: entries) { $0 }
            case .week: Self.totals(of: entries) { $0.weekRange(startingOn: settings.weekStarts).lowerBound }
            case .task: Self.totals(of: entries) { [Self.taskKey(of: $0)] }
            case .project: Self.totals(of: entries) { [($0.project?.folded, $0.project)] }
            case .tag: Self.totals(of: entries) { $0.tags.isEmpty ? [(nil, nil)] : $0.tags.map { ($0.folded, $0) } }
            }
    }

    /// All occurrences of a routine count as one task, and so do the lines that stand alone with one title.
    private static func taskKey(of entry: LoggedTime) -> (key: String?, name: String?) {
        guard let task = entry.taskLabels else { return (" " + entry.title.folded, entry.title) }
        return (entry.routineID.map { "\n" + $0 } ?? task.id, task.title)
    }

    private static func totals(of entries: [LoggedTime], startingOn firstDay: (Day) -> Day) -> [Group] {
        var groups: [Group] = []
        for entry in entries {
            let day = firstDay(entry.day)
            if groups.last?.day != day { groups.append(Group(name: day.description, day: day)) }
            groups[groups.count - 1].minutes = groups[groups.count - 1].minutes + entry.minutes
        }
        return groups
    }

    private static func totals(of entries: [LoggedTime], under keys: (LoggedTime) -> [(key: String?, name: String?)])
        -> [Group]
    {
        var groups: [Group] = []
        var indexByKey: [String?: Int] = [:]
        for entry in entries {
            for (key, name) in keys(entry) {
                let index = indexByKey[key] ?? groups.count
                if index == groups.count {
                    indexByKey[key] = index
                    groups.append(Group(name: name))
                }
                groups[index].minutes = groups[index].minutes + entry.minutes
            }
        }
        return groups.filter { $0.name != nil }.sorted { $0.minutes > $1.minutes } + groups.filter { $0.name == nil }
    }
}

extension Timesheet: JSONValue {
    package var json: JSON {
        JSON([
            "from": days.lowerBound, "to": days.upperBound, "by": grouping.rawValue, "total": total,
            "entries": JSON.array(entries.parallelMap(\.json)),
            "groups": groups.map { JSON(["name": $0.name, "minutes": $0.minutes]) },
        ])
    }
}

extension PlanSnapshot {
    /// Returns the timesheet of some days. The filter tests each line's task, with the line's own tags and project.
    public func timesheet(
        for days: ClosedRange<Day>, matching filter: Filter? = nil, by grouping: Timesheet.Grouping = .day,
        rounding: Timesheet.Rounding? = nil
    ) -> Timesheet {
        var logged = loggedTime(in: days)
        if let filter {
            let timetable = timetable
            let isIncluded = logged.parallelMap { entry in
                let subject = tasks.filterSubject(for: entry.line, task: entry.task)
                return filter.matches(subject, in: timetable, normalize: \.foldedForSearch)
            }
            logged = zip(logged, isIncluded).filter(\.1).map(\.0)
        }
        var timesheet = Timesheet(logged, days: days, by: grouping, rounding: rounding, settings: settings)
        // A name may be known only to the time log, so it is questioned only if it finds nothing.
        if let filter, logged.isEmpty { timesheet.unknownNames = unknownNames(in: filter) }
        return timesheet
    }

    /// Parses a first and a last day, one day, a period such as "last month", or "all". No words mean this week.
    package func parseTimesheetDays(_ words: [String]) throws -> ClosedRange<Day> {
        let text = words.joined(separator: " ")
        if text.folded == "all" {
            return min(indexedFiles.all.first?.file.day ?? today, today)...today
        }
        if let unit = words.isEmpty ? .week : TimeUnit(parsing: text) {
            return unit.period(containing: today, weekStarts: settings.weekStarts)
        }
        var context = phraseContext
        context.prefersPast = true
        return try context.parseRange(words: words).days
    }
}
