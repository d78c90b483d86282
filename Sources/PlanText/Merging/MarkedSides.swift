import PlanModel

extension TextFile {
    /// The two versions in a file that git left with markers, in any of its styles. Nil if it has none, if they do not
    /// pair up, or if they stand in fenced code, where someone may be quoting them.
    package var markedSides: (ours: TextFile, theirs: TextFile)? {
        guard isReadable else { return nil }
        var (notOurs, notTheirs) = ([LineEdit](), [LineEdit]())
        var (start, base, middle): (Int?, Int?, Int?) = (nil, nil, nil)
        var (verbatim, codeEnd, findings) = (Verbatim(in: self, before: lines.count), 0, [Finding]())
        for index in lines.indices {
            let marker = conflictMarker(on: index).map { Character(Unicode.Scalar($0)) }
            switch (marker, start, middle) {
            case ("<", nil, _) where index >= codeEnd: start = index
            case ("|", .some, nil) where base == nil: base = index
            case ("=", .some, nil): middle = index
            case (">", let first?, let divide?):
                notOurs += [.init(range: first..<first + 1), .init(range: (base ?? divide)..<index + 1)]
                notTheirs += [.init(range: first..<divide + 1), .init(range: index..<index + 1)]
                (start, base, middle) = (nil, nil, nil)
            case ("<", _, _), (.some, .some, _): return nil
            case (_, nil, _) where index >= codeEnd:
                codeEnd = verbatim.skip(MarkdownLine(cursor(on: index)), at: index, findings: &findings) ?? 0
            default: continue
            }
        }
        return start == nil && !notOurs.isEmpty ? (applying(notOurs), applying(notTheirs)) : nil
    }
}

extension Document {
    /// For markers that are still there after a merge was tried.
    package var markerProblem: Problem? {
        let reason = Refusal(
            "these conflict markers cannot be merged safely", help: "keep the lines you want and delete the markers")
        let line = text.lines.indices.first { text.conflictMarker(on: $0) == UInt8(ascii: "<") }
        return line.map { problem(.blocking(text.lines[$0], reason)) }
    }
}
