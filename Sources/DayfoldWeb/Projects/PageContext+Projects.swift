import DayfoldKit
import DayfoldModel
import DayfoldSupport

/// Returns the address of a project's page.
func projectPath(_ name: String) -> String { "/project/" + name.percentEncoded }

extension PageContext {
    var projects: PageContent {
        let all = plan.projectSummaries(includingArchived: true)
        let active = all.filter { !$0.isArchived }.html(row(of:))
        let archived = all.filter(\.isArchived).html(row(of:))
        let addProject: HTML = #"<a class="button quiet" \#(sheetLink("/projects/edit"))>New project</a>"#
        let addCategory: HTML = #"<a class="button quiet" \#(sheetLink("/settings/category"))>New category</a>"#
        let tags = plan.tags.html(row(of:))
        let body: HTML = """
            \(heading("Projects"))
            \(card("Projects", aside: addProject, rows: active, else: "A project has a file for its tasks and notes."))
            \(if: !archived.isEmpty, disclosure("Archived", card(rows: archived)))
            \(card("Categories and tags", aside: addCategory, rows: tags, else: "Type #work in a title to tag it."))
            """
        return PageContent("Projects", tab: .projects, body)
    }

    func project(named name: String) throws -> PageContent {
        guard let project = plan.project(named: name) else { throw StaleEditError(gone: "this project") }
        let summary = project.summary
        func group(_ title: String, _ tasks: [PlanTask]) -> HTML {
            let rows = tasks.prefix(limit).html { row($0, showsPlace: true, namesProject: false) }
            return tasks.isEmpty ? "" : "\(card(title, list(rows)))\(showMore(of: tasks.count))"
        }
        let body: HTML = """
            \(heading(summary.name, subtitle: project.path, back: ("Projects", "/projects"), tools: tools(for: summary)))
            <div class="card padded project" data-key="summary">\(progress(of: summary))</div>
            \(quickAdd("New task in \(summary.name)", example: "Add a task", ["project": summary.name, "section": project.sections.contains { $0.heading != nil } ? "0" : nil]))
            \(group("Planned on days", project.planned))\(group("Left unfinished", project.unfinished))
            \(sections(of: project))\(sectionTools(of: project))\(group("Earlier", project.past))
            """
        var content = PageContent(summary.name, tab: .projects, body)
        content.project = summary.name
        content.addition = .task(["project": summary.name])
        return content
    }

    /// The form for a new project or, with the parameter `project`, for a project's new name.
    var projectEditor: PageContent {
        guard let name = values[nonEmpty: "project"] else {
            let fields = [
                FormField("name", "Name", nil, .required),
                FormField("notes", "Notes", nil, .lines, example: "In Markdown"),
            ]
            let form = editorForm("project/add", [:], fields.grid, verb: "Add")
            return PageContent("New project", tab: .projects, "\(heading("New project"))\(form)")
        }
        return renameForm("project/rename", ["project": name], name: name, note: "Its file gets the new name too.")
    }

    var tagEditor: PageContent {
        let name = values["tag"]
        return renameForm("tag/rename", ["tag": name], name: name, note: "If the name is in use, the tags become one.")
    }

    private func renameForm(_ action: String, _ target: Parameters, name: String, note: String) -> PageContent {
        let form = editorForm(action, target, [FormField("name", "Name", name, .required)].grid, verb: "Rename")
        let explanation = hint("Tasks, templates, saved filters and phrases follow. " + note)
        return PageContent("Rename \(name)", tab: .projects, "\(heading("Rename \(name)"))\(explanation)\(form)")
    }

    private func tools(for project: ProjectSummary) -> HTML {
        let target: Parameters = ["project": project.name]
        let question = "Archive \(project.name.quoted), and drop \(project.openCount.counting("open task"))?"
        let action =
            project.isArchived
            ? actionAttributes("project/unarchive", target)
            : actionAttributes("project/archive", target, confirm: project.openCount > 0 ? question : nil)
        return """
            <a class="button quiet" \(href("/time", ["filter": "project:\(project.name.quoted)"]))>Time</a>
            <a class="button" \(sheetLink("/projects/edit", target))>Rename</a>
            <button class="button" \(action)>\(project.isArchived ? "Unarchive" : "Archive")</button>
            """
    }

    private func row(of project: ProjectSummary) -> HTML {
        """
        <li><a class="row" \(href(projectPath(project.name)))>\(avatar(Glyph.folder.html))<span class="words project">
        <span class="title" dir="auto">\(project.name)</span>\(progress(of: project))</span>\(glyph: .right)</a></li>
        """
    }

    private func row(of tag: TaskGroup) -> HTML {
        let category = plan.settings.categories[tag.name.folded]
        return """
            <li class="row">\(avatar("\(category?.icon ?? "#")", color: category?.color))
            <a class="words" \(href("/tasks", ["tag": tag.name]))><span class="title" dir="auto">\(tag.name)</span>
            <span class="facts">\(tag.openCount) open · \(tag.doneCount) done</span></a>
            <a class="round plain" \(sheetLink("/projects/tag", ["tag": tag.name])) aria-label="Rename \(tag.name)">\
            \(glyph: .pencil)</a></li>
            """
    }

    /// Returns a project's progress bar, its figures and its next action.
    private func progress(of project: ProjectSummary) -> HTML {
        func fact(_ text: String?, style: String = "") -> HTML {
            text.html { #"<span class="\#(style)">\#($0)</span>"# }
        }
        let total = project.openCount + project.doneCount
        let isOverdue = project.firstDue.map(plan.isOverdue) == true
        let due = project.firstDue.flatMap(plan.deadline(of:)).html { dueLabel($0, isOverdue: isOverdue) }
        let next = project.nextTask.html { #"<span class="facts" dir="auto">Next: \#($0.title)</span>"# }
        return """
            \(if: total > 0, progressBar(project.doneCount, of: total, label: "Progress"))
            <span class="facts">\(fact(project.isArchived ? "Archived" : nil))\
            \(fact(total > 0 ? "\(project.doneCount) of \(total) done" : "No tasks"))\(fact(project.remainingText))\
            \(due)\(fact(project.stall.map { "Stalled: \($0)" }, style: "warm"))\
            </span>\(next)
            """
    }
}
