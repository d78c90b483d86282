import DayfoldKit
import DayfoldModel

extension ProjectOverview {
    /// Returns the query string that names a section.
    fileprivate func query(for section: Section) -> String {
        queryString(
            ["project": summary.name, "section": String(section.index), "heading": section.heading] as Parameters)
    }
}

extension FormValues {
    var section: SectionReference? {
        Int(self["section"]).map {
            SectionReference(project: self["project"], index: $0, heading: has("heading") ? self["heading"] : nil)
        }
    }
}

extension FormField {
    static func notes(of section: ProjectOverview.Section?) -> FormField {
        FormField("notes", "Notes", section?.introduction.joined(separator: "\n"), .lines, example: "In Markdown")
    }
}

/// The parts of a project's file, in which tasks can be ordered, added and moved between headings.
extension PageContext {
    func sections(of project: ProjectOverview) -> HTML {
        project.sections.html { section in
            let title = section.heading ?? (section.tasks.isEmpty ? "Notes" : "Tasks")
            let query = project.query(for: section)
            let notes = Notes.html(section.notes)
            let rows = section.tasks.prefix(limit).html { row($0, isMovable: true, namesProject: false) }
            let add = quickAdd(
                "New task under \(title)", example: "Add a task here",
                ["project": project.summary.name, "section": String(section.index), "heading": section.heading],
                isInset: true)
            return """
                <section class="card" data-key="\(title)" data-drop="project/move" data-with="\(query)"><div class="card-head">\
                <h2 dir="auto">\(title)</h2><a class="round plain" href="/projects/notes?\(query)" data-sheet \
                aria-label="Edit the notes of \(section.heading ?? project.summary.name)">\(glyph: .pencil)</a></div>\
                \(if: !notes.isEmpty, #"<div class="padded">\#(notes)</div>"#)\(list(rows))\(showMore(of: section.tasks.count))\
                \(if: section.heading != nil, add)</section>
                """
        }
    }

    func sectionTools(of project: ProjectOverview) -> HTML {
        let name = project.summary.name
        let addNotes: HTML =
            #"<a class="button" \#(sheetLink("/projects/notes", ["project": name, "section": "0"]))>\#(glyph: .note)Add notes</a>"#
        return """
            <form class="inline" data-do="project/heading" data-key="heading">\(hiddenInputs(["project": name]))\
            <input name="heading" aria-label="New heading" placeholder="A new heading" dir="auto" autocomplete="off" required>\
            <button class="button">Add heading</button>\(if: project.sections.first?.index != 0, addNotes)</form>
            """
    }

    func notesEditor() throws -> PageContent {
        guard let project = plan.project(named: values["project"]) else { throw StaleEditError(gone: "this project") }
        let section = project.sections.first { String($0.index) == values["section"] }
        // Sections are numbered by position, so after an edit elsewhere the number may mean another heading.
        if values.has("heading"), section?.heading != values["heading"] { throw StaleEditError(gone: "this heading") }
        let title = "Notes of \(section?.heading ?? project.summary.name)"
        let target: Parameters = [
            "project": project.summary.name, "section": values["section"], "heading": section?.heading,
        ]
        return PageContent(
            title, tab: .projects,
            "\(heading(title))\(editorForm("project/notes", target, [FormField.notes(of: section)].grid))")
    }

    /// Returns buttons that move a task of a project's file under another heading.
    func headingMenu(for task: PlanTask) -> HTML {
        guard let project = task.line.file.project.flatMap(plan.project(named:)) else { return "" }
        let others = project.sections.filter { $0.heading != nil && !$0.tasks.contains { $0.id == task.id } }
        let buttons = others.html {
            menuButton(
                "project/move", queryString(task.parameters) + "&" + project.query(for: $0), "\($0.heading ?? "")")
        }
        return others.isEmpty
            ? ""
            : #"<div class="places"><h2>\#(glyph: .folder)Under another heading</h2><div class="buttons">\#(buttons)</div></div>"#
    }
}
