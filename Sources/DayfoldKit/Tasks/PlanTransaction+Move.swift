import DayfoldFormat
import DayfoldModel

extension PlanTransaction {
    /// Moves tasks to the end of a place or, with `anchor`, in front of that task. Returns them as they then are.
    mutating func move(_ tasks: [PlanTask], to request: PlaceRequest, before anchor: PlanTask? = nil) throws
        -> [PlanTask]
    {
        if let anchor {
            try requireTask(anchor, isIn: request)
            try put(tasks.map(\.id), nextTo: anchor.id, side: MarkdownEdit.Position.before)
        } else if let other = try plan.taskToSwap(for: request) {
            return try swap(tasks, with: other)
        } else {
            for id in try materialize(tasks.filter { try needsMove($0, to: request) }).map(\.id) {
                if let task = plan.tasks[id] { try move(task, to: request) }
            }
        }
        let moved = try finishChange(toTasks: tasks.map(\.id), verb: "move")
        if Set(moved.map(\.place)).count == 1 { label += " to \(plan.name(of: moved[0].place))" }
        return moved
    }

    private mutating func move(_ task: PlanTask, to request: PlaceRequest) throws {
        let place = try plan.place(for: task, requested: request)
        let wanted = place.day.flatMap { plan.mustDoPlaces(for: task, on: $0, requested: request).first }
        if let wanted, place.slot?.bucket != .mustDo {
            let message = "\(task.title.quoted) was a Must-Do, but \(plan.name(of: wanted)) is full"
            warnings.append(
                PlanWarning(message, kind: .schedule, help: ["keep it here"] + plan.tasks.swapRemedy(in: wanted)))
        }
        try revise(task, to: destination(place, project: task.project)) { try $0.endWait(for: place) }
        // The next Must-Do has to see that this one has taken a place.
        if wanted != nil { try applyEdits() }
    }

    /// Makes two tasks change places, and returns both as they then are.
    private mutating func swap(_ tasks: [PlanTask], with other: PlanTask) throws -> [PlanTask] {
        guard tasks.count == 1, tasks[0].id != other.id, plan.tasks.isPending(tasks[0]) else {
            throw PlanError("only one other open task can take the place of \(other.title.quoted)", help: "name one")
        }
        let pair = try materialize(tasks + [other])
        for (id, place) in zip(pair.map(\.id), pair.reversed().map(\.place)) {
            guard let task = plan.tasks[id] else { continue }
            try revise(task, to: destination(place, project: task.project)) { try $0.endWait(for: place) }
            try applyEdits()
        }
        let swapped = try finishChange(toTasks: pair.map(\.id))
        label = "move \(tasks[0].title.quoted) in place of \(other.title.quoted)"
        return swapped
    }

    mutating func drag(_ task: PlanTask, to request: PlaceRequest, before anchor: PlanTask?) throws -> PlanTask {
        try request.validate()
        // The Backlog is sorted by project, and a drag must not take a task out of its own.
        let ownProject = task.project?.folded ?? ""
        let anchorProject = anchor?.project?.folded ?? ""
        let usableAnchor = request.isBacklog && ownProject != anchorProject ? nil : anchor
        let moved = try move([task], to: request, before: usableAnchor)[0]
        guard usableAnchor == nil, moved.place == task.place else { return moved }
        let isAnchorAbove = anchor != nil && anchorProject < ownProject
        return try reorder(moved, to: isAnchorAbove ? .top : .bottom).task
    }

    mutating func reorder(_ task: PlanTask, to position: ListPosition) throws -> ReorderedTask {
        let list = plan.list(containing: task)
        guard let current = list.firstIndex(where: { $0.id == task.id }) else {
            throw PlanError("\(task.title.quoted) is in no list just now", help: "reopen it, or end its wait, first")
        }
        let index = try position.index(from: current, among: list.count)
        let side = index < current ? MarkdownEdit.Position.before : MarkdownEdit.Position.after
        try put([task.id], nextTo: list[index].id, side: side)
        return ReorderedTask(
            task: try finishChange(toTask: task.id, verb: "reorder"), position: index + 1, count: list.count)
    }

    /// A task that shows in the right place still moves if its line is in another file, as an unfinished one's is.
    private func needsMove(_ task: PlanTask, to request: PlaceRequest) throws -> Bool {
        let place = try plan.place(for: task, requested: request)
        return place != task.place
            || (!task.isComputed && destination(place, project: task.project).file != task.line.file)
    }

    private func requireTask(_ anchor: PlanTask, isIn request: PlaceRequest) throws {
        var completed = request
        completed.bucket = request.bucket ?? anchor.place.slot?.bucket
        guard try !request.isEmpty && plan.place(for: anchor, requested: completed) != anchor.place else { return }
        throw PlanError(
            "\(anchor.title.quoted) is in \(plan.name(of: anchor.place))",
            help: "leave the place out, or name a task that is there")
    }

    private mutating func put(_ ids: [String], nextTo anchorID: String, side: (TaskLine) -> MarkdownEdit.Position)
        throws
    {
        guard ids != [anchorID] else { return }
        try writeLinesForOrdering(ids, nextTo: anchorID)
        guard let anchor = plan.tasks[anchorID] else { return }
        let destination = Destination(file: anchor.line.file, position: side(anchor.line))
        for task in ids.filter({ $0 != anchorID }).compactMap({ plan.tasks[$0] }) {
            try revise(task, to: destination) { try $0.endWait(for: anchor.place) }
        }
    }

    /// An order can be written only among lines of one file. So this gives the anchor and its neighbours a line in the
    /// place where they show, which computed occurrences and unfinished tasks of earlier days do not have yet.
    private mutating func writeLinesForOrdering(_ ids: [String], nextTo anchorID: String) throws {
        guard let place = plan.tasks[anchorID]?.place else { return }
        let neighbours = place.day.map { plan.tasks.rows(on: $0).map(\.task).filter { $0.place == place } } ?? []
        let others = (ids + [anchorID]).compactMap { plan.tasks[$0] }.filter {
            $0.place.day == nil || $0.place != place
        }
        _ = try materialize(others + neighbours)
        guard let anchor = plan.tasks[anchorID],
            anchor.isCarriedOver || (anchor.place == .backlog && anchor.line.file.day != nil)
        else { return }
        let group = plan.tasks.backlogGroup(of: anchor)
        try moveLinesOutOfPast(
            plan.unfinishedTasksOfPastDays.filter { task in
                task.place == anchor.place && plan.tasks.backlogGroup(of: task) == group
                    && (!task.isMissedOccurrence || task.id == anchorID)
            })
        try applyEdits()
    }
}

extension PlanSnapshot {
    /// Returns the tasks among which a task can be reordered: its bucket, or its project's part of its Backlog group.
    fileprivate func list(containing task: PlanTask) -> [PlanTask] {
        if let day = task.place.day {
            return tasks.rows(on: day).map(\.task).filter { $0.place == task.place && !tasks.isWaiting($0) }
        }
        let group = tasks.backlogGroup(of: task)
        return tasks.backlog().filter { $0.group == group && $0.task.project?.folded == task.project?.folded }.map(
            \.task)
    }
}

extension TaskBlock {
    /// A task that is planned for a day should show on that day, so a longer wait ends.
    fileprivate mutating func endWait(for place: Place) throws(PlanError) {
        if let day = place.day, fields.wait?.isOver(on: day) == false { try update { $0.wait = nil } }
    }
}
