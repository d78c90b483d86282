/// The 1-3-5 rule, and the lock on Complementary.
extension TaskBook {
    /// Where a task counts against a limit. One that is closed or out of the way counts nowhere.
    package func roomTaken(by task: PlanTask) -> Place? {
        isPending(task) && !(task.place == .backlog ? isHeld(task) : isWaiting(task)) ? task.place : nil
    }

    /// The tasks that take up room on a day.
    package func occupants(on day: Day) -> [Slot: [PlanTask]] {
        Dictionary(
            grouping: (awake + computed(in: day...day)).filter { $0.place.day == day && roomTaken(by: $0) != nil }
        ) {
            $0.place.slot ?? .anytime
        }
    }

    package func limit(of place: Place) -> Int? {
        place == .backlog ? settings.backlogLimit : place.slot?.bucket.map(settings.limit(of:))
    }

    package func openCount(in place: Place) -> Int {
        (awake + (place.day.map { computed(in: $0...$0) } ?? [])).count { roomTaken(by: $0) == place }
            + (place == .backlog ? resting.leftovers.count : 0)
    }

    package func hasRoom(in place: Place) -> Bool { limit(of: place).map { openCount(in: place) < $0 } ?? true }

    package func requireRoom(in place: Place, for count: Int) throws(Refusal) {
        guard count > 0, let limit = limit(of: place), openCount(in: place) + count > limit else { return }
        guard case .day(let day, let slot) = place else {
            throw Refusal(
                fullMessage(for: place),
                help: "finish, drop or plan one of them, or raise limits.backlog in dayfold.yaml")
        }
        guard !hasRoom(in: place) else {
            let free = limit - openCount(in: place)
            throw Refusal(
                "\(slot.name) has room for \(free) more, and these are \(count)",
                help: "choose fewer, or Anytime, which has no limit")
        }
        throw Refusal(fullMessage(for: place), help: "\(slot.name) has no room; \(room(on: day))")
    }

    package func fullMessage(for place: Place) -> String {
        guard let region = place.slot?.region else {
            return "Backlog full (\((limit(of: place) ?? 0).counting("task")))"
        }
        let limits = Bucket.allCases.map { "\(settings.limit(of: $0)) \($0.name)" }
        return "\(region.name) region full (\(limits.joined(separator: ", ")))"
    }

    private func room(on day: Day) -> String {
        let occupants = occupants(on: day)
        let regions = Region.timed.compactMap { region -> String? in
            let free = Bucket.allCases.compactMap { bucket -> String? in
                let count = settings.limit(of: bucket) - occupants[Slot(region, bucket), default: []].count
                return count > 0 ? "\(count) \(bucket.name)" : nil
            }
            if Bucket.allCases.allSatisfy({ occupants[Slot(region, $0)] == nil }), !free.isEmpty { return region.name }
            return free.isEmpty ? nil : "\(region.name) (\(free.joined(separator: ", ")))"
        }
        return "there is room in "
            + (regions + ["Anytime"] + (hasRoom(in: .backlog) ? ["the Backlog"] : [])).listed("and")
    }

    /// The open Must-Do that holds this Complementary task back, if the lock is on.
    package func lock(on task: PlanTask) -> PlanTask? {
        guard settings.lockComplementary, task.status != .done, case .day(let day, let slot) = task.place, day >= today,
            slot.bucket == .complementary
        else { return nil }
        let place = Place.day(day, Slot(slot.region, .mustDo))
        return (mustDos[place, default: []] + computed(in: day...day)).first { roomTaken(by: $0) == place }
    }
}
