/// The names that a task is known and grouped by.
///
/// The index keeps these for every line, so a timesheet of many years has no need to parse its tasks.
package struct TaskLabels: Equatable, Sendable {
    package let id: String
    package let title: String
    package let project: String?
    package let tags: [String]

    package init(id: String, title: String, project: String?, tags: [String]) {
        self.id = id
        self.title = title
        self.project = project
        self.tags = tags
    }
}

extension PlanTask {
    package var labels: TaskLabels { TaskLabels(id: id, title: title, project: project, tags: mergedLine.fields.tags) }
}
