/// Works out which lines belong to the same task. See "One task on several lines" in docs/reference/format.md.
///
/// A line that is not a task itself gets a link to another line. Following the links ends at the task's primary line.
/// Lines are identified by their index in the array that the resolver is given.
///
/// A rule that links two lines must also stop both from counting as independent; see `TaskLineSource`.
package struct TaskLineResolver {
    /// A line is compared with at most this many earlier open lines of its title. Lines further back stay tasks.
    package static let maxCopyCandidates = 100

    private let lines: [TaskLine]
    private let today: Day
    /// The lines that represent an occurrence of a routine.
    private let occurrenceLines: Set<Int>
    /// For each line that is not a task itself, the line that it belongs to.
    private(set) var links: [Int: (target: Int, relation: LineRelation)] = [:]

    /// Resolves `lines`, which must be in plan order, and in line order within a file.
    init(_ lines: [TaskLine], today: Day, occurrenceLines: Set<Int>) {
        self.lines = lines
        self.today = today
        self.occurrenceLines = occurrenceLines
        // A line keeps its first link, so the order of these steps is the precedence of the rules.
        let groups = groupsSharingAnID()
        for group in groups { linkSupersededLines(in: group) }
        linkCopies(linesSharingAnID: Set(groups.joined()))
        for group in groups { linkTraces(in: group) }
        linkTracesByTitle()
    }

    /// Returns the primary line of the task that a line belongs to.
    func primaryLine(of index: Int) -> Int {
        var index = index
        while let link = links[index] { index = link.target }
        return index
    }

    /// Returns the lines of each id that is written more than once.
    private func groupsSharingAnID() -> [[Int]] {
        var firstLineByID = [String: Int](minimumCapacity: lines.count)
        var groupsByFirstLine: [Int: [Int]] = [:]
        for index in lines.indices {
            guard let id = lines[index].fields.id else { continue }
            if let first = firstLineByID[id] {
                groupsByFirstLine[first, default: [first]].append(index)
            } else {
                firstLineByID[id] = index
            }
        }
        return Array(groupsByFirstLine.values)
    }

    private func canBePrimary(_ index: Int) -> Bool { lines[index].fields.checkbox != .movedOn && links[index] == nil }

    private func isDroppedInADay(_ index: Int) -> Bool {
        lines[index].fields.checkbox == .dropped && lines[index].day != nil
    }

    private mutating func link(_ index: Int, to target: Int, as relation: LineRelation) {
        // Unusual hand edits could otherwise create a cycle.
        if links[index] == nil, primaryLine(of: target) != index { links[index] = (target, relation) }
    }

    // MARK: Lines with one id

    /// Makes the line with the latest `moved:` timestamp supersede the group's lines with an earlier one or none.
    private mutating func linkSupersededLines(in group: [Int]) {
        let candidates = group.filter(canBePrimary)
        guard let latestMove = candidates.compactMap({ lines[$0].fields.movedAt?.wallSeconds }).max(),
            let winner = candidates.first(where: { lines[$0].fields.movedAt?.wallSeconds == latestMove })
        else { return }
        for index in candidates where index != winner {
            // Lines with equal timestamps are separate tasks, unless two devices have filed one task on different days.
            let isFiledTwice = lines[index].isFiled && lines[winner].isFiled
            guard lines[index].fields.movedAt?.wallSeconds != latestMove || isFiledTwice else { continue }
            link(index, to: winner, as: isDroppedInADay(index) ? .trace : .superseded)
        }
    }

    /// Links the group's `[>]` lines and earlier `[-]` lines to its last line that is still a task.
    private mutating func linkTraces(in group: [Int]) {
        let candidates = group.filter(canBePrimary)
        let lastNotDropped = candidates.last { lines[$0].fields.checkbox != .dropped }
        let lastTrace = group.last { !lines[$0].isStampRecord }
        guard let primary = lastNotDropped ?? candidates.last ?? lastTrace else { return }
        for index in group where index != primary {
            // Removing a task turns its `[>]` lines into `[-]`. A different `[-]` in the same file is another task.
            let isDroppedTrace =
                isDroppedInADay(index) && index < primary
                && (lines[index].file != lines[primary].file || lines[index].fields == lines[primary].fields)
            if lines[index].fields.checkbox == .movedOn || isDroppedTrace { link(index, to: primary, as: .trace) }
        }
    }

    // MARK: Lines that were copied forward

    /// Links open lines of past days to their copies on later days, up to today.
    ///
    /// Each copy accounts for at most one original, so two equal lines never collapse into one task.
    private mutating func linkCopies(linesSharingAnID: Set<Int>) {
        var originalsByTitle: [String: [Int]] = [:]
        // A line is never a copy of one from the same day, so a day's originals wait here until the next day begins.
        var originalsOfThisDay: [Int] = []
        for index in lines.indices where links[index] == nil && !lines[index].isFiled {
            let line = lines[index]
            guard let day = line.file.day, day <= today else { break }
            if let last = originalsOfThisDay.last, lines[last].file.day != day {
                for original in originalsOfThisDay {
                    originalsByTitle[lines[original].fields.title, default: []].append(original)
                }
                originalsOfThisDay = []
            }
            if let original = removeOriginal(of: index, from: &originalsByTitle) {
                link(original, to: index, as: .copied)
            }
            // A copy would have the same id, so a line with a unique id was not copied.
            let isUnfinished = line.fields.checkbox == .open || line.fields.checkbox == .started
            if day < today, isUnfinished, line.fields.id == nil || linesSharingAnID.contains(index) {
                originalsOfThisDay.append(index)
            }
        }
    }

    /// Removes and returns the latest candidate that the line at `index` is a copy of.
    private func removeOriginal(of index: Int, from originalsByTitle: inout [String: [Int]]) -> Int? {
        let line = lines[index]
        // A `[>]` with an id has lost its notes, so it cannot be compared with an original.
        if line.fields.checkbox == .movedOn, line.fields.id != nil { return nil }
        let position = originalsByTitle[line.fields.title]?.suffix(Self.maxCopyCandidates).lastIndex { original in
            // An occurrence of a routine can only be a copy of a line with its own id.
            if occurrenceLines.contains(index), lines[original].fields.id == nil { return false }
            return line.looksLikeCopy(of: lines[original])
        }
        guard let position else { return nil }
        return originalsByTitle[line.fields.title]?.remove(at: position)
    }

    // MARK: Traces without an id

    /// Links each `[>]` without an id to the next line with its title in another file.
    private mutating func linkTracesByTitle() {
        let titles = Set(lines.indices.filter(isUnlinkedTraceWithoutID).map { lines[$0].fields.title })
        guard !titles.isEmpty else { return }
        let candidates = lines.indices.filter { titles.contains(lines[$0].fields.title) && !lines[$0].isFiled }
        for group in Dictionary(grouping: candidates, by: { lines[$0].fields.title }).values {
            linkTracesByTitle(in: group)
        }
    }

    /// Links the traces in `group`, which holds all the lines with one title.
    private mutating func linkTracesByTitle(in group: [Int]) {
        // A task that leaves the Backlog usually goes to a day, and days come before the Backlog in plan order.
        let lastPlanned = group.last { lines[$0].file.day != nil && canBePrimary($0) }
        var nextInAnotherFile: Int?
        for (position, index) in group.enumerated().reversed() {
            if position + 1 < group.count, lines[group[position + 1]].file != lines[index].file {
                nextInAnotherFile = group[position + 1]
            }
            let day = lines[index].file.day
            let target = day == nil ? lastPlanned ?? nextInAnotherFile : nextInAnotherFile
            guard isUnlinkedTraceWithoutID(index), let target else { continue }
            // A line that was finished before the trace's day is a different task.
            if let day, let doneAt = lines[target].fields.doneAt, doneAt.date < day { continue }
            link(index, to: target, as: .traceByTitle)
        }
    }

    private func isUnlinkedTraceWithoutID(_ index: Int) -> Bool {
        lines[index].fields.checkbox == .movedOn && lines[index].fields.id == nil && links[index] == nil
    }
}

extension TaskLine {
    /// Returns whether this line could be a copy of an earlier line with the same title.
    ///
    /// A copy has the original's notes, all of its subtasks in any state, and its id if it has one.
    package func looksLikeCopy(of original: TaskLine) -> Bool {
        if let id = original.fields.id {
            guard id == fields.id else { return false }
        } else if !original.fields.tags.isEmpty, !fields.tags.isEmpty {
            // "Send invoice #acme" and "Send invoice #globex" have one title, but are two tasks.
            guard original.fields.tags.contains(where: fields.hasTag) else { return false }
        }
        return original.notes == notes && Set(original.subtasks.map(\.unticked)).isSubset(of: subtasks.map(\.unticked))
    }
}
