import PlanModel

/// A place in a file that is imported.
package struct Origin: Hashable, Sendable {
    package let file: String
    /// From 1.
    package let line: Int

    package init(_ file: String, line: Int = 1) {
        self.file = file
        self.line = line
    }

    package func problem(_ reason: Refusal, severity: Problem.Severity = .error) -> Problem {
        Problem(file: file, line: line, severity: severity, reason: reason)
    }

    package func problem(_ message: String, help: String) -> Problem { problem(Refusal(message, help: help)) }

    /// Runs `read`, and gives this place to a refusal.
    func placing<Value>(_ read: () throws -> Value) throws -> Value {
        do { return try read() } catch let refusal as Refusal { throw problem(refusal) }
    }
}

/// Something that could not be carried over as it was.
package struct Omission: Hashable, Sendable {
    package let origin: Origin
    package let message: String

    package init(_ origin: Origin, _ message: String) {
        self.origin = origin
        self.message = message
    }
}

/// A task or an event, apart from any file of the plan.
package struct Item: Sendable {
    /// It has an id only if it comes from a Dayfold plan.
    package var fields: TaskFields
    package var day: Day?
    package var region: Region?
    package var bucket: Bucket?
    /// Its notes and subtasks, as lines of Markdown.
    package var body: [String] = []
    /// What the other program calls it, and the one that it waits for.
    package var key: String?
    package var afterKey: String?
    package var origin: Origin

    package init(_ title: String, at origin: Origin) {
        fields = TaskFields(title: title)
        self.origin = origin
    }

    package init(_ fields: TaskFields, notes: [String], subtasks: [Subtask]) {
        self.init(fields.title, at: Origin(""))
        self.fields = fields
        body = notes
        for subtask in subtasks {
            addSubtask(subtask.title, box: subtask.box, depth: subtask.depth)
            body += subtask.notes.map { $0.isEmpty ? "" : String(repeating: "  ", count: subtask.depth + 1) + $0 }
        }
    }

    mutating func addSubtask(_ title: String, box: Box, depth: Int) {
        let mark = Box.marks.first { $0.value == box }?.key ?? " "
        body.append(String(repeating: "  ", count: min(max(depth, 0), 30)) + "- [\(mark)] \(title.oneLine)")
    }

    mutating func note(_ text: String) {
        if !text.trimmed.isEmpty { body += text.lines }
    }

    /// What cannot be a tag is kept as a note.
    mutating func tag(_ name: String) {
        let bytes = name.trimmed.utf8.drop { $0.isOne(of: "#@") }.map {
            $0.isLetter || $0.isDigit || $0 >= 0x80 || $0.isOne(of: "_-/") ? $0 : UInt8(ascii: "-")
        }
        guard let tag = try? Names.tag(String(decoding: bytes, as: UTF8.self).oneLine.words.joined(separator: "-"))
        else { return note(bytes.isEmpty ? "" : "Tag: \(name)") }
        fields.addTags([tag])
    }
}

extension Box {
    static let marks: KeyValuePairs<Character, Box> = ["x": .done, "X": .done, "-": .dropped, "/": .started]
}

/// A habit with its history.
package struct HabitHistory: Sendable {
    package var habit: Habit
    package var log: [Day: [HabitEntry]] = [:]
    package let origin: Origin

    package init(_ habit: Habit, at origin: Origin) {
        self.habit = habit
        self.origin = origin
    }

    package mutating func add(_ value: HabitEntry.Value, on day: Day, at time: ClockTime? = nil, note: String = "") {
        log[day, default: []].append(HabitEntry(habit: habit.name, time: time, value: value, note: note))
    }
}

/// All that was read from another program's files.
package struct Intake: Sendable {
    package var kinds: [ImportKind] = []
    package var tasks: [Item] = []
    package var events: [Item] = []
    /// One with an id comes from a Dayfold plan.
    package var routines: [Routine] = []
    package var habits: [HabitHistory] = []
    package var countdowns: [Countdown] = []
    /// The entries of the YAML files as Dayfold's own JSON holds them, for the readers of those files.
    package var definitions: [(origin: Origin, document: JSONNode)] = []
    package var health: HealthLog?
    package var dayScore: Int?
    package var omissions: [Omission] = []

    init() {}

    mutating func omit(_ message: String, at origin: Origin) { omissions.append(Omission(origin, message)) }

    /// A task whose way to repeat Dayfold lacks comes once, with that as a note.
    mutating func add(_ task: Item, withUnknownRule rule: String) {
        var task = task
        task.note("Repeats: \(rule)")
        tasks.append(task)
        omit("\(task.fields.title.quoted) comes once: no routine can repeat \(rule.quoted)", at: task.origin)
    }

    /// An open task that repeats, from its deadline or else its own day.
    mutating func add(_ task: Item, repeating rule: Recurrence, in locality: Locality) {
        var (task, until) = (task, task.fields.until)
        task.fields.until = nil
        var routine = Routine(task, rule)
        var waitsUntil: Day?
        if case .until(let day) = task.fields.wait { waitsUntil = day }
        routine.terms.since = task.fields.due.map(locality.day) ?? task.day ?? waitsUntil ?? locality.today
        if let last = until, let since = routine.terms.since { until = max(last, since) }
        routine.terms.until = until
        routines.append(routine)
        if task.afterKey != nil || (task.fields.wait != nil && waitsUntil != routine.terms.since) {
            omit("\(task.fields.title.quoted) is a routine, which cannot wait for a day or a task", at: task.origin)
        }
    }
}

extension Routine {
    /// A routine has no project, so that becomes a tag.
    init(_ item: Item, _ rule: Recurrence) {
        var item = item
        if let project = item.fields.project { item.tag(project) }
        var blueprint = Blueprint(item.fields)
        (blueprint.region, blueprint.bucket) = (item.region, item.bucket)
        (blueprint.dueTime, blueprint.notes) = (item.fields.due?.time, item.body)
        self.init(id: item.fields.id ?? "", blueprint, Terms(rule))
        (terms.window, source) = (item.fields.window, (item.origin.file, item.origin.line - 1))
    }

    /// What each of its occurrences has.
    package var item: Item {
        var item = Item(blueprint.fields, notes: blueprint.notes, subtasks: blueprint.subtasks)
        (item.region, item.bucket) = (blueprint.region, blueprint.bucket)
        return item
    }
}
