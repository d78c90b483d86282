import DayfoldModel
import DayfoldSystem

/// A response to a reminder, which a notification offers as a button.
package enum ReminderAction: String, Keyword, Sendable {
    case open, done
    case soon = "5m"
    case later = "1h"
    case tomorrow

    package static let noun = "way to answer a reminder"
    package static let synonyms = [DesktopNotification.Buttons.defaultAction: ReminderAction.open]

    package static func offered(for topic: String) -> [ReminderAction] {
        switch Alert.components(ofTopic: topic)?.kind {
        case .task: allCases
        case .event, .habit, .block: [.open, .soon, .later]
        default: [.open]
        }
    }

    package var isSnooze: Bool { self != .open && self != .done }

    package var label: String {
        switch self {
        case .soon: "In 5 minutes"
        case .later: "In 1 hour"
        default: rawValue.sentenceCased
        }
    }

    /// A click on the notification itself counts as `open`.
    var desktopActionName: String { self == .open ? DesktopNotification.Buttons.defaultAction : rawValue }
}
