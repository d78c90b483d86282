import DayfoldModel

/// What to log for a habit.
public struct HabitLogRequest: Sendable {
    private enum Subject {
        case habit(Reference<Habit>, amount: String?)
        case words([String])
    }

    private let subject: Subject
    /// The day to log, which is today if it is nil. A weekday means the latest one.
    public var day: DayInput?
    /// Whether the amount replaces the day's total, instead of adding to it.
    public var isTotal = false
    /// A note for the entry.
    public var note = ""
    /// Whether a request without an amount logs only what is left of the day's minimum, and nothing once that is met.
    package var completesDay = false
    /// The time of the entry, if that is not now.
    var time: ClockTime?

    /// Makes a request for an amount such as `10`, `"25m"` or `"no"`. Without one, it logs yes or the day's
    /// minimum, or adds one to a count that has a maximum or a weekly or monthly total.
    public init(_ habit: Reference<Habit>, amount: (any FieldValue)? = nil, on day: DayInput? = nil) {
        subject = .habit(habit, amount: amount?.fieldText)
        self.day = day
    }

    /// Makes a request from a habit's name that may be followed by an amount, as in `deep reading 25m`.
    package init(words: [String], on day: DayInput? = nil) {
        subject = .words(words)
        self.day = day
    }

    func habitAndAmount(in plan: PlanSnapshot) throws -> (habit: Habit, amount: String?) {
        switch subject {
        case .habit(let reference, let amount): return (try plan.habit(reference), amount)
        case .words(let words):
            let nameLength = Self.nameLength(in: words, plan: plan)
            let habit = try plan.habit(.matching(words[..<nameLength].joined(separator: " ")))
            var amount = words[nameLength...]
            if amount.count > 1, amount.last?.folded == habit.unit?.folded { amount.removeLast() }
            return (habit, amount.isEmpty ? nil : amount.joined(separator: " "))
        }
    }

    /// Returns how many of the first words name the habit. The longest exact name is preferred.
    private static func nameLength(in words: [String], plan: PlanSnapshot) -> Int {
        func text(_ length: Int) -> String { words.prefix(length).joined(separator: " ") }
        func matchesHabit(_ length: Int) -> Bool { (try? plan.habit(.matching(text(length)))) != nil }
        func isAmount(_ word: String) -> Bool {
            word.contains(where: \.isNumber) || ["yes", "no"].contains(word.folded)
        }
        if let last = words.indices.last(where: { plan.habitDefinition(named: text($0 + 1)) != nil }) {
            return last + 1
        }
        if let amountStart = words.dropFirst().firstIndex(where: isAmount) { return amountStart }
        let endsInBadAmount = words.count > 1 && !matchesHabit(words.count) && matchesHabit(words.count - 1)
        return endsInBadAmount ? words.count - 1 : words.count
    }
}
