import DayfoldLanguage
import DayfoldModel
import DayfoldSupport

/// An entry of the time log, as it is imported and exported.
package struct ExchangeTimeEntry: Sendable {
    /// The seconds that one tracked period may last.
    static let validLengths = 0...31 * Seconds.day

    package let day: Day
    package var entry: TimeEntry

    package init(day: Day, entry: TimeEntry) {
        self.day = day
        self.entry = entry
    }

    /// Parses a record of Dayfold's JSON.
    init(_ record: JSONRecord) throws(PlanError) {
        var entry = TimeEntry(title: record["title"] ?? "")
        if let start = record["start"] {
            entry.timeRange = try TimeRange(
                start: ClockTime.parse(start), end: record["end"].map(ClockTime.parse))
        }
        let minutes = try Amount.parseMinutes(record["minutes"] ?? "")
        if entry.timeRange?.minutesOnClock != minutes { entry.writtenLength = minutes }
        entry.taskID = record["task"].flatMap { TaskID.isValid(ArraySlice($0.utf8)) ? $0 : nil }
        entry.project = try record["project"].map(NameRules.validProjectName)
        for tag in record.value("tags")?.items ?? [] { entry.tags.append(try NameRules.validTag(tag.summary)) }
        entry.tags = entry.tags.removingDuplicates(by: \.folded)
        self.init(day: try Day.parse(record["date"] ?? "", order: nil), entry: entry)
    }

    /// Returns an entry for each of the plan's days that a period touches, to the nearest minute.
    static func entries(
        of template: TimeEntry, from start: PlanDateTime, to end: PlanDateTime, in context: ImportContext
    )
        throws(PlanError) -> [ExchangeTimeEntry]
    {
        func instant(_ time: PlanDateTime) -> Int { (context.instant(of: time) + 30) / 60 * 60 }
        var first = instant(start)
        let last = instant(end)
        guard validLengths.contains(last - first) else {
            throw PlanError(
                last < first ? "this period ends before it starts" : "this period lasts for more than 31 days",
                help: "correct it, and import again")
        }
        var entries: [ExchangeTimeEntry] = []
        repeat {
            let local = context.localTime(at: first)
            let day = context.day(of: local)
            let dayEnd = context.instant(of: PlanDateTime(day + 1, context.settings.dayStarts))
            let partEnd = dayEnd > first ? min(last, dayEnd) : last
            var entry = template
            entry.timeRange = TimeRange(start: local.time ?? .midnight, end: context.localTime(at: partEnd).time)
            let minutes = Amount((partEnd - first) / 60)
            if entry.timeRange?.minutesOnClock != minutes { entry.writtenLength = minutes }
            entries.append(ExchangeTimeEntry(day: day, entry: entry))
            first = partEnd
        } while first < last
        return entries
    }

    /// Returns the entry with a project and tags of its own, for time that belongs to no task.
    func adding(project: String?, tags: [String]) -> ExchangeTimeEntry {
        var copy = self
        copy.entry.project = project.flatMap { try? NameRules.validProjectName($0) }
        copy.entry.tags = tags
        return copy
    }

    /// The record in Dayfold's JSON. It has only the values that are on the line, and none of its task's.
    var json: JSON {
        JSON([
            "date": day, "start": entry.timeRange?.start, "end": entry.timeRange?.end, "minutes": entry.minutes,
            "task": entry.taskID, "title": entry.title, "project": entry.project, "tags": entry.tags,
        ])
    }
}
