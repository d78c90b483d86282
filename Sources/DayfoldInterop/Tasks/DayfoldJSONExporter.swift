import DayfoldModel
import DayfoldSupport

/// Exports the plan as Dayfold's own JSON, which `DayfoldJSONImporter` imports again.
struct DayfoldJSONExporter: Exporter {
    let name = "json"
    let summary = "JSON: tasks, events, the time log, routines, countdowns, and habits with their history"
    let fileExtension = "json"
    let mediaType = "application/json"

    func export(_ plan: any ExportSource) -> ExportedFile {
        let tasks = plan.tasksWithSubtasks.map { task, subtasks in
            record(of: task).adding(["subtasks": subtasks.map(record(of:))])
        }
        let events = plan.events.map { record(of: $0).adding(["until": $0.fields.until]) }
        let habits = plan.habits.map { habit in
            let entries = habit.days.flatMap { day, entries in entries.map { record(of: $0, on: day) } }
            return plan.definition(of: habit.record.habit).adding(["entries": entries])
        }
        let document = JSON([
            "dayfold": Settings.latestFormatVersion, "tasks": tasks, "events": events,
            "routines": plan.routineDefinitions, "habits": habits, "countdowns": plan.countdownDefinitions,
        ])
        let optionalLists = [
            ("time_log", plan.timeEntries.map(\.json)), ("time_blocks", plan.timeBlocks.map(\.json)),
            ("away", plan.awayDefinitions),
        ]
        let members = optionalLists.filter { !$0.1.isEmpty }.map { ($0, JSON.array($1)) }
        return ExportedFile(content: .json(document.adding(members: members)))
    }

    private func record(of item: ExchangeItem) -> JSON {
        let fields = ItemField.fixedColumns + ItemField.additional.filter { $0.text(of: item) != nil }
        let members = fields.map { field in
            (field.name, field == .tags ? item.fields.tags.json : field.text(of: item)?.json ?? .null)
        }
        return .object(members)
    }

    private func record(of subtask: Subtask) -> JSON {
        let status = Status.allCases.first { $0.checkbox == subtask.checkbox }
        let notes = subtask.notes.isEmpty ? nil : subtask.notes.joined(separator: "\n")
        return JSON([
            "title": subtask.title, "done": subtask.checkbox == .done, "status": status?.rawValue,
            "depth": subtask.depth, "notes": notes,
        ])
    }

    private func record(of entry: HabitEntry, on day: Day) -> JSON {
        let note = entry.note.isEmpty ? nil : entry.note
        return JSON([
            "date": day, "time": entry.time?.formattedWithSeconds, "value": entry.value.exportText, "note": note,
        ])
    }
}
