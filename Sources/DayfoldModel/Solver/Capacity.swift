/// A running total of some of the free time, which says quickly how much lies between two times.
struct Capacity: Sendable {
    private var starts: [Int] = []
    /// The minutes before each stretch, and then the minutes of all of them.
    private var totals = [0]

    /// Adds up the segments that `isCounted` selects, as far as each day's limit allows.
    init(_ free: FreeTime, where isCounted: (FreeTime.Segment) -> Bool) {
        var minutesByDay = free.allowance.minutesByDay
        for segment in free.segments where isCounted(segment) && minutesByDay[segment.day] > 0 {
            let length = min(segment.length, minutesByDay[segment.day])
            minutesByDay[segment.day] -= length
            starts.append(segment.start)
            totals.append(totals[totals.count - 1] + length)
        }
    }

    func minutes(before time: Int) -> Int {
        let count = starts.partitioningIndex { $0 >= time }
        return count == 0 ? 0 : min(totals[count], totals[count - 1] + time - starts[count - 1])
    }

    /// Returns the latest time at which some minutes of work can start, and still be finished by `end`.
    /// If there is too little time, the result is before the first free minute by as much as is missing.
    func latestStart(of minutes: Int, before end: Int) -> Int {
        guard minutes > 0, let first = starts.first else { return end - minutes }
        let slack = self.minutes(before: end) - minutes
        guard slack >= 0 else { return min(first, end) + slack }
        let index = totals.partitioningIndex { $0 > slack } - 1
        return starts[index] + slack - totals[index]
    }
}
