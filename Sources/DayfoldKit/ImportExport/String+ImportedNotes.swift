import DayfoldInterop
import DayfoldModel

extension String {
    /// The most Unicode scalars in one line of an imported note, which keeps the line short enough to be parsed again.
    static let maxNoteScalars = 8000

    /// The text as a habit's name. A habit's line starts with its name, so `[x]` there becomes `(x)` to be no checkbox.
    var asHabitName: String {
        let name = Array(asTitle)
        guard name.count >= 3, name[0] == "[", name[2] == "]" else { return String(name) }
        return "(\(name[1]))" + String(name.dropFirst(3))
    }

    /// The indentation, quote marks and list markers before the line's text.
    private var markdownPrefix: Substring { prefix { " \t>-*+.)".contains($0) || $0.isNumber } }

    /// The line as a note of an event. Unlike a task's notes, those are parsed as ordinary Markdown, so a line that
    /// could be a heading, a task or other markup gets a backslash.
    var asEventNote: String {
        let text = dropFirst(markdownPrefix.count)
        let isMarkup = text.first.map("#`~<=".contains) ?? contains("-")
        return isMarkup || looksLikeTask ? "\\" + drop(while: \.isWhitespace) : self
    }

    /// Whether the line starts with a checkbox, after any list markers.
    var looksLikeTask: Bool {
        let text = dropFirst(markdownPrefix.count)
        return text.first == "[" && text.dropFirst(2).first == "]"
    }

    /// Whether the text can be the value of a field such as `at:`.
    var fitsInField: Bool { count < 100 && !contains { "\"`".contains($0) } && !containsSubstring("<!--") }

    /// The marks with which this line opens a code fence or an HTML comment, and what precedes them.
    fileprivate var blockOpener: (prefix: Substring, marks: Substring)? {
        let prefix = markdownPrefix
        let text = dropFirst(prefix.count)
        let marks = text.hasPrefix("<!--") ? "<!--" : text.prefix { $0 == text.first && "`~".contains($0) }
        let isInlineCode = marks.first == "`" && text.dropFirst(marks.count).contains("`")
        return marks.count >= 3 && !isInlineCode ? (prefix, marks) : nil
    }
}

extension [String] {
    /// The lines as notes that are safe to write: printable, not too long, without blank lines at either end, and with
    /// no code fence or comment left open.
    var asNotes: [String] {
        var lines = flatMap { line -> [String] in
            let scalars = [Unicode.Scalar](line.printable.unicodeScalars)
            return stride(from: 0, to: Swift.max(scalars.count, 1), by: String.maxNoteScalars).map {
                String(String.UnicodeScalarView(scalars[$0...].prefix(String.maxNoteScalars)))
            }
        }
        lines.escapeUnclosedBlocks()
        return Array(lines.drop { $0.oneLine.isEmpty }.reversed().drop { $0.oneLine.isEmpty }.reversed())
    }

    private mutating func escapeUnclosedBlocks() {
        // Once an opener has found no end, later ones of its kind are not searched for, which avoids quadratic time.
        var unclosed: Set<String> = []
        var index = 0
        while index < count {
            defer { index += 1 }
            guard let (prefix, marks) = self[index].blockOpener else { continue }
            let quoteDepth = prefix.count { $0 == ">" }
            let kind = "\(quoteDepth)\(marks)"
            if !unclosed.contains(kind), let last = endOfBlock(openedBy: marks, at: index, quoteDepth: quoteDepth) {
                index = last
            } else {
                unclosed.insert(kind)
                self[index] = prefix + "\\" + self[index].dropFirst(prefix.count)
            }
        }
    }

    /// Returns the index of the line that closes a fence or a comment.
    private func endOfBlock(openedBy marks: Substring, at start: Int, quoteDepth: Int) -> Int? {
        if marks == "<!--" { return self[start...].firstIndex { $0.containsSubstring("-->") } }
        for index in start + 1..<count {
            let prefix = self[index].prefix { " \t>".contains($0) }
            let depth = prefix.count { $0 == ">" }
            guard depth >= quoteDepth else { return nil }
            let text = self[index].dropFirst(prefix.count)
            if depth == quoteDepth, text.hasPrefix(marks),
                text.drop(while: { $0 == marks.first }).allSatisfy(\.isWhitespace)
            {
                return index
            }
        }
        return nil
    }
}
