/// The contents of dayfold.yaml. Each property starts at its default.
package struct Settings: Equatable, Sendable {
    /// The newest version of the plan format that this program reads and writes.
    package static let latestFormatVersion = 1

    /// The values of the `capture` setting.
    package enum Capture: String, Keyword {
        /// The task is planned for today.
        case today
        /// The task goes to the Backlog, and the schedule finds time for it.
        case auto

        package static let noun = "way to capture tasks"
    }

    /// The version of the plan's format, or nil if the file gives one that cannot be parsed.
    package var formatVersion: Int? = latestFormatVersion
    /// The wall-clock time at which one day of the plan ends and the next begins.
    package var dayStarts = ClockTime.midnight
    /// The first day of the week.
    package var weekStarts = Weekday.monday
    /// The start of each region except Anytime.
    package var regionStarts: [Region: ClockTime] = [
        .morning: ClockTime(hour: 5), .afternoon: ClockTime(hour: 12), .evening: ClockTime(hour: 17),
    ]
    /// The end of the Evening region, which is also what quick add means by "end of day".
    package var regionsEnd = ClockTime(hour: 23)
    /// The maximum number of open tasks in each bucket of a region.
    package var limits: [Bucket: Int] = [.mustDo: 1, .complementary: 3, .misc: 5]
    /// The maximum number of open tasks in the Backlog, or nil for no limit.
    package var backlogLimit: Int?
    /// Whether an open Must-Do prevents starting or finishing the Complementary tasks of its region.
    package var locksComplementary = false
    /// The Day Score, from 0 to 100, that a day must reach to be Non-Zero.
    package var dayScoreThreshold = 10
    /// The number of done tasks that make a day count towards the task streak.
    package var tasksPerStreakDay = 1
    /// Whether widgets show how many habits are open.
    package var showsBadge = true
    /// The colour scheme of the web page.
    package var theme = Theme.system
    /// Whether the web page chimes when something is done.
    package var playsSounds = false
    /// The location of each day's file in the plan folder.
    package var dayFilePattern = DayFilePattern.standard
    /// Open tasks on days before this one stay out of the Backlog.
    package var backlogSince: Day?
    /// The Markdown headings under which nothing is parsed.
    package var ignoredHeadings: [String] = []
    /// The order of ambiguous dates such as `03/04/2026`. If it is nil, commands use the locale's, and files use none.
    package var dateOrder: DateOrder?
    /// The periods in which the user is away, in the order of the file. They may overlap.
    package var awayPeriods: [AwayPeriod] = []
    /// The sets of working hours, in the order of the file.
    package var hours: [WorkingHours] = []
    /// The lengths that shape the schedule's blocks.
    package var schedule = ScheduleSettings()
    /// Where a new task goes if it has a later deadline and no day.
    package var capture = Capture.today
    /// The categories, keyed by folded tag.
    package var categories: [String: Category] = [:]
    /// The places that have coordinates, in the order of the file.
    package var places: [NamedPlace] = []
    /// The user's additions to the vocabulary of quick add.
    package var phrases: [CustomPhrase] = []
    /// The filters that other filters and commands can refer to as `@name`.
    package var filters: [SavedFilter] = []
    /// The named sets of tasks that can be added to a day.
    package var templates: [Template] = []
    /// The rules for when reminders are due.
    package var reminders = ReminderSettings()

    /// Creates the default settings.
    package init() {}

    /// Returns the maximum number of open tasks in this bucket of a region.
    package func limit(for bucket: Bucket) -> Int { limits[bucket] ?? 0 }

    /// The error that explains why the plan's format forbids writing, or nil if the plan is writable.
    package var readOnlyReason: PlanError? {
        guard let version = formatVersion else {
            return PlanError(
                "the plan's format cannot be read, so the plan is read-only",
                help: "write \"format: 1\" in dayfold.yaml")
        }
        let latest = Self.latestFormatVersion
        guard version > latest else { return nil }
        return PlanError(
            "this plan has format \(version), newer than this Dayfold's format \(latest), so it is read-only",
            help: "upgrade Dayfold to change it")
    }
}
