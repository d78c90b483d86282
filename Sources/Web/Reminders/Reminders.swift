import PlanModel
import Planning

/// The screen that a tap on a notification leads to.
func destination(ofReminder topic: String) -> String {
    guard let (kind, subject) = Alert.parts(ofTopic: topic) else { return "/" }
    return switch kind {
    case .task, .overdue: address("/task/" + subject.percentEncoded, ["reminder": topic])
    case .event: address("/event/" + subject.percentEncoded, ["reminder": topic])
    case .habit: address("/habits/entry", ["name": subject, "reminder": topic])
    case .timer: "/habits"
    case .region: "/region/" + subject.percentEncoded
    case .review: "/review?period=day"
    case .summary: "/"
    }
}

extension Visit {
    /// For a screen that a notification has led to.
    var snoozing: HTML {
        let topic = values["reminder"]
        let buttons = Answer.offered(for: topic).filter(\.isSnooze).html {
            #"<button class="button" data-close \#(doing("snooze", ["topic": topic, "length": $0.rawValue]))>\#($0.label)</button>"#
        }
        guard !buttons.isEmpty else { return "" }
        return """
            <div class="buttons snooze" role="group" aria-label="Snooze" data-key="snooze">\
            <span class="label">Remind me again</span>\(buttons)</div>
            """
    }
}

extension Action {
    static let reminders = [
        Action("remind") { call in
            Reply(notices: try call.site.live.planner.remind(of: call.site.live.plan, dryRun: false) { _ in }.notices)
        },
        Action("snooze") { call in
            let plan = call.site.live.plan
            let snooze = try call.site.live.planner.snooze(
                topic: call.values["topic"], for: call.values["length"], in: plan, dryRun: false)
            return Reply(message: "Snoozed until \(plan.clockWords(snooze.until))")
        },
    ]
}
