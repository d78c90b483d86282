import DayfoldKit
import DayfoldModel
import DayfoldSupport

/// Asks the questions of a triage on the terminal, one key to an answer.
struct TriageDialogue {
    private static let keys = [
        ("t", "today"), ("m", "tomorrow"), ("a", "another day"), ("l", "later"), ("s", "someday"), ("x", "done"),
        ("d", "drop"), ("Enter", "skip"), ("u", "undo"), ("q", "quit"), ("?", "keys"),
    ]

    private let triage: Triage
    private let service: PlanService
    private let environment: ProcessEnvironment
    private let readKey: () -> Character?
    private let initialPlan: PlanSnapshot
    private var plan: PlanSnapshot
    /// For each question that is behind, the number of its answer's change, or nil if it was skipped.
    private var answers: [Int?] = []

    init(
        _ triage: Triage, in plan: PlanSnapshot, service: PlanService, environment: ProcessEnvironment,
        readKey: @escaping () -> Character?
    ) {
        self.triage = triage
        self.service = service
        self.environment = environment
        self.readKey = readKey
        initialPlan = plan
        self.plan = plan
    }

    mutating func run() throws -> CommandOutput {
        show { canvas in
            canvas.drawHeading(of: triage)
            if !triage.items.isEmpty { canvas.flow(Self.keys.map { .bold($0) + " " + .dim($1) }, after: "") }
        }
        var hasQuit = false
        while answers.count < triage.items.count, !hasQuit { hasQuit = try !ask(triage.items[answers.count]) }
        let accepted = hasQuit || triage.kind == .week ? nil : try offerProposal()
        let decidedCount = answers.count { $0 != nil }
        return CommandOutput(
            json: { .null },
            draw: { [triage, initialPlan, plan, load = loadText] canvas in
                if !triage.items.isEmpty {
                    canvas.verbatim("")
                    canvas.line("Decided \(decidedCount) of \(triage.items.count.counting("task")).")
                }
                if let accepted { canvas.announceAccepted(accepted, on: triage.day) }
                let progress = plan.todaysProgress
                if triage.kind == .evening, progress.done > 0 {
                    canvas.line("You finished \(progress.done.counting("task")) today.")
                }
                if triage.kind != .week { canvas.line(load) }
                canvas.draw(Rewards(from: initialPlan, to: plan), in: plan)
            }, warnings: Invocation.warnings(about: plan))
    }

    /// The load of the day that the triage prepares.
    private var loadText: StyledText { plan.loadText(of: triage.day) }

    /// Asks one question until a key settles it. Returns false if the user quits.
    private mutating func ask(_ item: Triage.Item) throws -> Bool {
        // An earlier answer, or another program, may have closed the task.
        guard let task = plan.tasks[item.task.id], task.isOpen else {
            answers.append(nil)
            return true
        }
        show { canvas in
            canvas.verbatim("")
            canvas.justifiedLine(
                .bold("\(answers.count + 1)/\(triage.items.count)") + .dim(" · " + triage.text(of: item.reason)),
                loadText)
            TaskRows([task], in: plan).draw(task, on: &canvas, mark: task.mark)
        }
        let position = answers.count
        while answers.count == position {
            guard let key = readKey()?.lowercased(), key != "q" else { return false }
            do {
                try respond(to: key, about: task)
            } catch {
                let (cause, _) = ErrorWithWarnings.unwrap(error)
                guard !(cause is StaleEditError) else {
                    plan = try service.read()
                    show { $0.line(.styled("It has changed meanwhile.", .warning), after: "   ") }
                    return true
                }
                show { $0.draw(error) }
            }
        }
        return true
    }

    private mutating func respond(to key: String, about task: PlanTask) throws {
        switch key {
        case "t": try save(.day(.day(plan.today)), for: task)
        case "m": try save(.day(.day(plan.today + 1)), for: task)
        case "a": try askForDay(of: task)
        case "l": try save(.later, for: task)
        case "s": try save(.someday, for: task)
        case "x": try save(.done, for: task)
        case "d": try save(.drop, for: task)
        case "u": try undo()
        case "\n", "\r", " ":
            answers.append(nil)
            show { $0.line(.dim("→ skipped"), after: "   ") }
        case "?": show { $0.flow(Self.keys.map { .bold($0) + " " + .dim($1) }, after: "   ") }
        default: _ = environment.standardError.write("\u{7}")
        }
    }

    /// Asks until the day can be used, or the line is empty. Going back to single keys after a typo would take the
    /// letters of the next attempt for answers.
    private mutating func askForDay(of task: PlanTask) throws {
        while true {
            _ = environment.standardError.write("   Which day? ")
            guard let day = environment.readTerminalLine?()?.oneLine, !day.isEmpty else { return }
            do {
                return try save(.day(.phrase(day)), for: task)
            } catch let error as PlanError {
                show { $0.draw(error) }
            }
        }
    }

    private mutating func save(_ answer: Triage.Answer, for task: PlanTask) throws {
        let result = try service.triage(.id(task.id, revision: task.revision), answer: answer)
        plan = result.plan
        answers.append(result.undoNumber)
        let outcome =
            switch answer {
            case .day, .later: plan.name(of: result.value.place)
            case .someday: "someday"
            default: result.value.status.rawValue
            }
        show { canvas in
            canvas.line(.styled("→ " + outcome, .good), after: "   ")
            for warning in result.warnings {
                canvas.line(.styled(warning.message.sentenceCased + ".", .warning), after: "   ")
            }
        }
    }

    /// Goes back to the last question that is still open or that this triage has answered.
    private mutating func undo() throws {
        let previous = answers.indices.last {
            answers[$0] != nil || plan.tasks[triage.items[$0].task.id]?.isOpen == true
        }
        guard let previous else { return show { $0.line(.dim("There is nothing to undo."), after: "   ") } }
        if let number = answers[previous] { plan = try service.undo(number: number).plan }
        answers.removeSubrange(previous...)
        show { $0.line(.dim("→ back to \(triage.items[previous].task.title.quoted)"), after: "   ") }
    }

    private mutating func offerProposal() throws -> ChangeResult<[PlanTask]>? {
        plan = try service.read()
        let proposal = plan.proposal(for: triage.day)
        guard !proposal.items.isEmpty else { return nil }
        show { canvas in
            canvas.verbatim("")
            canvas.draw(proposal, in: plan)
        }
        _ = environment.standardError.write("Plan the day like this? [y/N] ")
        let isAccepted = readKey()?.lowercased() == "y"
        _ = environment.standardError.write(isAccepted ? "yes\n" : "no\n")
        guard isAccepted else { return nil }
        let result = try service.accept(proposal)
        plan = result.plan
        return result
    }

    /// The dialogue goes to standard error, as that of `log` does.
    private func show(_ draw: (inout TerminalCanvas) -> Void) {
        var canvas = TerminalCanvas(environment.standardError, environment: environment)
        draw(&canvas)
        canvas.flush()
    }
}

extension PlanSnapshot {
    /// Returns text such as `Today: 4h planned, 2h left`.
    func loadText(of day: Day) -> StyledText {
        let overview = DayOverview(self, on: day)
        return .styled(overview.loadText, overview.load.plannedMinutes > overview.load.freeMinutes ? .bad : .dim)
    }
}
