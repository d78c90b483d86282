import DayfoldKit
import DayfoldModel
import DayfoldSupport

/// The questions that take a line of text.
extension FullScreenApp {
    func askForNewTask() {
        let (place, project) = list.screen.destination(besides: list.selectedRow, today: plan.today)
        func requests(_ text: String) -> [AddRequest] {
            let request = AddRequest(
                text, place: place, details: TaskChanges(fields: project.map { [.project: $0] } ?? [:]))
            return text.contains("\n") ? request.forEachPastedLine : [request]
        }
        let prompt = Prompt("New task", verb: "add") { [self] text, _ in
            let result = try service.quickAdd(requests(text))
            let places = result.value.map { $0.destinationText(in: result.plan) }.removingDuplicates(by: \.self)
            announce("Added \(result.value.summary) \(places.joined(separator: ", and "))", after: result)
            if let first = result.value.compactMap(\.task).first { list.select(taskID: first.id) }
        }
        prompt.preview = { [self] text in
            let result = try livePlan.service.dryRun.quickAdd(requests(text))
            guard result.value.count == 1 else { return .bold("\(result.value.summary), one for each line") }
            let item = result.value[0]
            guard case .task(let added) = item else {
                return .bold(item.title) + .dim(" · ") + .plain(item.destinationText(in: result.plan))
            }
            let parts = [.bold(added.task.title)] + added.recognizedPhrases.map(\.styledText)
            return
                (parts + [.dim("goes to ") + .plain(added.placeText(in: result.plan))] + added.hints.map { .dim($0) })
                .joined(by: .dim(" · "))
        }
        prompt.complete = { [self] in plan.completions(ofLastWordIn: $0).first }
        mode = .prompt(prompt)
    }

    func askForPlace(of tasks: [PlanTask]) {
        let prompt = Prompt("Move \(tasks.summary) to", verb: "move") { [self] text, isInsisting in
            try move(tasks, to: PlaceRequest(words: text.words), isChecked: !isInsisting)
        }
        prompt.example = "friday, tomorrow evening, or morning must-do"
        prompt.preview = { [self] text in
            let result = try livePlan.service.dryRun.moveTasks(
                .task(.id(tasks[0].id)), to: PlaceRequest(words: text.words))
            return .plain(result.plan.name(of: result.value[0].place).sentenceCased)
        }
        mode = .prompt(prompt)
    }

    func askForTitle(of task: PlanTask) {
        let prompt = Prompt("Title", verb: "rename", text: task.title) { [self] text, isInsisting in
            let result = try service.updateTasks(
                .task(isInsisting ? .id(task.id) : task.asShown), TaskChanges(title: text))
            announce("Renamed it to \(result.value.summary)", after: result)
        }
        mode = .prompt(prompt)
    }

    func askForSubtask(of task: PlanTask) {
        let prompt = Prompt("Step of \(task.title.quoted)", verb: "add") { [self] text, isInsisting in
            let titles = text.contains("\n") ? text.pastedLines.map(\.textWithTick) : [text]
            let result = try service.addSubtasks(titles, to: isInsisting ? .id(task.id) : task.asShown)
            announce("Added \(titles.count.counting("step"))", after: result)
        }
        mode = .prompt(prompt)
    }

    func askForAmount(of status: HabitStatus) {
        mode = .prompt(
            Prompt("Log \(status.habit.name)", verb: "log") { [self] text, _ in try log(status, amount: text) })
    }

    /// The results are a screen of their own, which follows the typing.
    func askForSearch() {
        if case .search = list.screen { replaceScreen(with: .search("")) } else { open(.search("")) }
        let prompt = Prompt("Search", verb: "go to the results") { _, _ in }
        prompt.preview = { [self] text in
            if list.screen != .search(text) { replaceScreen(with: .search(text)) }
            return ""
        }
        prompt.needsPreviewBeforeSubmitting = true
        prompt.cancel = { [self] in closeScreen() }
        mode = .prompt(prompt)
    }

    func askWhenTimerEnded(because reason: String) {
        let prompt = Prompt("When did you stop?", verb: "stop the timer") { [self] text, _ in
            let end = DateTimeInput.phrase(text)
            guard plan.runningTasks.isEmpty else {
                return announce("Stopped the timer", after: try livePlan.service.stopTaskTimers(at: end))
            }
            announce("Stopped the timer", after: try livePlan.service.stopHabitTimer(at: end))
        }
        prompt.example = "17:00, yesterday 17:00, or now"
        mode = .prompt(prompt)
        message = [.styled(reason.sentenceCased + ". Nothing was changed.", .warning)]
    }
}
