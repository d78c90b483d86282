import DayfoldLanguage
import DayfoldModel

/// The use cases with which a week is rearranged, beside those for pinned blocks.
extension PlanService {
    /// Gives a task a time on a day. A task that has a time of its own moves there, and any other gets a pinned block.
    /// `time` is a range, or a start that keeps the length.
    package func planTask(_ reference: Reference<PlanTask>, at time: String, on day: DayInput) throws -> ChangeResult<
        PlanTask
    > {
        try change { transaction in
            var task = try transaction.plan.task(reference)
            let day = try transaction.plan.day(day)
            guard task.fields.timeRange != nil else {
                return try transaction.addBlock(for: "^" + task.id, at: time, on: day).task ?? task
            }
            let range = (try? ClockTime.parse(time)).map { task.fields.timeRange.moved(to: $0).description } ?? time
            task = try transaction.update([task], with: TaskChanges(fields: [.time: range]))[0]
            if task.place.day != day { task = try transaction.triage(task, answer: .day(.day(day))) }
            transaction.label = "move \(task.title.quoted)"
            transaction.warnAboutDeadlines(afterChanging: [task])
            return task
        }
    }

    /// Makes all the changes of a way out as one.
    @discardableResult
    public func apply(_ wayOut: WayOut) throws -> ChangeResult<[PlanTask]> {
        try change { transaction in
            for change in wayOut.changes {
                _ = try transaction.plan.task(.id(change.task.id, revision: change.task.revision))
            }
            for change in wayOut.changes {
                let task = try transaction.plan.task(.id(change.task.id))
                switch change {
                case .moveDeadline(_, let day):
                    _ = try transaction.update([task], with: TaskChanges(fields: [.due: day]))
                case .drop: _ = try transaction.mark([task], as: .dropped)
                case .unplan: _ = try transaction.move([task], to: .backlog)
                case .endWait: _ = try transaction.update([task], with: TaskChanges(fields: [.wait: "none"]))
                case .pin(_, let block): _ = try transaction.pin([block])
                }
            }
            return try transaction.finishChange(
                toTasks: wayOut.changes.map(\.task.id).removingDuplicates(by: \.self), verb: "make room:")
        }
    }
}

extension PlanSnapshot {
    /// The first day of a weekend after today. On a Saturday, that is the Sunday.
    package var comingWeekend: Day {
        (1...7).map { today + $0 }.first { $0.weekday == .saturday || $0.weekday == .sunday } ?? today
    }

    package var startOfNextWeek: Day { today.weekRange(startingOn: settings.weekStarts).upperBound + 1 }
}

extension TimeRange {
    /// An empty range of minutes is only a start.
    package init(minutes: Range<Int>) {
        self.init(
            start: ClockTime(seconds: minutes.lowerBound * 60),
            end: minutes.isEmpty ? nil : ClockTime(seconds: minutes.upperBound * 60))
    }

    /// Parses a time of day, and a length in minutes that is less than a day.
    package static func parse(start: String, minutes: String) throws -> TimeRange {
        let start = try ClockTime.parse(start).seconds / 60
        return TimeRange(minutes: start..<start + (try Int.parse(minutes, in: 1...24 * 60 - 1)))
    }
}
