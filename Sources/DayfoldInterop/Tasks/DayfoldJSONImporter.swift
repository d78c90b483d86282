import DayfoldModel
import DayfoldSupport

/// Imports what `export json` writes, or the tasks that `list --json` prints.
struct DayfoldJSONImporter: JSONImporter {
    let name = "json"
    let aliases = ["dayfold"]
    let title = "Dayfold's JSON"
    let helpTitle: String? = nil

    func recognizes(_ file: SourceJSON) -> Bool { file.firstRecordHas("title") || file.root["dayfold"] != nil }

    func parse(_ file: SourceJSON, into result: inout ParsedImport, in context: ImportContext) throws {
        if let format = file.root["dayfold"] {
            guard format.text == String(Settings.latestFormatVersion) else {
                throw file.location(of: format).diagnostic(
                    "this export has format \(format.summary), and this Dayfold reads format \(Settings.latestFormatVersion)",
                    help: "upgrade Dayfold")
            }
            result.dayfoldExports.append((ImportLocation(file.name), file.root))
        }
        let dates = ImportDateParser(context, isExact: true)
        result.tasks += try file.records.map { try parseItem($0, in: file, dates: dates) }
        result.events += try (file.root["events"]?.items ?? []).map { try parseItem($0, in: file, dates: dates) }
        func timeEntries(under key: String) throws -> [ExchangeTimeEntry] {
            try (file.root[key]?.items ?? []).map { record in
                try file.location(of: record).locatingErrors { try ExchangeTimeEntry(record) }
            }
        }
        result.timeEntries += try timeEntries(under: "time_log")
        result.timeBlocks += try timeEntries(under: "time_blocks")
    }

    private func parseItem(_ record: JSONNode, in file: SourceJSON, dates: ImportDateParser) throws -> ExchangeItem {
        var item = ExchangeItem(at: file.location(of: record))
        // Other programs' ids may be mere row numbers. Only Dayfold's records name their file.
        let isFromDayfold = record["file"] != nil || file.root["dayfold"] != nil
        for field in ItemField.all where field != .field(.id) || isFromDayfold {
            guard let node = record[field.name], !node.summary.isEmpty else { continue }
            try file.location(of: node).locatingErrors { try field.parse(node.summary, into: &item, dates: dates) }
        }
        // In a task that a command printed, `after` has only the first of these.
        for node in record["prerequisites"]?.items ?? [] where isFromDayfold {
            try file.location(of: node).locatingErrors {
                try ItemField.field(.after).parse(node.summary, into: &item, dates: dates)
            }
        }
        for subtask in record["subtasks"]?.items ?? [] { add(subtask, to: &item) }
        if let until = record["until"]?.text {
            item.fields.until = try item.location.locatingErrors { try dates.parse(until).date }
        }
        return item
    }

    private func add(_ subtask: JSONNode, to item: inout ExchangeItem) {
        let status = subtask["status"] ?? subtask["done"]
        let checkbox = (try? Checkbox(statusWord: status?.text ?? "")) ?? .open
        let depth = min(Int(UInt8(subtask["depth"]?.text ?? "") ?? 0), ExchangeItem.maxSubtaskDepth)
        item.addSubtask(subtask["title"]?.text ?? subtask.summary, checkbox: checkbox, depth: depth)
        item.body += (subtask["notes"]?.text?.lines ?? []).map { String(repeating: "  ", count: depth + 1) + $0 }
    }
}
