import DayfoldModel

/// A JSON value, with the line that it starts on. Objects keep the order of their keys.
package struct JSONNode: Sendable {
    /// The kinds of JSON value.
    package enum Value: Sendable {
        case null
        case string(String)
        /// A number or a Boolean, exactly as it is written.
        case literal(String)
        case array([JSONNode])
        case object([(key: String, value: JSONNode)])
    }

    /// The most values that one file may hold.
    package static let maxValues = 5_000_000
    /// The most keys that one object may have.
    package static let maxKeys = 1000
    static let maxDepth = 32

    package let value: Value
    /// Lines count from 1.
    package let line: Int

    package init(_ value: Value, line: Int = 1) {
        self.value = value
        self.line = line
    }

    /// The text of a string, a number or a Boolean.
    package var text: String? {
        switch value {
        case .string(let text), .literal(let text): text
        case .null, .array, .object: nil
        }
    }

    /// The value, if it is a string.
    package var string: String? {
        if case .string(let text) = value { text } else { nil }
    }

    package var isNull: Bool {
        if case .null = value { true } else { false }
    }

    /// The value as a whole number, if it is one.
    package var integer: Int? { text.flatMap { Int($0) } }

    /// The elements of an array. Any other value has none.
    package var items: [JSONNode] {
        if case .array(let items) = value { items } else { [] }
    }

    /// The members of an object. Any other value has none.
    package var members: [(key: String, value: JSONNode)] {
        if case .object(let members) = value { members } else { [] }
    }

    /// If an object repeats a key, the last value wins.
    package subscript(key: String) -> JSONNode? { members.last { $0.key == key }?.value }

    /// The whole value as plain text, for use in a note or a message.
    package var summary: String {
        text ?? (items.map(\.summary) + members.map { "\($0.key): \($0.value.summary)" }).joined(separator: ", ")
    }

    /// Parses the top-level values of a file. There may be several, with or without commas between them.
    package static func parse(_ utf8: [UInt8], file: String) throws(Diagnostic) -> [JSONNode] {
        try JSONParser(JSONNormalizer.normalize(utf8), file: file).parse()
    }
}
