import DayfoldModel

/// These methods change a day's events. Each throws unless its result parses as intended.
extension MarkdownFile {
    package func addingEvent(_ block: TaskBlock) throws -> MarkdownFile { try addingEvents([block]) }

    /// Adds events after the last one, and parses the file only once for all of them.
    package func addingEvents(_ blocks: [TaskBlock]) throws -> MarkdownFile {
        guard !blocks.isEmpty else { return self }
        try requireWritable()
        let point = events.last.map(insertionPoint(besideEvent:)) ?? insertionPoint(inSection: .events)
        let edited = applying([point.edit(inserting: blocks)])
        return try verifying(edited, events: events.map(\.fields) + blocks.map(\.fields), inserted: blocks)
    }

    /// A heading among an event's notes may end the section of events, so another event has to go above such a one.
    private func insertionPoint(besideEvent event: TaskLine) -> InsertionPoint {
        let lines = lineRange(of: event)
        let endsSection = headings.last { lines.contains($0.lines.lowerBound) }.map { $0.section != .events } ?? false
        return endsSection ? insertionPoint(beforeItemAt: event.index) : insertionPoint(afterItemAt: event.index)
    }

    /// Replaces an event and everything that is indented below it. A nil `block` removes those lines.
    package func replacingEvent(_ event: TaskLine, with block: TaskBlock?) throws -> MarkdownFile {
        try requireWritable()
        let expected = events.compactMap { $0.index == event.index ? block?.fields : $0.fields }
        let edited = applying(lineEdits(replacing: lineRange(of: event), with: block?.lines ?? []))
        return try verifying(edited, events: expected)
    }
}
