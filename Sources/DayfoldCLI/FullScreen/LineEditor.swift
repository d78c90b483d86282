import DayfoldModel
import DayfoldSupport

/// A line of text with a cursor, and the editing keys of a shell. Only a paste can put a line break into it.
struct LineEditor {
    private static let maxBytes = 16_000

    private var before: String
    private var after = ""

    init(_ text: String) {
        before = text
    }

    var text: String { before + after }

    mutating func insert(_ new: String) throws(PlanError) {
        guard text.utf8.count + new.utf8.count <= Self.maxBytes else {
            throw PlanError("that is too much text for this line", help: "put it into the file with an editor")
        }
        let lines = new.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline).map { line in
            String(String.UnicodeScalarView(line.unicodeScalars.map { $0.isControl ? " " : $0 }))
        }
        before += lines.joined(separator: "\n")
    }

    mutating func apply(_ key: TerminalKey) throws(PlanError) {
        switch key {
        case .character(let scalar): try insert(String(scalar))
        case .backspace: _ = before.popLast()
        case .delete, .control("d"): after = String(after.dropFirst())
        case .left, .control("b"): if let last = before.popLast() { after = String(last) + after }
        case .right, .control("f"): if !after.isEmpty { before.append(after.removeFirst()) }
        case .home, .control("a"):
            after = text
            before = ""
        case .end, .control("e"): self = LineEditor(text)
        case .control("u"): before = ""
        case .control("k"): after = ""
        case .control("w"):
            before = String(before.reversed().drop(while: \.isWhitespace).drop { !$0.isWhitespace }.reversed())
        default: break
        }
    }

    /// Returns the part around the cursor that fits, and the cursor's column in it.
    func visibleText(width: Int) -> (text: StyledText, cursor: Int) {
        func shown(_ text: some Sequence<Character>) -> StyledText {
            .plain(String(text.map { $0 == "\n" ? "¶" : $0 }))
        }
        var start = before.suffix(width)
        while shown(start).width > width - 2 { start = start.dropFirst() }
        let lead = (start.startIndex == before.startIndex ? "" : "…") + shown(start)
        return ((lead + shown(after.prefix(width))).truncated(to: width), lead.width)
    }
}
