package enum HabitType: String, Keyword, Sendable {
    case yesNo = "yes-no"
    case count, time

    package static let noun = "habit type"
    package static let synonyms: [String: HabitType] = ["yesno": .yesNo, "boolean": .yesNo]

    /// For a habit that names no type: yes-no, unless its minimum, maximum, goal or unit says otherwise.
    package init(amounts: [String], unit: String?) {
        let hasTime = amounts.contains { text in
            var cursor = Cursor(text)
            return (try? cursor.takeMinutes()) != nil
        }
        self =
            hasTime && unit == nil
            ? .time : unit != nil || !amounts.isEmpty ? .count : .yesNo
    }
}

package struct Habit: Equatable, Sendable {
    /// What a day asks of a habit.
    package struct Terms: Equatable, Sendable {
        package var minimum: Amount?
        /// For something to cut down on.
        package var maximum: Amount?
        package var goal: Amount?
        package var schedule = Schedule.daily

        package init() {}

        /// What a bare tick is worth.
        package var tick: Amount { maximum == nil ? minimum ?? .one : .zero }

        package func isMet(by total: Amount) -> Bool {
            if let maximum { return total <= maximum && total >= minimum ?? .zero }
            return total > .zero && total >= minimum ?? .zero
        }

        /// Whether less is better.
        private var aimsLow: Bool { maximum != nil && minimum == nil }

        package func reachesGoal(with total: Amount) -> Bool {
            goal.map { isMet(by: total) && (aimsLow ? total <= $0 : total >= $0) } ?? false
        }

        package func isExceeded(by total: Amount) -> Bool { maximum.map { total > $0 } ?? false }

        package func validate() throws(Refusal) {
            if let goal, !aimsLow, case let minimum = minimum ?? .zero, goal <= minimum {
                throw Refusal("the goal must be more than the minimum", help: "raise the goal above \(minimum)")
            }
            if let goal, let maximum, aimsLow ? goal >= maximum : goal > maximum {
                throw Refusal("the goal must be less than the maximum", help: "lower the goal below \(maximum)")
            }
            if let maximum, let minimum, maximum < minimum {
                throw Refusal("the maximum is less than the minimum", help: "keep only one of them")
            }
        }
    }

    /// Terms that were in force up to a day.
    package struct Earlier: Equatable, Sendable {
        package let until: Day
        package let terms: Terms

        package init(until: Day, terms: Terms) {
            self.until = until
            self.terms = terms
        }
    }

    package var name: String
    package var aliases: [String] = []
    package var type = HabitType.yesNo
    package var terms = Terms()
    package var earlier: [Earlier] = []
    package var unit: String?
    package var icon: String?
    package var color: Color?
    package var category: String?
    package var since: Day?
    /// It is archived after this day.
    package var until: Day?
    package var pauses: [ClosedRange<Day>] = []
    package var remind: HabitReminder?
    /// What an Apple Health import gives it: `exercise`, `steps`, `workouts`, or one kind of workout.
    package var health: String?

    /// The last day of a pause that has no end.
    package static let indefinitely = Day.all.upperBound

    package init(name: String) {
        self.name = name
    }

    package var names: [String] { [name] + aliases }

    package func terms(on day: Day) -> Terms {
        earlier.lazy.filter { $0.until >= day }.min { $0.until < $1.until }?.terms ?? terms
    }

    package func isPaused(on day: Day) -> Bool { pauses.contains { $0.contains(day) } }

    package func isArchived(on day: Day) -> Bool { until.map { day > $0 } ?? false }

    /// An amount as the log spells it.
    package func spell(_ amount: Amount) -> String { type == .time ? "\(amount)m" : amount.description }

    /// An amount as views show it: `1h5m`, `15`.
    package func show(_ amount: Amount) -> String { type == .time ? amount.asMinutes : amount.description }

    /// With the unit: `15 reps`.
    package func showInFull(_ amount: Amount) -> String {
        show(amount) + (type == .count ? unit.map { " " + $0 } ?? "" : "")
    }

    /// An amount of this habit as typed in a command or in habits.yaml.
    package func readAmount(_ text: String) throws(Refusal) -> Amount {
        if text.first == "-" { throw Refusal("an amount cannot be negative", help: "to lower a total, use --set") }
        return try Cursor.whole(text, as: "an amount of \(name)", example: exampleAmount) { cursor throws(Refusal) in
            cursor.take("+")
            return try cursor.takeAmount(of: self)
        }
    }

    package var exampleAmount: String { type == .time ? "25m or 1h" : type == .count ? "10 or 2.5" : "yes or no" }
}

extension Cursor {
    /// A number, with the habit's unit if that is attached; a length of time; or yes or no.
    package mutating func takeAmount(of habit: Habit) throws(Refusal) -> Amount? {
        try attempt { cursor throws(Refusal) in
            if habit.type == .time { return try cursor.takeMinutesOrNumber() }
            guard let amount = try cursor.takeAmount() else {
                guard habit.type == .yesNo else { return nil }
                return ["yes": .one, "y": .one, "true": .one, "no": .zero, "n": .zero, "false": .zero][
                    cursor.takeLetters()]
            }
            guard habit.type == .count || amount.thousandths % 1000 == 0 else { return nil }
            if cursor.next?.isLetter == true {
                _ = cursor.maybe { [habit.unit?.folded, "x"].contains($0.takeLetters()) ? true : nil }
            }
            return amount
        }
    }
}
