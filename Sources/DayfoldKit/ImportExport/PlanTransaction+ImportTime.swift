import DayfoldFormat
import DayfoldInterop
import DayfoldModel

extension PlanTransaction {
    /// Adds the entries that the time log lacks. An entry that it has twice needs to be imported three times to be new.
    func importTime(_ imported: [ExchangeTimeEntry], into lines: inout ImportedLines, report: inout ImportReport) {
        for (day, items) in Dictionary(grouping: imported, by: \.day) {
            var existing = plan.loggedTime(in: day...day).map(\.entry)
            for item in items {
                var entry = item.entry
                entry.title = TimeEntrySyntax.writableTitle(entry.title.asTitle)
                let sameStart = entry.timeRange.flatMap { range in
                    existing.firstIndex { $0.timeRange?.start == range.start && $0.title == entry.title }
                }
                if let index = existing.firstIndex(where: entry.isSameWork) ?? sameStart {
                    if existing[index].minutes != entry.minutes {
                        let name = "the time for \(entry.title.quoted) on \(day)"
                        report.warn(
                            "\(name) is in the plan already and stays as it is, but differs in length",
                            at: report.location)
                    }
                    existing.remove(at: index)
                    report.countPresent(.time)
                    continue
                }
                lines.timeEntries[lines.markdown(for: day).file, default: []].append(entry)
                report.countAdded(.time)
            }
        }
    }

    /// Adds the pinned blocks that the plan lacks.
    mutating func importBlocks(_ imported: [ExchangeTimeEntry]) throws {
        try applyEdits()
        for (day, items) in Dictionary(grouping: imported, by: \.day).sorted(by: { $0.key < $1.key }) {
            var file = markdownFile(for: plan.file(of: day))
            for var entry in items.map(\.entry) {
                entry.title = TimeEntrySyntax.writableTitle(entry.title.asTitle)
                guard !file.timeBlocks.contains(where: { entry.isSameWork(as: $0.entry) }) else { continue }
                file = try file.addingTimeBlock(entry)
                try save(file)
            }
        }
    }
}

extension TimeEntry {
    fileprivate func isSameWork(as other: TimeEntry) -> Bool {
        let hasSameSubject = title == other.title.asTitle || (taskID != nil && taskID == other.taskID)
        return timeRange?.start == other.timeRange?.start && minutes == other.minutes && hasSameSubject
    }
}
