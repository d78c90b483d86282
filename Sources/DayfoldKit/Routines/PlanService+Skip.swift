import DayfoldModel

extension PlanService {
    /// Skips one occurrence: it drops the task or cancels the event that matches the text, on a day or else the next.
    /// The request fails if the text names a habit, which ``PlanSnapshot/namesHabitToSkip(_:on:)`` tells beforehand.
    @discardableResult
    public func skipOccurrence(matching text: String, on day: DayInput? = nil) throws -> ChangeResult<PlanItem> {
        try change { transaction in
            switch try transaction.plan.itemUnlessHabit(matching: text, on: day) {
            case .task(let task):
                guard task.status != .done else {
                    throw PlanError("\(task.title.quoted) is done already", help: .supply(.day, "name the day to skip"))
                }
                let dropped = try transaction.mark([task], as: .dropped)[0]
                transaction.label = "skip \(task.title.quoted)"
                return .task(dropped)
            case .event(let event): return .event(try transaction.cancel(event))
            case nil: throw PlanError("\(text.quoted) is a habit", help: .perform(.skipHabit, "skip a habit"))
            }
        }
    }
}

extension PlanSnapshot {
    /// Returns whether the thing to skip that matches the text is a habit, and not a task or an event.
    public func namesHabitToSkip(_ text: String, on day: DayInput? = nil) throws -> Bool {
        try itemUnlessHabit(matching: text, on: day) == nil
    }

    /// Returns the task or the event that the text means, or nil if it means a habit.
    /// If several things match, one whose title is exactly the text is preferred.
    func itemUnlessHabit(matching text: String, on input: DayInput?) throws -> PlanItem? {
        let day = try input.map { try self.day($0) }
        var matches: [(title: String, key: String, item: PlanItem?)] =
            tasksToSkip(matching: text, on: day).map { ($0.title, tasks.shortID(of: $0.id), .task($0)) }
        matches += events(matching: text, on: day).map { ($0.title, shortID(of: $0), .event($0)) }
        if let habit = try? habitDefinition(.matching(text)).habit { matches.append((habit.name, "habit skip", nil)) }
        let exact = matches.filter { $0.title.folded == text.oneLine.folded }
        if !exact.isEmpty { matches = exact }
        guard let first = matches.first else {
            throw PlanError(
                "no open task, event or habit matches \(text.quoted)" + (day.map { " " + phrase(on: $0) } ?? ""),
                help: .perform(.showAgenda, "find its id among the coming days"), .supply(.day, "or name its day"))
        }
        guard matches.count > 1 else { return first.item }
        throw AmbiguousMatchError(
            reason: PlanError(
                "\(text.quoted) matches \(matches.count) things",
                help: "give one of these", .supply(.day, "or name the day")),
            choices: matches.map { ($0.key, $0.title) })
    }

    /// With a day, the text may name any occurrence of a routine, and means that day's.
    private func tasksToSkip(matching text: String, on day: Day?) -> [PlanTask] {
        let named = tasks.tasks(matching: text, preferring: tasks.isPending, fallingBackTo: tasks.belongsToToday)
        guard let day else { return named }
        let open = tasks.rows(on: day).map(\.task).filter { $0.isOpen && tasks.day(of: $0) == day }
        let namedOnDay = open.filter { task in
            named.contains {
                $0.id == task.id || ($0.occurrence != nil && $0.occurrence?.series === task.occurrence?.series)
            }
        }
        return namedOnDay.isEmpty ? TaskCollection.titleMatches(for: text, among: open, title: \.title) : namedOnDay
    }
}
