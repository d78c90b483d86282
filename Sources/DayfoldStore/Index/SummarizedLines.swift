import DayfoldModel

/// The summaries of all of a plan's task lines, or of all its event lines, with a way to parse any line on demand.
///
/// A line's *position* is its index in `summaries`. Lines are in plan order, and in line order within a file.
package struct SummarizedLines: Sendable {
    let summaries: [LineSummary]
    /// Parses the line at a position.
    let line: @Sendable (_ position: Int) -> TaskLine
    /// Returns the labels of the task at a position, which has this id, without parsing it. Events have no labels.
    let labels: @Sendable (_ position: Int, _ id: String) -> TaskLabels
    /// Filters positions, which must be in order. A line is left out only if it and the text under it lack one of the
    /// lower-case words in any letter case.
    let positionsThatMayContain: @Sendable (_ words: [String], _ candidates: [Int]) -> [Int]

    package init(
        summaries: [LineSummary], line: @escaping @Sendable (Int) -> TaskLine,
        labels: @escaping @Sendable (Int, String) -> TaskLabels,
        positionsThatMayContain: @escaping @Sendable ([String], [Int]) -> [Int]
    ) {
        self.summaries = summaries
        self.line = line
        self.labels = labels
        self.positionsThatMayContain = positionsThatMayContain
    }
}

extension SummarizedLines: EventLineSource {
    package var isEmpty: Bool { summaries.isEmpty }

    package func allLines() -> [TaskLine] { summaries.indices.map(line) }

    package func lines(reaching day: Day) -> [TaskLine] {
        func reaches(_ other: Day?) -> Bool { other.map { $0 >= day } ?? false }
        var days: Set<Day?> = []
        for summary in summaries
        where summary.day == nil || reaches(summary.day) || reaches(summary.effectiveDay)
            || reaches(summary.id.occurrenceDate)
        {
            days.insert(summary.day)
        }
        // Most lines are older than all of these days, and a comparison rules them out more quickly than a lookup.
        let firstDay = days.compactMap(\.self).min() ?? day
        return summaries.indices.filter {
            (summaries[$0].day ?? firstDay) >= firstDay && days.contains(summaries[$0].day)
        }
        .map(line)
    }

    package func mayContainEvent(withID id: String) -> Bool {
        let key = IDKey(id)
        return summaries.contains { $0.id == key }
    }

    package func firstOccurrenceDate(ofRoutine routineID: String) -> Day? {
        let keys = IDKey.range(ofRoutine: routineID)
        return summaries.lazy.map(\.id).filter(keys.contains).min()?.occurrenceDate
    }
}

extension EventCollection {
    /// Creates a collection that parses event lines only when a question needs them.
    package init(
        _ lines: SummarizedLines, routines: [Routine], today: Day, settings: Settings,
        pathKey: @escaping @Sendable (String) -> String = { $0 }
    ) {
        self.init(source: lines, routines: routines, today: today, settings: settings, pathKey: pathKey)
    }
}

extension TaskCollection {
    /// Creates a collection that parses independent task lines only when a question needs them.
    package init(
        _ lines: SummarizedLines, routines: [Routine] = [], today: Day, settings: Settings,
        pathKey: @escaping @Sendable (String) -> String = { $0 }
    ) {
        let source = DeferredTaskLines(lines, routines: routines, today: today, backlogSince: settings.backlogSince)
        self.init(source: source, routines: routines, today: today, settings: settings, pathKey: pathKey)
    }
}
