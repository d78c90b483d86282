import PlanModel
import PlanText

extension Draft {
    /// With a way to repeat, it is a routine, and the event is its first occurrence.
    package mutating func addEvent(_ request: AddRequest) throws -> (event: Event, routine: RoutineView?) {
        let reading = try request.reading(in: plan, isEvent: true)
        if reading.recurrence != nil || request.routine[.repeat] != nil {
            let routine = try addRoutine(request, reading, kind: .event)
            guard let event = plan.events(matching: routine.routine.id, on: routine.coming.first).first else {
                throw Refusal.neverOccurs
            }
            return (event, routine)
        }
        if let key = [RoutineKey.since, .count, .zone].first(where: {
            request.routine[$0] != nil || ($0 == .count && reading.count != nil)
        }) {
            throw Refusal(
                "\(key.rawValue) is for an event that repeats",
                help: "say how, as in \"every monday\", or leave it out")
        }
        var blueprint = Blueprint(try request.fields(of: reading, in: plan))
        blueprint.region = reading.region
        blueprint.shapeAsEvent(plan.settings)
        let day = try request.place.day.map { try plan.day($0) } ?? reading.day ?? plan.today
        var fields = blueprint.fields
        fields.until = try lastDay(
            request.routine[.until]
                ?? reading.understood.first { $0.part == .until }.map {
                    $0.words.words.dropFirst().joined(separator: " ")
                }, from: day)
        let id = newID()
        fields.id = id
        let page = page(plan.file(of: day))
        var block = try TaskBlock(fields, for: page, isEvent: true)
        request.changes.applyNotes(to: &block)
        try save(page.addingEvent(block))
        return (try concludeEvent(id, verb: "event add"), nil)
    }

    /// Changes one event, and of a routine, only that occurrence. On another `day`, or with a new start, it keeps its length.
    package mutating func setEvent(
        _ reference: String, on: String?, _ changes: TaskChanges, day phrase: String?, until: String?
    ) throws -> Event {
        let event = try written(plan.event(reference, on: on))
        let (line, first) = (event.line, event.days.lowerBound)
        let day = try phrase.map { try plan.day($0) } ?? first
        var fields = line.fields
        try changes.apply(to: &fields, of: nil, in: plan)
        if let old = line.fields.window, let end = old.end, let new = fields.window, new.end == nil {
            fields.window = Window(
                start: new.start, end: ClockTime(seconds: new.start.seconds + end.seconds(after: old.start)))
        }
        fields.until =
            try until.map { try lastDay($0, from: day) }
            ?? fields.until.map { min($0 + first.distance(to: day), Day.all.upperBound) }
        (fields.id, fields.box) = (event.id, event.isCancelled ? .open : fields.box)
        var block = TaskBlock(line, in: page(line.file), isEvent: true)
        var trace = block
        try block.update { $0 = fields }
        changes.applyNotes(to: &block)
        guard day != first else {
            try save(page(line.file).replacingEvent(line, with: block))
            return try concludeEvent(event.id, verb: "event set")
        }
        // Tasks that are indented under it stay on their day, under a `[>]`.
        if line.subtasks.isEmpty {
            try trace.reduceToTrace(id: event.id)
        } else {
            let notes = block.notes
            block.removeBody()
            block.adopt(notes: notes[...], subtasks: [])
            try trace.update { ($0.box, $0.id) = (.movedOn, event.id) }
        }
        var destination = page(plan.file(of: day))
        if let stale = destination.events.first(where: {
            $0.fields.id == event.id && $0.fields.box == .movedOn && !$0.hasBody
        }) {
            destination = try destination.replacingEvent(stale, with: nil)
        }
        try block.transfer(to: destination)
        try save(destination.addingEvent(block))
        try save(
            page(line.file).replacingEvent(
                line, with: event.occurrence?.day == first || !line.subtasks.isEmpty ? trace : nil))
        return try concludeEvent(event.id, verb: "event set")
    }

    /// Its line stays, with `[-]`.
    package mutating func cancelEvent(_ reference: String) throws -> Event {
        let event = try written(plan.event(reference))
        var block = TaskBlock(event.line, in: page(event.line.file), isEvent: true)
        try block.update { ($0.box, $0.id) = (.dropped, event.id) }
        try save(page(event.line.file).replacingEvent(event.line, with: block))
        return try concludeEvent(event.id, verb: "skip")
    }

    /// An occurrence, and an event with tasks under it, are only cancelled. Returns it as it was.
    package mutating func removeEvent(_ reference: String, on: String?) throws -> Event {
        let event = try plan.event(reference, on: on)
        try event.requireWritable()
        if event.occurrence?.day == event.days.lowerBound || !event.line.subtasks.isEmpty {
            _ = try cancelEvent(event.id)
        } else {
            try save(page(event.line.file).replacingEvent(event.line, with: nil))
        }
        label = "event rm \(event.title.quoted)"
        return event
    }

    private mutating func written(_ event: Event) throws -> Event {
        try event.requireWritable()
        guard event.isComputed else { return event }
        try save(page(plan.file(of: event.days.lowerBound)).writing(event))
        return try concludeEvent(event.id, verb: "")
    }

    private mutating func concludeEvent(_ id: String, verb: String) throws -> Event {
        try settle()
        guard let event = plan.events[id] else {
            throw Refusal("this event would not read back", help: "nothing was written; use an editor")
        }
        label = "\(verb) \(event.title.quoted)"
        return event
    }

    private func lastDay(_ phrase: String?, from first: Day) throws -> Day? {
        guard let phrase, !phrase.meansNone else { return nil }
        let last = try plan.phrasing.days(phrase, notBefore: first).upperBound
        guard last >= first else {
            throw Refusal("this event ends before it starts", help: "give a last day from \(first) on")
        }
        return last == first ? nil : last
    }
}

extension Blueprint {
    /// An event has a start and an end where a task has a region and an estimate.
    mutating func shapeAsEvent(_ settings: Settings) {
        if let window = fields.window, window.end == nil, let minutes = fields.estimate, minutes < Amount(1440) {
            (fields.window, fields.estimate) = (
                Window(start: window.start, end: ClockTime(seconds: window.start.seconds + minutes.rounded * 60)), nil
            )
        } else if fields.window == nil, let span = region.flatMap({ settings.span(of: $0, on: Day(number: 0)) }) {
            fields.window = Window(start: ClockTime(seconds: span.lowerBound), end: ClockTime(seconds: span.upperBound))
        }
        (region, bucket) = (nil, nil)
    }
}
