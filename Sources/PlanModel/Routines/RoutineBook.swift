/// Settles which lines stand for occurrences of routine tasks, and which occurrences have none.
struct RoutineBook: Sendable {
    /// How many missed occurrences of one routine the Backlog shows at most.
    static let missedLimit = 1000
    /// And of all routines together, which share it evenly.
    private static let sharedMissedLimit = 20_000

    let series: [Series]
    /// Of all routines, events too.
    let ids: [String]
    private let byID: [String: Series]
    let today: Day
    private let resting: RestingLines
    /// For each routine with a resting occurrence: how the ids of those start, in lower case, and their keys.
    private(set) var restingPrefixes: [(prefix: String, keys: ClosedRange<IDKey>)] = []
    /// By routine: `texts` of its resting occurrences.
    private var restingTexts: [String: Lazy<[[String]: Int]>] = [:]
    /// By the index of a line.
    private(set) var claims: [Int: Occurrence] = [:]
    /// The ids of the occurrences that have a line which is not resting.
    private var written: Set<String> = []
    /// By routine: the day before which missed ones have given way to a later one.
    private var cutoffs: [String: Day] = [:]
    /// By routine: how many of its lines have each of their `texts`.
    private var texts: [String: [[String]: Int]] = [:]
    /// By routine, for those that count from the last one done.
    private var nextAfterDone: [String: Occurrence] = [:]

    /// `lines` are those that are not resting.
    init(_ routines: [Routine], lines: [TaskLine], resting: RestingLines, today: Day, settings: Settings) {
        (self.today, self.resting) = (today, resting)
        ids = routines.map(\.id)
        let routines = routines.filter { $0.kind == .task }
        let named = routines.isEmpty ? [] : lines.map { $0.fields.id.flatMap(Occurrence.parts) }
        series = routines.map { Series($0, start: resting.lines.start(of: $0, today: today), settings: settings) }
        byID = Dictionary(series.map { ($0.routine.id, $0) }) { first, _ in first }
        for series in byID.values { takeResting(of: series) }
        for case (let index, let (routine, date)?) in named.enumerated() {
            if let series = byID[routine] { claim(series.occurrence(dated: date), by: index, lines[index]) }
        }
        let byTitle = Dictionary(grouping: series, by: \.routine.title.folded)
        for index in named.indices where claims[index] == nil && lines[index].fields.moved == nil {
            guard let day = lines[index].file.day, let namesakes = byTitle[lines[index].fields.title.folded] else {
                continue
            }
            let free = namesakes.flatMap { series in
                let terms = series.routine.terms
                return terms.recurrence.isAfterDone && day >= terms.since ?? day
                    ? [series.occurrence(dated: day)] : Array(series.occurrences(in: day...day))
            }.filter { !isWritten($0) }
            // One that a command added for another time of that day is a second task.
            let fields = lines[index].fields
            let other = free.first { fields.id == nil || fields.window == nil || $0.window == nil }
            if let occurrence = free.first(where: { $0.window == fields.window }) ?? other {
                claim(occurrence, by: index, lines[index])
            }
        }
        for series in series {
            let latest = series.occurrences(in: Day.all.lowerBound - 1...today - 1, backward: true).first { _ in true }
            cutoffs[series.routine.id] = [cutoffs[series.routine.id], latest?.day].compactMap(\.self).max()
        }
    }

    private mutating func takeResting(of series: Series) {
        let (id, lines) = (series.routine.id, resting.lines)
        let positions = resting.positions(in: IDKey.ofRoutine(id))
        guard !positions.isEmpty else { return }
        restingPrefixes.append((id.folded + "-", IDKey.ofRoutine(id)))
        restingTexts[id] = Lazy {
            Dictionary(positions.lazy.flatMap { Self.texts(of: lines.line($0)) }.map { ($0, 1) }, uniquingKeysWith: +)
        }
        let lastDone = positions.last { lines.digests[$0].box == .done }.flatMap { lines.digests[$0].id.date }
        cutoffs[id] = lastDone.map { series.occurrence(dated: $0).day }
    }

    private func isWritten(_ occurrence: Occurrence) -> Bool {
        resting.position(of: IDKey(routine: occurrence.routine.id, date: occurrence.date)) != nil
            || written.contains(occurrence.id)
    }

    func occurrence(withID id: String) -> Occurrence? {
        Occurrence.parts(ofID: id).flatMap { byID[$0.routine]?.occurrence(dated: $0.date) }
    }

    private mutating func claim(_ occurrence: Occurrence, by index: Int, _ line: TaskLine) {
        let id = occurrence.routine.id
        claims[index] = occurrence
        written.insert(occurrence.id)
        for text in Self.texts(of: line) { texts[id, default: [:]][text, default: 0] += 1 }
        if line.fields.box == .done, occurrence.day <= today {
            cutoffs[id] = max(cutoffs[id] ?? occurrence.day, occurrence.day)
        }
    }

    /// What a person may have written: its title, what is below it, and fields that outlast its day. Each has a name first.
    private static func texts(of line: TaskLine) -> [[String]] {
        let fields = line.fields
        let due = fields.due.map { "\(line.file.day?.distance(to: $0.date) ?? 0) \($0.time?.description ?? "")" }
        return [
            ["title", fields.title.folded] + fields.comments,
            ["body"] + line.notes + line.subtasks.flatMap { [$0.title] + $0.notes },
            ["fields"] + fields.tags + fields.unread + [due, fields.at, fields.project].compactMap(\.self),
        ]
    }

    /// Works out what comes next for the routines that count from the last one done.
    mutating func follow(_ tasks: [PlanTask], settings: Settings) {
        for series in series where series.routine.terms.recurrence.isAfterDone {
            let (routine, rule) = (series.routine, series.routine.terms.recurrence)
            let all = tasks.filter { $0.occurrence?.series === series }
            let own = all.filter { $0.occurrence?.date ?? today >= routine.afterDoneStart }
            guard !own.contains(where: { $0.isOpen && $0.place.day ?? today >= today }),
                own.count < routine.count ?? .max
            else { continue }
            let last = all.filter { !$0.isOpen }.compactMap {
                $0.fields.done?.day(startingAt: settings.dayStarts) ?? $0.line.file.day ?? $0.occurrence?.day
            }.max()
            guard let due = last.map({ rule.unit.adding(rule.interval, to: $0) }) ?? routine.terms.since ?? today else {
                continue
            }
            let first = max(
                due, routine.terms.since ?? due, routine.afterDoneStart, min(settings.backlogSince ?? due, today))
            let end = routine.terms.until ?? Day.all.upperBound
            guard first <= end else { continue }
            nextAfterDone[routine.id] = routine.unexcepted(first...end).lazy.joined().map(series.occurrence(dated:))
                .first { [written] in !written.contains($0.id) }
        }
    }

    /// Whether an open line on its occurrence's own day is out of sight: it lies ahead, or `missed` lets it go.
    func isDormant(_ line: TaskLine, as occurrence: Occurrence) -> Bool {
        guard line.file.day == occurrence.day, occurrence.day != today, line.fields.box == .open,
            line.fields.id ?? occurrence.id == occurrence.id,
            !hasOwnWork(line, as: occurrence)
        else { return false }
        let routine = occurrence.routine
        if occurrence.day > today { return true }
        // The next one waits for this one, so it is never let go.
        if routine.terms.recurrence.isAfterDone, occurrence.date >= routine.afterDoneStart { return false }
        return routine.missed == .drop
            || (routine.missed == .latest && occurrence.day < cutoffs[routine.id] ?? occurrence.day)
    }

    /// What someone put into one occurrence must not drop out of sight. Text that three or more share is
    /// taken to be what the routine once said.
    private func hasOwnWork(_ line: TaskLine, as occurrence: Occurrence) -> Bool {
        let routine = occurrence.routine.id
        let changed = zip(Self.texts(of: line), Self.texts(of: occurrence.line)).filter { $0 != $1 && $0.count > 1 }
        return line.subtasks.contains { $0.box != .open } || line.fields.spent != nil || line.fields.carry != nil
            || changed.contains { text, _ in
                let count = texts[routine]?[text] ?? 0
                return count < 3 && count + (restingTexts[routine]?.value[text] ?? 0) < 3
            }
    }

    func task(computing occurrence: Occurrence) -> PlanTask {
        let line = occurrence.line
        return PlanTask(
            id: occurrence.id, line: line, occurrence: occurrence, isComputed: true,
            isDormant: isDormant(line, as: occurrence), today: today,
            settings: occurrence.series.settings)
    }

    /// Those of a series that have no line.
    func unwritten(of series: Series, in days: ClosedRange<Day>, backward: Bool = false) -> some Sequence<Occurrence> {
        let next = [nextAfterDone[series.routine.id]].compactMap(\.self).filter { days.contains($0.day) }
        let scheduled = series.occurrences(in: days, backward: backward).lazy.filter { !isWritten($0) }
        return (backward ? [AnySequence(next), AnySequence(scheduled)] : [AnySequence(scheduled), AnySequence(next)])
            .joined()
    }

    func unwritten(withID id: String) -> Occurrence? {
        guard !series.isEmpty, !written.contains(id), resting.position(of: IDKey(id)) == nil,
            let (routine, date) = Occurrence.parts(ofID: id)
        else {
            return nil
        }
        return byID[routine]?.scheduled(dated: date) ?? nextAfterDone[routine].flatMap { $0.date == date ? $0 : nil }
    }

    /// Today's, and the missed ones that the Backlog shows.
    func pending(since floor: Day?) -> [Occurrence] {
        let limit = min(Self.missedLimit, Self.sharedMissedLimit / max(1, series.count { $0.routine.missed == .all }))
        return series.flatMap { series in
            let routine = series.routine
            let first =
                routine.missed == .all || nextAfterDone[routine.id] != nil
                ? nil : routine.missed == .drop ? today : cutoffs[routine.id]
            let days = min(max(first ?? Day.all.lowerBound, floor ?? Day.all.lowerBound), today)...today
            return unwritten(of: series, in: days, backward: true).prefix(limit).filter {
                !isDormant($0.line, as: $0)
            }.reversed()
        }
    }
}
