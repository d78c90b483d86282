import DayfoldLanguage
import DayfoldModel

/// Imports the CSV backup of TickTick.
struct TickTickImporter: TextImporter {
    private static let requiredHeadings = ["listname", "title", "taskid", "parentid"]

    let name = "ticktick"
    let aliases = ["dida"]
    let title = "TickTick"
    let fileExtensions = ["csv"]

    func recognizes(_ file: SourceText, by clue: ImportClue) -> Bool {
        clue == .firstLines && file.startMentions(Self.requiredHeadings)
    }

    func parse(_ file: SourceText, into result: inout ParsedImport, in context: ImportContext) throws -> String? {
        guard let table = try CSVTable(file, requiring: Self.requiredHeadings, preamble: ["date", "version", "status"])
        else { return nil }
        let dateColumns = ["startdate", "duedate", "createdtime", "completedtime"].map { table.column(named: [$0]) }
        let dates = try table.dateParser(for: dateColumns, in: context)
        var tree = TaskTree()
        var indices: [String: Int] = [:]
        var parentIDs: [String?] = []
        try table.readRows(into: &result) { row, result in
            let id = row.cell("taskid")
            let parentID = row.cell("parentid")
            tree.nodes.append(try TickTickRow(row: row, dates: dates).parse(warningIn: &result))
            if let id { indices[id] = parentIDs.count }
            parentIDs.append(parentID)
            try result.checkItemCount(at: row.location, adding: parentIDs.count)
        }
        for (index, id) in parentIDs.enumerated() { tree.nodes[index].parent = id.flatMap { indices[$0] } }
        try tree.add(to: &result, in: context)
        return title
    }
}

/// One task of a backup. Its `taskId` may be a mere row number, so it is not used to recognise the task again.
private struct TickTickRow {
    private static let priorities: [Int?: Priority?] = [0: nil, 1: .low, 3: .medium, 5: .high]
    private static let statuses: [Int?: Checkbox] = [0: .open, 1: .done, 2: .done, -1: .dropped]
    private static let checklistMarks: [Unicode.Scalar?: Checkbox] = ["▫": .open, "▪": .done]

    let row: TableRow
    let dates: ImportDateParser
    private var context: ImportContext { dates.context }

    func parse(warningIn result: inout ParsedImport) throws -> TaskTree.Node {
        row.ignore(
            "order", "columnorder", "viewmode", "ischecklist", "projectkind", "timezone", "isallday", "isfloating")
        var task = ExchangeItem(row.cell("title") ?? "", at: row.location)
        let status = row.cell("status") ?? "0"
        task.fields.checkbox = try Self.statuses[status.wholeNumber] ?? Checkbox(statusWord: status)
        task.fields.priority = row.cell("priority") { Self.priorities[$0.wholeNumber] } ?? nil
        let list = [row.cell("foldername"), row.cell("listname")].compactMap(\.self).joined(separator: "/")
        task.fields.project = list.isEmpty || list.folded == "inbox" ? nil : list
        task.fields.addedAt = try row.cell("createdtime").map(dates.parseLocal)
        let completed = try row.cell("completedtime").map(dates.parseLocal)
        task.fields.doneAt = task.fields.checkbox.isClosed ? completed : nil
        for tag in (row.cell("tags") ?? "").split(separator: ",") { task.addTag(String(tag)) }
        if let column = row.cell("columnname"), column.lookupKey != "notsectioned" { task.addTag(column) }
        if row.cell("kind")?.folded == "note" {
            task.fields.wait = .someday
            result.warn("\(task.fields.title.quoted) was a note, and is a task for someday", at: row.location)
        }
        readContent(into: &task)
        try readDates(into: &task)
        readReminders(into: &task)
        let repeats = row.cell("repeat").map { parseRepeat($0, from: task.day ?? context.today) }
        for note in row.takeUnreadAsNotes() { task.addNote(note) }
        return TaskTree.Node(task: task, repeats: repeats)
    }

    private func readContent(into task: inout ExchangeItem) {
        for line in row.cell("content")?.lines ?? [] {
            guard let checkbox = Self.checklistMarks[line.unicodeScalars.first] else {
                task.body.append(line)
                continue
            }
            task.addSubtask(String(line.dropFirst()), checkbox: checkbox, depth: 0)
        }
    }

    /// A task with one date is planned for it. A range within a day is a time range, and a longer one ends in a deadline.
    private func readDates(into task: inout ExchangeItem) throws(PlanError) {
        let end = try row.cell("duedate").map(parseDate)
        guard let start = try row.cell("startdate").map(parseDate) ?? end else { return }
        task.day = context.day(of: start)
        task.fields.timeRange = start.time.map { TimeRange(start: $0) }
        guard let end, end > start else { return }
        if let time = start.time, end.wallSeconds - start.wallSeconds < Seconds.day {
            task.fields.timeRange = TimeRange(start: time, end: end.time)
        } else if end.time != nil {
            task.fields.due = end
        } else if end.date - 1 > start.date {
            // A range of whole days ends at the midnight after its last day.
            task.fields.due = PlanDateTime(end.date - 1)
        }
    }

    /// Every date is written in UTC. A whole day or a floating time has to be read on the clock of the task's own zone.
    private func parseDate(_ text: String) throws(PlanError) -> PlanDateTime {
        func isSet(_ heading: String) -> Bool { row.cell(heading)?.folded == "true" }
        let written = try dates.parse(text)
        guard written.zone != nil else { return written.withoutPlaceholderTime }
        let zone = row.cell("timezone").flatMap(context.zoneNamed) ?? context.zone
        let own = PlanDateTime(wallSeconds: zone.wall(at: context.instant(of: written)))
        if isSet("isallday") || (row.cell("isallday") == nil && own.time == .midnight) { return PlanDateTime(own.date) }
        return isSet("isfloating") ? own : context.localTime(of: written)
    }

    /// Each line is an offset from the task's start, which for a whole day is its midnight.
    private func readReminders(into task: inout ExchangeItem) {
        for text in row.cell("reminder")?.lines ?? [] {
            guard task.fields.reminder == nil, let day = task.day,
                case .duration(let days, let seconds) = ICalLength(duration: text.trimmed)
            else {
                task.addNote("Reminder: \(text)")
                continue
            }
            let start = task.fields.timeRange.map {
                PlanDateTime(at: $0.start, during: day, dayStarts: context.settings.dayStarts)
            }
            task.setReminder(
                atWall: (start ?? PlanDateTime(day)).wallSeconds + days * Seconds.day + seconds, isEvent: false,
                in: context)
        }
    }

    /// `TT_WORKDAY` picks a month's first or last working day. TickTick's other additions have no equivalent.
    private func parseRepeat(_ text: String, from start: Day) -> ImportedRepeat {
        var parts = text.uppercased().dropFirst(text.uppercased().hasPrefix("RRULE:") ? 6 : 0).split(separator: ";")
        if let index = parts.firstIndex(where: { $0.hasPrefix("TT_WORKDAY=") }) {
            parts[index] = "BYDAY=MO,TU,WE,TH,FR;BYSETPOS=" + parts[index].dropFirst("TT_WORKDAY=".count)
            parts.removeAll { $0.hasPrefix("BYMONTHDAY=") }
        }
        return ImportedRepeat(icalRule: parts.joined(separator: ";"), start: start, in: context)
    }
}
