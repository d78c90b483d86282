import DayfoldModel

/// A setting that holds a single value, with the functions that parse and format it.
package struct SettingKey: Sendable {
    /// The dotted name, such as `limits.misc`.
    package let name: String
    /// Parses a value and stores it in the settings.
    package let parse: @Sendable (String, inout Settings) throws(PlanError) -> Void
    /// Formats the current value, or returns nil if the setting is unset and has no default.
    package let format: @Sendable (Settings) -> String?

    /// The YAML keys that lead to the value.
    package let path: [String]

    private typealias Property<Value> = WritableKeyPath<Settings, Value> & Sendable

    private init<Value>(
        _ name: String, _ property: Property<Value>,
        parse: @escaping @Sendable (String, Settings) throws(PlanError) -> Value,
        format: @escaping @Sendable (Value) -> String?
    ) {
        self.name = name
        path = name.utf8.split(separator: UInt8(ascii: ".")).map { String(Substring($0)) }
        self.parse = { text, settings throws(PlanError) in settings[keyPath: property] = try parse(text, settings) }
        self.format = { format($0[keyPath: property]) }
    }

    /// Every key, in the order of parsing: `date_order` must come before any date.
    package static let all: [SettingKey] = general + regions + limits + schedule + reminders

    private static let general = [
        SettingKey(
            "date_order", \.dateOrder, parse: { text, _ throws(PlanError) in try DateOrder.parse(text) },
            format: { $0?.rawValue }),
        time("day_starts", \.dayStarts),
        SettingKey(
            "week_starts", \.weekStarts, parse: { text, _ throws(PlanError) in try parseWeekday(text) },
            format: { $0.name.folded }),
        flag("lock_complementary", \.locksComplementary),
        SettingKey(
            "day_score", \.dayScoreThreshold, parse: { text, _ throws(PlanError) in try parseDayScore(text) },
            format: { "\($0)" }),
        SettingKey(
            "streak_tasks", \.tasksPerStreakDay,
            parse: { text, _ throws(PlanError) in try Int.parse(text, in: 1...1000) },
            format: { "\($0)" }),
        SettingKey(
            "capture", \.capture, parse: { text, _ throws(PlanError) in try Settings.Capture.parse(text) },
            format: { $0.rawValue }),
        flag("badge", \.showsBadge),
        SettingKey(
            "theme", \.theme, parse: { text, _ throws(PlanError) in try Theme.parse(text) }, format: { $0.rawValue }),
        flag("sounds", \.playsSounds),
        SettingKey(
            "day_file", \.dayFilePattern, parse: { text, _ throws(PlanError) in try DayFilePattern.parse(text) },
            format: { $0.text }),
        SettingKey(
            "backlog_since", \.backlogSince,
            parse: { text, settings throws(PlanError) in try Day.parse(text, order: settings.dateOrder) },
            format: { $0?.description }),
    ]

    private static let regions =
        Region.timed.map { region in
            SettingKey(
                "regions.\(region.rawValue)", \.regionStarts[region],
                parse: { text, _ throws(PlanError) in try ClockTime.parse(text) }, format: { $0?.description })
        } + [time("regions.ends", \.regionsEnd)]

    private static let limits =
        Bucket.allCases.map { limit("limits.\($0.rawValue)", \.limits[$0]) } + [limit("limits.backlog", \.backlogLimit)]

    private static let schedule = [
        length("schedule.min_block", \.schedule.minBlock, atLeast: 5),
        length("schedule.max_block", \.schedule.maxBlock, atLeast: 5),
        length("schedule.gap", \.schedule.gap, atLeast: 0),
        length("schedule.default_estimate", \.schedule.defaultEstimate, atLeast: 0),
        SettingKey(
            "schedule.daily_limit", \.schedule.dailyLimit,
            parse: { text, _ throws(PlanError) in
                isOff(text) && text != "0" ? nil : try parseLength(text, atLeast: 0, hours: 24)
            },
            format: { $0.map { Amount($0).formattedDuration } }),
    ]

    private static let reminders = [
        flag("reminders.enabled", \.reminders.isEnabled),
        SettingKey(
            "reminders.before", \.reminders.leadTime,
            parse: { text, _ throws(PlanError) in try Amount.parseMinutes(text) },
            format: { $0.formattedDuration }),
        flag("reminders.overdue", \.reminders.announcesOverdueTasks),
        flag("reminders.at_risk", \.reminders.announcesRisks),
        flag("reminders.regions", \.reminders.announcesRegions),
        timeOrOff("reminders.summary", \.reminders.summaryTime),
        timeOrOff("reminders.review", \.reminders.reviewTime),
        SettingKey(
            "reminders.quiet", \.reminders.quietHours,
            parse: { text, _ throws(PlanError) in isOff(text) ? nil : try parseQuietHours(text) },
            format: { $0?.description ?? "off" }),
    ]

    private static func flag(_ name: String, _ property: Property<Bool>) -> SettingKey {
        SettingKey(name, property, parse: { text, _ throws(PlanError) in try Bool.parse(text) }, format: { "\($0)" })
    }

    private static func time(_ name: String, _ property: Property<ClockTime>) -> SettingKey {
        SettingKey(
            name, property, parse: { text, _ throws(PlanError) in try ClockTime.parse(text) }, format: { "\($0)" })
    }

    private static func timeOrOff(_ name: String, _ property: Property<ClockTime?>) -> SettingKey {
        SettingKey(
            name, property, parse: { text, _ throws(PlanError) in isOff(text) ? nil : try ClockTime.parse(text) },
            format: { $0?.description ?? "off" })
    }

    private static func limit(_ name: String, _ property: Property<Int?>) -> SettingKey {
        SettingKey(
            name, property, parse: { text, _ throws(PlanError) in try Int.parse(text, in: 0...1_000_000) },
            format: { $0?.description })
    }

    private static func length(_ name: String, _ property: Property<Int>, atLeast least: Int) -> SettingKey {
        SettingKey(
            name, property, parse: { text, _ throws(PlanError) in try parseLength(text, atLeast: least) },
            format: { Amount($0).formattedDuration })
    }

    private static func parseLength(_ text: String, atLeast least: Int, hours most: Int = 12) throws(PlanError) -> Int {
        let minutes = try Amount.parseMinutes(text.folded).rounded
        guard (least...most * 60).contains(minutes) else {
            throw PlanError("\(text.quoted) is not from \(least)m to \(most)h", help: "give a length such as 30m or 2h")
        }
        return minutes
    }

    private static func isOff(_ text: String) -> Bool { (try? Bool.parse(text)) == false || text.folded == "none" }

    private static func parseQuietHours(_ text: String) throws(PlanError) -> TimeRange {
        let hours = try TimeRange.parse(text)
        guard hours.end != nil else { throw PlanError("quiet hours need an end", help: "write them like 22:00-07:00") }
        return hours
    }

    private static func parseWeekday(_ text: String) throws(PlanError) -> Weekday {
        guard let weekday = Weekday(parsing: text) else {
            throw PlanError("\(text.quoted) is not a weekday", help: "write its name, such as monday or sunday")
        }
        return weekday
    }

    private static func parseDayScore(_ text: String) throws(PlanError) -> Int {
        let score = try Int.parse(text.last == "%" ? String(text.dropLast()) : text, in: 0...100)
        guard score % 5 == 0 else {
            let roundedDown = score / 5 * 5
            throw PlanError("day_score goes in fives", help: "write \(roundedDown) or \(roundedDown + 5)")
        }
        return score
    }
}
