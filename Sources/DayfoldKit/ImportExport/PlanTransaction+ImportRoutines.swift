import DayfoldFormat
import DayfoldInterop
import DayfoldModel

/// Adds imported routines to routines.yaml.
extension PlanTransaction {
    /// A routine of the plan, with the index of its item in routines.yaml.
    private typealias RoutineMatch = (item: Int, routine: Routine)

    private static let maxRoutineIDLength = 100

    /// With `comparingRules`, a routine that the plan has with another rule causes a warning.
    mutating func importRoutines(
        _ imported: [Routine], comparingRules: Bool, comparison: inout ImportComparison, report: inout ImportReport
    ) throws {
        let routines = imported.compactMap { Self.sanitized($0, report: &report) }
        var editedDocument: YAMLDocument?
        var ids = Set(plan.routinesFile.routines.map(\.id.folded))
        var ranks: [String: Int] = [:]
        var new: [YAMLValue] = []
        for (var routine, match) in zip(routines, matches(for: routines, comparison: comparison)) {
            if let match {
                comparison.record(routine, id: match.routine.id)
                let daysOff =
                    comparison.isUpdate && routine.kind == .task && routine.id.isEmpty
                    ? catchUp(match.routine, with: routine, report: &report)
                    : reconcile(routine, with: match.routine, comparingRules: comparingRules, report: &report).map {
                        $0...$0
                    }
                for days in daysOff {
                    let document = editedDocument ?? plan.routinesFile.document
                    editedDocument = try document.appending(YAMLValue(days), to: [.item(match.item), .key("except")])
                }
                continue
            }
            if routine.id.isEmpty || routine.id.count > Self.maxRoutineIDLength || ids.contains(routine.id.folded) {
                routine.id = Routine.derivedID(title: routine.title, ranks: &ranks, isTaken: ids.contains)
            }
            ids.insert(routine.id.folded)
            comparison.record(routine, id: routine.id)
            report.countAdded(.routines)
            new.append(routine.yaml)
        }
        if !new.isEmpty {
            editedDocument = try (editedDocument ?? plan.routinesFile.document).appending(contentsOf: new)
        }
        if let editedDocument { try save(editedDocument) }
    }

    private static func sanitized(_ routine: Routine, report: inout ImportReport) -> Routine? {
        var routine = routine
        routine.prototype.fields.title = routine.title.asTitle
        routine.prototype.notes = routine.prototype.notes.asNotes
        guard routine.title.isEmpty else { return routine }
        report.warn("this routine has no title", at: routine.importLocation)
        return nil
    }

    /// Returns the days off that remove the occurrences that were finished in the other program, and so are not open
    /// there any more. A routine's other values are only reported.
    private func catchUp(_ existing: Routine, with routine: Routine, report: inout ImportReport) -> [ClosedRange<Day>] {
        var finished = routine.excludedDays
        if let first = existing.timing.since, let next = routine.timing.since, first < next, next != plan.today {
            finished.append(first...next - 1)
        }
        let series = plan.tasks.series.first { $0.routine.id == existing.id }
        let daysOff = finished.filter { days in
            plan.tasks.computedTasks(in: days).contains { $0.occurrence?.series === series }
                || series.map { plan.tasks.upcomingTasks(of: $0, limit: 0) }?.contains {
                    $0.isComputed && $0.occurrence.map { days.contains($0.day) } == true
                } == true
        }
        var fields = differences(of: routine, from: existing)
        if routine.timing.recurrence != existing.timing.recurrence { fields.append("repeat") }
        if !daysOff.isEmpty { report.countUpdated(.routines) }
        if daysOff.isEmpty || !fields.isEmpty {
            report.countMatch(.routines, title: routine.title, differences: fields, at: routine.importLocation)
        }
        return daysOff
    }

    /// Reports a routine that the plan has already, and returns the days off to add to it.
    ///
    /// Only another program's repeating event gains days off. An instance that was moved there is imported as an event
    /// of its own, so its old day has to go.
    private func reconcile(_ routine: Routine, with existing: Routine, comparingRules: Bool, report: inout ImportReport)
        -> [Day]
    {
        var fields = differences(of: routine, from: existing)
        if comparingRules, "\(routine.timing.recurrence)" != "\(existing.timing.recurrence)" { fields.append("repeat") }
        let missingDaysOff = routine.excludedDays.filter { days in
            !existing.excludedDays.contains { $0.contains(days.lowerBound) && $0.contains(days.upperBound) }
        }
        let gainsDaysOff = routine.kind == .event && routine.id.isEmpty
        let newDaysOff = gainsDaysOff ? missingDaysOff.map(\.lowerBound) : []
        for day in newDaysOff {
            let isWritten = plan.events.writtenEvents.contains {
                $0.occurrence?.routine.id == existing.id && $0.occurrence?.date == day
            }
            let caveat = isWritten ? ", whose file still has its line" : ""
            report.warn("\(existing.title.quoted) now leaves out \(day)\(caveat)", at: routine.importLocation)
        }
        if !gainsDaysOff, missingDaysOff.contains(where: { $0.upperBound >= plan.today }) { fields.append("except") }
        report.countMatch(.routines, title: routine.title, differences: fields, at: routine.importLocation)
        return newDaysOff
    }

    /// Routines match by their id and title, or else by their title, rule and time. Identical routines are paired
    /// first.
    private func matches(for routines: [Routine], comparison: ImportComparison) -> [RoutineMatch?] {
        let entries = plan.routinesFile.entries
        var matches: [RoutineMatch?] = routines.map { new in
            new.id.isEmpty
                ? nil : entries.first { $0.routine.id.folded == new.id.folded && $0.routine.title == new.title }
        }
        let claimed = Set(matches.compactMap { $0?.item })
        var unclaimed = Dictionary(grouping: entries.filter { !claimed.contains($0.item) }, by: \.routine.matchKey)
        for mustBeIdentical in [true, false] {
            for (index, new) in routines.enumerated() where matches[index] == nil {
                let position = unclaimed[new.matchKey]?.firstIndex {
                    !mustBeIdentical
                        || (differences(of: new, from: $0.routine) + differences(of: $0.routine, from: new)).isEmpty
                }
                matches[index] = position.flatMap { unclaimed[new.matchKey]?.remove(at: $0) }
            }
        }
        // A routine that has changed in the other program still matches the one that an earlier import made.
        let earlierIDs = comparison.routineIDs
        var remaining = Dictionary(unclaimed.values.joined().map { ($0.routine.id, $0) }) { first, _ in first }
        for (index, new) in routines.enumerated() where matches[index] == nil {
            matches[index] = earlierIDs[comparison.key(of: new)].flatMap { remaining.removeValue(forKey: $0) }
        }
        return matches
    }

    private func differences(of routine: Routine, from existing: Routine) -> [String] {
        // A routine keeps its project as a tag, and its deadline apart from its fields.
        var item = routine.exchangeItem
        item.fields.project = nil
        item.fields.due = nil
        var fields = ImportMatcher.differences(of: item, from: existing.exchangeItem)
        if let deadline = routine.prototype.deadline, deadline.time != nil || deadline.daysLater > 0,
            deadline != existing.prototype.deadline
        {
            fields.append("due")
        }
        if let until = routine.timing.until, until != existing.timing.until, existing.maxOccurrences == nil {
            fields.append("until")
        }
        if let count = routine.maxOccurrences, count != existing.maxOccurrences, routine.id.isEmpty {
            fields.append("count")
        }
        // Other programs advance a task's first day each time it is done, so any day of the existing series is the
        // same.
        if routine.id.isEmpty, !existing.timing.recurrence.isAfterDone, let since = routine.timing.since,
            since != existing.timing.since, since != plan.today,
            plan.tasks.series.first(where: { $0.routine.id == existing.id })?.firstOccurrence(onOrAfter: since)?.date
                != since
        {
            fields.append("since")
        }
        return fields
    }
}

extension Routine {
    /// Combines the title, the rule and the time, and for an event also the first day.
    fileprivate var matchKey: String {
        let since = kind == .event ? timing.since : nil
        return "\(title.folded) \(timing.recurrence) \(timing.timeRange?.description ?? "") \(since?.description ?? "")"
    }
}
