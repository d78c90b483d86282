/// Matches task lines to the occurrences of routines, and computes the occurrences that have no line.
///
/// An occurrence that has a line is *written*. This type covers routine tasks, and `EventCollection` routine events.
struct RoutineCollection: Sendable {
    /// The Backlog shows at most this many missed occurrences of one routine.
    private static let maxMissedPerRoutine = 1000
    /// The limit for all routines together, which they share evenly.
    private static let maxMissedInTotal = 20_000
    /// Text that this many occurrences share is taken to come from an earlier version of their routine.
    private static let sharedTextThreshold = 3

    /// The series of the routine tasks.
    let series: [RoutineSeries]
    /// The ids of all routines, including events.
    let allRoutineIDs: [String]
    private let sortedFoldedIDs: [String]
    let today: Day
    /// The occurrence that an active line represents, by the line's index.
    private(set) var occurrenceByLine: [Int: Occurrence] = [:]

    private let source: any TaskLineSource
    /// The ids of the occurrences that have an active line.
    private var activeOccurrenceIDs: Set<String> = []

    // The remaining dictionaries are keyed by routine id.

    private let seriesByID: [String: RoutineSeries]
    /// The day of the last occurrence that is past or done. Under `missed: latest`, earlier ones are dormant.
    private var missedCutoffs: [String: Day] = [:]
    /// How many active lines have each text.
    private var activeTextCounts: [String: [OccurrenceText: Int]] = [:]
    /// How many independent lines have each text.
    private var independentTextCounts: [String: Lazy<[OccurrenceText: Int]>] = [:]
    /// The next occurrence of each "after done" routine that is due to have one.
    private var nextAfterDone: [String: Occurrence] = [:]

    /// Matches lines to occurrences. Call `scheduleAfterDoneRoutines(from:)` once the lines are resolved into tasks.
    init(_ routines: [Routine], activeLines: [TaskLine], source: any TaskLineSource, today: Day, settings: Settings) {
        self.today = today
        self.source = source
        allRoutineIDs = routines.map(\.id)
        sortedFoldedIDs = Set(allRoutineIDs).map(\.folded).sorted()
        series = routines.filter { $0.kind == .task }.map { routine in
            let start = routine.defaultStart(
                today: today, firstWritten: source.firstOccurrenceDate(ofRoutine: routine.id))
            return RoutineSeries(routine, defaultStart: start, settings: settings)
        }
        seriesByID = Dictionary(series.map { ($0.routine.id, $0) }) { first, _ in first }
        guard !series.isEmpty else { return }

        for series in seriesByID.values { recordIndependentLines(of: series) }
        matchByID(activeLines)
        matchByTitle(activeLines)
        for series in series {
            let past = series.occurrences(in: Day.all.lowerBound - 1...today - 1, backward: true)
            if let latest = past.first(where: { _ in true }) { advanceMissedCutoff(to: latest) }
        }
    }

    /// Returns the occurrence that an id names, whether or not the repeat rule includes its date.
    func occurrence(withID id: String) -> Occurrence? {
        guard let (routineID, date) = Occurrence.components(ofID: id) else { return nil }
        return seriesByID[routineID]?.occurrence(dated: date)
    }

    /// Returns the length of the longest prefix that a routine's id shares with another routine's, ignoring case.
    func longestPrefixShared(withRoutineID id: String) -> Int {
        // The most similar ids are the neighbours in sorted order.
        let folded = id.folded
        let position = sortedFoldedIDs.partitioningIndex { $0 >= folded }
        let neighbours = [position - 1, position + 1].filter(sortedFoldedIDs.indices.contains)
        return neighbours.map { TaskID.commonPrefixLength(sortedFoldedIDs[$0], folded) }.max() ?? 0
    }

    // MARK: Matching lines to occurrences

    private mutating func recordIndependentLines(of series: RoutineSeries) {
        let id = series.routine.id
        independentTextCounts[id] = Lazy { [source] in
            let texts = source.occurrenceLines(ofRoutine: id).lazy.flatMap(OccurrenceText.parts(of:))
            return Dictionary(texts.map { ($0, 1) }, uniquingKeysWith: +)
        }
        if let date = source.lastDoneOccurrenceDate(ofRoutine: id) {
            advanceMissedCutoff(to: series.occurrence(dated: date))
        }
    }

    private mutating func matchByID(_ lines: [TaskLine]) {
        for (index, line) in lines.enumerated() {
            if let id = line.fields.id, let occurrence = occurrence(withID: id) {
                record(line, at: index, as: occurrence)
            }
        }
    }

    /// Matches each remaining line that has a routine's title to an unwritten occurrence on the line's day.
    /// A line that was moved to its day is never matched.
    private mutating func matchByTitle(_ lines: [TaskLine]) {
        let seriesByTitle = Dictionary(grouping: series, by: \.routine.title.folded)
        for (index, line) in lines.enumerated() where occurrenceByLine[index] == nil && line.fields.movedAt == nil {
            guard let day = line.day, let sameTitle = seriesByTitle[line.fields.title.folded] else { continue }
            let free = sameTitle.flatMap { Self.possibleOccurrences(of: $0, on: day) }.filter { !isWritten($0) }
            let sameTime = free.first { $0.timeRange == line.fields.timeRange }
            // A line with an id and another time was added by a command, as a second task.
            let compatible = free.first { line.fields.id == nil || line.fields.timeRange == nil || $0.timeRange == nil }
            if let occurrence = sameTime ?? compatible { record(line, at: index, as: occurrence) }
        }
    }

    /// Returns the occurrences that a line on a day could represent. An "after done" routine can occur on any day.
    private static func possibleOccurrences(of series: RoutineSeries, on day: Day) -> [Occurrence] {
        let timing = series.routine.timing
        if timing.recurrence.isAfterDone, day >= (timing.since ?? day) { return [series.occurrence(dated: day)] }
        return Array(series.occurrences(in: day...day))
    }

    private mutating func record(_ line: TaskLine, at index: Int, as occurrence: Occurrence) {
        occurrenceByLine[index] = occurrence
        activeOccurrenceIDs.insert(occurrence.id)
        for text in OccurrenceText.parts(of: line) {
            activeTextCounts[occurrence.routine.id, default: [:]][text, default: 0] += 1
        }
        if line.fields.checkbox == .done, occurrence.day <= today { advanceMissedCutoff(to: occurrence) }
    }

    private mutating func advanceMissedCutoff(to occurrence: Occurrence) {
        let id = occurrence.routine.id
        missedCutoffs[id] = max(missedCutoffs[id] ?? occurrence.day, occurrence.day)
    }

    private func isWritten(_ occurrence: Occurrence) -> Bool {
        source.containsOccurrence(ofRoutine: occurrence.routine.id, dated: occurrence.date)
            || activeOccurrenceIDs.contains(occurrence.id)
    }

    // MARK: Routines that repeat after they are done

    /// Works out the next occurrence of each "after done" routine from the active tasks.
    mutating func scheduleAfterDoneRoutines(from tasks: [PlanTask]) {
        let tasksBySeries = Dictionary(grouping: tasks.filter { $0.occurrence != nil }) {
            $0.occurrence.map { ObjectIdentifier($0.series) }
        }
        for series in series where series.routine.timing.recurrence.isAfterDone {
            let ownTasks = tasksBySeries[ObjectIdentifier(series)] ?? []
            guard needsNextOccurrence(series.routine, tasks: ownTasks),
                let days = daysForNextOccurrence(of: series, tasks: ownTasks)
            else { continue }
            let candidates = series.routine.removingExcludedDays(from: days).lazy.joined().map(
                series.occurrence(dated:))
            let next = candidates.first { !activeOccurrenceIDs.contains($0.id) }
            nextAfterDone[series.routine.id] = next
        }
    }

    /// Returns false while the routine has an open task today or later, or in the Backlog, and once it has run out.
    private func needsNextOccurrence(_ routine: Routine, tasks: [PlanTask]) -> Bool {
        let underThisRule = tasks.filter { ($0.occurrence?.date ?? today) >= routine.afterDoneStart }
        let hasPendingTask = underThisRule.contains { $0.isOpen && ($0.place.day ?? today) >= today }
        return !hasPendingTask && underThisRule.count < (routine.maxOccurrences ?? .max)
    }

    /// Returns the days from when the routine is next due until it ends, or nil if it ends sooner.
    private func daysForNextOccurrence(of series: RoutineSeries, tasks: [PlanTask]) -> ClosedRange<Day>? {
        let timing = series.routine.timing
        let closingDays = tasks.filter { !$0.isOpen }.compactMap { task in
            task.fields.doneAt?.planDay(dayStarts: series.settings.dayStarts) ?? task.line.day
                ?? task.occurrence?.day
        }
        var due = timing.since ?? today
        if let lastClosed = closingDays.max() {
            guard let next = timing.recurrence.unit.adding(timing.recurrence.interval, to: lastClosed) else {
                return nil
            }
            due = next
        }
        // An occurrence before `backlog_since` would never be shown.
        let firstVisibleDay = min(series.settings.backlogSince ?? due, today)
        let first = max(due, timing.since ?? due, series.routine.afterDoneStart, firstVisibleDay)
        let last = timing.until ?? Day.all.upperBound
        return first <= last ? first...last : nil
    }

    // MARK: Dormant occurrences

    /// Returns whether an occurrence's line is dormant, which means that only its own day shows it.
    ///
    /// The line must be open, untouched and on the occurrence's own day. That day must be in the future, or else in the
    /// past with a missed policy that keeps the occurrence out of the Backlog.
    func isDormant(_ line: TaskLine, as occurrence: Occurrence) -> Bool {
        guard line.day == occurrence.day, occurrence.day != today, line.fields.checkbox == .open,
            line.fields.id == nil || line.fields.id == occurrence.id, !hasUserEdits(line, as: occurrence)
        else { return false }
        if occurrence.day > today { return true }
        let routine = occurrence.routine
        // The next occurrence waits for this one, so hiding it would end the routine.
        if routine.timing.recurrence.isAfterDone, occurrence.date >= routine.afterDoneStart { return false }
        switch routine.missedPolicy {
        case .all: return false
        case .drop: return true
        case .latest: return missedCutoffs[routine.id].map { occurrence.day < $0 } ?? false
        }
    }

    /// Returns whether the user has put work or text into this one occurrence, which must then stay in sight.
    private func hasUserEdits(_ line: TaskLine, as occurrence: Occurrence) -> Bool {
        if line.subtasks.contains(where: { $0.checkbox != .open }) || line.fields.spent != nil
            || line.fields.carry != nil
        {
            return true
        }
        let pairs = zip(OccurrenceText.parts(of: line), OccurrenceText.parts(of: occurrence.line))
        return pairs.contains { text, original in
            text != original && !text.isEmpty && !isShared(text, inRoutine: occurrence.routine.id)
        }
    }

    private func isShared(_ text: OccurrenceText, inRoutine id: String) -> Bool {
        let activeCount = activeTextCounts[id]?[text] ?? 0
        // Counting the independent lines is costly, so it is done only if the active ones are too few.
        return activeCount >= Self.sharedTextThreshold
            || activeCount + (independentTextCounts[id]?.value[text] ?? 0) >= Self.sharedTextThreshold
    }

    // MARK: Unwritten occurrences

    /// Returns the task for an unwritten occurrence.
    func computedTask(for occurrence: Occurrence) -> PlanTask {
        let line = occurrence.line
        return PlanTask(
            id: occurrence.id, line: line, occurrence: occurrence, isComputed: true,
            isDormant: isDormant(line, as: occurrence), today: today, settings: occurrence.series.settings)
    }

    /// Returns the unwritten occurrences of a series on some days, lazily.
    func unwrittenOccurrences(
        of series: RoutineSeries, in days: ClosedRange<Day>, backward: Bool = false
    ) -> some Sequence<Occurrence> {
        let scheduled = AnySequence(series.occurrences(in: days, backward: backward).lazy.filter { !isWritten($0) })
        let afterDone = AnySequence(
            [nextAfterDone[series.routine.id]].compactMap(\.self).filter { days.contains($0.day) })
        return (backward ? [afterDone, scheduled] : [scheduled, afterDone]).joined()
    }

    /// Returns the occurrence with this id, if the routine has it and it is unwritten.
    func unwrittenOccurrence(withID id: String) -> Occurrence? {
        guard !series.isEmpty, !activeOccurrenceIDs.contains(id), !source.containsTask(withID: id),
            let (routineID, date) = Occurrence.components(ofID: id)
        else { return nil }
        if let scheduled = seriesByID[routineID]?.scheduledOccurrence(dated: date) { return scheduled }
        guard let next = nextAfterDone[routineID], next.date == date else { return nil }
        return next
    }

    /// Returns the unwritten occurrences of today, and the missed ones that the Backlog shows.
    func dueOccurrences(since backlogSince: Day?) -> [Occurrence] {
        let routinesKeepingAll = series.count { $0.routine.missedPolicy == .all }
        let limit = min(Self.maxMissedPerRoutine, Self.maxMissedInTotal / max(1, routinesKeepingAll))
        return series.flatMap { series in
            let firstDay = max(firstMissedDay(of: series.routine), backlogSince ?? Day.all.lowerBound)
            let newestFirst = unwrittenOccurrences(of: series, in: min(firstDay, today)...today, backward: true)
            return newestFirst.prefix(limit).filter { !isDormant($0.line, as: $0) }.reversed()
        }
    }

    /// Returns the earliest day from which the Backlog could show a missed occurrence of a routine.
    private func firstMissedDay(of routine: Routine) -> Day {
        if nextAfterDone[routine.id] != nil { return Day.all.lowerBound }
        switch routine.missedPolicy {
        case .all: return Day.all.lowerBound
        case .drop: return today
        case .latest: return missedCutoffs[routine.id] ?? Day.all.lowerBound
        }
    }
}
