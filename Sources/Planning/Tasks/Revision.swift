import PlanModel
import PlanText

/// Where a task's lines go.
struct Destination {
    let file: PlanFile
    let position: PageEdit.Position
    /// The `moved:` stamp, where the clock must not decide it.
    var stamp: Moment?
}

/// The one way in which a task's lines are changed, moved or removed, so that its identity survives.
extension Draft {
    /// Does nothing if there is no destination and `change` changes nothing, unless `always` is set.
    mutating func revise(
        _ task: PlanTask, to destination: Destination? = nil, always: Bool = false,
        _ change: (inout TaskBlock) throws -> Void = { _ in }
    ) throws {
        let source = task.line.file
        try page(source).requireWritable()
        var block = try settledBlock(of: task)
        let before = block
        try change(&block)
        guard always || destination != nil || !block.hasSameBytes(as: before) else { return }
        try block.update { $0.id = task.id }
        try writeIDs(around: task)

        let leaves = destination.map { $0.file != source } ?? false
        // Lines that are known by title and notes would come loose if those changed, or left their day.
        let isRecognisable =
            !leaves && !task.repeatsAnID && block.fields.title == task.title && block.notes == task.line.notes
            && block.fields.due == task.fields.due
            && block.subtasks.map(\.title).starts(with: task.line.subtasks.map(\.title))
        try tieKin(of: task, evenByTitle: !isRecognisable)

        guard let destination else {
            edits[source, default: PageEdit()].replaced[task.line.index] = block
            return
        }
        if task.isOrphan, block.fields.box == .movedOn { try block.update { $0.box = .open } }
        if leaves { try carry(&block, of: task, to: destination) }
        edits[destination.file, default: PageEdit()].inserted.append((block, destination.position))
        try clear(task.line, of: task, leavingTrace: leaves && task.isOpen && destination.file.day != source.day)
    }

    /// Its `[>]` lines become `[-]`, or they would bring it back.
    mutating func remove(_ task: PlanTask) throws {
        try writeIDs(around: task)
        edits[task.line.file, default: PageEdit()].removed.insert(task.line.index)
        for (line, kinship) in task.kin {
            guard line.file.day != nil, kinship != .superseded || isPast(line.file) else {
                edits[line.file, default: PageEdit()].removed.insert(line.index)
                continue
            }
            try edit(line) { block in try block.update { ($0.box, $0.id) = (.dropped, task.id) } }
        }
    }

    /// Settles the draft, checks that the task had room where it now is, and returns it.
    mutating func conclude(_ id: String, label: (PlanTask) -> String) throws -> PlanTask {
        try settle()
        guard let task = plan.book[id] else {
            throw Refusal(
                "after this change the task would read as a copy of another",
                help: "nothing was written; give it a title of its own")
        }
        if let place = plan.book.roomTaken(by: task), place != original.book[id].flatMap(original.book.roomTaken) {
            try original.book.requireRoom(in: place)
        }
        self.label = label(task)
        return task
    }

    /// The end of a place, for a task of this project.
    func destination(_ place: Place, project: String?) -> Destination {
        Destination(
            file: place.day.map(plan.file(of:)) ?? plan.file(ofProject: project),
            position: .end(of: place.slot ?? .anytime))
    }

    private func isPast(_ file: PlanFile) -> Bool { file.day.map { $0 < plan.today } ?? false }

    /// Its lines, with what was folded in from its other lines written down.
    private func settledBlock(of task: PlanTask) throws -> TaskBlock {
        var block = TaskBlock(task.line, in: page(task.line.file))
        guard task.settled != task.line else { return block }
        try block.update { $0 = task.fields }
        block.appendNotes(task.settled.notes.dropFirst(task.line.notes.count).joined(separator: "\n"))
        let own = task.line.subtasks.indices
        block.setBox(.done, ofSubtasks: own.filter { task.settled.subtasks[$0].box == .done })
        for subtask in task.settled.subtasks.dropFirst(own.count) { block.addSubtask(subtask.title, box: subtask.box) }
        return block
    }

    private mutating func carry(_ block: inout TaskBlock, of task: PlanTask, to destination: Destination) throws {
        try block.transfer(to: page(destination.file))
        let last = ([task.line] + task.kin.map(\.line)).compactMap(\.fields.moved).max()
        let (stamp, isPast) = (destination.stamp ?? stamp, isPast(task.line.file))
        try block.update { fields in
            fields.moved = stamp.after(last)
            fields.project = destination.file.day == nil ? nil : fields.project ?? task.line.file.project
            fields.from = destination.file.day == nil ? task.plannedDay.map { Moment($0) } : nil
            if fields.carry == .once, isPast { fields.carry = nil }
        }
        for (line, _) in task.kin where line.file == destination.file && line.fields.box == .movedOn {
            edits[line.file, default: PageEdit()].removed.insert(line.index)
        }
    }

    /// Only a day that is over keeps a `[>]`, so that its completion rate stays true.
    private mutating func clear(_ line: TaskLine, of task: PlanTask, leavingTrace: Bool) throws {
        guard leavingTrace, isPast(line.file) else {
            edits[line.file, default: PageEdit()].removed.insert(line.index)
            return
        }
        try edit(line) { try $0.reduceToTrace(id: task.id) }
    }

    /// Writes down how the task's other lines belong to it, and clears from them what has been folded in.
    private mutating func tieKin(of task: PlanTask, evenByTitle: Bool) throws {
        for (line, kinship) in task.kin {
            let wasFolded = kinship == .trace && task.line.fields.moved != nil
            let hasMore = !line.notes.isEmpty || !line.subtasks.isEmpty
            if kinship == .superseded {
                try clear(line, of: task, leavingTrace: true)
            } else if (wasFolded && hasMore) || (evenByTitle && (kinship == .copied || line.fields.id != task.id)) {
                let hasOwnTicks = line.subtasks.contains { $0.box == .done && !task.settled.subtasks.contains($0) }
                try edit(line) { block in
                    if wasFolded || (kinship == .copied && !hasOwnTicks) { block.removeBody() }
                    try block.update { fields in
                        fields.id = task.id
                        if kinship == .copied { fields.box = .movedOn }
                    }
                }
            }
        }
    }

    /// A derived id depends on the rank among equal titles, which a change can shift. So all of those get their ids
    /// at once, and so does any other task with this one's id, which a `moved:` stamp would otherwise swallow.
    private mutating func writeIDs(around task: PlanTask) throws {
        func twinKey(_ task: PlanTask) -> String { task.line.file.path + "\n" + task.title }
        if unwritten == nil {
            let tasks = plan.book.tasks.filter { $0.line.fields.id != $0.id }
            let repeaters = Dictionary(grouping: tasks.filter(\.repeatsAnID)) { $0.line.fields.id ?? "" }
            unwritten = Dictionary(grouping: tasks, by: twinKey).merging(repeaters, uniquingKeysWith: +)
        }
        for key in [task.id] + (task.line.fields.id == task.id ? [] : [twinKey(task)]) {
            for other in unwritten?.removeValue(forKey: key) ?? [] where other.id != task.id {
                guard edits[other.line.file]?.replaced[other.line.index] == nil else { continue }
                try edit(other.line) { block in try block.update { $0.id = other.id } }
                if other.repeatsAnID { try writeIDs(around: other) }
            }
        }
    }

    private mutating func edit(_ line: TaskLine, _ change: (inout TaskBlock) throws -> Void) throws {
        var block = TaskBlock(line, in: page(line.file))
        try change(&block)
        edits[line.file, default: PageEdit()].replaced[line.index] = block
    }
}
