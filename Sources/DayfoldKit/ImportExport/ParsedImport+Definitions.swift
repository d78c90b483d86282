import DayfoldFormat
import DayfoldInterop
import DayfoldLanguage
import DayfoldModel
import DayfoldSupport

extension ParsedImport {
    /// Adds the routines, countdowns, days away and habits of Dayfold's own JSON. They are converted to YAML, so that they go
    /// through the same parsers as the plan's files.
    mutating func parseDefinitions(in export: JSONNode, file: String, settings: Settings, clock: PlanClock) throws {
        func records(_ key: String) -> [JSONNode] { (export[key]?.items ?? []).filter { !$0.members.isEmpty } }
        func document(_ key: String) throws -> YAMLDocument {
            try YAMLDocument(path: file, text: TextFile(bytes: [])).appending(
                contentsOf: records(key).map(YAMLValue.init))
        }
        func check(_ document: YAMLDocument, key: String) throws(Diagnostic) {
            let location = ImportLocation(file, line: export[key]?.line ?? 1)
            warnings += document.diagnostics.map { ImportWarning(location, "among the \(key), \($0.reason.message)") }
            guard let reason = document.diagnostics.first(where: { $0.severity == .error })?.reason else { return }
            throw location.diagnostic(
                PlanError("among the \(key), \(reason.message)", help: reason.remedies))
        }

        let routinesFile = RoutinesFile(try document("routines"), settings: settings, localizer: clock.localizer)
        try check(routinesFile.document, key: "routines")
        routines += routinesFile.routines

        let countdownsFile = CountdownsFile(try document("countdowns"), settings: settings)
        try check(countdownsFile.document, key: "countdowns")
        countdowns += countdownsFile.countdowns

        let away = try records("away").reduce(YAMLDocument(path: file, text: TextFile(bytes: []))) {
            try $0.appending(YAMLValue($1), to: [.key("away")])
        }
        let settingsFile = SettingsFile(away)
        try check(settingsFile.document, key: "away")
        awayPeriods += settingsFile.settings.awayPeriods

        let habitsFile = HabitsFile(try document("habits"), settings: settings)
        try check(habitsFile.document, key: "habits")
        let trackedHabits = records("habits")
        habits += try habitsFile.entries.map { try Self.parseHistory(of: $1, from: trackedHabits[$0], file: file) }
    }

    private static func parseHistory(of habit: Habit, from record: JSONNode, file: String) throws -> HabitHistory {
        var history = HabitHistory(habit, at: ImportLocation(file, line: record.line))
        for entry in record["entries"]?.items ?? [] {
            try ImportLocation(file, line: entry.line).locatingErrors {
                let value = try HabitEntry.Value.parse(exportText: entry["value"]?.text ?? "")
                let day = try Day.parse(entry["date"]?.text ?? "", order: nil)
                let time = try entry["time"]?.text.map(ClockTime.parse)
                history.add(value, on: day, at: time, note: entry["note"]?.text ?? "")
            }
        }
        return history
    }
}
