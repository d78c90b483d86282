import DayfoldFormat
import DayfoldInterop
import DayfoldModel

/// Gives the plan's tasks and events the values that have changed in another program.
extension PlanTransaction {
    mutating func updateTasks(_ updates: [ImportComparison.Update]) throws {
        guard !updates.isEmpty else { return }
        try applyEdits()
        for update in updates {
            guard let task = plan.tasks[update.id] else { continue }
            try revise(task) { try update.apply(to: &$0) }
        }
        try applyEdits()
        // Each use case reads the plan again when it ends, so it gets all the tasks that need the same change at once.
        func tasks(changing field: ItemField) -> [String?: [ImportComparison.Update]] {
            Dictionary(grouping: updates.filter { $0.fields.contains(field) }) { field.text(of: $0.item) }
        }
        func current(_ updates: [ImportComparison.Update]) -> [PlanTask] { updates.compactMap { plan.tasks[$0.id] } }
        for (project, group) in tasks(changing: .field(.project)) {
            _ = try update(current(group), with: TaskChanges(fields: [.project: project]))
        }
        let byStatus = Dictionary(grouping: tasks(changing: .status).values.joined()) { update in
            Status.allCases.first { $0.checkbox == update.item.fields.checkbox && $0 != .started } ?? .open
        }
        for (status, group) in byStatus {
            _ = try mark(current(group), as: status)
            for (update, task) in zip(group, current(group)) {
                try updateFields(of: task) { fields in
                    fields.checkbox = update.item.fields.checkbox
                    if status == .done { fields.doneAt = update.item.fields.doneAt ?? fields.doneAt }
                }
            }
            try applyEdits()
        }
        for group in tasks(changing: .day).values {
            let place = group[0].item.day.map { PlaceRequest(day: .day($0), region: .anytime) } ?? .backlog
            _ = try move(current(group), to: place)
        }
    }

    mutating func updateEvents(_ updates: [ImportComparison.Update]) throws {
        for var update in updates {
            try applyEdits()
            guard let event = plan.events[update.id] else { continue }
            let day = (update.fields.contains(.day) ? update.item.day : nil) ?? event.days.lowerBound
            update.item.body = update.item.body.map(\.asEventNote)
            try revise(event, on: day) { block in
                try update.apply(to: &block)
                if update.fields.contains(.status) { try block.update { $0.checkbox = update.item.fields.checkbox } }
            }
        }
    }
}

extension ImportComparison.Update {
    /// Changes the values that do not decide where the item is in the plan.
    fileprivate func apply(to block: inout TaskBlock) throws {
        let new = item.fields
        try block.update { own in
            if fields.contains(.title) { own.title = new.title }
            if fields.contains(.field(.time)) { own.timeRange = new.timeRange }
            if fields.contains(.tags) { own.tags = new.tags }
            if fields.contains(.field(.priority)) { own.priority = new.priority }
            if fields.contains(.field(.due)) { own.due = new.due }
            if fields.contains(.field(.estimate)) { own.estimate = new.estimate }
            if fields.contains(.field(.wait)) { own.wait = new.wait }
            if fields.contains(.field(.remind)) { own.reminder = new.reminder }
            if fields.contains(.field(.at)) { own.location = new.location }
            if fields.contains(.field(.until)) { own.until = new.until }
        }
        guard fields.contains(.notes) else { return }
        block.removeBody()
        block.append(notes: item.body[...], subtasks: [])
    }
}
