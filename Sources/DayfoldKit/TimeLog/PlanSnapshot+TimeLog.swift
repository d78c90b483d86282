import DayfoldFormat
import DayfoldLanguage
import DayfoldModel
import DayfoldStore

extension PlanSnapshot {
    /// Returns the time log of some days, in the order of days and lines.
    public func loggedTime(in days: ClosedRange<Day>) -> [LoggedTime] { timeLog.entries(in: days) }

    /// Returns the problems that make the time log of some days incomplete or wrong, such as a line that has no time.
    public func timeLogDiagnostics(in days: ClosedRange<Day>) -> [Diagnostic] {
        let files = indexedFiles.all.filter { $0.diagnosticCount > 0 && $0.file.day.map(days.contains) == true }
        return files.map(\.parsed).flatMap { file in
            file.diagnostics.filter(\.affectsTimesheet).map { file.diagnostic(for: $0) }
        }
    }

    /// Returns the lines of the time log that belong to a task, oldest first.
    public func loggedTime(on task: PlanTask) -> [LoggedTime] {
        timeLog.lines(of: task).map { LoggedTime($0, task: task.labels, in: timeLog) }
    }

    /// Returns all the minutes spent on a task: its `spent:` field, its lines in the time log, and its running timer.
    public func timeSpent(on task: PlanTask) -> Amount? {
        let running = Amount(runningMinutes(of: task) ?? 0)
        return running > .zero ? (recordedTime(on: task) ?? .zero) + running : recordedTime(on: task)
    }

    /// Returns the minutes of a task's `spent:` field and of its lines in the time log.
    func recordedTime(on task: PlanTask) -> Amount? {
        timeLog.lines(of: task).reduce(task.fields.spent) { ($0 ?? .zero) + $1.entry.minutes }
    }

    /// Returns one line of the time log. Text can be a line's id, or else its number, its start, words of its title or
    /// "last" in the log of `day`, which is today by default.
    public func loggedTime(_ reference: Reference<LoggedTime>, on day: DayInput? = nil) throws -> LoggedTime {
        switch reference {
        case .id(let id, let revision):
            guard let found = loggedTime(withID: id) else { throw StaleEditError(gone: "this entry of the time log") }
            try StaleEditError.requireRevision(revision, actual: found.revision, of: found.title)
            return found
        case .matching(let text):
            return try loggedTime(withID: text) ?? loggedTime(matching: text.oneLine, on: pastDay(day))
        }
    }

    private func loggedTime(withID id: String) -> LoggedTime? {
        guard let day = try? Day.parse(String(id.prefix { $0 != "/" }), order: nil) else { return nil }
        return loggedTime(in: day...day).first { $0.id == id }
    }

    private func loggedTime(matching text: String, on day: Day) throws -> LoggedTime {
        let entries = loggedTime(in: day...day)
        let matches: [LoggedTime] =
            if text.folded == "last" {
                entries.suffix(1)
            } else if let number = Int(text) {
                entries.filter { $0.number == number }
            } else if let start = try? TimeRange.parse(text).start {
                entries.filter { $0.entry.timeRange?.start == start }
            } else {
                TaskCollection.titleMatches(for: text, among: entries, title: \.title)
            }
        guard let first = matches.first else {
            throw PlanError(
                "the time log has no entry \(text.quoted) \(phrase(on: day))",
                help: .list(.showTimesheet), .supply(.day, "name another day"))
        }
        guard matches.count > 1 else { return first }
        throw AmbiguousMatchError(
            reason: PlanError("\(text.quoted) matches \(matches.count) entries", help: "give one of these numbers"),
            choices: matches.map { (String($0.number), "\($0.timeText) \($0.title)".oneLine) })
    }

    /// Returns the next day's part of a time that was split at the turn of the day.
    func continuation(of logged: LoggedTime) -> LoggedTime? {
        guard logged.entry.end == settings.dayStarts else { return nil }
        return loggedTime(in: logged.day + 1...logged.day + 1).first {
            $0.entry.timeRange?.start == settings.dayStarts && $0.title == logged.title
        }
    }

    /// Returns the file that has a line, and the line's position among that file's entries.
    func location(of line: TimeLogLine) throws(StaleEditError) -> (file: MarkdownFile, position: Int) {
        var position = line.number - 1
        for file in markdownFiles(of: line.day) {
            if position < file.timeEntries.count { return (file, position) }
            position -= file.timeEntries.count
        }
        throw StaleEditError(gone: "this entry of the time log")
    }
}
