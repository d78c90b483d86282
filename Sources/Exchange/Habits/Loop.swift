import PlanModel

/// The export of Loop Habit Tracker: Habits.csv, and a folder with Checkmarks.csv for each habit.
enum Loop {
    /// Nil unless it is Habits.csv.
    static func sheet(_ source: SourceText) throws(Problem) -> Sheet? {
        guard String(legacy: source.bytes.prefix(40)).bare.hasPrefix("positionname") else { return nil }
        return try Sheet(source) { $0.contains("numrepetitions") || $0.contains("frequencynumerator") ? 1 : 0 }
    }

    static func read(_ sheet: Sheet, logs: [SourceText], into intake: inout Intake, in locality: Locality) throws {
        func position(_ log: SourceText) -> Int? {
            log.name.split(separator: "/").dropLast().last.flatMap { Int($0.prefix(while: \.isNumber)) }
        }
        let logs = Dictionary(logs.compactMap { log in position(log).map { ($0, log) } }) { first, _ in first }
        for row in sheet.rows {
            func cell(_ names: String...) -> String? { row[sheet.column(names)] }
            var history = HabitHistory(Habit(name: cell("name") ?? ""), at: row.origin)
            let name = history.habit.name.quoted
            let log = cell("position").flatMap { Int($0) }.flatMap { logs[$0] }
            if log == nil {
                intake.omit("\(name) has no history here: import Loop's whole zip or folder", at: row.origin)
            }
            let marks =
                try log.map { try Sheet.rows(of: $0, separator: UInt8(ascii: ",")).filter { $0[0]?.bare != "date" } }
                ?? []
            // Older versions do not name the type, which then shows in the amounts.
            let isNumber =
                cell("type").map { ["numerical", "1"].contains($0.bare) }
                ?? marks.contains { $0[1].flatMap { Int($0) } ?? 0 > 3 }
            (history.habit.type, history.habit.unit) = isNumber ? (.count, cell("unit")) : (.yesNo, nil)
            history.habit.color = cell("color").flatMap { try? Color.read($0) }
            for mark in marks { try read(mark, into: &history) }

            let times = cell("frequencynumerator", "numrepetitions").flatMap { Int($0) } ?? 1
            let days = cell("frequencydenominator", "interval").flatMap { Int($0) } ?? 1
            try history.setFrequency(times, in: days, intake: &intake)
            if isNumber,
                let target = cell("targetvalue").flatMap({ Double($0.escaping([",": "."])) }).flatMap(Amount.init)
            {
                if history.habit.terms.schedule != .daily {
                    intake.omit(
                        "\(name) has no minimum: its target of \(target) was a sum over \(days) days", at: row.origin)
                } else if ["atmost", "1"].contains(cell("targettype")?.bare) {
                    history.habit.terms.maximum = target
                } else if target > .zero {
                    history.habit.terms.minimum = target
                }
            }
            if cell("archived")?.bare == "true" { history.archive(before: locality.today) }
            for text in [cell("question"), cell("description")].compactMap(\.self) {
                intake.omit("a habit has no description, so \(name) lacks \(text.quoted)", at: row.origin)
            }
            intake.habits.append(history)
        }
    }

    private static func read(_ mark: Sheet.Row, into history: inout HabitHistory) throws {
        let day = try mark.origin.placing { try Day.read(mark[0] ?? "", order: nil) }
        let words = ["YES_MANUAL": 2, "YES_AUTO": 1, "NO": 0, "SKIP": 3, "UNKNOWN": -1]
        guard let value = mark[1].flatMap({ words[$0] ?? Int($0) }), value < 999_999_999_000 else {
            throw mark.origin.problem(
                "\((mark[1] ?? "").quoted) is not a value of Loop", help: "nothing was changed; export it again")
        }
        let (note, isNumber) = (mark.cells.dropFirst(2).joined(separator: ", ").trimmed, history.habit.type == .count)
        if value == 3 {
            history.add(.skip, on: day, note: note)
        } else if isNumber ? value > 3 : value == 2 {
            history.add(isNumber ? .adds(Amount(thousandths: value)) : .tick, on: day, note: note)
        } else if !note.isEmpty {
            history.add(.adds(.zero), on: day, note: note)
        }
    }
}

extension HabitHistory {
    /// `times` in any `days` days in a row, as the nearest schedule.
    mutating func setFrequency(_ times: Int, in days: Int, intake: inout Intake) throws(Problem) {
        guard (1...9999).contains(times), (1...9999).contains(days) else {
            throw origin.problem(
                "\(times) times in \(days) days is not a frequency", help: "nothing was changed; write it like 3/7")
        }
        var isExact = true
        if times >= days {
            (habit.terms.schedule, isExact) = (.daily, times == days)
        } else if days == 7 || (30...31).contains(days) {
            habit.terms.schedule = .times(times, per: days == 7 ? .week : .month)
        } else if times == 1 {
            habit.terms.schedule = .everyDays(days)
        } else {
            let (length, period) = days < 21 ? (7, Schedule.Period.week) : (30, .month)
            (habit.terms.schedule, isExact) = (
                .times(max(1, (times * length + days / 2) / days), per: period), times * length % days == 0
            )
        }
        if !isExact {
            intake.omit(
                "\(habit.name.quoted) is \(habit.terms.schedule), the nearest to \(times) times in \(days) days",
                at: origin)
        }
    }

    /// Ends it with its last entry.
    mutating func archive(before today: Day) {
        habit.until = log.keys.max() ?? max(habit.since ?? today - 1, today - 1)
    }
}
