import PlanModel

/// Cuts a page into parts.
struct PageOutline {
    private let page: Page
    private var starts: [Int: PagePart.Kind] = [:]

    /// `rows` has the row of each task, by the index of its line.
    init(_ page: Page, rows: [Int: Int] = [:]) {
        self.page = page
        for heading in page.headings { starts[heading.lines.lowerBound] = .heading(heading) }
        // A title encloses nothing, or a page with one could not be compared with a page without.
        for title in page.headings.prefix(while: { $0.level == 1 && $0.role == .other }).prefix(
            page.file.day == nil ? 1 : .max)
        where title.lines.count == 1 {
            starts[title.lines.lowerBound] = .title
        }
        for task in page.tasks { starts[task.index] = .task(task, row: rows[task.index] ?? 0) }
        for event in page.events { starts[event.index] = .event(event.fields) }
        for (index, entry) in page.entries { starts[index] = .entry(entry) }
    }

    var parts: [PagePart] {
        let front = (0..<page.bodyStart).map { page.text[$0] }
        let body = Self.nesting(parts(in: page.bodyStart..<page.text.lines.count, depth: 0))
        return (front.isEmpty ? [] : [PagePart(kind: .frontMatter, lines: front, keys: [["front matter"]])]) + body
    }

    /// Puts under each heading what follows it, up to the next one of its level or higher.
    private static func nesting(_ flat: [PagePart]) -> [PagePart] {
        let levels = flat.map { $0.heading?.level ?? .max }
        var (parts, index) = ([PagePart](), 0)
        while index < flat.count {
            let level = levels[index]
            let end = levels[(index + 1)...].firstIndex { $0 <= level } ?? flat.count
            parts.append(flat[index])
            if level != .max { parts[parts.count - 1].children = nesting(Array(flat[index + 1..<end])) }
            index = end
        }
        return parts
    }

    func part(of task: TaskLine, row: Int = 0) -> PagePart {
        PagePart(
            kind: .task(task, row: row), lines: [page.text[task.index]],
            children: parts(in: page.extent(of: task).dropFirst(), depth: 1, isInTask: true), keys: [["task \(row)"]])
    }

    private func parts(in range: Range<Int>, depth: Int, isInTask: Bool = false) -> [PagePart] {
        var (parts, gap, index) = ([PagePart](), [[UInt8]](), range.lowerBound)
        var tableHead: String?
        var (verbatim, findings) = (Verbatim(in: page.text, before: range.upperBound), [Finding]())
        while index < range.upperBound {
            let line = page.line(index)
            guard !line.isBlank else {
                gap.append(page.text[index])
                index += 1
                continue
            }
            var kind = starts[index]
            if isInTask, depth <= ReadingLimits.nesting, let box = line.listItem?.box { kind = .subtask(box.value) }
            var part = PagePart(kind: kind ?? .text, lines: [page.text[index]], keys: [])
            if !gap.isEmpty || kind != nil || !part.lines[0].contains(UInt8(ascii: "|")) { tableHead = nil }
            switch part.kind {
            case .task(let task, let row): part = self.part(of: task, row: row)
            case .heading(let heading): part.lines = heading.lines.map { page.text[$0] }
            case .text:
                if let end = verbatim.skip(line, at: index, findings: &findings) {
                    part.lines = (index..<end).map { page.text[$0] }
                } else if let tableHead {
                    (part.kind, part.keys) = (.row, [[tableHead + "\n" + part.lines[0].gist], [part.lines[0].gist]])
                } else if index + 1 < range.upperBound, startsTable(index) {
                    part.lines.append(page.text[index + 1])
                    tableHead = part.lines[0].gist
                    part.keys = [[part.lines[0].gist + "\n|"]]
                }
            case .subtask, .event, .entry:
                var end = min(TaskBody.end(below: index, line, in: page.text), range.upperBound)
                if case .entry = part.kind { end = (index + 1..<end).first { starts[$0] != nil } ?? end }
                guard depth <= ReadingLimits.nesting else { break }
                part.children = self.parts(in: index + 1..<end, depth: depth + 1, isInTask: isInTask)
            case .title, .frontMatter, .row: break
            }
            if part.keys.isEmpty { part.keys = Self.keys(of: part) }
            (part.gap, gap) = (gap, [])
            index += part.allLines.count
            parts.append(part)
        }
        return parts
    }

    /// Whether the next line is the dashes under a table's head.
    private func startsTable(_ index: Int) -> Bool {
        let below = page.line(index + 1).content
        let marks = below.bytes[below.index..<below.end]
        return marks.allSatisfy { $0.isOne(of: "|-: \t") } && "|-".utf8.allSatisfy(marks.contains)
            && page.text[index].contains(UInt8(ascii: "|")) && starts[index + 1] == nil
    }

    private static func keys(of part: PagePart) -> [[String]] {
        let whole = part.gist.joined(separator: "\n")
        switch part.kind {
        case .heading(let heading):
            let name = heading.rankInDay == nil ? part.head.heading?.name ?? part.lines[0].gist : heading.role.name
            return [["heading " + name.folded]]
        case .subtask: return [[whole], ["subtask " + (part.head.listItem?.text.plainRest ?? "")]]
        case .event(let fields): return [[whole], fields.id.map { ["id " + $0] } ?? [], ["event " + fields.title]]
        case .entry(let entry):
            let stamp = entry.time.map { "\(entry.habit) at \($0.seconds)" }
            let isBox = entry.value == .tick || entry.value == .nothingYet
            return [
                ["\(stamp ?? entry.habit) \(entry.value) \(entry.note)"], stamp.map { [$0] } ?? [],
                isBox ? ["box " + entry.habit] : [],
            ]
        case .text, .row, .title, .frontMatter, .task: return [[whole]]
        }
    }

    /// A note under a task, an event or an entry.
    static func note(_ text: String, prefix: [UInt8]) -> PagePart {
        PagePart(kind: .text, lines: [prefix + text.utf8], keys: [[text]])
    }
}
