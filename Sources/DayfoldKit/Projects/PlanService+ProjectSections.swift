import DayfoldFormat
import DayfoldModel
import DayfoldStore
import DayfoldSupport

/// A section of a project's file, as a front end has shown it.
package struct SectionReference: Sendable {
    let project: String
    /// The value of `ProjectOverview.Section.index`.
    let index: Int
    /// The request fails if the section there has another heading by now.
    let heading: String?

    package init(project: String, index: Int, heading: String?) {
        self.project = project
        self.index = index
        self.heading = heading
    }
}

/// The use cases that arrange a project's file.
extension PlanService {
    /// Puts a task of the project in front of another or, without one, at the end of a section.
    package func moveTask(_ task: Reference<PlanTask>, to section: SectionReference, before anchorID: String?) throws
        -> ChangeResult<PlanTask>
    {
        try change { transaction in
            let task = try transaction.plan.task(task)
            try transaction.put(task, in: section, before: anchorID)
            return try transaction.finishChange(toTask: task.id, verb: "reorder")
        }
    }

    /// Replaces the notes above a section's first task.
    package func setNotes(_ notes: String, of section: SectionReference) throws -> ChangeResult<Void> {
        try change { transaction in
            let (file, found) = try transaction.locate(section)
            try transaction.save(
                file.replacingIntroduction(of: found, with: TextFile(bytes: Array(notes.utf8)).lineStrings))
            transaction.label = "project notes \(section.project.quoted)"
        }
    }

    /// Adds a heading at the end of a project's file.
    package func addHeading(_ text: String, toProject name: String) throws -> ChangeResult<Void> {
        let heading = try NameRules.validTitle(text.nfcNormalized, noun: "heading")
        return try change { transaction in
            let project = try transaction.plan.requireProject(named: name)
            let file = transaction.markdownFile(for: transaction.plan.file(ofProject: project.name))
            try transaction.save(file.appendingHeading(heading))
            transaction.label = "project heading \(heading.quoted)"
        }
    }
}

extension PlanTransaction {
    fileprivate func locate(_ reference: SectionReference) throws -> (file: MarkdownFile, section: MarkdownFile.Section)
    {
        let project = try plan.requireProject(named: reference.project)
        let files = project.files.isEmpty ? [plan.file(ofProject: project.name)] : project.files.map(\.file)
        let all = files.map(markdownFile(for:)).flatMap { file in file.sections.map { (file: file, section: $0) } }
        guard all.indices.contains(reference.index), all[reference.index].section.heading?.name == reference.heading
        else {
            throw StaleEditError(gone: "this heading")
        }
        return all[reference.index]
    }

    mutating func put(_ moved: PlanTask, in reference: SectionReference, before anchorID: String?) throws {
        try applyEdits()
        let task = try plan.task(.id(moved.id))
        let (file, section) = try locate(reference)
        var position = section.tasks.last.map(MarkdownEdit.Position.after) ?? .endOfLines(section.lines)
        if let anchorID {
            let anchor = try plan.task(.id(anchorID))
            guard anchor.line.file == file.file else {
                throw StaleEditError(changed: anchor.title.quoted, help: "try again")
            }
            position = .before(anchor.line)
        } else if task.line.file == file.file, section.tasks.last?.index == task.line.index {
            return
        }
        try revise(task, to: Destination(file: file.file, position: position))
    }
}
