import DayfoldModel
import DayfoldSupport

/// A JSON object of an import. The keys that are never read are reported; see `UnreadData`.
struct JSONRecord {
    /// Looking at the node itself does not count as reading its keys.
    let node: JSONNode
    let location: ImportLocation
    private let usage: RecordUsage
    private let unread: UnreadData

    init(_ node: JSONNode, file: String, reportingTo unread: UnreadData) {
        let location = ImportLocation(file, line: node.line)
        let members = node.members
        self.node = node
        self.location = location
        self.unread = unread
        usage = RecordUsage(count: members.count, whole: (.record("record"), location), reportingTo: unread) { index in
            let (key, value) = members[index]
            return value.summary.isEmpty ? nil : (.field(key), ImportLocation(file, line: value.line))
        }
        if members.isEmpty, !node.summary.isEmpty { unread.add(.record("value"), at: location) }
    }

    /// Reads a key whose value is a string, a number or a Boolean. Any other value stays unread.
    subscript(key: String) -> String? {
        guard let index = index(of: key), let text = node.members[index].value.text else { return nil }
        usage.markRead(index)
        return text
    }

    /// Reads a key, with all that is nested in it.
    func value(_ key: String) -> JSONNode? {
        guard let index = index(of: key) else { return nil }
        usage.markRead(index)
        return node.members[index].value
    }

    /// Reads a key that has an object, or an array of them. The keys of those objects are still to be read.
    func records(_ key: String) -> [JSONRecord] {
        guard let value = value(key) else { return [] }
        let nodes = value.items.isEmpty ? [value].filter { !$0.summary.isEmpty } : value.items
        return nodes.map { JSONRecord($0, file: location.file, reportingTo: unread) }
    }

    /// Accepts keys that say nothing of their own, such as counters and values that follow from other keys.
    func ignore(_ keys: String...) { ignore(keys) }

    func ignore(_ keys: [String]) {
        for key in keys { _ = value(key) }
    }

    /// Reads all the keys that have not been read, apart from empty ones.
    @discardableResult
    func takeUnread() -> [(key: String, value: JSONNode)] {
        usage.takeUnread().map { node.members[$0] }.filter { !$0.value.summary.isEmpty }
    }

    private func index(of key: String) -> Int? { node.members.lastIndex { $0.key == key } }
}

extension ParsedImport {
    /// Runs `body` for a record. If it throws a `PlanError`, the record is reported and the import goes on.
    mutating func read(_ record: JSONRecord, _ body: (inout ParsedImport) throws -> Void) throws {
        if try !readRecord("record", at: record.location, body) { record.takeUnread() }
    }
}
