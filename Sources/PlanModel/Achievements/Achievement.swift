/// Something that can be earned, with its date or its progress.
package struct Achievement: Sendable {
    package enum Kind: Hashable, Sendable {
        case habitStreak(String)
        case nonZeroStreak, taskStreak
        case perfect(Schedule.Period)
        case category(String)
    }

    package let kind: Kind
    /// In days, or for a category, in things done.
    package let target: Int
    /// How far the present attempt has come.
    package let progress: Int
    /// Oldest first. Only a perfect week or month is earned more than once.
    package let earned: [Day]

    package var title: String {
        switch kind {
        case .habitStreak, .nonZeroStreak, .taskStreak: "\(target)-day streak"
        case .perfect(let period): "Perfect \(period.rawValue)"
        case .category: "\(target) done"
        }
    }

    /// What it is earned with.
    package var subject: String {
        switch kind {
        case .habitStreak(let name), .category(let name): name
        case .nonZeroStreak: "Non-Zero days"
        case .taskStreak: "Tasks"
        case .perfect: "Every habit"
        }
    }

    package var name: String {
        if case .perfect = kind { title } else { "\(title): \(subject)" }
    }
}

extension Achievement {
    private static let streakTargets = [7, 30, 100, 365]
    private static let categoryTargets = [10, 50, 100, 500]

    /// A weekly or monthly target counts the done days of the periods in its streak.
    package static func streaks(_ kind: Kind, on track: Track) -> [Achievement] {
        var run = 0
        var firsts: [Day] = []
        for stretch in track.stretches {
            if stretch.outcome == .missed { run = 0 }
            guard stretch.outcome == .done else { continue }
            for day in stretch.days where track[day] == .done {
                run += 1
                if run > firsts.count { firsts.append(max(day, stretch.reached)) }
            }
        }
        return ladder(kind, targets: streakTargets, firsts: firsts, progress: run)
    }

    /// `days` has one for each thing that was done, in any order.
    package static func category(_ name: String, done days: [Day]) -> [Achievement] {
        ladder(.category(name), targets: categoryTargets, firsts: days.sorted(), progress: days.count)
    }

    /// `firsts` are the days on which the count first came to 1, 2, 3 and so on.
    private static func ladder(_ kind: Kind, targets: [Int], firsts: [Day], progress: Int) -> [Achievement] {
        targets.map { target in
            let earned = firsts.count >= target ? [firsts[target - 1]] : []
            return Achievement(kind: kind, target: target, progress: earned.isEmpty ? progress : target, earned: earned)
        }
    }

    /// A whole calendar period in which something was done and nothing was missed.
    package static func perfect(_ period: Schedule.Period, in scores: ScoreRecord, weekStarts: Weekday) -> Achievement {
        var earned: [Day] = []
        var days = period.days(around: scores.track.since, weekStarts: weekStarts)
        while true {
            let clean = days.prefix { scores[$0]?.isClean == true }
            let progress = clean.contains { scores[$0]?.isNonZero == true } ? clean.count : 0
            if progress == days.count { earned.append(days.upperBound) }
            guard days.upperBound < scores.track.today else {
                return Achievement(kind: .perfect(period), target: days.count, progress: progress, earned: earned)
            }
            days = period.days(around: days.upperBound + 1, weekStarts: weekStarts)
        }
    }
}
