import DayfoldFormat
import DayfoldModel
import DayfoldStore
import DayfoldSupport

/// All of one project: its file, heading by heading, and its tasks in other files.
public struct ProjectOverview: Sendable {
    /// A heading of the project's file, with what follows it up to the next heading.
    public struct Section: Sendable {
        /// The heading's text, or nil for the start of the file.
        public let heading: String?
        /// The heading's level, from 1 to 6, or 0 for the start of the file.
        public let level: Int
        /// The lines of Markdown that belong to no task.
        public let notes: [String]
        /// The tasks, open and closed, in file order.
        public let tasks: [PlanTask]
        /// The lines of `notes` that are above the first task.
        package let introduction: [String]
        /// Its position among all sections of the project, including the empty ones.
        package let index: Int
    }

    /// How the project stands.
    public let summary: ProjectSummary
    /// The path of its file from the plan folder, or nil if only tasks name the project.
    public let path: String?
    /// The parts of its file that are not empty.
    public let sections: [Section]
    /// The open tasks that are planned for today or a later day, in display order.
    public let planned: [PlanTask]
    /// The open tasks of the Backlog whose lines are in another file, such as those that a past day left unfinished.
    public let unfinished: [PlanTask]
    /// The other tasks whose lines are in another file, which are closed or from before `backlog_since`.
    public let past: [PlanTask]

    init(_ summary: ProjectSummary, in plan: PlanSnapshot) {
        self.summary = summary
        path = summary.files.first?.path
        let tasksByFile = Dictionary(grouping: summary.tasks, by: \.line.file)
        let parts = summary.files.flatMap { file in file.parsed.sections.map { (file: file, section: $0) } }
        let tasksByLine = tasksByFile.mapValues { Dictionary(grouping: $0, by: \.line.index) }
        sections = parts.enumerated().map { index, part in
            let (file, section) = part
            // A line that a moved task has left behind is not that task's primary line, and so is not listed.
            return Section(
                heading: section.heading?.name, level: section.heading?.level ?? 0, notes: section.notes,
                tasks: section.tasks.flatMap { tasksByLine[file.file]?[$0.index] ?? [] },
                introduction: file.parsed.introduction(of: section), index: index)
        }.filter { $0.heading != nil || !$0.notes.isEmpty || !$0.tasks.isEmpty }
        let elsewhere = summary.tasks.filter { $0.line.file.project == nil }
        let open = elsewhere.filter(plan.tasks.isPending)
        planned = plan.tasks.sortedForDisplay(open.filter { $0.place != .backlog })
        unfinished = open.filter { $0.place == .backlog }
        past = elsewhere.filter { !plan.tasks.isPending($0) }.reversed()
    }

    /// Every task, in the order in which a view shows them.
    public var tasks: [PlanTask] { planned + unfinished + sections.flatMap(\.tasks) + past }
}

extension PlanSnapshot {
    /// Returns the project with this name, or else the only one whose name has these words.
    public func project(matching name: String) throws -> ProjectOverview {
        let summary =
            try projectSummary(named: name)
            ?? projectSummaries(includingArchived: true).uniqueElement(
                named: name, noun: "project", listing: .listProjects, by: \.name)
        return ProjectOverview(summary, in: self)
    }

    /// Returns the project with this whole name, in any letter case, or nil if there is none.
    public func project(named name: String) -> ProjectOverview? {
        projectSummary(named: name).map { ProjectOverview($0, in: self) }
    }

    package func json(of project: ProjectOverview) -> JSON {
        let sections = project.sections.map { section in
            JSON([
                "heading": section.heading, "level": section.level, "notes": Self.text(of: section.notes),
                "tasks": section.tasks.map(\.id),
            ])
        }
        let notes = project.sections.first { $0.heading == nil }.flatMap { Self.text(of: $0.notes) }
        return json(of: project.summary).adding([
            "file": project.path, "notes": notes, "sections": sections, "tasks": project.tasks.map(json(of:)),
        ])
    }
}
