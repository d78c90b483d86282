/// The task to do next, with the facts that explain the choice. docs/how-to/tasks.md gives the rules.
public struct NextTaskSuggestion: Sendable {
    /// The first criterion by which the chosen task beat the runner-up.
    @nonexhaustive public enum DecidingFactor: Sendable {
        case started, priority, time, bucket, order
        /// The task is known to fit in the time that the user has, and the other has no estimate.
        case estimate
        /// The task belongs to the place where the user is, and the other could be done anywhere.
        case place
        /// The task is planned or due for today, and the other is in the Backlog.
        case today
        /// Both tasks are in the Backlog, and this one has the higher urgency.
        case urgency
    }

    /// What the user asks of a suggestion. The default values ask for nothing.
    package struct Conditions {
        /// Whether a task may be suggested at all.
        package var allows: (PlanTask) -> Bool = { _ in true }
        /// Whether the Backlog's tasks are candidates too.
        package var includesBacklog = false
        /// The minutes that the user has.
        package var minutes: Int?
        /// Returns whether a value of `at:` names the place where the user is.
        package var isHere: ((String) -> Bool)?

        /// The tasks that have to be worked on today for a deadline, most urgent first.
        package var pressingTasks: [PlanTask] = []
        /// The unfinished Must-Dos and started tasks of the Backlog that count today.
        package var leftovers: [PlanTask] = []

        package init() {}

        fileprivate func areMet(by task: PlanTask, in timetable: Timetable) -> Bool {
            if let minutes, let needed = timetable.neededMinutes(of: task), needed > minutes { return false }
            if let isHere, let place = task.fields.location, !isHere(place) { return false }
            return allows(task)
        }
    }

    /// A timed task becomes eligible this many seconds before it starts.
    private static let leadTime = ClockTime.secondsPerHour
    private static let maxUpcoming = 5

    /// The task to do next, or nil if none is eligible.
    public private(set) var task: PlanTask?
    /// A few more tasks: the other eligible ones, best first, and then those that become eligible later today.
    public private(set) var upcoming: [PlanTask] = []
    /// The events that fill the time from now on without a gap.
    public private(set) var blockingEvents: [Event] = []
    /// The time that the suggestion is for, which is now or the end of the blocking events.
    public private(set) var availableFrom: PlanDateTime
    /// Today's next event, and the minutes that are free until it starts.
    public private(set) var nextEvent: (event: Event, minutes: Int)?
    /// The tasks that would have come first if they had fitted before the next event.
    public private(set) var skippedAsTooLong: [PlanTask] = []
    /// The eligible task that ranks next after the chosen one, and why it lost.
    public private(set) var runnerUp: (task: PlanTask, factor: DecidingFactor)?
    /// Whether the suggestion is to do a part of the task, so that all of it need not fit before the next event.
    package private(set) var isPartOfTask = false
    /// The priority that each candidate was ranked by, by its id.
    package private(set) var priorities: [String: Priority] = [:]
    /// When the next task becomes eligible, if some are not yet.
    package private(set) var nextEligibleTime: PlanDateTime?

    package init(_ timetable: Timetable, conditions: Conditions = Conditions()) {
        availableFrom = timetable.now
        findFreeTime(in: timetable)
        let start = availableFrom.wallSeconds
        let candidates = Self.candidates(in: timetable, meeting: conditions).sorted { $0.outranks($1) }
        priorities = Dictionary(candidates.map { ($0.task.id, $0.priority) }) { first, _ in first }
        let later = candidates.filter { $0.eligibleFrom > start }.sorted { $0.eligibleFrom < $1.eligibleFrom }
        var eligible = candidates.filter { $0.eligibleFrom <= start }
        chooseTask(from: &eligible, in: timetable)
        upcoming = (eligible + later).prefix(Self.maxUpcoming).map(\.task)
        nextEligibleTime = later.first.map { PlanDateTime(wallSeconds: $0.eligibleFrom) }
    }

    /// Skips the events that are under way, and finds the event that ends the free time after them.
    private mutating func findFreeTime(in timetable: Timetable) {
        let today = timetable.tasks.today
        let timed = timetable.events.events(in: today...today + 1).compactMap { event in
            event.span.map { (event: event, span: $0) }
        }
        var start = timetable.now.wallSeconds
        for (event, span) in timed.sorted(by: { $0.span.lowerBound < $1.span.lowerBound }) where !span.isEmpty {
            if span.contains(start) {
                blockingEvents.append(event)
                start = span.upperBound
            } else if span.lowerBound > start {
                if span.lowerBound < timetable.end(of: today) { nextEvent = (event, (span.lowerBound - start) / 60) }
                break
            }
        }
        availableFrom = PlanDateTime(wallSeconds: start)
    }

    /// Takes the best task that is started or fits before the next event. If there is none, takes the best of all.
    private mutating func chooseTask(from eligible: inout [Candidate], in timetable: Timetable) {
        guard !eligible.isEmpty else { return }
        let freeMinutes = nextEvent?.minutes ?? .max
        let firstFitting = eligible.firstIndex { candidate in
            let needed = timetable.remainingMinutes(of: candidate.task) ?? 0
            let firstPart = candidate.isDoneInBlocks ? min(needed, timetable.settings.schedule.minBlock) : needed
            return candidate.task.status == .started || firstPart <= freeMinutes
        }
        let index = firstFitting ?? 0
        let chosen = eligible.remove(at: index)
        task = chosen.task
        isPartOfTask = chosen.isDoneInBlocks
        skippedAsTooLong = eligible[..<index].map(\.task)
        runnerUp = eligible.dropFirst(index).first.map { ($0.task, chosen.decidingFactor(against: $0)) }
    }

    private static func candidates(in timetable: Timetable, meeting conditions: Conditions) -> [Candidate] {
        func isWanted(_ task: PlanTask) -> Bool { conditions.areMet(by: task, in: timetable) }
        let lookahead = Lookahead(timetable, conditions: conditions)
        let own = timetable.tasks.activeTasks.filter { isCandidate($0, in: timetable) }
        let todays = (own + lookahead.tasks.filter { isFree($0, in: timetable) }).removingDuplicates(by: \.id)
        let candidates = todays.filter(isWanted).enumerated().map {
            Candidate($1, order: $0, lookahead: lookahead, conditions: conditions, in: timetable)
        }
        guard conditions.includesBacklog else { return candidates }
        let urgency = Urgency(timetable)
        let todaysIDs = Set(todays.map(\.id))
        let others = timetable.tasks.backlog().map(\.task).filter { !todaysIDs.contains($0.id) && isWanted($0) }
        return candidates
            + others.enumerated().map {
                Candidate(
                    $1, order: $0, backlogUrgency: urgency.score(of: $1), lookahead: lookahead, conditions: conditions,
                    in: timetable)
            }
    }

    /// A candidate has a running timer, or else is planned for today or due by today, and nothing holds it back.
    private static func isCandidate(_ task: PlanTask, in timetable: Timetable) -> Bool {
        let tasks = timetable.tasks
        guard tasks.isPending(task), !task.isDormant else { return false }
        if task.isTimerRunning { return true }
        let isDue = timetable.dueInstant(of: task).map { $0 < timetable.end(of: tasks.today) } ?? false
        return (task.place.day == tasks.today || isDue) && isFree(task, in: timetable)
    }

    private static func isFree(_ task: PlanTask, in timetable: Timetable) -> Bool {
        let tasks = timetable.tasks
        return task.fields.wait?.isOver(on: tasks.today) != false && !tasks.isBlocked(task)
            && tasks.lockingMustDo(for: task) == nil
    }

    /// The tasks that count today although they may be neither planned nor due today.
    private struct Lookahead {
        let tasks: [PlanTask]
        /// By task id, the start of the task's next pinned block of today.
        let pinnedStarts: [String: Int]
        /// The tasks that have to be worked on today for a deadline, which count as high priority.
        let pressingIDs: Set<String>
        /// The unfinished Must-Dos, which keep the priority of that bucket.
        let mustDoIDs: Set<String>

        init(_ timetable: Timetable, conditions: Conditions) {
            let today = timetable.tasks.today
            let blocks = timetable.pinnedBlocks.filter {
                $0.day == today && $0.task?.isOpen == true && $0.span.upperBound > timetable.now.wallSeconds
            }
            // Work that is due today is ranked by its own priority, unless it has to compete with work for later deadlines.
            let looksAhead = conditions.pressingTasks.contains {
                timetable.dueInstant(of: $0) ?? .max >= timetable.end(of: today)
            }
            let pressing = looksAhead ? conditions.pressingTasks : []
            tasks = pressing + blocks.compactMap(\.task) + conditions.leftovers
            pinnedStarts = Dictionary(blocks.map { ($0.task?.id ?? "", $0.span.lowerBound) }, uniquingKeysWith: min)
            pressingIDs = Set(pressing.map(\.id))
            mustDoIDs = Set(
                conditions.leftovers.filter { timetable.tasks.formerSlot(of: $0)?.bucket == .mustDo }.map(\.id))
        }

        func priority(of task: PlanTask) -> Priority {
            if pressingIDs.contains(task.id) { return .high }
            return mustDoIDs.contains(task.id) ? task.fields.priority ?? .high : task.effectivePriority
        }
    }

    /// A task that could be suggested, with the criteria that rank it. A lower value is better for each criterion.
    private struct Candidate {
        let task: PlanTask
        /// The instant from which the task may be suggested.
        let eligibleFrom: Int
        /// Whether the schedule has brought the task up, so that a part of it is worth doing.
        let isDoneInBlocks: Bool

        private let progress: Int
        private let mayNotFit: Bool
        private let isForAnywhere: Bool
        /// The urgency of a task that is a candidate only because the Backlog was asked for. Here, higher is better.
        private let backlogUrgency: Double?
        let priority: Priority
        /// The start or the deadline, whichever is earlier.
        private let time: Int
        private let bucket: Int
        private let displayOrder: (slot: Int, carriedOver: Int, line: Int)

        init(
            _ task: PlanTask, order: Int, backlogUrgency: Double? = nil, lookahead: Lookahead, conditions: Conditions,
            in timetable: Timetable
        ) {
            let today = timetable.tasks.today
            let slotToday = task.place.day == today ? task.place.slot : nil
            let ownStart = slotToday == nil ? nil : timetable.span(of: task)?.lowerBound
            let start = ownStart ?? lookahead.pinnedStarts[task.id]
            self.task = task
            isDoneInBlocks = lookahead.pressingIDs.contains(task.id) || lookahead.pinnedStarts[task.id] != nil
            if task.status == .started {
                eligibleFrom = .min
                progress = task.isTimerRunning ? 0 : 1
            } else {
                let regionStart = slotToday.flatMap { timetable.settings.wallInterval(of: $0.region, on: today) }?
                    .lowerBound
                eligibleFrom = start.map { $0 - NextTaskSuggestion.leadTime } ?? regionStart ?? .min
                progress = 2
            }
            mayNotFit = conditions.minutes != nil && timetable.neededMinutes(of: task) == nil
            isForAnywhere = conditions.isHere != nil && task.fields.location == nil
            self.backlogUrgency = backlogUrgency
            priority = lookahead.priority(of: task)
            // Work that cannot wait until tomorrow is as urgent as work that is due at the end of today.
            let endOfToday = lookahead.pressingIDs.contains(task.id) ? timetable.end(of: today) : .max
            time = min(start ?? .max, timetable.dueInstant(of: task) ?? .max, endOfToday)
            bucket = task.place.slot?.bucket.flatMap(Bucket.allCases.firstIndex) ?? Bucket.allCases.count
            displayOrder = (slotToday?.sortOrder ?? Slot.all.count, task.isCarriedOver ? 1 : 0, order)
        }

        /// Returns the first criterion in which two candidates differ.
        func decidingFactor(against other: Candidate) -> DecidingFactor {
            if progress != other.progress { return .started }
            if mayNotFit != other.mayNotFit { return .estimate }
            if isForAnywhere != other.isForAnywhere { return .place }
            if (backlogUrgency == nil) != (other.backlogUrgency == nil) { return .today }
            if backlogUrgency != other.backlogUrgency { return .urgency }
            if priority != other.priority { return .priority }
            if time != other.time { return .time }
            return bucket != other.bucket ? .bucket : .order
        }

        func outranks(_ other: Candidate) -> Bool {
            switch decidingFactor(against: other) {
            case .started: progress < other.progress
            case .estimate: other.mayNotFit
            case .place: other.isForAnywhere
            case .today: backlogUrgency == nil
            case .urgency: backlogUrgency ?? 0 > other.backlogUrgency ?? 0
            case .priority: priority.sortOrder < other.priority.sortOrder
            case .time: time < other.time
            case .bucket: bucket < other.bucket
            case .order: displayOrder < other.displayOrder
            }
        }
    }
}
