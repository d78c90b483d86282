import PlanModel
import PlanStore

/// The read-only calendars under calendars/.
struct Calendars: Sendable {
    var problems: [Problem] = []

    init(reading store: Store, layout: Layout, clock: PlanClock, settings: Settings) {}

    func attach(to events: inout EventBook) {}
}
