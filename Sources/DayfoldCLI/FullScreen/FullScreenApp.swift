import DayfoldKit
import DayfoldModel
import DayfoldSupport

/// The state and the event loop of `dayfold ui`. Its extensions hold the keys, the changes and the drawing.
final class FullScreenApp {
    /// What the keys are for.
    enum Mode {
        case browsing
        case menu(title: String, [KeyBinding])
        case prompt(Prompt)
    }

    private static let pollMilliseconds = 200

    let livePlan: LivePlan
    let terminal: any FullScreenTerminal
    let environment: ProcessEnvironment
    let colors: ColorDepth
    /// The plan as it is shown, in this device's context.
    private(set) var plan: PlanSnapshot
    /// The screen of the open tab, and then each that was opened from it. There is always at least one.
    private(set) var lists: [ScreenList] = []
    var mode = Mode.browsing
    /// The lines above the keys, which stay until the next key.
    var message: [StyledText] = []
    var markedTaskIDs: Set<String> = []
    var undoNumbers: [Int] = []
    var redoNumbers: [Int] = []
    var hasQuit = false
    /// This explains where a task is scheduled. It takes a while to compute, so that waits for a pause between keys.
    private(set) var schedule: WorkSchedule?
    private var painter = FramePainter()
    private var clickTargets: [ClickTarget] = []
    private var lastChangingClick: (row: Int, pausesSince: Int)?
    private var shownRevision = ""

    init(_ livePlan: LivePlan, on terminal: any FullScreenTerminal, environment: ProcessEnvironment) {
        self.livePlan = livePlan
        self.terminal = terminal
        self.environment = environment
        colors = environment.terminalColorDepth
        livePlan.refresh()
        plan = livePlan.service.applyingContext(to: livePlan.plan)
        shownRevision = revision
        show(tab: .day(offset: 0))
        message = Invocation.warnings(about: plan).map { .styled($0, .warning) }
    }

    var service: PlanService { livePlan.service.askingAboutForgottenTimers }

    var isBrowsing: Bool { if case .browsing = mode { true } else { false } }

    var list: ScreenList {
        get { lists[lists.count - 1] }
        set { lists[lists.count - 1] = newValue }
    }

    func run() {
        draw()
        while !hasQuit {
            var event = terminal.nextEvent(within: Self.pollMilliseconds)
            let isIdle = event == nil
            if isIdle { lastChangingClick?.pausesSince += 1 }
            // Keys that have been typed ahead are handled before anything is drawn.
            while let current = event, !hasQuit {
                handle(current)
                event = terminal.nextEvent(within: 0)
            }
            let hasChanged = followFiles()
            let needsSchedule = isIdle && schedule == nil && list.selectedRow?.task?.isOpen == true
            if needsSchedule { schedule = plan.schedule() }
            if !isIdle || hasChanged || needsSchedule || !plan.runningTimers.isEmpty { draw() }
        }
    }

    // MARK: Screens

    func show(tab screen: Screen) {
        lists = []
        open(screen)
    }

    func open(_ screen: Screen) {
        markedTaskIDs = []
        lists.append(ScreenList(screen, content: content(of: screen)))
    }

    func replaceScreen(with screen: Screen) {
        lists.removeLast()
        open(screen)
    }

    func closeScreen() {
        guard lists.count > 1 else { return }
        markedTaskIDs = []
        lists.removeLast()
        reload(keepsSelectedTask: true)
    }

    private func content(of screen: Screen) -> ScreenContent {
        ScreenBuilder(
            plan: plan, width: layout(of: screen).listWidth - ListRow.gutterWidth, colors: colors, schedule: schedule
        )
        .content(of: screen)
    }

    // MARK: Following the files

    /// This changes with the files, and every minute.
    private var revision: String { "\(livePlan.version) \(livePlan.plan.now.wallSeconds / 60)" }

    /// Returns whether anything has changed.
    private func followFiles() -> Bool {
        livePlan.refresh(unlessJustChanged: true)
        guard revision != shownRevision else { return false }
        let earlier = plan
        reload(keepsSelectedTask: true)
        let problems = plan.pressingDiagnostic(since: earlier)
        if problems != nil { message = Invocation.warnings(naming: problems).map { .styled($0, .warning) } }
        return true
    }

    /// Shows the latest plan. After the user's own change, the selection passes on from a row that has gone. After any
    /// other it must not, as the next key would then act on a task that the user has not chosen.
    func reload(keepsSelectedTask: Bool) {
        if revision != shownRevision { schedule = nil }
        shownRevision = revision
        let earlier = plan
        plan = livePlan.service.applyingContext(to: livePlan.plan)
        var content = content(of: list.screen)
        if keepsSelectedTask, let selected = list.selectedRow, content.index(of: selected) == nil,
            let task = selected.task.flatMap({ plan.tasks[$0.id] })
        {
            content.rows += [.blank, .heading("No longer in this list"), ListRow(task, in: plan, showsPlace: true)]
        }
        if keepsSelectedTask, let task = list.selectedRow?.task, plan.hasPassedIDOn(from: task, in: earlier) {
            list.deselect()
        }
        list.update(to: content, passesSelectionOn: !keepsSelectedTask)
        let markedCount = markedTaskIDs.count
        markedTaskIDs.formIntersection(content.rows.compactMap(\.task?.id))
        if markedTaskIDs.count < markedCount {
            message = [
                .styled("\((markedCount - markedTaskIDs.count).counting("selected task")) left this list.", .warning)
            ]
        }
        if case .prompt(let prompt) = mode { prompt.outdatePreview() }
    }

    // MARK: Events

    private func handle(_ event: TerminalEvent) {
        switch event {
        case .end: hasQuit = true
        case .suspend, .key(.control("z")): withoutTerminal { terminal.stopProcess() }
        case .resize, .key(.control("l")):
            painter = FramePainter()
            reload(keepsSelectedTask: true)
        case .key(let key) where layout.isTooSmall: hasQuit = key == .control("c") || (key == "q" && isBrowsing)
        case .key(let key): perform { try handle(key) }
        case .paste(let text): perform { try paste(text) }
        case .scroll(let steps): if isBrowsing { list.moveSelection(by: steps) }
        case .click(let row, let column): handleClick(row: row, column: column)
        }
    }

    /// The second half of a double click is ignored after a change, because another row may be under the pointer by then.
    private func handleClick(row: Int, column: Int) {
        guard lastChangingClick?.row != row || lastChangingClick?.pausesSince ?? .max >= 2,
            let target = clickTargets.last(where: { $0.row == row && $0.columns.contains(column) })
        else { return }
        let version = livePlan.version
        perform(target.action)
        lastChangingClick = livePlan.version == version ? nil : (row, 0)
    }

    private func handle(_ key: TerminalKey) throws {
        if let binding = bindings.first(where: { $0.keys.contains(key) }) { return try binding.action() }
        if case .prompt(let prompt) = mode { try prompt.edit { try $0.apply(key) } }
    }

    /// Outside a prompt, pasted text starts a new task.
    private func paste(_ text: String) throws {
        if isBrowsing { askForNewTask() }
        if case .prompt(let prompt) = mode { try prompt.edit { try $0.insert(text) } }
    }

    private func perform(_ action: () throws -> Void) {
        message = []
        do { try action() } catch { report(error) }
    }

    /// Lends the terminal to the shell or to an editor.
    func withoutTerminal(_ work: () throws -> Void) rethrows {
        terminal.leave()
        defer {
            terminal.enter()
            painter = FramePainter()
        }
        try work()
    }

    private func draw() {
        let frame = frame()
        clickTargets = frame.clickTargets
        let text = painter.changes(toShow: frame, colors: colors)
        if !text.isEmpty { terminal.write(text) }
    }
}
