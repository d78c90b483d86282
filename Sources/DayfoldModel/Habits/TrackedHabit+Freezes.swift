/// A streak that has just broken, and that one freeze would restore.
public struct FreezeOffer: Equatable, Sendable {
    /// The day to freeze.
    public let day: Day
    /// The length of the streak before that day, in the habit's days, weeks or months.
    public let streak: Int
}

extension TrackedHabit {
    /// The number of missed days that can be frozen in a calendar month.
    package static let freezesPerMonth = 2
    /// A freeze is offered for at most this many days after the miss.
    private static let daysToOfferFreeze = 7
    /// A shorter streak is not worth a freeze.
    private static let shortestStreakToOffer = 2

    /// Returns whether the day uses up a freeze. It does not if the day, or its total's period, was done after all.
    package func isFrozen(on day: Day) -> Bool {
        guard habit.terms(on: day).per != nil else { return outcome(on: day) == .frozen }
        return log(on: day).isFrozen && outcome(on: day) != .excluded && period(containing: day)?.isMet == false
    }

    /// Returns the frozen days of a calendar month.
    package func freezes(inMonthOf day: Day) -> [Day] { day.monthRange.filter(isFrozen) }

    /// Returns how many more days of a calendar month can be frozen.
    package func freezesLeft(inMonthOf day: Day) -> Int { max(0, Self.freezesPerMonth - freezes(inMonthOf: day).count) }

    /// The latest day before today on which the habit was due, or else yesterday. For a weekly or monthly target or
    /// total, it is the day to freeze in the previous period, or else that period's last day.
    package var lastDueDay: Day {
        guard let current = periodDays(containing: today) else {
            return (min(firstCountedDay, today)..<today).last(where: isDue) ?? today - 1
        }
        return period(containing: current.lowerBound - 1)?.dayToFreeze ?? current.lowerBound - 1
    }

    /// The offer to freeze `lastDueDay`, if missing that day or its period is all that broke the streak.
    package var freezeOffer: FreezeOffer? {
        guard !habit.isArchived(on: today), !habit.isPaused(on: today),
            (today - Self.daysToOfferFreeze..<today).contains(where: endsMissedPeriod)
        else { return nil }
        let day = lastDueDay
        let days = periodDays(containing: day) ?? day...day
        guard days.upperBound < today, endsMissedPeriod(days.upperBound), freezesLeft(inMonthOf: day) > 0 else {
            return nil
        }
        let streak = streak(on: days.lowerBound)
        return streak >= Self.shortestStreakToOffer ? FreezeOffer(day: day, streak: streak) : nil
    }

    /// Returns whether the day was missed, or is the last of a week or a month that was.
    private func endsMissedPeriod(_ day: Day) -> Bool {
        guard let days = periodDays(containing: day) else { return outcome(on: day) == .missed }
        return days.upperBound == day && period(containing: day)?.completionPeriod(asOf: today).outcome == .missed
    }
}
