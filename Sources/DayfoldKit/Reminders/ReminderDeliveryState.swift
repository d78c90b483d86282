import DayfoldModel

/// Records which reminders this device has delivered or snoozed. Times are in seconds on the wall clock.
struct ReminderDeliveryState {
    private static let secondsPerDay = 86400
    /// How long a delivery is remembered after its alert was last due.
    private static let retention = 14 * secondsPerDay
    /// A saved time beyond this is corrupt, and arithmetic on it could overflow.
    private static let maxTime: UInt = 1 << 40

    /// When each delivered alert was last due, by its key.
    private var delivered: [String: Int] = [:]
    /// When each snooze ends, by topic.
    var snoozedUntil: [String: Int] = [:]
    /// The topics of the last delivery, for a snooze that names nothing.
    var latestTopics: [String] = []

    /// Skips any line that cannot be parsed. At worst, a reminder is then delivered twice.
    init(parsing lines: [String]) {
        for line in lines {
            let parts = line.split(separator: "\t", maxSplits: 2).map(String.init)
            guard parts.count == 3, let time = Int(parts[1]), time.magnitude < Self.maxTime else { continue }
            switch parts[0] {
            case "delivered": delivered[parts[2]] = time
            case "snoozed": snoozedUntil[parts[2]] = time
            case "latest": latestTopics.append(parts[2])
            default: continue
            }
        }
    }

    /// The state as it is saved: a kind, a time and a key or topic on each line, separated by tabs.
    var lines: [String] {
        delivered.map { "delivered\t\($1)\t\($0)" }.sorted() + snoozedUntil.map { "snoozed\t\($1)\t\($0)" }.sorted()
            + latestTopics.map { "latest\t0\t\($0)" }
    }

    /// Returns the alerts whose snooze has ended, and then those that are due and neither delivered nor snoozed.
    /// It also forgets old deliveries, and snoozes that are no longer needed.
    mutating func collectPendingAlerts(in plan: PlanSnapshot) -> [Alert] {
        let timetable = plan.timetable
        let now = timetable.now.wallSeconds
        let timers = plan.habitTimers
        let habits = plan.habitReminders().filter { habit in !timers.contains { $0.name == habit.name } }
        let timerAlerts = timers.compactMap { timer in
            plan.amountReached(by: timer).map {
                Alert(.timer, subject: timer.name, from: now, until: .max, keyTime: "\(timer.day) \($0)")
            }
        }
        let tasksAtRisk = plan.settings.reminders.announcesRisks ? plan.outlook.tasksAtRisk : []
        let due = timetable.alerts(habits: habits, tasksAtRisk: tasksAtRisk) + timerAlerts + plan.countdownAlerts
        forgetOldDeliveries(keeping: due, at: now)
        let resumed = alertsAfterSnooze(in: timetable, habits: habits.map(\.name))
        return resumed + due.filter { delivered[$0.deliveryKey] == nil && snoozedUntil[$0.topic, default: now] <= now }
    }

    mutating func recordDelivery(of alerts: [Alert], at now: Int) {
        for alert in alerts {
            delivered[alert.deliveryKey] = now
            snoozedUntil[alert.topic] = nil
        }
    }

    private mutating func forgetOldDeliveries(keeping due: [Alert], at now: Int) {
        // A time is renewed only once a day, so that most runs have nothing to write.
        for key in due.map(\.deliveryKey) where now - delivered[key, default: now] > Self.secondsPerDay {
            delivered[key] = now
        }
        delivered = delivered.filter { now - $0.value < Self.retention }
    }

    /// Returns an alert for each snooze that has ended, or drops the snooze if its subject is no longer open.
    private mutating func alertsAfterSnooze(in timetable: Timetable, habits: [String]) -> [Alert] {
        var alerts: [Alert] = []
        for (topic, end) in snoozedUntil.sorted(by: { $0.key < $1.key }) where end <= timetable.now.wallSeconds {
            if let alert = timetable.snoozedAlert(topic: topic, habits: habits, from: end) {
                alerts.append(alert)
            } else {
                snoozedUntil[topic] = nil
            }
        }
        return alerts
    }
}
