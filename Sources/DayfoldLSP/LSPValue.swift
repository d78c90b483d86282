import DayfoldModel
import DayfoldSupport

/// A message from the editor, or any JSON value inside one. A missing key reads as null, so subscripts can be chained.
struct LSPValue {
    private let node: JSONNode?

    private init(_ node: JSONNode?) {
        self.node = node
    }

    /// Fails unless the bytes are exactly one JSON value.
    init?(bytes: [UInt8]) {
        guard let nodes = try? JSONNode.parse(bytes, file: ""), nodes.count == 1 else { return nil }
        node = nodes[0]
    }

    subscript(key: String) -> LSPValue { LSPValue(node?[key]) }

    var isNull: Bool { node?.isNull ?? true }
    var string: String? { node?.string }

    private var integer: Int? {
        if case .literal(let digits) = node?.value { Int(digits) } else { nil }
    }

    /// The value as a request id for a response to repeat, or nil if it is neither a string nor an integer.
    var requestID: JSON? { string?.json ?? integer?.json }

    var items: [LSPValue] { node?.items.map { LSPValue($0) } ?? [] }

    var position: TextPosition? {
        guard let line = self["line"].integer, let unit = self["character"].integer,
            [line, unit].allSatisfy({ UInt32(exactly: $0) != nil })
        else { return nil }
        return TextPosition(line: line, utf16Offset: unit)
    }

    var range: Range<TextPosition>? {
        guard let start = self["start"].position, let end = self["end"].position else { return nil }
        return min(start, end)..<max(start, end)
    }
}
