import PlanModel

/// What this device has reminded of, and what it is to hold back. Instants are on the wall clock.
struct Ledger {
    /// How long a key is kept after its alert has last been due.
    private static let memory = 14 * 86400

    private var delivered: [String: Int] = [:]
    /// By topic.
    var snoozed: [String: Int] = [:]
    /// The topics of the last delivery, for a snooze that names nothing.
    var latest: [String] = []

    /// A line that cannot be read is dropped: at worst, something is told twice.
    init(_ lines: [String]) {
        for line in lines {
            let parts = line.split(separator: "\t", maxSplits: 2).map(String.init)
            guard parts.count == 3, let instant = Int(parts[1]), instant.magnitude < 1 << 40 else { continue }
            if parts[0] == "delivered" { delivered[parts[2]] = instant }
            if parts[0] == "snoozed" { snoozed[parts[2]] = instant }
            if parts[0] == "latest" { latest.append(parts[2]) }
        }
    }

    var lines: [String] {
        delivered.map { "delivered\t\($1)\t\($0)" }.sorted() + snoozed.map { "snoozed\t\($1)\t\($0)" }.sorted()
            + latest.map { "latest\t0\t\($0)" }
    }

    /// Those that have not been delivered and are not snoozed, and those whose snooze has run out.
    mutating func fresh(in plan: Plan) -> [Alert] {
        let (timetable, timers) = (plan.timetable, plan.habitTimers)
        let habits = plan.habitReminders().filter { habit in !timers.contains { $0.name == habit.name } }
        let now = timetable.now.wall
        let reached = timers.compactMap { timer in
            plan.amountReached(by: timer).map {
                Alert(.timer, timer.name, from: now, until: .max, setFor: "\(timer.day) \($0)")
            }
        }
        let alerts = timetable.alerts(habits: habits) + reached
        let keys = Set(alerts.map(\.key))
        // A day's precision spares a write on every run.
        for key in keys where now - delivered[key, default: now] > 86400 { delivered[key] = now }
        delivered = delivered.filter { now - $0.value < Self.memory }
        var woken: [Alert] = []
        for (topic, until) in snoozed.sorted(by: { $0.key < $1.key }) where until <= now {
            if let alert = timetable.alert(about: topic, habits: habits.map(\.name), from: until) {
                woken.append(alert)
            } else {
                snoozed[topic] = nil
            }
        }
        return woken + alerts.filter { delivered[$0.key] == nil && snoozed[$0.topic] ?? now <= now }
    }

    mutating func record(_ alerts: [Alert], at now: Int) {
        for alert in alerts { (delivered[alert.key], snoozed[alert.topic]) = (now, nil) }
    }
}
