import PlanModel

/// Edits by splicing: all other bytes, and so all comments, stay. Each result is read again and must equal the old
/// value with just that change.
extension YAMLDocument {
    package enum Step: Sendable {
        case key(String)
        case item(Int)
    }

    /// Sets the value at `path`, which ends in a key or an item. Nil removes it.
    package func setting(_ path: [Step], to value: YAMLValue?) throws -> YAMLDocument {
        try requireWritable()
        let expected = Self.setting(path[...], to: value, in: root?.value)
        guard expected != root?.value else { return self }
        guard let root else { return try confirming(starting(with: expected), is: expected) }
        return try confirming(splices(path[...], to: value, in: root, inFlow: false), is: expected)
    }

    /// Adds an item to the list at `path`, which is made if it is missing.
    package func appending(_ item: YAMLValue, to path: [Step] = []) throws -> YAMLDocument {
        let node = path.reduce(root) { node, step in node.flatMap { Self.child(step, of: $0) } }
        if let items = node?.items, node?.style != .alias { return try setting(path + [.item(items.count)], to: item) }
        guard !path.isEmpty || root == nil else { throw unsafeEdit }
        // Writing a block map out afresh, as an item, would lose the comments in it.
        if let node, node.style == .block, text.text[node.span].contains(UInt8(ascii: "#")) { throw unsafeEdit }
        let present = node.map { $0.isEmpty ? [] : $0.items?.map(\.value) ?? [$0.value] } ?? []
        return try setting(path, to: .list(present + [item]))
    }

    func confirming(_ splices: [TextFile.Splice], is expected: YAMLValue?) throws(Refusal) -> YAMLDocument {
        let result = YAMLDocument(path: path, text: text.applying(splices))
        let isEmptied = result.root == nil && (expected == .list([]) || expected == .map([]))
        guard result.isWritable, result.unreadParts == unreadParts, isEmptied || result.root?.value == expected,
            result.text.bytes.count <= ReadingLimits.yamlBytes
        else { throw unsafeEdit }
        return result
    }

    // MARK: What the result must be

    private static func child(_ step: Step, of node: YAMLNode) -> YAMLNode? {
        switch step {
        case .key(let key): node.entries?.last { $0.name == key.bare }?.value
        case .item(let index): node.items?.dropFirst(index).first
        }
    }

    private static func setting(_ path: ArraySlice<Step>, to value: YAMLValue?, in parent: YAMLValue?) -> YAMLValue? {
        switch path.first {
        case nil: return value
        case .item(let index):
            guard case .list(var items) = parent else { return parent }
            let child = setting(path.dropFirst(), to: value, in: items.dropFirst(index).first)
            items.replaceSubrange((index..<index + 1).clamped(to: items.indices), with: child.map { [$0] } ?? [])
            return .list(items)
        case .key(let key):
            var pairs: [YAMLValue.Pair] = if case .map(let pairs) = parent { pairs } else { [] }
            let index = pairs.lastIndex { $0.key.bare == key.bare }
            switch (index, setting(path.dropFirst(), to: value, in: index.map { pairs[$0].value })) {
            case (nil, nil): return parent
            case (nil, let child?): pairs.append(.init(key, child))
            case (let index?, nil): pairs.remove(at: index)
            // A map whose last key goes is removed with it.
            case (let index?, let child?):
                if child == .map([]) { pairs.remove(at: index) } else { pairs[index].value = child }
            }
            return .map(pairs)
        }
    }

    // MARK: The splices

    private func splices(_ path: ArraySlice<Step>, to value: YAMLValue?, in node: YAMLNode, inFlow: Bool) -> [TextFile
        .Splice]
    {
        let new = Self.setting(path, to: value, in: node.value)
        guard let step = path.first, node.style != .alias, node.scalar == nil, new != nil else {
            return new.map { [replacing(node, with: $0, inFlow: inFlow)] } ?? []
        }
        let isFlow = inFlow || node.style == .flow
        guard let child = Self.child(step, of: node) else {
            guard let added = Self.setting(path.dropFirst(), to: value, in: nil) else { return [] }
            if case .key(let key) = step { return [adding(.init(key, added), to: node)] }
            return [adding(added, to: node)]
        }
        let changed = Self.setting(path.dropFirst(), to: value, in: child.value)
        guard changed == nil || changed == .map([]) else {
            return splices(path.dropFirst(), to: value, in: child, inFlow: isFlow)
        }
        let spans =
            node.entries?.map { $0.key.span.lowerBound..<end(of: $0.value) } ?? node.items?.map {
                $0.span.lowerBound..<end(of: $0)
            } ?? []
        guard let index = spans.lastIndex(where: { $0.lowerBound <= child.span.lowerBound }) else { return [] }
        guard node.style == .flow else { return removingLines(spans[index], isItem: node.items != nil) }
        if index > 0 { return [.init(range: spans[index - 1].upperBound..<spans[index].upperBound)] }
        return [.init(range: spans[0].lowerBound..<(spans.count > 1 ? spans[1].lowerBound : spans[0].upperBound))]
    }

    private func replacing(_ node: YAMLNode, with value: YAMLValue, inFlow: Bool) -> TextFile.Splice {
        let spelt = (node.span.isEmpty ? " " : "") + value.spelt(style: node.style, inFlow: inFlow)
        return .init(range: node.span.lowerBound..<end(of: node), bytes: Array(spelt.utf8))
    }

    /// A block scalar's span takes in the line breaks after it.
    func end(of node: YAMLNode) -> Int {
        text.text[node.span].lastIndex { !$0.isOne(of: " \t\r\n") }.map { $0 + 1 } ?? node.span.upperBound
    }

    private func adding(_ pair: YAMLValue.Pair, to map: YAMLNode) -> TextFile.Splice {
        guard map.style == .block, let last = map.entries?.last else {
            return addingInFlow(pair.spelt(inFlow: true), to: map, after: map.entries?.last?.value)
        }
        let indent = lead(before: last.key.span.lowerBound).map { $0.isOne(of: "-") ? .space : $0 }
        return inserting(pair.lines().map { indent + $0.utf8 }, after: text.line(at: end(of: last.value)))
    }

    private func adding(_ item: YAMLValue, to list: YAMLNode) -> TextFile.Splice {
        guard list.style == .block, let last = list.items?.last else {
            if list.span == root?.span, list.items?.isEmpty == true {
                let lines = Self.lines(of: item, lead: Array("- ".utf8))
                return .init(range: list.span, bytes: Array(lines.joined(separator: text.ending(near: 0))))
            }
            return addingInFlow(item.spelt(inFlow: true), to: list, after: list.items?.last)
        }
        let dash = MarkdownLine(text.cursor(on: dashLine(of: last.span.lowerBound)), maxQuotes: 0)
        var lead = lead(before: last.span.lowerBound)
        if !lead.contains(UInt8(ascii: "-")) { lead = self.lead(before: dash.content.index) + "- ".utf8 }
        // Comments indented under the last item belong to it.
        var line = text.line(at: end(of: last))
        while line + 1 < text.lines.count, case let next = MarkdownLine(text.cursor(on: line + 1), maxQuotes: 0),
            next.content.next?.isOne(of: "#") == true, next.indent > dash.indent
        {
            line += 1
        }
        let lines = last.style == .flow ? [lead + item.spelt().utf8] : Self.lines(of: item, lead: lead)
        let above = text.line(at: dash.content.index) - 1
        let isSpaced = list.items?.count ?? 0 > 1 && above >= 0 && text.lines[above].isEmpty
        return inserting((isSpaced ? [[]] : []) + lines, after: line)
    }

    private func addingInFlow(_ spelt: String, to node: YAMLNode, after last: YAMLNode?) -> TextFile.Splice {
        let offset = last.map(end) ?? node.span.upperBound - 1
        return .init(range: offset..<offset, bytes: Array(((last == nil ? "" : ", ") + spelt).utf8))
    }

    /// A file that has only comments so far.
    private func starting(with value: YAMLValue?) -> [TextFile.Splice] {
        let lines: [[UInt8]] =
            switch value {
            case .list(let items): items.flatMap { Self.lines(of: $0, lead: Array("- ".utf8)) }
            case let value?: Self.lines(of: value, lead: [])
            case nil: []
            }
        guard text.lines.isEmpty else { return [inserting(lines, after: text.lines.count - 1)] }
        return [.init(range: 0..<0, bytes: lines.flatMap { $0 + [.lineFeed] })]
    }

    private static func lines(of value: YAMLValue, lead: [UInt8]) -> [[UInt8]] {
        guard case .map(let pairs) = value else { return [lead + value.spelt().utf8] }
        let indent = lead.map { $0.isOne(of: "-") ? .space : $0 }
        return pairs.flatMap { $0.lines() }.enumerated().map { ($0 == 0 ? lead : indent) + $1.utf8 }
    }

    private func inserting(_ lines: [[UInt8]], after line: Int) -> TextFile.Splice {
        let offset = text.lines[line].upperBound
        return .init(range: offset..<offset, bytes: lines.flatMap { text.ending(near: line) + $0 })
    }

    /// A key that shares its line with a dash or a comment leaves those behind.
    private func removingLines(_ span: Range<Int>, isItem: Bool) -> [TextFile.Splice] {
        let first = isItem ? dashLine(of: span.lowerBound) : text.line(at: span.lowerBound)
        let last = text.line(at: span.upperBound)
        var rest = Cursor(text.text, min(span.upperBound, text.lines[last].upperBound)..<text.lines[last].upperBound)
        rest.skipSpaces()
        guard isItem || (rest.isAtEnd && !lead(before: span.lowerBound).contains(UInt8(ascii: "-"))) else {
            return [.init(range: span.lowerBound..<rest.index)]
        }
        // With no final newline, the line break before the last line goes instead.
        let takesBreakBefore = first > 0 && text.lines[last].upperBound == text.text.count
        return [
            .init(
                range: (takesBreakBefore ? text.lines[first - 1].upperBound : text.start(of: first))..<text.start(
                    of: last + 1))
        ]
    }

    private func lead(before offset: Int) -> [UInt8] {
        Array(text.text[text.start(of: text.line(at: offset))..<offset])
    }

    /// The line of the dash that starts the item at `offset`.
    func dashLine(of offset: Int) -> Int {
        (0...text.line(at: offset)).last {
            MarkdownLine(text.cursor(on: $0), maxQuotes: 0).content.next?.isOne(of: "-") == true
        } ?? 0
    }
}
