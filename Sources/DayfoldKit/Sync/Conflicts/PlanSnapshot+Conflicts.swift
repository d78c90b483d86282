import DayfoldFormat
import DayfoldModel
import DayfoldStore
import DayfoldSupport
import DayfoldSystem

extension PlanSnapshot {
    /// Finds and merges the other versions of the Markdown files. The snapshot must still hold the files as they are on
    /// disk.
    func markdownConflicts(in store: FileStore, journal: RecentJournal) -> ConflictScan {
        var found = ConflictScan()
        var copies = copiesByMainFile(in: store, journal: journal, warnings: &found.warnings)
        let formerFiles = formerProjectFiles(in: store, takingFrom: &copies, warnings: &found.warnings)
        guard !copies.isEmpty else { return found }
        let moved = indexedFiles.all.filter { $0.mayContain("moved:") }.flatMap(\.parsed.tasks).filter {
            $0.fields.movedAt != nil
        }
        let unmerged = TaskCollection(indexedFiles.tasks, today: now.date, settings: settings, pathKey: \.nfcNormalized)
        for (path, names) in copies {
            guard let file = layout.planFile(at: path, settings: settings), readErrors[path] == nil else { continue }
            var copies = Conflict.Copies(reading: names, from: store)
            copies.readable += formerFiles[path] ?? []
            let versions = self.versions(of: file, copies: copies.readable)
            // An id that is derived from this file's path but appears in another file was moved there, perhaps by hand.
            let withoutIDs = versions.flatMap(\.taskVersions).filter { !$0.hasWrittenID }
            let elsewhere = (moved + withoutIDs.compactMap { unmerged[$0.id]?.line }).filter { line in
                // In the Backlog, the title of a task that has left it and is finished may well be typed again.
                line.file != file && (file.day != nil || !line.fields.checkbox.isClosed)
            }
            // A line that was done at the same time as the filed task with its id is that task.
            let filed = withoutIDs.filter { version in
                guard let doneAt = version.fields.doneAt, let line = unmerged[version.id]?.line else { return false }
                return line.isFiled && line.fields.doneAt == doneAt
            }
            let movedIDs = Set(elsewhere.compactMap(\.fields.id) + filed.map(\.id))
            // A file that the user may have named can be a duplicate that they have pruned, so it proves no removal.
            let areCertain = names.allSatisfy {
                ConflictCopyName.hasConflictTag($0) || ConflictCopyName.isTemporaryFile($0)
            }
            let removed =
                areCertain && formerFiles[path] == nil
                ? removedTasks(from: file, among: versions, journal: journal, mainTasks: unmerged) : []
            let conflict = Conflict(file: path, onDisk: markdownFile(at: path), copies: copies) {
                ours, theirs throws(PlanError) in
                for text in [ours, theirs] { try text.requireMergeableSize() }
                return try parse(ours, as: file).merging(parse(theirs, as: file), movedIDs: movedIDs, removed: removed)
            }
            found.conflicts.append(conflict)
        }
        return found
    }

    /// Returns the tasks that the merge of `versions` leaves out. `mainTasks` has the tasks of the main files.
    private func removedTasks(
        from file: PlanFile, among versions: [MarkdownFile], journal: RecentJournal, mainTasks: TaskCollection
    )
        -> Set<TaskVersion>
    {
        guard versions.count > 1 else { return [] }
        let removed = history(of: file, in: journal).removedTasks(among: versions, main: markdownFile(at: file.path))
        guard !removed.isEmpty else { return [] }
        // If a moved task is gone from its new file, as after a stale save, its old line is the only one.
        let moved = journal.idsMovedAway(from: file.path)
        return removed.filter { task in
            !moved.contains(task.id) || mainTasks[task.id].map { $0.line.file != file } == true
        }
    }

    func parse(_ text: TextFile, as file: PlanFile) -> MarkdownFile {
        if let current = markdownFile(at: file.path), current.file == file, current.options === parseOptions {
            return current.withText(text)
        }
        return MarkdownFile(file: file, text: text, options: parseOptions)
    }

    /// Returns the main file as it is on disk and its copies, without any that cannot be merged.
    func versions(of file: PlanFile, copies: [Conflict.Copy]) -> [MarkdownFile] {
        let main = conflictsByFile[file.path].map { $0.onDisk as? MarkdownFile } ?? markdownFile(at: file.path)
        let others = copies.filter(\.isRemovable).map(\.text).filter(\.hasMergeableSize).map { parse($0, as: file) }
        return ((main.map { [$0] } ?? []) + others).filter { $0.isWritable && $0.text.hasMergeableSize }
    }

    /// Returns the paths of each Markdown file's conflict copies. A file that may have git's markers is listed even if
    /// it has no copies.
    private func copiesByMainFile(in store: FileStore, journal: RecentJournal, warnings: inout [Diagnostic]) -> [String:
        [String]]
    {
        var copies: [String: [String]] = [:]
        for file in indexedFiles.all where !file.isWritable { copies[file.path] = [] }
        for path in otherPaths {
            guard let (original, certainty) = possibleOriginal(of: path, in: store), readErrors[original] == nil,
                var finder = copyFinder(for: original)
            else { continue }
            finder.isEarlierVersion = { journal.hasChanged(original, from: $0.bytes) }
            finder.classify(path, certainty: certainty, in: store)
            warnings += finder.warnings
            if !finder.copies.isEmpty { copies[original, default: []].append(path) }
        }
        let amongProjects = copiesAmongProjects(warnings: &warnings)
        // A copy of a copy belongs to the same main file. The longer name is always that of the copy.
        for (copy, original) in amongProjects.sorted(by: { $0.copy.count > $1.copy.count }) {
            copies[original, default: []] += [copy] + (copies.removeValue(forKey: copy) ?? [])
        }
        return copies
    }

    private func copyFinder(for path: String) -> CopyFinder? {
        layout.planFile(at: path, settings: settings).map { file in
            CopyFinder(
                file: path, text: markdownFile(at: path)?.text, content: { FileContent(parse($0, as: file)) },
                merge: { ours, theirs throws(PlanError) in try parse(ours, as: file).merging(parse(theirs, as: file)) })
        }
    }

    /// Returns the Markdown file that `path` may be a copy of. The certainty is nil if only their names start alike.
    private func possibleOriginal(of path: String, in store: FileStore) -> (String, ConflictCopyName.Certainty?)? {
        if ConflictCopyName.isTemporaryFile(path) {
            let folder = FilePath.folder(of: path)
            let matches = indexedFiles.all.filter {
                FilePath.folder(of: $0.path) == folder
                    && store.isOrphanedVersion(path, of: TextFile(bytes: Array($0.bytes)))
            }
            return matches.count == 1 ? (matches[0].path, .certain) : nil
        }
        if let copy = ConflictCopyName(path, isOriginal: { layout.planFile(at: $0, settings: settings) != nil }) {
            return (copy.original, copy.certainty)
        }
        return PlanLayout.FixedFile.backlog.isExtended(by: path) ? (layout.path(of: .backlog), nil) : nil
    }

    /// A project can have any name, and projects often have tasks with the same title. So one project is a copy of
    /// another only if they share an id.
    private func copiesAmongProjects(warnings: inout [Diagnostic]) -> [(copy: String, original: String)] {
        var copies: [(copy: String, original: String)] = []
        for project in indexedFiles.projects {
            guard let name = ConflictCopyName(project.path, isOriginal: { indexedFile(at: $0)?.file.project != nil }),
                let main = markdownFile(at: name.original), let finder = copyFinder(for: name.original)
            else { continue }
            let mainContent = FileContent(main)
            let content = FileContent(project.parsed)
            if name.certainty == .likely, mainContent.sharesAnID(with: content),
                !finder.addsNothing(project.parsed.text)
            {
                copies.append((project.path, name.original))
            } else if mainContent.overlaps(content) {
                warnings.append(finder.warning(about: project.path, "is read as a project of its own"))
            }
        }
        return copies
    }
}
