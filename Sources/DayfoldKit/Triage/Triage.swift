import DayfoldModel
import DayfoldSupport

/// The tasks that a daily or weekly review asks about, in the order of asking.
///
/// A front end shows each item, passes the answer to `PlanService.triage(_:answer:)`, and ends with
/// `PlanSnapshot.proposal(for:)`. A task that has been answered is not asked about again that day.
public struct Triage: Sendable {
    /// The three reviews.
    @nonexhaustive public enum Kind: String, Keyword, Sendable {
        /// Leftovers, overdue work and new captures.
        case morning
        /// What today leaves open.
        case evening
        /// Stalled projects and the stale Backlog.
        case week

        package static let noun = "kind of triage"
        package static let synonyms: [String: Kind] = ["weekly": .week]
    }

    /// Why a task is asked about.
    @nonexhaustive public enum Reason: Equatable, Sendable {
        /// This day left it open.
        case leftover(Day)
        /// Its deadline has passed.
        case overdue
        /// It was added to the Backlog lately, and has never had a day.
        case captured
        /// It is planned for today, and still open.
        case unfinished
        /// Nothing has happened to it for this many days, or for nil, since a time that its line does not record.
        case stale(days: Int?)
        /// It is the next task of a project that has stalled.
        case stalled(project: String, ProjectSummary.Stall)
    }

    /// One question.
    public struct Item: Sendable {
        /// The task to decide about.
        public let task: PlanTask
        /// Why it is asked about.
        public let reason: Reason
    }

    /// What becomes of a task.
    @nonexhaustive public enum Answer: Equatable, Sendable {
        /// It is planned for this day.
        case day(DayInput)
        /// It goes to the Backlog, or stays there, and the schedule finds time for it.
        case later
        /// It goes to the Backlog, and waits for someday.
        case someday
        /// It is done.
        case done
        /// It is dropped.
        case drop
    }

    /// A task of the Backlog is stale after this many days without a change.
    private static let daysUntilStale = 30

    /// Which review this is.
    public let kind: Kind
    /// The questions.
    public let items: [Item]
    /// The day that the review prepares, which is tomorrow in the evening, and otherwise today.
    public let day: Day
    private let plan: PlanSnapshot

    init(_ kind: Kind, in plan: PlanSnapshot) {
        let candidates =
            switch kind {
            case .morning: Self.morningItems(in: plan)
            case .evening: Self.eveningItems(in: plan)
            case .week: Self.weekItems(in: plan)
            }
        self.kind = kind
        self.plan = plan
        items = candidates.removingDuplicates(by: \.task.id)
        day = kind == .evening ? plan.today + 1 : plan.today
    }

    private static func morningItems(in plan: PlanSnapshot) -> [Item] {
        let tasks = plan.tasks
        let recentDays = plan.today - TaskCollection.maxLeftoverDays...plan.today - 1
        let leftovers = tasks.leftovers(of: recentDays).map {
            Item(task: $0.task, reason: .leftover($0.task.plannedDay ?? plan.today))
        }
        let undecided = tasks.backlog().map(\.task).filter { !plan.wasDecidedToday($0) }
        let captures = undecided.filter { task in
            guard task.plannedDay == nil, task.project == nil, task.fields.movedAt == nil else { return false }
            // A line that has neither a timestamp nor an id was typed by hand, and Dayfold has never touched it.
            return task.fields.addedAt.map { $0.date >= recentDays.lowerBound } ?? (task.line.fields.id == nil)
        }
        return leftovers + undecided.filter(plan.isOverdue).map { Item(task: $0, reason: .overdue) }
            + captures.map { Item(task: $0, reason: .captured) }
    }

    private static func eveningItems(in plan: PlanSnapshot) -> [Item] {
        let open = plan.tasks.rows(on: plan.today).map(\.task).filter { $0.isOpen && !plan.isWaiting($0) }
        return open.map { Item(task: $0, reason: .unfinished) }
    }

    private static func weekItems(in plan: PlanSnapshot) -> [Item] {
        let stalled = plan.projectSummaries().compactMap { project -> Item? in
            guard let stall = project.stall,
                let task = project.nextTask ?? project.tasks.first(where: plan.tasks.isPending),
                !plan.wasDecidedToday(task)
            else { return nil }
            return Item(task: task, reason: .stalled(project: project.name, stall))
        }
        // A task with a deadline has its place in the schedule, and one of a project is reviewed with that project.
        let loose = plan.tasks.backlog().map(\.task).filter { $0.fields.due == nil && $0.project == nil }
        let ages = loose.map { task in
            let lastDay = [task.mergedLine.latestTimestamp?.date, task.plannedDay, plan.loggedTime(on: task).last?.day]
            return (task: task, days: lastDay.compactMap(\.self).max()?.distance(to: plan.today))
        }
        let stale = ages.filter { $0.days ?? .max >= daysUntilStale }.sorted { $0.days ?? .max > $1.days ?? .max }
        return stalled + stale.map { Item(task: $0.task, reason: .stale(days: $0.days)) }
    }

    /// Returns why an item is asked about, in a few words.
    public func text(of reason: Reason) -> String {
        switch reason {
        case .leftover(let day): "left open \(plan.phrase(on: day))"
        case .overdue: "overdue"
        case .captured: "new"
        case .unfinished: "still open"
        case .stale(let days): days.map { "untouched for \($0) days" } ?? "undated"
        case .stalled(let project, let stall): "\(project) has stalled: \(stall)"
        }
    }
}

extension PlanSnapshot {
    /// Returns the questions of a review.
    public func triage(_ kind: Triage.Kind = .morning) -> Triage { Triage(kind, in: self) }

    /// The timestamp of `rollover` is the very start of a day, and is no decision.
    func wasDecidedToday(_ task: PlanTask) -> Bool {
        task.fields.movedAt.map { $0.wallSeconds > timetable.end(of: today - 1) } ?? false
    }
}

extension Triage: JSONValue {
    package var json: JSON {
        let questions = items.map { item in
            let name =
                switch item.reason {
                case .leftover: "leftover"
                case .overdue: "overdue"
                case .captured: "new"
                case .unfinished: "unfinished"
                case .stale: "stale"
                case .stalled: "stalled"
                }
            return JSON(["task": plan.json(of: item.task), "reason": name, "why": text(of: item.reason)])
        }
        return JSON(["kind": kind.rawValue, "date": day, "items": questions])
    }
}
