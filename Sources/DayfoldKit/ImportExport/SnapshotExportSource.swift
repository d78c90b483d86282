import DayfoldFormat
import DayfoldInterop
import DayfoldModel
import DayfoldSupport

/// Presents a snapshot of the plan to the exporters.
struct SnapshotExportSource: ExportSource {
    let plan: PlanSnapshot

    var context: ImportContext { plan.clock.importContext(settings: plan.settings) }
    var now: PlanDateTime { plan.now }
    var today: Day { plan.today }
    var firstDay: Day? { plan.allMarkdownFiles.first?.file.day }

    var tasks: [ExchangeItem] {
        plan.writtenTasks.map { task in
            var item = plan.exchangeItem(for: task)
            item.fields.spent = plan.recordedTime(on: task)
            return item
        }
    }
    var tasksWithSubtasks: [(task: ExchangeItem, subtasks: [Subtask])] {
        plan.writtenTasks.map { task in
            var item = plan.exchangeItem(for: task)
            item.body = task.notes
            return (item, task.subtasks)
        }
    }

    /// An event that has moved leaves a `[>]` line behind, which is not exported.
    var events: [ExchangeItem] {
        plan.events.writtenEvents.filter { $0.line.fields.checkbox != .movedOn }.map(ExchangeItem.init)
    }
    var timeBlocks: [ExchangeTimeEntry] {
        plan.pinnedBlocks(in: Day.all).map { ExchangeTimeEntry(day: $0.day, entry: $0.entry) }
    }

    var timeEntries: [ExchangeTimeEntry] {
        plan.loggedTime(in: Day.all).map { ExchangeTimeEntry(day: $0.day, entry: $0.entry) }
    }
    var taskSeries: [RoutineSeries] { plan.tasks.series }
    var eventSeries: [RoutineSeries] { plan.events.series }
    var writtenOccurrences: [Occurrence] {
        plan.writtenTasks.compactMap(\.occurrence) + plan.events.writtenEvents.compactMap(\.occurrence)
    }

    var countdowns: [Countdown] { plan.countdownsFile.countdowns }
    var habits: [ExportedHabit] {
        let entries = plan.habitEntries { $0.exportText != nil }
        return plan.trackedHabits.map { ExportedHabit($0, entries: entries[$0.habit.name] ?? [:]) }
    }

    var routineDefinitions: [JSON] { plan.routinesFile.routines.map(\.yaml.asJSON) }
    var countdownDefinitions: [JSON] { countdowns.map(\.yaml.asJSON) }
    var awayDefinitions: [JSON] { plan.awayPeriods.map(\.yaml.asJSON) }
    func definition(of habit: Habit) -> JSON { habit.yaml.asJSON }

    func nextDay(of series: RoutineSeries) -> Day? {
        plan.tasks.upcomingTasks(of: series, limit: 1).filter(\.isComputed).compactMap(\.occurrence?.day).min()
    }

    func midnight(of day: Day) -> Int { plan.clock.instant(of: PlanDateTime(day)) ?? PlanDateTime(day).wallSeconds }
}
