import PlanModel

/// What to do now, what comes after it, and why.
package struct NextView: Sendable, JSONValue {
    package let suggestion: Suggestion
    private let plan: Plan

    package init(_ plan: Plan) {
        self.plan = plan
        suggestion = Suggestion(plan.timetable)
    }

    /// `You are in "Standup" until 10:00.`
    package var blockedWords: String? {
        guard let event = suggestion.blocking.first else { return nil }
        let rest = suggestion.blocking.dropFirst().map(\.title.quoted)
        return
            "You are in \(event.title.quoted)\(rest.isEmpty ? "" : ", and then \(rest.listed("and")),") until \(plan.clockWords(suggestion.from))."
    }

    /// A sentence each.
    package var reasons: [String] {
        var reasons: [String] = []
        guard let task = suggestion.task else {
            let opening = suggestion.opening.map {
                "Nothing counts yet. The next task does from \(plan.clockWords($0))."
            }
            return [opening ?? "No task of today is open, and none is due."]
        }
        if let (event, minutes) = suggestion.nextEvent {
            let gap = "the \(Amount(minutes).asMinutes) before \(event.title.quoted)"
            for other in suggestion.yielded {
                reasons.append(
                    "\(other.title.quoted) would come first, but its \(length(of: other)) does not fit in \(gap).")
            }
            if let needed = plan.timetable.remaining(of: task), task.status != .started {
                reasons.append(
                    needed <= minutes
                        ? "This one's \(length(of: task)) fits in \(gap)."
                        : "Nothing fits in \(gap), so make a start on this one.")
            } else if !suggestion.yielded.isEmpty, task.status != .started {
                reasons.append("This one has no estimate, so it may fit.")
            }
        }
        if task.status == .started { reasons.append("You have started it.") }
        let source =
            task.fields.priority != nil
            ? "" : task.place.slot.map { ", as it is in \($0.name)" } ?? ", as it has none of its own"
        reasons.append("Its priority is \(task.effectivePriority.rawValue)\(source).")
        if task.place.day == plan.today, let start = task.fields.window?.start {
            reasons.append("It is set for \(start.withoutSeconds).")
        }
        if let due = plan.deadline(of: task) {
            reasons.append("It \(plan.isOverdue(task) ? "was" : "is") due \(plan.name(of: due)).")
        }
        guard let (rival, edge) = suggestion.rival else {
            return reasons + (suggestion.yielded.isEmpty ? ["No other task counts yet."] : [])
        }
        let because =
            switch edge {
            case .started: rival.status == .started ? "its timer is running" : "a started task comes first"
            case .priority: "that has \(rival.effectivePriority.rawValue) priority"
            case .time: "its start or deadline is nearer"
            case .bucket: "its bucket comes first"
            case .order: "it stands higher in the day"
            }
        return reasons + ["It goes before \(rival.title.quoted) because \(because)."]
    }

    private func length(of task: PlanTask) -> String { Amount(plan.timetable.remaining(of: task) ?? 0).asMinutes }

    package var json: JSON {
        JSON([
            "now": suggestion.task.map(plan.json(of:)), "upcoming": suggestion.upcoming.map(plan.json(of:)),
            "why": [blockedWords].compactMap(\.self) + reasons,
            "event": suggestion.blocking.first.map { plan.json(of: $0) }, "from": suggestion.from,
        ])
    }
}

extension Plan {
    /// `tomorrow`, `Mon 28 Dec 17:00`.
    package func name(of moment: Moment) -> String {
        // With a time, "today" could mean the date or the plan's day, and these differ after midnight.
        let isClear =
            moment.time == nil || (now.date == today && moment.day(startingAt: settings.dayStarts) == moment.date)
        return (isClear ? name(of: moment.date) : moment.date.formatted("%a %e %b"))
            + (moment.time.map { " \($0.withoutSeconds)" } ?? "")
    }

    /// Only the time, if the moment is today.
    package func clockWords(_ moment: Moment) -> String {
        moment.time.flatMap { moment.day(startingAt: settings.dayStarts) == today ? $0.withoutSeconds : nil }
            ?? name(of: moment)
    }
}
