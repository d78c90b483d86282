/// The input of the scheduler, as plain numbers. A *time* is a number of minutes on the wall clock.
///
/// docs/development/scheduler.md describes how it is solved.
package struct SchedulingProblem: Sendable {
    /// Something that needs time. Jobs are identified by their index, and the lower index wins a tie.
    package struct Job: Sendable {
        package enum Kind: Sendable {
            case task
            /// An occurrence of a routine, which gets no time outside its `plannedTimes`.
            case occurrence
            /// A session of a habit, which is one block within its `plannedTimes`, and gives way to any deadline.
            case habit
            /// A task that cannot be started. It gets no time, and nor do the jobs that wait for it.
            case onHold
        }

        package var kind = Kind.task
        /// The minutes that have no block yet.
        package var minutes: Int
        /// The index of the job's set of hours.
        package var hours = 0
        /// The earliest time at which a block may start.
        package var release = Int.min
        package var deadline: Int?
        /// A lower number is more important.
        package var priority = 1
        /// Whether the job comes before more important work if no deadline suffers, as overdue work does.
        package var goesFirst = false
        /// Among otherwise equal jobs, those with the same number are kept together.
        package var project = 0
        package var prerequisites: [Int] = []
        /// The times that the job gets before any other does, best first.
        package var plannedTimes: [Range<Int>] = []
        /// The end of the last block that the job has already.
        package var lastEnd = Int.min
        /// The start of the job's first pinned block, by which its prerequisites should be finished.
        package var pinnedStart: Int?
        /// The job's whole length, the minutes spent on it, and those of its pinned blocks. Only chances depend on these.
        package var estimate: Int
        package var spent = 0
        package var fixedMinutes = 0

        package init(minutes: Int) {
            estimate = minutes
            self.minutes = minutes
        }
    }

    package static let minutesPerDay = 24 * 60
    /// A segment of free time records its sets of hours in one machine word.
    package static let maxSetsOfHours = 64
    static let regionsPerDay = 3

    package var jobs: [Job] = []
    package var now: Int
    /// The time at which the first day starts, which is not after `now`.
    package let start: Int
    package let dayCount: Int
    /// The minutes from the start of a day to its afternoon, and to its evening.
    package var regionOffsets = (afternoon: 12 * 60, evening: 17 * 60)
    /// The most jobs that may have a block in one region of a day.
    package var jobsPerRegion = Int.max
    /// The times that each set of hours includes. They may overlap, and be in any order.
    package var hours: [[Range<Int>]] = []
    /// The times that are taken by something other than a block, such as a meeting.
    package var busyTimes: [Range<Int>] = []
    /// The times of the pinned blocks. These also count towards the daily limit and their regions' limits.
    package var pinnedTimes: [Range<Int>] = []
    /// The start of each timed task, which counts towards its region's limit.
    package var timedStarts: [Int] = []
    /// The minutes of the first day's limit that are used up already.
    package var minutesWorked = 0
    package var settings = ScheduleSettings()

    package init(now: Int, start: Int, dayCount: Int) {
        self.now = now
        self.start = start
        self.dayCount = dayCount
    }

    /// The time at which the last day ends.
    package var end: Int { start + dayCount * Self.minutesPerDay }

    /// Returns the index of the day that has a time.
    func day(at time: Int) -> Int { (time - start) / Self.minutesPerDay }

    /// Returns the index of the region that has a time, counted through all days.
    func region(at time: Int) -> Int {
        let offset = (time - start) % Self.minutesPerDay
        let regionOfDay = offset >= regionOffsets.evening ? 2 : offset >= regionOffsets.afternoon ? 1 : 0
        return day(at: time) * Self.regionsPerDay + regionOfDay
    }
}

/// A stretch of time that the scheduler has given to a job.
package struct JobBlock: Equatable, Sendable {
    package let job: Int
    package let time: Range<Int>
}
