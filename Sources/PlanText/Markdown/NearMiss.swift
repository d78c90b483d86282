import PlanModel

/// Lines that were plainly meant as a task or a heading, and by a slip are neither.
enum NearMiss {
    /// Two rules with tasks between them, and no key such as front matter has.
    static func frontMatter(_ lines: Range<Int>, in text: TextFile) -> Finding? {
        let hasKey = lines.contains { index in
            var cursor = text.cursor(on: index)
            return !cursor.take { $0.isLetter || $0 >= 0x80 || $0.isOne(of: "_-") }.isEmpty && cursor.take(":")
        }
        guard !hasKey, holdsBox(lines, in: text) else { return nil }
        return .warning(
            text.lines[0],
            Refusal(
                "this starts front matter, so the tasks up to the next --- are ignored",
                help: "if it is meant as a rule, put a blank line above it"))
    }

    /// A comment that was left open, and so runs on over tasks to the end of a later one.
    static func comment(_ lines: ClosedRange<Int>, in text: TextFile) -> Finding? {
        let holdsAnother = lines.dropFirst().contains { index in
            var cursor = text.cursor(on: index)
            return cursor.skip(past: "<!--")
        }
        guard holdsAnother, holdsBox(Range(lines), in: text) else { return nil }
        return .warning(
            text.lines[lines.lowerBound],
            Refusal(
                "this comment runs to line \(lines.upperBound + 1), and hides the tasks in between",
                help: "end it with -->"))
    }

    private static func holdsBox(_ lines: Range<Int>, in text: TextFile) -> Bool {
        lines.contains { MarkdownLine(text.cursor(on: $0)).listItem?.box != nil }
    }

    /// `-[ ] Title`, `- [] Title` or `- [ ]Title`.
    static func task(_ line: MarkdownLine) -> Finding? {
        var cursor = line.content
        guard let marker = cursor.next, marker.isOne(of: "-*+") else { return nil }
        cursor.index += 1
        cursor.skipSpaces()
        guard cursor.take("[") else { return nil }
        cursor.skipSpaces()
        let mark = cursor.take { $0.isOne(of: "xX") }
        cursor.skipSpaces()
        // A bracket or a colon after it makes it a link.
        guard mark.count <= 1, cursor.take("]"), cursor.next?.isOne(of: "([:") == false else { return nil }
        cursor.skipSpaces()
        let span = line.content.index..<cursor.index
        let right = "\(Unicode.Scalar(marker)) [\(mark.isEmpty ? " " : cursor.text(mark))] "
        return .warning(
            span,
            Refusal("this looks like a task, but its box is misspelt", help: "write \"\(right)\" before the title"),
            fix: .init(range: span, bytes: Array(right.utf8)))
    }

    /// `##Morning`. With one `#` it could be a tag, so it needs a capital and gets no fix.
    static func heading(_ line: MarkdownLine, in page: Page) -> Finding? {
        var cursor = line.content
        let level = cursor.take { $0.isOne(of: "#") }.count
        guard line.quotes == 0, (1...6).contains(level), level > 1 || cursor.next?.lowercased != cursor.next,
            Heading.role(named: cursor.plainRest, in: page.file, dialect: page.dialect) != .other
        else { return nil }
        return .warning(
            line.content.index..<cursor.end, Refusal("this is not a heading", help: "put a space after the # signs"),
            fix: level == 1 ? nil : .init(range: cursor.index..<cursor.index, bytes: [.space]))
    }
}
