import DayfoldModel
import DayfoldSupport

/// An imported file that has been parsed as JSON.
struct SourceJSON {
    let name: String
    /// The first top-level value.
    let root: JSONNode
    /// The tasks or habits of the file. They may be in an array, under the key "tasks", or one to a line. Looking at
    /// them here does not count as reading them.
    let nodes: [JSONNode]
    /// The object around the records, if they are under the key "tasks".
    let wrapper: JSONRecord?
    private let unread: UnreadData
    private let progress: ImportProgress

    init(_ file: SourceText) throws(Diagnostic) {
        let values = try JSONNode.parse(file.utf8, file: file.name)
        name = file.name
        unread = file.unread
        progress = file.progress
        root = values.first ?? JSONNode(.null)
        let hasWrapper = root["tasks"] != nil || root["dayfold"] != nil
        wrapper = hasWrapper ? JSONRecord(root, file: file.name, reportingTo: file.unread) : nil
        let wrapped = wrapper?.value("tasks")?.items ?? []
        nodes = wrapped + values.dropFirst(hasWrapper ? 1 : 0).flatMap { $0.members.isEmpty ? $0.items : [$0] }
    }

    func firstRecordHas(_ key: String) -> Bool { nodes.first?[key] != nil }

    func record(at index: Int) -> JSONRecord { JSONRecord(nodes[index], file: name, reportingTo: unread) }

    /// Runs `body` for each record, apart from those with an index in `imported`. A record for which it throws a
    /// `PlanError` is reported, and the import goes on.
    func readRecords(
        except imported: Set<Int> = [], into result: inout ParsedImport,
        _ body: (JSONRecord, inout ParsedImport) throws -> Void
    ) throws {
        for index in nodes.indices where !imported.contains(index) {
            let record = record(at: index)
            try result.read(record) { try body(record, &$0) }
            progress.report(index, of: nodes.count)
        }
    }
}
