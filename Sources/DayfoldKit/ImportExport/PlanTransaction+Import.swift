import DayfoldFormat
import DayfoldInterop
import DayfoldModel
import DayfoldSupport
import DayfoldSystem

extension PlanTransaction {
    mutating func applyImport(_ prepared: PreparedImport) throws -> ImportReport {
        let parsed = prepared.parsed
        var report = ImportReport(parsed)
        var histories = parsed.habits
        if let health = parsed.health { histories += try self.histories(from: health, report: &report) }
        try importDefinitions(from: parsed, report: &report)
        // This reloads the plan, because parsing a day file depends on the names of the habits.
        try requireNoNewErrors()

        var lines = ImportedLines(for: plan)
        try importTasks(parsed.tasks, into: &lines, report: &report)
        try importEvents(parsed.events, into: &lines, report: &report)
        importHistories(histories, into: &lines, report: &report)
        importTime(parsed.timeEntries, into: &lines, report: &report)
        try write(lines)
        try importBlocks(parsed.timeBlocks)
        try requireNoNewErrors()
        let fileName = FilePath.name(of: prepared.name)
        label = "import \((fileName.isEmpty ? prepared.name : fileName).quoted)"
        return report
    }

    private mutating func write(_ lines: ImportedLines) throws {
        for (file, markdown) in lines.files.sorted(by: { $0.key.path < $1.key.path }) {
            guard lines.addsAnything(to: file) else { continue }
            var edit = pendingEdits.removeValue(forKey: file) ?? MarkdownEdit()
            edit.inserted += lines.tasks[file] ?? []
            let withItems = try markdown.applying(edit).addingEvents(lines.events[file] ?? [])
            try save(withItems.logging(lines.entries[file] ?? []).addingTimeEntries(lines.timeEntries[file] ?? []))
        }
    }

    /// Adds habits, routines, countdowns and settings to the YAML files.
    private mutating func importDefinitions(from parsed: ParsedImport, report: inout ImportReport) throws {
        guard max(parsed.habits.count, parsed.routines.count, parsed.countdowns.count) <= SizeLimits.yamlItems else {
            throw PlanError(
                "this has more than \(SizeLimits.yamlItems) habits, routines or countdowns, the most that a plan holds",
                help: "nothing was changed; import a part of it")
        }
        let habits = newHabits(among: parsed.habits, report: &report)
        let countdowns = parsed.countdowns.filter { new in
            !plan.countdownsFile.countdowns.contains { $0.title == new.title.asTitle && $0.date == new.date }
        }
        report.countAdded(.countdowns, countdowns.count)
        report.countPresent(.countdowns, parsed.countdowns.count - countdowns.count)
        // todo.txt cannot express every rule exactly, so a rule that differs there is not worth a warning.
        try importRoutines(parsed.routines, comparingRules: !parsed.isOnlyTodoTxt, report: &report)
        if !habits.isEmpty { try save(plan.habitsFile.document.appending(contentsOf: habits.map(\.yaml))) }
        if !countdowns.isEmpty { try save(plan.countdownsFile.document.appending(contentsOf: countdowns.map(\.yaml))) }
        try importAwayPeriods(parsed.awayPeriods)
        if let score = parsed.dayScore { try importDayScore(score) }
    }

    /// A period is left out if the plan has any of its days already.
    private mutating func importAwayPeriods(_ periods: [AwayPeriod]) throws {
        let new = periods.filter { period in !plan.awayPeriods.contains { $0.days.overlaps(period.days) } }
        guard !new.isEmpty else { return }
        try save(new.reduce(plan.settingsFile.document) { try $0.appending($1.yaml, to: [.key("away")]) })
        try applyEdits()
    }

    /// A threshold that the user has changed is kept.
    private mutating func importDayScore(_ score: Int) throws {
        let current = plan.settings.dayScoreThreshold
        guard (1...100).contains(score), score != current, current == Settings().dayScoreThreshold else { return }
        try save(plan.settingsFile.document.settingAndKeepingOldValue([.key("day_score")], to: String(score)))
    }
}
