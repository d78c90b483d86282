import DayfoldModel
import DayfoldSupport

/// Imports what `export json` writes, or the tasks that `list --json` prints.
struct DayfoldJSONImporter: JSONImporter {
    /// A command prints these values of a task, which follow from its fields or from where it is in its plan.
    private static let derivedKeys = [
        "file", "line", "carried", "overdue", "waiting", "running", "paused", "group", "urgency", "repeat", "routine",
    ]

    let name = "json"
    let aliases = ["dayfold"]
    let title = "Dayfold's JSON"
    let helpTitle: String? = nil

    func recognizes(_ file: SourceJSON) -> Bool { file.firstRecordHas("title") || file.root["dayfold"] != nil }

    func parse(_ file: SourceJSON, into result: inout ParsedImport, in context: ImportContext) throws {
        let format = file.wrapper?.value("dayfold")
        if let format {
            guard format.text == String(Settings.latestFormatVersion) else {
                throw ImportLocation(file.name, line: format.line).diagnostic(
                    "this export has format \(format.summary), and this Dayfold reads format \(Settings.latestFormatVersion)",
                    help: "upgrade Dayfold")
            }
            // The parsers of the plan's YAML files read these, and report the keys that they do not know.
            file.wrapper?.ignore("routines", "habits", "countdowns", "away")
            result.dayfoldExports.append((ImportLocation(file.name), file.root))
        }
        let parser = ItemParser(dates: ImportDateParser(context, isExact: true), isExport: format != nil)
        try file.readRecords(into: &result) { record, result in result.tasks.append(try parser.parse(record)) }
        for record in file.wrapper?.records("events") ?? [] {
            try result.read(record) { $0.events.append(try parser.parse(record)) }
        }
        for record in file.wrapper?.records("time_log") ?? [] {
            try result.read(record) { $0.timeEntries.append(try ExchangeTimeEntry(record)) }
        }
        for record in file.wrapper?.records("time_blocks") ?? [] {
            try result.read(record) { $0.timeBlocks.append(try ExchangeTimeEntry(record)) }
        }
    }

    /// Parses the record of a task or an event.
    private struct ItemParser {
        let dates: ImportDateParser
        let isExport: Bool

        func parse(_ record: JSONRecord) throws(PlanError) -> ExchangeItem {
            var item = ExchangeItem(at: record.location)
            // Other programs' ids may be mere row numbers. Only Dayfold's records name their file.
            let isFromDayfold = isExport || record.node["file"] != nil
            for field in ItemField.all where field != .field(.id) || isFromDayfold {
                guard let text = record.value(field.name)?.summary, !text.isEmpty else { continue }
                try field.parse(text, into: &item, dates: dates)
            }
            if isFromDayfold {
                record.ignore(DayfoldJSONImporter.derivedKeys)
                // In a task that a command printed, `after` has only the first of these.
                for node in record.value("prerequisites")?.items ?? [] {
                    try ItemField.field(.after).parse(node.summary, into: &item, dates: dates)
                }
            }
            for subtask in record.value("subtasks")?.items ?? [] { add(subtask, to: &item) }
            item.fields.until = try record["until"].map(dates.parse)?.date
            return item
        }

        private func add(_ subtask: JSONNode, to item: inout ExchangeItem) {
            let status = subtask["status"] ?? subtask["done"]
            let checkbox = (try? Checkbox(statusWord: status?.text ?? "")) ?? .open
            let depth = min(Int(UInt8(subtask["depth"]?.text ?? "") ?? 0), ExchangeItem.maxSubtaskDepth)
            item.addSubtask(subtask["title"]?.text ?? subtask.summary, checkbox: checkbox, depth: depth)
            let others = subtask.members.filter { !["title", "status", "done", "depth", "notes"].contains($0.key) }
            let notes =
                (subtask["notes"]?.summary.lines ?? []) + others.map { "\($0.key): \($0.value.summary.oneLine)" }
            item.body += notes.map { String(repeating: "  ", count: depth + 1) + $0 }
        }
    }
}
