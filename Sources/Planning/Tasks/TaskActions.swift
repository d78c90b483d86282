import PlanModel
import PlanText
import UnicodeText

/// Where someone asks for a task to go. What is left out is chosen for them.
package struct PlaceRequest: Sendable {
    package var day: String?
    package var region: Region?
    package var bucket: Bucket?
    package var isBacklog = false

    package init() {}

    package var isEmpty: Bool { day == nil && region == nil && bucket == nil && !isBacklog }

    func validate() throws(Refusal) {
        if isBacklog, day != nil || region != nil || bucket != nil {
            throw Refusal(
                "the Backlog has no days, regions or buckets", help: "name either the Backlog or a place in a day")
        }
        if region == .anytime, bucket != nil {
            throw Refusal("Anytime has no buckets", help: "name morning, afternoon or evening, or leave the bucket out")
        }
    }
}

package struct Addition: Sendable {
    package let task: PlanTask
    /// The slot that it would have gone to, had there been room.
    package let overflowed: Slot?
    /// The day of a leftover with its title, which it takes over from.
    package let continues: Day?
    /// Words of the title that look like fields, and were kept as text.
    package let keptAsText: [String]
}

extension Draft {
    package mutating func add(_ title: String, at request: PlaceRequest = .init(), _ changes: TaskChanges = .init())
        throws -> Addition
    {
        try request.validate()
        var fields = TaskFields(title: try Names.title(title.composed))
        try changes.apply(to: &fields, of: nil, in: plan)
        var id: String
        repeat { id = TaskID.spell(random.next()) } while plan.book[id] != nil
        (fields.id, fields.added) = (id, stamp)

        let (place, overflowed) = try placeForNew(fields, request)
        let destination = destination(place, project: fields.project)
        if place == .backlog { fields.project = nil }
        var block = try TaskBlock(fields, for: page(destination.file))
        changes.applyNotes(to: &block)
        try writePredecessorID(fields.after)
        edits[destination.file, default: PageEdit()].inserted.append((block, destination.position))
        try settle()
        // By its title it may continue a hand-typed leftover, whose deadline and the like must not drop out of sight.
        let leftover = plan.book[id]?.copiedFrom
        if let task = plan.book[id], let leftover = leftover?.fields {
            try revise(task) { block in try block.update { $0.inherit(from: leftover) } }
        }
        let task = try conclude(id) { "add \($0.title.quoted)" }
        return Addition(
            task: task, overflowed: overflowed, continues: leftover?.file.day,
            keptAsText: TitleSpelling.fieldLikeWords(in: task.title))
    }

    private func placeForNew(_ fields: TaskFields, _ request: PlaceRequest) throws -> (Place, overflowed: Slot?) {
        // What belongs to a project or must wait is not for today, unless someone says so.
        let isForLater = fields.window == nil && (fields.project != nil || fields.wait?.isOver(on: plan.today) == false)
        if request.isBacklog || (request.isEmpty && isForLater) { return (.backlog, nil) }
        let day = try request.day.map { try plan.day($0) } ?? plan.today
        let region = try request.region ?? plan.usualRegion(for: fields, on: day, needsBuckets: request.bucket != nil)
        let slot = Slot(region, request.bucket)
        guard request.region == nil, request.bucket == nil, day >= plan.today, !plan.book.hasRoom(in: .day(day, slot))
        else {
            return (.day(day, slot), nil)
        }
        return (request.day == nil && fields.window == nil ? .backlog : .day(day, .anytime), slot)
    }

    package mutating func set(_ reference: String, _ changes: TaskChanges) throws -> PlanTask {
        let task = try plan.task(reference)
        var fields = task.fields
        try changes.apply(to: &fields, of: task, in: plan)
        // Outside the days, a task's project is the file that it is in.
        var destination: Destination?
        if changes.values[.project] != nil, task.line.file.day == nil {
            destination = self.destination(.backlog, project: fields.project)
            fields.project = nil
        }
        if changes.values[.after] != nil { try writePredecessorID(fields.after) }
        try revise(task, to: destination?.file == task.line.file ? nil : destination) { block in
            try block.update { $0 = fields }
            try block.removeUnread(changes.clearedFields)
            changes.applyNotes(to: &block)
        }
        return try conclude(task.id) { "set \($0.title.quoted)" }
    }

    /// An id that another task refers to must not depend on a title any more.
    private mutating func writePredecessorID(_ id: String?) throws {
        guard let other = id.flatMap({ plan.book[$0] }), other.line.fields.id != other.id else { return }
        try revise(other, always: true)
    }

    /// Ticks, starts, drops or reopens a task.
    package mutating func mark(_ reference: String, as status: Status) throws -> PlanTask {
        var task = status == .open ? try plan.task(reference, suits: { $0.status != .open }) : try plan.task(reference)
        guard task.status != status || task.isOrphan else { return task }
        if status == .done || status == .started, let mustDo = plan.book.lock(on: task) {
            throw Refusal(
                "\(task.title.quoted) is locked until the Must-Do is done",
                help: "finish \(mustDo.title.quoted) first, or run \"dayfold config lock_complementary false\"")
        }
        let stamp = stamp
        // One that is carried over is written into today first, so that it stays in today's view once it is closed.
        if task.isCarriedOver {
            try revise(task, to: destination(task.place, project: nil))
            try settle()
            task = plan.book[task.id] ?? task
        }
        try revise(task) { [task] block in
            try block.update { fields in
                // The later of the two stamps settles the box in a merge, whatever the clocks say.
                if status == .done {
                    (fields.done, fields.reopened) = (stamp.after(fields.reopened), nil)
                } else if !task.isOpen {
                    (fields.done, fields.reopened) = (nil, stamp.after(fields.done))
                }
                fields.box = status.box
            }
        }
        let verbs: [Status: String] = [.open: "reopen", .started: "start", .done: "done", .dropped: "drop"]
        return try conclude(task.id) { "\(verbs[status] ?? "") \($0.title.quoted)" }
    }

    /// Returns the task as it was.
    package mutating func remove(_ reference: String) throws -> PlanTask {
        let task = try plan.task(reference)
        for other in plan.book.tasks where other.id != task.id && plan.book.blocker(of: other)?.id == task.id {
            try revise(other) { block in try block.update { $0.after = nil } }
        }
        try remove(task)
        label = "rm \(task.title.quoted)"
        return task
    }
}

extension Plan {
    /// The region of its time; else today the current one, and on other days Anytime.
    func usualRegion(for fields: TaskFields, on day: Day, needsBuckets: Bool) throws(Refusal) -> Region {
        if let time = fields.window?.start ?? (day == today ? now.time : nil) { return settings.region(at: time) }
        guard !needsBuckets else {
            throw Refusal("a bucket on another day needs a region", help: "name morning, afternoon or evening too")
        }
        return .anytime
    }
}
