import DayfoldKit
import DayfoldModel
import DayfoldSupport

extension Command {
    static let filterCommands = [
        filters, saveFilter, removing(.filter, area: .see, operand: "NAME", example: "pressing"), context, suggest,
    ]

    private static let searchFilter = Option("filter", "FILTER", help: "Only among the tasks that the filter finds")
    private static let pastSearches = Option("history", help: "List what this device has searched and filtered for")
    private static let forget = Option("forget", help: "Delete that history")
    private static let maxSuggestions = 20

    static let search = Command(
        name: "search", area: .see, operands: ["[TEXT...]"], summary: "Find tasks by their titles, notes and subtasks",
        details: "It looks at open and closed tasks, blind to letter case and accents. "
            + "Every word must be there; double quotes keep words together.",
        options: [searchFilter, pastSearches, forget, .noContext],
        examples: ["search budget", "search '\"project proposal\"' --filter status:open", "search --history"]
    ) { invocation in
        let arguments = invocation.arguments
        let text = arguments.text()
        let isAboutHistory = arguments.has(pastSearches) || arguments.has(forget)
        guard text.oneLine.isEmpty == isAboutHistory else {
            throw UsageError("search needs TEXT, or else --history or --forget", in: arguments.command)
        }
        let service = try invocation.service()
        if arguments.has(forget) { try service.clearSearchHistory() }
        if isAboutHistory {
            let history = service.searchHistory
            return CommandOutput(json: { history.json }, draw: { $0.draw(history) })
        }
        let plan = try invocation.readInContext()
        let filter = try plan.parseFilter(arguments[searchFilter] ?? "")
        let hits = plan.search(text, within: filter)
        service.recordSearch(.search, text)
        let tags = hits.isEmpty ? text.words.filter { $0.hasPrefix("#") }.compactMap { try? plan.parseFilter($0) } : []
        return invocation.narrowedView(
            of: plan, json: { hits.map { plan.json(of: $0.task) }.json },
            unknownNames: plan.unknownNames(in: .all([filter] + tags))
        ) { $0.draw(hits, in: plan) }
    }

    private static let filters = Command(
        name: "filter", area: .see, summary: "List the saved filters", examples: ["filter"]
    ) { invocation in
        try invocation.view(\.settings.filters, json: { filters, _ in filters }) { canvas, filters, _ in
            let example = "dayfold filter save pressing 'priority:high or due:..friday'"
            if filters.isEmpty { canvas.line(.dim("No saved filters yet. Save one: \(example)")) }
            canvas.table(filters.map { [.styled("@" + $0.name, .accent), .plain($0.text)] }, indent: 0)
        }
    }

    private static let saveFilter = Command(
        name: "filter save", area: .see, operands: ["NAME", "FILTER..."], summary: "Save a filter, to use as @NAME",
        details: "Days in it are read each time that it is used. Up to \(SavedFilter.limit) can be saved.",
        examples: ["filter save week 'priority:high and due:this-week'"], writes: true
    ) { invocation in
        let arguments = invocation.arguments
        let result = try invocation.service().saveFilter(named: arguments.operands[0], text: arguments.text(from: 1))
        return invocation.reply(to: result, json: { filter, _ in filter }) { canvas, result in
            canvas.line("Saved. Use it like this: dayfold list " + .bold("@" + result.value.name))
        }
    }

    private static let suggest = Command(
        name: "suggest", area: .see, operands: ["[TEXT...]"],
        summary: "Complete a search or a filter, from what you use most",
        examples: ["suggest", "suggest '#w'", "suggest 'priority:high due:'"]
    ) { invocation in
        let history = try invocation.service().searchHistory
        return try invocation.view(
            { Array($0.searchCompletions(for: invocation.arguments.text(), history: history).prefix(maxSuggestions)) },
            json: { completions, _ in completions }
        ) { canvas, completions, _ in
            for completion in completions { canvas.unwrappedLine(.plain(completion)) }
        }
    }
}

extension TerminalCanvas {
    fileprivate mutating func draw(_ history: [PastSearch]) {
        if history.isEmpty { line(.dim("The search history is empty.")) }
        table(history.map { [.dim($0.kind.rawValue), .dim("\($0.count)×"), .plain($0.text)] }, indent: 0)
    }

    fileprivate mutating func draw(_ hits: [SearchHit], in plan: PlanSnapshot) {
        if hits.isEmpty {
            line(
                .dim(
                    "No task \(plan.context == nil ? "" : "of this context ")has that in its title, notes or subtasks.")
            )
        }
        let rows = TaskRows(hits.map(\.task), in: plan)
        for hit in hits {
            rows.draw(hit.task, on: &self, suffix: .dim("· " + (hit.task.place.day.map(plan.name(of:)) ?? "Backlog")))
            for excerpt in hit.excerpts { line(.dim(excerpt).truncated(to: 200), after: .spaces(rows.indent + 2)) }
        }
    }
}
