import DayfoldLanguage
import DayfoldModel
import DayfoldSupport

/// Imports the CSV file of a Todoist project. A backup is a zip with one such file for each project.
struct TodoistImporter: TextImporter {
    private static let requiredHeadings = ["type", "content", "priority", "indent"]

    let name = "todoist"
    let title = "Todoist"
    let exampleTitle: String? = "Todoist"
    let fileExtensions = ["csv"]

    func recognizes(_ file: SourceText, by clue: ImportClue) -> Bool {
        clue == .firstLines && file.startMentions(Self.requiredHeadings)
    }

    func parse(_ file: SourceText, into result: inout ParsedImport, in context: ImportContext) throws -> String? {
        guard let table = try CSVTable(file, requiring: Self.requiredHeadings) else { return nil }
        let dates = try table.dateParser(for: ["date", "deadline"].map { table.column(named: [$0]) }, in: context)
        var parser = TodoistParser(project: Self.projectName(of: file), dates: dates)
        try table.readRows(into: &result) { row, result in try parser.read(row, into: &result) }
        for (name, location) in parser.emptySections {
            result.warn("the section \(name.quoted) has no task, and is left out", at: location)
        }
        try parser.tree.add(to: &result, in: context)
        return title
    }

    /// Only the file's name says which project it holds, as in `Garden [2203306140].csv`.
    private static func projectName(of file: SourceText) -> String? {
        guard file.hasTableExtension else { return nil }
        var words = String(file.name.lastPathPart.dropLast(".csv".count)).words
        if words.count > 1, let last = words.last, last.hasPrefix("["), last.hasSuffix("]") { words.removeLast() }
        let name = words.joined(separator: " ")
        let isGeneric = name.folded == "inbox" || ["todoist", "export"].contains(where: name.folded.containsSubstring)
        return name.isEmpty || isGeneric ? nil : name
    }
}

/// Reads the rows of one project in order. A row belongs to the section and the less indented task above it.
private struct TodoistParser {
    /// In the file, 1 is the most urgent, and 4 is no priority. Todoist's API counts the other way.
    private static let priorities: [Int?: Priority?] = [1: .high, 2: .medium, 3: .low, 4: nil]

    /// A date without a year that is this far from today may come from a backup of another year.
    private static let daysUntilDoubtful = 300

    let project: String?
    private let dates: ImportDateParser
    private var context: ImportContext { dates.context }
    private(set) var tree = TaskTree()
    private var section: String?
    /// The sections that have no task so far, in order.
    private(set) var emptySections: [(name: String, location: ImportLocation)] = []
    /// The last task, and the tasks that it is nested in.
    private var ancestors: [(indent: Int, node: Int)] = []

    init(project: String?, dates: ImportDateParser) {
        self.project = project
        self.dates = dates
    }

    mutating func read(_ row: TableRow, into result: inout ParsedImport) throws {
        row.ignore("author", "datelang", "deadlinelang", "iscollapsed", "timezone")
        let content = row.cell("content") ?? ""
        switch row.cell("type")?.folded ?? "task" {
        case "task": try readTask(content, from: row, into: &result)
        case "section":
            section = content
            emptySections.append((content, row.location))
            ancestors = []
        case "note":
            guard let owner = ancestors.last?.node else {
                throw PlanError("the comment \(content.quoted) belongs to no task", help: "copy it into the project")
            }
            let day = row.cell("date").map { (try? dates.parseLocal($0))?.date.description ?? $0 }
            tree.nodes[owner].task.addNote((day.map { "\($0): " } ?? "") + Self.linkingAttachment(in: content))
        case "meta": row.takeUnreadAsNotes()
        case let type: throw PlanError("\(type.quoted) is not a type of row", help: "use task, section or note")
        }
    }

    private mutating func readTask(_ content: String, from row: TableRow, into result: inout ParsedImport) throws {
        let words = content.words
        let isLabel = { (word: String) in word.hasPrefix("@") && word.count > 1 }
        let title = words.allSatisfy(isLabel) ? words : words.filter { !isLabel($0) }
        var task = ExchangeItem(title.joined(separator: " "), at: row.location)
        if emptySections.last?.name == section { _ = emptySections.popLast() }
        task.fields.project = project
        task.fields.priority = row.cell("priority") { Self.priorities[$0.wholeNumber] } ?? nil
        for tag in [section].compactMap(\.self) + words.filter(isLabel) { task.addTag(tag) }
        task.addNote(row.cell("description") ?? "")
        let repeats = readDates(of: row, into: &task, warningIn: &result)
        readDuration(of: row, into: &task)
        let indent = row.cell("indent", parsedBy: \.wholeNumber) ?? 1
        for note in row.takeUnreadAsNotes() { task.addNote(note) }
        while let last = ancestors.last, last.indent >= indent { ancestors.removeLast() }
        tree.nodes.append(TaskTree.Node(task: task, repeats: repeats, parent: ancestors.last?.node))
        ancestors.append((indent, tree.nodes.count - 1))
        try result.checkItemCount(at: row.location, adding: tree.nodes.count)
    }

    private func readDuration(of row: TableRow, into task: inout ExchangeItem) {
        let unit = row.cell("durationunit")?.folded ?? "minute"
        guard let text = row.cell("duration") else { return }
        guard unit == "minute", let minutes = try? Amount.parseMinutes(text) else {
            return task.addNote("Duration: \(text) \(unit)")
        }
        task.fields.estimate = minutes
    }

    /// Todoist's date is the day to do a task on, in the words that the user typed.
    private func readDates(of row: TableRow, into task: inout ExchangeItem, warningIn result: inout ParsedImport)
        -> ImportedRepeat?
    {
        func read(_ heading: String, allowsRule: Bool) -> QuickAdd? {
            guard let text = row.cell(heading.folded) else { return nil }
            // A spreadsheet may have rewritten the date.
            let exact = (try? dates.parseLocal(text))?.withoutPlaceholderTime
            guard let parsed = parse(exact.map { "\($0.date) \($0.time?.description ?? "")" } ?? text),
                allowsRule || (parsed.day != nil && parsed.recurrence == nil)
            else {
                task.addNote("\(heading): \(text)")
                result.warn("\(text.quoted) is not understood, so it is a note", at: row.location)
                return nil
            }
            if exact == nil, let day = parsed.day, abs(context.today.distance(to: day)) > Self.daysUntilDoubtful,
                !text.containsSubstring("\(day.components.year)")
            {
                result.warn("\(text.quoted) is read as \(day), but may be in another year", at: row.location)
            }
            return parsed
        }
        if let deadline = read("Deadline", allowsRule: false), let day = deadline.day {
            task.fields.due = PlanDateTime(day, deadline.fields.timeRange?.start)
        }
        guard let parsed = read("Date", allowsRule: true) else { return nil }
        let day = parsed.day ?? context.today
        let zone = parsed.fields.timeRange == nil ? nil : foreignZone(of: row)
        task.day = day
        task.region = parsed.region
        task.fields.timeRange = parsed.fields.timeRange
        guard let rule = parsed.recurrence else {
            task.fields.due = task.fields.due ?? parsed.until.map { PlanDateTime($0) }
            if let zone, let range = parsed.fields.timeRange {
                let local = context.localTime(of: PlanDateTime(day, range.start, zone: .named(zone)))
                let end = range.end.map { context.localTime(of: PlanDateTime(day, $0, zone: .named(zone))) }
                task.day = context.day(of: local)
                task.fields.timeRange = local.time.map { TimeRange(start: $0, end: end?.time) }
            }
            return nil
        }
        if parsed.day == nil, rule.dependsOnStart, !rule.isAfterDone {
            result.warn(
                "Todoist does not export the next day of \(task.fields.title.quoted), so check it", at: row.location)
        }
        task.day = rule.firstDay(onOrAfter: day, weekStarts: context.settings.weekStarts)
        var repeats = ImportedRepeat(row.cell("date") ?? "", rule: rule, anchor: .start)
        repeats.until = parsed.until
        repeats.count = parsed.count
        repeats.zone = parsed.zone ?? zone
        return repeats
    }

    /// Returns the row's zone if its clocks differ from the user's, now or in half a year.
    private func foreignZone(of row: TableRow) -> String? {
        guard let name = row.cell("timezone"), let zone = context.zoneNamed(name) else { return nil }
        return [context.now, context.now + 26 * Seconds.week].allSatisfy { zone.offset($0) == context.zone.offset($0) }
            ? nil : name
    }

    /// A date without a year is in the current year, even if it has passed. "Every weekend" is every Saturday.
    private func parse(_ text: String) -> QuickAdd? {
        var phrases = context.phraseContext
        let words = text.folded.words.map { ["weekend": "saturday", "@": "at", "ev": "every"][$0] ?? $0 }
        if words.contains(where: { $0.count >= 3 && Month.number(parsing: $0) != nil && $0 != "mon" }) {
            phrases.today = TimeUnit.year.period(containing: phrases.today, weekStarts: .monday).lowerBound
        }
        let parsed = QuickAdd(fieldsOnly: words.joined(separator: " "), context: phrases)
        let dateParts: Set<QuickAdd.Part> = [.day, .region, .repeat, .count, .field(.time), .field(.until)]
        return parsed?.understood.allSatisfy { dateParts.contains($0.part) } == true ? parsed : nil
    }

    /// Replaces `[[file {…}]]` at the end of a comment with a Markdown link.
    private static func linkingAttachment(in comment: String) -> String {
        let opening = "[[file "
        guard comment.hasSuffix("]]"), let start = comment.indices.first(where: { comment[$0...].hasPrefix(opening) }),
            let file = try? JSONNode.parse(
                Array(comment[start...].dropFirst(opening.count).dropLast(2).utf8), file: ""),
            let address = file.first?["file_url"]?.text
        else { return comment }
        return comment[..<start] + "[\(file.first?["file_name"]?.text ?? "Attachment")](\(address))"
    }
}
