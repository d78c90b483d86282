import DayfoldLanguage
import DayfoldModel

/// Imports CSV that the user has declared to be a table of date, habit and value.
///
/// Without `--from`, `TaskCSVImporter` decides whether a table holds habits or tasks.
struct HabitCSVImporter: TextImporter {
    let name = "habits-csv"
    let aliases = ["pushfit"]
    let title = "a habit tracker's CSV"
    let helpTitle: String? = nil
    let fileExtensions = ["csv", "tsv"]

    func recognizes(_ file: SourceText, by clue: ImportClue) -> Bool { false }

    func parse(_ file: SourceText, into result: inout ParsedImport, in context: ImportContext) throws -> String? {
        guard let table = try HabitTable(file, isKnownToHoldHabits: true, in: context) else { return nil }
        try table.parse(into: &result)
        return TaskCSVImporter().title
    }
}

/// A CSV table with a habit's value for one day in each row.
struct HabitTable {
    private static let dateNames = ["date", "day", "datetime", "timestamp", "when", "time", "calendardate"]
    private static let habitNames = ["habit", "habitname", "exercise", "activity", "name"]
    private static let valueNames = ["value", "reps", "repetitions", "count", "amount", "quantity", "minutes", "total"]
    private static let titleNames = ["task", "taskname", "title"]
    private static let taskNames = titleNames + ["due", "duedate", "deadline"]

    private let table: CSVTable
    private let dates: ImportDateParser
    private let dateColumn, nameColumn, noteColumn, valueColumn, unitColumn, typeColumn: Int?

    /// Fails if the file has no header for habits. Unless the file is known to hold habits, a column that is typical of
    /// tasks rules a header out.
    init?(_ file: SourceText, isKnownToHoldHabits isKnown: Bool, in context: ImportContext) throws(Diagnostic) {
        let habitNames = Self.habitNames + (isKnown ? Self.titleNames : [])
        let table = try CSVTable(file) { cells in
            guard cells.contains(where: Self.dateNames.contains), cells.contains(where: habitNames.contains) else {
                return 0
            }
            let isLikely = cells.contains(where: Self.valueNames.contains) || cells.contains("habit")
            return isKnown || (isLikely && !cells.contains(where: Self.taskNames.contains)) ? 1 : 0
        }
        guard let table else { return nil }
        self.table = table
        dateColumn = table.column(named: Self.dateNames)
        nameColumn = table.column(named: habitNames)
        noteColumn = table.column(named: ["note", "notes", "comment", "commenttext"])
        valueColumn = table.column(named: Self.valueNames + ["duration", "done", "completed", "status"])
        unitColumn = table.column(named: ["unit"])
        // Other programs mean other things by "type", so the column counts only if it has nothing but Dayfold's types.
        typeColumn = table.column(named: ["type"]).flatMap { column in
            table.rows.compactMap { $0[column] }.allSatisfy { HabitType(rawValue: $0) != nil } ? column : nil
        }
        dates = try table.dateParser(for: [dateColumn], in: context)
    }

    /// The cells of other columns become notes.
    func parse(into result: inout ParsedImport) throws {
        func key(_ name: String?) -> String { (name ?? "").oneLine.folded }
        let rowsByHabit = Dictionary(grouping: table.rows) { key($0[nameColumn]) }
        var histories: [HabitHistory] = []
        var states: [String: (index: Int, unit: String?, texts: Set<String>)] = [:]
        try table.readRows(into: &result) { row, result in
            guard let name = row[nameColumn], let rows = rowsByHabit[key(name)] else {
                throw PlanError("this row has no habit", help: "give it one")
            }
            var state =
                states.removeValue(forKey: key(name)) ?? (histories.count, rows.compactMap { $0[unitColumn] }.first, [])
            defer { states[key(name)] = state }
            if state.index == histories.count {
                histories.append(HabitHistory(makeHabit(named: name, rows: rows, unit: state.unit), at: row.location))
                try result.checkItemCount(at: row.location, adding: histories.count)
            }
            _ = row[typeColumn]
            // HabitBull repeats a habit's category and description in every row.
            histories[state.index].habit.category = row.cell("habitcategory") ?? histories[state.index].habit.category
            if let text = row.cell("habitdescription"), state.texts.insert(text).inserted {
                result.warnAboutDescription(text, of: histories[state.index])
            }
            try add(row, to: &histories[state.index], usualUnit: state.unit, warningIn: &result)
        }
        result.habits += histories.filter { !$0.log.isEmpty || result.firstRecordError == nil }
    }

    private func makeHabit(named name: String, rows: [CSVRow], unit: String?) -> Habit {
        var habit = Habit(name: name)
        habit.type = rows[0][typeColumn].flatMap(HabitType.init(rawValue:)) ?? inferType(of: rows, unit: unit)
        habit.unit = habit.type == .time ? nil : unit
        return habit
    }

    private func inferType(of rows: [CSVRow], unit: String?) -> HabitType {
        let values = rows.compactMap { $0[valueColumn] }.filter { Self.parseSkipOrFreeze($0) == nil }
        let isTime =
            ["minutes", "duration"].contains(table.header[valueColumn]?.lookupKey)
            || ["min", "minutes"].contains(unit?.lookupKey)
            || values.contains { $0.contains(":") } || HabitType(inferredFrom: values, unit: nil) == .time
        if isTime { return .time }
        return unit == nil && values.allSatisfy { (try? Checkbox(statusWord: $0)) != nil } ? .yesNo : .count
    }

    private func add(
        _ row: TableRow, to history: inout HabitHistory, usualUnit: String?, warningIn result: inout ParsedImport
    ) throws(PlanError) {
        let habit = history.habit
        guard let cell = valueColumn == nil ? "yes" : row[valueColumn] else {
            throw PlanError("this row has no value", help: "give it one")
        }
        let date = try dates.parseLocal(row[dateColumn] ?? "").withoutPlaceholderTime
        let value = try parseValue(cell, of: habit)
        var notes = [row[noteColumn]].compactMap(\.self)
        if let unit = row[unitColumn], let usualUnit, unit.folded != usualUnit.folded {
            notes.insert("\(cell) \(unit)", at: 0)
            result.warn(
                "\(habit.name.quoted) counts in \(usualUnit.quoted), and \(unit.quoted) is not converted; the note has it",
                at: row.location)
        }
        let note = (notes + row.takeUnreadAsNotes()).joined(separator: "; ")
        history.add(value, on: dates.context.day(of: date), at: date.time, note: note)
    }

    private static func parseSkipOrFreeze(_ cell: String) -> HabitEntry.Value? {
        ["skip": .skip, "skipped": .skip, "freeze": .freeze][cell.lookupKey]
    }

    private func parseValue(_ cell: String, of habit: Habit) throws(PlanError) -> HabitEntry.Value {
        if let value = Self.parseSkipOrFreeze(cell) { return value }
        if habit.type == .yesNo || !cell.contains(where: \.isNumber), let checkbox = try? Checkbox(statusWord: cell) {
            return checkbox == .done ? .checked : habit.neutralValue
        }
        if habit.type == .time { return .increment(try Amount.parseDuration(cell)) }
        if let amount = Amount(scientific: cell) { return .increment(amount) }
        return .increment(try habit.parseAmount(removingDigitGrouping(from: cell)))
    }

    /// In a table with commas between cells, a comma in a number groups thousands. In one with semicolons, a point
    /// might.
    private func removingDigitGrouping(from cell: String) throws(PlanError) -> String {
        let groups = cell.split(separator: ",")
        if table.separator.isOne(of: ","), groups.count == 2, groups[1].count == 3, groups[0] != "0",
            let whole = UInt32(groups.joined())
        {
            return String(whole)
        }
        let parts = cell.split(separator: ".")
        if table.separator.isOne(of: ";"), parts.count == 2, parts[1].count == 3, parts[0].count <= 3, parts[0] != "0",
            Int(parts[1]) != nil
        {
            throw PlanError(
                "\(cell) is ambiguous: the point may mark thousands or decimals",
                help: "write \(parts.joined()) with no point, or a comma before decimals")
        }
        return cell.folded.filter { !$0.isWhitespace && $0 != "'" && $0 != "’" }
    }
}
