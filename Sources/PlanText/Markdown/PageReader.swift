import PlanModel

/// Goes through a page's lines once, and fills in what they hold.
struct PageReader {
    private var page: Page
    private let text: TextFile
    private var verbatim: Verbatim
    /// The headings that the current line is under, outermost first.
    private var open: [Heading] = []
    private let hasMarkers: Bool
    private var earlier: EarlierReading?
    /// Lines before this one are indented under an event: its notes, or with a box, things to do for it.
    private var eventEnd = 0

    static func read(_ page: Page, after earlier: Page? = nil) -> Page {
        var reader = PageReader(page)
        reader.earlier = earlier.map { EarlierReading($0, before: page.text) }
        guard page.text.isReadable else { return reader.page }
        var index = reader.page.bodyStart
        while index < page.text.lines.count { index = reader.read(at: index) }
        return reader.page
    }

    private init(_ page: Page) {
        self.page = page
        text = page.text
        verbatim = Verbatim(in: text, before: text.lines.count)
        self.page.findings = text.findings
        hasMarkers = !self.page.findings.isEmpty
        if !text.lines.isEmpty, text.cursor(on: 0).plainRest == "---" {
            let last = text.lines.indices.dropFirst().first {
                text.lines[$0].count < 16 && ["---", "..."].contains(text.cursor(on: $0).plainRest)
            }
            self.page.bodyStart = last.map { $0 + 1 } ?? 0
            if let last, let finding = NearMiss.frontMatter(1..<last, in: text) { self.page.findings.append(finding) }
        }
    }

    private var section: Section { open.last?.section ?? .tasks(.anytime) }

    /// Returns the next line to read.
    private mutating func read(at index: Int) -> Int {
        if let finding = text.overlong(index) {
            page.findings.append(finding)
            return index + 1
        }
        let line = MarkdownLine(text.cursor(on: index))
        if line.isBlank || (hasMarkers && text.conflictMarker(on: index) != nil) { return index + 1 }
        if let end = verbatim.skip(line, at: index, findings: &page.findings) { return end }
        if let (level, name) = line.heading { return enter(name, level: level, lines: index..<index + 1) }
        let item = line.listItem
        if item == nil, let level = underline(below: index, line) {
            return enter(line.content.plainRest, level: level, lines: index..<index + 2)
        }
        switch section {
        case .ignored: return index + 1
        case .events:
            guard let item else { return index + 1 }
            guard index < eventEnd else { return readEvent(item, line, at: index) }
            return item.box == nil ? index + 1 : readTask(item, line, at: index, slot: .anytime)
        case .habits: return readEntry(item, line, at: index)
        case .tasks(let slot):
            if let item, item.box != nil { return readTask(item, line, at: index, slot: slot) }
            if let finding = NearMiss.task(line) ?? NearMiss.heading(line, in: page) { page.findings.append(finding) }
            return index + 1
        }
    }

    private func underline(below index: Int, _ line: MarkdownLine) -> Int? {
        guard index + 1 < text.lines.count, line.quotes == 0, line.indent < 4, line.rule == nil,
            !(hasMarkers && text.conflictMarker(on: index + 1) != nil)
        else { return nil }
        let rule = MarkdownLine(text.cursor(on: index + 1), maxQuotes: 0).rule
        return rule == UInt8(ascii: "=") ? 1 : rule == UInt8(ascii: "-") ? 2 : nil
    }

    private mutating func enter(_ name: String, level: Int, lines: Range<Int>) -> Int {
        let sibling = open.first { $0.level >= level }
        open.removeAll { $0.level >= level }
        let heading = Heading(name, lines: lines, level: level, under: open.last, in: page.file, dialect: page.dialect)
        if case .bucket = heading.role, heading.section == .tasks(.anytime), case .region(let region) = sibling?.role {
            let reason = Refusal(
                "this bucket is not inside \(region.name), so its tasks are Anytime",
                help: "give it a deeper heading than \(region.name) has")
            page.findings.append(.warning(text.lines[lines.lowerBound], reason))
        }
        open.append(heading)
        page.headings.append(heading)
        return lines.upperBound
    }

    private mutating func readTask(_ item: MarkdownLine.ListItem, _ line: MarkdownLine, at index: Int, slot: Slot)
        -> Int
    {
        if let earlier, case let end = TaskBody.end(below: index, line, in: text),
            let task = earlier.task(at: index..<end, of: text, slot: slot)
        {
            page.tasks.append(task)
            return end
        }
        var spelt = SpeltFields(item.text, context: page.context)
        page.findings += spelt.findings
        guard !spelt.fields.title.isEmpty else {
            if !item.text.isAtEnd, spelt.tokens.contains(where: { $0.kind != .comment }) {
                let reason = Refusal(
                    "this box has no title, so it is not a task", help: "add a few words that are not fields")
                page.findings.append(.warning(item.text.index..<item.text.end, reason))
            }
            return index + 1
        }
        spelt.fields.box = item.box?.value ?? .open
        let body = TaskBody(below: index, line, in: text)
        page.findings += body.findings
        page.tasks.append(
            TaskLine(
                file: page.file, index: index, slot: slot, fields: spelt.fields, notes: body.notes,
                subtasks: body.subtasks))
        return body.end
    }

    private mutating func readEvent(_ item: MarkdownLine.ListItem, _ line: MarkdownLine, at index: Int) -> Int {
        var context = page.context
        context.isEvent = true
        var spelt = SpeltFields(item.text, context: context)
        page.findings += spelt.findings
        guard let day = page.file.day, !spelt.fields.title.isEmpty else { return index + 1 }
        if let until = spelt.fields.until, until < day,
            let token = spelt.tokens.last(where: { $0.kind.field == .until })
        {
            page.findings.append(
                .error(token.range, Refusal("this event ends before it starts", help: "give a day from \(day) on")))
        }
        spelt.fields.box = item.box?.value ?? .open
        let body = TaskBody(below: index, line, in: text)
        page.events.append(
            TaskLine(
                file: page.file, index: index, slot: .anytime, fields: spelt.fields, notes: body.notes,
                subtasks: body.subtasks))
        eventEnd = body.end
        return index + 1
    }

    private mutating func readEntry(_ item: MarkdownLine.ListItem?, _ line: MarkdownLine, at index: Int) -> Int {
        switch EntryReader(page: page, item: item).read(item?.text ?? line.content) {
        case .entry(let entry): page.entries.append((index, entry))
        case .mistake(let finding): page.findings.append(finding)
        case .prose: if let finding = NearMiss.task(line) { page.findings.append(finding) }
        case .task(let finding):
            page.findings.append(finding)
            if let item { return readTask(item, line, at: index, slot: .anytime) }
        }
        return index + 1
    }
}
