import PlanModel

/// A YAML file of the plan. A top-level item or key that is not valid YAML costs only itself.
package struct YAMLDocument: Document {
    package let path: String
    package let text: TextFile
    package internal(set) var findings: [Finding]
    private(set) var root: YAMLNode?
    /// How many top-level parts could not be read.
    private(set) var unreadParts = 0
    private var size = LibYAML.Size()

    package init(path: String, text: TextFile) {
        self.path = path
        self.text = text
        findings = text.findings
        guard text.isReadable else { return }
        guard text.text.count <= ReadingLimits.yamlBytes || text.bytes.count <= ReadingLimits.yamlBytes else {
            findings.insert(.blocking(0..<0, .tooLarge(limit: ReadingLimits.yamlBytes)), at: 0)
            return
        }
        if let overlong = text.lines.indices.lazy.compactMap(text.overlong).first {
            findings.append(.blocking(overlong.span, overlong.reason))
            return
        }
        do {
            for node in try parse(text.lines.indices) { add(node) }
        } catch {
            guard !error.isPastLimit else {
                findings.append(.blocking(error.offset..<error.offset + 1, error.reason))
                return
            }
            readParts(after: error)
        }
        if let root { findRepeatedKeys(in: root) }
    }

    /// Tabs are tried at the widths that editors give them.
    private mutating func parse(_ lines: Range<Int>) throws(LibYAML.Failure) -> [YAMLNode] {
        do {
            return try LibYAML.parse(YAMLInput(text, lines: lines, tabWidth: 2), size: &size)
        } catch {
            guard !error.isPastLimit,
                text.text[text.start(of: lines.lowerBound)..<text.start(of: lines.upperBound)].contains(.tab)
            else { throw error }
            for width in [4, 8] {
                if let nodes = try? LibYAML.parse(YAMLInput(text, lines: lines, tabWidth: width), size: &size) {
                    return nodes
                }
            }
            throw error
        }
    }

    private mutating func readParts(after failure: LibYAML.Failure) {
        let starts = partStarts()
        for (start, end) in zip(starts, starts.dropFirst() + [text.lines.count]) {
            do {
                for node in try parse(start..<end) { add(node) }
            } catch {
                unreadParts += 1
                let span = error.offset..<error.offset + 1
                guard !error.isPastLimit else { return findings.insert(.blocking(span, error.reason), at: 0) }
                findings.append(.error(span, error.reason))
                guard unreadParts == ReadingLimits.yamlMistakes else { continue }
                let reason = Refusal(
                    "after \(unreadParts) entries that are not YAML, the rest of this file is not read",
                    help: "mend those first")
                return findings.insert(.blocking(span, reason), at: 0)
            }
        }
        if unreadParts == 0 { findings.append(.error(failure.offset..<failure.offset + 1, failure.reason)) }
    }

    /// The lines on which the top-level items or keys start.
    private func partStarts() -> [Int] {
        let filled = text.lines.indices.compactMap { index -> (index: Int, indent: Int, isItem: Bool)? in
            let line = MarkdownLine(text.cursor(on: index), maxQuotes: 0)
            guard let first = line.content.next, !first.isOne(of: "#]}`"), line.rule == nil,
                text.conflictMarker(on: index) == nil
            else { return nil }
            return (index, line.indent, first.isOne(of: "-") && line.listItem != nil)
        }
        guard let first = filled.first else { return [] }
        return filled.filter { $0.indent <= first.indent && $0.isItem == first.isItem }.map(\.index)
    }

    /// Later parts, and later documents of the file, carry on the first one's list or map.
    private mutating func add(_ node: YAMLNode) {
        guard !node.isEmpty else { return }
        guard var joined = root.take() else {
            root = node
            return
        }
        let content = joined.content
        joined.content = .scalar("")
        switch (consume content, node.content) {
        case (.list(var items), .list(let more)):
            items += more
            joined.content = .list(items)
        case (.map(var entries), .map(let more)):
            entries += more
            joined.content = .map(entries)
        case (let content, _):
            joined.content = content
            unreadParts += 1
            findings.append(
                .error(
                    node.span,
                    Refusal("this does not fit the rest of the file", help: "write it like the entries above")))
        }
        joined.span = joined.span.lowerBound..<max(joined.span.upperBound, node.span.upperBound)
        root = joined
    }

    private mutating func findRepeatedKeys(in node: YAMLNode) {
        guard node.style != .alias else { return }
        var (seen, reported) = (Set<String>(), Set<String>())
        for entry in node.entries ?? [] {
            if !seen.insert(entry.name).inserted, reported.insert(entry.name).inserted {
                let reason = Refusal(
                    "duplicate key \((entry.key.scalar ?? "").quoted); the last one counts", help: "remove one of them")
                findings.append(.error(entry.key.span, reason))
            }
            findRepeatedKeys(in: entry.value)
        }
        for item in node.items ?? [] { findRepeatedKeys(in: item) }
    }
}
