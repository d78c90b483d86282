/// A reminder to deliver once, at any time between two instants. Instants are `PlanDateTime.wallSeconds` values.
package struct Alert: Sendable {
    /// What an alert is about. docs/how-to/reminders.md says when each kind is due.
    package enum Kind: String, Sendable {
        case task, overdue, risk, block, event, habit, timer, countdown, summary, region, review
    }

    package let kind: Kind
    /// The id of the task or event, or the name of the habit or region. It is empty for the summary and the review.
    package let subject: String
    package let task: PlanTask?
    package let event: Event?
    /// The instant at which the alert becomes due.
    package let from: Int
    /// The instant from which the alert is no longer worth delivering, even on a device that has been asleep.
    package let until: Int
    /// The key by which a device remembers the delivery. It includes the time, so a rescheduled task alerts again.
    package let deliveryKey: String

    /// Creates an alert. If `from` advances with each day, pass a fixed `keyTime` to replace it in the delivery key.
    package init(
        _ kind: Kind, subject: String, task: PlanTask? = nil, event: Event? = nil, from: Int, until: Int,
        keyTime: String? = nil
    ) {
        self.kind = kind
        self.subject = subject
        self.task = task
        self.event = event
        self.from = from
        self.until = until
        deliveryKey = "\(kind.rawValue) \(keyTime ?? PlanDateTime(wallSeconds: from).description) \(subject)"
    }

    /// A name that all alerts about one thing share, such as `task k3x9qa2`. A snooze applies to a whole topic.
    package var topic: String { Self.topic(kind: kind == .overdue ? .task : kind, subject: subject) }

    package static func topic(kind: Kind, subject: String) -> String { "\(kind.rawValue) \(subject)" }

    /// Splits a topic into its kind and its subject. Returns nil if the kind is unknown.
    package static func components(ofTopic topic: String) -> (kind: Kind, subject: String)? {
        let name = topic.utf8.prefix { $0 != UInt8(ascii: " ") }
        guard let kind = Kind(rawValue: String(decoding: name, as: UTF8.self)) else { return nil }
        return (kind, String(decoding: topic.utf8.dropFirst(name.count + 1), as: UTF8.self))
    }
}
