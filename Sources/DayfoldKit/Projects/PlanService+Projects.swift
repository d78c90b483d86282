import DayfoldFormat
import DayfoldModel
import DayfoldStore
import DayfoldSupport

/// The result of archiving a project, or of taking it out of the archive.
public struct ArchiveChange: Sendable {
    /// The project as it then is.
    public let project: ProjectSummary
    /// The tasks that were dropped or reopened.
    public let tasks: [PlanTask]
}

/// The use cases for projects. Each takes a project's whole name, in any letter case.
extension PlanService {
    /// Creates a project's file, with `notes` below its title.
    @discardableResult
    public func addProject(named name: String, notes: String? = nil) throws -> ChangeResult<ProjectSummary> {
        try change { try $0.addProject(named: name, notes: notes ?? "") }
    }

    /// Drops a project's open tasks, and takes it off the list of projects. Its file and its history stay.
    @discardableResult
    public func archiveProject(named name: String) throws -> ChangeResult<ArchiveChange> {
        try change { try $0.archiveProject(named: name) }
    }

    /// Puts an archived project back on the list, and reopens the tasks that archiving dropped.
    @discardableResult
    public func unarchiveProject(named name: String) throws -> ChangeResult<ArchiveChange> {
        try change { try $0.unarchiveProject(named: name) }
    }
}

extension PlanTransaction {
    mutating func addProject(named text: String, notes: String) throws -> ProjectSummary {
        let name = try plan.validNewProjectName(text)
        if let existing = plan.projectSummary(named: name), !existing.files.isEmpty {
            throw PlanError(
                "there is a project \(existing.name.quoted) already",
                help: existing.isArchived
                    ? .perform(.unarchiveProject(name: existing.name), "bring it back") : "choose another name")
        }
        let file = try unusedFile(ofProject: name)
        let lines = TextFile(bytes: Array(notes.utf8)).lineStrings
        let text = markdownFile(for: file).text.appending(lines: notes.oneLine.isEmpty ? [] : [""] + lines)
        let markdown = plan.parse(text, as: file)
        try markdown.requireWritable()
        try save(markdown)
        // From now on, a file with this name is not an old version of a project that once had the name.
        for other in plan.indexedFiles.projects where other.projectMarkers.contains(where: { $0.formerName == name }) {
            try save(other.parsed.removingMarkers { $0.formerName == name })
        }
        try applyEdits()
        label = "project add \(name.quoted)"
        return try plan.requireProject(named: name)
    }

    mutating func archiveProject(named name: String) throws -> ArchiveChange {
        let project = try plan.requireProject(named: name)
        guard !project.isArchived else { return ArchiveChange(project: project, tasks: []) }
        let dropped = try mark(project.tasks.filter(plan.tasks.isPending), as: .dropped)
        let markdown = markdownFile(for: plan.file(ofProject: project.name))
        try save(markdown.adding(.archived(droppedIDs: dropped.map(\.id))))
        try applyEdits()
        label = "project archive \(project.name.quoted)"
        return ArchiveChange(project: try plan.requireProject(named: name), tasks: dropped)
    }

    fileprivate mutating func unarchiveProject(named name: String) throws -> ArchiveChange {
        let project = try plan.requireProject(named: name)
        let ids = Set(project.files.flatMap(\.projectMarkers).compactMap(\.droppedIDs).joined())
        for file in project.files { try save(file.parsed.removingMarkers { $0.droppedIDs != nil }) }
        let reopened = try mark(project.tasks.filter { $0.status == .dropped && ids.contains($0.id) }, as: .open)
        label = "project unarchive \(project.name.quoted)"
        return ArchiveChange(project: try plan.requireProject(named: name), tasks: reopened)
    }

    /// Warns if a task has started a project whose name looks like a part or a misspelling of another's.
    mutating func warnIfProjectIsMistyped(in task: PlanTask) {
        let names = original.indexedFiles.projects.compactMap(\.file.project)
        guard let name = task.project, original.tasks[task.id]?.project != name,
            !names.contains(where: { $0.folded == name.folded || $0.folded.hasPrefix(name.folded + "/") }),
            let meant = names.first(where: { $0.folded.hasPrefix(name.folded) }) ?? name.closestMatch(in: names),
            meant.filter({ !$0.isNumber }) != name.filter({ !$0.isNumber }), original.projectSummary(named: name) == nil
        else { return }
        warnings.append(PlanWarning("\(name.quoted) is a new project", help: .didYouMean(meant)))
    }

    /// Returns the file that a project of this name gets, and throws if the disk has anything at that path.
    func unusedFile(ofProject name: String) throws -> PlanFile {
        let file = plan.newFile(ofProject: name)
        guard try readFromDisk(file.path) == nil else {
            throw PlanError(
                "there is a file \(file.path) already", help: "choose another name, or merge or delete that file first")
        }
        return file
    }
}

extension PlanSnapshot {
    /// Validates a name that a project is to get. It must also work in a filter, and as a file's name on every device.
    func validNewProjectName(_ text: String) throws(PlanError) -> String {
        let name = try NameRules.validProjectName(text.nfcNormalized)
        if let character = name.first(where: "\"`,<>:*?|".contains) {
            throw PlanError(
                "a project's name cannot have the character \(character)",
                help: "leave it out, so that the name works in filters and as a file's name")
        }
        let file = newFile(ofProject: name)
        guard !["none", "any"].contains(name.folded), layout.planFile(at: file.path, settings: settings) == file else {
            throw PlanError(
                "\(name.quoted) cannot name a project, as it means something else in a filter or a file's name",
                help: "choose another name")
        }
        return name
    }
}
