import DayfoldFormat
import DayfoldLanguage
import DayfoldModel
import DayfoldSupport

/// The use cases that pin blocks of the schedule, move them and release them.
extension PlanService {
    /// Pins every computed block of some days, which are by default the next seven. Returns the new blocks.
    @discardableResult
    public func acceptSchedule(for days: ClosedRange<Day>? = nil) throws -> ChangeResult<[PinnedBlock]> {
        try change { transaction in
            let schedule = transaction.plan.schedule(for: days)
            let pinned = try transaction.pin(schedule.blocks)
            transaction.label = "schedule \(schedule.days.lowerBound) \(schedule.days.upperBound) --accept"
            return pinned
        }
    }

    /// Removes the pinned blocks of some days, so that the schedule places their work again. Returns them as they were.
    /// A block stays if it is over, or has any text that the schedule would not write again.
    @discardableResult
    public func releaseBlocks(on days: ClosedRange<Day>) throws -> ChangeResult<[PinnedBlock]> {
        try change { transaction in
            let plan = transaction.plan
            let blocks = try plan.pinnedBlocks(in: days).filter(plan.isReplaceable)
            try transaction.remove(blocks)
            transaction.label = "schedule \(days.lowerBound) \(days.upperBound) --release"
            return blocks
        }
    }

    /// Pins one block.
    ///
    /// - Parameters:
    ///   - subject: The id or words of an open task, or a habit's name.
    ///   - time: A range such as `09:00-11:00`, a start and a length, or only a start. The block then takes what the task
    ///     still needs, up to `max_block`.
    ///   - day: The block's day, which is today by default.
    /// - Returns: The new block. It may lie outside the hours, and the result warns if it collides with anything.
    /// - Throws: `PlanError` if the time is over, or if the subject is neither a task nor a habit.
    @discardableResult
    public func addBlock(for subject: String, at time: String, on day: DayInput? = nil) throws -> ChangeResult<
        PinnedBlock
    > {
        try change { try $0.addBlock(for: subject, at: time, on: $0.plan.day(day)) }
    }

    /// Gives a pinned block another time, another day, or both. A new start alone keeps its length.
    @discardableResult
    public func moveBlock(
        _ block: Reference<PinnedBlock>, on day: DayInput? = nil, to time: String?, on newDay: DayInput?
    ) throws -> ChangeResult<PinnedBlock> {
        try change { transaction in
            let old = try transaction.plan.pinnedBlock(block, on: day)
            return try transaction.move(old, to: time, on: transaction.plan.day(newDay ?? .day(old.day)))
        }
    }

    /// Deletes a pinned block with its notes, and returns it as it was.
    @discardableResult
    public func removeBlock(_ block: Reference<PinnedBlock>, on day: DayInput? = nil) throws -> ChangeResult<
        PinnedBlock
    > {
        try change { transaction in
            let old = try transaction.plan.pinnedBlock(block, on: day)
            try transaction.remove([old])
            transaction.label = "schedule rm \(old.title.quoted)"
            return old
        }
    }
}

extension PlanTransaction {
    /// Writes those of some blocks that are computed, and returns them as pinned blocks.
    mutating func pin(_ all: [WorkSchedule.Block]) throws -> [PinnedBlock] {
        let blocks = all.filter { $0.pin == nil }
        try writeIDs(of: blocks.compactMap(\.task))
        for (day, ofDay) in Dictionary(grouping: blocks, by: \.day).sorted(by: { $0.key < $1.key }) {
            let entries = ofDay.map { Self.entry(titled: $0.title, for: $0.task, at: $0.timeRange) }
            try save(entries.reduce(markdownFile(for: plan.file(of: day))) { try $0.addingTimeBlock($1) })
        }
        try applyEdits()
        let starts = Set(blocks.map { $0.time.lowerBound * 60 })
        return plan.pinnedBlocks(in: plan.today...Day.all.upperBound).filter {
            $0.isActive && starts.contains($0.span.lowerBound)
        }
    }

    /// An occurrence's id follows from its routine and its day, so only the ids of other tasks have to be written.
    private mutating func writeIDs(of tasks: [PlanTask]) throws {
        try applyEdits()
        for task in tasks.compactMap({ plan.tasks[$0.id] }).removingDuplicates(by: \.id) {
            if !task.isComputed, task.line.fields.id != task.id { try revise(task, evenIfUnchanged: true) }
        }
        try applyEdits()
    }

    private static func entry(titled title: String, for task: PlanTask?, at range: TimeRange) -> TimeEntry {
        var entry = TimeEntry(title: TimeEntrySyntax.writableTitle(title))
        entry.timeRange = range
        entry.taskID = task?.id
        return entry
    }

    mutating func addBlock(for subject: String, at time: String, on day: Day) throws -> PinnedBlock {
        let habit = plan.habitDefinition(named: subject.oneLine)?.habit
        let task = habit == nil ? try plan.taskToPin(matching: subject, on: day) : nil
        let rules = plan.settings.schedule
        let needed = task.flatMap(plan.timetable.neededMinutes(of:)).flatMap { $0 > 0 ? $0 : nil }
        let length = min(needed ?? max(rules.defaultEstimate, rules.minBlock), rules.maxBlock)
        let range = try plan.blockTime(time, usualLength: length, on: day)
        try writeIDs(of: [task].compactMap(\.self))
        let entry = Self.entry(titled: task?.title ?? habit?.name ?? "", for: task, at: range)
        try save(markdownFile(for: plan.file(of: day)).addingTimeBlock(entry))
        return try finishChange(toBlock: entry, on: day, verb: "schedule add")
    }

    fileprivate mutating func move(_ block: PinnedBlock, to time: String?, on day: Day) throws -> PinnedBlock {
        let range = try plan.blockTime(time ?? block.timeRange.description, usualLength: block.span.count / 60, on: day)
        return try move(block, to: range, on: day)
    }

    mutating func move(_ block: PinnedBlock, to range: TimeRange, on day: Day) throws -> PinnedBlock {
        let (file, position) = try plan.location(of: block)
        let retimed = try file.updatingTimeBlock(at: position) { entry in
            entry.timeRange = range
            entry.writtenLength = nil
        }
        let rest = try file.removingTimeBlocks(at: [position])
        // The new place is written first, so that an interruption cannot lose the block.
        let destination = day == block.day ? rest : markdownFile(for: plan.file(of: day))
        try save(destination.addingTimeBlock(at: position, of: retimed))
        if day != block.day { try save(rest) }
        return try finishChange(toBlock: retimed.timeBlocks[position].entry, on: day, verb: "schedule move")
    }

    /// Keeps a task's blocks with it when its title changes. A block that has the old title gets the new one.
    mutating func retitleBlocks(of task: PlanTask, to title: String) throws {
        try applyEdits()
        for block in plan.recentPinnedBlocks.value where block.task?.id == task.id {
            let (file, position) = try plan.location(of: block)
            let hasOldTitle = block.entry.title.folded == TimeEntrySyntax.writableTitle(task.title).folded
            let updated = try file.updatingTimeBlock(at: position) { entry in
                entry.taskID = entry.taskID ?? task.id
                if hasOldTitle { entry.title = TimeEntrySyntax.writableTitle(title) }
            }
            try save(updated)
            try applyEdits()
        }
    }

    /// Deletes some blocks of the current plan with their notes.
    mutating func remove(_ blocks: [PinnedBlock]) throws {
        let locations = try blocks.map { try plan.location(of: $0) }
        for (_, inFile) in Dictionary(grouping: locations, by: \.file.path).sorted(by: { $0.key < $1.key }) {
            try save(inFile[0].file.removingTimeBlocks(at: Set(inFile.map(\.position))))
        }
        try applyEdits()
    }

    private mutating func finishChange(toBlock entry: TimeEntry, on day: Day, verb: String) throws -> PinnedBlock {
        try applyEdits()
        guard let block = plan.pinnedBlocks(in: day...day).last(where: { $0.entry == entry }) else {
            throw StaleEditError(gone: "this block")
        }
        label = "\(verb) \(block.title.quoted)"
        // Whether a prerequisite is finished in time is for the whole schedule to say.
        if let problem = plan.problem(with: block, finish: { _ in .min }) {
            warnings.append(PlanWarning("this block \(problem.text)", kind: .schedule))
        }
        warnAboutDeadlines()
        return block
    }
}

extension PlanSnapshot {
    private static let longestBlock = 12 * 60

    /// Splits words that start or end with a block's time into that time and the rest.
    package func splitBlockTime(from words: [String]) -> (time: String, subject: String) {
        func isTime(_ word: String?) -> Bool {
            word.map {
                $0.first?.isNumber == true && Int($0) == nil && (try? TimeEntry(startingAt: $0, in: self)) != nil
            } ?? false
        }
        var rest = words
        let time = isTime(words.last) && !isTime(words.first) ? rest.popLast() : rest.isEmpty ? nil : rest.removeFirst()
        return (time ?? "", rest.joined(separator: " "))
    }

    /// Returns whether the schedule could write a block again, so that removing it loses nothing.
    func isReplaceable(_ block: PinnedBlock) throws -> Bool {
        let (file, position) = try location(of: block)
        let entry = block.entry
        guard let name = block.task?.title ?? habitDefinition(named: entry.title)?.habit.name else { return false }
        let hasOwnTitle = !entry.title.isEmpty && entry.title.folded != TimeEntrySyntax.writableTitle(name).folded
        let hasOwnFields = !entry.comments.isEmpty || !entry.tags.isEmpty || entry.project != nil
        return block.span.upperBound > now.wallSeconds && !hasOwnTitle && !hasOwnFields
            && !file.hasNotes(underBlockAt: position)
    }

    /// Words mean a task of the block's day first, so that they find that day's occurrence of a routine.
    fileprivate func taskToPin(matching text: String, on day: Day) throws -> PlanTask {
        let ofDay = tasks.rows(on: day).map(\.task).filter(\.isOpen)
        let matches = TaskCollection.titleMatches(for: text, among: ofDay, title: \.title)
        let task = matches.count == 1 && matches[0].occurrence != nil ? matches[0] : try task(matching: text)
        guard task.isOpen else {
            throw PlanError("\(task.title.quoted) is \(task.status.rawValue)", help: "reopen it first")
        }
        return task
    }

    fileprivate func blockTime(_ text: String, usualLength: Int, on day: Day) throws -> TimeRange {
        var entry = try (try? TimeEntrySyntax.parseTime(text)) ?? TimeEntry(startingAt: text, in: self)
        if entry.timeRange?.end == nil, entry.writtenLength == nil { entry.writtenLength = Amount(usualLength) }
        guard let start = entry.timeRange?.start, (1...Self.longestBlock).contains(entry.minutes.rounded) else {
            throw PlanError(
                "\(text.quoted) is not the time of a block",
                help: "give a start, or a range of up to 12 hours such as 09:00-11:00")
        }
        let end =
            PlanDateTime(at: start, during: day, dayStarts: settings.dayStarts).wallSeconds + entry.minutes.rounded * 60
        let range = TimeRange(start: start, end: entry.end)
        guard end > now.wallSeconds else {
            throw PlanError("\(range) \(phrase(on: day)) is over", help: "give a later time or day")
        }
        return range
    }
}

extension TimeEntry {
    /// Parses a range as `hours` has it, or else a time as quick add does, which also takes a start alone.
    fileprivate init(startingAt text: String, in plan: PlanSnapshot) throws {
        self.init()
        timeRange =
            try WorkingHours.timeRange(parsing: text) ?? TimeRange.parse(phrase: text, context: plan.phraseContext)
    }
}
