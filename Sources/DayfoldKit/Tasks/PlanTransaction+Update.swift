import DayfoldFormat
import DayfoldModel
import DayfoldSupport

extension PlanTransaction {
    /// Applies changes to tasks, and returns the tasks as they then are.
    mutating func update(_ tasks: [PlanTask], with changes: TaskChanges) throws -> [PlanTask] {
        guard !changes.isEmpty else { return tasks }
        if changes.title != nil, tasks.count > 1 {
            throw PlanError("\(tasks.count) tasks cannot all get one title", help: "name one task")
        }
        for task in tasks where changes.addsPrerequisites {
            var fields = task.fields
            try changes.apply(to: &fields, of: task, in: plan)
            try writeIDs(ofPrerequisitesIn: fields)
        }
        if let title = changes.title, let task = tasks.first {
            try linkTimeLog(to: task)
            try retitleBlocks(of: task, to: NameRules.validTitle(title.nfcNormalized))
        }
        if changes.fields[.spent] != nil { warnAboutLoggedTime(on: tasks) }
        for task in try materialize(tasks) { try update(task, with: changes, mayChangeRegion: tasks.count == 1) }
        let updated = try finishChange(toTasks: tasks.map(\.id), verb: "set")
        if let task = updated.first { warnIfProjectIsMistyped(in: task) }
        return updated
    }

    /// Someone who sets `spent:` may expect it to be the task's whole time.
    private mutating func warnAboutLoggedTime(on tasks: [PlanTask]) {
        for task in tasks {
            let lines = plan.timeLog.lines(of: task)
            guard let first = lines.first else { continue }
            let minutes = lines.reduce(Amount.zero) { $0 + $1.entry.minutes }
            warnings.append(
                PlanWarning(
                    "\(task.title.quoted) also has \(minutes.formattedDuration) in the time log, which counts too",
                    help: .perform(.correctTimeLog(since: first.day), "if that is wrong, correct it")))
        }
    }

    private mutating func update(_ task: PlanTask, with changes: TaskChanges, mayChangeRegion: Bool) throws {
        var fields = task.fields
        try changes.apply(to: &fields, of: task, in: plan)
        var target: Destination?
        // Outside the days, a task's project is the file that holds it.
        if changes.fields[.project] != nil, task.line.file.day == nil {
            let inProject = destination(.backlog, project: fields.project)
            if inProject.file != task.line.file { target = inProject }
            fields.project = nil
        }
        if changes.fields[.time] != nil, mayChangeRegion,
            let place = plan.place(for: task, startingAt: fields.timeRange?.start)
        {
            target = destination(place, project: nil)
        }
        try revise(task, to: target) { block in
            try block.update { $0 = fields }
            try block.removeInvalidFields(changes.clearedFields)
            changes.applyNotes(to: &block)
        }
    }

    /// Deletes a task, and releases the tasks that waited for it. Returns the task as it was.
    mutating func removeTask(_ reference: Reference<PlanTask>) throws -> PlanTask {
        var task = try materialize(reference)
        if task.isTimerRunning { try stopTimer(of: task) }
        try detachTimeLog(from: task)
        try applyEdits()
        let blocks = plan.pinnedBlocks(in: plan.today...Day.all.upperBound).filter { [id = task.id] in
            $0.task?.id == id && $0.entry.taskID != nil
        }
        try remove(blocks.filter(plan.isReplaceable))
        task = plan.tasks[task.id] ?? task
        for dependent in plan.tasks.dependents(of: task) {
            let others = dependent.fields.prerequisiteIDs.filter { plan.tasks.prerequisite(withID: $0)?.id != task.id }
            try updateFields(of: dependent) { $0.prerequisiteIDs = others }
        }
        try remove(task)
        label = "rm \(task.title.quoted)"
        return task
    }

    /// Applies the pending edits, writes a line for each occurrence that has none, and returns the tasks as they then are.
    mutating func materialize(_ tasks: [PlanTask]) throws -> [PlanTask] {
        try applyEdits()
        for task in tasks.compactMap({ plan.tasks[$0.id] }) where task.isComputed {
            let file = plan.file(of: task.line.file.day ?? plan.today)
            let block = try TaskBlock(materializing: task.line, for: markdownFile(for: file))
            pendingEdits[file, default: MarkdownEdit()].inserted.append((block, .end(of: task.line.slot)))
        }
        try applyEdits()
        return tasks.compactMap { plan.tasks[$0.id] }
    }

    mutating func materialize(_ reference: Reference<PlanTask>) throws -> PlanTask {
        let task = try plan.task(reference)
        return try materialize([task]).first ?? task
    }

    /// Applies the pending edits, and returns the tasks as they then are. The change's label becomes `verb` and the tasks.
    /// Throws if a task can no longer be found, or has gone to a place that had no room for it.
    mutating func finishChange(toTasks ids: [String], verb: String? = nil) throws -> [PlanTask] {
        try applyEdits()
        let tasks = ids.compactMap { plan.tasks[$0] }
        guard tasks.count == ids.count else {
            throw PlanError(
                "after this change the task would read as a copy of another",
                help: "nothing was written; give it a title of its own")
        }
        let newPlaces = tasks.compactMap { task in
            let place = plan.tasks.placeOccupied(by: task)
            return place == original.tasks[task.id].flatMap(original.tasks.placeOccupied) ? nil : place
        }
        for place in newPlaces.removingDuplicates(by: \.self) {
            let arrivals = plan.tasks.openCount(in: place) - original.tasks.openCount(in: place)
            do {
                try original.tasks.requireRoom(
                    in: place, for: arrivals, regions: plan.timetable.remainingRegions(on: place.day ?? plan.today),
                    offersSwap: verb == "add" || verb == "move")
            } catch {
                guard !enforcesLimits else { throw error }
                let warning = PlanWarning("\(plan.name(of: place)) is now over its limit")
                if !warnings.contains(warning) { warnings.append(warning) }
            }
        }
        if let verb { label = "\(verb) \(tasks.count == 1 ? tasks[0].title.quoted : tasks.count.counting("task"))" }
        return tasks
    }

    mutating func finishChange(toTask id: String, verb: String? = nil) throws -> PlanTask {
        try finishChange(toTasks: [id], verb: verb)[0]
    }
}
