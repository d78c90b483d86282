/// The rules for when reminders are due. docs/how-to/reminders.md lists them.
extension Timetable {
    /// Occurrences and events up to this many days ahead are checked, since a `remind:` offset can reach back to today.
    private static let lookaheadDays = 8
    /// A snoozed summary, region or review alert is dropped this many seconds after its snooze ends.
    private static let snoozedDayAlertLifetime = 12 * ClockTime.secondsPerHour

    /// Returns the alerts that are due now, most urgent first. `habits` are the habits that are still to do today.
    package func alerts(habits: [(name: String, time: ClockTime)], tasksAtRisk: [PlanTask] = []) -> [Alert] {
        let today = tasks.today
        let lastDay = today + Self.lookaheadDays
        let pending = (tasks.activeAndOpenTasks + tasks.computedTasks(in: today + 1...lastDay)).filter {
            tasks.isPending($0) && !tasks.isHeld($0)
        }
        var alerts = pending.compactMap(alert(for:))
        alerts += events.events(in: today...lastDay).compactMap(alert(for:))
        alerts += pinnedBlocks.filter { $0.isActive && $0.task?.isTimerRunning != true }.map(alert(for:))
        // On a day away, only what the user has given a time or a reminder of its own gets through.
        let isWorkingDay = !settings.isAway(on: today)
        if isWorkingDay, settings.reminders.announcesOverdueTasks { alerts += pending.compactMap(overdueAlert(for:)) }
        if isWorkingDay { alerts += tasksAtRisk.map(riskAlert(for:)) }
        alerts += habits.map {
            Alert(.habit, subject: $0.name, from: instant($0.time, during: today), until: end(of: today))
        }
        if isWorkingDay, settings.reminders.announcesRegions { alerts += regionAlerts }
        if isWorkingDay { alerts += summaryAndReviewAlerts }
        return alerts.filter { $0.from <= now.wallSeconds && now.wallSeconds < $0.until }.sorted {
            (Self.urgency(of: $0), $0.from) < (Self.urgency(of: $1), $1.from)
        }
    }

    /// Returns the alert that repeats a snoozed topic from an instant on, or nil if the topic has been dealt with.
    /// `habits` are the names of the habits that are still to do today.
    package func snoozedAlert(topic: String, habits: [String], from: Int) -> Alert? {
        guard let (kind, subject) = Alert.components(ofTopic: topic) else { return nil }
        let task = kind == .task || kind == .risk ? tasks[subject] : nil
        let event = kind == .event ? events[subject] : nil
        let isStillRelevant =
            switch kind {
            case .task, .overdue, .risk: task?.isOpen == true
            case .event: event.map(isUpcomingOrUnderWay) == true
            case .block:
                pinnedBlock(forAlert: subject).map { $0.isActive && $0.span.upperBound > now.wallSeconds } == true
            case .habit: habits.contains(subject)
            case .timer, .countdown: false
            case .summary, .region, .review: now.wallSeconds < from + Self.snoozedDayAlertLifetime
            }
        return isStillRelevant ? Alert(kind, subject: subject, task: task, event: event, from: from, until: .max) : nil
    }

    private func isUpcomingOrUnderWay(_ event: Event) -> Bool {
        let eventEnd = event.span?.upperBound ?? end(of: event.days.upperBound)
        return !event.isCancelled && eventEnd > now.wallSeconds
    }

    /// Returns a key that is lowest for the most urgent alerts: events, then tasks by priority, and then the rest.
    /// Tasks of high priority rank with events.
    private static func urgency(of alert: Alert) -> Int {
        if alert.event != nil { return 0 }
        return alert.task?.effectivePriority.sortOrder ?? Priority.allCases.count
    }

    /// Returns the instant of a task's reminder, or nil if it has none or lacks the day or the time that it counts from.
    package func reminderInstant(of task: PlanTask) -> Int? {
        switch task.fields.reminder {
        case .at(let time):
            let day = task.plannedDay ?? deadline(task)?.planDay(dayStarts: settings.dayStarts)
            return day.map { instant(time, during: $0) }
        case .before(let minutes): return reminderReference(of: task).map { $0 - minutes.rounded * 60 }
        case .on(let date, let time): return PlanDateTime(date, time).wallSeconds
        case nil: return plannedStart(of: task).map { $0 - settings.reminders.leadTime.rounded * 60 }
        }
    }

    /// Returns the instant that a reminder such as `-15m` counts from.
    package func reminderReference(of task: PlanTask) -> Int? { plannedStart(of: task) ?? dueInstant(of: task) }

    /// Returns the instant of an event's reminder. An all-day event has one only if it asks for it.
    package func reminderInstant(of event: Event) -> Int? {
        let day = event.days.lowerBound
        let start = event.span?.lowerBound
        return switch event.line.fields.reminder {
        case .at(let time): instant(time, during: day)
        case .before(let minutes): (start ?? end(of: day - 1)) - minutes.rounded * 60
        case .on(let date, let time): PlanDateTime(date, time).wallSeconds
        case nil: start.map { $0 - settings.reminders.leadTime.rounded * 60 }
        }
    }

    private func plannedStart(of task: PlanTask) -> Int? {
        guard let day = task.plannedDay, let time = task.fields.timeRange?.start else { return nil }
        return instant(time, during: day)
    }

    private func alert(for task: PlanTask) -> Alert? {
        guard task.status == .open else { return nil }
        let scheduled = reminderInstant(of: task)
        let isLongPast = scheduled.map { now.wallSeconds >= $0 + ClockTime.secondsPerDay } ?? true
        if case .at(let time) = task.fields.reminder, isLongPast {
            // A Backlog task that has no day, or whose day is long past, alerts once when that time next comes.
            let keyTime = scheduled.map { PlanDateTime(wallSeconds: $0).description } ?? time.description
            return Alert(
                .task, subject: task.id, task: task, from: instant(time, during: tasks.today), until: .max,
                keyTime: keyTime)
        }
        guard let from = scheduled else { return nil }
        let until = max(from, plannedStart(of: task) ?? from) + ClockTime.secondsPerDay
        return Alert(.task, subject: task.id, task: task, from: from, until: until)
    }

    private func overdueAlert(for task: PlanTask) -> Alert? {
        guard task.effectivePriority == .high, isOverdue(task), let due = dueInstant(of: task) else { return nil }
        return Alert(.overdue, subject: task.id, task: task, from: due, until: .max)
    }

    /// The key has the deadline and not the time, so each deadline alerts once, however long it stays at risk.
    private func riskAlert(for task: PlanTask) -> Alert {
        Alert(
            .risk, subject: task.id, task: task, from: now.wallSeconds, until: .max,
            keyTime: deadline(task)?.description)
    }

    private func alert(for block: PinnedBlock) -> Alert {
        Alert(
            .block, subject: Self.alertSubject(of: block), task: block.task,
            from: block.span.lowerBound - settings.reminders.leadTime.rounded * 60, until: block.span.upperBound)
    }

    /// Returns the block that an alert's subject names.
    package func pinnedBlock(forAlert subject: String) -> PinnedBlock? {
        pinnedBlocks.first { Self.alertSubject(of: $0) == subject }
    }

    /// A block's id would change when another is put in front of it, so its start names it.
    private static func alertSubject(of block: PinnedBlock) -> String {
        PlanDateTime(wallSeconds: block.span.lowerBound).description
    }

    private func alert(for event: Event) -> Alert? {
        guard let from = reminderInstant(of: event) else { return nil }
        // The alert lasts at least a minute, so that a check once a minute cannot miss it.
        let until = max(event.span?.upperBound ?? end(of: event.days.lowerBound), from + 60)
        return Alert(.event, subject: event.id, event: event, from: from, until: until)
    }

    /// An alert for the start of the afternoon and of the evening, if they have tasks. The morning has the summary.
    private var regionAlerts: [Alert] {
        Region.timed.dropFirst().compactMap { region in
            guard !openTasks(in: region).isEmpty, let span = settings.wallInterval(of: region, on: tasks.today) else {
                return nil
            }
            return Alert(.region, subject: region.rawValue, from: span.lowerBound, until: span.upperBound)
        }
    }

    private var summaryAndReviewAlerts: [Alert] {
        let today = tasks.today
        let hasTasks = tasks.rows(on: today).progress.total > 0
        var alerts: [Alert] = []
        if let time = settings.reminders.summaryTime, hasTasks || !events.events(in: today...today).isEmpty {
            let from = instant(time, during: today)
            let morningEnd = settings.wallInterval(of: .morning, on: today)?.upperBound ?? 0
            alerts.append(
                Alert(.summary, subject: "", from: from, until: max(morningEnd, from + ClockTime.secondsPerHour)))
        }
        if let time = settings.reminders.reviewTime, hasTasks {
            alerts.append(Alert(.review, subject: "", from: instant(time, during: today), until: end(of: today)))
        }
        return alerts
    }
}
