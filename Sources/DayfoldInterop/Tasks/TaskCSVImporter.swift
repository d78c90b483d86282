import DayfoldLanguage
import DayfoldModel

/// Imports a CSV table of tasks, or one whose header clearly belongs to a habit tracker.
struct TaskCSVImporter: TextImporter {
    let name = "csv"
    let aliases = ["tsv"]
    let title = "CSV"
    let helpTitle: String? = "a spreadsheet (CSV)"
    let exampleTitle: String? = "CSV"
    let fileExtensions = ["csv", "tsv"]

    /// Finding the header is most of the work, so that is left to `parse`.
    func recognizes(_ file: SourceText, by clue: ImportClue) -> Bool { clue == .tableHeader }

    func parse(_ file: SourceText, into result: inout ParsedImport, in context: ImportContext) throws -> String? {
        if let habits = try HabitTable(file, isKnownToHoldHabits: false, in: context) {
            try habits.parse(into: &result)
            return title
        }
        guard let tasks = try TaskTable(file, isKnownToBeCSV: isKnownToBeCSV(file), in: context) else { return nil }
        try tasks.parse(into: &result)
        return title
    }

    func diagnostic(forRejected file: SourceText) -> Diagnostic? {
        guard file.isAlone, isKnownToBeCSV(file) else { return nil }
        return ImportLocation(file.name).diagnostic(
            "this table has no header that Dayfold knows",
            help: "name the tasks' column \"title\", or for habits have \"date\", \"habit\" and \"value\"")
    }

    private func isKnownToBeCSV(_ file: SourceText) -> Bool { file.requestedFormat == name || file.hasTableExtension }
}

/// A CSV table with one task in each row.
private struct TaskTable {
    /// The headings that other programs and people give each field, most likely first.
    private static let otherHeadings: [ItemField: [String]] = [
        .title: [
            "task", "taskname", "tasktitle", "content", "name", "summary", "subject", "todo", "item", "tasks",
            "description",
        ],
        .status: ["state", "done", "complete", "iscompleted", "finished"],
        .day: ["date", "scheduled", "scheduleddate", "planned", "startdate", "when"],
        .start: ["time", "starttime"], .end: ["endtime"], .field(.priority): ["prio", "importance"],
        .field(.due): ["duedate", "deadline", "dueon", "dueby", "dueat"],
        .field(.estimate): ["duration", "estimatedtime"],
        .field(.spent): ["timespent"], .tags: ["tag", "labels", "label", "categories", "category", "context"],
        .field(.project): ["projectname", "list", "listname", "folder"], .field(.wait): ["waituntil", "defer"],
        .field(.at): ["location", "place"],
        .field(.added): ["created", "createdat", "createddate", "datecreated", "createdtime", "creationdate"],
        .completed: [
            "completedat", "completeddate", "datecompleted", "completedtime", "completiondate", "donedate",
            "completedon",
        ],
        .notes: ["note", "description", "details", "comments", "comment"],
    ]
    private static let knownHeadings = Set(ItemField.all.flatMap(headings(of:)))
    /// Other programs write these for a cell without a value.
    private static let placeholders = ["-", "n/a", "null", "–"]

    private let table: CSVTable
    private let dates: ImportDateParser
    /// Whether the table is Dayfold's own export, whose values are exact.
    private let isFromDayfold: Bool
    private let fieldColumns: [(field: ItemField, index: Int)]
    private let ruleColumn, untilColumn: Int?

    /// Fails if the file has no header for tasks. Unless the file is known to be CSV, a header needs two known
    /// headings.
    init?(_ file: SourceText, isKnownToBeCSV: Bool, in context: ImportContext) throws(Diagnostic) {
        if !isKnownToBeCSV {
            guard let table = try Self.findTable(in: file, minKnownHeadings: 2),
                table.header.location.line == 1 || table.rows.contains(where: { $0.cells.count > 1 })
            else { return nil }
        }
        guard let table = try Self.findTable(in: file, minKnownHeadings: 1) else { return nil }
        self.table = table
        isFromDayfold = table.header.cells.starts(with: ItemField.fixedColumns.map(\.name))
        fieldColumns = Self.assignColumns(of: table)
        ruleColumn = table.column(named: ["repeat", "repeats", "recurrence", "recurring"])
        untilColumn = isFromDayfold ? table.column(named: ["until"]) : nil
        let dateColumns = fieldColumns.filter { $0.field.isDate || $0.field == .start }.map(\.index)
        dates = try table.dateParser(for: dateColumns, in: context, isExact: isFromDayfold)
    }

    private static func headings(of field: ItemField) -> [String] {
        [field.name] + otherHeadings[field, default: []]
    }

    private static func findTable(in file: SourceText, minKnownHeadings: Int) throws(Diagnostic) -> CSVTable? {
        try CSVTable(file) { cells in
            let count = cells.count(where: knownHeadings.contains)
            return cells.contains(where: headings(of: .title).contains) && count >= minKnownHeadings ? count : 0
        }
    }

    /// Gives each field the first column with one of its headings that no earlier field has taken.
    private static func assignColumns(of table: CSVTable) -> [(field: ItemField, index: Int)] {
        var columns: [(field: ItemField, index: Int)] = []
        for field in ItemField.all {
            let candidates = headings(of: field).compactMap { table.column(named: [$0]) }
            let free = candidates.first { index in !columns.contains { $0.index == index } }
            if let free { columns.append((field, free)) }
        }
        return columns
    }

    /// The cells of other columns become notes.
    func parse(into result: inout ParsedImport) throws {
        try table.readRows(into: &result) { row, result in
            var task = ExchangeItem(at: row.location)
            for (field, index) in fieldColumns {
                guard let cell = row[index] else { continue }
                parse(cell, as: field, heading: table.header.cells[index], into: &task, warningIn: &result)
            }
            let repeats = try parseRepeat(of: row)
            for note in row.takeUnreadAsNotes() { task.addNote(note) }
            result.add(task, repeating: repeats, in: dates.context)
        }
    }

    /// A cell that cannot be parsed becomes a note.
    private func parse(
        _ cell: String, as field: ItemField, heading: String, into task: inout ExchangeItem,
        warningIn result: inout ParsedImport
    ) {
        if !isFromDayfold {
            if field != .title, Self.placeholders.contains(cell.folded) { return }
            // Another program's ids may be mere row numbers.
            if field == .field(.id) || field == .field(.after) { return task.addNote("\(heading): \(cell)") }
        }
        do { try field.parse(cell, into: &task, dates: dates) } catch {
            task.addNote("\(heading): \(cell)")
            result.warn("\(error.message), so it is a note", at: task.location)
        }
    }

    private func parseRepeat(of row: TableRow) throws(PlanError) -> ImportedRepeat? {
        let until = try row[untilColumn].map(dates.parse)?.date
        guard let text = row[ruleColumn], !["no", "none", "never", "false"].contains(text.lookupKey) else { return nil }
        var repeats = ImportedRepeat(english: text, in: dates.context)
        repeats.until = until ?? repeats.until
        if isFromDayfold { repeats.anchor = .start }
        return repeats
    }
}
