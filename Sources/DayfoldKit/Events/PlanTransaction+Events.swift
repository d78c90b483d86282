import DayfoldFormat
import DayfoldLanguage
import DayfoldModel

extension PlanTransaction {
    mutating func addEvent(_ request: AddRequest) throws -> AddedEvent {
        try request.requireOnlyPartsOfEvents()
        let parsed = try request.parseText(in: plan, isEvent: true)
        if let words = parsed.doubtfulDateInTitle {
            warnings.append(PlanWarning(AddedTask.hint(aboutDateInTitle: words)))
        }
        guard request.repeats(parsed) else {
            return AddedEvent(event: try addSingleEvent(request, parsed), routine: nil)
        }
        let view = try addRoutine(request, parsed, kind: .event)
        guard let event = plan.events(matching: view.routine.id, on: view.upcomingDays.first).first else {
            throw PlanError.neverOccurs
        }
        return AddedEvent(event: event, routine: view)
    }

    mutating func update(_ event: Event, with changes: EventChanges) throws -> Event {
        guard !changes.isEmpty else { return event }
        try changes.details.requireOnly(TaskField.ofEvents, of: "an event")
        let event = try materialize(event)
        let day = try plan.day(changes.day ?? .day(event.days.lowerBound))
        let fields = try fields(of: event, changedBy: changes, movingTo: day)
        return try revise(event, on: day) { block in
            try block.update { $0 = fields }
            changes.details.applyNotes(to: &block)
        }
    }

    /// Edits an event's lines, moves them if `day` is not its first day, and returns the event as it then is.
    @discardableResult
    mutating func revise(_ event: Event, on day: Day, _ change: (inout TaskBlock) throws -> Void) throws -> Event {
        let event = try materialize(event)
        var block = block(of: event)
        try change(&block)
        if day == event.days.lowerBound {
            try replace(event, with: block)
        } else {
            try move(event, as: block, to: day)
        }
        return try finishChange(toEvent: event.id, verb: "event set")
    }

    /// Marks an event's line with `[-]`.
    @discardableResult
    mutating func cancel(_ event: Event) throws -> Event {
        let event = try materialize(event)
        var block = block(of: event)
        try block.setCheckbox(.dropped, id: event.id)
        try replace(event, with: block)
        return try finishChange(toEvent: event.id, verb: "skip")
    }

    mutating func remove(_ event: Event) throws {
        try event.requireWritable()
        if event.needsLineOnItsDay { try cancel(event) } else { try replace(event, with: nil) }
        label = "event rm \(event.title.quoted)"
    }

    private mutating func addSingleEvent(_ request: AddRequest, _ parsed: QuickAdd) throws -> Event {
        var routineValues = request.routine
        routineValues[.count] = routineValues[.count] ?? parsed.count?.description
        if let field = [RoutineField.since, .count, .zone, .except, .missed].first(where: { routineValues[$0] != nil })
        {
            throw PlanError.needsRepeatRule(field, noun: "an event")
        }
        var prototype = TaskPrototype(try request.fields(of: parsed, in: plan))
        prototype.region = request.place.region ?? parsed.region
        prototype.convertToEvent(settings: plan.settings)
        let day = try plan.day(request.place.day ?? parsed.day.map(DayInput.day))
        // The words after "until" are parsed again, because they count from the event's first day and not from today.
        let untilWords = parsed.understood.first { $0.part == .field(.until) }?.words.words ?? []
        let isBareEnd = ["until", "till", "to", "through"].contains(untilWords.first?.folded)
        let lastDayPhrase = request.routine[.until] ?? (isBareEnd ? untilWords.dropFirst().joined(separator: " ") : nil)
        let id = newID()
        var fields = prototype.fields
        fields.until = try (lastDayPhrase.map(DayInput.phrase) ?? parsed.until.map(DayInput.day)).flatMap {
            try lastDay($0, from: day)
        }
        fields.id = id
        let file = markdownFile(for: plan.file(of: day))
        var block = try TaskBlock(fields, for: file, isEvent: true)
        request.details.applyNotes(to: &block)
        try save(file.addingEvent(block))
        return try finishChange(toEvent: id, verb: "event add")
    }

    private func fields(of event: Event, changedBy changes: EventChanges, movingTo day: Day) throws -> TaskFields {
        let old = event.line.fields
        var fields = old
        try changes.details.apply(to: &fields, of: nil, in: plan)
        if let range = fields.timeRange, range.end == nil { fields.timeRange = old.timeRange.moved(to: range.start) }
        if let input = changes.lastDay {
            fields.until = try lastDay(input, from: day)
        } else {
            fields.until = old.until.map { min($0 + event.days.lowerBound.distance(to: day), Day.all.upperBound) }
        }
        fields.id = event.id
        if event.isCancelled { fields.checkbox = .open }
        return fields
    }

    /// Writes the event's new lines into another day. Tasks that are indented under it stay behind, under a `[>]`.
    private mutating func move(_ event: Event, as changed: TaskBlock, to day: Day) throws {
        var moved = changed
        var trace = block(of: event)
        if event.line.subtasks.isEmpty {
            try trace.reduceToTrace(id: event.id)
        } else {
            moved.removeBody()
            moved.append(notes: changed.notes[...], subtasks: [])
            try trace.setCheckbox(.movedOn, id: event.id)
        }
        var destination = markdownFile(for: plan.file(of: day))
        let oldTrace = destination.events.first {
            $0.fields.id == event.id && $0.fields.checkbox == .movedOn && !$0.hasBody
        }
        if let oldTrace { destination = try destination.replacingEvent(oldTrace, with: nil) }
        try moved.transfer(to: destination)
        try save(destination.addingEvent(moved))
        try replace(event, with: event.needsLineOnItsDay ? trace : nil)
    }

    private func block(of event: Event) -> TaskBlock {
        TaskBlock(event.line, in: markdownFile(for: event.line.file), isEvent: true)
    }

    private mutating func replace(_ event: Event, with block: TaskBlock?) throws {
        try save(markdownFile(for: event.line.file).replacingEvent(event.line, with: block))
    }

    /// Returns the event with a line that can be edited. An occurrence that was only computed gets one.
    private mutating func materialize(_ event: Event) throws -> Event {
        try event.requireWritable()
        guard event.isComputed else { return event }
        try save(markdownFile(for: plan.file(of: event.days.lowerBound)).addingLine(for: event))
        return try finishChange(toEvent: event.id, verb: "")
    }

    /// Applies the pending edits, labels the change, and returns the event as it then is.
    mutating func finishChange(toEvent id: String, verb: String) throws -> Event {
        try applyEdits()
        guard let event = plan.events[id] else {
            throw PlanError("this event would not read back", help: "nothing was written; use an editor")
        }
        label = "\(verb) \(event.title.quoted)"
        return event
    }

    /// Returns the value for `until:`, which is nil for an event of one day.
    private func lastDay(_ input: DayInput, from first: Day) throws -> Day? {
        let last: Day
        switch input {
        case .day: last = try plan.day(input)
        case .phrase(let text) where text.isNoneKeyword: return nil
        case .phrase(let text): last = try plan.phraseContext.parseDays(text, notBefore: first).upperBound
        }
        guard last >= first else {
            throw PlanError("this event ends before it starts", help: "give a last day from \(first) on")
        }
        return last == first ? nil : last
    }
}

extension Event {
    /// Without a line on its day, an occurrence would be computed again, and tasks under an event would be lost.
    fileprivate var needsLineOnItsDay: Bool { occurrence?.day == days.lowerBound || !line.subtasks.isEmpty }

    fileprivate func requireWritable() throws(PlanError) {
        guard isReadOnly else { return }
        throw PlanError(
            "\(title.quoted) belongs to \(line.file.path), which is read-only",
            help: "change it in the program that keeps that calendar")
    }
}

extension TaskPrototype {
    /// Replaces the region and the estimate, which only tasks have, by a start and an end.
    mutating func convertToEvent(settings: Settings) {
        let minutesPerDay = Amount(24 * 60)
        if let range = fields.timeRange, range.end == nil, let minutes = fields.estimate, minutes < minutesPerDay {
            let end = ClockTime(seconds: range.start.seconds + minutes.rounded * 60)
            fields.timeRange = TimeRange(start: range.start, end: end)
            fields.estimate = nil
        } else if fields.timeRange == nil, let region,
            let seconds = settings.wallInterval(of: region, on: Day(daysSinceEpoch: 0))
        {
            fields.timeRange = TimeRange(
                start: ClockTime(seconds: seconds.lowerBound), end: ClockTime(seconds: seconds.upperBound))
        }
        region = nil
        bucket = nil
    }
}
