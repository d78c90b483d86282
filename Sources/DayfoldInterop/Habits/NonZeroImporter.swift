import DayfoldLanguage
import DayfoldModel
import DayfoldSupport

/// Facts about the JSON of the NonZero app, which calls a habit a task.
enum NonZero {
    static let backupVersion = 2
    /// The instant from which Apple counts seconds: 1 January 2001.
    static let epoch = 978_307_200
    static let typeNames: [HabitType: String] = [.yesNo: "Yes/No", .count: "Count", .time: "Time"]
    /// Maps Dayfold's sources of health data to NonZero's names, where they differ.
    static let healthNames = ["exercise": "Exercise Minutes", "workouts": "All"]
}

/// Imports NonZero's task export and its backup.
struct NonZeroImporter: JSONImporter {
    let name = "nonzero"
    let aliases = ["nonzerotasks", "nonzerobackup"]
    let title = "NonZero"
    let exampleTitle: String? = "NonZero"

    func recognizes(_ file: SourceJSON) -> Bool { file.firstRecordHas("taskType") || file.root["exportDate"] != nil }

    func parse(_ file: SourceJSON, into result: inout ParsedImport, in context: ImportContext) throws {
        if let version = file.wrapper?.value("version"), (version.integer ?? .max) > NonZero.backupVersion {
            throw ImportLocation(file.name, line: version.line).diagnostic(
                "this backup has version \(version.summary), and Dayfold reads version \(NonZero.backupVersion)",
                help: "upgrade Dayfold")
        }
        file.wrapper?.ignore("exportDate")
        result.dayScore = file.wrapper?.records("settings").first?.value("dayScoreCriteria")?.integer
        let parser = NonZeroParser(context: context)
        var histories: [(order: Int, history: HabitHistory)] = []
        try file.readRecords(into: &result) { record, result in
            histories.append(
                (record.value("sortOrder")?.integer ?? 0, try parser.parseHistory(record, warningIn: &result)))
        }
        result.habits += histories.sorted { $0.order < $1.order }.map(\.history)
    }
}

/// Parses the records of one NonZero file.
private struct NonZeroParser {
    let context: ImportContext

    func parseHistory(_ record: JSONRecord, warningIn result: inout ParsedImport) throws -> HabitHistory {
        var history = HabitHistory(try parseHabit(record, warningIn: &result), at: record.location)
        record.ignore("id")
        for entry in record.records("entries") { try result.read(entry) { _ in try add(entry, to: &history) } }
        if let created = try parseInstant(record["createdAt"]).map({ context.localTime(at: $0).date }) {
            history.habit.since = min(created, history.log.keys.min() ?? created)
        }
        if record["isArchived"] == "true" { history.archive(today: context.today) }
        return history
    }

    private func parseHabit(_ record: JSONRecord, warningIn result: inout ParsedImport) throws(PlanError) -> Habit {
        let location = record.location
        guard let name = record["name"], let type = record["taskType"].flatMap(HabitType.init(parsing:))
        else {
            throw PlanError(
                "this task has no name, or no type that is known", help: "taskType is Yes/No, Count or Time")
        }
        var habit = Habit(name: name)
        habit.type = type
        if type != .count { record.ignore("unit") }
        if type == .yesNo {
            record.ignore("minimumValue", "goalValue")
        } else {
            habit.terms.minimum = try parseAmount(record["minimumValue"]).flatMap { $0 > .zero ? $0 : nil }
            habit.terms.goal = try parseAmount(record["goalValue"])
        }
        if (try? habit.terms.validate()) == nil {
            habit.terms.goal = nil
            result.warn("\(name.quoted) has no goal, as that was not above its minimum", at: location)
        }
        habit.unit = type == .count ? record["unit"] : nil
        habit.healthMetric = record["healthKitWorkoutType"].map { text in
            NonZero.healthNames.first { $0.value == text }?.key ?? text.folded
        }
        habit.icon = record["icon"].flatMap(Icon.emoji)
        if let icon = record["icon"], habit.icon == nil {
            result.warn("\(name.quoted) has no icon, as no emoji is known for \(icon.quoted)", at: location)
        }
        if record["pushFitProEnabled"] == "true" {
            result.warn("\(name.quoted) is not linked to PushFit: import its counts as CSV", at: location)
        }
        return habit
    }

    private func add(_ entry: JSONRecord, to history: inout HabitHistory) throws {
        guard let midnight = try parseInstant(entry["date"]), let amount = try parseAmount(entry["value"]) else {
            throw PlanError("this entry has no date or no value", help: "export it again")
        }
        entry.ignore("id")
        let day = day(startingAt: midnight)
        let logged = try parseInstant(entry["createdAt"]).map { PlanDateTime(wallSeconds: context.zone.wall(at: $0)) }
        let time = logged.flatMap { $0.date == day && $0.time != .midnight ? $0.time : nil }
        let isTick = history.habit.type == .yesNo && amount > .zero
        history.add(isTick ? .checked : .increment(amount), on: day, at: time, note: entry["note"] ?? "")
    }

    /// An entry's date is a midnight in the phone's zone, which the file does not name and which may not be the user's.
    private func day(startingAt midnight: Int) -> Day {
        let local = context.localTime(at: midnight)
        let isMidnightElsewhere = local.time != .midnight && midnight % (Seconds.hour / 4) == 0
        return isMidnightElsewhere ? PlanDateTime(wallSeconds: midnight + Seconds.midnightShift).date : local.date
    }

    private func parseAmount(_ text: String?) throws(PlanError) -> Amount? {
        guard let text else { return nil }
        guard let amount = Double(text).flatMap(Amount.init) else {
            throw PlanError("\(text.quoted) is not an amount", help: "write a number from 0 up")
        }
        return amount
    }

    /// A time is either a number of seconds since Apple's epoch, or a date in text.
    private func parseInstant(_ text: String?) throws(PlanError) -> Int? {
        guard let text else { return nil }
        if let seconds = Double(text), abs(seconds) < 5e10 { return Int(seconds) + NonZero.epoch }
        return context.instant(of: try ImportDateParser(context).parse(text))
    }
}

extension JSONNode {
    /// The value as a whole number, even if it is written like `2.0`.
    fileprivate var integer: Int? { text.flatMap(Double.init).flatMap { Int(exactly: $0) } }
}
