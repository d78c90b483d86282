/// Something to be reminded of, once, between two instants on the wall clock.
package struct Alert: Sendable {
    package enum Kind: String, Sendable {
        case task, overdue, event, habit, timer, summary, region, review
    }

    package let kind: Kind
    /// The id of its task or event, or the name of its habit or region.
    package let subject: String
    package let task: PlanTask?
    package let event: Event?
    package let from: Int
    /// After this it is of no use, even to a device that has been asleep.
    package let until: Int
    /// What it is remembered by. A task that is given a new time has a new one.
    package let key: String

    /// `setFor` stands in the key for a `from` that moves on with the days.
    package init(
        _ kind: Kind, _ subject: String, task: PlanTask? = nil, event: Event? = nil, from: Int, until: Int,
        setFor: String? = nil
    ) {
        self.kind = kind
        self.subject = subject
        self.task = task
        self.event = event
        self.from = from
        self.until = until
        key = "\(kind.rawValue) \(setFor ?? Moment(wall: from).description) \(subject)"
    }

    /// What a snooze holds back: all alerts about one thing.
    package var topic: String { Self.topic(kind == .overdue ? .task : kind, subject) }

    package static func topic(_ kind: Kind, _ subject: String) -> String { "\(kind.rawValue) \(subject)" }

    package static func parts(ofTopic topic: String) -> (kind: Kind, subject: String)? {
        let name = topic.utf8.prefix { $0 != UInt8(ascii: " ") }
        return Kind(rawValue: String(decoding: name, as: UTF8.self)).map {
            ($0, String(decoding: topic.utf8.dropFirst(name.count + 1), as: UTF8.self))
        }
    }
}

extension Timetable {
    /// The alerts whose time has come and is not over, most pressing first. `habits` are those still to do today.
    package func alerts(habits: [(name: String, time: ClockTime)]) -> [Alert] {
        let (today, reminders) = (book.today, settings.reminders)
        // An offset can reach back from a later day.
        let ahead = today + 1...today + 8
        let tasks = (book.live + book.computed(in: ahead)).filter { book.isPending($0) && !book.isHeld($0) }
        var alerts = tasks.compactMap(alert(for:)) + events.events(in: today...ahead.upperBound).compactMap(alert(for:))
        for task in tasks where reminders.tellsOverdue && task.effectivePriority == .high && isOverdue(task) {
            alerts.append(Alert(.overdue, task.id, task: task, from: dueInstant(of: task) ?? now.wall, until: .max))
        }
        alerts += habits.map { Alert(.habit, $0.name, from: instant($0.time, during: today), until: end(of: today)) }
        let hasTasks = book.rows(on: today).progress.total > 0
        // The morning has its summary.
        for region in Region.timed.dropFirst() where reminders.tellsRegions && !openTasks(in: region).isEmpty {
            guard let span = settings.span(of: region, on: today) else { continue }
            alerts.append(Alert(.region, region.rawValue, from: span.lowerBound, until: span.upperBound))
        }
        if let time = reminders.summary, hasTasks || !events.events(in: today...today).isEmpty {
            let from = instant(time, during: today)
            alerts.append(
                Alert(
                    .summary, "", from: from,
                    until: max(settings.span(of: .morning, on: today)?.upperBound ?? 0, from + 3600)))
        }
        if let time = reminders.review, hasTasks {
            alerts.append(Alert(.review, "", from: instant(time, during: today), until: end(of: today)))
        }
        func order(_ alert: Alert) -> (Int, Int) {
            (alert.event != nil ? 0 : alert.task?.effectivePriority.rank ?? Priority.allCases.count, alert.from)
        }
        return alerts.filter { $0.from <= now.wall && now.wall < $0.until }.sorted { order($0) < order($1) }
    }

    /// An alert about a topic again, unless it has been dealt with since. `habits` are those still to do today.
    package func alert(about topic: String, habits: [String], from: Int) -> Alert? {
        guard let (kind, subject) = Alert.parts(ofTopic: topic) else { return nil }
        let (task, event) = (kind == .task ? book[subject] : nil, kind == .event ? events[subject] : nil)
        let isOpen =
            switch kind {
            case .task, .overdue: task?.isOpen == true
            case .event:
                event.map { !$0.isCancelled && $0.span?.upperBound ?? end(of: $0.days.upperBound) > now.wall } == true
            case .habit: habits.contains(subject)
            case .timer: false
            case .summary, .region, .review: now.wall < from + 43200
            }
        return isOpen ? Alert(kind, subject, task: task, event: event, from: from, until: .max) : nil
    }

    private func alert(for task: PlanTask) -> Alert? {
        guard task.status == .open else { return nil }
        let day = task.plannedDay
        let start = day.flatMap { day in task.fields.window.map { instant($0.start, during: day) } }
        let from: Int?
        switch task.fields.remind {
        case .at(let time):
            let own = (day ?? deadline(task)?.day(startingAt: settings.dayStarts)).map { instant(time, during: $0) }
            // In the Backlog, one that has no day, or whose day is long gone, is told when that time next comes.
            guard let own, now.wall < own + 86400 else {
                return Alert(
                    .task, task.id, task: task, from: instant(time, during: book.today), until: .max,
                    setFor: own.map { Moment(wall: $0).description } ?? time.description)
            }
            from = own
        case .before(let minutes): from = (start ?? dueInstant(of: task)).map { $0 - minutes.rounded * 60 }
        case nil: from = start.map { $0 - settings.reminders.before.rounded * 60 }
        }
        return from.map { Alert(.task, task.id, task: task, from: $0, until: max($0, start ?? $0) + 86400) }
    }

    private func alert(for event: Event) -> Alert? {
        let day = event.days.lowerBound
        let from: Int?
        switch event.line.fields.remind {
        case .at(let time): from = instant(time, during: day)
        case .before(let minutes): from = (event.span?.lowerBound ?? end(of: day - 1)) - minutes.rounded * 60
        case nil: from = event.span.map { $0.lowerBound - settings.reminders.before.rounded * 60 }
        }
        return from.map {
            Alert(.event, event.id, event: event, from: $0, until: max(event.span?.upperBound ?? end(of: day), $0 + 60))
        }
    }

    /// Today's, in the order of the screen.
    package func openTasks(in region: Region) -> [PlanTask] {
        book.rows(on: book.today).filter { $0.slot.region == region && $0.task.isOpen && !book.isWaiting($0.task) }.map(
            \.task)
    }

    /// The open tasks that can be done at a place now.
    package func tasks(at place: String, fold: (String) -> String) -> [PlanTask] {
        book.ordered(book.live).filter { task in
            book.isPending(task) && !book.isHeld(task) && task.place.day ?? book.today == book.today
                && task.fields.at.map(fold) == fold(place)
        }
    }
}
