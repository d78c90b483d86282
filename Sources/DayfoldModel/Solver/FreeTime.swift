/// The time that blocks can still be placed in, and what is left of the limits of each day and region.
struct FreeTime: Sendable {
    /// A stretch of free time within one region, throughout which the same sets of hours apply.
    struct Segment: Sendable {
        var start: Int
        var end: Int
        /// A bit for each set of hours that includes the segment.
        let sets: UInt64
        let region: Int

        var day: Int { region / SchedulingProblem.regionsPerDay }
        var length: Int { end - start }

        func belongs(to hours: Int) -> Bool { sets >> UInt64(hours) & 1 == 1 }
    }

    /// The limits that blocks use up.
    struct Allowance: Sendable {
        var minutesByDay: [Int]
        var jobsByRegion: [Int]

        /// Counts a block that lies in some regions. `countedRegion` is one in which its job is counted already.
        mutating func use(_ minutes: Int, in regions: ClosedRange<Int>, countedRegion: Int? = nil) {
            minutesByDay[regions.lowerBound / SchedulingProblem.regionsPerDay] -= minutes
            for region in regions where region != countedRegion { jobsByRegion[region] -= 1 }
        }
    }

    /// The segments in order of time.
    private(set) var segments: [Segment] = []
    var allowance: Allowance

    /// Finds the hours from `problem.now` on that are neither busy nor pinned.
    init(_ problem: SchedulingProblem) {
        allowance = Allowance(
            minutesByDay: Array(repeating: problem.settings.dailyLimit ?? .max, count: problem.dayCount),
            jobsByRegion: Array(
                repeating: problem.jobsPerRegion, count: problem.dayCount * SchedulingProblem.regionsPerDay))
        allowance.minutesByDay[0] -= problem.minutesWorked
        for time in problem.pinnedTimes.map({ $0.clamped(to: problem.start..<problem.end) }) where !time.isEmpty {
            allowance.use(time.count, in: problem.regions(of: time))
        }
        for start in problem.timedStarts where (problem.start..<problem.end).contains(start) {
            allowance.jobsByRegion[problem.region(at: start)] -= 1
        }
        let taken = problem.busyTimes + problem.pinnedTimes + [problem.start..<problem.now]
        var unusable = SortedRanges(taken)
        var hours = problem.hours.map(SortedRanges.init)
        var time = problem.start
        while time < problem.end {
            var end = min(problem.endOfRegion(at: time), unusable.nextBoundary(after: time))
            var sets: UInt64 = 0
            for index in hours.indices {
                end = min(end, hours[index].nextBoundary(after: time))
                if hours[index].contains(time) { sets |= 1 << UInt64(index) }
            }
            if sets != 0, !unusable.contains(time) {
                segments.append(Segment(start: time, end: end, sets: sets, region: problem.region(at: time)))
            }
            time = end
        }
    }

    /// Returns the index of the first segment that ends after a time.
    func firstIndex(after time: Int) -> Int { segments.partitioningIndex { $0.end > time } }

    /// Makes a stretch of time unavailable.
    mutating func remove(_ time: Range<Int>) {
        let first = firstIndex(after: time.lowerBound)
        let last = segments.partitioningIndex { $0.start >= time.upperBound }
        guard first < last else { return }
        var before = segments[first]
        var after = segments[last - 1]
        before.end = time.lowerBound
        after.start = time.upperBound
        segments.replaceSubrange(first..<last, with: [before, after].filter { $0.start < $0.end })
    }

    /// Returns the minutes that one block could take from `time` on, which lies in the segment at `index`.
    /// `countedRegion` is a region in which the job is counted already.
    func room(from time: Int, in index: Int, hours: Int, countedRegion: Int, allowance: Allowance) -> Int {
        let day = segments[index].day
        var end = time
        var index = index
        while index < segments.count, segments[index].start <= end, segments[index].day == day {
            let segment = segments[index]
            let hasRoom = allowance.jobsByRegion[segment.region] > 0 || segment.region == countedRegion
            guard segment.belongs(to: hours), hasRoom else { break }
            end = segment.end
            index += 1
        }
        return min(end - time, allowance.minutesByDay[day])
    }

    /// Returns whether a block of this length could start in a segment of the same day that follows `index`.
    func fitsLaterThatDay(_ minutes: Int, after index: Int, hours: Int, allowance: Allowance) -> Bool {
        var later = index + 1
        while later < segments.count, segments[later].day == segments[index].day {
            let start = segments[later].start
            if room(from: start, in: later, hours: hours, countedRegion: -1, allowance: allowance) >= minutes {
                return true
            }
            later += 1
        }
        return false
    }
}

extension SchedulingProblem {
    /// For each day, the minutes of any hours that are still to come and are not busy. Pinned blocks take none of them.
    package var freeMinutesByDay: [Int] {
        var unpinned = self
        unpinned.pinnedTimes = []
        var minutes = [Int](repeating: 0, count: dayCount)
        for segment in FreeTime(unpinned).segments { minutes[segment.day] += segment.length }
        return minutes
    }

    /// Returns the regions that a stretch of time, which must not be empty, lies in.
    func regions(of time: Range<Int>) -> ClosedRange<Int> {
        region(at: time.lowerBound)...region(at: time.upperBound - 1)
    }

    fileprivate func endOfRegion(at time: Int) -> Int {
        let dayStart = start + day(at: time) * Self.minutesPerDay
        if time < dayStart + regionOffsets.afternoon { return dayStart + regionOffsets.afternoon }
        return dayStart + (time < dayStart + regionOffsets.evening ? regionOffsets.evening : Self.minutesPerDay)
    }
}

/// Some ranges that are asked about in increasing order of time.
private struct SortedRanges {
    private var remaining: ArraySlice<Range<Int>>

    init(_ ranges: [Range<Int>]) {
        remaining = ranges.united[...]
    }

    /// Returns the next time at which a range starts or ends. Earlier times cannot be asked about afterwards.
    mutating func nextBoundary(after time: Int) -> Int {
        while let first = remaining.first, first.upperBound <= time { remaining.removeFirst() }
        return remaining.first.map { $0.lowerBound > time ? $0.lowerBound : $0.upperBound } ?? .max
    }

    /// The time must be the one that `nextBoundary(after:)` was last asked about.
    func contains(_ time: Int) -> Bool { remaining.first?.contains(time) == true }
}
