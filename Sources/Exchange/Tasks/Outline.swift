import PlanModel

/// The tasks of a Markdown file: Obsidian's boxes and Logseq's markers, each with what is indented below it.
enum Outline {
    private struct Line {
        let origin: Origin
        let indent: Int
        let text: String
        /// What follows the box or the marker, if it has one.
        var task: (box: Box, words: String, kind: ImportKind)?
    }

    /// Nil if the file has no task.
    static func read(_ source: SourceText, into intake: inout Intake, in locality: Locality) -> ImportKind? {
        var rest = lines(of: source)[...]
        // A daily note or a journal page is named after its day.
        let fileDay = try? Day.read(String(source.fileName.prefix(10)).escaping(["_": "-"]), order: nil)
        var found: ImportKind?
        while let line = rest.popFirst() {
            guard let (box, words, kind) = line.task else { continue }
            found = found ?? kind
            let below = rest.prefix { $0.text.isEmpty || $0.indent > line.indent }
            rest = rest.dropFirst(below.count)
            var task = OutlineTask(Item("", at: line.origin), locality: locality)
            task.item.fields.box = box
            if kind == .logseq { task.readLogseq(words) } else { task.readObsidian(words) }
            let margin = below.filter { !$0.text.isEmpty }.map(\.indent).min() ?? 0
            for child in below {
                guard kind != .logseq || !task.readLogseq(property: child.text) else { continue }
                let text = child.task.map { own in
                    "- [\(Box.marks.first { $0.value == own.box }?.key ?? " ")] \(own.words)"
                }
                task.item.body.append(
                    child.text.isEmpty
                        ? "" : String(repeating: " ", count: child.indent - margin) + (text ?? child.text))
            }
            if box.isClosed, task.item.fields.done == nil { task.item.day = task.item.day ?? fileDay }
            task.add(to: &intake)
        }
        return found
    }

    private static func lines(of source: SourceText) -> [Line] {
        var (fence, isInFrontMatter) = (Substring?.none, false)
        return source.lines.map { origin, raw in
            let lead = raw.prefix { $0.isWhitespace || $0 == ">" }
            var line = Line(
                origin: origin, indent: lead.reduce(0) { $0 + ($1 == "\t" ? 4 : 1) },
                text: String(raw.dropFirst(lead.count)).trimmed)
            if line.text == "---", origin.line == 1 || isInFrontMatter { isInFrontMatter.toggle() }
            // Logseq opens a fence after a block's dash.
            let marks = line.text.drop { $0 == "-" || $0 == " " }.prefix { $0 == "`" || $0 == "~" }
            if let open = fence {
                if marks.hasPrefix(open) { fence = nil }
            } else if marks.count >= 3, line.text.count(where: { $0 == "`" }) <= marks.count {
                fence = marks
            } else if !isInFrontMatter {
                line.task = task(in: line.text)
            }
            return line
        }
    }

    private static func task(in text: String) -> (Box, String, ImportKind)? {
        var cursor = Cursor(text)
        let isNumbered = cursor.takeNumber() != nil
        guard cursor.take(while: { $0.isOne(of: isNumbered ? ".)" : "-*+") }).count == 1, cursor.skipSpaces() else {
            return nil
        }
        let rest = cursor.text(cursor.index..<cursor.end)
        let start = Array(rest.prefix(4))
        if start.count == 4, start[0] == "[", start[2] == "]", start[3].isWhitespace {
            return (
                Box.marks.first { $0.key == start[1] }?.value ?? .open, String(rest.dropFirst(4)).trimmed, .obsidian
            )
        }
        let marker = rest.prefix { !$0.isWhitespace }
        let boxes: [Substring: Box] = [
            "TODO": .open, "LATER": .open, "WAIT": .open, "WAITING": .open, "NOW": .started, "DOING": .started,
            "IN-PROGRESS": .started, "DONE": .done, "CANCELED": .dropped, "CANCELLED": .dropped,
        ]
        return boxes[marker].map { ($0, String(rest.dropFirst(marker.count)).trimmed, .logseq) }
    }
}
