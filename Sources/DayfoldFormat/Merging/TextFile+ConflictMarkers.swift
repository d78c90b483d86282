import DayfoldModel

extension TextFile {
    /// The lines of the `<<<<<<<`, `|||||||` and `=======` markers that have been seen in the current conflict.
    private struct OpenConflict {
        var start: Int?
        var base: Int?
        var separator: Int?
    }

    /// The two versions in a file that git left with conflict markers, in any of its styles. This is nil if there are
    /// no markers, if they do not pair up, or if they are in fenced code, where someone may be quoting them.
    package var conflictSides: (ours: TextFile, theirs: TextFile)? {
        guard isWithinLineLimit else { return nil }
        var ourDeletions: [LineEdit] = []
        var theirDeletions: [LineEdit] = []
        var conflict = OpenConflict()
        var ignoredBlocks = IgnoredBlockScanner(in: self, before: lines.count)
        var ignoredBlockEnd = 0
        var discarded: [RawDiagnostic] = []
        for index in lines.indices {
            let marker = conflictMarker(onLine: index).map { Character(Unicode.Scalar($0)) }
            switch (marker, conflict.start, conflict.separator) {
            case ("<", nil, _) where index >= ignoredBlockEnd: conflict.start = index
            case ("|", .some, nil) where conflict.base == nil: conflict.base = index
            case ("=", .some, nil): conflict.separator = index
            case (">", let start?, let separator?):
                let ourEnd = conflict.base ?? separator
                ourDeletions += [.init(range: start..<start + 1), .init(range: ourEnd..<index + 1)]
                theirDeletions += [.init(range: start..<separator + 1), .init(range: index..<index + 1)]
                conflict = OpenConflict()
            case ("<", _, _), (.some, .some, _): return nil
            case (_, nil, _) where index >= ignoredBlockEnd:
                ignoredBlockEnd =
                    ignoredBlocks.skipBlock(
                        startingWith: MarkdownLine(scanner(onLine: index)), at: index, diagnostics: &discarded) ?? 0
            default: continue
            }
        }
        guard conflict.start == nil, !ourDeletions.isEmpty else { return nil }
        return (applying(ourDeletions), applying(theirDeletions))
    }
}

extension PlanDocument {
    /// The diagnostic for conflict markers that remain after an attempt to merge them, or nil if there are none.
    package var conflictMarkerDiagnostic: Diagnostic? {
        let cause = text.hasMergeableSize ? "safely" : "in a file of more than \(SizeLimits.mergedLines) lines"
        let reason = PlanError(
            "these conflict markers cannot be merged \(cause)", help: "keep the lines you want and delete the markers")
        let line = text.lines.indices.first { text.conflictMarker(onLine: $0) == UInt8(ascii: "<") }
        return line.map { diagnostic(for: .blocking(text.lines[$0], reason)) }
    }
}
