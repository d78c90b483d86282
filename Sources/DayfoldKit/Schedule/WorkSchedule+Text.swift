import DayfoldModel

/// The schedule's reasons, in English.
extension WorkSchedule {
    /// A sentence names this many tasks, and counts the rest.
    private static let maxNamedTasks = 3

    /// Returns a few words that say why a block is where it is, such as `due Fri 1 Jan`.
    public func reason(for block: Block) -> String {
        guard let job = block.job else { return "pinned" }
        guard let task = block.task else { return "habit" }
        if case .day(block.day, let slot) = task.place {
            let isInRegion = input.problem.jobs[job].plannedTimes.first?.contains(block.time.lowerBound) == true
            let part = isInRegion && slot != .anytime ? "the \(slot.region.rawValue)" : "this day"
            return task.occurrence == nil ? "planned for \(part)" : "routine"
        }
        if let due = plan.deadline(of: task) {
            return "\(plan.isOverdue(task) ? "was due" : "due") \(plan.name(of: due))"
        }
        if let dependent = mostUrgentDependents[job].flatMap({ input.subjects[$0].task }) {
            return "for \(dependent.title.quoted)"
        }
        if input.problem.jobs[job].goesFirst { return "unfinished" }
        if let day = task.place.day { return "did not fit \(plan.phrase(on: day))" }
        return task.fields.priority.map { "\($0.rawValue) priority" } ?? "next in the Backlog"
    }

    /// Returns why a task does not get all of its time, as the end of a sentence about it.
    public func reason(forUnplaced task: PlanTask) -> String {
        if task.fields.wait == .someday { return "is for someday" }
        if jobsByTaskID[task.id].map({ input.problem.jobs[$0].release >= input.problem.end }) == true {
            return "starts more than a year from now"
        }
        if task.occurrence != nil, task.place != .backlog { return "finds no room on its day" }
        let unfinished = plan.openPrerequisites(of: task).first { finish(of: $0) == nil }
        if let unfinished {
            let isCycle = cycles.value[task.id]?.id == unfinished.id
            return "waits for \(unfinished.title.quoted), which \(isCycle ? "waits for it in turn" : "is not finished")"
        }
        let hasBlocks =
            jobsByTaskID[task.id].map { completed.unplacedMinutes[$0] < input.problem.jobs[$0].minutes } == true
        return hasBlocks ? "is not finished within a year" : "finds no free time in its hours within a year"
    }

    private func finish(of task: PlanTask) -> Int? { jobsByTaskID[task.id].flatMap { completed.finish[$0] } }

    /// Returns a way out as one sentence without a full stop.
    public func text(of wayOut: WayOut) -> String {
        let tasks = Self.names(of: wayOut.changes.map(\.task).removingDuplicates(by: \.id))
        switch wayOut.changes[0] {
        case .moveDeadline(_, let day):
            return wayOut.changes.count == 1
                ? "Move the deadline of \(tasks) to \(plan.name(of: day))" : "Move the deadlines of \(tasks)"
        case .drop: return "Drop \(tasks)"
        case .endWait: return "End the wait of \(tasks)"
        case .unplan: return "Move \(tasks) to the Backlog"
        case .pin:
            let minutes = wayOut.changes.map { if case .pin(_, let block) = $0 { block.minutes } else { 0 } }
            return "Find \(Amount(minutes.reduce(0, +)).formattedDuration) outside your hours for \(tasks)"
        }
    }

    /// Returns whole sentences that explain where a task's blocks are, or why it has none.
    public func explanation(of task: PlanTask) -> [String] {
        guard let job = jobsByTaskID[task.id] else { return [explanation(ofLeavingOut: task)] }
        let constraints = [lengthText(of: task, job: job), hoursText(of: task)] + startTexts(of: task)
        let unplaced = completed.unplacedMinutes[job] > 0 ? "It \(reason(forUnplaced: task))." : nil
        return
            (constraints + [
                plannedText(of: task, job: job), orderText(of: task, job: job), deadlineText(of: task), unplaced,
            ])
            .compactMap(\.self)
    }

    private func explanation(ofLeavingOut task: PlanTask) -> String {
        guard task.isOpen else { return "It is \(task.status.rawValue)." }
        if input.freeEveningTasks.contains(where: { $0.id == task.id }) {
            return "It is for an evening outside your hours, so it takes none of them. With an estimate, it would."
        }
        if plan.tasks.isPending(task) { return "It is more than a year from now, so it gets no time yet." }
        return task.occurrence == nil
            ? "It is from before backlog_since, so it gets no time." : "Its day is over, so it gets no time."
    }

    private func lengthText(of task: PlanTask, job: Int) -> String {
        let details = input.problem.jobs[job]
        let whole = Amount(details.estimate).formattedDuration
        let basis =
            task.fields.estimate != nil
            ? "Its estimate is \(whole)"
            : task.fields.timeRange?.end != nil ? "It takes \(whole)" : "It has no estimate, so it counts as \(whole)"
        let parts = [
            (details.spent, "spent"),
            (details.fixedMinutes, task.fields.timeRange == nil ? "pinned" : "at a fixed time"),
        ]
        .filter { $0.0 > 0 }.map { "\(Amount($0).formattedDuration) \($1)" }
        guard !parts.isEmpty else { return basis + "." }
        let rest = details.minutes == 0 ? "nothing" : Amount(details.minutes).formattedDuration
        return "\(basis). With \(parts.joined(separator: " and ")), that leaves \(rest) to place."
    }

    private func hoursText(of task: PlanTask) -> String {
        let hours = plan.settings.allHours[plan.settings.indexOfHours(of: task)]
        let isDefault = hours.key == WorkingHours.defaultName
        let name = isDefault ? "the \(assumesHours ? "assumed" : "default") hours" : "the hours of \(hours.name.quoted)"
        return "It uses \(name): \(hours)."
    }

    private func startTexts(of task: PlanTask) -> [String] {
        let waits = plan.openPrerequisites(of: task).compactMap { prerequisite in
            finish(of: prerequisite).map {
                "It follows \(prerequisite.title.quoted), which is finished \(plan.phrase(at: PlanDateTime(wallSeconds: $0 * 60)))."
            }
        }
        guard case .until(let day) = task.fields.wait, day > plan.today else { return waits }
        return ["It waits until \(plan.name(of: day))."] + waits
    }

    private func plannedText(of task: PlanTask, job: Int) -> String? {
        guard let window = input.problem.jobs[job].plannedTimes.first, window.lowerBound < input.problem.end,
            input.problem.jobs[job].minutes > 0
        else {
            return nil
        }
        let own = allBlocks.filter { $0.job == job }.map(\.time)
        let inside = own.map { $0.clamped(to: window) }.size()
        let place = "It is planned for \(plan.name(of: task.place))"
        if inside == own.size(), inside > 0 { return "\(place), and gets its time there first." }
        return
            "\(place), where its hours have \(inside == 0 ? "no" : Amount(inside).formattedDuration + " of") time left for it."
    }

    /// Names the tasks that have the same hours, and that get the time before the task's first block.
    private func orderText(of task: PlanTask, job: Int) -> String? {
        let jobs = input.problem.jobs
        guard let first = allBlocks.first(where: { $0.job == job }), first.day != task.place.day else { return nil }
        let earliest = plan.openPrerequisites(of: task).compactMap(finish(of:)).reduce(jobs[job].release, max)
        let before = allBlocks.filter { block in
            (earliest..<max(earliest, first.time.lowerBound)).contains(block.time.lowerBound)
                && block.task.map(plan.settings.indexOfHours(of:)) == jobs[job].hours && block.task?.id != task.id
        }.removingDuplicates(by: \.task?.id)
        let dependent = mostUrgentDependents[job].flatMap { input.subjects[$0].task }
        let role =
            dependent.map { "It is needed for \($0.title.quoted), and" }
            ?? (jobs[job].deadline == nil
                ? "It has no deadline, and" : "With \(task.effectivePriority.rawValue) priority, it")
        guard !before.isEmpty else { return "\(role) gets the first free time that it can use." }
        let named = before.suffix(Self.maxNamedTasks).map { "\($0.title.quoted) (\(reason(for: $0)))" }
        let others = before.count > named.count ? ["\(before.count - named.count) more"] : []
        return "\(role) comes after \((named + others).joinedAsList(conjunction: "and"))."
    }

    private func deadlineText(of task: PlanTask) -> String? {
        guard let deadline = deadlines.first(where: { $0.task.id == task.id }) else { return nil }
        let due = "It \(plan.isOverdue(task) ? "was" : "is") due \(plan.name(of: deadline.due))"
        guard let finish = deadline.finish else { return due + "." }
        let outcome = "\(due), and is finished \(deadline.isMet ? "in time" : "late"), \(plan.phrase(at: finish))."
        if !deadline.isMet, let shortfall = shortfalls.first(where: { $0.tasks.contains { $0.id == task.id } }) {
            return "\(outcome) \(plan.text(of: shortfall).sentenceCased)."
        }
        return outcome
            + (chance(of: deadline).map { " By your past estimates, its chance is \($0.percentText)." } ?? "")
    }

    static func names(of tasks: [PlanTask]) -> String {
        let named = tasks.count > maxNamedTasks + 1 ? Array(tasks.prefix(maxNamedTasks)) : tasks
        let rest = tasks.count > named.count ? ["\(tasks.count - named.count) more"] : []
        return (named.map(\.title.quoted) + rest).joinedAsList(conjunction: "and")
    }
}

extension PlanSnapshot {
    /// Returns a proof as a sentence without a capital or a full stop. Without `namingTasks`, it only counts them.
    package func text(of shortfall: Shortfall, namingTasks: Bool = true) -> String {
        let isOne = shortfall.tasks.count == 1
        let free = shortfall.freeMinutes == 0 ? "none" : Amount(shortfall.freeMinutes).formattedDuration
        let counted = isOne ? "it" : shortfall.tasks.count.counting("task")
        return "\(namingTasks ? WorkSchedule.names(of: shortfall.tasks) : counted) \(isOne ? "needs" : "need") "
            + "\(Amount(shortfall.neededMinutes).formattedDuration) by \(name(of: shortfall.deadline)), "
            + "and \(isOne ? "its" : "their") hours hold \(free)\(settings.schedule.dailyLimit == nil ? "" : " within the daily limit")"
    }

    /// Returns text such as `tomorrow at 15:00` or `on Mon 28 Dec at 09:30`.
    package func phrase(at moment: PlanDateTime) -> String {
        phrase(on: moment.date) + (moment.time.map { " at " + $0.formattedWithoutSeconds } ?? "")
    }
}
