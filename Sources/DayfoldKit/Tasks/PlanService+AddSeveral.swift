import DayfoldModel
import DayfoldSupport

extension PlanService {
    private static let maxTasksAtOnce = 100

    /// Adds tasks as one change, and returns them. Those that go to the project's file go to the end of `section`.
    package func addTasks(_ requests: [AddRequest], in section: SectionReference? = nil) throws -> ChangeResult<
        [AddedTask]
    > {
        guard (1...Self.maxTasksAtOnce).contains(requests.count) else {
            throw PlanError("from 1 to \(Self.maxTasksAtOnce) lines can be added at once", help: "import a longer list")
        }
        return try change { transaction in
            let added = try requests.map { request in
                do {
                    return try transaction.addTask(request, in: section)
                } catch let error as PlanError {
                    guard requests.count > 1 else { throw error }
                    throw PlanError("in the line \(request.text.quoted): \(error.message)", help: error.remedies)
                }
            }
            if added.count > 1 { transaction.label = "add \(added.count) tasks" }
            transaction.warnAboutDeadlines(afterChanging: added.map(\.task))
            return added
        }
    }
}

extension PlanTransaction {
    fileprivate mutating func addTask(_ request: AddRequest, in section: SectionReference?) throws -> AddedTask {
        let added = try addTask(request)
        let ownLabel = label
        if let section, added.task.line.file.project != nil { try put(added.task, in: section, before: nil) }
        try applyEdits()
        if request.isDone, added.routine == nil { _ = try mark([plan.task(.id(added.task.id))], as: .done) }
        label = ownLabel
        return added
    }
}
