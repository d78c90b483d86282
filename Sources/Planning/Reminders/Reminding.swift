import PlanModel
import PlanStore
import Platform
import UnicodeText

package struct Delivery: Sendable {
    package enum Hold: Sendable { case switchedOff, quietHours }

    package var notices: [Notice] = []
    /// Why nothing was delivered, whatever is due.
    package var hold: Hold?
}

/// Reminders write nothing in the plan. What has been told, and how to tell it, belong to this device.
extension Planner {
    /// Delivers what is due and has not been. What could not be delivered is tried again on the next run.
    package func remind(of plan: Plan, dryRun: Bool, show: ((Notice) -> Void)? = nil) throws -> Delivery {
        guard plan.settings.reminders.isEnabled else { return Delivery(hold: .switchedOff) }
        guard !plan.settings.reminders.isQuiet(at: plan.now.time ?? .midnight) else {
            return Delivery(hold: .quietHours)
        }
        return try withLedger(dryRun: dryRun) { ledger, save in
            let notices = plan.notices(for: ledger.fresh(in: plan))
            guard !dryRun, !notices.isEmpty else { return Delivery(notices: notices) }
            // If that cannot be kept, the same would be told on every run.
            ledger.latest = notices.flatMap(\.alerts).map(\.topic)
            try save(ledger)
            for notice in notices {
                try show?(notice) ?? Notifier(host).show(notice, answeredIn: folder)
                ledger.record(notice.alerts, at: plan.now.wall)
                try save(ledger)
            }
            return Delivery(notices: notices)
        }
    }

    /// The tasks for a place. They are also shown as a notification, unless reminders are off or it is quiet hours.
    package func arrive(at place: String, in plan: Plan, dryRun: Bool) -> (tasks: [PlanTask], failure: Refusal?) {
        let (tasks, reminders) = (plan.timetable.tasks(at: place.oneLine, fold: \.searchable), plan.settings.reminders)
        guard !tasks.isEmpty, !dryRun, reminders.isEnabled, !reminders.isQuiet(at: plan.now.time ?? .midnight) else {
            return (tasks, nil)
        }
        do {
            try Notifier(host).show(
                Notice("At \(place.oneLine): \(tasks.count.counting("task"))", Notice.listing(tasks.map(\.title))))
            return (tasks, nil)
        } catch {
            return (tasks, error)
        }
    }

    func withLedger<Value>(
        dryRun: Bool, _ body: (inout Ledger, _ save: (Ledger) throws -> Void) throws -> Value
    ) throws -> Value {
        let file = store.deviceFile("reminders")
        do {
            let lock = dryRun ? nil : try file.lock(patience: 10_000)
            guard dryRun || lock != nil else {
                throw Refusal("another Dayfold is delivering reminders", help: "try again when it has finished")
            }
            defer { lock?.release() }
            var saved = try file.read()
            func save(_ ledger: Ledger) throws {
                if !dryRun, ledger.lines != saved { try file.write(ledger.lines) }
                saved = ledger.lines
            }
            var ledger = Ledger(saved)
            let value = try body(&ledger, save)
            try save(ledger)
            return value
        } catch let error as SystemError {
            throw Refusal(deviceFile: error)
        }
    }
}
