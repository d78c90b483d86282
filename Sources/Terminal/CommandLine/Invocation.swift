import PlanModel
import Planning
import Platform

/// What a running command works with. Its `view` and `change` give every command the same warnings and dry run.
struct Invocation {
    let arguments: Arguments
    let host: Host

    var isDryRun: Bool { arguments.has(.dryRun) }

    func planner() throws -> Planner { try Planner(folder: arguments[.dir], host: host) }

    func view<Value>(
        _ compute: (Plan) throws -> Value, json: @escaping (Value, Plan) -> any JSONValue,
        draw: @escaping (inout Screen, Value, Plan) -> Void
    ) throws -> Reply {
        let plan = try planner().read()
        let value = try compute(plan)
        return Reply(
            json: { json(value, plan).json }, draw: { draw(&$0, value, plan) }, warnings: Self.warnings(about: plan))
    }

    func change<Value>(
        _ action: (inout Draft) throws -> Value, json: @escaping (Value, Plan) -> any JSONValue,
        draw: @escaping (inout Screen, Outcome<Value>) -> Void
    ) throws -> Reply {
        reply(to: try planner().change(dryRun: isDryRun, action), json: json, draw: draw)
    }

    /// A change whose result has its own JSON.
    func changeValue<Value: JSONValue>(
        _ action: (inout Draft) throws -> Value, draw: @escaping (inout Screen, Outcome<Value>) -> Void
    ) throws -> Reply {
        try change(action, json: { value, _ in value }, draw: draw)
    }

    func reply<Value>(
        to outcome: Outcome<Value>, json: @escaping (Value, Plan) -> any JSONValue,
        draw: @escaping (inout Screen, Outcome<Value>) -> Void
    ) -> Reply {
        Reply(
            json: { json(outcome.value, outcome.plan).json },
            draw: { [isDryRun] screen in
                if isDryRun { screen.draw(diff: outcome.diff) } else { draw(&screen, outcome) }
            }, warnings: outcome.notices + Self.warnings(about: outcome.plan))
    }

    /// Goes on only with `--yes`, in a dry run, or after a yes from the terminal.
    func confirm(_ question: String) throws(Refusal) {
        guard !arguments.has(.yes), !isDryRun else { return }
        guard let readAnswer = host.readAnswer else {
            throw Refusal("this needs a yes: \(question)", help: "run it again with --yes")
        }
        _ = host.errors.write(Styled.plain(question + " [y/N] ").rendered(colors: .none))
        guard ["y", "yes"].contains(readAnswer()?.oneLine.folded) else {
            throw Refusal("nothing was changed", help: "answer y to go on")
        }
    }

    static func warnings(about plan: Plan) -> [String] {
        guard let (problem, count) = plan.worstProblem else { return [] }
        let more = count > 1 ? "and \(count - 1) more; " : ""
        return [
            "\(problem.file):\(problem.line):\(problem.column): \(problem.reason.message) (\(more)see \"dayfold check\")"
        ]
    }
}
