import DayfoldFormat
import DayfoldLanguage
import DayfoldModel
import DayfoldSupport

/// An away period, with what it does to the plan.
public struct AwayStatus: Sendable {
    /// The period as the settings have it.
    public let period: AwayPeriod
    /// The names of the habits that it pauses.
    public let pausedHabits: [String]
    /// The titles of the routines that would otherwise occur during it.
    public let skippedRoutines: [String]
    /// The names of the habits and the titles of the routines that go on.
    public let exceptions: [String]
    /// The open tasks that are still planned for its days, or are due on them.
    public let tasks: [PlanTask]
}

/// A habit or a routine for which an away period can make an exception.
package struct AwayException {
    /// The name that views show.
    package let name: String
    /// Every name that the settings can use for it. Commands write the first, which survives a renaming.
    package let keys: [String]
}

extension PlanSnapshot {
    /// Every away period, past ones included, in the order of their days.
    public var awayPeriods: [AwayPeriod] {
        settings.awayPeriods.sorted {
            ($0.days.lowerBound, $0.days.upperBound) < ($1.days.lowerBound, $1.days.upperBound)
        }
    }

    /// Returns whether the user is away on a day, which then has no time for work.
    public func isAway(on day: Day) -> Bool { settings.isAway(on: day) }

    /// Returns the period that makes a day a day away, if there is one.
    public func awayPeriod(on day: Day) -> AwayPeriod? { settings.awayPeriod(on: day) }

    /// Returns what a period pauses and skips, and which tasks it leaves where they are.
    public func status(of period: AwayPeriod) -> AwayStatus {
        let days = period.days
        let paused = habitsFile.habits.filter { habit in
            !period.hasException(among: habit.allNames) && !habit.isArchived(on: days.lowerBound)
                && (habit.since ?? days.upperBound) <= days.upperBound
        }
        let skipped = (tasks.series + events.series).filter {
            !period.hasException(among: $0.routine.allNames) && $0.occursUnlessAway(in: days)
        }
        let remaining = tasks.openTasks.filter { task in
            let ownDays = [task.place.day, deadline(of: task)?.planDay(dayStarts: settings.dayStarts)]
            let isExcepted = task.occurrence.map { period.hasException(among: $0.routine.allNames) } ?? false
            return tasks.isPending(task) && !isExcepted && ownDays.contains { $0.map(days.contains) == true }
        }
        return AwayStatus(
            period: period, pausedHabits: paused.map(\.name), skippedRoutines: skipped.map(\.routine.title),
            exceptions: possibleAwayExceptions.filter { period.hasException(among: $0.keys) }.map(\.name),
            tasks: tasks.sortedForDisplay(remaining))
    }

    /// The habits, and then the routines.
    package var possibleAwayExceptions: [AwayException] {
        habitsFile.habits.map { AwayException(name: $0.name, keys: $0.allNames) }
            + routinesFile.routines.map { AwayException(name: $0.title, keys: $0.allNames) }
    }

    /// Parses a first and a last day, a period such as "next week", one day, or "until" and a last day.
    package func parseAwayDays(_ typed: [String]) throws -> ClosedRange<Day> {
        let startsToday = typed.count > 1 && ["until", "to"].contains(typed[0].folded)
        let words = startsToday ? ["today", typed.dropFirst().joined(separator: " ")] : typed
        return try phraseContext.parseRange(words: words).days
    }

    /// Returns text such as `from Mon 28 Dec to Thu 31 Dec`, or `tomorrow (Lisbon)` for one day with a note.
    package func phrase(for period: AwayPeriod) -> String {
        let days = period.days
        let text =
            days.count == 1
            ? phrase(on: days.lowerBound) : "from \(name(of: days.lowerBound)) to \(name(of: days.upperBound))"
        return text + (period.note.map { " (\($0))" } ?? "")
    }

    /// A warning for each exception that names nothing, in the periods that are not over.
    var awayDiagnostics: [Diagnostic] {
        settingsFile.awayEntries.filter { !$0.period.isOver(on: today) }.flatMap { _, line, period in
            let known = possibleAwayExceptions.flatMap(\.keys)
            return period.exceptions.filter { name in !known.contains { $0.folded == name.folded } }.map { name in
                let reason = PlanError(
                    "no habit or routine is named \(name.quoted), so this exception does nothing",
                    help: name.suggestion(from: known, else: "correct the name, or remove it"))
                return Diagnostic(file: settingsFile.document.path, line: line + 1, severity: .warning, reason: reason)
            }
        }
    }
}

extension AwayStatus {
    /// A label and some names for each of the lists that is not empty.
    package var effects: [(label: String, names: [String])] {
        [(label: "Pauses", names: pausedHabits), ("Skips", skippedRoutines), ("Except", exceptions)].filter {
            !$0.names.isEmpty
        }
    }
}

extension AwayPeriod: JSONValue {
    package var json: JSON { JSON(["since": days.lowerBound, "until": days.upperBound, "note": note]) }
}

extension AwayStatus: JSONValue {
    package var json: JSON {
        period.json.adding([
            "except": exceptions, "paused": pausedHabits, "skipped": skippedRoutines, "tasks": tasks.map(\.id),
        ])
    }
}
