import DayfoldLanguage
import DayfoldModel
import DayfoldSupport

/// Merges two versions of a Markdown file, in two passes.
///
/// The first pass matches and merges the tasks across the whole file, because a task may have moved to another heading.
/// The second merges the trees of nodes level by level, and puts each merged task in its place.
struct MarkdownMerger {
    let ourFile: MarkdownFile
    /// Whether there is a common ancestor, and it is not empty.
    let hasBase: Bool
    let movedIDs: Set<String>
    /// The tasks that are known to have been removed from one side, although there is no base to show it.
    let removedTasks: Set<TaskVersion>
    /// The result of the first pass for each row of tasks, which is nil if the task is removed.
    var mergedTasks: [MergedTask?] = []
    var report = MergedFile.Report()
    /// The number of lines of prose that were taken from their side.
    var incomingLineCount = 0

    /// Returns the top-level nodes of the merged file, and fills in `report`.
    mutating func merge(_ theirs: MarkdownFile, base: MarkdownFile?) throws(PlanError) -> [MarkdownNode] {
        let taskRows = Alignment.rows(
            base: base.map(LocatedTask.all) ?? [], ours: LocatedTask.all(in: ourFile),
            theirs: LocatedTask.all(in: theirs), hasBase: base != nil)
        for row in taskRows { mergedTasks.append(try mergeTask(row)) }
        let nodes = try mergeSiblings(
            base: base.map { Self.tree(of: $0, tasksByRow: taskRows.map(\.base)) } ?? [],
            ours: Self.tree(of: ourFile, tasksByRow: taskRows.map(\.ours)),
            theirs: Self.tree(of: theirs, tasksByRow: taskRows.map(\.theirs)), parent: nil)
        report.addIncomingText(lineCount: incomingLineCount)
        return nodes
    }

    /// Builds the tree of one version, in which each task has the number of its row.
    private static func tree(of file: MarkdownFile, tasksByRow: [LocatedTask?]) -> [MarkdownNode] {
        // A task of the base that both sides have removed is in no row, and must not match any other task.
        let noRow = -1
        var rowsByLine: [Int: Int] = [:]
        for task in file.tasks { rowsByLine[task.index] = noRow }
        for case (let row, let task?) in tasksByRow.enumerated() { rowsByLine[task.line.index] = row }
        return MarkdownTreeBuilder(file, taskRowsByLine: rowsByLine).nodes
    }

    /// Merges one level of the tree. `parent` is the heading directly above that level, if any.
    private mutating func mergeSiblings(
        base: [MarkdownNode], ours: [MarkdownNode], theirs: [MarkdownNode], parent: Heading?
    )
        throws(PlanError) -> [MarkdownNode]
    {
        var merged: [MarkdownNode] = []
        let theirFirstListItem = theirs.first { $0.firstLine.listItem != nil }?.lines
        let ourDayHeadings = ours.compactMap(\.heading).filter { $0.rankInDay != nil }
        let ourLevels = Dictionary(ourDayHeadings.map { ($0.isPartOfDay, $0.level) }) { first, _ in first }
        // The blank lines above an omitted task still belong above the rest of its list.
        var orphanedBlankLines: [[UInt8]] = []
        for var row in Alignment.rows(base: base, ours: ours, theirs: theirs, hasBase: hasBase) {
            if row.ours == nil { row.theirs = row.theirs?.fittingHeading(to: ourLevels, under: parent) }
            let blankLines = Self.blankLines(above: row, after: merged.last)
            if !hasBase, let node = row.ours, !node.blankLinesAbove.isEmpty, isOmittedTask(node) {
                orphanedBlankLines = node.blankLinesAbove
            }
            for (index, var node) in try mergeRow(row).enumerated() {
                node.isOnlyTheirs = row.ours == nil
                // If each side has started a list here, the two become one list.
                let continuesList =
                    node.isOnlyTheirs && row.theirs?.lines == theirFirstListItem && merged.last?.ownsDeeperLines == true
                node.blankLinesAbove = index > 0 || continuesList ? [] : blankLines
                if node.blankLinesAbove.isEmpty { node.blankLinesAbove = orphanedBlankLines }
                orphanedBlankLines = []
                // A top-level heading gets a blank line where text from the two sides meets.
                let isAtJoin = node.isOnlyTheirs || (row.theirs == nil && merged.last?.isOnlyTheirs == true)
                if isAtJoin, node.heading != nil, node.blankLinesAbove.isEmpty, parent == nil, !merged.isEmpty {
                    node.blankLinesAbove = [[]]
                }
                merged.append(node)
            }
        }
        // Deeper headings go first, or they would become part of the section of a higher heading above them.
        let sections = merged.filter { $0.heading != nil }.sorted {
            ($0.heading?.level ?? 0) > ($1.heading?.level ?? 0)
        }
        return Self.fixingAccidentalNesting(merged.filter { $0.heading == nil }) + sections
    }

    private static func blankLines(above row: AlignedRow<MarkdownNode>, after previous: MarkdownNode?) -> [[UInt8]] {
        guard let ours = row.ours, let theirs = row.theirs else { return row.either?.blankLinesAbove ?? [] }
        if previous?.isOnlyTheirs == true { return theirs.blankLinesAbove }
        return threeWayMerge(
            base: row.base?.blankLinesAbove, ours: ours.blankLinesAbove, theirs: theirs.blankLinesAbove)
            ?? ours.blankLinesAbove
    }

    private func isOmittedTask(_ node: MarkdownNode) -> Bool {
        if case .task(_, let taskRow) = node.kind { mergedTasks[taskRow] == nil } else { false }
    }

    /// Returns the nodes that a row becomes: usually one, none if it is removed or belongs elsewhere, and two for habit
    /// entries that turn out to be distinct.
    private mutating func mergeRow(_ row: AlignedRow<MarkdownNode>) throws(PlanError) -> [MarkdownNode] {
        guard var node = row.either else { return [] }
        if case .task(_, let taskRow) = node.kind {
            guard let task = mergedTasks[taskRow] else { return [] }
            let belongsHere = task.isAtTheirLocation ? row.theirs != nil : row.ours != nil
            return belongsHere ? [task.node.reindented(to: node.prefix)] : []
        }
        if let ours = row.ours, let theirs = row.theirs { return try mergeMatched(base: row.base, ours, theirs) }
        let children = try mergeSiblings(
            base: row.base?.children ?? [], ours: row.ours?.children ?? [], theirs: row.theirs?.children ?? [],
            parent: node.heading)
        // A node that one side has removed is dropped, unless the other side has changed it or its children.
        if let base = row.base, children.isEmpty, base.lines.map(\.normalizedText) == node.lines.map(\.normalizedText) {
            return []
        }
        if case .subtask = node.kind { return [node] }
        node.children = children
        if row.ours == nil { reportIncoming(node) }
        return [node]
    }

    private mutating func reportIncoming(_ node: MarkdownNode) {
        switch node.kind {
        case .habitEntry(let entry): report.incomingChanges.append("an entry of \(entry.habitName)")
        case .timeEntry(let entry):
            report.incomingChanges.append("\(entry.minutes.formattedDuration) for \(entry.title.quoted)")
        case .event(let fields): report.incomingChanges.append("the event \(fields.title.quoted)")
        case .text, .tableRow, .frontMatter: incomingLineCount += node.lines.count
        default: break
        }
    }

    /// Merges a node that both sides have, and that is not a task.
    private mutating func mergeMatched(base: MarkdownNode?, _ ours: MarkdownNode, _ theirs: MarkdownNode)
        throws(PlanError)
        -> [MarkdownNode]
    {
        let theirs = theirs.heading == nil ? theirs.reindented(to: ours.prefix) : theirs
        var node = ours
        if base?.lines == ours.lines { node.copyOwnLines(from: theirs) }
        var lost: [String] = []
        switch (ours.kind, theirs.kind) {
        case (.frontMatter, _): node.lines = Self.mergeFrontMatter(base: base?.lines, ours.lines, theirs.lines)
        case (.subtask(let ourCheckbox), .subtask(let theirCheckbox)):
            let hasCustomMark = theirCheckbox == .open && ours.mark == [.space] && theirs.mark != [.space]
            let theirsWins = theirCheckbox.mergePrecedence > ourCheckbox.mergePrecedence || hasCustomMark
            if base?.lines != theirs.lines, theirsWins { node.lines = theirs.lines }
        case (.event(let ourFields), .event(let theirFields)):
            let fieldMerge = FieldMerge(base: base?.eventFields, ours: ourFields, theirs: theirFields)
            let result = try rewriteLine(of: node, with: fieldMerge, isEvent: true)
            node = result.node
            node.kind = .event(result.fields)
            lost = result.lost
        case (.habitEntry(let ourEntry), .habitEntry(let theirEntry)) where ourEntry != theirEntry:
            guard let winner = winningEntry(base: base?.habitEntry, ourEntry, theirEntry) else {
                return [ours, theirs]
            }
            let oursWins = winner == ourEntry
            node.copyOwnLines(from: oursWins ? ours : theirs)
            lost = Self.lostText(of: oursWins ? theirs : ours, winner: winner, base: base?.habitEntry)
        case (.timeEntry(let ourEntry), .timeEntry(let theirEntry)) where ourEntry != theirEntry:
            // The two differ only in their fields. Unless just one side changed them, the fuller line wins.
            guard base?.lines != ours.lines, base?.lines != theirs.lines else { break }
            let theirsWins = theirEntry.hasFields(of: ourEntry)
            if theirsWins { node.copyOwnLines(from: theirs) }
            if !theirsWins, !ourEntry.hasFields(of: theirEntry) { lost = [theirs.listItemText ?? ""] }
        default: break
        }
        try mergeChildren(of: &node, base: base, theirs: theirs)
        addNote(keeping: lost, to: &node, named: node.listItemText ?? "")
        return [node]
    }

    /// Chooses between two matched habit entries, which have one timestamp or are an empty checkbox and its tick.
    /// Returns nil if they are separate entries after all.
    private func winningEntry(base: HabitEntry?, _ ours: HabitEntry, _ theirs: HabitEntry) -> HabitEntry? {
        if let changed = threeWayMerge(base: base, ours: ours, theirs: theirs) { return changed }
        if theirs.isAwaitingValue { return ours }
        if ours.isAwaitingValue { return theirs }
        if ours.time != theirs.time || (hasBase && base == nil) { return nil }
        guard case .increment(let ourAmount) = ours.value, case .increment(let theirAmount) = theirs.value,
            ourFile.options.habit(named: ours.habitName)?.type == .time
        else { return ours }
        // Both sides have stopped the same timer, and the earlier stop wins.
        return theirAmount < ourAmount ? theirs : ours
    }

    /// Returns the text of a losing habit entry, unless the entry is unchanged or adds nothing to the winner.
    private static func lostText(of loser: MarkdownNode, winner: HabitEntry, base: HabitEntry?) -> [String] {
        guard let entry = loser.habitEntry, entry != base else { return [] }
        let isSuperseded = entry.isAwaitingValue && ["", winner.note].contains(entry.note)
        return isSuperseded ? [] : [loser.listItemText ?? loser.lines[0].normalizedText]
    }

    /// Merges the children of `theirs` into those of `node`.
    mutating func mergeChildren(of node: inout MarkdownNode, base: MarkdownNode?, theirs: MarkdownNode)
        throws(PlanError)
    {
        var theirChildren = theirs.children
        if node.heading == nil, let ourPrefix = node.childPrefix, let theirPrefix = theirs.childPrefix {
            theirChildren = theirChildren.map { $0.reindented(from: theirPrefix, to: ourPrefix) }
        }
        node.children = try mergeSiblings(
            base: base?.children ?? [], ours: node.children, theirs: theirChildren, parent: node.heading)
    }

    /// Records the `lost` values in a note under `node` and in the report, except those that such a note already has.
    mutating func addNote(keeping lost: [String], to node: inout MarkdownNode, named name: String) {
        let oldNotes = node.children.map { $0.lines[0].normalizedText + "," }.filter {
            $0.containsSubstring(FieldMerge.conflictNotePrefix)
        }
        let newlyLost = lost.filter { value in !oldNotes.contains { $0.containsSubstring(" \(value),") } }.joined(
            separator: ", ")
        guard !newlyLost.isEmpty else { return }
        report.differences.append("\(name.quoted): the other version had \(newlyLost)")
        let markerWidth = (node.firstLine.listItem?.marker.count ?? 1) + 1
        let prefix = node.childPrefix ?? node.prefix + repeatElement(.space, count: markerWidth)
        let text = FieldMerge.conflictNotePrefix + newlyLost
        let index = node.children.firstIndex(where: \.ownsDeeperLines) ?? node.children.count
        node.children.insert(MarkdownNode(kind: .text, lines: [prefix + text.utf8], matchKeys: [[text]]), at: index)
    }

    /// Merges the lines between the delimiters as YAML. If that fails, their lines that we lack are appended to ours.
    private static func mergeFrontMatter(base: [[UInt8]]?, _ ours: [[UInt8]], _ theirs: [[UInt8]]) -> [[UInt8]] {
        if let lines = threeWayMerge(base: base, ours: ours, theirs: theirs) { return lines }
        func inner(_ lines: [[UInt8]]) -> [[UInt8]] { lines.dropFirst().dropLast() }
        func document(_ lines: [[UInt8]]) -> YAMLDocument { YAMLDocument(fragment: inner(lines)) }
        let merged = try? document(ours).merging(document(theirs), base: base.map(document)).text.allLines
        let ourLines = Set(ours)
        let body = merged ?? inner(ours) + inner(theirs).filter { !ourLines.contains($0) }
        return ours.prefix(1) + body + ours.suffix(1)
    }

    /// Reindents each node from their side that would otherwise become the parent or the child of its new neighbour.
    private static func fixingAccidentalNesting(_ nodes: [MarkdownNode]) -> [MarkdownNode] {
        var nodes = nodes
        func nestsNext(_ index: Int) -> Bool {
            guard nodes[index + 1].habitEntry == nil else { return false }
            let line = nodes[index].firstLine
            let next = MarkdownLine(ByteScanner(nodes[index + 1].lines[0]), maxQuoteDepth: line.quoteDepth)
            return nodes[index].ownsDeeperLines && next.quoteDepth == line.quoteDepth && next.indent > line.indent
        }
        for index in nodes.indices.dropLast().reversed() where nodes[index].isOnlyTheirs && nestsNext(index) {
            nodes[index] = nodes[index].reindented(to: nodes[index + 1].prefix)
        }
        for index in nodes.indices.dropFirst() where nodes[index].isOnlyTheirs && nestsNext(index - 1) {
            nodes[index] = nodes[index].reindented(to: nodes[index - 1].prefix)
        }
        return nodes
    }
}

extension MarkdownNode {
    /// Takes over the other node's own lines and what they mean, but keeps this node's children.
    fileprivate mutating func copyOwnLines(from other: MarkdownNode) {
        lines = other.lines
        kind = other.kind
    }

    /// Moves a heading that Dayfold writes, such as a region or a bucket, to the level of its new siblings, or else
    /// at least one level below its new `parent`. `siblingLevels` is keyed by `isPartOfDay`.
    fileprivate func fittingHeading(to siblingLevels: [Bool: Int], under parent: Heading?) -> MarkdownNode {
        guard let heading, heading.rankInDay != nil, heading.lines.count == 1 else { return self }
        let deepestLevel = 6
        let levelBelowParent = max(heading.level, (parent?.level ?? 0) + 1)
        let level = min(siblingLevels[heading.isPartOfDay] ?? levelBelowParent, deepestLevel)
        guard level != heading.level else { return self }
        let hashes = [UInt8](repeating: UInt8(ascii: "#"), count: level)
        var node = self
        node.lines = [hashes + lines[0][firstLine.content.index...].dropFirst(heading.level)]
        node.kind = .heading(Heading(heading, level: level))
        return node
    }
}

extension Heading {
    /// Whether this is one of the main sections of a day, as opposed to a bucket.
    fileprivate var isPartOfDay: Bool { Role.daySections.contains(role) }

    fileprivate init(_ other: Heading, level: Int) {
        lines = other.lines
        self.level = level
        role = other.role
        section = other.section
    }
}

extension HabitEntry {
    /// Whether the entry is a running or paused timer, or an empty checkbox.
    fileprivate var isAwaitingValue: Bool { value.isRunning || value == .paused || value == .unchecked }
}

extension TimeEntry {
    /// Whether this entry has every tag and comment of another, and its task and project if it has those.
    fileprivate func hasFields(of other: TimeEntry) -> Bool {
        Set(other.tags + other.comments).isSubset(of: tags + comments) && [nil, taskID].contains(other.taskID)
            && [nil, project].contains(other.project)
    }
}
