import PlanModel

/// Where new list items go in a page, and what must be written around them.
struct Opening {
    /// They go in front of this line.
    var index: Int
    /// Headings and blank lines.
    var before: [String] = []
    var after: [String] = []
    var style = ItemStyle()

    func edit(inserting lines: [[UInt8]]) -> TextFile.LineEdit {
        .init(range: index..<index, lines: before.map { Array($0.utf8) } + lines + after.map { Array($0.utf8) })
    }
}

/// How a list item starts.
struct ItemStyle {
    /// Quote marks and indent.
    var prefix: [UInt8] = []
    var marker = Array("-".utf8)

    /// The same, with the next number if the list is numbered.
    var next: ItemStyle {
        var cursor = Cursor(marker)
        guard let number = cursor.takeNumber(digits: 1...8) else { return self }
        return ItemStyle(prefix: prefix, marker: Array(String(number + 1).utf8) + marker.suffix(1))
    }
}

extension Page {
    func opening(before index: Int) -> Opening {
        let line = line(index)
        let marker = line.listItem.map { Array(text.text[$0.marker]) } ?? ItemStyle().marker
        let prefix = Array(text.text[text.start(of: index)..<line.content.index])
        return Opening(index: index, style: ItemStyle(prefix: prefix, marker: marker))
    }

    func opening(after index: Int) -> Opening {
        Opening(index: TaskBody.end(below: index, line(index), in: text), style: opening(before: index).style.next)
    }

    /// After the last task of a slot, under new headings if it has none.
    func opening(atEndOf slot: Slot) -> Opening {
        guard file.day != nil else {
            if let last = tasks.last { return opening(after: outermostItem(around: last.index)) }
            return opening(
                atEndOf: bodyStart..<(headings.first { $0.role == .ignored }?.lines.lowerBound ?? text.lines.count))
        }
        var above = headings[...]
        let neighbour = tasks.last { task in
            guard task.slot == slot else { return false }
            while let last = above.last, last.lines.lowerBound > task.index { above.removeLast() }
            return above.last.map { $0.section == .tasks(slot) && $0.role != .notes } ?? true
        }
        if let neighbour { return opening(after: outermostItem(around: neighbour.index)) }
        guard let bucket = slot.bucket else { return opening(under: .region(.anytime)) }
        if let heading = heading(of: slot) { return opening(under: heading) }
        let role = Heading.Role.bucket(bucket)
        guard let region = headings.firstIndex(where: { $0.role == .region(slot.region) }) else {
            var (opening, level) = newPart(.region(slot.region))
            opening.before += gapBeforeBucket + [Self.heading(role, level: level + 1)]
            return opening
        }
        let inside = headings[(region + 1)...].prefix { $0.level > headings[region].level }
        let later = Bucket.allCases.drop { $0 != bucket }.map(Heading.Role.bucket)
        let next = inside.first { later.contains($0.role) } ?? headings[inside.endIndex...].first
        let level = inside.map(\.level).min() ?? headings[region].level + 1
        var opening = opening(atEndOf: headings[region].lines.upperBound..<(next?.lines.lowerBound ?? text.lines.count))
        opening.before = gapBeforeBucket + [Self.heading(role, level: level)]
        return opening
    }

    /// A new task must not join a group that someone has made under a plain list item.
    private func outermostItem(around index: Int) -> Int {
        var item = (index: index, line: line(index))
        for above in (bodyStart..<index).reversed() {
            let line = line(above)
            guard item.line.indent > 0, line.quotes == item.line.quotes, line.heading == nil else { break }
            guard !line.isBlank, line.indent < item.line.indent else { continue }
            guard line.listItem != nil else { break }
            item = (above, line)
        }
        return item.index
    }

    func heading(of slot: Slot) -> Int? {
        headings.firstIndex { $0.role == slot.bucket.map(Heading.Role.bucket) && $0.section == .tasks(slot) }
    }

    /// Under a part of the day, which is made if it is missing.
    func opening(under role: Heading.Role) -> Opening {
        headings.firstIndex { $0.role == role }.map(opening(under:)) ?? newPart(role).opening
    }

    private func opening(under heading: Int) -> Opening {
        let end = heading + 1 < headings.count ? headings[heading + 1].lines.lowerBound : text.lines.count
        return opening(atEndOf: headings[heading].lines.upperBound..<end)
    }

    /// After the last line of `range` that is neither blank nor a rule.
    private func opening(atEndOf range: Range<Int>) -> Opening {
        let lastHeading = headings.last { $0.lines.upperBound <= range.upperBound }
        let floor = max(range.lowerBound, lastHeading?.lines.upperBound ?? 0)
        let last = (floor..<range.upperBound).last {
            !line($0).isBlank && (line($0).rule == nil || line($0).indent > 0)
        }
        var opening = Opening(index: last.map { $0 + 1 } ?? floor)
        let followsClosely = last.map { line($0).listItem != nil } ?? (floor == 0 || (lastHeading?.level ?? 1) > 1)
        opening.before = followsClosely ? [] : [""]
        if let model = tasks.first.map({ self.opening(before: $0.index).style }), model.marker.count == 1 {
            opening.style.marker = model.marker
        }
        // Anything indented deeper below would become the new task's notes.
        if let next = (opening.index..<text.lines.count).first(where: { !line($0).isBlank }) {
            let line = MarkdownLine(text.cursor(on: next), maxQuotes: 0)
            opening.style.prefix = Array(text.text[line.indentStart..<line.content.index])
        }
        return opening
    }

    /// A new heading among the day's other parts, in their order and at their level.
    private func newPart(_ role: Heading.Role) -> (opening: Opening, level: Int) {
        let order = Heading.Role.parts
        let parts = headings.indices.filter { order.contains(headings[$0].role) }
        let later = order.drop { $0 != role }
        let previous = parts.last { !later.contains(headings[$0].role) }
        let next =
            previous.map { index in headings[(index + 1)...].first { $0.level <= headings[index].level } }
            ?? parts.first.map { headings[$0] }
        var opening = opening(atEndOf: bodyStart..<(next?.lines.lowerBound ?? text.lines.count))
        var level = (previous ?? parts.first).map { headings[$0].level } ?? 2
        // It must not fall inside a section that is ignored, or that owns its subheadings.
        var enclosing = level
        for heading in headings.reversed() where heading.lines.lowerBound < opening.index && heading.level < enclosing {
            enclosing = heading.level
            if heading.section != .tasks(.anytime) { level = heading.level }
        }
        opening.before = (opening.index > 0 ? [""] : []) + [Self.heading(role, level: level)]
        opening.after = opening.index < text.lines.count && !line(opening.index).isBlank ? [""] : []
        return (opening, level)
    }

    private var gapBeforeBucket: [String] {
        let first = headings.first { heading in Bucket.allCases.contains { heading.role == .bucket($0) } }
        return first.map { $0.lines.lowerBound > 0 && line($0.lines.lowerBound - 1).isBlank } == true ? [""] : []
    }

    private static func heading(_ role: Heading.Role, level: Int) -> String {
        String(repeating: "#", count: level) + " " + role.name
    }
}
