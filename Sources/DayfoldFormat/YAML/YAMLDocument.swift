import DayfoldLanguage
import DayfoldModel
import DayfoldSupport

/// A parsed YAML file of the plan. A syntax error affects only the top-level item or key that contains it.
package struct YAMLDocument: PlanDocument {
    package let path: String
    package let text: TextFile
    package internal(set) var diagnostics: [RawDiagnostic]
    /// The root is nil if the file holds no value that could be parsed.
    private(set) var root: YAMLNode?
    /// The number of top-level items or keys that are missing from `root` because of an error.
    private(set) var invalidPartCount = 0
    private var parsedSize = YAMLParser.Size()

    /// The data in all parts of the file that could be parsed.
    package var value: YAMLValue? { root?.value }

    package init(path: String, text: TextFile) {
        self.path = path
        self.text = text
        diagnostics = text.diagnostics
        guard text.utf8.count <= SizeLimits.yamlBytes || text.bytes.count <= SizeLimits.yamlBytes else {
            diagnostics.insert(.blocking(0..<0, .tooLarge(limit: SizeLimits.yamlBytes)), at: 0)
            return
        }
        guard text.isWithinLineLimit else { return }
        if let longLine = text.lines.indices.lazy.compactMap(text.lineLengthDiagnostic).first {
            diagnostics.append(.blocking(longLine.span, longLine.reason))
            return
        }
        do {
            for node in try parse(lines: text.lines.indices) { appendToRoot(node) }
        } catch {
            guard !error.exceedsSizeLimit else {
                diagnostics.append(.blocking(error.span, error.reason))
                return
            }
            parsePartsSeparately(after: error)
        }
        if let root { reportDuplicateKeys(in: root) }
    }

    /// Parses a range of lines. If they contain tabs, this tries each tab width that editors commonly use.
    private mutating func parse(lines: Range<Int>) throws(YAMLParser.Failure) -> [YAMLNode] {
        do {
            return try YAMLParser.parse(YAMLInput(text, lines: lines, tabWidth: 2), size: &parsedSize)
        } catch {
            let bytes = text.utf8[
                text.startOffset(ofLine: lines.lowerBound)..<text.startOffset(ofLine: lines.upperBound)]
            guard !error.exceedsSizeLimit, bytes.contains(.tab) else { throw error }
            for width in [4, 8] {
                let input = YAMLInput(text, lines: lines, tabWidth: width)
                if let nodes = try? YAMLParser.parse(input, size: &parsedSize) { return nodes }
            }
            throw error
        }
    }

    /// Recovers from a syntax error by parsing each top-level item or key on its own.
    private mutating func parsePartsSeparately(after failure: YAMLParser.Failure) {
        let starts = partStartLines()
        for (start, end) in zip(starts, starts.dropFirst() + [text.lines.count]) {
            do {
                for node in try parse(lines: start..<end) { appendToRoot(node) }
            } catch {
                invalidPartCount += 1
                guard !error.exceedsSizeLimit else {
                    return diagnostics.insert(.blocking(error.span, error.reason), at: 0)
                }
                diagnostics.append(diagnostic(forPartFailing: error, at: start..<end, after: failure))
                guard invalidPartCount == SizeLimits.yamlSyntaxErrors else { continue }
                let reason = PlanError(
                    "after \(invalidPartCount) entries that are not YAML, the rest of this file is not read",
                    help: "mend those first")
                return diagnostics.insert(.blocking(error.span, reason), at: 0)
            }
        }
        if invalidPartCount == 0 { diagnostics.append(.error(failure.span, failure.reason)) }
    }

    /// A part that is parsed by itself cannot see the anchors of the others, so its alias is not the mistake.
    private func diagnostic(
        forPartFailing error: YAMLParser.Failure, at lines: Range<Int>, after first: YAMLParser.Failure
    )
        -> RawDiagnostic
    {
        guard error.isUnknownAlias else { return .error(error.span, error.reason) }
        let firstLine = text.lineIndex(at: first.offset)
        if lines.contains(firstLine) { return .error(first.span, first.reason) }
        let reason = PlanError(
            "this entry has an alias, and is not read while line \(firstLine + 1) has an error: \(first.reason.message)",
            help: "correct that line")
        return .error(error.span, reason)
    }

    /// Returns the lines on which the top-level items or keys start.
    private func partStartLines() -> [Int] {
        let candidates = text.lines.indices.compactMap { index -> (index: Int, indent: Int, isItem: Bool)? in
            let line = line(index)
            guard let first = line.content.next, !first.isOne(of: "#]}`"), line.ruleCharacter == nil,
                text.conflictMarker(onLine: index) == nil
            else { return nil }
            return (index, line.indent, first.isOne(of: "-") && line.listItem != nil)
        }
        guard let first = candidates.first else { return [] }
        return candidates.filter { $0.indent <= first.indent && $0.isItem == first.isItem }.map(\.index)
    }

    /// Makes `node` the root, or continues the root's list or map with a later part or YAML document of the file.
    private mutating func appendToRoot(_ node: YAMLNode) {
        guard !node.isEmpty else { return }
        guard var joined = root.take() else {
            root = node
            return
        }
        // With the content moved out of the node, its array is uniquely referenced and grows without being copied.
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
            invalidPartCount += 1
            let reason = PlanError("this does not fit the rest of the file", help: "write it like the entries above")
            diagnostics.append(.error(node.span, reason))
        }
        joined.span = joined.span.lowerBound..<max(joined.span.upperBound, node.span.upperBound)
        root = joined
    }

    private mutating func reportDuplicateKeys(in node: YAMLNode) {
        guard node.style != .alias else { return }
        var seen: Set<String> = []
        var reported: Set<String> = []
        for entry in node.entries ?? [] {
            if !seen.insert(entry.name).inserted, reported.insert(entry.name).inserted {
                let reason = PlanError(
                    "duplicate key \((entry.key.scalar ?? "").quoted); the last one counts", help: "remove one of them")
                diagnostics.append(.error(entry.key.span, reason))
            }
            reportDuplicateKeys(in: entry.value)
        }
        for item in node.items ?? [] { reportDuplicateKeys(in: item) }
    }
}
