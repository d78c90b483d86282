import DayfoldModel

/// A JSON value whose keys keep their order.
package enum JSON: Sendable {
    case null
    case literal(String)
    case string(String)
    case array([JSON])
    case object([(String, JSON)])

    package init(_ pairs: KeyValuePairs<String, (any JSONValue)?>) {
        self = .object(pairs.map { ($0, $1?.json ?? .null) })
    }

    /// An object with more keys.
    package func adding(_ pairs: KeyValuePairs<String, (any JSONValue)?>) -> JSON {
        guard case .object(let own) = self, case .object(let more) = JSON(pairs) else { return self }
        return .object(own + more)
    }

    /// Returns an object with more keys, which are not known until run time.
    package func adding(members: [(String, JSON)]) -> JSON {
        guard case .object(let own) = self else { return self }
        return .object(own + members)
    }

    /// Indented, and with every control character escaped, so it is safe on a terminal too.
    package var text: String { text(depth: 0) }

    /// The same value without any spaces or line breaks between its tokens.
    package var singleLineText: String { text(depth: nil) }

    private func text(depth: Int?) -> String {
        var bytes: [UInt8] = []
        write(to: &bytes, depth: depth)
        return String(decoding: bytes, as: UTF8.self)
    }

    /// Without a depth, nothing is indented.
    private func write(to bytes: inout [UInt8], depth: Int?) {
        let deeper = depth.map { $0 + 1 }
        switch self {
        case .null: bytes.append(text: "null")
        case .literal(let literal): bytes.append(text: literal)
        case .string(let string): bytes.append(quoting: string)
        case .array(let items):
            bytes.append(items, between: "[", and: "]", depth: depth) { $1.write(to: &$0, depth: deeper) }
        case .object(let pairs):
            bytes.append(pairs, between: "{", and: "}", depth: depth) { bytes, pair in
                bytes.append(quoting: pair.0)
                bytes.append(text: depth == nil ? ":" : ": ")
                pair.1.write(to: &bytes, depth: deeper)
            }
        }
    }
}

extension [UInt8] {
    fileprivate mutating func append(text: String) {
        var text = text
        text.withUTF8 { self += $0 }
    }

    /// Appends each item on a line of its own, one level deeper than the brackets.
    fileprivate mutating func append<Item>(
        _ items: [Item], between open: Unicode.Scalar, and close: Unicode.Scalar, depth: Int?,
        write: (inout [UInt8], Item) -> Void
    ) {
        append(UInt8(ascii: open))
        for index in items.indices {
            if index > 0 { append(UInt8(ascii: ",")) }
            if let depth { startLine(depth: depth + 1) }
            write(&self, items[index])
        }
        if let depth, !items.isEmpty { startLine(depth: depth) }
        append(UInt8(ascii: close))
    }

    private mutating func startLine(depth: Int) {
        append(UInt8(ascii: "\n"))
        self += repeatElement(UInt8(ascii: " "), count: 2 * depth)
    }

    fileprivate mutating func append(quoting string: String) {
        var string = string
        let isPlainASCII = string.withUTF8 { text in
            text.allSatisfy { (0x20..<0x7F).contains($0) && $0 != UInt8(ascii: "\"") && $0 != UInt8(ascii: "\\") }
        }
        append(UInt8(ascii: "\""))
        append(text: isPlainASCII ? string : string.escapedForJSON)
        append(UInt8(ascii: "\""))
    }
}

extension String {
    fileprivate var escapedForJSON: String {
        var text = ""
        for scalar in unicodeScalars {
            switch scalar {
            case "\"", "\\": text += "\\\(scalar)"
            case "\n": text += "\\n"
            case _ where scalar.isControl: text += "\\u" + String(0x10000 + scalar.value, radix: 16).dropFirst()
            default: text.unicodeScalars.append(scalar)
            }
        }
        return text
    }
}

package protocol JSONValue {
    var json: JSON { get }
}

extension JSON: JSONValue {
    package var json: JSON { self }
}

extension String: JSONValue {
    package var json: JSON { .string(self) }
}

extension Int: JSONValue {
    package var json: JSON { .literal(description) }
}

extension Double: JSONValue { package var json: JSON { isFinite ? .literal(description) : .null } }
extension Bool: JSONValue {
    package var json: JSON { .literal(description) }
}

extension Amount: JSONValue {
    package var json: JSON { .literal(description) }
}

extension Day: JSONValue {
    package var json: JSON { .string(description) }
}

extension ClockTime: JSONValue {
    package var json: JSON { .string(formattedWithoutSeconds) }
}

extension PlanDateTime: JSONValue {
    package var json: JSON { .string(PlanDateTime(date, time?.roundedDownToMinute, zone: zone).description) }
}

extension Array: JSONValue where Element: JSONValue {
    package var json: JSON { .array(map(\.json)) }
}
