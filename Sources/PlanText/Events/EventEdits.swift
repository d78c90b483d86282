import PlanModel

/// Changes to a day's events. Each result is read again, as a task's is.
extension Page {
    package func addingEvent(_ block: TaskBlock) throws -> Page {
        try requireWritable()
        let opening = events.last.map { self.opening(after: $0.index) } ?? opening(under: .events)
        let page = applying([opening.edit(inserting: block.lines(in: opening.style))])
        return try confirming(page, entries: entries.map(\.entry), events: events.map(\.fields) + [block.fields])
    }

    /// With no `block`, the event goes, with all that is indented below it.
    package func replacingEvent(_ event: TaskLine, with block: TaskBlock?) throws -> Page {
        try requireWritable()
        let expected = events.compactMap { $0.index == event.index ? block?.fields : $0.fields }
        let page = applying(replacing(extent(of: event), with: block?.lines ?? []))
        return try confirming(page, entries: entries.map(\.entry), events: expected)
    }
}
