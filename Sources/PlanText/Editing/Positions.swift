import PlanModel

/// A run of a line between spaces.
package struct TypedWord {
    package let text: String
    package let range: Range<TextPosition>
}

extension TextFile {
    func position(at offset: Int) -> TextPosition {
        guard let last = lines.last, offset <= last.upperBound else { return TextPosition(line: lines.count, unit: 0) }
        let line = line(at: offset)
        let before = text[lines[line].lowerBound..<min(offset, lines[line].upperBound)]
        return TextPosition(line: line, unit: String(decoding: before, as: UTF8.self).utf16.count)
    }

    func range(_ span: Range<Int>) -> Range<TextPosition> {
        position(at: span.lowerBound)..<position(at: span.upperBound)
    }

    func range(ofLines span: Range<Int>) -> Range<TextPosition> {
        range(lines[span.lowerBound].lowerBound..<lines[span.upperBound - 1].upperBound)
    }

    private func string(on line: Int) -> String {
        lines.indices.contains(line) ? String(decoding: text[lines[line]], as: UTF8.self) : ""
    }

    /// The part of its line that a problem marks, or if it marks none, the rest of that line.
    package func range(of problem: Problem) -> Range<TextPosition> {
        let (line, whole) = (problem.line - 1, string(on: problem.line - 1))
        let start = whole.unicodeScalars.prefix(problem.column - 1).reduce(0) { $0 + $1.utf16.count }
        let marked = problem.excerpt?.marked.utf16.count ?? 0
        let end = marked == 0 ? whole.utf16.count : min(start + marked, whole.utf16.count)
        return TextPosition(line: line, unit: start)..<TextPosition(line: line, unit: end)
    }

    /// What stands on the line in front of a position.
    package func lead(before position: TextPosition) -> String {
        String(decoding: string(on: position.line).utf16.prefix(position.unit), as: UTF16.self)
    }

    package func words(on line: Int) -> [TypedWord] {
        guard lines.indices.contains(line), overlong(line) == nil else { return [] }
        return string(on: line).split(whereSeparator: \.isWhitespace).map { word in
            let start = word.startIndex.utf16Offset(in: word.base)
            return TypedWord(
                text: String(word),
                range: TextPosition(line: line, unit: start)..<TextPosition(line: line, unit: start + word.utf16.count))
        }
    }

    /// The whole lines to replace to make this text into another.
    package func edits(making other: TextFile) -> [TextEdit] {
        func ended(_ file: TextFile) -> [[UInt8]] {
            file.lines.indices.map { Array(file.text[file.start(of: $0)..<file.start(of: $0 + 1)]) }
        }
        let new = ended(other)
        return LineDiff(from: ended(self), to: new).hunks.map { hunk in
            TextEdit(
                range(start(of: hunk.old.lowerBound)..<start(of: hunk.old.upperBound)),
                text: String(decoding: Array(new[hunk.new].joined()), as: UTF8.self))
        }
    }
}

extension Document {
    /// The mistakes on these lines that can be mended without a guess.
    package func fixes(on lines: ClosedRange<Int>) -> [(reason: Refusal, edit: TextEdit)] {
        findings.compactMap { finding in
            guard let fix = finding.fix, isWritable, lines.contains(text.line(at: finding.span.lowerBound)) else {
                return nil
            }
            return (finding.reason, TextEdit(text.range(fix.range), text: String(decoding: fix.bytes, as: UTF8.self)))
        }
    }
}
