import DayfoldLanguage
import DayfoldModel
import DayfoldSupport

/// These methods choose where new list items go, so that they match the layout that the file already has.
extension MarkdownFile {
    /// The level of a day's first section heading.
    private static let defaultSectionLevel = 2

    func insertionPoint(beforeItemAt index: Int) -> InsertionPoint {
        InsertionPoint(index: index, style: style(ofItemAt: index))
    }

    func insertionPoint(afterItemAt index: Int) -> InsertionPoint {
        InsertionPoint(index: lineRange(ofItemAt: index).upperBound, style: style(ofItemAt: index).next)
    }

    /// Returns the point after the last task of a slot. The point includes any headings that the slot lacks.
    func insertionPoint(atEndOf slot: Slot) -> InsertionPoint {
        let isDay = file.day != nil
        if let last = isDay ? lastTask(in: slot) : tasks.last {
            return insertionPoint(afterItemAt: outermostItem(containing: last.index))
        }
        guard isDay else {
            return insertionPoint(atEndOfLines: bodyStart..<startLine(of: headings.first { $0.role == .ignored }))
        }
        if slot == .backlogHistory { return insertionPoint(inSection: .backlogHistory) }
        guard let bucket = slot.bucket else { return insertionPoint(inSection: .region(.anytime)) }
        if let heading = headingIndex(of: slot) { return insertionPoint(underHeadingAt: heading) }
        return insertionPoint(inNewBucket: bucket, of: slot.region)
    }

    /// Returns the point at the end of one of a day's sections. The point includes the heading if that is missing.
    func insertionPoint(inSection role: Heading.Role) -> InsertionPoint {
        guard let heading = headings.firstIndex(where: { $0.role == role }) else { return newSection(role).point }
        return insertionPoint(underHeadingAt: heading)
    }

    /// Returns the index in `headings` of a slot's bucket heading.
    func headingIndex(of slot: Slot) -> Int? {
        headings.firstIndex { $0.role == slot.bucket.map(Heading.Role.bucket) && $0.section == .tasks(slot) }
    }

    private func style(ofItemAt index: Int) -> ListItemStyle {
        let itemLine = line(at: index)
        var style = ListItemStyle(prefix: Array(text.utf8[text.startOffset(ofLine: index)..<itemLine.content.index]))
        if let item = itemLine.listItem { style.marker = Array(text.utf8[item.marker]) }
        return style
    }

    /// Returns the first line of a heading, or the end of the file for nil.
    private func startLine(of heading: Heading?) -> Int { heading?.lines.lowerBound ?? text.lines.count }

    /// Returns the last task of a slot, ignoring tasks under Events, Habits, Time log, Time blocks or Notes.
    private func lastTask(in slot: Slot) -> TaskLine? {
        var headingsAbove = headings[...]
        return tasks.last { task in
            guard task.slot == slot else { return false }
            while let last = headingsAbove.last, last.lines.lowerBound > task.index { headingsAbove.removeLast() }
            guard let heading = headingsAbove.last else { return true }
            return heading.section == .tasks(slot) && ![.notes, .timeLog, .timeBlocks].contains(heading.role)
        }
    }

    /// Returns the line of the outermost list item that contains a line. A new task goes after that item, so that it
    /// does not join a group that someone has made under a plain bullet.
    private func outermostItem(containing index: Int) -> Int {
        var item = (index: index, line: line(at: index))
        for above in (bodyStart..<index).reversed() {
            let candidate = line(at: above)
            guard item.line.indent > 0, candidate.quoteDepth == item.line.quoteDepth, candidate.heading == nil else {
                break
            }
            guard !candidate.isBlank, candidate.indent < item.line.indent else { continue }
            guard candidate.listItem != nil else { break }
            item = (above, candidate)
        }
        return item.index
    }

    private func insertionPoint(underHeadingAt index: Int) -> InsertionPoint {
        insertionPoint(atEndOfLines: headings[index].lines.upperBound..<startLine(of: headings[(index + 1)...].first))
    }

    /// Returns the point after the last line of `range` that is neither blank nor an unindented rule.
    func insertionPoint(atEndOfLines range: Range<Int>) -> InsertionPoint {
        let lastHeading = headings.last { $0.lines.upperBound <= range.upperBound }
        let start = max(range.lowerBound, lastHeading?.lines.upperBound ?? 0)
        let lastContent = (start..<range.upperBound).last {
            !line(at: $0).isBlank && (line(at: $0).ruleCharacter == nil || line(at: $0).indent > 0)
        }
        var point = InsertionPoint(index: start)
        if let lastContent {
            point.index = lastContent + 1
            if line(at: lastContent).listItem == nil { point.linesBefore = [""] }
        } else {
            let followsSubheading = (lastHeading?.level ?? 1) > 1
            if start > 0, !followsSubheading { point.linesBefore = [""] }
        }
        point.style = styleOfNewList(at: point.index)
        return point
    }

    /// Uses the bullet of the file's first task, and the indent of the next line that is not blank. With a smaller
    /// indent, that line would become a note of the new item.
    private func styleOfNewList(at index: Int) -> ListItemStyle {
        var result = ListItemStyle()
        if let marker = tasks.first.map({ style(ofItemAt: $0.index).marker }), marker.count == 1 {
            result.marker = marker
        }
        if let next = (index..<text.lines.count).first(where: { !line(at: $0).isBlank }) {
            result.prefix = Array(MarkdownLine(text.scanner(onLine: next), maxQuoteDepth: 0).indentBytes)
        }
        return result
    }

    /// Returns a point under a new bucket heading, in its order among the region's other buckets.
    private func insertionPoint(inNewBucket bucket: Bucket, of region: Region) -> InsertionPoint {
        guard let regionIndex = headings.firstIndex(where: { $0.role == .region(region) }) else {
            var (point, level) = newSection(.region(region))
            point.linesBefore += bucketHeadingLines(bucket, level: level + 1)
            return point
        }
        let regionHeading = headings[regionIndex]
        let subheadings = headings[(regionIndex + 1)...].prefix { $0.level > regionHeading.level }
        let laterRoles = Bucket.allCases.drop { $0 != bucket }.map(Heading.Role.bucket)
        let next = subheadings.first { laterRoles.contains($0.role) } ?? headings[subheadings.endIndex...].first
        var point = insertionPoint(atEndOfLines: regionHeading.lines.upperBound..<startLine(of: next))
        point.linesBefore = bucketHeadingLines(bucket, level: subheadings.map(\.level).min() ?? regionHeading.level + 1)
        return point
    }

    /// Returns a bucket's heading, after a blank line if the file's first bucket heading has one.
    private func bucketHeadingLines(_ bucket: Bucket, level: Int) -> [String] {
        let newHeading = Heading.Role.bucket(bucket).markdown(level: level)
        let firstBucket = headings.first { heading in Bucket.allCases.contains { heading.role == .bucket($0) } }
        guard let index = firstBucket?.lines.lowerBound, index > 0, line(at: index - 1).isBlank else {
            return [newHeading]
        }
        return ["", newHeading]
    }

    /// Returns a point under a new heading, placed in order among the day's other sections and at their level.
    private func newSection(_ role: Heading.Role) -> (point: InsertionPoint, level: Int) {
        let sections = headings.indices.filter { Heading.Role.daySections.contains(headings[$0].role) }
        let laterRoles = Heading.Role.daySections.drop { $0 != role }
        let previous = sections.last { !laterRoles.contains(headings[$0].role) }
        let next: Heading? =
            if let previous {
                headings[(previous + 1)...].first { $0.level <= headings[previous].level }
            } else {
                sections.first.map { headings[$0] }
            }
        var point = insertionPoint(atEndOfLines: bodyStart..<startLine(of: next))
        let siblingLevel = (previous ?? sections.first).map { headings[$0].level } ?? Self.defaultSectionLevel
        let level = unenclosedLevel(at: point.index, preferring: siblingLevel)
        point.linesBefore = (point.index > 0 ? [""] : []) + [role.markdown(level: level)]
        if point.index < text.lines.count, !line(at: point.index).isBlank { point.linesAfter = [""] }
        return (point, level)
    }

    /// Returns a level for a new heading that keeps it out of any section that is ignored or owns its subheadings.
    private func unenclosedLevel(at index: Int, preferring preferred: Int) -> Int {
        var level = preferred
        var enclosingLevel = preferred
        for heading in headings.reversed() where heading.lines.lowerBound < index && heading.level < enclosingLevel {
            enclosingLevel = heading.level
            if heading.section != .tasks(.anytime) { level = heading.level }
        }
        return level
    }
}
