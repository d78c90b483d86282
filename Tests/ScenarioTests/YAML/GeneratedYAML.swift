import DayfoldFormat
import DayfoldModel
import DayfoldSystem
import TestSupport

/// A value written as a person might type it: in a random mix of styles, with a comment wherever one can go.
struct GeneratedYAML {
    private(set) var text = ""
    /// Every comment is unique, and none is a substring of another.
    private(set) var comments: [String] = []
    /// For each path, such as `0.tags.1`, the comments on the lines of that entry or item.
    private var commentsByPath: [String: Range<Int>] = [:]
    private var random: SeedableRandomGenerator
    /// A comment below a block scalar would be part of its text if it were indented as deeply.
    private var endsInBlockScalar = false

    init(_ value: YAMLValue, seed: Int) {
        random = SeedableRandomGenerator(seed: UInt64(seed))
        if random.below(8) == 0 {
            writeCommentLine(indent: 0)
            writeFlow(value, at: [], indent: 0, spansLines: true)
            endLine()
        } else {
            writeBlock(value, at: [], indent: 0, continuesLine: false)
        }
        writeCommentLine(indent: 0)
        if random.below(4) == 0 { text.removeLast() }
        if random.below(4) == 0 { text = text.replacing("\n", with: "\r\n") }
    }

    var document: YAMLDocument { YAMLDocument(text) }

    /// The comments that `edited` lacks or repeats. Those inside the entry at `removed` need not be there.
    func damagedComments(in edited: String, removed: String? = nil) -> [String] {
        let optional = removed.flatMap { commentsByPath[$0] } ?? 0..<0
        return comments.enumerated().filter { index, comment in
            let count = edited.utf8.ranges(of: comment.utf8).count
            return count > 1 || (count == 0 && !optional.contains(index))
        }.map(\.element)
    }

    private mutating func newComment() -> String {
        comments.append("# c\(comments.count);" + random.pick(["", "", " it's: [odd], \"very", " - a: b #c"]))
        return comments[comments.count - 1]
    }

    private mutating func endLine() {
        let comment = random.below(2) == 0 ? random.pick([" ", "  "]) + newComment() : ""
        text += comment + "\n"
        endsInBlockScalar = false
    }

    private mutating func writeCommentLine(indent: Int) {
        guard random.below(3) == 0 else { return }
        if random.below(4) == 0 { text += "\n" }
        let depth = random.pick([0, indent, indent, endsInBlockScalar ? indent : indent + 4])
        let comment = newComment()
        text += spaces(depth) + comment + "\n"
    }

    private func spaces(_ count: Int) -> String { String(repeating: " ", count: count) }

    private mutating func writeBlock(_ value: YAMLValue, at path: [String], indent: Int, continuesLine: Bool) {
        for (index, child) in value.children.enumerated() {
            if index > 0 || !continuesLine {
                writeCommentLine(indent: indent)
                text += spaces(indent)
            }
            let first = comments.count
            text += value.isList ? "-" : child.name + ":"
            writeValue(child.value, at: path + [child.name], indent: indent, isItem: value.isList)
            commentsByPath[(path + [child.name]).joined(separator: ".")] = first..<comments.count
        }
    }

    /// Writes what follows a key's colon or an item's dash.
    private mutating func writeValue(_ value: YAMLValue, at path: [String], indent: Int, isItem: Bool) {
        let style = random.below(8)
        if case .text(let scalar) = value, style == 0 || (style < 5 && scalar.contains("\n")) {
            text += " |-"
            endLine()
            for line in scalar.split(separator: "\n") { text += spaces(indent + 2) + line + "\n" }
            endsInBlockScalar = true
        } else if value.children.isEmpty || style < 3 {
            if random.below(8) == 0 {
                endLine()
                text += spaces(indent + 1)
            }
            text += " "
            writeFlow(value, at: path, indent: indent, spansLines: style == 2)
            endLine()
        } else if isItem, !value.isList, style < 7 {
            text += " "
            writeBlock(value, at: path, indent: indent + 2, continuesLine: true)
        } else {
            endLine()
            let isFlush = value.isList && !isItem && style == 3
            writeBlock(value, at: path, indent: indent + (isFlush ? 0 : 2), continuesLine: false)
        }
    }

    private mutating func writeFlow(_ value: YAMLValue, at path: [String], indent: Int, spansLines: Bool) {
        if case .text(let scalar) = value {
            let isPlain = scalar.allSatisfy { $0.isLetter || $0.isNumber || " -".contains($0) }
            let quote = scalar.contains("\n") ? "\"" : random.pick(isPlain ? ["", "", "'", "\""] : ["'", "\""])
            text += quote + scalar.replacing("\n", with: "\\n") + quote
            return
        }
        text += value.isList ? "[" : "{"
        for (index, child) in value.children.enumerated() {
            if spansLines, random.below(4) > 0 {
                endLine()
                writeCommentLine(indent: indent + 2)
                text += spaces(indent + 2)
            } else if index > 0 {
                text += " "
            }
            let first = comments.count
            if !value.isList { text += child.name + ": " }
            let childSpansLines = spansLines && random.below(2) == 0
            writeFlow(child.value, at: path + [child.name], indent: indent + 2, spansLines: childSpansLines)
            if index + 1 < value.children.count || (spansLines && random.below(2) == 0) { text += "," }
            // The next comment may be the one that ends this child's line.
            commentsByPath[(path + [child.name]).joined(separator: ".")] = first..<comments.count + 1
        }
        if spansLines, random.below(4) > 0 {
            endLine()
            text += spaces(indent + 1)
        }
        text += value.isList ? "]" : "}"
    }
}

extension YAMLDocument {
    init(_ text: String) { self.init(path: "x.yaml", text: TextFile(bytes: Array(text.utf8))) }

    var string: String { String(decoding: text.bytes, as: UTF8.self) }
}
