/// How a day is drawn in a heatmap.
package enum HeatLevel: String, CaseIterable, Sendable {
    /// It was due, and nothing was logged.
    case nothing = "none"
    case partial, minimum, goal
    /// Past the maximum.
    case over
    case skipped, frozen
    /// Nothing was asked and nothing logged.
    case rest
}

extension HabitRecord {
    /// What was logged shows even on a day that counts for nothing.
    package func level(on day: Day) -> HeatLevel {
        let (log, terms) = (log(on: day), habit.terms(on: day))
        if log.isSkipped { return .skipped }
        guard day <= today, log.isLogged || isScheduled(on: day) else { return .rest }
        if isDone(on: day) { return terms.reachesGoal(with: log.total) ? .goal : .minimum }
        if outcome(on: day) == .frozen { return .frozen }
        if log.total > .zero { return terms.isExceeded(by: log.total) ? .over : .partial }
        return isExpected(on: day) ? .nothing : .rest
    }
}

extension ScoreRecord {
    package func level(on day: Day) -> HeatLevel {
        guard let score = self[day] else { return .rest }
        return switch score.outcome {
        case .leftOut: .rest
        case .done: score.isClean ? .goal : .minimum
        case .frozen: .frozen
        case .missed: score.done > 0 ? .partial : .nothing
        }
    }
}
