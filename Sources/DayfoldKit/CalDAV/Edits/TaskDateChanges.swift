import DayfoldInterop
import DayfoldModel

/// What an app's change to `DTSTART` and `DUE` means for a task's planned day and its deadline.
///
/// `DTSTART` is the planned day and `DUE` the deadline, with two exceptions. A planned task without a deadline is served
/// with its day in both. Apple's Reminders shows only `DUE`, and copies it to `DTSTART`.
struct TaskDateChanges {
    /// The outer optional is nil if the value stays as it is, and the inner one if the value is removed.
    private(set) var start: PlanDateTime??
    private(set) var deadline: PlanDateTime??
    /// Whether the time of day of the start has changed.
    private(set) var changesTime = false
    /// Whether the app's `DTSTART` is only a copy of `DUE`, and differs from the planned day.
    private(set) var ignoresStart = false

    /// The flags describe the task before the edit.
    init(_ edit: ClientEdit, isPlanned: Bool, hasDeadline: Bool) {
        guard edit.groups.contains(.dates) else { return }
        let (old, new) = (edit.base, edit.values)
        let hasOneDate = new.start == nil || new.start == new.end
        let endIsPlannedDay = isPlanned && !hasDeadline && old.end != nil
        let startsRoutine = new.repeats?.routine != nil && old.repeats == nil && new.status != .done
        if hasOneDate, startsRoutine {
            start = new.end
        } else if hasOneDate, endIsPlannedDay {
            if new.end != old.end { start = .some(new.end) }
        } else {
            if new.end != old.end, new.end != nil || !endIsPlannedDay { deadline = .some(new.end) }
            let movesBoth = isPlanned && old.start?.date == old.end?.date && new.start == new.end && new.end != old.end
            let isDeliberate =
                !hasOneDate || movesBoth || (edit.appShowsAllFields && (new.start == nil || new.end == old.end))
            if startsRoutine || (new.start != old.start && isDeliberate) { start = .some(new.start) }
            ignoresStart = isPlanned && start == nil && new.start != old.start
        }
        guard case let newStart?? = start else { return }
        // A start must be a mere date if the deadline is one, so a missing time there does not remove the task's.
        let cannotShowTime = !hasOneDate && new.end != nil && newStart.time == nil
        let oldTime = isPlanned ? (old.start ?? old.end)?.timeOfStart : nil
        changesTime = newStart.timeOfStart != oldTime && !cannotShowTime
    }
}

extension PlanDateTime {
    /// Apps write midnight for a start without a time when the deadline has one.
    var timeOfStart: ClockTime? { time == .midnight ? nil : time }
}
