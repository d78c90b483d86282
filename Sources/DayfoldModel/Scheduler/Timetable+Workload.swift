/// How much time a day has left, against how much its tasks need. `rows` are always the day's rows.
extension Timetable {
    /// Returns the free minutes in the rest of a region, and those that its open tasks and pinned blocks need.
    /// The result is nil for Anytime, and for a region that is over.
    package func workload(of region: Region, on day: Day, rows: [DayRow]) -> (free: Int, planned: Int)? {
        guard let span = settings.wallInterval(of: region, on: day), span.upperBound > now.wallSeconds else {
            return nil
        }
        let planned = plannedMinutes(of: rows.filter { $0.slot.region == region }, during: span, on: day)
        return (freeMinutes(during: span, on: day), planned)
    }

    /// Returns the same for the rest of a whole day, including the tasks of Anytime and of regions that are over.
    /// Without `hours`, the day's free time is that of its regions.
    package func workload(on day: Day, rows: [DayRow]) -> (free: Int, planned: Int) {
        let whole = end(of: day - 1)..<end(of: day)
        let spans =
            settings.hours.isEmpty ? Region.timed.compactMap { settings.wallInterval(of: $0, on: day) } : [whole]
        let free = spans.reduce(0) { $0 + freeMinutes(during: $1, on: day) }
        return (free, plannedMinutes(of: rows, during: whole, on: day))
    }

    /// A task that has pinned blocks on the day counts by those, wherever it is planned.
    private func plannedMinutes(of rows: [DayRow], during span: Range<Int>, on day: Day) -> Int {
        let blocks = pinnedBlocks.filter { $0.day == day && $0.isActive }
        let pinnedIDs = Set(blocks.compactMap(\.task?.id))
        let unpinned = rows.map(\.task).filter { $0.isOpen && !pinnedIDs.contains($0.id) }
        let rest = span.clamped(to: now.wallSeconds..<Int.max)
        return unpinned.reduce(0) { $0 + (neededMinutes(of: $1) ?? 0) }
            + blocks.reduce(0) { $0 + $1.span.clamped(to: rest).count / 60 }
    }

    /// Free time is still to come, has no event, and lies within the `hours` if those are set. A day away has none.
    private func freeMinutes(during span: Range<Int>, on day: Day) -> Int {
        guard !settings.isAway(on: day) else { return 0 }
        let rest = span.clamped(to: now.wallSeconds..<Int.max)
        let hours = settings.allHours.flatMap { $0.times(on: day...day) }.map {
            $0.lowerBound * 60..<$0.upperBound * 60
        }
        let usable = settings.hours.isEmpty ? [rest] : hours.map { $0.clamped(to: rest) }
        return usable.size(excluding: events.events(in: day...day).compactMap(\.span)) / 60
    }

    /// Returns the regions of a day that are not over yet.
    package func remainingRegions(on day: Day) -> [Region] {
        // The last region lasts until the day ends, as far as planning goes.
        Region.timed.filter { region in
            let end =
                region == Region.timed.last ? end(of: day) : settings.wallInterval(of: region, on: day)?.upperBound
            return end ?? 0 > now.wallSeconds
        }
    }
}
