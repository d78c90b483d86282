import DayfoldLanguage
import DayfoldModel

/// One value of a task or an event in an import or an export, which converts to and from text.
package enum ItemField: Hashable, Sendable {
    case title, status, day, region, bucket, start, end, tags, completed, notes
    /// A field that is exchanged just as the table of fields describes it.
    case field(TaskField)

    /// The first columns of every CSV export. Programs rely on their positions, so this list never changes.
    static let fixedColumns: [ItemField] = [
        .title, .status, .day, .region, .bucket, .start, .end, .field(.priority), .field(.due), .field(.estimate),
        .field(.spent), .tags, .field(.project), .field(.wait), .field(.after), .field(.remind), .field(.at),
        .field(.carry), .field(.added), .completed, .notes, .field(.id),
    ]
    /// The editable fields that have no fixed column. Every exporter writes them after its other values, and
    /// only if they are used, so that a new field does not change the export of a plan that lacks it.
    static let additional = TaskField.editable(except: .time, .tag).map(field).filter { !fixedColumns.contains($0) }
    static let all = fixedColumns + additional

    /// The name of the CSV column, the key in JSON or todo.txt, or the end of the `X-DAYFOLD-` property.
    package var name: String {
        switch self {
        case .title: "title"
        case .status: "status"
        case .day: "day"
        case .region: "region"
        case .bucket: "bucket"
        case .start: "start"
        case .end: "end"
        case .tags: "tags"
        case .completed: "completed"
        case .notes: "notes"
        case .field(let field): field.rawValue
        }
    }

    var isDate: Bool {
        guard case .field(let field) = self else { return self == .day || self == .completed }
        return switch field.storage {
        case .day, .deadline, .timestamp, .wait: true
        default: false
        }
    }

    package func text(of item: ExchangeItem) -> String? {
        switch self {
        case .title: item.fields.title
        case .status: (Status.allCases.first { $0.checkbox == item.fields.checkbox } ?? .open).rawValue
        case .day: item.day?.description
        case .region: item.region == .anytime ? nil : item.region?.rawValue
        case .bucket: item.bucket?.rawValue
        case .start: item.fields.timeRange?.start.description
        case .end: item.fields.timeRange?.end?.description
        case .tags: item.fields.tags.isEmpty ? nil : item.fields.tags.joined(separator: ", ")
        case .completed: item.fields.checkbox.isClosed ? item.fields.doneAt?.description : nil
        case .notes: item.body.isEmpty ? nil : item.body.joined(separator: "\n")
        case .field(let field): field.text(in: item.fields)
        }
    }

    /// Parse fields in the order of `all`, because some depend on earlier ones: `end` needs `start`, for example.
    func parse(_ text: String, into item: inout ExchangeItem, dates: ImportDateParser) throws(PlanError) {
        switch self {
        case .title: item.fields.title = text
        case .status: item.fields.checkbox = try Checkbox(statusWord: text)
        case .day: item.schedule(at: try dates.parseLocal(text), in: dates.context)
        case .region: item.region = text.lookupKey == "backlog" ? nil : try Region.parse(text)
        case .bucket: item.bucket = try Bucket.parse(text)
        case .start:
            guard let range = try? TimeRange.parse(text) else {
                return try Self.day.parse(text, into: &item, dates: dates)
            }
            item.fields.timeRange = range
        case .end: Self.parseEnd(text, into: &item)
        case .tags: for name in Self.splitTags(text) { item.addTag(String(name)) }
        case .completed: try Self.parseCompletion(text, into: &item, dates: dates)
        case .notes: item.addNote(text)
        case .field(.priority): item.fields.priority = try Self.parsePriority(text)
        case .field(let field): try Self.parse(text, as: field.storage, into: &item, dates: dates)
        }
    }

    private static func parse(
        _ text: String, as storage: TaskField.Storage, into item: inout ExchangeItem, dates: ImportDateParser
    ) throws(PlanError) {
        switch storage {
        case .text(let property), .projectName(let property): item.fields[property] = text
        case .keyword(let property, let type, _): item.fields[property] = try type.parse(text).rawValue
        case .duration(let property): item.fields[property] = try Amount.parseDuration(text)
        case .day(let property): item.fields[property] = try dates.parseLocal(text).date
        case .timeRange(let property): item.fields[property] = try TimeRange.parse(text)
        case .taskID(let property): item.fields[property] = try parseID(text)
        case .deadline(let property): item.fields[property] = try parseDeadline(text, dates: dates)
        case .timestamp(let property): item.fields[property] = try dates.parseLocal(text)
        case .wait(let property):
            item.fields[property] =
                text.lookupKey == "someday" ? .someday : .until(try dates.parseLocal(text).date)
        case .reminder(let property): item.fields[property] = try Reminder.parse(text)
        case .tags: try tags.parse(text, into: &item, dates: dates)
        case .prerequisites:
            for id in text.split(separator: ",") { item.fields.addPrerequisites([try parseID(String(id).trimmed)]) }
        }
    }

    private static func parseEnd(_ text: String, into item: inout ExchangeItem) {
        guard let start = item.fields.timeRange?.start, let end = try? ClockTime.parse(text) else {
            return item.addNote("End: \(text)")
        }
        item.fields.timeRange = TimeRange(start: start, end: end)
    }

    private static func parsePriority(_ text: String) throws(PlanError) -> Priority? {
        switch text.lookupKey {
        case "h", "a", "1", "p1", "highest", "urgent": .high
        case "m", "b", "2", "p2", "normal", "med": .medium
        case "l", "c", "3", "p3", "lowest": .low
        case "none", "0", "4", "p4": nil
        default: try Priority.parse(text)
        }
    }

    private static func parseDeadline(_ text: String, dates: ImportDateParser) throws(PlanError) -> PlanDateTime {
        let due = try dates.parse(text)
        if case .named = due.zone { return due }
        return dates.isExact ? due : dates.context.localTime(of: due).withoutPlaceholderTime
    }

    /// Tags are separated by punctuation if the text has any, and otherwise by spaces.
    private static func splitTags(_ text: String) -> [Substring] {
        let hasPunctuation = text.contains { ",;|".contains($0) }
        return text.split { hasPunctuation ? ",;|".contains($0) : $0.isWhitespace }
    }

    private static func parseID(_ text: String) throws(PlanError) -> String {
        guard TaskID.isValid(ArraySlice(text.utf8)) else {
            throw PlanError("\(text.quoted) is not an id", help: "use letters from a to z, digits and hyphens")
        }
        return text
    }

    /// A column named "completed" may hold either a date or a word such as "yes".
    private static func parseCompletion(_ text: String, into item: inout ExchangeItem, dates: ImportDateParser)
        throws(PlanError)
    {
        let checkbox = try? Checkbox(statusWord: text)
        if checkbox == nil { item.fields.doneAt = try dates.parseLocal(text) }
        if !item.fields.checkbox.isClosed, checkbox != .open { item.fields.checkbox = checkbox ?? .done }
    }
}
