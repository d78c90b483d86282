import DayfoldKit
import DayfoldModel

/// Returns the address of the page that a tap on a notification opens.
func destination(ofReminder topic: String) -> String {
    guard let (kind, subject) = Alert.components(ofTopic: topic) else { return "/" }
    return switch kind {
    case .task, .overdue, .risk: url("/task/" + subject.percentEncoded, ["reminder": topic])
    case .event: url("/event/" + subject.percentEncoded, ["reminder": topic])
    case .habit: url("/habits/entry", ["name": subject, "reminder": topic])
    case .timer: "/habits"
    case .region: "/region/" + subject.percentEncoded
    case .review: "/review?period=day"
    case .summary, .countdown, .block: "/"
    }
}

extension PageContext {
    /// The snooze buttons, which are shown only on a page that a notification has opened.
    var snoozing: HTML {
        let topic = values["reminder"]
        let buttons = ReminderAction.offered(for: topic).filter(\.isSnooze).html { action in
            let snooze = actionAttributes("snooze", ["topic": topic, "length": action.rawValue])
            return #"<button class="button" data-close \#(snooze)>\#(action.label)</button>"#
        }
        guard !buttons.isEmpty else { return "" }
        return """
            <div class="buttons snooze" role="group" aria-label="Snooze" data-key="snooze">\
            <span class="label">Remind me again</span>\(buttons)</div>
            """
    }
}
