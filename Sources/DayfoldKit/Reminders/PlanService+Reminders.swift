import DayfoldModel
import DayfoldStore
import DayfoldSupport
import DayfoldSystem

/// The result of delivering reminders once.
public struct ReminderDelivery: Sendable {
    /// A reason to deliver nothing, whatever is due.
    @nonexhaustive public enum Hold: Sendable {
        /// The settings turn reminders off.
        case switchedOff
        /// What is due waits until the quiet hours end.
        case quietHours
    }

    /// The notifications that were shown, or in a dry run would be.
    public internal(set) var notifications: [ReminderNotification] = []
    /// Why nothing was delivered, if the settings are the reason.
    public internal(set) var hold: Hold?
}

/// The result of arriving at a place.
public struct PlaceReminder: Sendable {
    /// The open tasks that can be done there now.
    public let tasks: [PlanTask]
    /// Why the notification could not be shown, if it failed.
    public internal(set) var failure: PlanError?
}

/// Only a reminder's Done button writes to the plan. The record of deliveries and the choice of notifier belong to this device.
extension PlanService {
    private static let deliveryLockTimeoutMilliseconds = 10_000

    /// Delivers the reminders that are due and not yet delivered, through `show` or else this device's notifier.
    /// A reminder that could not be shown is tried again on the next run.
    ///
    /// The user has asked for the end of a countdown, so that is delivered even if reminders are off or in quiet hours.
    /// With `onlyCountdowns`, nothing else is delivered.
    @discardableResult
    public func deliverReminders(
        for plan: PlanSnapshot, onlyCountdowns: Bool = false, show: ((ReminderNotification) -> Void)? = nil
    ) throws -> ReminderDelivery {
        // If the ntfy server cannot be reached, a delivery says so, and the buttons are asked for again next time.
        let plan = show == nil && (try? answerPhoneButtons()) == true ? try read() : plan
        let hold = plan.reminderHold
        if let hold, plan.countdownAlerts.isEmpty { return ReminderDelivery(hold: hold) }
        return try withDeliveryState { state, save in
            let alerts = state.collectPendingAlerts(in: plan).filter {
                $0.kind == .countdown || (hold == nil && !onlyCountdowns)
            }
            let notifications = plan.notifications(for: alerts)
            guard !isDryRun, !notifications.isEmpty else { return ReminderDelivery(notifications: notifications) }
            // The state is saved first. If it cannot be saved, the same reminders would be shown on every run.
            state.latestTopics = notifications.flatMap(\.alerts).map(\.topic)
            try save(state)
            for notification in notifications {
                if let show {
                    show(notification)
                } else {
                    try ReminderNotifier(environment).show(notification, actingOn: self)
                }
                state.recordDelivery(of: notification.alerts, at: plan.now.wallSeconds)
                try save(state)
            }
            return ReminderDelivery(notifications: notifications)
        }
    }

    /// Returns the tasks for a place, and shows them as a notification unless reminders are off or in quiet hours.
    @discardableResult
    public func arrive(at place: String, in plan: PlanSnapshot) -> PlaceReminder {
        let tasks = plan.timetable.availableTasks(at: place.oneLine, normalize: \.foldedForSearch)
        var reminder = PlaceReminder(tasks: tasks)
        guard !tasks.isEmpty, !isDryRun, plan.reminderHold == nil else { return reminder }
        let notification = ReminderNotification(
            "At \(place.oneLine): \(tasks.count.counting("task"))", ReminderNotification.bulletList(tasks.map(\.title)))
        do { try ReminderNotifier(environment).show(notification) } catch { reminder.failure = error }
        return reminder
    }

    /// Runs `body` with the delivery state locked, and saves the state afterwards. `body` can also save it earlier.
    /// A dry run neither locks nor saves.
    func withDeliveryState<Value>(
        _ body: (inout ReminderDeliveryState, _ save: (ReminderDeliveryState) throws -> Void) throws -> Value
    ) throws -> Value {
        let file = store.deviceFile(named: "reminders")
        do {
            let lock = isDryRun ? nil : try file.lock(timeout: Self.deliveryLockTimeoutMilliseconds)
            guard isDryRun || lock != nil else {
                throw PlanError("another Dayfold is delivering reminders", help: "try again when it has finished")
            }
            defer { lock?.release() }
            var savedLines = try file.readLines()
            func save(_ state: ReminderDeliveryState) throws {
                if !isDryRun, state.lines != savedLines { try file.write(lines: state.lines) }
                savedLines = state.lines
            }
            var state = ReminderDeliveryState(parsing: savedLines)
            let value = try body(&state, save)
            try save(state)
            return value
        } catch let error as SystemError {
            throw PlanError(deviceFile: error)
        }
    }
}

extension PlanSnapshot {
    fileprivate var reminderHold: ReminderDelivery.Hold? {
        guard settings.reminders.isEnabled else { return .switchedOff }
        return settings.reminders.isQuiet(at: now.time ?? .midnight) ? .quietHours : nil
    }
}
