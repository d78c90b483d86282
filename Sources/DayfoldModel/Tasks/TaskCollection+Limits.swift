/// The limits on open tasks (the 1-3-5 rule), and the lock on Complementary tasks.
extension TaskCollection {
    /// Returns the place whose limit a task counts against.
    /// The result is nil for a task that is not pending, is waiting, or is held out of the Backlog.
    package func placeOccupied(by task: PlanTask) -> Place? {
        guard isPending(task) else { return nil }
        let isOutOfTheWay = task.place == .backlog ? isHeld(task) : isWaiting(task)
        return isOutOfTheWay ? nil : task.place
    }

    /// Returns the tasks that take up room on a day, by slot.
    package func occupants(on day: Day) -> [Slot: [PlanTask]] {
        let occupants = (activeTasks + computedTasks(in: day...day)).filter {
            $0.place.day == day && placeOccupied(by: $0) != nil
        }
        return Dictionary(grouping: occupants) { $0.place.slot ?? .anytime }
    }

    /// Returns the most open tasks that a place may have, or nil if it has no limit.
    package func limit(of place: Place) -> Int? {
        switch place {
        case .backlog: settings.backlogLimit
        case .day(_, let slot): slot.bucket.map(settings.limit(for:))
        }
    }

    /// Returns the number of tasks that count against a place's limit.
    package func openCount(in place: Place) -> Int {
        switch place {
        case .backlog: activeTasks.count { placeOccupied(by: $0) == place } + source.openTaskCount
        case .day(let day, _): (activeTasks + computedTasks(in: day...day)).count { placeOccupied(by: $0) == place }
        }
    }

    /// Returns whether a place can take one more task.
    package func hasRoom(in place: Place) -> Bool {
        guard let limit = limit(of: place) else { return true }
        return openCount(in: place) < limit
    }

    /// Throws an error that suggests alternatives unless a place can take `count` more tasks.
    /// Of the place's day, it suggests only `regions`. With `offersSwap`, it also suggests a task to change places with.
    package func requireRoom(in place: Place, for count: Int, regions: [Region], offersSwap: Bool) throws(PlanError) {
        guard count > 0, let limit = limit(of: place) else { return }
        let free = limit - openCount(in: place)
        guard count > free else { return }
        switch place {
        case .backlog:
            throw PlanError(
                fullMessage(for: place),
                help: "finish, drop or plan one of them, or raise limits.backlog in dayfold.yaml")
        case .day(_, let slot) where free > 0:
            throw PlanError(
                "\(slot.name) has room for \(free) more, and these are \(count)",
                help: "choose fewer, or Anytime, which has no limit")
        case .day(let day, let slot):
            let others = placesWithRoom(on: day, among: regions).joinedAsList(conjunction: "and")
            let swap = offersSwap && count == 1 ? swapRemedy(in: place) : []
            throw PlanError(
                fullMessage(for: place), help: ["\(slot.name) has no room; there is room in \(others)"] + swap)
        }
    }

    /// Returns the advice to change places with the last task of a full slot, or nothing if the slot has none.
    package func swapRemedy(in place: Place) -> [Remedy] {
        guard case .day(let day, let slot) = place, let other = occupants(on: day)[slot]?.last else { return [] }
        return [.supply(.swap(taskID: shortID(of: other.id)), "or take the place of \(other.title.quoted)")]
    }

    /// Returns the message that says that a place is full, with its limits.
    package func fullMessage(for place: Place) -> String {
        guard let region = place.slot?.region else {
            return "Backlog full (\((limit(of: place) ?? 0).counting("task")))"
        }
        let limits = Bucket.allCases.map { "\(settings.limit(for: $0)) \($0.name)" }
        return "\(region.name) region full (\(limits.joined(separator: ", ")))"
    }

    /// Describes each place that has room, like `Evening (2 Misc)`. An empty region is given by its name alone.
    private func placesWithRoom(on day: Day, among candidates: [Region]) -> [String] {
        let occupants = occupants(on: day)
        let regions = candidates.compactMap { region -> String? in
            let freeBuckets = Bucket.allCases.compactMap { bucket -> String? in
                let free = settings.limit(for: bucket) - occupants[Slot(region, bucket), default: []].count
                return free > 0 ? "\(free) \(bucket.name)" : nil
            }
            guard !freeBuckets.isEmpty else { return nil }
            let isEmpty = Bucket.allCases.allSatisfy { occupants[Slot(region, $0)] == nil }
            return isEmpty ? region.name : "\(region.name) (\(freeBuckets.joined(separator: ", ")))"
        }
        return regions + ["Anytime"] + (hasRoom(in: .backlog) ? ["the Backlog"] : [])
    }

    /// Returns the open Must-Do that locks a Complementary task of its region, if `lock_complementary` is on.
    package func lockingMustDo(for task: PlanTask) -> PlanTask? {
        guard settings.locksComplementary, task.status != .done, case .day(let day, let slot) = task.place,
            day >= today,
            slot.bucket == .complementary
        else { return nil }
        let place = Place.day(day, Slot(slot.region, .mustDo))
        return (openMustDos[place, default: []] + computedTasks(in: day...day)).first { placeOccupied(by: $0) == place }
    }
}
