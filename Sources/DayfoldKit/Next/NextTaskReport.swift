import DayfoldLanguage
import DayfoldModel
import DayfoldSupport

/// What kind of task the user wants to do next. If anything is asked for, the Backlog is searched too.
public struct NextTaskRequest: Equatable, Sendable {
    /// The filter that the task must match.
    public let filter: Filter
    /// The minutes that the user has. Longer tasks are left out, and those with no estimate come last.
    public let minutes: Int?
    /// Where the user is. The tasks of that place come first, and those of other places are left out.
    public let place: String?

    /// Creates a request. The default values ask for nothing.
    public init(filter: Filter = .all([]), minutes: Int? = nil, place: String? = nil) {
        self.filter = filter
        self.minutes = minutes
        self.place = place
    }

    /// Parses the values as a person typed them.
    package init(filter: String, length: String?, place: String?, in plan: PlanSnapshot) throws {
        self.init(
            filter: try plan.parseFilter(filter),
            minutes: try length.map { try Amount.parseMinutes($0.folded).rounded },
            place: place.map(\.oneLine).flatMap { $0.isEmpty ? nil : $0 })
    }

    /// Whether nothing is asked for.
    package var isEmpty: Bool { self == NextTaskRequest() }
}

/// The task to do now, the tasks after it, and the reasons for the choice.
public struct NextTaskReport: Sendable {
    /// The choice, and the facts that led to it.
    public let suggestion: NextTaskSuggestion
    /// What was asked for.
    public let request: NextTaskRequest
    private let plan: PlanSnapshot

    init(_ plan: PlanSnapshot, request: NextTaskRequest) {
        self.plan = plan
        self.request = request
        var conditions = NextTaskSuggestion.Conditions()
        conditions.allows = plan.visibilityTest(request.filter)
        conditions.includesBacklog = !request.isEmpty
        conditions.minutes = request.minutes
        if let here = request.place?.foldedForSearch { conditions.isHere = { $0.foldedForSearch == here } }
        conditions.pressingTasks = plan.outlook.pressingTasks
        conditions.leftovers = plan.unfinishedTasks
        suggestion = NextTaskSuggestion(plan.timetable, conditions: conditions)
    }

    /// The warnings about names in the request that the plan does not have.
    public var unknownNames: [PlanWarning] { plan.unknownNames(in: .all([request.filter, .at(request.place)])) }

    /// The task to do now, if there is one, followed by the upcoming tasks.
    public var tasks: [PlanTask] { [suggestion.task].compactMap(\.self) + suggestion.upcoming }

    /// English sentences that name any event under way, and say why the task was chosen or why none was.
    public var explanation: [String] { [blockingEventText].compactMap(\.self) + reasons }

    /// `Now`, or if an event is under way, text such as `At 10:00`.
    package var startText: String {
        suggestion.blockingEvents.isEmpty ? "Now" : "At \(plan.timeText(for: suggestion.availableFrom))"
    }

    /// A sentence such as `You are in "Standup" until 10:00.`, or nil if no event is under way.
    package var blockingEventText: String? {
        guard let event = suggestion.blockingEvents.first else { return nil }
        let following = suggestion.blockingEvents.dropFirst().map(\.title.quoted)
        let andThen = following.isEmpty ? "" : ", and then \(following.joinedAsList(conjunction: "and")),"
        return "You are in \(event.title.quoted)\(andThen) until \(plan.timeText(for: suggestion.availableFrom))."
    }

    /// The sentences that explain why this task was chosen, or why none was.
    package var reasons: [String] {
        if let task = suggestion.task {
            return requestReasons(for: task) + fitReasons(for: task) + urgencyReasons(for: task)
                + comparisonWithRunnerUp
        }
        guard let opening = suggestion.nextEligibleTime else {
            return [
                request.isEmpty
                    ? "No task of today is open, and none is due." : "No task of today or the Backlog fits that."
            ]
        }
        return ["Nothing counts yet. The next task does from \(plan.timeText(for: opening))."]
    }

    /// Says how the task meets the request.
    private func requestReasons(for task: PlanTask) -> [String] {
        var reasons: [String] = []
        if let available = request.minutes.map({ Amount($0).formattedDuration }) {
            let needed = plan.timetable.neededMinutes(of: task).map { Amount($0).formattedDuration }
            reasons.append(
                needed.map { "It needs \($0) of your \(available)." }
                    ?? "It has no estimate, so it may fit in \(available).")
        }
        if request.place != nil {
            reasons.append(task.fields.location.map { "It is done at \($0)." } ?? "It can be done anywhere.")
        }
        return reasons
    }

    /// Explains which tasks fit into the time before the next event.
    private func fitReasons(for task: PlanTask) -> [String] {
        guard let (event, freeMinutes) = suggestion.nextEvent else { return [] }
        let gap = "the \(Amount(freeMinutes).formattedDuration) before \(event.title.quoted)"
        let skipped = suggestion.skippedAsTooLong.map {
            "\($0.title.quoted) would come first, but its \(remainingTime(of: $0)) does not fit in \(gap)."
        }
        guard task.status != .started else { return skipped }
        guard let needed = plan.timetable.remainingMinutes(of: task) else {
            return skipped.isEmpty ? [] : skipped + ["This one has no estimate, so it may fit."]
        }
        if needed > freeMinutes, suggestion.isPartOfTask { return skipped + ["You can do a part of it in \(gap)."] }
        guard needed <= freeMinutes else { return skipped + ["Nothing fits in \(gap), so make a start on this one."] }
        return skipped + ["This one's \(remainingTime(of: task)) fits in \(gap)."]
    }

    /// States the task's own status, priority, start time and deadline.
    private func urgencyReasons(for task: PlanTask) -> [String] {
        var reasons = task.status == .started ? ["You have started it."] : []
        reasons += lookaheadReasons(for: task)
        if suggestion.priorities[task.id] == task.effectivePriority {
            let inherited = task.place.slot.map { ", as it is in \($0.name)" } ?? ", as it has none of its own"
            let origin = task.fields.priority == nil ? inherited : ""
            reasons.append("Its priority is \(task.effectivePriority.rawValue)\(origin).")
        } else {
            reasons.append("It therefore counts as high priority.")
        }
        if task.place.day == plan.today, let start = task.fields.timeRange?.start {
            reasons.append("It is set for \(start.formattedWithoutSeconds).")
        }
        if let due = plan.deadline(of: task) {
            reasons.append("It \(plan.isOverdue(task) ? "was" : "is") due \(plan.name(of: due)).")
        }
        return reasons
    }

    /// Says why a task counts today although it may be neither planned nor due today.
    private func lookaheadReasons(for task: PlanTask) -> [String] {
        let block = plan.pinnedBlocks(in: plan.today...plan.today).first {
            $0.task?.id == task.id && $0.span.upperBound > plan.now.wallSeconds
        }
        var reasons = block.map { ["It is pinned for \($0.timeRange)."] } ?? []
        if let row = plan.tasks.importantLeftovers.first(where: { $0.task.id == task.id }), let day = task.plannedDay {
            reasons.append(
                "It was \(row.slot.bucket == .mustDo ? "a Must-Do" : "planned") \(plan.phrase(on: day)), and is unfinished."
            )
        }
        let isRaised = suggestion.priorities[task.id] != task.effectivePriority
        if plan.outlook.pressingTasks.contains(where: { $0.id == task.id }), isRaised || !plan.isDueByToday(task) {
            let dependent = task.fields.due == nil ? plan.tasks.dependents(of: task).first : nil
            reasons.append(
                dependent.map { "It needs time today, so that \($0.title.quoted) can follow in time." }
                    ?? "It needs time today, or a deadline is missed.")
        }
        return reasons
    }

    private var comparisonWithRunnerUp: [String] {
        guard let (runnerUp, criterion) = suggestion.runnerUp else {
            return suggestion.skippedAsTooLong.isEmpty ? ["No other task counts yet."] : []
        }
        let reason =
            switch criterion {
            case .started: runnerUp.status == .started ? "its timer is running" : "a started task comes first"
            case .estimate: "that has no estimate"
            case .place: "that can be done anywhere"
            case .today: "that is in the Backlog"
            case .urgency: "its urgency is higher"
            case .priority:
                "that has \((suggestion.priorities[runnerUp.id] ?? runnerUp.effectivePriority).rawValue) priority"
            case .time: "its start or deadline is nearer"
            case .bucket: "its bucket comes first"
            case .order: "it stands higher in the day"
            }
        return ["It goes before \(runnerUp.title.quoted) because \(reason)."]
    }

    private func remainingTime(of task: PlanTask) -> String {
        Amount(plan.timetable.remainingMinutes(of: task) ?? 0).formattedDuration
    }
}

extension PlanSnapshot {
    /// What to do now, and why.
    public var nextTaskReport: NextTaskReport { nextTaskReport(for: NextTaskRequest()) }

    /// Returns what to do now among the tasks that suit a request, and why.
    public func nextTaskReport(for request: NextTaskRequest) -> NextTaskReport {
        NextTaskReport(self, request: request)
    }

    /// Returns the task to do now, or throws if there is none.
    package func suggestedTask() throws(PlanError) -> PlanTask {
        if let task = nextTaskReport.suggestion.task { return task }
        let scope = activeContext.map { " in the context \($0.name.quoted)" } ?? ""
        throw PlanError(
            "no task is suggested for now\(scope)", help: .perform(.suggestNextTask, "name one, or see why"))
    }
}

extension NextTaskReport: JSONValue {
    package var json: JSON {
        JSON([
            "now": suggestion.task.map(plan.json(of:)), "upcoming": suggestion.upcoming.map(plan.json(of:)),
            "why": explanation, "event": suggestion.blockingEvents.first.map { plan.json(of: $0) },
            "from": suggestion.availableFrom,
        ])
    }
}
