import PlanModel
import Planning

/// A JSON value from the editor. Asking for what it does not have gives null.
struct Message {
    private let node: JSONNode?

    private init(_ node: JSONNode?) {
        self.node = node
    }

    /// Nil unless the bytes are one JSON value.
    init?(bytes: [UInt8]) {
        guard let nodes = try? JSONNode.read(bytes, file: ""), nodes.count == 1 else { return nil }
        node = nodes[0]
    }

    subscript(key: String) -> Message { Message(node?[key]) }

    var isNull: Bool {
        if case .null = node?.value ?? .null { true } else { false }
    }

    var string: String? {
        if case .string(let text) = node?.value { text } else { nil }
    }

    private var integer: Int? {
        if case .literal(let digits) = node?.value { Int(digits) } else { nil }
    }

    /// As a reply names its request. Nil unless it is a string or a whole number.
    var id: JSON? { string?.json ?? integer?.json }

    var items: [Message] { node?.items.map { Message($0) } ?? [] }

    var position: TextPosition? {
        guard let line = self["line"].integer, let unit = self["character"].integer,
            [line, unit].allSatisfy({ UInt32(exactly: $0) != nil })
        else { return nil }
        return TextPosition(line: line, unit: unit)
    }

    var range: Range<TextPosition>? {
        guard let start = self["start"].position, let end = self["end"].position else { return nil }
        return min(start, end)..<max(start, end)
    }
}
