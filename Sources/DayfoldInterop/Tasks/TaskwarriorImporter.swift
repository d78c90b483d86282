import DayfoldLanguage
import DayfoldModel
import DayfoldSupport

/// Imports what Taskwarrior's `task export` writes.
struct TaskwarriorImporter: JSONImporter {
    let name = "taskwarrior"
    let title = "Taskwarrior"
    let exampleTitle: String? = "Taskwarrior"

    func recognizes(_ file: SourceJSON) -> Bool {
        file.nodes.isEmpty || file.firstRecordHas("description") || file.firstRecordHas("uuid")
    }

    func parse(_ file: SourceJSON, into result: inout ParsedImport, in context: ImportContext) throws {
        try TaskwarriorParser(file: file, dates: ImportDateParser(context)).parse(into: &result)
    }
}

/// Parses one export.
private struct TaskwarriorParser {
    private static let bookkeepingKeys = ["id", "urgency", "modified", "recur", "parent", "mask", "imask", "rtype"]
    private static let priorities: [String?: Priority] = ["H": .high, "M": .medium, "L": .low]

    let file: SourceJSON
    let dates: ImportDateParser
    private var context: ImportContext { dates.context }

    func parse(into result: inout ParsedImport) throws {
        let nodes = file.nodes
        var children = Dictionary(grouping: nodes.indices.filter { nodes[$0]["parent"]?.text != nil }) {
            nodes[$0]["parent"]?.text ?? ""
        }
        let templates = nodes.indices.filter { nodes[$0]["recur"]?.text != nil && nodes[$0]["parent"] == nil }
        // A filtered export may have children without their template. Each child holds the rule too, so one can stand
        // in.
        let templateIDs = Set(templates.map { nodes[$0].uuid })
        let standIns = children.filter { !templateIDs.contains($0.key) }.compactMap {
            $0.value.first { nodes[$0].isOpen }
        }
        var imported: Set<Int> = []
        for index in templates.filter({ nodes[$0].isOpen }) + standIns.sorted() {
            let record = file.record(at: index)
            let own = children.removeValue(forKey: (record.node["parent"] ?? record.node["uuid"])?.text ?? "") ?? []
            imported.insert(index)
            try result.read(record) { result in
                let isRepresented = try addRecurring(record, children: own.map { nodes[$0] }, to: &result)
                imported.formUnion(zip(own, isRepresented).compactMap { $1 ? $0 : nil })
            }
        }
        try file.readRecords(except: imported, into: &result) { record, result in
            result.tasks.append(try parseTask(record))
        }
    }

    /// Adds a template as a routine, or as a single task if Dayfold cannot express its rule. Returns for each child
    /// whether it needs no task of its own.
    private func addRecurring(_ template: JSONRecord, children: [JSONNode], to result: inout ParsedImport) throws
        -> [Bool]
    {
        let text = template["recur"] ?? ""
        guard let period = TaskwarriorPeriod(text) else {
            var task = try parseTask(template)
            let next = children.firstIndex { $0.isPlainChild(of: template.node) }
            if let next { task.fields.due = try parseDate(children[next]["due"]?.text)?.withoutPlaceholderTime }
            result.add(task, withUnsupportedRule: text)
            return children.indices.map { $0 == next }
        }
        let until = try parseDate(template["until"])?.date
        let task = try parseTask(template)
        let series = TaskwarriorSeries(
            template: task, rule: period.rule, due: try template["due"].map(dates.parse),
            childCount: template["mask"]?.count ?? 0, until: until, context: context)
        let firstIndex = template.node["imask"]?.integer.map { max($0, 0) } ?? 0
        let members = try children.map { child in
            TaskwarriorSeries.Child(
                due: try child["due"]?.text.map(dates.parse),
                index: child["imask"]?.integer.flatMap { $0 >= firstIndex ? $0 - firstIndex : nil },
                isPlain: child.isPlainChild(of: template.node))
        }
        if period.isApproximate {
            result.warn(
                "\(task.fields.title.quoted) repeats \(period.rule), where Taskwarrior counts \(text.quoted) in days",
                at: task.location)
        }
        return series.addRoutine(for: members, to: &result)
    }

    private func parseDate(_ text: String?) throws(PlanError) -> PlanDateTime? { try text.map(dates.parseLocal) }

    /// The keys that Dayfold has no field for, such as those that the user has defined, become notes.
    private func parseTask(_ record: JSONRecord) throws -> ExchangeItem {
        guard let title = record["description"] else {
            throw PlanError("this task has no description", help: "run \"task export\" again")
        }
        record.ignore(Self.bookkeepingKeys + ["status", "start"])
        var task = ExchangeItem(title, at: record.location)
        task.key = record["uuid"]
        task.fields.checkbox = record.node.checkbox
        task.fields.project = record["project"]?.escaping([".": "/"])
        task.fields.priority = Self.priorities[record.node["priority"]?.text]
        if task.fields.priority != nil { record.ignore("priority") }
        try parseDates(of: record, into: &task)
        for annotation in record.records("annotations") {
            let day = try parseDate(annotation["entry"]).map { "\($0.date): " } ?? ""
            task.addNote("- " + day + (annotation["description"] ?? annotation.node.summary))
        }
        for tag in record.value("tags")?.listItems ?? [] { task.addTag(tag) }
        task.prerequisiteKeys = record.value("depends")?.listItems ?? []
        for (key, node) in record.takeUnread() {
            let date = node.text.flatMap { $0.hasSuffix("Z") ? PlanDateTime(compact: $0.utf8) : nil }
            let text = date.map { context.localTime(of: $0).withoutPlaceholderTime.description } ?? node.summary
            task.addNote("\(key): \(text)")
        }
        return task
    }

    private func parseDates(of record: JSONRecord, into task: inout ExchangeItem) throws(PlanError) {
        task.fields.addedAt = try parseDate(record["entry"])
        let end = try parseDate(record["end"])
        task.fields.doneAt = task.fields.checkbox.isClosed ? end : nil
        task.fields.due = try parseDate(record["due"])?.withoutPlaceholderTime
        if let day = try parseDate(record["wait"])?.date {
            // Taskwarrior writes "someday" as the last date that it can store, which depends on its version.
            let isSomeday = day.components.year > 9000 || "\(day)".hasPrefix("2038-01-1")
            task.fields.wait = isSomeday ? .someday : .until(day)
        }
        if let scheduled = try parseDate(record["scheduled"]) { task.schedule(at: scheduled, in: context) }
    }
}

/// These members interpret a node as a Taskwarrior record.
extension JSONNode {
    fileprivate var uuid: String? { self["uuid"]?.text }
    fileprivate var isOpen: Bool { !checkbox.isClosed }

    fileprivate var checkbox: Checkbox {
        switch self["status"]?.text {
        case "completed": .done
        case "deleted": .dropped
        default: self["start"] == nil ? .open : .started
        }
    }

    /// A list is either an array, or a string with commas.
    fileprivate var listItems: [String] { text?.split(separator: ",").map(String.init) ?? items.map(\.summary) }

    /// Returns whether this child is open and has no value of its own, so that the routine can represent it.
    fileprivate func isPlainChild(of template: JSONNode) -> Bool {
        let bookkeeping: Set = [
            "uuid", "id", "status", "entry", "modified", "due", "urgency", "parent", "recur", "rtype", "mask", "imask",
        ]
        let keys = Set((members + template.members).map(\.key)).subtracting(bookkeeping)
        return isOpen
            && keys.allSatisfy { key in
                switch key {
                // A child's dates are the template's, shifted to its own day.
                case "wait", "scheduled", "until": self[key] == nil || template[key] != nil
                case "tags", "depends": Set(self[key]?.listItems ?? []) == Set(template[key]?.listItems ?? [])
                default: self[key]?.summary == template[key]?.summary
                }
            }
    }
}
