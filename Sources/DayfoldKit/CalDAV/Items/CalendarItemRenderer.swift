import DayfoldInterop
import DayfoldModel

/// Turns items of the plan into iCalendar lines.
///
/// An app may discard an edit whose ETag is out of date, so nothing here depends on the time of day or on today.
struct CalendarItemRenderer {
    private let plan: PlanSnapshot
    private let timetable: Timetable
    let context: ImportContext

    init(_ plan: PlanSnapshot) {
        self.plan = plan
        timetable = plan.timetable
        context = plan.clock.importContext(settings: plan.settings)
    }

    func lines(of item: CalendarItem, uid: String, parentUID: String?) -> ObjectLines {
        var values = values(of: item)
        values.parentUID = parentUID
        if !plan.settings.reminders.isEnabled { values.alarm = nil }
        var lines = ObjectLines(values, uid: uid, in: context)
        switch item {
        case .countdown(let saved) where saved.countdown.isYearly: lines.repeatYearly(from: saved.countdown.date)
        case .series(let series):
            var cancelled: Set<Day> = []
            var changed: [Day: ObjectValues] = [:]
            for event in plan.events.writtenEvents where event.occurrence?.series === series && plan.isInSeries(event) {
                guard let date = event.occurrence?.date else { continue }
                if event.isCancelled { cancelled.insert(date) } else { changed[date] = self.values(of: event) }
            }
            lines.repeatAs(
                series, from: plan.firstDay(of: series), cancelled: cancelled.subtracting(changed.keys),
                changed: changed,
                in: context)
        default: break
        }
        return lines
    }

    private func values(of item: CalendarItem) -> ObjectValues {
        var values = ObjectValues(item.kind, title: "")
        switch item {
        case .task(let task): return self.values(of: task)
        case .event(let event, _): return self.values(of: event)
        case .series(let series): return plan.firstEvent(of: series).map(self.values(of:)) ?? values
        case .subtask(let index, let task):
            let subtask = task.subtasks[index]
            values.title = subtask.title
            values.notes = subtask.notes
            values.status = Status.allCases.first { $0.checkbox == subtask.checkbox } ?? .open
        case .habit(let status):
            values.title = status.habit.name
            values.notes = [status.briefProgressText]
            values.status = status.isDone ? .done : .open
            values.end = PlanDateTime(status.date)
            let lastEntry = plan.entries(of: status.habit, on: status.date).compactMap(\.time).last
            values.completedAt =
                lastEntry.map { PlanDateTime(at: $0, during: status.date, dayStarts: plan.settings.dayStarts) }
                ?? values.end
            values.alarm = plan.trackedHabit(status.habit).reminderTime(dayStarts: plan.settings.dayStarts).map {
                .at(PlanDateTime(at: $0, during: status.date, dayStarts: plan.settings.dayStarts))
            }
        case .block(let block):
            values.title = block.title
            values.start = PlanDateTime(wallSeconds: block.span.lowerBound)
            values.end = PlanDateTime(wallSeconds: block.span.upperBound)
            values.alarm = .afterStart(-plan.settings.reminders.leadTime.rounded * 60)
        case .countdown(let saved):
            values.title = saved.countdown.title
            values.start = PlanDateTime(saved.countdown.date)
            values.end = PlanDateTime(min(saved.countdown.date + 1, Day.all.upperBound))
        }
        return values
    }

    private func values(of task: PlanTask) -> ObjectValues {
        var values = ObjectValues(.task, fields: task.fields, notes: task.notes)
        values.status = task.status
        values.priority = task.fields.priority
        values.createdAt = task.fields.addedAt
        values.completedAt = task.fields.doneAt ?? task.line.day.map { PlanDateTime($0) }
        values.start = plan.dayShownToApps(of: task).map { day in
            task.fields.timeRange.map { PlanDateTime(at: $0.start, during: day, dayStarts: plan.settings.dayStarts) }
                ?? PlanDateTime(day)
        }
        // Apple's Reminders shows only the deadline, so the planned day stands in for a missing one.
        values.end = plan.deadline(of: task) ?? values.start
        values.alarm = timetable.reminderInstant(of: task).map { .at(PlanDateTime(wallSeconds: $0)) }
        values.place = plan.settings.place(named: task.fields.location)
        return values
    }

    private func values(of event: Event) -> ObjectValues {
        var values = ObjectValues(.event, fields: event.line.fields, notes: event.line.notes)
        let start = event.span.map { PlanDateTime(wallSeconds: $0.lowerBound) } ?? PlanDateTime(event.days.lowerBound)
        let latest = PlanDateTime(Day.all.upperBound).wallSeconds
        values.status = event.isCancelled ? .dropped : .open
        values.start = start
        values.end =
            event.span.map { PlanDateTime(wallSeconds: min($0.upperBound, max(latest, $0.lowerBound))) }
            ?? PlanDateTime(min(event.days.upperBound + 1, Day.all.upperBound))
        values.alarm = timetable.reminderInstant(of: event).map { .afterStart($0 - start.wallSeconds) }
        return values
    }
}

extension ObjectValues {
    fileprivate init(_ kind: Kind, fields: TaskFields, notes: [String]) {
        self.init(kind, title: fields.title)
        self.notes = notes
        tags = fields.tags
        location = fields.location
    }
}

extension PlanSnapshot {
    /// An unfinished task keeps its past day, so that neither midnight nor `rollover` changes its ETag.
    func dayShownToApps(of task: PlanTask) -> Day? {
        if let day = task.place.day ?? task.line.day { return day }
        guard let day = task.plannedDay, let movedAt = task.fields.movedAt, day < Day.all.upperBound else { return nil }
        return movedAt == PlanDateTime(day + 1, settings.dayStarts) ? day : nil
    }
}
