import PlanModel

/// Changes to the tasks of one page, made all at once. Tasks are named by the index of their line before the edit.
package struct PageEdit {
    package enum Position {
        case before(TaskLine)
        case after(TaskLine)
        case end(of: Slot)

        var slot: Slot {
            switch self {
            case .before(let task), .after(let task): task.slot
            case .end(let slot): slot
            }
        }
    }

    package var replaced: [Int: TaskBlock] = [:]
    package var removed: Set<Int> = []
    package var inserted: [(block: TaskBlock, position: Position)] = []

    package init() {}
}

extension Page {
    /// The edited page, which has been read again to confirm that it says what was intended and nothing else changed.
    package func applying(_ edit: PageEdit) throws -> Page {
        try requireWritable()
        var edits: [TextFile.LineEdit] = []
        var expected: [Reading] = []
        for task in tasks {
            if edit.removed.contains(task.index) {
                edits.append(.init(range: extent(of: task)))
            } else if let block = edit.replaced[task.index] {
                edits += replacing(extent(of: task), with: block.lines)
                expected.append(Reading(block, slot: task.slot, in: file))
            } else {
                expected.append(Reading(task))
            }
        }
        var appended: [Slot: [TaskBlock]] = [:]
        for (block, position) in edit.inserted {
            expected.append(Reading(block, slot: position.slot, in: file))
            switch position {
            case .before(let task): edits.append(Self.inserting([block], at: opening(before: task.index)))
            case .after(let task): edits.append(Self.inserting([block], at: opening(after: task.index)))
            case .end(let slot): appended[slot, default: []].append(block)
            }
        }
        var page = edits.isEmpty ? self : applying(edits)
        for slot in Slot.all {
            if let blocks = appended[slot] {
                page = page.applying([Self.inserting(blocks, at: page.opening(atEndOf: slot))])
            }
        }
        return try confirming(page, tasks: expected, entries: entries.map(\.entry))
    }

    /// With a heading for each region and bucket.
    package func withHeadings() throws -> Page {
        try requireWritable()
        var page = self
        for slot in Slot.all where slot.bucket != nil && page.heading(of: slot) == nil {
            guard !page.tasks.contains(where: { $0.slot == slot }) else { continue }
            page = page.applying([page.opening(atEndOf: slot).edit(inserting: [])])
        }
        return try confirming(page, entries: entries.map(\.entry))
    }

    func extent(of task: TaskLine) -> Range<Int> {
        task.index..<TaskBody.end(below: task.index, line(task.index), in: text)
    }

    func replacing(_ range: Range<Int>, with lines: [[UInt8]]) -> [TextFile.LineEdit] {
        LineDiff(from: range.map { text[$0] }, to: lines).hunks.map { hunk in
            .init(
                range: range.lowerBound + hunk.old.lowerBound..<range.lowerBound + hunk.old.upperBound,
                lines: Array(lines[hunk.new]))
        }
    }

    private static func inserting(_ blocks: [TaskBlock], at opening: Opening) -> TextFile.LineEdit {
        opening.edit(inserting: zip(blocks, sequence(first: opening.style, next: \.next)).flatMap { $0.lines(in: $1) })
    }

    /// Returns `page` if it has just these tasks, entries and events. Those left out are to be as on this page.
    func confirming(_ page: Page, tasks expected: [Reading]? = nil, entries: [HabitEntry], events: [TaskFields]? = nil)
        throws(Refusal) -> Page
    {
        guard page.text.bytes.count <= ReadingLimits.markdownBytes else {
            throw Refusal(
                "this would make \(path) larger than \(ReadingLimits.markdownBytes >> 20) MB, the most that is read",
                help: "nothing was written; split it into smaller files")
        }
        guard page.isWritable, Tally(page.events.map(\.fields)) == Tally(events ?? self.events.map(\.fields)),
            page.entries.map(\.entry) == entries,
            Self.isRearrangement(page.tasks.map(Reading.init), of: expected ?? tasks.map(Reading.init))
        else { throw unsafeEdit }
        return page
    }

    /// Most are where they were, and those need no hashing.
    private static func isRearrangement(_ found: [Reading], of expected: [Reading]) -> Bool {
        var (rest, strays) = (expected[...], [Reading]())
        for reading in found {
            if reading == rest.first { rest.removeFirst() } else { strays.append(reading) }
        }
        return Tally(strays) == Tally(rest)
    }

    /// What a task's lines say, wherever in the file they are.
    struct Reading: Hashable {
        private let task: TaskLine

        init(_ task: TaskLine) {
            self.task = task
        }

        init(_ block: TaskBlock, slot: Slot, in file: PlanFile) {
            let body = block.body
            task = TaskLine(
                file: file, index: 0, slot: slot, fields: block.fields, notes: body.notes, subtasks: body.subtasks)
        }

        /// A tab's width depends on its column, so a new indent may change how deep a note seems.
        private var body: [Subtask] {
            ([Subtask(title: "", box: .open, notes: task.notes)] + task.subtasks).map {
                Subtask(title: $0.title, box: $0.box, depth: $0.depth, notes: $0.notes.map(\.oneLine))
            }
        }

        static func == (left: Reading, right: Reading) -> Bool {
            let (one, other) = (left.task, right.task)
            return one === other
                || (one.slot == other.slot && one.fields == other.fields
                    && ((one.notes == other.notes && one.subtasks == other.subtasks) || left.body == right.body))
        }

        func hash(into hasher: inout Hasher) {
            hasher.combine(task.fields)
            hasher.combine(task.notes.last?.oneLine)
            hasher.combine(task.subtasks.last?.title)
        }
    }
}
