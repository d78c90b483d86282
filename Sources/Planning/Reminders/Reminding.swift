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
                try show?(notice) ?? Device(host).show(notice)
                ledger.record(notice.alerts, at: plan.now.wall)
                try save(ledger)
            }
            return Delivery(notices: notices)
        }
    }

    /// Holds back a task's, an event's or a habit's reminders, or else the last ones, and tells them again afterwards.
    /// `words` end in a length of time or "tomorrow", which is the time of the morning summary.
    package func snooze(_ words: [String], in plan: Plan, dryRun: Bool) throws -> (titles: [String], until: Moment) {
        func end(_ text: String) -> Moment? {
            let morning = plan.settings.reminders.summary ?? ClockTime(hour: 8)
            if text.folded == "tomorrow" {
                return Moment(at: morning, during: plan.today + 1, startingAt: plan.settings.dayStarts)
            }
            guard text.last?.isLetter == true || words.count == 1, let minutes = try? Amount.readMinutes(text),
                minutes <= .year
            else { return nil }
            return clock.moment(at: (clock.instant / 60 + max(1, minutes.rounded)) * 60)
        }
        let cut =
            words.indices.suffix(2).first {
                end(words[$0...].joined(separator: " ")) != nil && plan.book.tasks(withID: words[$0]).isEmpty
            } ?? words.count
        let until = end(words[cut...].joined(separator: " ")) ?? clock.moment(at: (clock.instant / 60 + 5) * 60)
        let reference = words[..<cut].filter { !["for", "until"].contains($0.folded) || $0 != words[cut - 1] }.joined(
            separator: " ")
        return try withLedger(dryRun: dryRun) { ledger, _ in
            let topics = reference.isEmpty ? ledger.latest : [try plan.topic(reference)]
            let habits = plan.habitReminders().map(\.name)
            var seen: Set<String> = []
            let alerts = topics.filter { seen.insert($0).inserted }.compactMap {
                plan.timetable.alert(about: $0, habits: habits, from: until.wall)
            }
            guard !alerts.isEmpty else {
                throw Refusal(
                    "there is no reminder to snooze",
                    help: "name an open task, a coming event, or a habit that has a reminder today")
            }
            for alert in alerts { ledger.snoozed[alert.topic] = until.wall }
            return (
                alerts.map {
                    $0.task?.title ?? $0.event?.title ?? ($0.kind == .habit ? $0.subject : "the \($0.kind.rawValue)")
                }, until
            )
        }
    }

    /// The tasks for a place. They are also shown as a notification, unless reminders are off or it is quiet hours.
    package func arrive(at place: String, in plan: Plan, dryRun: Bool) -> (tasks: [PlanTask], failure: Refusal?) {
        let (tasks, reminders) = (plan.timetable.tasks(at: place.oneLine, fold: \.searchable), plan.settings.reminders)
        guard !tasks.isEmpty, !dryRun, reminders.isEnabled, !reminders.isQuiet(at: plan.now.time ?? .midnight) else {
            return (tasks, nil)
        }
        do {
            try Device(host).show(
                Notice("At \(place.oneLine): \(tasks.count.counting("task"))", Notice.listing(tasks.map(\.title))))
            return (tasks, nil)
        } catch {
            return (tasks, error)
        }
    }

    private func withLedger<Value>(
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

extension Plan {
    fileprivate func topic(_ reference: String) throws -> String {
        switch try skippable(reference, day: nil) {
        case .task(let task): Alert.topic(.task, task.id)
        case .event(let event): Alert.topic(.event, event.id)
        case .habit: Alert.topic(.habit, try habitEntry(reference).habit.name)
        }
    }
}
