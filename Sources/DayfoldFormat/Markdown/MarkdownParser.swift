import DayfoldLanguage
import DayfoldModel
import DayfoldSupport

/// Finds the headings, tasks, events and log entries of a Markdown file, in one pass over its lines.
///
/// Each method that takes the index of a line returns the index of the next line to parse.
struct MarkdownParser {
    /// A line of this many bytes or more cannot be the end of front matter.
    private static let delimiterLengthLimit = 16

    private var result: MarkdownFile
    private let text: TextFile
    private let previous: PreviousParse?
    private let mayHaveConflictMarkers: Bool
    private var ignoredBlocks: IgnoredBlockScanner
    /// The headings that the current line is under, outermost first.
    private var openHeadings: [Heading] = []
    /// The end of the latest event's body. A list item in that body is a note, or a task if it has a checkbox.
    private var eventEnd = 0
    /// The end of the latest time entry's notes.
    private var timeEntryEnd = 0
    /// The warning about an open heading that looks like a misspelt region. It is reported only if a task follows.
    private var misspeltRegion: (level: Int, warning: RawDiagnostic)?

    /// Fills in a file that has only its text so far. Tasks that are unchanged since `previous` are not parsed again.
    static func parse(_ unparsed: MarkdownFile, reusing previous: MarkdownFile? = nil) -> MarkdownFile {
        var parser = MarkdownParser(unparsed, previous: previous)
        parser.parseFrontMatter()
        guard unparsed.text.isWithinLineLimit else { return parser.result }
        var index = parser.result.bodyStart
        while index < unparsed.text.lines.count { index = parser.parseLine(at: index) }
        if !parser.result.timeEntries.isEmpty { parser.result.diagnostics += parser.result.timeLogDiagnostics }
        parser.reportUnlikelyYear()
        return parser.result
    }

    private init(_ unparsed: MarkdownFile, previous: MarkdownFile?) {
        result = unparsed
        text = unparsed.text
        self.previous = previous.map { PreviousParse($0, newText: unparsed.text) }
        ignoredBlocks = IgnoredBlockScanner(in: text, before: text.lines.count)
        result.diagnostics = text.diagnostics
        mayHaveConflictMarkers = !result.diagnostics.isEmpty
    }

    private mutating func report(_ diagnostic: RawDiagnostic?) {
        if let diagnostic { result.diagnostics.append(diagnostic) }
    }

    private mutating func reportUnlikelyYear() {
        guard let day = result.file.day, day < .historyStart,
            let index = result.habitEntries.first?.index ?? result.tasks.first?.index
        else { return }
        let reason = PlanError(
            "this day is in the year \(day.components.year), and streaks and rates count only from "
                + "\(Day.historyStart.components.year) on", help: "if the year is mistyped, rename the file")
        report(.warning(text.lines[index], reason))
    }

    private func isConflictMarker(at index: Int) -> Bool {
        mayHaveConflictMarkers && text.conflictMarker(onLine: index) != nil
    }

    private mutating func parseFrontMatter() {
        guard !text.lines.isEmpty, text.scanner(onLine: 0).normalizedRest == "---" else { return }
        let closingLine = text.lines.indices.dropFirst().first {
            text.lines[$0].count < Self.delimiterLengthLimit
                && ["---", "..."].contains(text.scanner(onLine: $0).normalizedRest)
        }
        guard let closingLine else { return }
        result.bodyStart = closingLine + 1
        report(TypoDetector.accidentalFrontMatter(1..<closingLine, in: text))
    }

    private mutating func parseLine(at index: Int) -> Int {
        if let diagnostic = text.lineLengthDiagnostic(onLine: index) {
            report(diagnostic)
            return index + 1
        }
        let line = MarkdownLine(text.scanner(onLine: index))
        if line.isBlank || isConflictMarker(at: index) { return index + 1 }
        if let end = ignoredBlocks.skipBlock(startingWith: line, at: index, diagnostics: &result.diagnostics) {
            return end
        }
        if let (level, name) = line.heading { return openHeading(name, level: level, lines: index..<index + 1) }
        let item = line.listItem
        if item == nil, let level = underlinedHeadingLevel(of: line, at: index) {
            return openHeading(line.content.normalizedRest, level: level, lines: index..<index + 2)
        }
        switch openHeadings.last?.section ?? .tasks(.anytime) {
        case .ignored: return index + 1
        case .events:
            guard let item else { return index + 1 }
            guard index < eventEnd else { return parseEvent(item, line, at: index) }
            return item.checkbox == nil ? index + 1 : parseTask(item, line, at: index, slot: .anytime)
        case .habits: return parseHabitEntry(item, line, at: index)
        case .tasks(let slot):
            if let item, item.checkbox != nil {
                if openHeadings.last?.role == .timeBlocks { reportTickedBlock(item) }
                report(misspeltRegion.take()?.warning)
                return parseTask(item, line, at: index, slot: slot)
            }
            let typo = TypoDetector.malformedCheckbox(line) ?? TypoDetector.malformedHeading(line, in: result)
            report(typo)
            switch openHeadings.last(where: { $0.role == .timeLog || $0.role == .timeBlocks })?.role {
            case .timeLog where typo == nil: parseTimeEntry(item, line, at: index)
            case .timeBlocks where typo == nil: parseTimeBlock(item, line, at: index)
            default: break
            }
            return index + 1
        }
    }

    /// Returns the level of the heading that a line forms with a row of `=` or `-` below it, or nil if it forms none.
    private func underlinedHeadingLevel(of line: MarkdownLine, at index: Int) -> Int? {
        guard index + 1 < text.lines.count, line.quoteDepth == 0, line.indent < MarkdownLine.tabWidth,
            line.ruleCharacter == nil,
            !isConflictMarker(at: index + 1)
        else { return nil }
        switch MarkdownLine(text.scanner(onLine: index + 1), maxQuoteDepth: 0).ruleCharacter {
        case UInt8(ascii: "="): return 1
        case UInt8(ascii: "-"): return 2
        default: return nil
        }
    }

    private mutating func openHeading(_ name: String, level: Int, lines: Range<Int>) -> Int {
        let closed = openHeadings.first { $0.level >= level }
        openHeadings.removeAll { $0.level >= level }
        let role = Heading.Role(name: name, in: result.file, options: result.options)
        let heading = Heading(role, lines: lines, level: level, under: openHeadings.last)
        if case .bucket = heading.role, heading.section == .tasks(.anytime), case .region(let region) = closed?.role {
            let reason = PlanError(
                "this bucket is not inside \(region.name), so its tasks are Anytime",
                help: "give it a deeper heading than \(region.name) has")
            report(.warning(text.lines[lines.lowerBound], reason))
        }
        if let other = misspeltRegion, other.level >= level { misspeltRegion = nil }
        if role == .other, result.file.day != nil, heading.section == .tasks(.anytime),
            let warning = TypoDetector.misspeltRegion(name, on: text.lines[lines.lowerBound])
        {
            misspeltRegion = (level, warning)
        }
        openHeadings.append(heading)
        result.headings.append(heading)
        return lines.upperBound
    }

    private mutating func parseTask(_ item: MarkdownLine.ListItem, _ line: MarkdownLine, at index: Int, slot: Slot)
        -> Int
    {
        if let previous {
            let end = TaskBody.end(below: index, line, in: text)
            if let task = previous.unchangedTask(at: index..<end, slot: slot) {
                result.tasks.append(task)
                return end
            }
        }
        let parsed = TaskLineTokens(item: item, context: result.fieldContext)
        result.diagnostics += parsed.diagnostics
        guard !parsed.fields.title.isEmpty else {
            if !item.text.isAtEnd, parsed.tokens.contains(where: { $0.kind != .comment }) {
                let reason = PlanError(
                    "this box has no title, so it is not a task", help: "add a few words that are not fields")
                report(.hiddenTask(item.text.remainingRange, reason))
            }
            return index + 1
        }
        let body = TaskBody(below: index, line, in: text)
        result.diagnostics += body.diagnostics
        result.tasks.append(TaskLine(file: result.file, index: index, slot: slot, fields: parsed.fields, body: body))
        return body.end
    }

    /// Parsing continues inside the event's body, because a checkbox there is a task of its own.
    private mutating func parseEvent(_ item: MarkdownLine.ListItem, _ line: MarkdownLine, at index: Int) -> Int {
        let context = FieldContext(day: result.file.day, options: result.options, isEvent: true)
        let parsed = TaskLineTokens(item: item, context: context)
        result.diagnostics += parsed.diagnostics
        guard let day = result.file.day, !parsed.fields.title.isEmpty else { return index + 1 }
        if parsed.fields.timeRange == nil { report(TypoDetector.unreadTime(atStartOf: item.text)) }
        if let until = parsed.fields.until, until < day, let token = parsed.lastToken(of: .until) {
            report(
                .error(token.range, PlanError("this event ends before it starts", help: "give a day from \(day) on")))
        }
        let body = TaskBody(below: index, line, in: text)
        let event = TaskLine(file: result.file, index: index, slot: .anytime, fields: parsed.fields, body: body)
        result.events.append(event)
        eventEnd = body.end
        return index + 1
    }

    private mutating func parseTimeEntry(_ item: MarkdownLine.ListItem?, _ line: MarkdownLine, at index: Int) {
        guard index >= timeEntryEnd, item?.text.isAtEnd != true else { return }
        guard let item else {
            guard (try? TimeEntrySyntax.parse(line.content)) != nil else { return }
            let reason = PlanError(
                "this time is not in a list item, so it does not count", help: "start the line with \"- \"")
            return report(
                .timeLog(line.content.remainingRange, reason, fix: .inserting("- ".utf8, at: line.content.index)))
        }
        do {
            guard let (entry, _) = try TimeEntrySyntax.parse(item.text) else {
                let reason = PlanError(
                    "this line of the time log does not start with a full range or a length, so it does not count",
                    help: "put the time first, and write it like 09:00-11:00 or 1h30m")
                return report(.timeLog(item.text.remainingRange, reason))
            }
            result.timeEntries.append((index, entry))
            timeEntryEnd = TaskBody.end(below: index, line, in: text)
        } catch {
            report(.timeLog(item.text.remainingRange, error))
        }
    }

    private mutating func reportTickedBlock(_ item: MarkdownLine.ListItem) {
        guard (try? TimeEntrySyntax.parse(item.text))?.entry.taskID != nil else { return }
        let reason = PlanError(
            "a checkbox makes this a task of its own, and no block",
            help: "remove the checkbox, and tick the task itself")
        report(.warning(item.text.remainingRange, reason))
    }

    /// Only a line that starts with a digit gets a warning, since the heading may be a person's own, above other text.
    private mutating func parseTimeBlock(_ item: MarkdownLine.ListItem?, _ line: MarkdownLine, at index: Int) {
        guard index >= timeEntryEnd else { return }
        let text = item?.text ?? line.content
        let entry = (try? TimeEntrySyntax.parse(text))?.entry
        guard let entry, entry.timeRange != nil, entry.minutes > .zero, entry.minutes <= Amount(24 * 60) else {
            guard item != nil, text.next?.isDigit == true else { return }
            let reason = PlanError(
                "this line does not start with a start and an end, so it pins no time",
                help: "write it like 09:00-11:00")
            return report(.warning(text.remainingRange, reason))
        }
        guard item != nil else {
            let reason = PlanError(
                "this block is not in a list item, so it pins no time", help: "start the line with \"- \"")
            return report(.warning(text.remainingRange, reason, fix: .inserting("- ".utf8, at: text.index)))
        }
        guard !entry.seemsReversed(dayStarts: result.options.dayStarts) else {
            let reason = PlanError("this block ends before it starts, so it pins no time", help: "correct the times")
            return report(.warning(text.remainingRange, reason))
        }
        result.timeBlocks.append((index, entry))
        timeEntryEnd = TaskBody.end(below: index, line, in: self.text)
    }

    private mutating func parseHabitEntry(_ item: MarkdownLine.ListItem?, _ line: MarkdownLine, at index: Int) -> Int {
        switch HabitEntryParser(item: item, in: result).parse(item?.text ?? line.content) {
        case .entry(let entry): result.habitEntries.append((index, entry))
        case .invalid(let diagnostic): report(diagnostic)
        case .prose: report(TypoDetector.malformedCheckbox(line))
        case .task(let warning):
            report(warning)
            if let item { return parseTask(item, line, at: index, slot: .anytime) }
        }
        return index + 1
    }
}
