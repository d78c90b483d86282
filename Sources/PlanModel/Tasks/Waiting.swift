/// What `wait:` and `after:` hold back.
extension TaskBook {
    /// The task that this one's `after:` names, if there is exactly one.
    package func predecessor(of task: PlanTask) -> PlanTask? {
        task.settled.fields.after.map(tasks(withID:)).flatMap { $0.count == 1 ? $0.first : nil }
    }

    /// The open task that this one is held behind.
    package func blocker(of task: PlanTask) -> PlanTask? {
        predecessor(of: task).flatMap { task.isOpen && $0.isOpen ? $0 : nil }
    }

    /// Whether following `after:` from `start` comes to `task`.
    package func leads(from start: PlanTask, to task: PlanTask) -> Bool {
        var seen: Set<String> = []
        return sequence(first: start) { seen.insert($0.id).inserted ? blocker(of: $0) : nil }.contains {
            $0.id == task.id
        }
    }

    /// The ids of the tasks that wait, through others, for themselves.
    package var tasksInLoops: Set<String> {
        var (seen, looping) = (Set<String>(), Set<String>())
        for start in awake where start.settled.fields.after != nil {
            var path: [String] = []
            var next: PlanTask? = start
            while let task = next, seen.insert(task.id).inserted {
                path.append(task.id)
                next = blocker(of: task)
            }
            looping.formUnion(path.drop { $0 != next?.id })
        }
        return looping
    }

    /// Whether `wait:` keeps it out of the way, on its own day if that is still to come.
    package func isWaiting(_ task: PlanTask) -> Bool {
        task.isOpen && task.settled.fields.wait?.isOver(on: max(today, task.place.day ?? today)) == false
    }

    /// Whether either keeps a task of the Backlog out of the way.
    package func isHeld(_ task: PlanTask) -> Bool { isWaiting(task) || blocker(of: task) != nil }
}
