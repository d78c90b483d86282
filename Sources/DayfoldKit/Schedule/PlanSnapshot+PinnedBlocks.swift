import DayfoldFormat
import DayfoldLanguage
import DayfoldModel
import DayfoldStore

extension TimeLog {
    /// Reads the pinned blocks of some days, and finds their tasks as it does for lines of the time log.
    /// A block that has only a habit's name belongs to no task.
    func pinnedBlocks(in days: ClosedRange<Day>, files: IndexedFileCollection, habits: [Habit]) -> [PinnedBlock] {
        let first = files.all.partitioningIndex { $0.rank >= days.lowerBound.daysSinceEpoch }
        var lines: [TimeLogLine] = []
        for file in files.all[first...].prefix(while: { $0.rank <= days.upperBound.daysSinceEpoch }) {
            guard file.hasTimeBlocks, let day = file.file.day else { continue }
            for (_, entry) in file.parsed.timeBlocks {
                let number = lines.last.flatMap { $0.day == day ? $0.number + 1 : nil } ?? 1
                lines.append(TimeLogLine(day: day, number: number, entry: entry))
            }
        }
        guard !lines.isEmpty else { return [] }
        let habitNames = Set(habits.flatMap(\.allNames).map(\.folded))
        let matcher = TimeEntryMatcher(for: lines, among: tasks)
        return lines.map { line in
            var task = matcher.task(of: line).flatMap { tasks[$0.id] }
            if line.entry.taskID == nil, let namesake = task {
                // A task that was closed long ago has the title by chance.
                let isOld = !namesake.isOpen && (tasks.finishingDay(of: namesake) ?? line.day) < line.day - 7
                if isOld || habitNames.contains(line.entry.title.folded) { task = nil }
            }
            let isWorked = line.day <= tasks.today && task.map(self.lines(of:))?.contains { $0.day == line.day } == true
            return PinnedBlock(line, task: task, isWorked: isWorked, dayStarts: tasks.settings.dayStarts)
        }
    }
}

/// A pinned block that needs the user's attention.
public struct PinnedBlockProblem: Sendable {
    /// What is wrong with a block.
    @nonexhaustive public enum Kind: Equatable, Sendable {
        /// The block is over, and no time was logged for its task that day. The work has been scheduled again.
        case unworked
        /// The block shares time with the event, timed task or other block that has this title.
        case collides(with: String)
        /// The block is on a day away.
        case away
        /// The block comes before its task's wait is over, or before the prerequisite with this title is finished.
        case tooEarly(prerequisite: String?)
        /// The block names a task that the plan does not have.
        case unknownTask
    }

    /// The block.
    public let block: PinnedBlock
    /// What is wrong with it.
    public let kind: Kind

    /// What is wrong, as the end of a sentence about the block.
    package var text: String {
        switch kind {
        case .unworked: "passed with no time logged, so that work is scheduled again"
        case .collides(let title): "collides with \(title.quoted)"
        case .away: "is on a day away"
        case .tooEarly(let title?): "comes before \(title.quoted) is finished"
        case .tooEarly(nil): "comes before its task's wait is over"
        case .unknownTask: "names no task of the plan"
        }
    }
}

extension PlanSnapshot {
    /// Returns the pinned blocks of some days, in the order of days and lines.
    public func pinnedBlocks(in days: ClosedRange<Day>) -> [PinnedBlock] {
        guard days.lowerBound < today - TaskCollection.maxLeftoverDays else {
            return recentPinnedBlocks.value.filter { days.contains($0.day) }
        }
        return timeLog.pinnedBlocks(in: days, files: indexedFiles, habits: habitsFile.habits)
    }

    /// Returns one pinned block. Text can be a block's id, or else its start, words of its title or its number among the
    /// blocks of `day`. Without a day, a title is looked for from today on, and anything else today.
    public func pinnedBlock(_ reference: Reference<PinnedBlock>, on day: DayInput? = nil) throws -> PinnedBlock {
        switch reference {
        case .id(let id, let revision):
            guard let found = pinnedBlock(withID: id) else { throw StaleEditError(gone: "this block") }
            try StaleEditError.requireRevision(revision, actual: found.revision, of: found.title)
            return found
        case .matching(let text):
            return try pinnedBlock(withID: text)
                ?? pinnedBlock(matching: text.oneLine, on: day.map { try self.day($0) })
        }
    }

    private func pinnedBlock(withID id: String) -> PinnedBlock? {
        guard let day = try? Day.parse(String(id.prefix { $0 != "/" }), order: nil) else { return nil }
        return pinnedBlocks(in: day...day).first { $0.id == id }
    }

    private func pinnedBlock(matching text: String, on day: Day?) throws -> PinnedBlock {
        let ofDay = pinnedBlocks(in: (day ?? today)...(day ?? today))
        var matches: [PinnedBlock]
        if let number = Int(text) {
            matches = ofDay.filter { $0.number == number }
        } else if let start = try? TimeRange.parse(text).start {
            matches = ofDay.filter { $0.timeRange.start == start }
        } else {
            let candidates = day == nil ? pinnedBlocks(in: today...Day.all.upperBound) : ofDay
            let ids = tasks.tasks(withID: String(text.drop { $0 == "^" })).map(\.id)
            matches = TaskCollection.titleMatches(for: text, among: candidates, title: \.title)
            if matches.isEmpty { matches = candidates.filter { ids.count == 1 && $0.task?.id == ids[0] } }
        }
        guard let first = matches.first else {
            throw PlanError(
                "no pinned block matches \(text.quoted)\(day.map { " " + phrase(on: $0) } ?? "")",
                help: .list(.showSchedule), .supply(.day, "name another day"))
        }
        guard matches.count > 1 else { return first }
        throw AmbiguousMatchError(
            reason: PlanError("\(text.quoted) matches \(matches.count) blocks", help: "give one of these ids"),
            choices: matches.map { ($0.id, "\($0.timeRange) \($0.title)") })
    }

    /// Returns the file that has a block, and the block's position among that file's blocks.
    func location(of block: PinnedBlock) throws(StaleEditError) -> (file: MarkdownFile, position: Int) {
        var position = block.number - 1
        for file in markdownFiles(of: block.day) {
            if position < file.timeBlocks.count { return (file, position) }
            position -= file.timeBlocks.count
        }
        throw StaleEditError(gone: "this block")
    }

    /// Returns what is wrong with a block, if anything. `finish` says when the schedule finishes a task.
    func problem(with block: PinnedBlock, finish: (PlanTask) -> Int?) -> PinnedBlockProblem? {
        kindOfProblem(with: block, finish: finish).map { PinnedBlockProblem(block: block, kind: $0) }
    }

    private func kindOfProblem(with block: PinnedBlock, finish: (PlanTask) -> Int?) -> PinnedBlockProblem.Kind? {
        guard block.isActive else { return nil }
        guard block.span.upperBound > now.wallSeconds else {
            return block.task?.isTimerRunning == false && !block.isWorked ? .unworked : nil
        }
        if block.task == nil, block.entry.taskID != nil { return .unknownTask }
        if isAway(on: block.day) { return .away }
        if let title = collision(with: block) { return .collides(with: title) }
        guard let task = block.task else { return nil }
        if task.fields.wait?.isOver(on: block.day) == false { return .tooEarly(prerequisite: nil) }
        let unfinished = openPrerequisites(of: task).first { finish($0) ?? .max > block.span.lowerBound }
        return unfinished.map { .tooEarly(prerequisite: $0.title) }
    }

    private func collision(with block: PinnedBlock) -> String? {
        let day = block.day...block.day
        if let event = events.events(in: day).overlapping(block.span).first { return event.title }
        let timetable = timetable
        let timed = tasks.rows(on: block.day).map(\.task).first {
            $0.isOpen && $0.id != block.task?.id && timetable.span(of: $0)?.overlaps(block.span) == true
        }
        return timed?.title
            ?? pinnedBlocks(in: day).first { $0.isActive && $0.id != block.id && $0.span.overlaps(block.span) }?.title
    }
}
