/// How another line belongs to a task.
package enum Kinship: Sendable {
    /// A `[>]`, or an earlier `[-]`, with the task's id.
    case trace
    /// A line with the task's id and an earlier `moved:` stamp. What it adds is folded into the task.
    case superseded
    /// An open line that was copied forward.
    case copied
    /// A `[>]` that is known by its title alone.
    case namesake
}

/// Settles which lines are the same task. Lines are given in the order of `PlanFile.rank`, then by line.
struct Identity {
    /// How many earlier open lines with its title a line is compared with. Past that, both stay tasks.
    static let copiesCompared = 100

    private let lines: [TaskLine]
    private let today: Day
    /// The lines that stand for an occurrence of a routine. None of them is a copy of a line with another id.
    private let occurrences: Set<Int>
    /// For a line that is not a task itself: the line that it leads to.
    private(set) var links: [Int: (to: Int, kinship: Kinship)] = [:]

    init(_ lines: [TaskLine], today: Day, occurrences: Set<Int>) {
        self.occurrences = occurrences
        self.lines = lines
        self.today = today
        var (firsts, repeated) = ([String: Int](minimumCapacity: lines.count), [Int: [Int]]())
        for index in lines.indices {
            guard let id = lines[index].fields.id else { continue }
            if let first = firsts[id] { repeated[first, default: [first]].append(index) } else { firsts[id] = index }
        }
        let groups = repeated.values
        for group in groups { settleMoves(group) }
        linkCopies(sharingIDs: Set(groups.joined()))
        for group in groups { linkTraces(group) }
        linkNamesakes()
    }

    /// The line that stands for the task to which `index` belongs.
    func root(of index: Int) -> Int {
        var index = index
        while let link = links[index] { index = link.to }
        return index
    }

    private func isLive(_ index: Int) -> Bool { lines[index].fields.box != .movedOn && links[index] == nil }

    private mutating func link(_ index: Int, to other: Int, _ kinship: Kinship) {
        // Odd hand edits could otherwise close a loop.
        if links[index] == nil, root(of: other) != index { links[index] = (other, kinship) }
    }

    private mutating func settleMoves(_ group: [Int]) {
        let live = group.filter(isLive)
        guard let latest = live.compactMap({ lines[$0].fields.moved?.wall }).max(),
            let winner = live.first(where: { lines[$0].fields.moved?.wall == latest })
        else { return }
        for index in live where lines[index].fields.moved?.wall != latest {
            let isHistory = lines[index].fields.box == .dropped && lines[index].file.day != nil
            link(index, to: winner, isHistory ? .trace : .superseded)
        }
    }

    /// Each later line takes up one earlier line at most, so two equal lines never collapse into one.
    private mutating func linkCopies(sharingIDs shared: Set<Int>) {
        var waiting: [String: [Int]] = [:]
        var sameDay: [Int] = []
        for index in lines.indices where links[index] == nil {
            guard let day = lines[index].file.day, day <= today else { break }
            if let last = sameDay.last, lines[last].file.day != day {
                for earlier in sameDay { waiting[lines[earlier].fields.title, default: []].append(earlier) }
                sameDay = []
            }
            let (title, box) = (lines[index].fields.title, lines[index].fields.box)
            // A `[>]` with an id has lost its notes, so it says nothing about what was copied.
            if box != .movedOn || lines[index].fields.id == nil,
                let position = waiting[title]?.suffix(Self.copiesCompared).lastIndex(where: { isCopy(index, of: $0) }),
                let original = waiting[title]?.remove(at: position)
            {
                link(original, to: index, .copied)
            }
            if day < today, box == .open || box == .started, lines[index].fields.id == nil || shared.contains(index) {
                sameDay.append(index)
            }
        }
    }

    private func isCopy(_ later: Int, of earlier: Int) -> Bool {
        !(occurrences.contains(later) && lines[earlier].fields.id == nil) && lines[later].repeats(lines[earlier])
    }

    private mutating func linkTraces(_ group: [Int]) {
        let live = group.filter(isLive)
        guard let task = live.last(where: { lines[$0].fields.box != .dropped }) ?? live.last ?? group.last else {
            return
        }
        for index in group where index != task {
            let line = lines[index]
            let isHistory =
                line.fields.box == .dropped && line.file.day != nil && index < task
                && (line.file != lines[task].file || line.fields == lines[task].fields)
            if line.fields.box == .movedOn || isHistory { link(index, to: task, .trace) }
        }
    }

    /// A `[>]` with no id leads to the next line with its title in another file.
    private mutating func linkNamesakes() {
        func isLoose(_ index: Int) -> Bool {
            lines[index].fields.box == .movedOn && lines[index].fields.id == nil && links[index] == nil
        }
        let titles = Set(lines.indices.filter(isLoose).map { lines[$0].fields.title })
        guard !titles.isEmpty else { return }
        let candidates = lines.indices.filter { titles.contains(lines[$0].fields.title) }
        for group in Dictionary(grouping: candidates, by: { lines[$0].fields.title }).values {
            // Out of the Backlog, a task moves to a day, and those come earlier in this order.
            let planned = group.last { lines[$0].file.day != nil && isLive($0) }
            var next: Int?
            for (position, index) in group.enumerated().reversed() {
                if position + 1 < group.count, lines[group[position + 1]].file != lines[index].file {
                    next = group[position + 1]
                }
                let day = lines[index].file.day
                guard isLoose(index), let task = day == nil ? planned ?? next : next else { continue }
                // What was finished before that day is another task.
                if let day, let done = lines[task].fields.done, done.date < day { continue }
                link(index, to: task, .namesake)
            }
        }
    }
}

extension TaskLine {
    /// Whether it reads as a copy of an earlier line that has its title.
    func repeats(_ earlier: TaskLine) -> Bool {
        let old = earlier.fields
        // "Send invoice #acme" and "Send invoice #globex" have one title, and are two tasks.
        if old.id == nil, !old.tags.isEmpty, !fields.tags.isEmpty, !old.tags.contains(where: fields.hasTag) {
            return false
        }
        return earlier.notes == notes && (old.id == nil || old.id == fields.id)
            && Set(earlier.subtasks.map(\.unticked)).isSubset(of: subtasks.map(\.unticked))
    }
}
