import DayfoldLanguage
import DayfoldModel
import DayfoldSupport

/// One line of a Markdown file from Obsidian or Logseq.
struct OutlineLine {
    /// The start of a task: a list item with Obsidian's checkbox or Logseq's marker.
    struct TaskHead {
        let checkbox: Checkbox
        /// The text after the checkbox or the marker.
        let text: String
        let isLogseq: Bool
    }

    private static let logseqMarkers: [Substring: Checkbox] = [
        "TODO": .open, "LATER": .open, "WAIT": .open, "WAITING": .open, "NOW": .started, "DOING": .started,
        "IN-PROGRESS": .started, "DONE": .done, "CANCELED": .dropped, "CANCELLED": .dropped,
    ]

    let location: ImportLocation
    /// The whitespace and the `>` marks of block quotes before the text.
    let prefix: Substring
    let text: String
    var task: TaskHead?

    var indent: Int { Self.width(of: prefix) }
    /// Whether the line is a list item, to which the lines after it belong.
    var startsBlock: Bool { task != nil || ["-", "*", "+"].contains(text.words.first) }

    /// Lines in front matter, in fenced code and in Obsidian's comments are never tasks.
    static func parseAll(in file: SourceText) -> [OutlineLine] {
        var openFence: Substring?
        var isInFrontMatter = false
        var isInComment = false
        return file.lines.map { location, raw in
            let prefix = raw.prefix { $0.isWhitespace || $0 == ">" }
            var line = OutlineLine(
                location: location, prefix: prefix, text: String(raw.dropFirst(prefix.count)).trimmed)
            if line.text == "---", location.line == 1 || isInFrontMatter { isInFrontMatter.toggle() }
            // Logseq opens a fence after a block's dash.
            let marks = line.text.drop { $0 == "-" || $0 == " " }.prefix { $0 == "`" || $0 == "~" }
            if let fence = openFence {
                if marks.hasPrefix(fence) { openFence = nil }
            } else if marks.count >= 3, line.text.count(where: { $0 == "`" }) <= marks.count {
                openFence = marks
            } else if line.text == "%%" {
                isInComment.toggle()
            } else if !isInFrontMatter, !isInComment {
                line.task = parseTask(line.text)
            }
            return line
        }
    }

    static func isTask(_ line: String) -> Bool { parseTask(line.trimmed) != nil }

    /// Returns the leading `lines` that are blank or nested under this line. The mark of a deeper block quote does not
    /// count as indentation.
    func children(atStartOf lines: ArraySlice<OutlineLine>) -> ArraySlice<OutlineLine> {
        let indent = indent
        let quoteDepth = prefix.count { $0 == ">" }
        return lines.prefix { line in
            let marks = line.prefix.indices.filter { line.prefix[$0] == ">" }
            let end = marks.dropFirst(quoteDepth).first ?? line.prefix.endIndex
            return line.text.isEmpty || (marks.count >= quoteDepth && Self.width(of: line.prefix[..<end]) > indent)
        }
    }

    private static func width(of prefix: Substring) -> Int { prefix.reduce(0) { $0 + ($1 == "\t" ? 4 : 1) } }

    private static func parseTask(_ text: String) -> TaskHead? {
        var scanner = ByteScanner(text)
        let isNumbered = scanner.takeNumber() != nil
        guard scanner.take(while: { $0.isOne(of: isNumbered ? ".)" : "-*+") }).count == 1, scanner.skipSpaces() else {
            return nil
        }
        let rest = scanner.text(scanner.index..<scanner.end)
        let start = Array(rest.prefix(4))
        if start.count == 4, start[0] == "[", start[2] == "]", start[3].isWhitespace {
            return TaskHead(
                checkbox: Checkbox(markdownMark: start[1]), text: String(rest.dropFirst(4)).trimmed, isLogseq: false)
        }
        // A block of Logseq may be a heading and a task at once.
        let block = rest.hasPrefix("#") ? rest.drop { $0 == "#" }.drop(while: \.isWhitespace) : rest[...]
        let marker = block.prefix { !$0.isWhitespace }
        return logseqMarkers[marker].map {
            TaskHead(checkbox: $0, text: String(block.dropFirst(marker.count)).trimmed, isLogseq: true)
        }
    }
}
