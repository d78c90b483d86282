/// The handler of one POST route.
struct Action: Sendable {
    typealias Handler = @Sendable (ActionContext) throws -> ActionResponse

    /// Every action, by its path.
    static let all: [String: Action] = {
        let groups = [
            timeLog, timers, projects,
            tasks, subtasks, routines, events, habits, countdowns, settings, importExport, reminders, general,
            away, week, triage,
        ]
        return Dictionary(uniqueKeysWithValues: groups.joined().map { ($0.path, $0) })
    }()

    let path: String
    let run: Handler

    /// Creates an action whose request is a form.
    init(_ name: String, run: @escaping Handler) {
        path = "do/" + name
        self.run = run
    }

    /// Creates an action whose request body is a file.
    init(upload name: String, run: @escaping Handler) {
        path = "upload/" + name
        self.run = run
    }
}
