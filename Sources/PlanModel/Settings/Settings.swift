/// What dayfold.yaml holds, with the defaults.
package struct Settings: Equatable, Sendable {
    /// The newest format that this program reads and writes.
    package static let knownFormat = 1

    /// Nil if it could not be read.
    package var format: Int? = knownFormat
    package var dayStarts = ClockTime.midnight
    package var weekStarts = Weekday.monday
    package var regionStarts: [Region: ClockTime] = [
        .morning: ClockTime(hour: 5), .afternoon: ClockTime(hour: 12), .evening: ClockTime(hour: 17),
    ]
    package var regionsEnd = ClockTime(hour: 23)
    package var limits: [Bucket: Int] = [.mustDo: 1, .complementary: 3, .misc: 5]
    package var backlogLimit: Int?
    package var lockComplementary = false
    package var dayScore = 10
    /// How many tasks make a day count towards the task streak.
    package var streakTasks = 1
    /// Whether widgets show how many habits are open.
    package var badge = true
    package var theme = Theme.system
    /// Whether the page chimes when something is done.
    package var sounds = false
    package var dayFile = DayFile.standard
    package var backlogSince: Day?
    package var ignoreHeadings: [String] = []
    package var dateOrder: DateOrder?
    /// By folded tag.
    package var categories: [String: Category] = [:]
    package var phrases: [OwnPhrase] = []
    package var filters: [SavedFilter] = []
    package var templates: [Template] = []
    package var reminders = ReminderSettings()

    package init() {}

    package func limit(of bucket: Bucket) -> Int { limits[bucket] ?? 0 }

    /// The region that a time belongs to. Morning reaches back to the day's start, and Evening on to its end.
    package func region(at time: ClockTime) -> Region {
        // Morning may start before the day does, so only the other two are looked at.
        [Region.evening, .afternoon].first {
            time.seconds(after: dayStarts) >= regionStarts[$0]?.seconds(after: dayStarts) ?? 0
        } ?? .morning
    }
}

/// How a tag is drawn, and the words that make quick add give it.
package struct Category: Equatable, Sendable {
    package let tag: String
    /// Its place in the settings.
    package let rank: Int
    package var color: Color?
    package var icon: String?
    package var keywords: [String] = []

    package init(_ tag: String, rank: Int) {
        self.tag = tag
        self.rank = rank
    }
}

extension Settings {
    /// From a region's start to the next one's, in seconds on the wall clock. Anytime has none.
    package func span(of region: Region, on day: Day) -> Range<Int>? {
        guard let start = regionStarts[region], let index = Region.timed.firstIndex(of: region) else { return nil }
        let end = Region.timed.dropFirst(index + 1).first.flatMap { regionStarts[$0] } ?? regionsEnd
        // Morning may be set to start before the day does.
        let first = region == .morning && start < dayStarts && dayStarts < end ? dayStarts : start
        let wall = Moment(at: first, during: day, startingAt: dayStarts).wall
        return wall..<wall + end.seconds(after: first)
    }

    /// Why nothing may be written to a plan with this `format`.
    package var readOnlyReason: Refusal? {
        guard let format else {
            return Refusal(
                "the plan's format cannot be read, so the plan is read-only",
                help: "write \"format: 1\" in dayfold.yaml")
        }
        guard format > Self.knownFormat else { return nil }
        return Refusal(
            "this plan has format \(format), newer than this Dayfold's format \(Self.knownFormat), so it is read-only",
            help: "upgrade Dayfold to change it")
    }
}
