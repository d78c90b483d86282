import PlanModel
import PlanStore
import PlanText
import Platform

extension Conflict {
    /// That of one of the YAML files, if it has any. `names` are those of the files beside it.
    init?(of fixed: Layout.Fixed, written: YAMLDocument?, path: String, among names: [String], store: Store) {
        let copies = names.filter { name in
            guard name.folded.hasPrefix(fixed.rawValue) else {
                return written.map { store.isLeftover(name, of: $0.text) } == true
            }
            return ConflictCopy.original(of: name) { fixed.names.contains($0.folded) } != nil
        }
        guard !copies.isEmpty || written?.isWritable == false else { return nil }
        self.init(file: path, written: written, copies: copies, store: store) { ours, theirs throws(Refusal) in
            try YAMLDocument(path: path, text: ours).merging(YAMLDocument(path: path, text: theirs))
        }
    }
}

extension Plan {
    /// Those of the Markdown files, among `pages` and `others` as they were read.
    func pageConflicts(in store: Store) -> [Conflict] {
        var copies: [String: [String]] = [:]
        for page in digests.all where !page.isWritable { copies[page.path] = [] }
        for path in others {
            if let original = original(of: path, in: store) { copies[original, default: []].append(path) }
        }
        var lookalikes: [String: String] = [:]
        for project in digests.projects {
            lookalikes[project.path] = ConflictCopy.original(of: project.path) { path in
                digest(at: path).map { $0.file.project != nil && project.page.sharesAnID(with: $0.page) } == true
            }
        }
        for (copy, original) in lookalikes { copies[original, default: []].append(copy) }
        // A copy of a copy belongs to the same main file. The longer name is always that of the copy.
        for (copy, original) in lookalikes.sorted(by: { $0.key.count > $1.key.count }) {
            copies[original, default: []] += copies.removeValue(forKey: copy) ?? []
        }
        guard !copies.isEmpty else { return [] }

        let moved = digests.all.filter { $0.mayHold("moved:") }.flatMap(\.page.tasks).filter { $0.fields.moved != nil }
        return copies.compactMap { path, copies in
            guard let file = layout.file(at: path, settings: settings), unreadable[path] == nil else { return nil }
            // In the Backlog, the title of a task that has left it and is finished may well be typed again.
            let elsewhere = moved.filter { $0.file != file && (file.day != nil || !$0.fields.box.isClosed) }
            let movedIDs = Set(elsewhere.compactMap(\.fields.id))
            func page(_ text: TextFile) -> Page { Page(file: file, text: text, dialect: dialect) }
            return Conflict(file: path, written: self.page(at: path), copies: copies, store: store) {
                ours, theirs throws(Refusal) in try page(ours).merging(page(theirs), movedIDs: movedIDs)
            }
        }
    }

    private func original(of path: String, in store: Store) -> String? {
        guard !ConflictCopy.isTemporary(path) else {
            let folder = FilePath.folder(of: path)
            let kin = digests.all.filter {
                FilePath.folder(of: $0.path) == folder && store.isLeftover(path, of: TextFile(bytes: Array($0.bytes)))
            }
            return kin.count == 1 ? kin[0].path : nil
        }
        return ConflictCopy.original(of: path) { layout.file(at: $0, settings: settings) != nil }
    }
}

extension Page {
    /// A task that is on its way from one project to another has two `moved:` stamps, and does not count.
    fileprivate func sharesAnID(with other: Page) -> Bool {
        func marks(_ page: Page) -> [String] {
            page.tasks.filter { $0.fields.box != .movedOn }.compactMap { task in
                task.fields.id.map { "\($0) \(task.fields.moved?.wall ?? 0)" }
            }
        }
        return !Set(marks(self)).isDisjoint(with: marks(other))
    }
}

extension Store {
    /// Whether `path` is a temporary file that no journal explains, and a whole version of the file with this text.
    /// Its name does not say which file it was for, so the first line has to.
    fileprivate func isLeftover(_ path: String, of text: TextFile) -> Bool {
        guard ConflictCopy.isTemporary(path), !journal.isWriting,
            let bytes = try? read(path, limit: ReadingLimits.markdownBytes), bytes.last == 0x0A
        else { return false }
        let first = bytes.prefix { $0 != 0x0A }
        return first.count > 1 && text.bytes.starts(with: first + [0x0A])
    }
}
