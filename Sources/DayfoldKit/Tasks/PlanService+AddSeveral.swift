import DayfoldLanguage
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

extension PlanService {
    /// Returns whether a request for a task is in fact for an event over several days, like "Offsite Jan 20-22".
    package func isEvent(_ request: AddRequest) throws -> Bool {
        guard !request.isLiteral, request.routine.isEmpty, (try? request.requireOnlyPartsOfEvents()) != nil else {
            return false
        }
        // The plan's settings hardly affect this, and most lines are ruled out without the cost of reading them.
        let context = PhraseContext(
            now: clock.dateTime(at: clock.instant), settings: Settings(), localeOrder: .dayFirst)
        guard (try? QuickAdd(parsing: request.text, context: context))?.until != nil else { return false }
        return (try? request.parseText(in: try read()))?.describesEvent == true
    }
}
