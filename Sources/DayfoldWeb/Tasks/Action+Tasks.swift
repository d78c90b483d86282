import DayfoldKit
import DayfoldModel

extension Action {
    static let tasks = [
        Action(upload: "speech") { context in
            // The page first sends no sound, so that nobody speaks before learning that a program is missing.
            let transcriber = context.service.speechTranscriber
            try transcriber.requireInstallation()
            guard context.upload.count <= SpeechTranscriber.maxAudioBytes else {
                throw PlanError("this recording is too long", help: "say one task at a time")
            }
            return ActionResponse(message: context.upload.isEmpty ? "" : try transcriber.transcribe(context.upload))
        },
        Action("task/add") { context in
            let result = try context.service.quickAdd(context.values.addRequest(), in: context.values.section)
            let added = result.value
            let plan = context.service.applyingContext(to: result.plan)
            let hidden = plan.hiddenByContext([added.task].compactMap(\.self)).isEmpty ? "" : ". The context hides it"
            return context.reply(
                to: result, saying: "Added \(added.title.quoted) \(added.destinationText(in: plan))\(hidden)")
        },
        Action("tasks/add") { context in
            let requests = try context.values.addRequest().forEachPastedLine
            let result = try context.service.quickAdd(requests, in: context.values.section)
            return context.reply(to: result, saying: "Added \(result.value.summary)")
        },
        Action("tasks/set") { context in
            let changes = TaskChanges(context.values.entries(in: FormField.ofBatch))
            let result = try context.service.updateTasks(context.values.shownTasks, changes)
            return context.reply(to: result, saying: "Saved \(result.value.count.counting("task"))")
        },
        Action("task/done") { context in
            let result = try context.mark(as: .done)
            var response = context.reply(toProgress: result, saying: "Done: \(result.value[0].title)", isDone: true)
            response.nextTask = context.service.applyingContext(to: result).nextTask.flatMap {
                $0.isTimerRunning ? nil : $0
            }
            return response
        },
        marking(as: .open, verb: "Reopened"),
        marking(as: .started, verb: "Started"),
        marking(as: .dropped, verb: "Dropped"),
        Action("task/stop") { context in
            let result = try context.service.stopTimer(of: context.values.shownTask)
            return context.reply(to: result, saying: "Stopped \(result.value.title.quoted)")
        },
        Action("task/remove") { context in
            let result = try context.service.removeTasks(context.values.shownTasks)
            return context.reply(to: result, saying: "Deleted \(result.value.summary)")
        },
        Action("task/set") { context in
            try context.withCurrentPlan { plan, service in
                let task = try plan.task(.id(context.values["id"], revision: context.values[nonEmpty: "seen"]))
                let edits = try context.values.edits(to: FormField.all(of: task))
                let result = try service.updateTasks(
                    .task(.id(task.id)), TaskChanges(edits, currentTags: task.fields.tags),
                    status: edits["status"].map(Status.parse), repeatRule: edits["repeat"])
                return context.reply(to: result, saying: "Saved \(result.value[0].title.quoted)")
            }
        },
        Action("task/move") { context in
            let values = context.values
            let place = try values.placeRequest()
            func message(about task: PlanTask, in plan: PlanSnapshot) -> String {
                "Moved \(task.title.quoted) to \(plan.name(of: task.place))"
            }
            // Only a drag sends `before`, which is empty at the end of a list.
            guard values.has("before") else {
                let result = try context.service.moveTasks(.task(values.shownTask), to: place)
                return context.reply(to: result, saying: message(about: result.value[0], in: result.plan))
            }
            let anchor = values[nonEmpty: "before"].map { Reference<PlanTask>.id($0) }
            let result = try context.service.dragTask(values.shownTask, to: place, before: anchor)
            return context.reply(to: result, saying: message(about: result.value, in: result.plan))
        },
        Action("task/reorder") { context in
            let result = try context.service.reorderTask(context.values.shownTask, to: context.values.position)
            let reordered = result.value
            return context.reply(
                to: result,
                saying: "\(reordered.task.title.quoted) is number \(reordered.position) of \(reordered.count)")
        },
        Action(upload: "attach") { context in
            let file = try AttachedFile(name: context.values["name"], bytes: context.upload)
            let result = try context.service.attach(file, to: .id(context.values["id"]))
            return context.reply(to: result, saying: "Attached \(result.value.path)")
        },
    ]

    static let subtasks = [
        Action("subtask/add") { context in
            let title = context.values["text"]
            let result = try context.service.addSubtask(title, to: .id(context.values["id"]))
            return context.reply(to: result, saying: "Added \(title.quoted)")
        },
        markingSubtask("subtask/done", isDone: true),
        markingSubtask("subtask/open", isDone: false),
        Action("subtask/remove") { context in
            let result = try context.service.removeSubtask(
                .matching(context.values["subtask"]), of: context.values.shownTask)
            return context.reply(to: result, saying: "Deleted the subtask")
        },
        Action("subtask/move") { context in
            let values = context.values
            let result = try context.service.reorderSubtask(
                .matching(values["subtask"]), of: values.shownTask, to: values.position)
            return context.reply(to: result, saying: "Moved the subtask")
        },
    ]

    private static func marking(as status: Status, verb: String) -> Action {
        Action("task/" + status.rawValue) { context in
            let result = try context.mark(as: status)
            return context.reply(to: result, saying: "\(verb) \(result.value[0].title.quoted)")
        }
    }

    private static func markingSubtask(_ name: String, isDone: Bool) -> Action {
        Action(name) { context in
            let subtask = context.values[nonEmpty: "subtask"].map(Reference<Subtask>.matching)
            let result = try context.service.markSubtask(subtask, of: context.values.shownTask, isDone: isDone)
            let (done, total) = result.value.subtaskProgress
            return context.reply(to: result, saying: "\(done) of \(total) subtasks done")
        }
    }
}

extension ActionContext {
    /// A tick that has waited names its task's title, because a revision does not outlast the server.
    fileprivate func mark(as status: Status) throws -> ChangeResult<[PlanTask]> {
        guard let title = values[nonEmpty: "shown"], status == .done || status == .open else {
            return try service.markTasks(.task(values.shownTask), as: status)
        }
        return try service.markTask(
            withID: values["id"], shownAs: title, notesDigest: values[nonEmpty: "digest"], isDone: status == .done)
    }
}

extension FormValues {
    /// The tasks in the parameter `tasks`, each as its id and its revision, or else the one task that a button names.
    var shownTasks: TaskSelection {
        guard has("tasks") else { return .task(shownTask) }
        let pairs = self["tasks"].split(separator: ",").map { $0.split(separator: ":").map(String.init) }
        return .each(pairs.map { .id($0.first ?? "", revision: $0.dropFirst().first) })
    }

    /// Returns the item that a button names, which must still be as the page showed it.
    func shownItem<Item>() -> Reference<Item> { .id(self["id"], revision: self["seen"]) }

    fileprivate var shownTask: Reference<PlanTask> { shownItem() }
    fileprivate var position: ListPosition { ListPosition(self["position"]) }
}
