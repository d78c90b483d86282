package enum BacklogGroup: String, CaseIterable, Sendable {
    case today, yesterday
    case thisWeek = "this-week"
    case older

    package var name: String {
        switch self {
        case .today: "Today"
        case .yesterday: "Yesterday"
        case .thisWeek: "This Week"
        case .older: "Older"
        }
    }
}

extension TaskBook {

    /// The open tasks of the Backlog, group by group.
    ///
    /// Within a group they stand as `rollover` would leave them, so that it changes nothing on screen: file by file,
    /// with the leftovers of past days after each file's own tasks.
    package func backlog(withWaiting: Bool = false, among tasks: [PlanTask]? = nil) -> [(
        group: BacklogGroup, task: PlanTask
    )] {
        let open = (tasks ?? live).filter { $0.place == .backlog && $0.isOpen && (withWaiting || !isHeld($0)) }
        let keyed = open.map { task in
            let rank = task.isOrphan ? 3 : task.staysInItsDay ? 2 : task.line.file.day == nil ? 0 : 1
            return (group: group(of: task), order: (task.project?.folded ?? "", rank), task: task)
        }
        return BacklogGroup.allCases.flatMap { group in
            keyed.filter { $0.group == group }.sorted { $0.order < $1.order }.map { (group, $0.task) }
        }
    }

    /// How many tasks each group of `backlog` has, without reading them.
    package func backlogCounts(withWaiting: Bool = false) -> [BacklogGroup: Int] {
        let own = awake.filter { $0.place == .backlog && $0.isOpen && (withWaiting || !isHeld($0)) }.map(group(of:))
        let groups = own + resting.leftovers.map { group(on: resting.lines.digests[$0].ownDay) }
        return Dictionary(
            uniqueKeysWithValues: BacklogGroup.allCases.map { group in (group, groups.count { $0 == group }) })
    }

    /// By the day that it was planned for, else added, else Older.
    package func group(of task: PlanTask) -> BacklogGroup {
        group(on: task.place.day ?? task.settled.backlogDay(dayStarts: settings.dayStarts))
    }

    private func group(on day: Day?) -> BacklogGroup {
        guard let day else { return .older }
        if day >= today { return .today }
        if day == today - 1 { return .yesterday }
        return today.week(startingOn: settings.weekStarts).contains(day) ? .thisWeek : .older
    }
}
