import DayfoldKit
import DayfoldModel
import DayfoldSupport

/// A use case that an assistant can call.
struct Tool: Sendable {
    enum Effect {
        case none
        /// It only adds to the plan.
        case adds
        case changes
    }

    private static let dryRun = Parameter("dry_run", .flag, "Write nothing, and return the diff of the files instead")

    let name: String
    private let description: String
    let parameters: [Parameter]
    private let effect: Effect
    let run: @Sendable (ToolArguments, PlanService) throws -> JSON

    /// Returns a tool that answers with an object. Its service cannot write.
    static func view(
        _ name: String, _ description: String, _ parameters: [Parameter],
        answer: @escaping @Sendable (ToolArguments, PlanSnapshot, PlanService) throws -> JSON
    ) -> Tool {
        Tool(name: name, description: description, parameters: parameters, effect: .none) { arguments, service in
            let plan = try service.read()
            let problem = plan.pressingDiagnostic(since: nil).map(\.diagnostic).map {
                "\($0.file), line \($0.line): \($0.reason.message). The user can run \"dayfold check\"."
            }
            return try answer(arguments, plan, service.dryRun).adding(["problem_in_files": problem])
        }
    }

    /// Returns a tool that makes one change. It takes a dry run, and returns the number by which it can be undone.
    static func change<Value, Output: JSONValue & Sendable>(
        _ name: String, _ effect: Effect, _ description: String, _ parameters: [Parameter],
        apply: @escaping @Sendable (ToolArguments, PlanService) throws -> ChangeResult<Value>,
        json: @escaping @Sendable (Value, PlanSnapshot) -> Output
    ) -> Tool {
        Tool(name: name, description: description, parameters: parameters + [dryRun], effect: effect) {
            arguments, service in
            let isDryRun = arguments.isSet(dryRun.name)
            let result = try apply(arguments, isDryRun ? service.dryRun : service)
            return JSON([
                "written": result.didChange && !isDryRun, "undo": result.undoNumber,
                "warnings": result.warnings.map(\.assistantText), "result": json(result.value, result.plan),
                "diff": isDryRun ? result.diff.joined(separator: "\n") : nil,
            ])
        }
    }

    /// The tool's entry in the answer to `tools/list`.
    var definition: JSON {
        let inputSchema = JSON([
            "type": "object", "properties": JSON.object(parameters.map { ($0.name, $0.schema) }),
            "required": parameters.filter(\.isRequired).map(\.name), "additionalProperties": false,
        ])
        let hints = JSON([
            "readOnlyHint": effect == .none, "destructiveHint": effect == .changes, "openWorldHint": false,
        ])
        let definition = JSON([
            "name": name, "title": String(name.map { $0 == "_" ? " " : $0 }).sentenceCased, "description": description,
            "inputSchema": inputSchema, "annotations": hints,
        ])
        return effect == .none ? definition : definition.adding(["outputSchema": Self.schemaOfChanges])
    }

    private static var schemaOfChanges: JSON {
        let properties = [
            Parameter("written", .flag, "Whether any file has changed"),
            Parameter("undo", .number, "The number to give to the tool undo"),
            Parameter("warnings", .texts, "What the user should hear about"),
            Parameter("diff", .text, "What a dry run would write"),
        ].map { ($0.name, $0.schema) }
        let result = ("result", JSON(["description": "What was changed, as it now is"]))
        return JSON(["type": "object", "properties": JSON.object(properties + [result]), "required": ["written"]])
    }
}
