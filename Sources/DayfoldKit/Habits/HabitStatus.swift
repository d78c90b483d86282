import DayfoldModel
import DayfoldSupport

/// A habit as it stands on one day.
public struct HabitStatus: Sendable {
    /// The habit's definition.
    public let habit: Habit
    /// The day that the status describes.
    public let date: Day
    /// The terms that are in force on that day.
    public let terms: Habit.Terms
    /// The combined effect of the day's entries.
    public let log: HabitDayLog
    /// Whether the day's total meets the terms. A weekly or monthly minimum is done once the period's total does.
    public let isDone: Bool
    /// Whether the habit is active on that day, and its schedule includes the day.
    public let isScheduled: Bool
    /// Whether there is still something to log.
    public let isOpen: Bool
    /// The length of the streak in days, or in the periods of a weekly or monthly target.
    public let streak: Int
    /// The week or month that contains the day, if the habit has a weekly or monthly target or total.
    public let period: HabitPeriod?
    /// A line of encouragement after missed days. Only today can have one.
    public let hint: String?
    /// When this day's running timer was started, on the user's clock.
    let localTimerStart: ClockTime?
    private let tracked: TrackedHabit
    let isToday: Bool

    /// The streak is that of `date`, unless `streakOn` names another day.
    init(_ tracked: TrackedHabit, on date: Day, in plan: PlanSnapshot, streakOn: Day? = nil) {
        self.tracked = tracked
        isToday = date == plan.today
        habit = tracked.habit
        self.date = date
        terms = habit.terms(on: date)
        log = tracked.log(on: date)
        period = tracked.period(containing: date)
        if let period, period.total != nil {
            isDone = period.isMet && (!tracked.habit.isLimit(period.terms) || tracked.isDone(on: date))
        } else {
            isDone = tracked.isDone(on: date)
        }
        isScheduled = tracked.isScheduled(on: date)
        streak = tracked.streak(on: streakOn ?? min(date, plan.today))
        isOpen = tracked.isOpen(on: date)
        hint = isToday ? tracked.hint(on: date) : nil
        localTimerStart = plan.localTimerStart(in: log, on: date)
    }

    /// Whether the day has a freeze, and was not done after all.
    public var isFrozen: Bool { log.isFrozen && !isDone }

    /// Whether the habit is done for good. One that has a maximum can still be exceeded.
    package var isAchieved: Bool { isDone && terms.maximum == nil }

    /// How firmly the habit is established, from 0 to 1. A miss lowers it a little, where it ends a streak. Each access
    /// goes through the habit's whole history.
    public var strength: Double { tracked.strength(on: date) }

    /// The freeze that would restore a streak that has just broken. Only today can have one.
    public var freezeOffer: FreezeOffer? { isToday ? tracked.freezeOffer : nil }

    /// The day on which a rolling window next needs the habit, if it is met today. Only today can have one.
    public var nextDueDay: Day? { isToday ? tracked.nextDueDay : nil }

    /// The amount that the terms apply to, which is the total of the day, or of its week or month.
    package var total: Amount { period?.total ?? log.total }

    /// Whether that amount is over the maximum.
    package var isOverMaximum: Bool { terms.isExceeded(by: total) }

    /// Whether the habit is done, and that amount reaches the goal.
    package var reachesGoal: Bool { isDone && tracked.reachesGoal(with: total, on: date) }

    /// Whether the habit is logged with yes or no. A yes-no habit with a maximum takes amounts instead.
    package var takesYesOrNo: Bool { habit.type == .yesNo && terms.maximum == nil }

    /// Whether the habit is archived, or has a pause that is not over.
    package var isResumable: Bool { habit.isArchived(on: date) || habit.pauses.contains { $0.upperBound >= date } }
}

extension HabitStatus: JSONValue {
    package var json: JSON {
        JSON([
            "name": habit.name, "value": log.total, "done": isDone, "hint": hint, "date": date, "streak": streak,
            "type": habit.type.rawValue, "minimum": terms.minimum, "maximum": terms.maximum, "goal": terms.goal,
            "unit": habit.unit, "icon": habit.icon, "repeat": terms.schedule.description, "scheduled": isScheduled,
            "skipped": log.isSkipped, "archived": habit.isArchived(on: date),
            "remind": habit.reminder?.description, "paused": habit.isPaused(on: date), "frozen": isFrozen,
            "category": habit.category, "color": habit.color?.description, "timer": log.timerStart, "period": period,
            "health": habit.healthMetric, "per": terms.per?.rawValue, "strength": strength, "next_due": nextDueDay,
            "freeze_offer": freezeOffer.map { JSON(["date": $0.day, "streak": $0.streak]) },
        ])
    }
}

extension HabitPeriod: JSONValue {
    package var json: JSON {
        JSON([
            "from": days.lowerBound, "to": days.upperBound, "done": total ?? Amount(doneCount),
            "target": total == nil ? Amount(target) : terms.minimum ?? terms.maximum, "total": total, "met": isMet,
        ])
    }
}
