import DayfoldKit
import DayfoldModel
import DayfoldSupport

struct KeyBinding {
    let keys: [TerminalKey]
    /// The key and its purpose, as the bottom line shows them. A binding without a hint is only in the list of all keys.
    let hint: (key: String, name: String)?
    let action: () throws -> Void

    init(_ keys: [TerminalKey], hint: (key: String, name: String)? = nil, action: @escaping () throws -> Void) {
        self.keys = keys
        self.hint = hint
        self.action = action
    }

    init(_ letter: Unicode.Scalar, _ name: String, action: @escaping () throws -> Void) {
        self.init([.character(letter)], hint: (String(letter), name), action: action)
    }
}

extension FullScreenApp {
    /// The keys that apply now, the most useful first. The first binding of a key wins.
    var bindings: [KeyBinding] {
        switch mode {
        case .browsing: screenBindings + rowBindings + generalBindings + movementBindings
        case .menu(_, let choices): choices.map(closingMenu) + [cancellation()]
        case .prompt(let prompt): bindings(of: prompt)
        }
    }

    private func closingMenu(_ choice: KeyBinding) -> KeyBinding {
        KeyBinding(choice.keys, hint: choice.hint) { [self] in
            mode = .browsing
            try choice.action()
        }
    }

    private func cancellation(then finish: @escaping () -> Void = {}) -> KeyBinding {
        KeyBinding([.escape, .control("c")], hint: ("Esc", "cancel")) { [self] in
            mode = .browsing
            finish()
        }
    }

    private func bindings(of prompt: Prompt) -> [KeyBinding] {
        let submission = KeyBinding([.enter], hint: ("Enter", prompt.verb)) { [self] in
            mode = .browsing
            do { try prompt.submit() } catch {
                mode = .prompt(prompt)
                throw error
            }
        }
        let completion = prompt.complete(prompt.editor.text).map { name, line in
            KeyBinding([.tab], hint: ("Tab", name)) { prompt.edit { $0 = LineEditor(line) } }
        }
        return [submission, completion, cancellation(then: prompt.cancel)].compactMap(\.self)
    }

    /// Selects a row, and then does what a key would do there.
    func click(row index: Int, pressing key: TerminalKey?) throws {
        list.select(near: index)
        try key.flatMap { key in bindings.first { $0.keys.contains(key) } }?.action()
    }

    // MARK: Browsing

    private var screenBindings: [KeyBinding] {
        switch list.screen {
        case .triage(let kind):
            let proposal = KeyBinding("P", "propose a day") { [self] in open(.proposal(plan.triage(kind).day)) }
            return (targets.isEmpty ? [] : triageBindings) + (kind == .week ? [] : [proposal])
        case .proposal:
            return list.content.proposal.map { shown in [KeyBinding("y", "accept") { [self] in try accept(shown) }] }
                ?? []
        case .week:
            let day = list.selectedRow?.day
            let pinning = day.map { day in KeyBinding("P", "pin the day") { [self] in try pinSuggestions(on: day) } }
            let unpinning = list.selectedRow?.pin.map { pin in KeyBinding("X", "unpin") { [self] in try unpin(pin) } }
            return [pinning, unpinning].compactMap(\.self)
        default: return []
        }
    }

    /// The triage screen has the keys of `dayfold triage`, except that x and d act as on every other screen.
    private var triageBindings: [KeyBinding] {
        [
            answer("t", "today", .day(.day(plan.today))), answer("m", "tomorrow", .day(.day(plan.today + 1))),
            KeyBinding("a", "another day") { [self] in askForPlace(of: targets) }, answer("l", "later", .later),
            answer("s", "someday", .someday), answer("x", "done", .done), answer("d", "drop", .drop),
        ]
    }

    private func answer(_ key: Unicode.Scalar, _ name: String, _ answer: Triage.Answer) -> KeyBinding {
        KeyBinding(key, name) { [self, targets] in try decide(answer, about: targets) }
    }

    /// The marked tasks, or else the selected one.
    private var targets: [PlanTask] {
        guard !markedTaskIDs.isEmpty else { return list.selectedRow?.task.map { [$0] } ?? [] }
        return list.content.rows.compactMap(\.task).filter { markedTaskIDs.contains($0.id) }.removingDuplicates(
            by: \.id)
    }

    private var rowBindings: [KeyBinding] {
        let opening = list.selectedRow.flatMap(list.screen.screen(opening:)).map { screen in
            KeyBinding([.enter], hint: ("Enter", "open")) { [self] in open(screen) }
        }
        let editing = list.selectedRow.flatMap { $0.editTarget }.map { target in
            KeyBinding("e", "edit") { [self] in try edit(target) }
        }
        var own = bindings(for: targets)
        switch list.selectedRow?.subject {
        case .task(let task): own += bindings(for: task)
        case .subtask(let number, let task):
            let verb = task.subtasks[number - 1].checkbox.isClosed ? "untick" : "tick"
            own += [KeyBinding("x", verb) { [self] in try tick(subtask: number, of: task) }]
            own += [KeyBinding("d", "delete") { [self] in try remove(subtask: number, of: task) }]
            own += [KeyBinding("a", "add step") { [self] in askForSubtask(of: task) }]
        case .habit(let status): own += bindings(for: status)
        default: break
        }
        return own + [editing, opening].compactMap(\.self)
    }

    private func bindings(for tasks: [PlanTask]) -> [KeyBinding] {
        guard !tasks.isEmpty else { return [] }
        guard tasks.contains(where: \.isOpen) else {
            return [KeyBinding("x", "reopen") { [self] in try reopen(tasks) }]
        }
        return [
            KeyBinding("x", "done") { [self] in try decide(.done, about: tasks.filter(\.isOpen)) },
            KeyBinding("m", "move") { [self] in offerPlaces(for: tasks) },
            KeyBinding(["d"]) { [self] in try decide(.drop, about: tasks.filter(\.isOpen)) },
        ]
    }

    private func bindings(for task: PlanTask) -> [KeyBinding] {
        let timers = [
            KeyBinding("t", task.isTimerRunning ? "stop" : task.isTimerPaused ? "resume" : "start") { [self] in
                try toggleTimer(of: task)
            },
            KeyBinding(["f"]) { [self] in try focus(on: task) },
        ]
        let marking = KeyBinding(
            [" ", "s"], hint: markedTaskIDs.isEmpty && layout.width < 120 ? nil : ("Space", "select")
        ) { [self] in
            markedTaskIDs.formSymmetricDifference([task.id])
            list.moveSelection(by: 1)
        }
        return (task.isOpen ? timers : []) + [
            marking, KeyBinding(["r"]) { [self] in askForTitle(of: task) },
            KeyBinding(["a"]) { [self] in askForSubtask(of: task) },
        ]
    }

    private func bindings(for status: HabitStatus) -> [KeyBinding] {
        let name = status.habit.name
        let ticking = KeyBinding("x", status.isTicked && status.takesYesOrNo ? "untick" : "done") { [self] in
            try tick(status)
        }
        let step = status.steps.first.map { step in
            KeyBinding("+", status.habit.format(step)) { [self] in try log(status, amount: step.description) }
        }
        let isTimed = plan.habitTimers.contains { $0.name == name }
        let timer = KeyBinding("t", isTimed ? "stop" : "start") { [self] in try setTimer(ofHabit: name, runs: !isTimed)
        }
        return [
            status.offersTick ? ticking : nil, step,
            status.takesYesOrNo ? nil : KeyBinding("l", "log") { [self] in askForAmount(of: status) },
            status.habit.type == .time && status.date == plan.today ? timer : nil,
        ].compactMap(\.self)
    }

    private var generalBindings: [KeyBinding] {
        let canGoBack = lists.count > 1 || !markedTaskIDs.isEmpty
        let back = KeyBinding([.escape, .backspace], hint: canGoBack ? ("Esc", "back") : nil) { [self] in
            if markedTaskIDs.isEmpty { closeScreen() } else { markedTaskIDs = [] }
        }
        let isRunning = !plan.runningTimers.isEmpty
        let pauseHint = isRunning || !plan.pausedTimers.isEmpty ? ("p", isRunning ? "pause" : "resume") : nil
        return [
            back, KeyBinding("n", "new") { [self] in askForNewTask() },
            KeyBinding(["u"], hint: undoNumbers.isEmpty ? nil : ("u", "undo")) { [self] in try undo() },
            KeyBinding(["U"]) { [self] in try redo() },
            KeyBinding(["p"], hint: pauseHint) { [self] in try setTimerPaused(isRunning) },
            KeyBinding("/", "search") { [self] in askForSearch() },
            KeyBinding("T", "triage") { [self] in open(.triage(plan.timelyTriageKind)) },
            KeyBinding(["?"]) { [self] in list.screen == .keys ? closeScreen() : open(.keys) },
            KeyBinding(["q", .control("c")]) { [self] in hasQuit = true },
        ]
    }

    private var movementBindings: [KeyBinding] {
        let page = layout.listHeight - 1
        let distances: [([TerminalKey], Int)] = [
            (["j", .down], 1), (["k", .up], -1), ([.pageDown, .control("d")], page), ([.pageUp, .control("u")], -page),
            (["G", .end], list.content.rows.count), (["g", .home], -list.content.rows.count),
        ]
        let steps: [(TerminalKey, Int)] = [(.right, 1), (.left, -1)]
        return distances.map { keys, distance in KeyBinding(keys) { [self] in list.moveSelection(by: distance) } }
            + steps.map { key, step in
                KeyBinding([key]) { [self] in if let next = list.screen.stepped(by: step) { replaceScreen(with: next) }
                }
            }
            + Screen.tabs.map { tab in KeyBinding(tab.keys) { [self] in show(tab: tab.screen) } } + [
                KeyBinding([.tab]) { [self] in stepThroughTabs(by: 1) },
                KeyBinding([.backTab]) { [self] in stepThroughTabs(by: -1) },
            ]
    }

    private func stepThroughTabs(by step: Int) {
        let name = Screen.tabs.map(\.name).element(step, placesAfter: lists[0].screen.tabName ?? "")
        if let tab = Screen.tabs.first(where: { $0.name == name }) { show(tab: tab.screen) }
    }

    private func offerPlaces(for tasks: [PlanTask]) {
        func day(_ key: Unicode.Scalar, _ name: String, _ day: Day) -> KeyBinding { answer(key, name, .day(.day(day))) }
        let regions = zip(["1", "2", "3"] as [Unicode.Scalar], Region.timed).map { key, region in
            KeyBinding(key, region.rawValue) { [self] in try move(tasks, to: PlaceRequest(region: region)) }
        }
        let choices = [
            day("t", "today", plan.today), day("m", "tomorrow", plan.today + 1),
            day("w", "weekend", plan.comingWeekend),
            day("n", "next week", plan.startOfNextWeek), answer("b", "Backlog", .later),
            answer("s", "someday", .someday),
        ]
        let mustDo = KeyBinding("!", "Must-Do") { [self] in try move(tasks, to: PlaceRequest(bucket: .mustDo)) }
        let typed = KeyBinding("a", "type a place") { [self] in askForPlace(of: tasks) }
        mode = .menu(title: "Move \(tasks.summary) to", choices + regions + [mustDo, typed])
    }
}
