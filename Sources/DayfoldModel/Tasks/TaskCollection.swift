/// Every task of a plan, as of one day.
///
/// The collection builds its active tasks at once, and the independent ones only on request; `TaskLineSource` defines
/// the two kinds. An old plan has many independent tasks, so use the narrowest list that answers your question.
package struct TaskCollection: Sendable {
    package let today: Day
    package let settings: Settings
    let source: any TaskLineSource
    let routines: RoutineCollection
    let active: ActiveTasks
    /// The folded id of each active task with its index in `activeTasks`, sorted by id.
    let sortedIDs: [(id: String, index: Int)]
    let openMustDos: [Place: [PlanTask]]
    /// Builds the task of an independent line.
    let independentTask: @Sendable (TaskLine) -> PlanTask
    /// The indices in `activeTasks` of the tasks with each folded title.
    let activeIndicesByTitle: Lazy<[String: [Int]]>
    private let withAllIndependent: Lazy<[PlanTask]>
    private let withOpenIndependent: Lazy<[PlanTask]>

    /// Resolves a plan's lines into tasks. `pathKey` normalises a file's path before it is hashed into a derived id.
    package init(
        source: any TaskLineSource, routines allRoutines: [Routine], today: Day, settings: Settings,
        pathKey: @escaping @Sendable (String) -> String
    ) {
        let activeLines = source.activeLines()
        var routines = RoutineCollection(
            allRoutines, activeLines: activeLines.lines, source: source, today: today, settings: settings)
        var ids = TaskIDAllocator(lines: activeLines.lines, source: source, pathKey: pathKey)
        var active = ActiveTasks(activeLines, routines: routines, ids: &ids, settings: settings)
        routines.scheduleAfterDoneRoutines(from: active.tasks)
        for occurrence in routines.dueOccurrences(since: settings.backlogSince) {
            active.append(routines.computedTask(for: occurrence))
        }
        let independentTask: @Sendable (TaskLine) -> PlanTask = { [routines] line in
            PlanTask(
                id: line.fields.id ?? TaskID.derived(path: pathKey(line.file.path), title: line.fields.title, rank: 0),
                line: line, occurrence: line.fields.id.flatMap(routines.occurrence(withID:)), isDormant: false,
                today: today, settings: settings)
        }

        self.today = today
        self.settings = settings
        self.source = source
        self.routines = routines
        self.active = active
        self.independentTask = independentTask
        sortedIDs = active.tasks.enumerated().map { (id: $1.id.folded, index: $0) }.sorted { $0.id < $1.id }
        openMustDos = Dictionary(
            grouping: active.tasks.filter { $0.isOpen && $0.place.slot?.bucket == .mustDo }, by: \.place)
        activeIndicesByTitle = Lazy { [tasks = active.tasks] in
            Dictionary(grouping: tasks.indices) { tasks[$0].title.folded }
        }
        withAllIndependent = Lazy { [active] in
            active.merged(with: source.lines(matching: .all), makeTask: independentTask)
        }
        withOpenIndependent = Lazy { [active] in
            active.merged(with: source.lines(matching: .open), makeTask: independentTask)
        }
    }

    /// Every task in plan order, followed by the computed occurrences of today and the Backlog.
    ///
    /// This builds a task for every line of the plan's past, so prefer a narrower list where one will do.
    package var allTasks: [PlanTask] { withAllIndependent.value }

    /// The tasks that are not independent, in the order of `allTasks`.
    ///
    /// They include every task that is planned for today or later, has several lines or is started, and every open task
    /// that has a deadline or a wait.
    var activeTasks: [PlanTask] { active.tasks }

    /// All open tasks, and the closed ones among `activeTasks`, in the order of `allTasks`.
    var activeAndOpenTasks: [PlanTask] { withOpenIndependent.value }

    /// Whether the plan has no tasks.
    package var isEmpty: Bool { activeTasks.isEmpty && source.isEmpty }

    /// Returns all active tasks and the independent tasks that match a query, in the order of `allTasks`.
    func tasks(addingIndependent query: IndependentTaskQuery) -> [PlanTask] {
        active.merged(with: source.lines(matching: query), makeTask: independentTask)
    }

    /// Returns the day that a task is planned for.
    /// A leftover keeps its past day, whether or not `rollover` has moved its line.
    package func day(of task: PlanTask) -> Day? {
        if let day = task.place.day { return day }
        guard let day = task.plannedDay, day < today else { return nil }
        return day
    }

    /// Returns the day under which a closed task of the Backlog is filed, or nil if it has to stay where it is.
    ///
    /// After a merge, only its id or its `done:` can tell an outdated copy of its line from a task that was typed again.
    package func filingDay(of task: PlanTask) -> Day? {
        guard task.line.fields.id != nil || task.fields.doneAt != nil else { return nil }
        return task.mergedLine.filingDay(dayStarts: settings.dayStarts)
    }

    /// Returns whether a task is still to be done. An open task from before `backlog_since` is not.
    package func isPending(_ task: PlanTask) -> Bool { task.isOpen && (task.place.day ?? today) >= today }

    /// Sorts tasks for display: day by day and slot by slot, and then the Backlog with its closed tasks last.
    ///
    /// Dormant occurrences are left out unless they fall on `days`, and the computed occurrences of `days` are added.
    package func sortedForDisplay(_ tasks: [PlanTask], includingOccurrencesOn days: ClosedRange<Day>? = nil)
        -> [PlanTask]
    {
        var shown = tasks.filter { task in
            guard task.isDormant else { return true }
            guard let days, let day = task.place.day else { return false }
            return days.contains(day)
        }
        if let days { shown += computedTasks(in: days) }

        func sortKey(_ task: PlanTask) -> (Int, Int, Int) {
            (task.place.day?.daysSinceEpoch ?? 0, task.place.slot?.sortOrder ?? 0, task.isCarriedOver ? 1 : 0)
        }
        let planned = shown.filter { $0.place != .backlog }.map { (key: sortKey($0), task: $0) }
        let openInBacklog = backlog(includingHeld: true, among: shown).map(\.task)
        // These go by the day that `tidy` files them under, so that running it changes no list.
        let closedInBacklog = shown.filter { $0.place == .backlog && !$0.isOpen }
            .map { (key: filingDay(of: $0)?.daysSinceEpoch ?? .min, task: $0) }
        return planned.sorted { $0.key < $1.key }.map(\.task) + openInBacklog
            + closedInBacklog.sorted { $0.key < $1.key }.map(\.task)
    }
}
