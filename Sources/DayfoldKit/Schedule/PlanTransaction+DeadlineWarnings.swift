import DayfoldModel

/// Warnings about what a change does to the days ahead. Each is given only by the change that causes it.
extension PlanTransaction {
    /// Warns if some tasks are newly planned after a deadline or before a prerequisite, or newly put off despite a
    /// deadline, or if a deadline is newly at risk. The pending edits must have been applied.
    mutating func warnAboutDeadlines(afterChanging tasks: [PlanTask] = []) {
        var explained: Set<String> = []
        for task in tasks where plan.tasks.isPending(task) {
            if let message = plan.latePlanningText(of: task),
                original.tasks[task.id].flatMap(original.latePlanningText) == nil
            {
                warnings.append(PlanWarning(message, kind: .schedule))
                explained.insert(task.id)
            }
            if task.fields.wait == .someday, original.tasks[task.id]?.fields.wait != .someday,
                let due = plan.deadline(of: task)
            {
                let message = "\(task.title.quoted) gets no time now, but keeps its deadline of \(plan.name(of: due))"
                warnings.append(PlanWarning(message, kind: .schedule))
            }
            warnAboutOrder(around: task)
        }
        let outlook = plan.outlook
        guard !outlook.tasksAtRisk.isEmpty else { return }
        let known = explained.union(original.outlook.tasksAtRisk.map(\.id))
        let endangered = outlook.tasksAtRisk.filter { !known.contains($0.id) }
        guard let first = endangered.first else { return }
        let proof = outlook.shortfalls.first { $0.tasks.contains { $0.id == first.id } }.map {
            ": " + plan.text(of: $0, namingTasks: false)
        }
        let subject = "the \(endangered.count == 1 ? "deadline" : "deadlines") of \(WorkSchedule.names(of: endangered))"
        warnings.append(
            PlanWarning(
                "this puts \(subject) at risk\(proof ?? "")", kind: .schedule,
                help: .perform(.showSchedule, "see the ways out")))
    }

    /// Warns if an event newly collides with a pinned block, or if a deadline is newly at risk.
    mutating func warnAboutDeadlines(afterPlacing event: Event) {
        warnAboutPinnedBlocks(collidingWith: event)
        warnAboutDeadlines()
    }

    mutating func warnAboutPinnedBlocks(collidingWith event: Event) {
        let oldSpan = original.events[event.id]?.span
        for block in plan.pinnedBlocks(in: event.days)
        where block.isActive && block.span.upperBound > plan.now.wallSeconds {
            guard event.span?.overlaps(block.span) == true, oldSpan?.overlaps(block.span) != true else { continue }
            let message = "this collides with the block for \(block.title.quoted) that is pinned for \(block.timeRange)"
            warnings.append(PlanWarning(message, kind: .schedule))
        }
    }

    private mutating func warnAboutOrder(around task: PlanTask) {
        let pairs =
            plan.openPrerequisites(of: task).map { (task, $0) } + plan.tasks.dependents(of: task).map { ($0, task) }
        for (dependent, prerequisite) in pairs where plan.isPlanned(dependent, before: prerequisite) {
            // Gaining a prerequisite that is still in the Backlog is an ordinary step, and no mistake in planning.
            let haveKeptPlaces = [dependent, prerequisite].allSatisfy { original.tasks[$0.id]?.place == $0.place }
            if haveKeptPlaces, prerequisite.place == .backlog { continue }
            if let old = original.tasks[dependent.id],
                let oldPrerequisite = original.openPrerequisites(of: old).first(where: { $0.id == prerequisite.id }),
                original.isPlanned(old, before: oldPrerequisite)
            {
                continue
            }
            let message =
                "\(dependent.title.quoted) is planned for \(dependent.place.day.map(plan.name(of:)) ?? ""), before its "
                + "prerequisite \(prerequisite.title.quoted), which is in \(plan.name(of: prerequisite.place))"
            let warning = PlanWarning(message, kind: .schedule)
            if !warnings.contains(warning) { warnings.append(warning) }
        }
    }
}

extension PlanSnapshot {
    /// Describes a task that is planned for a time after its deadline, unless that has passed anyway.
    fileprivate func latePlanningText(of task: PlanTask) -> String? {
        let timetable = timetable
        guard let day = task.place.day, let due = deadline(of: task), let dueInstant = timetable.dueInstant(of: task),
            !isOverdue(task)
        else { return nil }
        let region = task.place.slot.flatMap { settings.wallInterval(of: $0.region, on: day) }
        let start = (timetable.span(of: task) ?? region)?.lowerBound ?? timetable.end(of: day - 1)
        guard start >= dueInstant else { return nil }
        return "\(task.title.quoted) is planned for \(name(of: task.place)), after its deadline of \(name(of: due))"
    }

    /// A prerequisite in the Backlog may still be done before any day but today.
    fileprivate func isPlanned(_ task: PlanTask, before prerequisite: PlanTask) -> Bool {
        guard case .day(let day, let slot) = task.place, day >= today else { return false }
        guard case .day(let otherDay, let otherSlot) = prerequisite.place else { return day == today }
        guard day == otherDay, let region = Region.timed.firstIndex(of: slot.region) else { return day < otherDay }
        return Region.timed.firstIndex(of: otherSlot.region).map { region < $0 } ?? false
    }
}
