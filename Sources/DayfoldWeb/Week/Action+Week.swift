import DayfoldKit
import DayfoldModel

extension Action {
    static let week = [
        // This is where a drag, a key or a form has put something: at a time, on a day, or in the Backlog.
        Action("week/place") { context in
            switch context.values["kind"] {
            case "task": try context.placeTask()
            case "pin": try context.placePinnedBlock()
            case "suggestion": try context.placeSuggestion()
            case "event": try context.placeEvent()
            default: throw PlanError.noSuchPage
            }
        },
        Action("schedule/accept") { context in
            try context.withCurrentPlan { plan, service in
                let days = try plan.parseScheduleDays([context.values["from"], context.values["to"]])
                let result = try service.acceptSchedule(for: days)
                return context.reply(to: result, saying: "Pinned \(result.value.count.counting("block"))")
            }
        },
        Action("schedule/way-out") { context in
            try context.withCurrentPlan { plan, service in
                let schedule = plan.schedule()
                let text = context.values["text"]
                guard let wayOut = schedule.waysOut.first(where: { schedule.text(of: $0) == text }) else {
                    throw StaleEditError(changed: "the schedule")
                }
                return context.reply(to: try service.apply(wayOut), saying: "Done: " + text)
            }
        },
    ]
}

extension ActionContext {
    private var day: DayInput { .phrase(values["day"]) }
    private var goesToBacklog: Bool { values["region"] == "backlog" }

    /// Returns a range if the request has an end or a length, and otherwise only its start, if it has one.
    private func time() throws -> String? {
        guard let text = values[nonEmpty: "start"] else { return nil }
        if let end = values[nonEmpty: "end"] { return "\(text)-\(end)" }
        guard let length = values[nonEmpty: "minutes"] else { return text }
        return try TimeRange.parse(start: text, minutes: length).description
    }

    fileprivate func placeTask() throws -> ActionResponse {
        guard let time = try time() else {
            return try decide(goesToBacklog ? .later : .day(day), about: .task(values.shownItem()))
        }
        let result = try service.planTask(values.shownItem(), at: time, on: day)
        return reply(
            to: result,
            saying:
                "Planned \(result.value.title.quoted) \(try result.plan.phrase(on: result.plan.day(day))) at \(time)")
    }

    fileprivate func placePinnedBlock() throws -> ActionResponse {
        guard !goesToBacklog else {
            let result = try service.removeBlock(values.shownItem())
            return reply(to: result, saying: "Unpinned \(result.value.title.quoted)")
        }
        return reply(toBlock: try service.moveBlock(values.shownItem(), on: nil, to: time(), on: day), verb: "Moved")
    }

    fileprivate func placeSuggestion() throws -> ActionResponse {
        guard let time = try time() else { return .nothingChanged }
        return reply(toBlock: try service.addBlock(for: values["subject"], at: time, on: day), verb: "Pinned")
    }

    fileprivate func placeEvent() throws -> ActionResponse {
        guard !goesToBacklog else { throw PlanError("an event cannot be in the Backlog", help: "drop it on a day") }
        var changes = EventChanges(day: day)
        changes.details.fields[.time] = try time()
        let result = try service.updateEvent(values.shownItem(), changes)
        let day = result.value.days.lowerBound
        return reply(
            to: result,
            saying:
                "Moved \(result.value.title.quoted) to \(result.plan.name(of: day)), \(result.value.timeText(on: day))")
    }

    private func reply(toBlock result: ChangeResult<PinnedBlock>, verb: String) -> ActionResponse {
        let block = result.value
        return reply(
            to: result, saying: "\(verb) \(block.title.quoted), \(result.plan.name(of: block.day)) \(block.timeRange)")
    }
}
