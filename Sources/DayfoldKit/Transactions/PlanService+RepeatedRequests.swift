import DayfoldModel
import DayfoldStore

/// A request that its sender repeats until it gets an answer, as a page does that has been offline.
package struct RepeatableRequest: Sendable {
    /// A first attempt is a duplicate only if its own repetition has overtaken it, which is then among the last changes.
    fileprivate static let changesSearchedAtFirst = 10
    private static let maxAgeSeconds = 10 * 366 * 86400

    /// The journal keeps this with the change, so the key and the change are saved together or not at all.
    let key: String
    /// The seconds since the user made the request, or nil if this is the first attempt.
    let age: Int?

    package init(key: String, age: Int?) throws(PlanError) {
        guard (1...64).contains(key.utf8.count), key.utf8.allSatisfy({ $0.isLetter || $0.isDigit }) else {
            throw PlanError("a request's key has up to 64 letters and digits", help: "nothing was changed")
        }
        self.key = key
        self.age = age.map { min(max($0, 0), Self.maxAgeSeconds) }
    }
}

/// The answer to a request whose change has been made before, even if that has been undone since.
package struct AlreadyAppliedError: Error {}

extension PlanService {
    /// Returns a copy of the service that applies a request at most once, as of the time at which it was made.
    package func answering(_ request: RepeatableRequest) -> PlanService {
        var service = self
        service.repeatableRequest = request
        return service
    }

    /// Ticks or unticks a task for a request that has waited. What the sender saw may have changed in many harmless ways
    /// by now, so this fails only if it is another task, or if someone has decided otherwise since.
    ///
    /// - Parameter notesDigest: The value of `PlanTask.notesDigest` as it was shown.
    package func markTask(withID id: String, shownAs title: String, notesDigest: String?, isDone: Bool) throws
        -> ChangeResult<[PlanTask]>
    {
        try change { transaction in
            let task = try transaction.plan.task(.id(id))
            func stale(_ reason: String) -> StaleEditError {
                StaleEditError(changed: title.quoted, help: .text(reason))
            }
            guard task.title == title else { throw stale("it is called \(task.title.quoted) now") }
            guard notesDigest ?? task.notesDigest == task.notesDigest else { throw stale("it has other notes now") }
            guard task.isOpen == isDone else {
                guard isDone, task.status == .dropped else { return [task] }
                throw stale("it has been dropped")
            }
            let fields = task.fields
            let decisions =
                isDone
                ? [("reopened", fields.reopenedAt), ("started", fields.startedAt), ("moved", fields.movedAt)]
                : [("finished again", fields.doneAt)]
            let clock = transaction.plan.clock
            for (verb, time) in decisions where time.flatMap(clock.instant(of:)) ?? .min > clock.instant + 60 {
                throw stale("it has been \(verb) since")
            }
            return try transaction.mark([task], as: isDone ? .done : .open)
        }
    }

    /// Throws if the request has been applied, and otherwise returns the plan at the time of the request.
    func prepare(_ plan: PlanSnapshot, for request: RepeatableRequest) throws -> PlanSnapshot {
        var remaining = request.age == nil ? RepeatableRequest.changesSearchedAtFirst : .max
        var isApplied = false
        try store.walkHistory(clock: clock) { _, change in
            isApplied = change.requestKey == request.key
            remaining -= 1
            return !isApplied && remaining > 0
        }
        guard !isApplied else { throw AlreadyAppliedError() }
        guard let age = request.age, let now = clock.instant(of: plan.now) else { return plan }
        var earlier = plan
        earlier.clock = clock.stopped(at: now - age)
        earlier.now = clock.dateTime(at: now - age)
        earlier.update(with: [:])
        return earlier
    }
}
