import PlanModel

/// Lines that were plainly meant as a task or a heading, and lack only a space.
enum NearMiss {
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

    /// `##Morning`. With one `#` it could be a tag.
    static func heading(_ line: MarkdownLine, in page: Page) -> Finding? {
        var cursor = line.content
        guard line.quotes == 0, (2...6).contains(cursor.take { $0.isOne(of: "#") }.count),
            Heading.role(named: cursor.plainRest, in: page.file, dialect: page.dialect) != .other
        else { return nil }
        return .warning(
            line.content.index..<cursor.end, Refusal("this is not a heading", help: "put a space after the # signs"),
            fix: .init(range: cursor.index..<cursor.index, bytes: [.space]))
    }
}
