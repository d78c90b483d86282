import DayfoldKit
import DayfoldModel
import DayfoldSupport

/// Asks about each open habit of a day. Every answer is a change of its own, so stopping halfway loses nothing.
struct InteractiveHabitLogger {
    private enum Response {
        case changed(ChangeResult<HabitStatus>)
        case leftOpen, quit
    }

    private let invocation: Invocation
    private let service: PlanService
    private let initialPlan: PlanSnapshot
    private let day: Day

    private var environment: ProcessEnvironment { invocation.environment }

    init(_ invocation: Invocation, day: DayInput?) throws {
        self.invocation = invocation
        service = try invocation.service()
        initialPlan = try service.read()
        self.day = try initialPlan.pastDay(day)
    }

    func run() throws -> CommandOutput {
        let habits = initialPlan.habits(on: day)
        let open = habits.filter(\.isOpen)
        let results = open.isEmpty ? [] : try ask(aboutEach: open)
        let plan = results.last?.plan ?? initialPlan
        return CommandOutput(
            json: { results.map(\.value).json },
            draw: { canvas in
                if invocation.isDryRun { return canvas.draw(diff: results.flatMap(\.diff)) }
                guard !habits.isEmpty else { return canvas.drawNoHabitsHint() }
                let score = plan.dayScore(on: day)
                let lead: StyledText = open.isEmpty ? "Nothing is open\(plan.suffix(for: day))" : ""
                let progress = TerminalCanvas.progress(done: score.doneCount, total: score.dueCount)
                canvas.line([lead, progress, score.verdict(isToday: day == plan.today)].joined(by: " · "))
                canvas.draw(Rewards(from: initialPlan, to: plan), in: plan)
            }, warnings: results.flatMap(\.warnings).map(\.commandLineText) + Invocation.warnings(about: plan))
    }

    private func ask(aboutEach habits: [HabitStatus]) throws -> [ChangeResult<HabitStatus>] {
        guard environment.readTerminalLine != nil else {
            throw UsageError(
                "log needs a HABIT where there is no terminal to ask in",
                help: "still open: \(habits.map(\.habit.name).joinedAsList(conjunction: "and"))")
        }
        let skipHint = day == initialPlan.today ? "s skips it, " : ""
        show { canvas in
            canvas.line(.bold("\(habits.count.counting("habit")) open\(initialPlan.suffix(for: day))"))
            canvas.line(.dim("Type an amount, or y for done. Enter leaves it open, \(skipHint)q stops."))
        }
        var results: [ChangeResult<HabitStatus>] = []
        for status in habits {
            let response = try ask(about: status)
            if case .quit = response { break }
            if case .changed(let result) = response { results.append(result) }
        }
        show { $0.verbatim("") }
        return results
    }

    /// Repeats the question until it gets an answer that can be used.
    private func ask(about status: HabitStatus) throws -> Response {
        show { canvas in
            canvas.verbatim("")
            canvas.line(status.summaryLine)
            if let hint = status.hint { canvas.line(.dim(hint), after: "    ") }
        }
        while true {
            _ = environment.standardError.write(status.takesYesOrNo ? "    Done? [y/N] " : "    How much? ")
            let answer = environment.readTerminalLine?()?.oneLine
            // The terminal echoes no line break at the end of input.
            if answer == nil { _ = environment.standardError.write("\n") }
            guard let answer, !["q", "quit"].contains(answer.folded) else { return .quit }
            guard !["", "n", "no"].contains(answer.folded) else { return .leftOpen }
            do {
                let result = try record(answer, for: status.habit)
                show { $0.line(result.value.summaryLine) }
                return .changed(result)
            } catch let error as PlanError {
                show { $0.draw(error) }
            }
        }
    }

    private func record(_ answer: String, for habit: Habit) throws -> ChangeResult<HabitStatus> {
        if ["s", "skip"].contains(answer.folded) { return try service.skipHabit(.matching(habit.name), on: .day(day)) }
        // A "y" for done must not add to something that has a maximum.
        let meansMinimum =
            habit.type != .yesNo && habit.terms(on: day).maximum == nil && ["y", "yes"].contains(answer.folded)
        var request = HabitLogRequest(.matching(habit.name), amount: meansMinimum ? nil : answer, on: .day(day))
        request.completesDay = meansMinimum
        return try service.logHabit(request)
    }

    /// The dialogue goes to standard error, so that standard output has only the result of `--json`.
    private func show(_ draw: (inout TerminalCanvas) -> Void) {
        var canvas = TerminalCanvas(environment.standardError, environment: environment)
        draw(&canvas)
        canvas.flush()
    }
}
