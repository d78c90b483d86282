/// A setting that holds one value, with the way to read and to show it.
package struct SettingKey: Sendable {
    /// Such as `limits.misc`.
    package let name: String
    package let read: @Sendable (String, inout Settings) throws(Refusal) -> Void
    /// Nil when it is not set and has no default.
    package let show: @Sendable (Settings) -> String?

    package var path: [String] { name.split(separator: ".").map(String.init) }

    private init<Value>(
        _ name: String, _ field: WritableKeyPath<Settings, Value> & Sendable,
        read: @escaping @Sendable (String, Settings) throws(Refusal) -> Value,
        show: @escaping @Sendable (Value) -> String?
    ) {
        self.name = name
        self.read = { text, settings throws(Refusal) in settings[keyPath: field] = try read(text, settings) }
        self.show = { show($0[keyPath: field]) }
    }

    /// In the order of reading: `date_order` comes before any date.
    package static let all: [SettingKey] = general + regions + limits + reminders

    private static let general = [
        SettingKey(
            "date_order", \.dateOrder, read: { text, _ throws(Refusal) in try DateOrder.read(text) },
            show: { $0?.rawValue }),
        SettingKey(
            "day_starts", \.dayStarts, read: { text, _ throws(Refusal) in try ClockTime.read(text) }, show: { "\($0)" }),
        SettingKey(
            "week_starts", \.weekStarts, read: { text, _ throws(Refusal) in try weekday(text) },
            show: { $0.name.folded }),
        SettingKey(
            "lock_complementary", \.lockComplementary, read: { text, _ throws(Refusal) in try Bool.read(text) },
            show: { "\($0)" }),
        SettingKey("day_score", \.dayScore, read: { text, _ throws(Refusal) in try dayScore(text) }, show: { "\($0)" }),
        SettingKey(
            "streak_tasks", \.streakTasks, read: { text, _ throws(Refusal) in try Int.read(text, in: 1...1000) },
            show: { "\($0)" }),
        SettingKey("badge", \.badge, read: { text, _ throws(Refusal) in try Bool.read(text) }, show: { "\($0)" }),
        SettingKey("theme", \.theme, read: { text, _ throws(Refusal) in try Theme.read(text) }, show: { $0.rawValue }),
        SettingKey("sounds", \.sounds, read: { text, _ throws(Refusal) in try Bool.read(text) }, show: { "\($0)" }),
        SettingKey(
            "day_file", \.dayFile, read: { text, _ throws(Refusal) in try DayFile.read(text) }, show: { $0.pattern }),
        SettingKey(
            "backlog_since", \.backlogSince,
            read: { text, settings throws(Refusal) in try Day.read(text, order: settings.dateOrder) },
            show: { $0?.description }),
    ]

    private static let regions =
        Region.timed.map { region in
            SettingKey(
                "regions.\(region.rawValue)", \.regionStarts[region],
                read: { text, _ throws(Refusal) in try ClockTime.read(text) }, show: { $0?.description })
        } + [
            SettingKey(
                "regions.ends", \.regionsEnd, read: { text, _ throws(Refusal) in try ClockTime.read(text) },
                show: { "\($0)" })
        ]

    private static let limits =
        Bucket.allCases.map { bucket in
            SettingKey(
                "limits.\(bucket.rawValue)", \.limits[bucket],
                read: { text, _ throws(Refusal) in try Int.read(text, in: 0...1_000_000) }, show: { $0?.description })
        } + [
            SettingKey(
                "limits.backlog", \.backlogLimit,
                read: { text, _ throws(Refusal) in try Int.read(text, in: 0...1_000_000) },
                show: { $0?.description })
        ]

    private static let reminders = [
        SettingKey(
            "reminders.enabled", \.reminders.isEnabled, read: { text, _ throws(Refusal) in try Bool.read(text) },
            show: { "\($0)" }),
        SettingKey(
            "reminders.before", \.reminders.before, read: { text, _ throws(Refusal) in try Amount.readMinutes(text) },
            show: { $0.asMinutes }),
        SettingKey(
            "reminders.overdue", \.reminders.tellsOverdue, read: { text, _ throws(Refusal) in try Bool.read(text) },
            show: { "\($0)" }),
        SettingKey(
            "reminders.regions", \.reminders.tellsRegions, read: { text, _ throws(Refusal) in try Bool.read(text) },
            show: { "\($0)" }),
        SettingKey(
            "reminders.summary", \.reminders.summary,
            read: { text, _ throws(Refusal) in isOff(text) ? nil : try ClockTime.read(text) },
            show: { $0?.description ?? "off" }),
        SettingKey(
            "reminders.review", \.reminders.review,
            read: { text, _ throws(Refusal) in isOff(text) ? nil : try ClockTime.read(text) },
            show: { $0?.description ?? "off" }),
        SettingKey(
            "reminders.quiet", \.reminders.quiet,
            read: { text, _ throws(Refusal) in isOff(text) ? nil : try quietHours(text) },
            show: { $0?.description ?? "off" }),
    ]

    private static func isOff(_ text: String) -> Bool { (try? Bool.read(text)) == false || text.folded == "none" }

    private static func quietHours(_ text: String) throws(Refusal) -> Window {
        let window = try Window.read(text)
        guard window.end != nil else { throw Refusal("quiet hours need an end", help: "write them like 22:00-07:00") }
        return window
    }

    private static func weekday(_ text: String) throws(Refusal) -> Weekday {
        guard let weekday = Weekday(word: text) else {
            throw Refusal("\(text.quoted) is not a weekday", help: "write its name, such as monday or sunday")
        }
        return weekday
    }

    private static func dayScore(_ text: String) throws(Refusal) -> Int {
        let score = try Int.read(text.last == "%" ? String(text.dropLast()) : text, in: 0...100)
        guard score % 5 == 0 else {
            throw Refusal("day_score goes in fives", help: "write \(score / 5 * 5) or \(score / 5 * 5 + 5)")
        }
        return score
    }
}

extension Settings {
    package func validateRegions() throws(Refusal) {
        let starts = Region.timed.compactMap { regionStarts[$0] }
        let offsets = starts.map { $0.seconds(after: starts[0]) }
        guard zip(offsets, offsets.dropFirst()).allSatisfy(<) else {
            throw Refusal(
                "the regions are out of order", help: "start the morning first, then the afternoon, then the evening")
        }
    }
}
