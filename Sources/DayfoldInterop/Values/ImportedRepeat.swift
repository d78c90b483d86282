import DayfoldLanguage
import DayfoldModel

/// How a task of another program repeats.
struct ImportedRepeat {
    /// The rule as the other program wrote it.
    let text: String
    /// This is nil if no routine has exactly the same days.
    var rule: Recurrence?
    var anchor = RoutineStart.Anchor.deadline
    var until: Day?
    /// The number of instances from the open one on.
    var count: Int?
    /// The zone of the task's time, if that is not the user's.
    var zone: String?

    init(_ text: String, rule: Recurrence?, anchor: RoutineStart.Anchor = .deadline) {
        self.text = text
        self.rule = rule
        self.anchor = anchor
    }

    /// Parses a rule in English as quick add does, with an end such as "until June" or "for 5 times".
    init(english text: String, in context: ImportContext) {
        self.init(text, rule: try? Recurrence.parse(text))
        guard rule == nil, let parsed = QuickAdd(fieldsOnly: text, context: context.phraseContext),
            parsed.understood.allSatisfy({ [.repeat, .count, .field(.until)].contains($0.part) })
        else { return }
        rule = parsed.recurrence
        until = parsed.until
        count = parsed.count
    }

    /// Parses an RRULE whose first instance is on `start`.
    init(icalRule text: String, start: Day, in context: ImportContext) {
        self.init(text, rule: nil, anchor: .start)
        guard let parsed = try? ICalRule(text, start: PlanDateTime(start)),
            Routine.validOccurrenceCounts.contains(parsed.count ?? 1), parsed.pattern.hours.isEmpty,
            parsed.pattern.minutes.isEmpty
        else { return }
        rule = Recurrence(parsed, from: PlanDateTime(start), weekStarts: context.settings.weekStarts)
        until = parsed.until.map { context.localTime(of: $0).date }
        count = parsed.count
    }
}

extension ParsedImport {
    /// Adds a task, or a routine if it is open and repeats. A finished instance only repeats the rule of the open one.
    mutating func add(_ task: ExchangeItem, repeating repeats: ImportedRepeat?, in context: ImportContext) {
        guard let repeats, !task.fields.checkbox.isClosed else { return tasks.append(task) }
        guard let rule = repeats.rule else { return add(task, withUnsupportedRule: repeats.text) }
        let start = RoutineStart(
            rule: rule, start: task.startDay, deadline: task.fields.due.map(context.localTime(of:)),
            anchor: repeats.anchor, today: context.today, settings: context.settings)
        var count = repeats.count
        if start.leavesOutInstance {
            tasks.append(task)
            count = count.map { $0 - 1 }
        } else {
            timeEntries += task.timeEntries
        }
        let isOver = count == 0 || (start.leavesOutInstance && start.since > repeats.until ?? start.since)
        guard !isOver else { return }
        var routine = makeRoutine(of: task, from: start)
        routine.timing.until = repeats.until.map { max($0, start.since) }
        routine.maxOccurrences = count
        routine.zone = repeats.zone
        routines.append(routine)
    }

    /// Adds a task whose repeat rule Dayfold cannot express. The task occurs once, and the rule becomes a note.
    mutating func add(_ task: ExchangeItem, withUnsupportedRule rule: String) {
        var task = task
        task.addNote("Repeats: \(rule)")
        tasks.append(task)
        warn("\(task.fields.title.quoted) comes once: no routine can repeat \(rule.quoted)", at: task.location)
    }

    /// Returns a routine with the values of `task`, and warns about those that a routine cannot have.
    mutating func makeRoutine(of task: ExchangeItem, from start: RoutineStart) -> Routine {
        var routine = Routine(task, repeating: start.recurrence)
        routine.timing.since = start.since
        routine.prototype.deadline = start.deadline
        warnAboutValuesLost(by: routine, from: task, lostDate: start.lostDate)
        return routine
    }

    mutating func warnAboutValuesLost(by routine: Routine, from task: ExchangeItem, lostDate: RoutineStart.Anchor?) {
        let fields = task.fields
        let isWaitLost = fields.wait != nil && fields.wait != task.startDay.map { .until($0) }
        let lost = [
            (lostDate == .start ? task.startDay : nil).map { "its start on \($0)" },
            (lostDate == .deadline ? fields.due : nil).map { "its deadline of \($0)" },
            (isWaitLost ? fields.wait : nil).map { "its wait until \($0)" },
            task.prerequisiteKeys.isEmpty ? nil : "its prerequisites",
            (routine.prototype.fields.reminder == nil ? fields.reminder : nil).map { "its reminder at \($0)" },
            fields.spent.map { "the \($0.formattedDuration) spent on it" },
        ].compactMap(\.self)
        guard !lost.isEmpty else { return }
        warn("\(fields.title.quoted) is a routine, without \(lost.joinedAsList(conjunction: "and"))", at: task.location)
    }
}

extension ExchangeItem {
    /// The day for which the task is planned, or else the one until which it waits.
    var startDay: Day? {
        if day == nil, case .until(let first) = fields.wait { first } else { day }
    }
}
