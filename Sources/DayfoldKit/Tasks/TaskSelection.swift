import DayfoldModel

/// The tasks that a request is for. A string literal selects the one task that matches it.
@nonexhaustive public enum TaskSelection: Equatable, Sendable, ExpressibleByStringLiteral {
    /// One task.
    case task(Reference<PlanTask>)
    /// Each of these tasks.
    case each([Reference<PlanTask>])
    /// One or several tasks, named by the words of a command line.
    ///
    /// The words name one task if they can. They name several only if commas separate them, or if each word surely
    /// names a task. Otherwise "call mum" could select "Call John" and "Mum's gift".
    case words([String])
    /// Every task that a filter such as `#work and priority:high` matches. The request fails if there is none.
    case filter(String)
    /// The task whose timer is running, or else the one whose timer was paused last.
    case timed

    /// Selects the one task that matches the text.
    public init(stringLiteral text: String) {
        self = .task(.matching(text))
    }
}

extension PlanSnapshot {
    /// Returns the selected tasks. Titles and filters are matched among the preferred tasks, by default the open ones.
    func tasks(_ selection: TaskSelection, preferring isPreferred: TaskPredicate? = nil) throws -> [PlanTask] {
        switch selection {
        case .task(.matching(let text)): [try task(matching: text, preferring: isPreferred)]
        case .task(let reference): [try task(reference)]
        case .each(let references): try references.map(task).removingDuplicates(by: \.id)
        case .words(let words): try tasks(namedBy: words, preferring: isPreferred)
        case .filter(let text): try tasks(filteredBy: text, preferring: isPreferred)
        case .timed: [try timedTask()]
        }
    }

    private func timedTask() throws -> PlanTask {
        let running = runningTasks
        guard let task = running.first ?? pausedTimers.lazy.compactMap(\.task).first else {
            throw PlanError("no task's timer is running", help: "name a task")
        }
        guard running.count > 1 else { return task }
        throw AmbiguousMatchError(
            reason: PlanError("the timers of \(running.count) tasks are running", help: "give one of these ids"),
            choices: running.map { (shortID(of: $0), $0.title) })
    }

    private func tasks(filteredBy text: String, preferring isPreferred: TaskPredicate?) throws -> [PlanTask] {
        let filter = try parseFilter(text)
        let isWanted = isPreferred ?? tasks.isPending
        let found = listTasks(matching: filter, includingClosed: isPreferred != nil).filter {
            filter.selectsClosedTasks || isWanted($0)
        }
        guard found.isEmpty || filter == .all([]) else { return found }
        let suggestions = unknownNames(in: filter).flatMap(\.remedies)
        throw PlanError(
            found.isEmpty ? "no task matches the filter \(text.quoted)" : "the filter is empty",
            help: ["nothing was changed"]
                + (suggestions.isEmpty ? [.perform(.listTasks, "first try a filter")] : suggestions))
    }

    private func tasks(namedBy words: [String], preferring isPreferred: TaskPredicate?) throws -> [PlanTask] {
        func find(_ text: String) throws -> PlanTask { try task(matching: text, preferring: isPreferred) }
        /// An id, a whole title and words that were quoted together surely name a task.
        func surelyNamesTask(_ part: String) -> Bool {
            part.words.count > 1 || part.first == "^" || !tasks.tasks(withID: part).isEmpty
                || (try? find(part))?.title.folded == part.folded
        }
        let whole = words.joined(separator: " ")
        let hasCommas = whole.contains(",")
        let parts = hasCommas ? whole.split(separator: ",").map { String($0).oneLine } : words
        let matchesOfWhole = tasks.tasks(
            matching: whole, preferring: isPreferred ?? tasks.isPending, fallingBackTo: tasks.belongsToToday)
        if parts.count <= 1 || !matchesOfWhole.isEmpty { return [try find(whole)] }
        if hasCommas || parts.allSatisfy(surelyNamesTask) { return try parts.map(find).removingDuplicates(by: \.id) }
        do {
            return [try find(whole)]
        } catch let error as PlanError {
            // Nothing matches the whole text, so all that is left is to choose the most helpful error.
            let unknown = parts.filter { (try? find($0)) == nil }
            if unknown.isEmpty {
                throw PlanError(
                    error.message, help: "to name several tasks, put commas between them, or give their ids")
            }
            guard unknown.count == 1, parts.count(where: surelyNamesTask) == parts.count - 1 else { throw error }
            return [try find(unknown[0])]
        }
    }
}

extension [PlanTask] {
    /// The title of the only task, in quotes, or else the number of tasks.
    package var summary: String { count == 1 ? self[0].title.quoted : count.counting("task") }
}
