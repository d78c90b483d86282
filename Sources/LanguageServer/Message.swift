import PlanModel
import Planning

/// A JSON value from the editor. Asking for what it does not have gives null.
struct Message {
    private static let deepest = 64

    let json: JSON

    init(_ json: JSON) {
        self.json = json
    }

    /// Nil unless the bytes are JSON.
    init?(bytes: [UInt8]) {
        var cursor = Cursor(bytes)
        guard let json = cursor.takeJSON(depth: Self.deepest), cursor.isAtEnd else { return nil }
        self.json = json
    }

    subscript(key: String) -> Message {
        guard case .object(let members) = json else { return Message(.null) }
        return Message(members.last { $0.0 == key }?.1 ?? .null)
    }

    var isNull: Bool {
        if case .null = json { true } else { false }
    }

    var string: String? {
        if case .string(let text) = json { text } else { nil }
    }

    var items: [Message] {
        if case .array(let items) = json { items.map(Message.init) } else { [] }
    }

    var position: TextPosition? {
        guard case .literal(let line) = self["line"].json, case .literal(let unit) = self["character"].json,
            let line = UInt32(line), let unit = UInt32(unit)
        else { return nil }
        return TextPosition(line: Int(line), unit: Int(unit))
    }

    var range: Range<TextPosition>? {
        guard let start = self["start"].position, let end = self["end"].position else { return nil }
        return min(start, end)..<max(start, end)
    }
}

extension Cursor {
    private mutating func takeMark(_ mark: StaticString) -> Bool {
        take { $0.isOne(of: " \t\r\n") }
        return take(mark)
    }

    /// With the blanks around it.
    fileprivate mutating func takeJSON(depth: Int) -> JSON? {
        defer { _ = takeMark("") }
        guard depth > 0 else { return nil }
        if takeMark("\"") { return takeRestOfString().map(JSON.string) }
        if take("[") { return takeList(until: "]") { $0.takeJSON(depth: depth - 1) }.map(JSON.array) }
        if take("{") {
            return takeList(until: "}") { cursor -> (String, JSON)? in
                guard cursor.takeMark("\""), let key = cursor.takeRestOfString(), cursor.takeMark(":") else {
                    return nil
                }
                return cursor.takeJSON(depth: depth - 1).map { (key, $0) }
            }.map(JSON.object)
        }
        let word = text(take { $0.isLetter || $0.isDigit || $0.isOne(of: "+-.") })
        if word == "null" { return .null }
        return word == "true" || word == "false" || Double(word)?.isFinite == true ? .literal(word) : nil
    }

    private mutating func takeList<Item>(until end: StaticString, _ takeItem: (inout Cursor) -> Item?) -> [Item]? {
        var items: [Item] = []
        while !takeMark(end) {
            guard items.isEmpty || take(","), let item = takeItem(&self) else { return nil }
            items.append(item)
        }
        return items
    }

    private mutating func takeRestOfString() -> String? {
        var units: [UInt16] = []
        while true {
            units += text(take { !$0.isOne(of: "\"\\") }).utf16
            if take("\"") { return String(decoding: units, as: UTF16.self) }
            guard take("\\"), let letter = next else { return nil }
            index += 1
            if let (_, meaning) = zip("\"\\/bfnrt".utf8, "\"\\/\u{8}\u{C}\n\r\t".utf16).first(where: { $0.0 == letter })
            {
                units.append(meaning)
            } else if letter.isOne(of: "u"), index + 4 <= end, let unit = UInt16(text(index..<index + 4), radix: 16) {
                units.append(unit)
                index += 4
            } else {
                return nil
            }
        }
    }
}
