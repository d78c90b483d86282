import DayfoldLanguage
import DayfoldModel
import DayfoldSupport

extension PlanService {
    private static let maxLinesAtOnce = 100

    /// Adds what some typed lines describe, as one change. A line becomes a task, unless it describes an event over
    /// several days, like "Offsite Jan 20-22". Tasks that go to the project's file go to the end of `section`.
    package func quickAdd(_ requests: [AddRequest], in section: SectionReference? = nil) throws -> ChangeResult<
        [AddedItem]
    > {
        guard (1...Self.maxLinesAtOnce).contains(requests.count) else {
            throw PlanError("from 1 to \(Self.maxLinesAtOnce) lines can be added at once", help: "import a longer list")
        }
        return try change { transaction in
            let added = try requests.map { request in
                do {
                    return try transaction.quickAdd(request, in: section)
                } catch let error as PlanError {
                    guard requests.count > 1 else { throw error }
                    throw PlanError("in the line \(request.text.quoted): \(error.message)", help: error.remedies)
                }
            }
            if added.count > 1 { transaction.label = "add " + added.summary }
            transaction.warnAboutDeadlines(afterChanging: added.compactMap(\.task))
            return added
        }
    }

    package func quickAdd(_ request: AddRequest, in section: SectionReference? = nil) throws -> ChangeResult<AddedItem>
    {
        try quickAdd([request], in: section).map { $0[0] }
    }
}

extension PlanTransaction {
    fileprivate mutating func quickAdd(_ request: AddRequest, in section: SectionReference?) throws -> AddedItem {
        guard !describesEvent(request) else {
            let added = try addEvent(request)
            warnAboutPinnedBlocks(collidingWith: added.event)
            return .event(added.event)
        }
        let added = try addTask(request)
        let ownLabel = label
        if let section, added.task.line.file.project != nil { try put(added.task, in: section, before: nil) }
        try applyEdits()
        if request.pastedCheckbox == .done, added.routine == nil {
            _ = try mark([plan.task(.id(added.task.id))], as: .done)
        }
        label = ownLabel
        return .task(added)
    }

    private func describesEvent(_ request: AddRequest) -> Bool {
        !request.isLiteral && request.pastedCheckbox == nil && request.routine.isEmpty
            && (try? request.requireOnlyPartsOfEvents()) != nil
            && (try? request.parseText(in: plan))?.describesEvent == true
    }
}
