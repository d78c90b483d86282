import DayfoldModel

/// The entries that share a UID: a master, and the overrides that replace single instances of it.
struct CalendarSeries: Sendable {
    /// An override with `RANGE=THISANDFUTURE`, which moves all instances from some instant on.
    private struct RangeOverride {
        let entry: CalendarEntry
        let from: Int
        /// The number of seconds by which the instances move.
        let shift: Int
    }

    let master: CalendarEntry?
    let overrides: [CalendarEntry]

    /// The starts of the master's instances that are excluded or overridden.
    var removedStarts: [ICalDateTime] { (master?.excludedDates ?? []) + overrides.compactMap(\.overriddenStart) }

    var entries: [CalendarEntry] { [master].compactMap(\.self) + overrides }

    /// Among versions of one entry, the highest `SEQUENCE` wins, and then the last in the file.
    static func group(_ entries: [CalendarEntry], in context: ImportContext) -> [CalendarSeries] {
        var groups: [[CalendarEntry]] = []
        var indices: [String: Int] = [:]
        for entry in entries {
            if let index = indices[entry.uid] {
                groups[index].append(entry)
            } else {
                if !entry.uid.isEmpty { indices[entry.uid] = groups.count }
                groups.append([entry])
            }
        }
        func sequence(_ entry: CalendarEntry) -> Int { entry.component.text("sequence").flatMap { Int($0) } ?? 0 }
        return groups.map { group in
            if group.count == 1, group[0].overriddenStart == nil {
                return CalendarSeries(master: group[0], overrides: [])
            }
            var latest = Dictionary(group.map { ($0.overriddenStart?.instant(in: context), $0) }) {
                sequence($1) >= sequence($0) ? $1 : $0
            }
            let master = latest.removeValue(forKey: nil)
            return CalendarSeries(
                master: master, overrides: latest.sorted { ($0.key ?? 0) < ($1.key ?? 0) }.map(\.value))
        }
    }

    /// Returns all instances that are not cancelled and overlap the wall times `walls`, and may include a few near
    /// them.
    func instances(near walls: ClosedRange<Int>, in context: ImportContext, limit: Int = .max) -> [CalendarInstance] {
        func possibleStarts(of entry: CalendarEntry, margin: Int = 0) -> ClosedRange<Int> {
            walls.lowerBound - entry.lengthBound - margin...walls.upperBound + 2 * Seconds.day + margin
        }
        let overridden = overrides.filter { possibleStarts(of: $0).contains($0.start.wall) && !$0.isCancelled }.map {
            CalendarInstance($0, at: $0.start, in: context)
        }
        guard let master else { return overridden }
        guard master.repeats || !overrides.isEmpty || possibleStarts(of: master).contains(master.start.wall) else {
            return []
        }
        let ranges = rangeOverrides(in: context)
        let starts = possibleStarts(of: master, margin: ranges.map { abs($0.shift) + $0.entry.lengthBound }.max() ?? 0)
        let candidates = Self.dates(of: master, startingIn: starts, in: context, limit: limit)
        guard !candidates.isEmpty || !overridden.isEmpty, !master.isCancelled else { return [] }
        return overridden
            + removingExcluded(from: candidates, of: master, near: starts, in: context).compactMap { start, length in
                guard let range = ranges.last(where: { $0.from <= start.instant(in: context) }) else {
                    return CalendarInstance(master, at: start, length: length, in: context)
                }
                guard !range.entry.isCancelled else { return nil }
                return CalendarInstance(range.entry, at: start.moved(toWall: start.wall + range.shift), in: context)
            }
    }

    private func rangeOverrides(in context: ImportContext) -> [RangeOverride] {
        overrides.filter(\.overridesLaterInstances).compactMap { entry in
            guard let from = entry.overriddenStart?.instant(in: context) else { return nil }
            return RangeOverride(entry: entry, from: from, shift: entry.start.instant(in: context) - from)
        }
    }

    /// Returns the master's own start, the instances of its rules and its listed dates, as far as they are in `starts`.
    private static func dates(
        of master: CalendarEntry, startingIn starts: ClosedRange<Int>, in context: ImportContext, limit: Int
    )
        -> [CalendarEntry.ListedDate]
    {
        // A long RDATE widens `starts`, but does not make the rules' instances any longer.
        let ruleRange = starts.lowerBound + master.lengthBound - master.length.upperBound...starts.upperBound
        let ruleWalls = master.rules.flatMap { rule in
            let walls = rule.wallTimes(from: master.start.value, in: ruleRange, limit: limit)
            guard !walls.isEmpty, let last = master.lastWallTime(of: rule, in: context) else { return walls }
            return walls.filter { $0 <= last }
        }
        let dates = ([master.start.wall] + ruleWalls).map {
            CalendarEntry.ListedDate(master.start.moved(toWall: $0), nil)
        }
        return (dates + master.addedDates).filter { starts.contains($0.start.wall) }
    }

    /// Removes the dates that are excluded or overridden, and all but the first of those at one instant.
    private func removingExcluded(
        from dates: [CalendarEntry.ListedDate], of master: CalendarEntry, near starts: ClosedRange<Int>,
        in context: ImportContext
    ) -> [CalendarEntry.ListedDate] {
        let margin = 3 * Seconds.day
        let removed = removedStarts.filter {
            (starts.lowerBound - margin...starts.upperBound + margin).contains($0.wall)
        }
        let days = Set(removed.compactMap(master.wholeDay))
        var instants = Set(removed.filter { master.wholeDay(excludedBy: $0) == nil }.map { $0.instant(in: context) })
        return dates.filter {
            !days.contains($0.start.value.date) && instants.insert($0.start.instant(in: context)).inserted
        }
    }
}
