import DayfoldModel

extension MarkdownFile {
    /// Merges another version of this file into it, by task, field, habit entry and line. Throws unless the result
    /// parses as intended.
    ///
    /// - Parameters:
    ///   - base: The common ancestor. Without one, the result is the union of the two versions.
    ///   - movedIDs: The ids of tasks that have moved to another file. If only one side has a line whose derived id is
    ///     among them, the id is written on that line, which links it to the moved task.
    ///   - removed: The tasks that are known to have been removed. Each is omitted if only one side has it. A union
    ///     drops nothing else.
    package func merging(
        _ theirs: MarkdownFile, base: MarkdownFile? = nil, movedIDs: Set<String> = [], removed: Set<TaskVersion> = []
    ) throws(PlanError) -> MergedFile {
        let versions = [self, theirs, base].compactMap(\.self)
        try MergedFile.requireWritable(versions)
        for version in versions { try version.text.requireMergeableSize() }
        var merger = MarkdownMerger(
            ourFile: self, hasBase: base?.text.lines.isEmpty == false, movedIDs: movedIDs, removedTasks: removed)
        let nodes = try merger.merge(theirs, base: base)
        let trailingBlankLines = text.lines.indices.reversed().prefix { line(at: $0).isBlank }.reversed().map {
            text[$0]
        }
        let mergedLines = nodes.flatMap { $0.blankLinesAbove + $0.allLines } + trailingBlankLines
        let merged = MergedFile(lines: mergedLines, replacing: text, report: merger.report)

        let result = withText(merged.text)
        guard result.isWritable,
            Self.isPermutation(ParsedItem.all(in: result), of: nodes.flatMap(ParsedItem.all(under:))),
            merged.text.bytes.count <= SizeLimits.markdownBytes
        else { throw MergedFile.unsafeMerge }
        guard base == nil, result.addsOnlyDuplicateText(to: self, from: theirs) else { return merged }
        var report = MergedFile.Report()
        report.omittedTaskTitles = merger.report.omittedTaskTitles
        return MergedFile(lines: text.allLines, replacing: text, report: report)
    }

    /// Whether this union adds only text that `ours` already has elsewhere under the same heading, as many times as
    /// `theirs` does. Such a union is discarded, so that merging a copy again adds nothing.
    private func addsOnlyDuplicateText(to ours: MarkdownFile, from theirs: MarkdownFile) -> Bool {
        guard tasks.count == ours.tasks.count, events.count == ours.events.count,
            habitEntries.count == ours.habitEntries.count, timeEntries.count == ours.timeEntries.count,
            timeBlocks.count == ours.timeBlocks.count,
            Self.isPermutation(tasks.map(TaskContent.init), of: ours.tasks.map(TaskContent.init))
        else { return false }
        // A fence or a rule can change which lines are headings, so a file that has one is compared as a whole.
        let hasFenceOrRule = (bodyStart..<text.lines.count).contains { index in
            line(at: index).ruleCharacter != nil
                || ["```", "~~~"].contains(where: text[index].normalizedText.containsSubstring)
        }
        let ourCounts = ours.lineCounts(perHeading: !hasFenceOrRule)
        let theirCounts = theirs.lineCounts(perHeading: !hasFenceOrRule)
        return lineCounts(perHeading: !hasFenceOrRule).allSatisfy { key, count in
            key.isEmpty || ourCounts[key, default: 0] >= min(count, theirCounts[key, default: count])
        }
    }

    /// Counts how many times each line occurs. Headings are keyed by their name, and blank lines by the empty string.
    private func lineCounts(perHeading: Bool) -> [String: Int] {
        var counts: [String: Int] = [:]
        var currentHeading = ""
        for index in text.lines.indices {
            if let name = line(at: index).heading?.name {
                if perHeading { currentHeading = name }
                counts[name, default: 0] += 1
            } else {
                let content = text[index].normalizedText
                counts[content.isEmpty ? "" : "\(currentHeading)\n\(content)", default: 0] += 1
            }
        }
        return counts
    }
}

extension TextFile {
    package var hasMergeableSize: Bool { lines.count <= SizeLimits.mergedLines }

    package func requireMergeableSize() throws(PlanError) {
        guard !hasMergeableSize else { return }
        throw PlanError(
            "a version has more than \(SizeLimits.mergedLines) lines, the most that is merged",
            help: "copy what you need from one into the other in an editor")
    }
}

/// A task, an event or a log entry, reduced to what must survive when the merged file is parsed again.
private enum ParsedItem: Hashable {
    case task(Slot, TaskFields)
    case event(TaskFields)
    case habitEntry(String, ClockTime?)
    case timeEntry(TimeEntry)

    static func all(in file: MarkdownFile) -> [ParsedItem] {
        file.tasks.map { ParsedItem.task($0.slot, $0.fields) } + file.events.map { .event($0.fields) }
            + file.habitEntries.map { .habitEntry($0.entry.habitName, $0.entry.time) }
            + (file.timeEntries + file.timeBlocks).map { .timeEntry($0.entry) }
    }

    static func all(under node: MarkdownNode) -> [ParsedItem] {
        switch node.kind {
        case .task(let task, _): [.task(task.slot, task.fields)]
        case .event(let fields): [.event(fields)] + node.children.flatMap(all(under:))
        case .habitEntry(let entry): [.habitEntry(entry.habitName, entry.time)]
        case .timeEntry(let entry): [.timeEntry(entry)] + node.children.flatMap(all(under:))
        default: node.children.flatMap(all(under:))
        }
    }
}
