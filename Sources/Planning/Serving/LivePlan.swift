import PlanModel
import PlanStore
import PlanText
import Platform

/// A plan that is kept between requests and follows its folder, parsing only the files that have changed.
///
/// File stamps decide only what a view reads again. Before a change, every file's bytes are compared.
package final class LivePlan {
    /// What cannot be taken in file by file, so that a difference in it has the whole plan read again.
    private struct Shape: Equatable {
        var names: Set<String> = []
        /// Of the calendars, and of every file while any is in conflict.
        var stamps: [String: FileStamp] = [:]
    }

    private enum Finding: Sendable {
        case same
        case bytes([UInt8]?)
        case trouble
    }

    /// A file as the plan has it.
    private struct Held: Sendable {
        let path: String
        var bytes: [UInt8]?
        var limit = ReadingLimits.markdownBytes
        var isUnreadable = false

        func compare(in store: Store) -> Finding {
            do {
                let found = try store.read(path, limit: limit)
                return isUnreadable ? .trouble : found == bytes ? .same : .bytes(found)
            } catch {
                return isUnreadable ? .same : .trouble
            }
        }
    }

    /// A file can change twice in one tick of its disk's clock, so a stamp this young, in milliseconds, is not kept.
    private static let settling = 2000

    /// How often a look is taken though the system has told of no change, in milliseconds.
    private static let patrol = 5000

    package let planner: Planner
    /// Goes up whenever the files have changed.
    package private(set) var version = 0
    private let watch: FolderWatch
    private var lastLook = 0
    private var kept: Plan?
    private var shape = Shape()
    private var stamps: [String: FileStamp] = [:]
    /// Seconds since 1970.
    var instant: () -> Int

    package init(_ planner: Planner) {
        self.planner = planner
        watch = FolderWatch(planner.folder)
        instant = { planner.clock.instant }
    }

    /// The files as of the last look, at the present time. A folder that is not there is an empty plan.
    package var plan: Plan {
        var plan = kept ?? readAll()
        plan.now = planner.clock.moment(at: instant())
        if plan.now.day(startingAt: plan.settings.dayStarts) != plan.today { plan.take([:]) }
        kept = plan
        return plan
    }

    /// Takes in what editors and sync tools have saved.
    package func look() {
        guard watch.mayHaveChanged() || abs(SystemClock.milliseconds - lastLook) > Self.patrol else { return }
        refresh(trustsStamps: true)
        lastLook = SystemClock.milliseconds
    }

    package func change<Value>(_ action: (inout Draft) throws -> Value) throws -> Outcome<Value> {
        let outcome = try planner.change(from: verified, action)
        guard !outcome.changes.isEmpty else { return outcome }
        // The settings say which files belong to the plan, and a draft does not take in calendars or conflict copies.
        let isPlain = outcome.changedFiles.allSatisfy { path in
            path != outcome.plan.settingsFile.document.path && outcome.plan.bytes(of: path) != nil
        }
        kept = isPlain && outcome.original.conflictsByFile.isEmpty ? outcome.plan : nil
        version += 1
        return outcome
    }

    /// What a change would do to the plan as it was last seen.
    package func preview<Value>(_ action: (inout Draft) throws -> Value) throws -> Outcome<Value> {
        try planner.change(dryRun: true, from: { self.plan }, action)
    }

    private func verified() throws -> Plan {
        guard planner.store.exists else { return try planner.read() }
        refresh(trustsStamps: false)
        return plan
    }

    private func readAll() -> Plan {
        (stamps, version) = ([:], version + 1)
        return Plan(reading: planner.store, clock: planner.clock)
    }

    private func refresh(trustsStamps: Bool) {
        if let changed = changedFiles(trustsStamps: trustsStamps) {
            guard !changed.isEmpty else { return }
            kept?.take(changed)
            version += 1
            if kept?.mayHaveConflicts(in: changed.keys) == false { return }
        }
        // The old plan goes first, so that two are never held at once.
        kept = nil
        kept = readAll()
    }

    /// Nil if the whole plan must be read.
    private func changedFiles(trustsStamps: Bool) -> [String: [UInt8]?]? {
        let (plan, store) = (plan, planner.store)
        let (found, files) = survey(plan)
        defer { shape = found }
        guard found == shape, plan.isMidChange == store.journal.isMidChange else { return nil }
        // The plan holds a conflict's merged text, which no file has, so a change has all of it read again.
        guard plan.conflictsByFile.isEmpty else { return trustsStamps ? [:] : nil }

        let (known, settled) = (trustsStamps ? stamps : [:], SystemClock.milliseconds - Self.settling)
        let results = files.parallelMap { file -> (stamp: FileStamp?, finding: Finding) in
            let stamp = trustsStamps ? FileStamp(path: store.absolute(file.path)) : nil
            guard stamp == nil || stamp != known[file.path] else { return (stamp, .same) }
            return (stamp.flatMap { $0.changed < settled ? $0 : nil }, file.compare(in: store))
        }
        var changed: [String: [UInt8]?] = [:]
        for (path, result) in zip(files.lazy.map(\.path), results) {
            if trustsStamps, known[path] != result.stamp { stamps[path] = result.stamp }
            if case .trouble = result.finding { return nil }
            if case .bytes(let bytes) = result.finding { changed[path] = .some(bytes) }
        }
        return changed[plan.settingsFile.document.path] == nil ? changed : nil
    }

    /// The folder's shape, and every file that the plan has or would have.
    private func survey(_ plan: Plan) -> (Shape, files: [Held]) {
        let store = planner.store
        let scan = plan.layout.scan(store, settings: plan.settings)
        var unknown = Set(scan.files)
        var names = ((try? store.list("")) ?? []).map(\.name) + scan.failures.keys.map { $0 + "/" }
        var files = plan.documents.map(\.path).map { path in
            Held(
                path: path, bytes: plan.bytes(of: path), limit: ReadingLimits.yamlBytes,
                isUnreadable: plan.unreadable[path] != nil)
        }
        for index in plan.pages.indices {
            let path = plan.pages[index].file.path
            files.append(Held(path: path, bytes: plan.pages[index].text.bytes))
            if unknown.remove(path) == nil { names.append(path + "//") }
        }
        for path in unknown {
            if plan.layout.file(at: path, settings: plan.settings) == nil {
                names.append(path)
            } else {
                files.append(Held(path: path, isUnreadable: plan.unreadable[path] != nil))
            }
        }
        // Editors' swap and lock files come and go, and mean nothing. Dayfold's own temporary files may hold work.
        var shape = Shape(names: Set(names.filter { FilePath.name(of: $0).first != "." || $0.holds(".~") }))
        let calendars = plan.layout.existing("calendars").map { store.walk([($0, Store.folderDepth)]).files } ?? []
        for path in calendars + (plan.conflictsByFile.isEmpty ? [] : scan.files) {
            shape.stamps[path] = FileStamp(path: store.absolute(path))
        }
        return (shape, files)
    }
}

extension Plan {
    /// Only a whole reading finds conflicts: git's markers, or a project that is a copy of another.
    fileprivate func mayHaveConflicts(in paths: some Sequence<String>) -> Bool {
        documents.contains { !$0.isWritable }
            || paths.contains { path in page(at: path).map { !$0.isWritable || $0.file.project != nil } ?? false }
    }
}
