import PlanModel

/// What a snooze holds back, and until when.
package struct Snooze: Sendable, JSONValue {
    package let titles: [String]
    package let until: Moment

    package var json: JSON { JSON(["titles": titles, "until": until]) }
}

extension Planner {
    /// Holds back a task's, an event's or a habit's reminders, or else the last ones, and tells them again afterwards.
    /// `words` end in a length of time or "tomorrow", which is the time of the morning summary.
    package func snooze(_ words: [String], in plan: Plan, dryRun: Bool) throws -> Snooze {
        let cut = words.indices.suffix(2).first { start in
            (words.last?.last?.isLetter == true || words.count == 1) && plan.book.tasks(withID: words[start]).isEmpty
                && plan.endOfSnooze(words[start...].joined(separator: " ")) != nil
        }
        var naming = words.prefix(cut ?? words.count)
        if ["for", "until"].contains(naming.last?.folded) { naming.removeLast() }
        let topic = naming.isEmpty ? nil : try plan.topic(naming.joined(separator: " "))
        let length = cut.map { words[$0...].joined(separator: " ") } ?? Answer.soon.rawValue
        return try snooze(topic: topic, for: length, in: plan, dryRun: dryRun)
    }

    /// With no `topic`, the last delivery.
    package func snooze(topic: String?, for length: String, in plan: Plan, dryRun: Bool) throws -> Snooze {
        guard let until = plan.endOfSnooze(length) else {
            throw Refusal("\(length.quoted) is no length of a snooze", help: "use 5m, 1h or tomorrow")
        }
        return try withLedger(dryRun: dryRun) { ledger, _ in
            let habits = plan.habitReminders().map(\.name)
            var seen: Set<String> = []
            let alerts = (topic.map { [$0] } ?? ledger.latest).filter { seen.insert($0).inserted }.compactMap {
                plan.timetable.alert(about: $0, habits: habits, from: until.wall)
            }
            guard !alerts.isEmpty else {
                throw Refusal(
                    "there is no reminder to snooze",
                    help: "name an open task, a coming event, or a habit that has a reminder today",
                    plainly: "it is done, or over")
            }
            for alert in alerts { ledger.snoozed[alert.topic] = until.wall }
            let titles = alerts.map {
                $0.task?.title ?? $0.event?.title ?? ($0.subject.isEmpty ? "the \($0.kind.rawValue)" : $0.subject)
            }
            return Snooze(titles: titles, until: until)
        }
    }
}

extension Plan {
    fileprivate func endOfSnooze(_ length: String) -> Moment? {
        if length.folded == "tomorrow" {
            return Moment(
                at: settings.reminders.summary ?? ClockTime(hour: 8), during: today + 1, startingAt: settings.dayStarts)
        }
        guard let minutes = try? Amount.readMinutes(length), minutes <= .year else { return nil }
        return clock.moment(at: (clock.instant / 60 + max(1, minutes.rounded)) * 60)
    }

    fileprivate func topic(_ reference: String) throws -> String {
        switch try skippable(reference, day: nil) {
        case .task(let task): Alert.topic(.task, task.id)
        case .event(let event): Alert.topic(.event, event.id)
        case .habit: Alert.topic(.habit, try habitEntry(reference).habit.name)
        }
    }
}
