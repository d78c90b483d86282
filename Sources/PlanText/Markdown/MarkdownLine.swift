import PlanModel

/// The start of a line: its quote marks and indent, and what kind of thing follows them.
struct MarkdownLine {
    /// On the first byte after the quote marks and the indent.
    let content: Cursor
    let quotes: Int
    /// In columns, after the quote marks.
    let indent: Int
    /// Where the indent starts.
    let indentStart: Int

    struct ListItem {
        let marker: Range<Int>
        /// With the bytes between its brackets.
        let box: (value: Box, mark: Range<Int>)?
        /// What follows the marker and the box, without spaces at its ends.
        let text: Cursor
    }

    /// Any quote marks past `maxQuotes` are left as content.
    init(_ line: Cursor, maxQuotes: Int = .max) {
        var cursor = line
        var quotes = 0
        while true {
            let start = cursor.index
            var columns = 0
            while let byte = cursor.next, cursor.takeSpace() { columns += byte == .tab ? 4 - columns % 4 : 1 }
            guard quotes < maxQuotes, cursor.take(">") else {
                (content, self.quotes, indent, indentStart) = (cursor, quotes, columns, start)
                return
            }
            quotes += 1
            _ = cursor.takeSpace()
        }
    }

    var isBlank: Bool { content.isAtEnd }

    var listItem: ListItem? {
        var cursor = content
        if cursor.next?.isOne(of: "-*+") == true {
            cursor.index += 1
        } else if cursor.takeNumber() == nil || !(cursor.take(".") || cursor.take(")")) {
            return nil
        }
        let marker = content.index..<cursor.index
        guard cursor.skipSpaces() || cursor.isAtEnd else { return nil }
        let box = cursor.takeBox()
        cursor.skipSpaces()
        cursor.trimEnd()
        return ListItem(marker: marker, box: box, text: cursor)
    }

    /// The level and name of a heading that starts with `#`.
    var heading: (level: Int, name: String)? {
        var cursor = content
        let level = cursor.take { $0.isOne(of: "#") }.count
        return quotes == 0 && (1...6).contains(level) && cursor.isAtWordEnd ? (level, cursor.plainRest) : nil
    }

    /// The character, if the line is three or more of the same and nothing else.
    var rule: UInt8? {
        var cursor = content
        guard let first = cursor.next, first.isOne(of: "-=*_"), cursor.take(while: { $0 == first }).count >= 3 else {
            return nil
        }
        cursor.skipSpaces()
        return cursor.isAtEnd ? first : nil
    }
}

extension Box {
    var mark: [UInt8] {
        switch self {
        case .open: [.space]
        case .started: Array("/".utf8)
        case .done: Array("x".utf8)
        case .dropped: Array("-".utf8)
        case .movedOn: Array(">".utf8)
        }
    }
}

extension Cursor {
    /// Any one character in brackets, as a word of its own.
    fileprivate mutating func takeBox() -> (value: Box, mark: Range<Int>)? {
        maybe { cursor in
            guard cursor.take("["), let first = cursor.next else { return nil }
            let start = cursor.index
            cursor.index += 1
            cursor.take { $0 & 0xC0 == 0x80 }
            cursor.take("\u{FE0F}")
            let mark = start..<cursor.index
            guard cursor.take("]"), cursor.isAtWordEnd else { return nil }
            switch first.lowercased {
            case UInt8(ascii: "x"): return (.done, mark)
            case UInt8(ascii: "/"): return (.started, mark)
            case UInt8(ascii: "-"): return (.dropped, mark)
            case UInt8(ascii: ">"): return (.movedOn, mark)
            default: return (.open, mark)
            }
        }
    }

    /// Moves past the next `literal`, or stays put if there is none.
    mutating func skip(past literal: StaticString) -> Bool {
        let start = index
        while !isAtEnd {
            if take(literal) { return true }
            index += 1
        }
        index = start
        return false
    }
}
