/// The times of the week in which the schedule may place the tasks of one tag or project, or all other tasks.
package struct WorkingHours: Equatable, Sendable, CustomStringConvertible {
    /// The same stretch of time on some weekdays.
    package struct Period: Equatable, Sendable {
        package let weekdays: Set<Weekday>
        /// The minutes after midnight. The end is beyond a day if the period runs past midnight.
        package let minutes: Range<Int>

        package init(_ weekdays: Set<Weekday>, minutes: Range<Int>) {
            self.weekdays = weekdays
            self.minutes = minutes
        }
    }

    package static let defaultName = "default"
    /// One of the scheduler's sets is kept for the hours that are assumed.
    package static let maxSets = SchedulingProblem.maxSetsOfHours - 1
    /// The hours of a task for which the settings have none.
    package static let assumed = WorkingHours(
        defaultName, periods: [Period(Set(Weekday.allCases), minutes: 540..<1020)])

    /// The name as the file has it.
    package let name: String
    package let periods: [Period]

    package init(_ name: String, periods: [Period]) {
        self.name = name
        self.periods = periods
    }

    /// The name in the form that tags and projects are compared with.
    package var key: String { String(name.folded.drop { $0 == "#" }) }

    /// Each period as the file has it, such as `mon-fri 09:00-17:00`.
    package var texts: [String] {
        periods.map { period in
            let ends = [period.minutes.lowerBound, period.minutes.upperBound].map { ClockTime(seconds: $0 * 60) }
            return
                "\(Self.text(of: period.weekdays)) \(ends[0])-\(period.minutes.upperBound == 1440 ? "24:00" : "\(ends[1])")"
        }
    }

    package var description: String { periods.isEmpty ? "no hours" : texts.joined(separator: ", ") }

    /// Returns the times of these hours that touch some days, in minutes on the wall clock.
    package func times(on days: ClosedRange<Day>) -> [Range<Int>] {
        (days.lowerBound - 1...days.upperBound + 1).flatMap { date in
            let midnight = date.daysSinceEpoch * SchedulingProblem.minutesPerDay
            return periods.lazy.filter { $0.weekdays.contains(date.weekday) }.map {
                midnight + $0.minutes.lowerBound..<midnight + $0.minutes.upperBound
            }
        }
    }

    private static func text(of weekdays: Set<Weekday>) -> String {
        let runs = weekdays.map { $0.rawValue..<$0.rawValue + 1 }.united
        func name(_ index: Int) -> String { String(Weekday.allCases[index].name.folded.prefix(3)) }
        return runs.map { name($0.lowerBound) + ($0.count > 1 ? "-" + name($0.upperBound - 1) : "") }.joined(
            separator: " ")
    }
}

extension Settings {
    /// Whether the settings have no default hours, so that `WorkingHours.assumed` stands in for them.
    package var assumesHours: Bool { !hours.contains { $0.key == WorkingHours.defaultName } }

    /// The sets of hours, which always include a default one.
    package var allHours: [WorkingHours] { assumesHours ? hours + [.assumed] : hours }

    /// Returns the index in `allHours` of the hours of the first name that has some, or else of the default hours.
    /// A name such as `work/site` that has none uses those of `work`.
    package func indexOfHours(forNames names: [String]) -> Int {
        guard !hours.isEmpty else { return 0 }
        for name in names {
            var parts = name.folded.split(separator: "/")
            while !parts.isEmpty {
                let key = parts.joined(separator: "/")
                if let index = hours.firstIndex(where: { $0.key == key }) { return index }
                parts.removeLast()
            }
        }
        return hours.firstIndex { $0.key == WorkingHours.defaultName } ?? hours.count
    }

    /// Returns the index in `allHours` of a task's hours, which are those of a tag, or else those of its project.
    package func indexOfHours(of task: PlanTask) -> Int {
        indexOfHours(forNames: task.mergedLine.fields.tags + [task.project].compactMap(\.self))
    }
}
