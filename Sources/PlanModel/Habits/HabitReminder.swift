/// When to be reminded of a habit that is still open.
package enum HabitReminder: Equatable, Sendable, CustomStringConvertible {
    case at(ClockTime)
    /// At the time that it is mostly logged.
    case usual

    package static func read(_ text: String) throws(Refusal) -> HabitReminder {
        if text.folded == "usual" { return .usual }
        return try Cursor.whole(text, as: "a habit's reminder", example: "07:30, 9pm or usual") {
            cursor throws(Refusal) in try cursor.takeTime().map(HabitReminder.at)
        }
    }

    package var description: String {
        if case .at(let time) = self { time.description } else { "usual" }
    }
}

extension HabitRecord {
    /// Something to cut down on has no usual time: a reminder then would only be an invitation.
    package func reminderTime(dayStarts: ClockTime) -> ClockTime? {
        switch habit.remind {
        case nil: nil
        case .at(let time): time
        case .usual: habit.terms(on: today).maximum == nil ? usualTime(dayStarts: dayStarts) : nil
        }
    }

    /// The median of the first entries of the last 30 days that have a time, if there are at least 3.
    /// Today is left out, so that the time holds still during the day.
    private func usualTime(dayStarts: ClockTime) -> ClockTime? {
        let firsts = loggedDays(upTo: today - 1).lazy.compactMap { day in
            marks(on: day).filter(\.value.isEffort).compactMap { $0.time?.seconds(after: dayStarts) }.min()
        }
        let sorted = firsts.prefix(30).sorted()
        guard sorted.count >= 3 else { return nil }
        let median = (sorted[(sorted.count - 1) / 2] + sorted[sorted.count / 2]) / 2
        return ClockTime(seconds: dayStarts.seconds + median).wholeMinute
    }
}
