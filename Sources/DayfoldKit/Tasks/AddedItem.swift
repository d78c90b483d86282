import DayfoldModel

/// What a typed line has become.
package enum AddedItem: Sendable {
    case task(AddedTask)
    /// An event over several days.
    case event(Event)

    package var task: PlanTask? {
        if case .task(let added) = self { added.task } else { nil }
    }

    package var title: String {
        switch self {
        case .task(let added): added.task.title
        case .event(let event): event.title
        }
    }

    /// Says where the item has gone, with a preposition: `to Anytime`, or `as an event from Monday to Friday`.
    package func destinationText(in plan: PlanSnapshot) -> String {
        switch self {
        case .task(let added): "to " + added.placeText(in: plan)
        case .event(let event): "as an event " + plan.phrase(forDaysOf: event)
        }
    }
}

extension [AddedItem] {
    /// The quoted title of one item, or else text such as `3 tasks and 1 event`.
    package var summary: String {
        guard count != 1 else { return self[0].title.quoted }
        let taskCount = count { $0.task != nil }
        let counts = [(taskCount, "task"), (count - taskCount, "event")]
        return counts.filter { $0.0 > 0 }.map { $0.counting($1) }.joined(separator: " and ")
    }
}

extension PlanSnapshot {
    /// Returns text such as `from Wed 20 Jan to Fri 22 Jan`.
    package func phrase(forDaysOf event: Event) -> String {
        "from \(name(of: event.days.lowerBound)) to \(name(of: event.days.upperBound))"
    }
}
