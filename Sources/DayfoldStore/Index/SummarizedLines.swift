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
    /// Returns false only if one of the words is missing from a line and the text under it, in any letter case.
    let mayContain: @Sendable (_ position: Int, _ words: [[UInt8]]) -> Bool

    package init(
        summaries: [LineSummary], line: @escaping @Sendable (Int) -> TaskLine,
        labels: @escaping @Sendable (Int, String) -> TaskLabels,
        mayContain: @escaping @Sendable (Int, [[UInt8]]) -> Bool
    ) {
        self.summaries = summaries
        self.line = line
        self.labels = labels
        self.mayContain = mayContain
    }
}

extension SummarizedLines: EventLineSource {
    package var isEmpty: Bool { summaries.isEmpty }

    package func allLines() -> [TaskLine] { summaries.indices.map(line) }

    package func lines(reaching day: Day) -> [TaskLine] {
        func reaches(_ other: Day?) -> Bool { other.map { $0 >= day } ?? false }
        let relevant = summaries.lazy.filter {
            $0.day == nil || reaches($0.day) || reaches($0.effectiveDay) || reaches($0.id.occurrenceDate)
        }
        let days = Set(relevant.map(\.day))
        return summaries.indices.filter { days.contains(summaries[$0].day) }.map(line)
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
