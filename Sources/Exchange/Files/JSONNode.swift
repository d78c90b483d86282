import PlanModel

/// A value of a JSON file, with its line.
package struct JSONNode: Sendable {
    package enum Value: Sendable {
        case null
        /// A string, a number or a truth value, as text.
        case scalar(String)
        case array([JSONNode])
        case object([(key: String, value: JSONNode)])
    }

    package let value: Value
    package let line: Int

    package var text: String? {
        if case .scalar(let text) = value { text } else { nil }
    }
    package var items: [JSONNode] {
        if case .array(let items) = value { items } else { [] }
    }
    package var members: [(key: String, value: JSONNode)] {
        if case .object(let members) = value { members } else { [] }
    }

    package subscript(key: String) -> JSONNode? { members.last { $0.key == key }?.value }

    /// On one line, for a note.
    package var summary: String {
        text ?? (items.map(\.summary) + members.map { "\($0.key): \($0.value.summary)" }).joined(separator: ", ")
    }

    /// The values of a file, which may have several, with or without commas between them.
    static func read(_ source: SourceText) throws(Problem) -> [JSONNode] {
        var reader = JSONScanner(cursor: Cursor(source.bytes), file: source.name)
        var nodes: [JSONNode] = []
        reader.skipBlanks()
        while !reader.cursor.isAtEnd {
            nodes.append(try reader.node(depth: 0))
            _ = reader.take(",")
            reader.skipBlanks()
        }
        return nodes
    }
}

private struct JSONScanner {
    var cursor: Cursor
    let file: String
    var line = 1
    var lineStart = 0

    mutating func skipBlanks() {
        while let byte = cursor.next, byte.isOne(of: " \t\r\n") {
            cursor.index += 1
            if byte == 0x0A || (byte == 0x0D && cursor.next != 0x0A) { (line, lineStart) = (line + 1, cursor.index) }
        }
    }

    mutating func take(_ mark: StaticString) -> Bool {
        skipBlanks()
        return cursor.take(mark)
    }

    private func expected(_ what: String) -> Problem {
        let message = cursor.isAtEnd ? "this JSON is cut short" : "this is not valid JSON: \(what) should come here"
        return Problem(
            file: file, line: line, column: cursor.bytes[lineStart..<cursor.index].count { $0 & 0xC0 != 0x80 } + 1,
            severity: .error, reason: Refusal(message, help: "nothing was changed; export the file again"))
    }

    mutating func node(depth: Int) throws(Problem) -> JSONNode {
        skipBlanks()
        let line = line
        guard depth < 32 else { throw expected("something less deeply nested") }
        if cursor.take("[") {
            var items: [JSONNode] = []
            while !take("]") {
                items.append(try node(depth: depth + 1))
                guard take(",") || cursor.next == UInt8(ascii: "]") else { throw expected("a comma or ]") }
            }
            return JSONNode(value: .array(items), line: line)
        }
        if cursor.take("{") {
            var members: [(key: String, value: JSONNode)] = []
            while !take("}") {
                let key = try string()
                guard take(":") else { throw expected("a colon") }
                members.append((key, try node(depth: depth + 1)))
                guard take(",") || cursor.next == UInt8(ascii: "}") else { throw expected("a comma or }") }
            }
            return JSONNode(value: .object(members), line: line)
        }
        if cursor.next == UInt8(ascii: "\"") { return JSONNode(value: .scalar(try string()), line: line) }
        let range = cursor.take { $0.isLetter || $0.isDigit || $0.isOne(of: "+-.") }
        let word = cursor.text(range)
        guard ["true", "false", "null"].contains(word) || Double(word) != nil else {
            if !cursor.isAtEnd { cursor.index = range.lowerBound }
            throw expected("a value")
        }
        return JSONNode(value: word == "null" ? .null : .scalar(word), line: line)
    }

    private mutating func string() throws(Problem) -> String {
        guard cursor.take("\"") else { throw expected("a name in quotes") }
        var bytes: [UInt8] = []
        while true {
            let plain = cursor.take { !$0.isOne(of: "\"\\\n") }
            bytes += cursor.bytes[plain]
            if cursor.take("\"") { return String(legacy: bytes) }
            var units: [UInt16] = []
            while cursor.take("\\u") {
                guard cursor.index + 4 <= cursor.end,
                    let unit = UInt16(cursor.text(cursor.index..<cursor.index + 4), radix: 16)
                else { throw expected("four hex digits") }
                units.append(unit)
                cursor.index += 4
            }
            bytes += String(decoding: units, as: UTF16.self).utf8
            guard units.isEmpty else { continue }
            guard cursor.take("\\"), let letter = cursor.next else { throw expected("a closing quote") }
            bytes.append(zip("ntrbf".utf8, "\n\t\r\u{8}\u{C}".utf8).first { $0.0 == letter }?.1 ?? letter)
            cursor.index += 1
        }
    }
}
