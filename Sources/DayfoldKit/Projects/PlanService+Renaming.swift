import DayfoldFormat
import DayfoldModel
import DayfoldStore
import DayfoldSupport

/// The result of renaming a project or a tag.
public struct NameChange: Sendable {
    /// The name that was replaced.
    public let oldName: String
    /// The name that it has now.
    public let newName: String
    /// Whether the new name was in use already, so that the two have become one.
    public let isJoined: Bool

    package var sentence: String {
        isJoined ? "Joined \(oldName.quoted) to \(newName.quoted)" : "Renamed \(oldName.quoted) to \(newName.quoted)"
    }
}

extension NameChange: JSONValue {
    package var json: JSON { JSON(["name": newName, "previous": oldName, "joined": isJoined]) }
}

/// Renaming reaches every line, routine, habit, template, category, saved filter and phrase, in one change. It also
/// renames what is under the name, such as `work/site` under `work`. No task's id changes.
extension PlanService {
    /// Renames a project and its file. The new name may be that of another project only if at most one has a file.
    @discardableResult
    public func renameProject(_ name: String, to newName: String) throws -> ChangeResult<NameChange> {
        try change { try $0.renameProject(name, to: newName) }
    }

    /// Renames a tag. If the new name is in use, the two tags become one.
    @discardableResult
    public func renameTag(_ name: String, to newName: String) throws -> ChangeResult<NameChange> {
        try change { try $0.renameTag(name, to: newName) }
    }
}

extension PlanTransaction {
    mutating func renameProject(_ name: String, to newName: String) throws -> NameChange {
        let oldName = plan.projectSummary(named: name)?.name ?? name.oneLine.nfcNormalized
        let rename = Rename(.project, from: oldName, to: try plan.validNewProjectName(newName))
        let names = plan.projects.map(\.name)
        let moves = try fileMoves(for: rename)
        // Files are written in the order in which they first change, and a new one must exist before the old one goes.
        for file in moves.values.sorted(by: { $0.path < $1.path }) { try save(markdownFile(for: file)) }
        // An id that is not written is derived from the file's path, which is about to change.
        for task in plan.tasks.tasksInProjects where moves[task.line.file] != nil {
            try writeIDs(endangeredByChanging: task)
            if task.line.fields.id != task.id { try revise(task, evenIfUnchanged: true) }
        }
        try apply(rename)
        for (source, destination) in moves.sorted(by: { $0.key.path < $1.key.path }) {
            let moved = try markdownFile(for: source).moved(to: destination)
                .removingMarkers { $0.formerName == destination.project }
            try save(moved.adding(.renamed(from: source.project ?? "", on: plan.today)))
            try write(nil, to: source.path, over: original.bytes(of: source.path))
        }
        guard hasFound(rename, among: names) else { throw original.unknownProjectError(name) }
        return finish(rename, among: names)
    }

    mutating func renameTag(_ name: String, to newName: String) throws -> NameChange {
        let rename = Rename(
            .tag, from: try NameRules.validTag(name.nfcNormalized), to: try NameRules.validTag(newName.nfcNormalized))
        guard !["none", "any"].contains(rename.newName.folded) else {
            throw PlanError(
                "\(rename.newName.quoted) cannot name a tag, as it means something else in a filter",
                help: "choose another name")
        }
        let names = plan.tags.map(\.name)
        // Lines without ids are told apart by their tags, both in a merge and when one may be a copy of another.
        for task in plan.tasks.allTasks where !task.isComputed && rename.applied(to: task.fields) != task.fields {
            try writeIDs(endangeredBy: .laterLineTitled(task.title))
            if task.line.fields.id != task.id { try revise(task, evenIfUnchanged: true) }
        }
        try apply(rename)
        guard hasFound(rename, among: names) else {
            throw PlanError(
                "there is no tag \(rename.oldName.quoted)",
                help: rename.oldName.suggestion(from: names, else: .list(.listTags)))
        }
        return finish(rename, among: names)
    }

    /// Returns whether the old name was in use. One that only the time log or an event has is not among `names`.
    private func hasFound(_ rename: Rename, among names: [String]) -> Bool {
        changes.contains { $0.old != $0.new } || names.contains { rename.applied(to: $0) != nil }
    }

    /// Returns the new file of each project that a rename affects, and throws if one would replace another file.
    private func fileMoves(for rename: Rename) throws -> [PlanFile: PlanFile] {
        let files = plan.indexedFiles.projects.map(\.file)
        var moves: [PlanFile: PlanFile] = [:]
        for file in files {
            guard let name = file.project.flatMap(rename.applied(to:)), name != file.project else { continue }
            let others = files.filter { $0 != file } + moves.values
            if let other = others.first(where: { $0.project?.folded == name.folded }) {
                throw PlanError(
                    "\(file.path) cannot be renamed, as there is a project in \(other.path) already",
                    help: "choose another name, or move the tasks there and archive this project")
            }
            moves[file] = try unusedFile(ofProject: plan.validNewProjectName(name))
        }
        return moves
    }

    /// Rewrites the name in every file of the plan.
    private mutating func apply(_ rename: Rename) throws {
        try applyEdits()
        for file in plan.indexedFiles.all where file.mayContain(rename.oldName.folded) {
            try saveIfChanged(file.parsed.applying(rename))
        }
        try saveIfChanged(plan.settingsFile.document.applying(toSettings: rename))
        try saveIfChanged(plan.routinesFile.document.applying(toRoutines: rename))
        try saveIfChanged(plan.habitsFile.document.applying(toHabits: rename))
        try requireNoNewErrors()
    }

    private mutating func saveIfChanged(_ document: some PlanDocument) throws {
        if let bytes = plan.bytes(of: document.path), bytes != document.text.bytes { try save(document) }
    }

    /// `names` are those of all projects, or all tags, before the rename.
    private mutating func finish(_ rename: Rename, among names: [String]) -> NameChange {
        label = "\(rename.kind.rawValue) rename \(rename.oldName.quoted) to \(rename.newName.quoted)"
        warnings += plan.readErrors.keys.sorted().map {
            PlanWarning("\($0) is not read, and may still have the old name")
        }
        let isJoined = names.contains { $0.folded == rename.newName.folded && rename.applied(to: $0) == nil }
        return NameChange(oldName: rename.oldName, newName: rename.newName, isJoined: isJoined)
    }
}
