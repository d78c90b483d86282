import DayfoldModel
import DayfoldSupport

/// A recurring task, which Taskwarrior stores as a template with a child task for each occurrence.
struct TaskwarriorSeries {
    /// A child, as far as its series depends on it.
    struct Child {
        let due: PlanDateTime?
        /// The number of the child's occurrence, counted from 0.
        let index: Int?
        /// Whether the child is open and has no value of its own.
        let isPlain: Bool
    }

    /// The most occurrences that are counted through to find that of a child.
    private static let maxIndex = 100_000

    let template: ExchangeItem
    let rule: Recurrence
    /// The template's deadline, with its zone.
    let due: PlanDateTime?
    /// The number of children that Taskwarrior has made so far, including those that the export lacks.
    let childCount: Int
    let until: Day?
    let context: ImportContext

    private var firstDay: Day { template.fields.due.map(context.day) ?? context.today }
    private var days: some Sequence<Day> {
        rule.days(in: firstDay...Day.all.upperBound, from: firstDay, weekStarts: context.settings.weekStarts)
    }

    /// Adds the routine, and returns for each child whether the routine stands for it. The routine starts with the
    /// oldest such child, and leaves out the occurrences of the others.
    func addRoutine(for children: [Child], to result: inout ParsedImport) -> [Bool] {
        let lastIndex = min(max(children.compactMap(\.index).max() ?? 0, childCount), Self.maxIndex)
        let allDays = Array(days.prefix(lastIndex + 1))
        let slots = children.map { child in
            child.index.flatMap { allDays.indices.contains($0) ? allDays[$0] : nil } ?? child.due.map(intendedDay(of:))
        }
        let isRepresented = zip(children, slots).map { $0.isPlain && $0.due.map(intendedDay(of:)) == $1 }
        let openDays = zip(slots, isRepresented).compactMap { $1 ? $0 : nil }.sorted()
        let taskDays = zip(slots, isRepresented).compactMap { $1 ? nil : $0 }.sorted()
        let start = RoutineStart(
            rule: rule.unit == .month ? rule.namingDays(of: firstDay) : rule, start: template.startDay,
            deadline: template.fields.due, anchor: .deadline, today: context.today, settings: context.settings)
        let lead = start.deadline?.daysLater ?? 0
        var routine = result.makeRoutine(of: template, from: start)
        let since = openDays.first.map { max($0 - lead, start.since) } ?? start.since
        routine.timing.since = since
        routine.timing.until = until.map { max($0, since) }
        routine.missedPolicy = openDays.count { $0 < context.today } > 1 ? .all : .latest
        if openDays.isEmpty {
            let lastMade = (taskDays + allDays.prefix(childCount).suffix(1)).max()
            routine.excludedDays = lastMade.map { [min(since, $0 - lead)...$0 - lead] } ?? []
        } else {
            routine.excludedDays = taskDays.map { $0 - lead }.filter { $0 >= since }.map { $0...$0 }
        }
        result.routines.append(routine)
        return isRepresented
    }

    /// Taskwarrior adds days and weeks as a fixed number of seconds, so a child that was due at midnight is due at 23:00
    /// the day before once the clocks go back. On the clock of the template, it has the day that was meant.
    private func intendedDay(of childDue: PlanDateTime) -> Day {
        let local = context.localTime(of: childDue)
        guard let due, case let first = context.localTime(of: due), local.time != first.time else {
            return context.day(of: local.withoutPlaceholderTime)
        }
        let shifted = PlanDateTime(
            wallSeconds: first.wallSeconds + context.instant(of: childDue) - context.instant(of: due))
        return context.day(of: (shifted.time == first.time ? shifted : local).withoutPlaceholderTime)
    }
}
