import PlanModel

extension YAMLDocument {
    /// Moves an item of the file's list, with its comments, so that it ends up at `destination`.
    /// Blank lines and whatever else stands between the items stay where they are.
    package func moving(item source: Int, to destination: Int) throws -> YAMLDocument {
        try requireWritable()
        guard let root, let items = root.items, items.indices.contains(source), items.indices.contains(destination)
        else { throw unsafeEdit }
        var order = Array(items.indices)
        order.insert(order.remove(at: source), at: destination)
        let spans = items.map { root.style == .flow ? $0.span.lowerBound..<end(of: $0) : wholeLines(of: $0) }
        guard zip(spans, spans.dropFirst()).allSatisfy({ $0.upperBound <= $1.lowerBound }) else { throw unsafeEdit }
        let splices = zip(spans, order).map { TextFile.Splice(range: $0, bytes: Array(text.text[spans[$1]])) }
        return try confirming(splices, is: .list(order.map { items[$0].value }))
    }

    /// With the comments right above it, unless they head the file, and those indented below it.
    private func wholeLines(of item: YAMLNode) -> Range<Int> {
        func line(_ index: Int) -> MarkdownLine { MarkdownLine(text.cursor(on: index), maxQuotes: 0) }
        let dash = dashLine(of: item.span.lowerBound)
        func isComment(_ index: Int, indented: Bool) -> Bool {
            line(index).content.next?.isOne(of: "#") == true && (line(index).indent > line(dash).indent) == indented
        }
        let first = (0..<dash).last { !isComment($0, indented: false) }.map { $0 + 1 } ?? dash
        let ending = max(dash, text.line(at: end(of: item)))
        let last = ending + (ending + 1..<text.lines.count).prefix { isComment($0, indented: true) }.count
        return text.lines[first].lowerBound..<text.lines[last].upperBound
    }
}
