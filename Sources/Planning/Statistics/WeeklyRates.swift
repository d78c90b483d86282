import PlanModel

/// The rates of the last calendar weeks, oldest first, for a chart.
package struct WeeklyRates: Sendable {
    private static let count = 12

    package let weeks: [(start: Day, rate: Rate)]

    /// With no `habit`, of Non-Zero days.
    package init(_ plan: Plan, of habit: Habit?) {
        self.init(plan, rate: (habit.map { plan.record(of: $0).track } ?? plan.chronicle.scores.track).rate)
    }

    /// Of the tasks that each week had planned.
    package init(tasksOf plan: Plan) {
        self.init(plan, rate: TaskRecord(plan.book).planned(in: plan.today - 7 * Self.count...plan.today).rate)
    }

    private init(_ plan: Plan, rate: (ClosedRange<Day>) -> Rate) {
        weeks = (0..<Self.count).reversed().map { age in
            let week = (plan.today - 7 * age).week(startingOn: plan.settings.weekStarts)
            return (week.lowerBound, rate(week))
        }
    }
}
