import PlanModel

/// CSV of date, habit and value.
enum HabitSheet {
    private static let dateNames = ["date", "day", "datetime", "timestamp", "when", "time"]
    private static let habitNames = ["habit", "habitname", "exercise", "activity", "name"]
    private static let valueNames = ["value", "reps", "repetitions", "count", "amount", "quantity", "minutes", "total"]
    private static let noteNames = ["note", "notes", "comment"]

    /// False if it has no such header.
    static func read(_ source: SourceText, into intake: inout Intake, in locality: Locality) throws -> Bool {
        let sheet = try Sheet(source) { cells in
            let hasValue = cells.contains(where: valueNames.contains) && cells.contains(where: habitNames.contains)
            return cells.contains(where: dateNames.contains) && (hasValue || cells.contains("habit")) ? 1 : 0
        }
        guard let sheet else { return false }
        intake.omissions += sheet.omissions
        let (date, name, note) = (sheet.column(dateNames), sheet.column(habitNames), sheet.column(noteNames))
        let (value, unit) = (
            sheet.column(valueNames + ["duration", "done", "completed", "status"]), sheet.column(["unit"])
        )
        let others = sheet.header.cells.indices.filter { ![date, name, note, value, unit].contains($0) }
        let dates = DateSpelling(locality, samples: sheet.rows.compactMap { $0[date] })
        let groups = Dictionary(grouping: sheet.rows) { ($0[name] ?? "").oneLine.folded }
        for rows in groups.values.sorted(by: { $0[0].origin.line < $1[0].origin.line }) {
            let cells = rows.compactMap { $0[value] }.filter { rest($0) == nil }
            var habit = Habit(name: rows[0][name] ?? "")
            habit.unit = rows[0][unit]
            let isTime =
                ["minutes", "duration"].contains(sheet.header[value]?.bare)
                || ["min", "minutes"].contains(habit.unit?.bare)
            habit.type =
                isTime || cells.contains { $0.contains(":") } || HabitType(amounts: cells, unit: nil) == .time
                ? .time : cells.allSatisfy { (try? Column.box($0)) != nil } && habit.unit == nil ? .yesNo : .count
            if habit.type == .time { habit.unit = nil }
            var history = HabitHistory(habit, at: rows[0].origin)
            for row in rows {
                guard let cell = value == nil ? "yes" : row[value], !habit.name.isEmpty else {
                    intake.omit("this row has no \(habit.name.isEmpty ? "habit" : "value")", at: row.origin)
                    continue
                }
                let notes =
                    [row[note]] + others.map { index in row[index].map { "\(sheet.header.cells[index]): \($0)" } }
                try row.origin.placing {
                    let moment = locality.local(try dates.moment(row[date] ?? "")).withoutEdgeOfDay
                    history.add(
                        try rest(cell) ?? entry(cell, of: habit, separator: sheet.separator),
                        on: locality.day(of: moment),
                        at: moment.time, note: notes.compactMap(\.self).joined(separator: "; "))
                }
            }
            if !habit.name.isEmpty { intake.habits.append(history) }
        }
        return true
    }

    private static func rest(_ cell: String) -> HabitEntry.Value? {
        ["skip": .skip, "skipped": .skip, "freeze": .freeze][cell.bare]
    }

    private static func entry(_ cell: String, of habit: Habit, separator: UInt8) throws(Refusal) -> HabitEntry.Value {
        if habit.type == .yesNo || !cell.contains(where: \.isNumber), let box = try? Column.box(cell) {
            return box == .done ? .tick : .adds(.zero)
        }
        if habit.type == .time { return .adds(try Amount.readLength(cell)) }
        if let amount = Amount(exponent: cell) { return .adds(amount) }
        // Where commas separate cells, one in a number marks thousands. Where semicolons do, a point may.
        let groups = cell.split(separator: ",")
        if separator.isOne(of: ","), groups.count == 2, groups[1].count == 3, groups[0] != "0",
            let whole = UInt32(groups.joined())
        {
            return .adds(try habit.readAmount(String(whole)))
        }
        let parts = cell.split(separator: ".")
        if separator.isOne(of: ";"), parts.count == 2, parts[1].count == 3, parts[0].count <= 3, parts[0] != "0",
            Int(parts[1]) != nil
        {
            throw Refusal(
                "\(cell) is ambiguous: the point may mark thousands or decimals",
                help: "write \(parts.joined()) with no point, or a comma before decimals")
        }
        return .adds(try habit.readAmount(cell.folded.filter { !$0.isWhitespace && $0 != "'" && $0 != "’" }))
    }
}
