import DayfoldModel
import DayfoldSystem

/// A `TaskLineSource` that finds the independent lines from their summaries, and defers parsing them.
///
/// Questions about deferred lines are answered from the summaries where possible. When in doubt, a line is active.
struct DeferredTaskLines: Sendable {
    let lines: SummarizedLines
    /// For each position, whether the line is deferred.
    private var isDeferred: [Bool]
    private var activePositions: [Int] = []
    /// The positions of the deferred lines that are open, in order.
    private var openPositions: [Int] = []
    /// The deferred lines, sorted by id.
    private var byID: [(id: IDKey, position: Int)]
    /// All lines, whether or not they are deferred.
    private let byTitle: Lazy<PositionsByHash>
    /// The sorted keys of all lines that have an occurrence's id, whether or not they are deferred.
    private let occurrenceKeys: [IDKey]
    /// For each routine that has a deferred occurrence, the folded prefix and the keys of its occurrences' ids.
    private var occurrenceIDs: [(prefix: String, keys: ClosedRange<IDKey>)] = []

    init(_ lines: SummarizedLines, routines: [Routine], today: Day, backlogSince: Day?) {
        self.lines = lines
        let summaries = lines.summaries
        let taskRoutines = routines.filter { $0.kind == .task }
        let rule = DeferralRule(summaries, routines: taskRoutines, today: today, backlogSince: backlogSince)
        isDeferred = summaries.map(rule.allowsDeferring)
        byID = summaries.indices.map { (id: summaries[$0].id, position: $0) }.radixSorted { $0.id.bits }
        occurrenceKeys = byID[byID.partitioningIndex { $0.id.occurrenceDate != nil }...].map(\.id)
        byTitle = Lazy { PositionsByHash(summaries.map(\.titleHash)) }

        let sharingIDs = positionsSharingAnID()
        for position in sharingIDs { isDeferred[position] = false }
        for position in positionsOfPossibleOriginals() { isDeferred[position] = false }
        activatePossibleCopies(positionsSharingAnID: sharingIDs, today: today)

        byID.removeAll { [isDeferred] in !isDeferred[$0.position] }
        activePositions = isDeferred.indices.filter { !isDeferred[$0] }
        openPositions = positions { _, summary in summary.isPlainOpenTask }
        occurrenceIDs = Set(taskRoutines.map(\.id))
            .map { (prefix: $0.folded + "-", keys: IDKey.range(ofRoutine: $0)) }
            .filter { containsID(in: $0.keys) }
    }

    /// Returns the lines whose key another line has too. `byID` must still hold every line.
    private func positionsSharingAnID() -> Set<Int> {
        var positions: Set<Int> = []
        for index in byID.indices.dropFirst() where byID[index].id == byID[index - 1].id {
            positions.formUnion([byID[index].position, byID[index - 1].position])
        }
        return positions
    }

    /// Returns the deferred lines that are open, have no id, and share their title with another line, which may be a copy.
    private func positionsOfPossibleOriginals() -> [Int] {
        positions { _, summary in
            summary.isPlainOpenTask && !summary.hasID
                && byTitle.value.positions(of: summary.titleHash, limit: 2).count > 1
        }
    }

    /// Activates each line that `TaskLineResolver` might take for a copy of an earlier open line with its title.
    ///
    /// An open line stops being a candidate here only when a line that no other rule could link is a copy of it.
    /// So it remains a candidate for at least as long as it does in the resolver.
    private mutating func activatePossibleCopies(positionsSharingAnID: Set<Int>, today: Day) {
        func mayBeOriginal(_ position: Int) -> Bool {
            let summary = lines.summaries[position]
            return (summary.checkbox == .open || summary.checkbox == .started) && !isDeferred[position]
                && (!summary.hasID || (!positionsSharingAnID.isEmpty && positionsSharingAnID.contains(position)))
        }
        let titles = TitleHashes(lines.summaries.indices.filter(mayBeOriginal).map { lines.summaries[$0].titleHash })
        guard !titles.isEmpty else { return }
        var originalsByTitle: [UInt32: [Int]] = [:]
        for (position, summary) in lines.summaries.enumerated() {
            guard let day = summary.day, day < today else { return }
            let title = summary.titleHash
            guard titles.contains(title) else { continue }
            if isDeferred[position], originalsByTitle[title]?.isEmpty == false {
                isDeferred[position] = false
                let line = lines.line(position)
                let original = originalsByTitle[title]?.suffix(TaskLineResolver.maxCopyCandidates).lastIndex {
                    let other = lines.line($0)
                    return other.file.day != day && other.fields.title == line.fields.title
                        && line.looksLikeCopy(of: other)
                }
                if let original, summary.id.occurrenceDate == nil, !line.isFiled {
                    originalsByTitle[title]?.remove(at: original)
                }
            } else if mayBeOriginal(position) {
                originalsByTitle[title, default: []].append(position)
            }
        }
    }

    /// Returns the positions of the deferred lines that satisfy a predicate, in order.
    @inline(__always) func positions(where predicate: (_ position: Int, LineSummary) -> Bool) -> [Int] {
        var positions: [Int] = []
        let summaries = lines.summaries
        for position in summaries.indices where isDeferred[position] && predicate(position, summaries[position]) {
            positions.append(position)
        }
        return positions
    }

    /// Returns the positions of the deferred lines with some keys, in the order of their ids.
    private func positions(in keys: ClosedRange<IDKey>) -> [Int] {
        byID[firstIndex(notBelow: keys.lowerBound)...].prefix { $0.id <= keys.upperBound }.map(\.position)
    }

    private func position(of key: IDKey) -> Int? {
        let index = firstIndex(notBelow: key)
        return index < byID.count && byID[index].id == key ? byID[index].position : nil
    }

    private func containsID(in keys: ClosedRange<IDKey>) -> Bool {
        let index = firstIndex(notBelow: keys.lowerBound)
        return index < byID.count && byID[index].id <= keys.upperBound
    }

    private func firstIndex(notBelow key: IDKey) -> Int { byID.partitioningIndex(where: { $0.id >= key }) }

    func parseLines(at positions: [Int]) -> PositionedLines {
        PositionedLines(lines: positions.parallelMap(lines.line), positions: positions)
    }
}

extension DeferredTaskLines: TaskLineSource {
    var isEmpty: Bool { lines.isEmpty }

    func activeLines() -> PositionedLines { parseLines(at: activePositions) }

    func firstOccurrenceDate(ofRoutine routineID: String) -> Day? {
        let keys = IDKey.range(ofRoutine: routineID)
        let first = occurrenceKeys[occurrenceKeys.partitioningIndex { $0 >= keys.lowerBound }...].first
        return first.flatMap { keys.contains($0) ? $0.occurrenceDate : nil }
    }

    func lines(matching query: IndependentTaskQuery) -> PositionedLines { parseLines(at: positions(matching: query)) }

    private func positions(matching query: IndependentTaskQuery) -> [Int] {
        switch query {
        case .all: return positions { _, _ in true }
        case .open: return openPositions
        case .openWithoutID: return openPositions.filter { !lines.summaries[$0].hasID }
        case .planned(let days): return positions { _, summary in summary.day.map(days.contains) == true }
        case .done(let days, let words):
            let done = positions { _, summary in
                summary.checkbox == .done && summary.effectiveDay.map(days.contains) == true
            }
            return words.isEmpty ? done : lines.positionsThatMayContain(words, done)
        case .titled(let titles, let includingOnSchedule):
            let candidates = Set(titles.map(LineSummary.hash(ofTitle:))).flatMap { byTitle.value.positions(of: $0) }
            return candidates.filter {
                isDeferred[$0] && (includingOnSchedule || !lines.summaries[$0].isOccurrenceOnSchedule)
            }.sorted()
        case .containing(let words): return lines.positionsThatMayContain(words, positions { _, _ in true })
        case .inProjects:
            let inDays = lines.positionsThatMayContain(["project:"], positions { _, summary in summary.day != nil })
            return inDays + positions { _, summary in summary.day == nil }
        }
    }

    var openTaskCount: Int { openPositions.count }

    func backlogDays() -> [Day?] { openPositions.map { lines.summaries[$0].effectiveDay } }

    func finishingDays() -> [Day] {
        positions { _, summary in summary.checkbox == .done }.compactMap { lines.summaries[$0].effectiveDay }
    }

    func containsTask(withID id: String) -> Bool { position(of: IDKey(id)) != nil }

    func line(withID id: String) -> TaskLine? { position(of: IDKey(id)).map(lines.line) }

    func labels(withID id: String) -> TaskLabels? { position(of: IDKey(id)).map { lines.labels($0, id) } }

    func lines(withIDPrefix prefix: String) -> [TaskLine] {
        let routines = occurrenceIDs.filter { $0.prefix.hasPrefix(prefix) || prefix.hasPrefix($0.prefix) }
        return ([IDKey.range(withPrefix: prefix)] + routines.map(\.keys)).flatMap(positions(in:)).map(lines.line)
    }

    func longestPrefixShared(withID id: String) -> Int {
        // Among short ids, the most similar are the neighbours in sorted order.
        let key = IDKey(id)
        let folded = id.folded
        let index = firstIndex(notBelow: IDKey.range(withPrefix: folded).lowerBound)
        let neighbours = (index - 1...index + 1).lazy.filter { byID.indices.contains($0) && byID[$0].id != key }
        let withShortIDs = neighbours.map { byID[$0].id.commonPrefixLength(with: folded) }.max() ?? 0

        // A routine's lines need parsing only if the id matches all of the prefix that their ids have in common.
        let rivals = occurrenceIDs.flatMap { prefix, keys in
            folded.hasPrefix(prefix) ? positions(in: keys).compactMap { lines.line($0).fields.id?.folded } : [prefix]
        }
        return max(withShortIDs, rivals.map { TaskID.commonPrefixLength($0, folded) }.max() ?? 0)
    }

    func containsOccurrence(ofRoutine routineID: String, dated date: Day) -> Bool {
        position(of: IDKey(routineID: routineID, date: date)) != nil
    }

    func occurrenceLines(ofRoutine routineID: String) -> [TaskLine] {
        positions(in: IDKey.range(ofRoutine: routineID)).map(lines.line)
    }

    func labels(ofRoutine routineID: String, onScheduleOn day: Day) -> TaskLabels? {
        guard let position = position(of: IDKey(routineID: routineID, date: day)),
            lines.summaries[position].isOccurrenceOnSchedule
        else { return nil }
        return lines.labels(position, Occurrence.makeID(prefix: routineID, date: day))
    }

    func lastDoneOccurrenceDate(ofRoutine routineID: String) -> Day? {
        let position = positions(in: IDKey.range(ofRoutine: routineID)).last { lines.summaries[$0].checkbox == .done }
        return position.flatMap { lines.summaries[$0].id.occurrenceDate }
    }
}
