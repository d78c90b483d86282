import DayfoldFormat
import DayfoldInterop
import DayfoldModel
import DayfoldSupport
import DayfoldSystem

extension PlanTransaction {
    mutating func applyImport(
        _ prepared: PreparedImport, comparison: inout ImportComparison, progress: (Double) -> Void
    ) throws -> ImportReport {
        let parsed = prepared.parsed
        var report = ImportReport(parsed, name: prepared.name)
        var histories = parsed.habits
        if let health = parsed.health { histories += try self.histories(from: health, report: &report) }
        try importDefinitions(from: parsed, comparison: &comparison, report: &report)
        // This reloads the plan, because parsing a day file depends on the names of the habits.
        try requireNoNewErrors()

        var lines = ImportedLines(for: plan)
        let tasks = try importTasks(parsed.tasks, into: &lines, comparison: &comparison, report: &report)
        let eventUpdates = try importEvents(parsed.events, into: &lines, comparison: &comparison, report: &report)
        importHistories(histories, into: &lines, report: &report)
        importTime(parsed.timeEntries + tasks.timeEntries, into: &lines, report: &report)
        // Preparing the lines, writing them and saving the result each take about a third of the time.
        let isLong = parsed.tasks.count + parsed.events.count + lines.files.count > 1000
        try write(lines, report: &report) { if isLong { progress((1 + $0) / 3) } }
        lines.items = []
        try updateTasks(tasks.updates)
        try updateEvents(eventUpdates)
        try importBlocks(parsed.timeBlocks)
        try requireNoNewErrors()
        let fileName = FilePath.name(of: prepared.name)
        label = "import \((fileName.isEmpty ? prepared.name : fileName).quoted)"
        return report
    }

    /// Edits the files in batches, which keeps all cores busy and few parsed files in memory.
    private mutating func write(_ lines: ImportedLines, report: inout ImportReport, progress: (Double) -> Void) throws {
        let batchSize = 800
        let files = lines.files.values.filter { lines.addsAnything(to: $0.file) }.sorted { $0.path < $1.path }
        for start in stride(from: 0, to: files.count, by: batchSize) {
            progress(Double(start) / Double(files.count))
            let batch = files[start...].prefix(batchSize).map { ($0, pendingEdits.removeValue(forKey: $0.file)) }
            for result in batch.parallelMap({ markdown, pending in
                Result { try lines.editing(markdown, after: pending) }
            }) {
                let edited = try result.get()
                try save(edited.markdown, keepingParsed: false)
                report.countAdded(.tasks, edited.addedTaskCount)
                for warning in edited.warnings { report.warn(warning.message, at: warning.location) }
            }
        }
        progress(1)
    }

    /// Adds habits, routines, countdowns and settings to the YAML files.
    private mutating func importDefinitions(
        from parsed: ParsedImport, comparison: inout ImportComparison, report: inout ImportReport
    )
        throws
    {
        let sizes = [
            (parsed.habits.count, SizeLimits.habits, "habits"),
            (parsed.routines.count, SizeLimits.yamlItems, "routines"),
            (parsed.countdowns.count, SizeLimits.yamlItems, "countdowns"),
        ]
        for (count, limit, noun) in sizes where count > limit {
            throw PlanError(
                "this has more than \(limit) \(noun), the most that a plan holds",
                help: "nothing was changed; import a part of it")
        }
        let habits = newHabits(among: parsed.habits, report: &report)
        let countdowns = parsed.countdowns.filter { new in
            !plan.countdownsFile.countdowns.contains { $0.title == new.title.asTitle && $0.date == new.date }
        }
        report.countAdded(.countdowns, countdowns.count)
        report.countPresent(.countdowns, parsed.countdowns.count - countdowns.count)
        // todo.txt cannot express every rule exactly, so a rule that differs there is not worth a warning.
        try importRoutines(
            parsed.routines, comparingRules: !parsed.isOnlyTodoTxt, comparison: &comparison, report: &report)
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
