import DayfoldModel

/// Checks the conditions for an independent line that its own summary can decide; see `TaskLineSource`.
///
/// `DeferredTaskLines` then rules out the lines that share an id, and those that may be copies or have been copied.
struct DeferralRule {
    private let today: Day
    private let backlogSince: Day?
    /// The sorted occurrence keys of the routines with fixed days. An "after done" routine depends on all of its
    /// past lines.
    private let fixedRoutines: [ClosedRange<IDKey>]
    /// A line with a routine's title may represent an occurrence.
    private let routineTitles: TitleHashes
    /// A line with the title of a `[>]` that has no id may be where that task moved to.
    private let traceTitles: TitleHashes

    /// Creates the rule for all of a plan's task lines. `routines` are its routine tasks.
    init(_ summaries: [LineSummary], routines: [Routine], today: Day, backlogSince: Day?) {
        self.today = today
        self.backlogSince = backlogSince
        let afterDoneIDs = Set(routines.filter(\.timing.recurrence.isAfterDone).map(\.id))
        fixedRoutines = routines.map(\.id).filter { !afterDoneIDs.contains($0) }.map(IDKey.range(ofRoutine:)).sorted {
            $0.lowerBound < $1.lowerBound
        }
        routineTitles = TitleHashes(routines.map { LineSummary.hash(ofTitle: $0.title) })
        traceTitles = TitleHashes(summaries.lazy.filter { $0.checkbox == .movedOn && !$0.hasID }.map(\.titleHash))
    }

    func allowsDeferring(_ line: LineSummary) -> Bool {
        if let day = line.day, day >= today { return false }
        guard line.checkbox.isClosed || isPlainBacklogTask(line) else { return false }
        guard line.id != .unrepresentable, !line.sharesTitleInFile, !traceTitles.contains(line.titleHash) else {
            return false
        }
        guard let date = line.id.occurrenceDate else { return !routineTitles.contains(line.titleHash) }
        let index = fixedRoutines.partitioningIndex { $0.upperBound >= line.id }
        return date < today - RoutineSeries.maxZoneShift && index < fixedRoutines.count
            && fixedRoutines[index].contains(line.id)
    }

    private func isPlainBacklogTask(_ line: LineSummary) -> Bool {
        if let day = line.day, let backlogSince, day < backlogSince { return false }
        return line.isPlainOpenTask && line.id.occurrenceDate == nil
    }
}
