import DayfoldLanguage
import DayfoldModel

/// Imports Loop Habit Tracker's backup, which is a database, or its export: Habits.csv, and for each habit a folder
/// with Checkmarks.csv.
struct LoopImporter: FolderImporter {
    /// Only Loop's Habits.csv has one of these columns. Older versions write the second.
    private static let timesColumns = ["frequencynumerator", "numrepetitions"]
    /// Android's bookkeeping, and what Loop computes from its two main tables.
    private static let derivedTables = [
        "android_metadata", "sqlite_sequence", "events", "checkmarks", "streak", "score",
    ]

    let name = "loop"
    let title = "Loop Habit Tracker"
    let helpTitle: String? = "Loop"
    let exampleTitle: String? = "Loop"

    func recognizes(_ folder: SourceFolder, by clue: ImportClue) -> Bool { clue == .signature }

    func parse(_ folder: SourceFolder, into result: inout ParsedImport, in context: ImportContext) throws -> Bool {
        guard let file = folder.hasOneFile ? folder.files.first : folder.file(named: "habits.csv") else { return false }
        let head = try folder.head(of: file)
        if head.starts(with: SQLiteDatabase.signature) {
            return try parseBackup(file, in: folder, into: &result, in: context)
        }
        guard
            Self.timesColumns.contains(where: String(utf8OrWindows1252: head.prefix(2000)).lookupKey.containsSubstring),
            let table = try CSVTable(
                folder.text(of: file), score: { $0.contains(where: Self.timesColumns.contains) ? 1 : 0 })
        else { return false }
        let logs = folder.files.filter { $0.name.folded.hasSuffix("/checkmarks.csv") }
        var logsByPosition = Dictionary(logs.map { (Self.position(of: $0), $0) }) { first, _ in first }
        try table.readRows(into: &result) { row, result in
            let habit = LoopHabit(row: row)
            let log = try habit.number(row.cell("position")).flatMap { logsByPosition.removeValue(forKey: $0.rounded) }
            let marks = try log.map { try LoopCheckmark.parseAll(in: folder.text(of: $0), into: &result, in: context) }
            try habit.add(with: marks, to: &result, in: context)
        }
        // Loop computes its scores, and its table of all habits, from the files that were read.
        for file in folder.files
        where file.name.lastPathPart.folded == "scores.csv" || Self.isOverview(file, beside: logs) {
            folder.markRead(file)
        }
        return true
    }

    /// The name of a log's folder starts with the position of its habit, as in `001 Run/Checkmarks.csv`.
    private static func position(of log: SourceFile) -> Int? {
        log.name.split(separator: "/").dropLast().last.flatMap { Int($0.prefix(while: \.isNumber)) }
    }

    private static func isOverview(_ file: SourceFile, beside logs: [SourceFile]) -> Bool {
        file.name.lastPathPart.folded == "checkmarks.csv" && position(of: file) == nil && !logs.isEmpty
    }

    private func parseBackup(
        _ file: SourceFile, in folder: SourceFolder, into result: inout ParsedImport, in context: ImportContext
    ) throws -> Bool {
        let database = try SQLiteDatabase(file)
        var tables = try database.tableNames().filter { !Self.derivedTables.contains($0.folded) }
        guard Set(tables.map(\.folded)).isSuperset(of: ["habits", "repetitions"]) else { return false }
        folder.markRead(file)
        var marksByHabit: [String?: [LoopCheckmark]] = [:]
        try database.table(named: "Repetitions", reportingTo: folder.unread).readRows(into: &result) { row, _ in
            marksByHabit[row.cell("habit"), default: []].append(try LoopCheckmark(repetition: row))
        }
        var habits = try database.table(named: "Habits", reportingTo: folder.unread)
        habits.sortRows(byNumberIn: "position")
        try habits.readRows(into: &result) { row, result in
            row.ignore("uuid", "position", "highlight")
            let marks = marksByHabit.removeValue(forKey: row.cell("id")) ?? []
            try LoopHabit(row: row).add(with: marks, to: &result, in: context)
        }
        let location = ImportLocation(file.name)
        if case let orphans = marksByHabit.values.joined().count, orphans > 0 {
            result.warn("Loop has \(orphans.counting("day")) for no habit, which is left out", at: location)
        }
        tables.removeAll { ["habits", "repetitions"].contains($0.folded) }
        for table in tables { result.warn("the table \(table.quoted) is left out", at: location) }
        return true
    }
}
