import PlanModel

/// What is needed, besides a line's own bytes, to read its fields.
struct FieldContext: Sendable {
    /// The file's day, which stamps may leave out.
    var day: Day?
    var dateOrder: DateOrder?
    var dayStarts = ClockTime.midnight
    /// An event needs no box, and may have `until:`.
    var isEvent = false
}

extension FieldContext {
    init(day: Day?, dialect: Dialect) {
        self.init(day: day, dateOrder: dialect.dateOrder, dayStarts: dialect.dayStarts)
    }
}

/// A field of a task's line, in the order of writing. Most are written as their name, a colon and a value.
package enum Field: String, CaseIterable, Sendable {
    case window, priority, estimate, spent, tag, project, due, wait, after, remind, at, carry, until
    case added, started, done, moved, reopened, from, id

    /// The field that this word and a colon start.
    init?(key: String) {
        guard let field = Self.byKey[key] else { return nil }
        self = field
    }

    private static let byKey = Dictionary(
        uniqueKeysWithValues: allCases.filter { $0.lead.last == ":" }.map { ($0.rawValue, $0) })

    var lead: String {
        switch self {
        case .window: ""
        case .priority: "!"
        case .estimate: "~"
        case .tag: "#"
        case .id: "^"
        default: rawValue + ":"
        }
    }

    var rank: Int { Self.allCases.firstIndex(of: self) ?? 0 }

    /// A value that shows the right form.
    var example: String {
        switch self {
        case .spent: "50m"
        case .carry: "always or carry:once"
        case .remind: "13:45 or remind:-15m"
        case .wait: "2026-12-31 or wait:someday"
        case .due: "2026-12-31 or due:2026-12-31T17:00"
        case .until, .from: "2026-12-31"
        default: "08:02 or \(lead)2026-12-31T08:02"
        }
    }

    /// The value as it is written after `lead`. Tags, of which there can be many, have none.
    func value(in fields: TaskFields, context: FieldContext = FieldContext()) -> String? {
        func stamp(_ moment: Moment?) -> String? {
            guard let moment, let time = moment.time, moment == Moment(context.day ?? moment.date + 1, time),
                time >= context.dayStarts
            else { return moment?.description }
            return time.description
        }
        func name(_ text: String?) -> String? {
            text.map { $0.utf8.contains(.space) ? "\"\($0)\"" : $0 }
        }
        return switch self {
        case .window: fields.window?.description
        case .priority: fields.priority?.rawValue
        case .estimate: fields.estimate?.asMinutes
        case .spent: fields.spent?.asMinutes
        case .tag: nil
        case .project: name(fields.project)
        case .due: fields.due?.description
        case .wait: fields.wait?.description
        case .after: fields.after
        case .remind: fields.remind?.description
        case .at: name(fields.at)
        case .carry: fields.carry?.rawValue
        case .until: fields.until?.description
        case .added: stamp(fields.added)
        case .started: stamp(fields.started)
        case .done: stamp(fields.done)
        case .moved: stamp(fields.moved)
        case .reopened: stamp(fields.reopened)
        case .from: fields.from?.description
        case .id: fields.id
        }
    }

    /// Reads the value that follows `lead` into `fields`. False, with `fields` untouched, if it is not a whole word.
    func read(_ cursor: inout Cursor, into fields: inout TaskFields, context: FieldContext) throws(Refusal) -> Bool {
        func set<Value>(_ field: inout Value?, _ value: Value?) -> Bool {
            guard let value, cursor.isAtWordEnd else { return false }
            field = value
            return true
        }
        switch self {
        case .window: return set(&fields.window, try cursor.takeWindow())
        case .priority: return set(&fields.priority, Priority(rawValue: cursor.takeLetters()))
        case .estimate: return set(&fields.estimate, try? cursor.takeMinutes())
        case .spent: return set(&fields.spent, try cursor.takeMinutes())
        case .project: return set(&fields.project, cursor.takeName().flatMap { try? Names.project($0) })
        case .due: return set(&fields.due, try cursor.takeSpacedMoment(order: context.dateOrder))
        case .wait:
            if cursor.take("someday") { return set(&fields.wait, .someday) }
            return set(&fields.wait, try cursor.takeSpacedMoment(order: context.dateOrder).map { .until($0.date) })
        case .after: return set(&fields.after, cursor.takeID())
        case .remind: return set(&fields.remind, try cursor.takeReminder())
        case .at: return set(&fields.at, cursor.takeName())
        case .carry: return set(&fields.carry, Carry(rawValue: cursor.takeLetters()))
        case .until: return set(&fields.until, try cursor.takeDate(order: context.dateOrder))
        case .added: return set(&fields.added, try cursor.takeStamp(context))
        case .started: return set(&fields.started, try cursor.takeStamp(context))
        case .done: return set(&fields.done, try cursor.takeStamp(context))
        case .moved: return set(&fields.moved, try cursor.takeStamp(context))
        case .reopened: return set(&fields.reopened, try cursor.takeStamp(context))
        case .from: return set(&fields.from, try cursor.takeStamp(context))
        case .id: return set(&fields.id, cursor.takeID())
        case .tag:
            let start = cursor.index
            cursor.skipWord()
            guard Names.isTag(cursor.bytes[start..<cursor.index]) else { return false }
            fields.tags.append(cursor.plainText(start..<cursor.index))
            return true
        }
    }

    var isStamp: Bool { [.added, .started, .done, .moved, .reopened, .from].contains(self) }
}

extension Cursor {
    fileprivate mutating func takeID() -> String? {
        let start = index
        skipWord()
        return TaskID.isSpelt(bytes[start..<index]) ? text(start..<index) : nil
    }

    /// A word, or several in double quotes.
    fileprivate mutating func takeName() -> String? {
        let start = index
        if take("\""), skip(past: "\""), isAtWordEnd, index - start > 2 { return plainText(start + 1..<index - 1) }
        index = start
        skipWord()
        return index > start && !bytes[start..<index].contains { $0.isOne(of: "`\"") } ? plainText(start..<index) : nil
    }

    fileprivate mutating func takeStamp(_ context: FieldContext) throws(Refusal) -> Moment? {
        if let day = context.day, let time = try takeTime() {
            return Moment(at: time, during: day, startingAt: context.dayStarts)
        }
        return try takeSpacedMoment(order: context.dateOrder)
    }
}
