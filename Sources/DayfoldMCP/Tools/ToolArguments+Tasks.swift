import DayfoldKit
import DayfoldModel

extension Parameter {
    static let task = Parameter("task", .text, "The task's id").required
    static let tasks = Parameter("tasks", .texts, "The ids of the tasks").required

    static let place = [
        Parameter("day", .text, "The day to plan it for, such as 2026-12-28 or \"next friday\""),
        Parameter("region", .choice(Region.words + ["backlog"]), "The part of the day, or the Backlog for no day"),
        Parameter("bucket", .choice(Bucket.words), "Its weight in that part of the day"),
    ]

    static let taskFields = TaskField.offered.map { Parameter($0.rawValue, .text, $0.definition.help) }
}

extension TaskField {
    /// Tags and prerequisites are lists, and `log_time` records time.
    fileprivate static let offered = editable(except: .tag, .after, .spent)
}

/// A task is named only by its exact id, so that an assistant's guess cannot match another task.
extension ToolArguments {
    func task(in plan: PlanSnapshot) throws -> PlanTask { try plan.task(withExactID: text(Parameter.task.name)) }

    func tasks(in plan: PlanSnapshot) throws -> TaskSelection {
        .each(try texts(Parameter.tasks.name).map { .id(try plan.task(withExactID: $0).id) })
    }

    /// Returns the tasks of a list of ids in the form in which `TaskChanges` takes prerequisites.
    func prerequisites(_ name: String, in plan: PlanSnapshot) throws -> [String] {
        try texts(name).map { "^" + (try plan.task(withExactID: $0).id) }
    }

    func place() throws -> PlaceRequest {
        try PlaceRequest(day: day(), regionWord: self["region"], bucketWord: self["bucket"])
    }

    var taskFields: FieldChanges<TaskField> {
        let pairs = TaskField.offered.compactMap { field in self[field.rawValue].map { (field, $0) } }
        return FieldChanges(texts: Dictionary(uniqueKeysWithValues: pairs))
    }
}

extension PlanSnapshot {
    fileprivate func task(withExactID id: String) throws(PlanError) -> PlanTask {
        guard let task = try? task(.id(id)) else {
            throw PlanError("no task has the id \(id.quoted)", help: "find the task's whole id with search")
        }
        return task
    }
}
