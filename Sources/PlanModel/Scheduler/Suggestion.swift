/// What to do next, and why.
package struct Suggestion: Sendable {
    /// What put the chosen task ahead of the one after it.
    package enum Edge: Sendable {
        case started, priority, time, bucket, order
    }

    /// A timed task counts from this many seconds before it starts.
    private static let lead = 3600
    private static let shown = 5

    package private(set) var task: PlanTask?
    /// The rest that count now, best first, and then those that count later today.
    package private(set) var upcoming: [PlanTask] = []
    /// The events that fill the time from now on, back to back.
    package private(set) var blocking: [Event] = []
    /// Now, or the end of those events.
    package private(set) var from: Moment
    /// With the minutes that are free until it.
    package private(set) var nextEvent: (event: Event, minutes: Int)?
    /// Those that would have come first, had they fitted before the next event.
    package private(set) var yielded: [PlanTask] = []
    package private(set) var rival: (task: PlanTask, edge: Edge)?
    /// When the first task that does not count yet will.
    package private(set) var opening: Moment?

    private struct Candidate {
        let task: PlanTask
        let countsFrom: Int
        /// Lower is better, in the order of `Edge`.
        let key: [Int]
    }

    package init(_ timetable: Timetable) {
        let today = timetable.book.today
        var instant = timetable.now.wall
        let timed = timetable.events.events(in: today...today + 1).compactMap { event in
            event.span.map { (event: event, span: $0) }
        }
        for (event, span) in timed.sorted(by: { $0.span.lowerBound < $1.span.lowerBound }) where !span.isEmpty {
            if span.contains(instant) {
                blocking.append(event)
                instant = span.upperBound
            } else if span.lowerBound > instant {
                if span.lowerBound < timetable.end(of: today) { nextEvent = (event, (span.lowerBound - instant) / 60) }
                break
            }
        }
        from = Moment(wall: instant)
        let all = Self.candidates(timetable).sorted { $0.key.lexicographicallyPrecedes($1.key) }
        var ready = all.filter { $0.countsFrom <= instant }
        let later = all.filter { $0.countsFrom > instant }.sorted { $0.countsFrom < $1.countsFrom }
        opening = later.first.map { Moment(wall: $0.countsFrom) }
        if !ready.isEmpty {
            let room = nextEvent?.minutes ?? .max
            let choice =
                ready.firstIndex { $0.task.status == .started || timetable.remaining(of: $0.task) ?? 0 <= room } ?? 0
            let chosen = ready.remove(at: choice)
            (task, yielded) = (chosen.task, ready[..<choice].map(\.task))
            rival = ready.dropFirst(choice).first.map { other in
                let edges: [Edge] = [.started, .priority, .time, .bucket]
                return (other.task, edges.indices.first { chosen.key[$0] != other.key[$0] }.map { edges[$0] } ?? .order)
            }
        }
        upcoming = (ready + later).prefix(Self.shown).map(\.task)
    }

    private static func candidates(_ timetable: Timetable) -> [Candidate] {
        let (book, today) = (timetable.book, timetable.book.today)
        let tasks = book.awake.filter { task in
            guard book.isPending(task), !task.isDormant else { return false }
            if task.isRunning { return true }
            let isDue = timetable.dueInstant(of: task).map { $0 < timetable.end(of: today) } ?? false
            let isWaiting = task.fields.wait?.isOver(on: today) == false
            return (task.place.day == today || isDue) && !isWaiting && book.blocker(of: task) == nil
                && book.lock(on: task) == nil
        }
        return tasks.enumerated().map { order, task in
            let slot = task.place.day == today ? task.place.slot : nil
            let start = slot == nil ? nil : timetable.span(of: task)?.lowerBound
            let opens =
                start.map { $0 - lead }
                ?? slot.flatMap { timetable.settings.span(of: $0.region, on: today) }?.lowerBound
            let bucket = task.place.slot?.bucket.flatMap(Bucket.allCases.firstIndex) ?? Bucket.allCases.count
            let key = [
                task.isRunning ? 0 : task.status == .started ? 1 : 2, task.effectivePriority.rank,
                [start, timetable.dueInstant(of: task)].compactMap(\.self).min() ?? .max, bucket,
                slot?.rank ?? Slot.all.count,
                task.isCarriedOver ? 1 : 0, order,
            ]
            return Candidate(task: task, countsFrom: task.status == .started ? .min : opens ?? .min, key: key)
        }
    }
}

extension Priority {
    /// From 0 for high.
    package var rank: Int { Self.allCases.firstIndex(of: self) ?? 0 }
}
