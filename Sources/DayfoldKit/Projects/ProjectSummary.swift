import DayfoldFormat
import DayfoldModel
import DayfoldStore
import DayfoldSupport

/// How a project stands. A project has the tasks of its file, and every other task whose `project:` names it.
public struct ProjectSummary: Sendable {
    /// Why a project with open tasks is not moving.
    @nonexhaustive public enum Stall: Equatable, Sendable, CustomStringConvertible {
        /// Every open task waits, and none of them for a day.
        case noNextAction
        /// Nothing has been added, planned, worked on or finished for this many days.
        case idle(days: Int)

        /// The reason in a few words.
        public var description: String {
            if case .idle(let days) = self { "no activity for \(days.counting("day"))" } else { "no next action" }
        }
    }

    /// A project has stalled after this many days without activity.
    private static let idleDayLimit = 14

    /// The name, as its file has it.
    public let name: String
    /// How many of its tasks are still to be done.
    public let openCount: Int
    /// How many of its tasks are done. Dropped tasks count as neither open nor done.
    public let doneCount: Int
    /// The minutes left: each open task's estimate less the time spent on it, and never less than zero.
    public let remaining: Amount
    /// How many open tasks have no estimate, and so add nothing to `remaining`.
    public let unestimatedCount: Int
    /// The open task with the earliest deadline.
    public let firstDue: PlanTask?
    /// The open task to do next, among those that do not wait.
    public let nextTask: PlanTask?
    /// Why the project has stalled, or nil if it has not.
    public let stall: Stall?
    /// Whether the project is archived. One that has gained an open task since is not, so that no task is overlooked.
    public let isArchived: Bool
    /// All of its tasks, in plan order.
    let tasks: [PlanTask]
    /// Its files. There are several only if their names differ in letter case.
    let files: [IndexedFile]

    fileprivate init(
        name: String, tasks: [PlanTask], files: [IndexedFile], lastLogged: () -> Day?, in plan: PlanSnapshot
    ) {
        let open = tasks.filter(plan.tasks.isPending)
        let timetable = plan.timetable
        self.name = name
        self.tasks = tasks
        self.files = files
        openCount = open.count
        doneCount = tasks.count { $0.status == .done }
        remaining = open.compactMap(timetable.remainingMinutes(of:)).reduce(.zero) { $0 + Amount($1) }
        unestimatedCount = open.count { $0.fields.estimate == nil }
        firstDue = open.compactMap { task in timetable.dueInstant(of: task).map { (task, $0) } }.min { $0.1 < $1.1 }?.0
        nextTask = open.filter { !plan.tasks.isHeld($0) }.min {
            Self.rank(of: $0, in: plan) < Self.rank(of: $1, in: plan)
        }
        if open.isEmpty || open.contains(where: \.isTimerRunning) {
            stall = nil
        } else if nextTask == nil {
            stall = open.contains { plan.isWaiting($0) && $0.fields.wait != .someday } ? nil : .noNextAction
        } else {
            stall = Self.idleness(of: tasks, lastLogged: lastLogged, in: plan)
        }
        isArchived = open.isEmpty && files.flatMap(\.projectMarkers).contains { $0.droppedIDs != nil }
    }

    /// A started task comes first, then the earliest planned day or deadline, and then the highest priority.
    private static func rank(of task: PlanTask, in plan: PlanSnapshot) -> (Int, Int, Int) {
        let progress = task.isTimerRunning ? 0 : task.status == .started ? 1 : 2
        let day = [task.place.day, plan.deadline(of: task)?.date].compactMap(\.self).min()
        return (progress, day?.daysSinceEpoch ?? .max, task.effectivePriority.sortOrder)
    }

    /// Days away do not count as days without activity.
    private static func idleness(of tasks: [PlanTask], lastLogged: () -> Day?, in plan: PlanSnapshot) -> Stall? {
        // Tasks that were typed by hand may have no date at all, and then nothing is known.
        guard let lastChange = tasks.flatMap({ activeDays(of: $0, in: plan) }).max(),
            lastChange + idleDayLimit <= plan.today
        else { return nil }
        let lastDay = max(lastChange, lastLogged() ?? lastChange)
        let days = (lastDay...plan.today).dropFirst().count { !plan.isAway(on: $0) }
        return days >= idleDayLimit ? .idle(days: days) : nil
    }

    /// Returns the days on which something happened to a task, or is planned for it.
    private static func activeDays(of task: PlanTask, in plan: PlanSnapshot) -> [Day] {
        let fields = task.fields
        var days = [task.plannedDay, fields.addedAt?.date, fields.doneAt?.date, fields.reopenedAt?.date]
        if case .until(let day) = fields.wait, day <= plan.today { days.append(day) }
        return days.compactMap(\.self)
    }

    /// Text such as `3h30m left`, or `3h30m+ left` if some open tasks have no estimate.
    package var remainingText: String? {
        remaining == .zero ? nil : "\(remaining.formattedDuration)\(unestimatedCount > 0 ? "+" : "") left"
    }
}

extension PlanSnapshot {
    /// Returns how each project stands, in order of name.
    public func projectSummaries(includingArchived: Bool = false) -> [ProjectSummary] {
        let files = Dictionary(grouping: indexedFiles.projects) { $0.file.project?.folded ?? "" }
        let members = Dictionary(grouping: tasks.tasksInProjects) { $0.project?.folded ?? "" }
        let lastLoggedDays = Lazy {
            let entries = loggedTime(in: Day.all.lowerBound...today)
            return Dictionary(entries.map { ($0.project?.folded, $0.day) }, uniquingKeysWith: max)
        }
        return Set(files.keys).union(members.keys).sorted().map { key in
            ProjectSummary(
                name: files[key]?.first?.file.project ?? members[key]?.first?.project ?? key,
                tasks: members[key] ?? [], files: files[key] ?? [], lastLogged: { lastLoggedDays.value[key] }, in: self)
        }.filter { includingArchived || !$0.isArchived }
    }

    /// Returns the project with this name in any letter case, or nil if there is none.
    func projectSummary(named name: String) -> ProjectSummary? {
        let key = name.oneLine.folded
        return projectSummaries(includingArchived: true).first { $0.name.folded == key }
    }

    /// Returns the project with this whole name. A change never guesses at a project from a part of its name.
    func requireProject(named name: String) throws(PlanError) -> ProjectSummary {
        guard let project = projectSummary(named: name) else { throw unknownProjectError(name) }
        return project
    }

    func unknownProjectError(_ name: String) -> PlanError {
        let names = projects.map(\.name)
        let completions = TaskCollection.titleMatches(for: name, among: names, title: \.self)
        return PlanError(
            "there is no project \(name.quoted)",
            help: completions.count == 1
                ? [.didYouMean(completions[0])] : name.suggestion(from: names, else: .list(.listProjects)))
    }

    package func json(of project: ProjectSummary) -> JSON {
        JSON([
            "name": project.name, "open": project.openCount, "done": project.doneCount,
            "remaining": project.remaining.rounded, "due": project.firstDue.flatMap(deadline(of:)),
            "next": project.nextTask.map(json(of:)), "stalled": project.stall != nil, "archived": project.isArchived,
        ])
    }
}

extension IndexedFile {
    /// The markers in a project's file. Finding them does not parse its tasks.
    var projectMarkers: [ProjectMarker] {
        mayContain("<!--") ? ProjectMarker.all(in: TextFile(bytes: Array(bytes))) : []
    }
}

extension PlanSnapshot {
    /// The projects that have an open task, or a file that is not archived. This reads no closed task.
    package var activeProjectNames: [String] {
        let archived = Set(
            indexedFiles.projects.filter { $0.projectMarkers.contains { $0.droppedIDs != nil } }
                .compactMap { $0.file.project?.folded })
        let ofFiles = indexedFiles.projects.compactMap(\.file.project).filter { !archived.contains($0.folded) }
        let ofTasks = tasks.openTasks.filter(tasks.isPending).compactMap(\.project)
        return (ofFiles + ofTasks).removingDuplicates(by: \.folded).sorted { $0.folded < $1.folded }
    }
}
