/// The tasks that recent days left unfinished.
extension TaskCollection {
    /// After a break of more days than this, the work from before it is no longer on anyone's mind.
    package static let maxLeftoverDays = 7

    /// Yesterday, or else the days since the last one that had working hours, so that Monday remembers Friday.
    package var daysSinceLastWorkingDay: ClosedRange<Day> {
        let weekdays = Set(settings.allHours[settings.indexOfHours(forNames: [])].periods.flatMap(\.weekdays))
        let recent = today - Self.maxLeftoverDays...today - 1
        let last = recent.last { weekdays.contains($0.weekday) && !settings.isAway(on: $0) }
        return (last ?? today - 1)...today - 1
    }

    /// Returns the tasks that some past days left open and that nobody has decided about since, the latest day first.
    /// `rollover` is no decision, and its timestamp is the start of the following day.
    package func leftovers(of days: ClosedRange<Day>) -> [DayRow] {
        let rows = rowsByDay(in: days)
        return days.reversed().flatMap { day in
            let nextMorning = PlanDateTime(day + 1, settings.dayStarts).wallSeconds
            return rows[day, default: []].filter { row in
                let task = row.task
                return task.place == .backlog && task.isOpen && task.plannedDay == day && !isHeld(task)
                    && (task.fields.movedAt?.wallSeconds ?? .min) <= nextMorning
            }
        }
    }

    /// The Must-Dos and the started tasks that the last working day left open, which `today` and `next` bring up.
    package var importantLeftovers: [DayRow] {
        leftovers(of: daysSinceLastWorkingDay).filter { $0.slot.bucket == .mustDo || $0.task.status == .started }
    }

    /// Returns the slot that a task of the Backlog had on the day that left it open.
    package func formerSlot(of task: PlanTask) -> Slot? {
        guard task.place == .backlog, let day = task.plannedDay else { return nil }
        return ([task.line] + task.relatedLines.map(\.line)).first { $0.day == day }?.slot
    }
}
