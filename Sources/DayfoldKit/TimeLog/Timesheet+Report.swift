import DayfoldInterop
import DayfoldModel
import DayfoldSystem

extension Timesheet {
    /// The text to show for a timesheet that has no entries.
    package static let emptyText = "No logged time was found for these days."

    /// A heading such as `Timesheet, 21 Dec to 27 Dec 2026`.
    package var title: String { "Timesheet, " + ReportPeriod.name(of: days) }

    /// Returns the timesheet as a document. Its CSV has a row for each entry or, without `includingEntries`, for each group.
    public func report(includingEntries: Bool = true) -> Report {
        let sections = entries.isEmpty ? [] : [totalsSection] + (includingEntries ? [entriesSection] : [])
        return Report(title: title, sections: sections, emptyText: Self.emptyText) {
            includingEntries ? entriesCSV : groupsCSV
        }
    }

    /// Returns the name of a group for people to read.
    package func label(of group: Group) -> String {
        guard let day = group.day else { return group.name.map { $0.isEmpty ? "(no title)" : $0 } ?? "(none)" }
        return (grouping == .week ? "Week of " : "") + label(of: day)
    }

    package func label(of day: Day) -> String {
        day.formatted(days.count > 100 ? "%a %e %b %Y" : "%a %e %b")
    }

    /// The total, and how it was rounded.
    package var summary: String {
        let note = rounding.map { rule in
            let direction = rule.direction == .nearest ? "to the nearest" : "\(rule.direction.rawValue) to"
            return ", with each entry rounded \(direction) \(Amount(rule.step).formattedDuration)"
        }
        return "\(total.formattedDuration) in all\(note ?? "")"
    }

    private var totalsSection: ReportSection {
        ReportSection(
            title: "By \(grouping.rawValue)", summary: [summary],
            columns: [grouping.rawValue.sentenceCased, "Time", "Hours"],
            rows: groups.map { [label(of: $0), $0.minutes.formattedDuration, $0.minutes.decimalHours] }, textColumn: 0)
    }

    private var entriesSection: ReportSection {
        let rows = entries.parallelMap { entry in
            [
                label(of: entry.day), entry.timeText, entry.minutes.formattedDuration, entry.title, entry.project ?? "",
                entry.tags.joined(separator: ", "),
            ]
        }
        return ReportSection(
            title: "Entries", columns: ["Day", "When", "Time", "On", "Project", "Tags"], rows: rows, textColumn: 3
        ).withoutEmptyColumns
    }

    private var entriesCSV: String {
        let rows = entries.parallelMap { entry -> String in
            let cells: [String?] = [
                entry.day.description, entry.entry.timeRange?.start.description, entry.entry.end?.description,
                entry.minutes.description, entry.minutes.decimalHours, entry.title.csvCell, entry.project?.csvCell,
                entry.tags.isEmpty ? nil : entry.tags.joined(separator: " ").csvCell, entry.taskLabels?.id.csvCell,
            ]
            return cells.map { $0 ?? "" }.joined(separator: ",")
        }
        return (["date,start,end,minutes,hours,title,project,tags,task"] + rows).joined(separator: "\n")
    }

    private var groupsCSV: String {
        let rows = groups.map {
            "\($0.day?.description ?? $0.name?.csvCell ?? ""),\($0.minutes),\($0.minutes.decimalHours)"
        }
        return (["\(grouping.rawValue),minutes,hours"] + rows).joined(separator: "\n")
    }
}

extension Amount {
    /// The value, taken as minutes, formatted as hours with two decimal places, such as `1.25`.
    fileprivate var decimalHours: String {
        let hundredths = (thousandths + 300) / 600
        return "\(hundredths / 100).\((hundredths % 100).padded(to: 2))"
    }
}
