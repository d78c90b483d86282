import PlanModel
import UnicodeText

/// Some lines of a file, rewritten so that libyaml reads them as they were meant, and the way back to the file.
///
/// Tabs in an indent and no-break spaces become spaces. A sign that starts a value, as in `color: #ff9500`,
/// `priority: !high` and `tags: [#work]`, is hidden behind a private-use character until the value has been read.
struct YAMLInput {
    private(set) var bytes: [UInt8] = []
    /// For each line, the offset in the file of each of its scalars, and of its end.
    private var offsets: [[Int]] = []

    private static let masks: [Unicode.Scalar: Unicode.Scalar] = [
        "#": "\u{F8F0}", "!": "\u{F8F1}", "%": "\u{F8F2}", "@": "\u{F8F3}",
    ]
    private static let signs = Dictionary(uniqueKeysWithValues: masks.map { ($1, $0) })
    /// The keys after which `#word` is a value, not a comment.
    private static let hashKeys: Set = ["color", "colour", "tags", "category", "title", "name"]

    init(_ file: TextFile, lines: Range<Int>, tabWidth: Int) {
        var listKey = ""
        for line in lines {
            var cursor = file.cursor(on: line)
            // A fence comes along when YAML is pasted from a page or a chat.
            if file.conflictMarker(on: line) != nil || file.text[file.lines[line]].starts(with: "```".utf8) {
                cursor.index = cursor.end
            }
            let hidden = Self.hiddenOffsets(in: cursor, listKey: &listKey)
            var positions: [Int] = []
            var isInIndent = true
            while let byte = cursor.next {
                let start = cursor.index
                let isSpace = cursor.takeSpace()
                isInIndent = isInIndent && (isSpace || byte.isOne(of: "-"))
                let scalar = isSpace ? " " : cursor.takeScalar()
                let mask = hidden.contains(start) ? Self.masks[scalar] : nil
                for _ in 0..<(byte == .tab && isInIndent ? tabWidth - positions.count % tabWidth : 1) {
                    bytes += (mask ?? (scalar.isPlainYAML ? scalar : "\u{FFFD}")).utf8
                    positions.append(start)
                }
            }
            bytes.append(.lineFeed)
            offsets.append(positions + [cursor.end])
        }
    }

    /// libyaml counts columns in scalars.
    func offset(line: Int, column: Int) -> Int {
        guard line < offsets.count else { return offsets.last?.last ?? 0 }
        return offsets[line][min(column, offsets[line].count - 1)]
    }

    static func reveal(_ text: String) -> String {
        let scalars = text.unicodeScalars.map { signs[$0] ?? $0 }
        return String(String.UnicodeScalarView(scalars)).composed
    }

    /// `listKey` is the last key seen, which the items of a block list belong to.
    private static func hiddenOffsets(in line: Cursor, listKey: inout String) -> Set<Int> {
        var cursor = line
        var hidden: Set<Int> = []
        var depth = 0
        var isAtValue = false
        var word = cursor.index
        while let byte = cursor.next {
            if cursor.takeSpace() { continue }
            let followsSpace = cursor.index == line.index || cursor.bytes[cursor.index - 1].isOne(of: " \t")
            cursor.index += 1
            let isHash = byte.isOne(of: "#")
            // Within a list of tags, each one counts, with or without commas.
            let startsValue = isAtValue || (listKey == "tags" && !hidden.isEmpty && depth == 0)
            if isHash, startsValue, !cursor.isAtWordEnd, depth > 0 || hashKeys.contains(listKey) {
                hidden.insert(cursor.index - 1)
            } else if isAtValue, byte.isOne(of: "%@") || (byte.isOne(of: "!") && cursor.next?.isLetter == true) {
                hidden.insert(cursor.index - 1)
            } else if isHash, followsSpace, depth == 0 {
                break
            }
            if byte.isOne(of: ":"), cursor.isAtWordEnd { listKey = cursor.text(word..<cursor.index).bare }
            if byte.isOne(of: "[{") { depth += 1 }
            if byte.isOne(of: "]}") { depth = max(0, depth - 1) }
            isAtValue = (byte.isOne(of: ":-") && cursor.isAtWordEnd) || (depth > 0 && byte.isOne(of: "[,"))
            if isAtValue || byte.isOne(of: "{") { word = cursor.index }
        }
        return hidden
    }
}

extension Cursor {
    /// A byte that is not UTF-8 gives U+FFFD.
    fileprivate mutating func takeScalar() -> Unicode.Scalar {
        var input = bytes[index..<end].makeIterator()
        var parser = Unicode.UTF8.ForwardParser()
        guard case .valid(let encoded) = parser.parseScalar(from: &input) else {
            index += 1
            return "\u{FFFD}"
        }
        index += encoded.count
        return Unicode.UTF8.decode(encoded)
    }
}
