import PlanModel
import UnicodeText

/// A file as lines of UTF-8, which remembers its encoding and each line's own ending.
package struct TextFile: Sendable {
    let encoding: Encoding
    let text: [UInt8]
    /// Without their endings.
    let lines: [Range<Int>]

    /// Replaces some bytes of the text.
    struct Splice: Sendable {
        let range: Range<Int>
        var bytes: [UInt8] = []
    }

    /// Replaces whole lines, or with an empty range inserts them.
    struct LineEdit {
        let range: Range<Int>
        var lines: [[UInt8]] = []
    }

    package init(bytes: [UInt8]) {
        let (encoding, text) = Encoding.decode(bytes)
        self.init(encoding: encoding, text: text)
    }

    init(decoded text: [UInt8]) { self.init(encoding: Encoding(), text: text) }

    init(lines: [[UInt8]]) {
        self.init(encoding: Encoding(), text: lines.flatMap { $0 + [.lineFeed] })
    }

    private init(encoding: Encoding, text: [UInt8]) {
        self.encoding = encoding
        self.text = text
        var lines: [Range<Int>] = []
        var (start, index) = (0, 0)
        // One line past the limit is kept, for readers to notice. It holds all the rest.
        while index < text.count, lines.count < ReadingLimits.lines {
            let byte = text[index]
            index += 1
            guard byte == .lineFeed || byte == .carriageReturn else { continue }
            lines.append(start..<index - 1)
            if byte == .carriageReturn, index < text.count, text[index] == .lineFeed { index += 1 }
            start = index
        }
        if start < text.count { lines.append(start..<text.count) }
        self.lines = lines
    }

    package var bytes: [UInt8] { encoding.encode(text) }

    /// Its lines, without their endings.
    package var strings: [String] { lines.map { String(decoding: text[$0], as: UTF8.self) } }

    subscript(line: Int) -> [UInt8] { Array(text[lines[line]]) }

    func cursor(on line: Int) -> Cursor { Cursor(text, lines[line]) }

    /// The line that holds an offset of the text.
    func line(at offset: Int) -> Int {
        max(0, lines.rank(ofFirst: { $0.lowerBound > offset }) - 1)
    }

    /// Where a line starts, or past the last one, where the text ends.
    func start(of line: Int) -> Int { line < lines.count ? lines[line].lowerBound : text.count }

    private func ending(of line: Int) -> ArraySlice<UInt8> { text[lines[line].upperBound..<start(of: line + 1)] }

    /// The ending that a new line next to `line` takes.
    func ending(near line: Int) -> ArraySlice<UInt8> {
        [line, line - 1, line - 2].filter(lines.indices.contains).map(ending(of:)).first { !$0.isEmpty } ?? [.lineFeed]
    }

    /// The splices must not overlap.
    func applying(_ splices: [Splice]) -> TextFile {
        TextFile(encoding: encoding, text: text.applying(splices))
    }

    package func appending(_ more: [String]) -> TextFile {
        applying([LineEdit(range: lines.count..<lines.count, lines: more.map { Array($0.utf8) })])
    }

    /// The edits must not overlap. A file without a final newline stays so.
    func applying(_ edits: [LineEdit]) -> TextFile {
        let lastEnding = lines.last?.upperBound == text.count ? Array(ending(near: lines.count - 1)) : []
        let closed = lastEnding.isEmpty ? text : text + lastEnding
        func offset(_ line: Int) -> Int { line < lines.count ? lines[line].lowerBound : closed.count }
        var result = closed.applying(
            edits.map { edit in
                let bytes = edit.lines.enumerated().flatMap { index, line in
                    line + ending(near: max(0, min(edit.range.lowerBound + index, edit.range.upperBound - 1)))
                }
                return Splice(range: offset(edit.range.lowerBound)..<offset(edit.range.upperBound), bytes: bytes)
            })
        if !lastEnding.isEmpty {
            if result.last == .lineFeed { result.removeLast() }
            if result.last == .carriageReturn { result.removeLast() }
        }
        return TextFile(encoding: encoding, text: result)
    }
}

extension [UInt8] {
    /// At one place, insertions keep their order and come before a replacement.
    func applying(_ splices: [TextFile.Splice]) -> [UInt8] {
        var result: [UInt8] = []
        result.reserveCapacity(splices.reduce(count) { $0 + $1.bytes.count })
        var copied = 0
        let ordered = splices.sorted {
            ($0.range.lowerBound, $0.range.upperBound) < ($1.range.lowerBound, $1.range.upperBound)
        }
        for splice in ordered {
            result += self[copied..<Swift.max(copied, splice.range.lowerBound)]
            result += splice.bytes
            copied = Swift.max(copied, splice.range.upperBound)
        }
        result += self[copied...]
        return result
    }
}

extension UInt8 {
    static var lineFeed: UInt8 { 0x0A }
    static var carriageReturn: UInt8 { 0x0D }
}

extension Cursor {
    /// Text as the model holds it: composed, with tabs and no-break spaces as spaces.
    func plainText(_ range: Range<Int>) -> String {
        guard bytes[range].contains(where: { $0 >= 0x80 || $0 == .tab }) else { return text(range) }
        var part = Cursor(bytes, range)
        var plain: [UInt8] = []
        while let byte = part.next {
            let isSpace = part.takeSpace()
            plain.append(isSpace ? .space : byte)
            if !isSpace { part.index += 1 }
        }
        return String(decoding: plain, as: UTF8.self).composed
    }

    /// What is left, without spaces at its ends.
    var plainRest: String {
        var rest = self
        rest.skipSpaces()
        rest.trimEnd()
        return plainText(rest.index..<rest.end)
    }
}
