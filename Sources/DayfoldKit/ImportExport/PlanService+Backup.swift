import DayfoldModel
import DayfoldStore
import DayfoldSupport
import DayfoldSystem

extension PlanService {
    /// Zips the plan folder, apart from hidden folders such as `.git`, and other zip files at its top.
    /// `destination` is the absolute path that the caller will save the backup to, which is left out as well.
    public func makeBackup(excluding destination: String? = nil) throws -> Backup {
        let today = try read().today
        let contents = try BackupContents(store, excluding: destination)
        guard !contents.files.isEmpty else {
            throw PlanError("the plan has no files to back up", help: "add a task first")
        }
        return Backup(
            fileName: "dayfold-\(today).zip", bytes: try contents.zipped(clock: clock), fileCount: contents.files.count,
            remarks: contents.remarks)
    }

    /// Makes the plan equal to a backup, as one change. The plan folder need not exist.
    ///
    /// Show the user the report of a dry run first. If you pass that report as `preview`, the restore fails with
    /// `StaleEditError` unless it would still add, replace and remove the same files.
    @discardableResult
    public func restore(_ archive: BackupArchive, expecting preview: RestoreReport? = nil) throws
        -> ChangeResult<RestoreReport>
    {
        try change(mayBeNew: true) { transaction in
            let current = try BackupContents(store, excluding: archive.path)
            var report = try transaction.restore(archive, over: current)
            if let preview, preview != report {
                throw StaleEditError(
                    changed: "the plan", help: "nothing was changed; choose the backup again to see what it would do")
            }
            if !isDryRun, !(report.replaced + report.removed).isEmpty {
                report.safetyBackup = try saveSafetyBackup(of: current)
            }
            return report
        }
    }

    /// Saves the whole plan in the state folder, because the journal forgets old changes. Returns the path.
    private func saveSafetyBackup(of contents: BackupContents) throws(PlanError) -> String {
        let disk = LocalFiles()
        let bytes = try contents.zipped(clock: clock)
        let stem = store.deviceFile(named: "before-restore-\(clock.dateTime(at: clock.instant).date)").path
        let names = (1...).lazy.map { stem + ($0 == 1 ? "" : "-\($0)") + ".zip" }
        let path = names.first { (try? disk.status(of: $0)) == nil } ?? stem
        do { try disk.create(path, bytes: bytes, like: nil) } catch {
            try? disk.remove(path)
            throw StoreError.stateFolderUnusable(error).planError
        }
        return path
    }
}

extension PlanTransaction {
    fileprivate mutating func restore(_ archive: BackupArchive, over current: BackupContents) throws -> RestoreReport {
        var report = RestoreReport(remarks: current.remarks)
        let paths = Set(archive.files.keys).union(current.files.keys).filter { archive.files[$0] != current.files[$0] }
        // All writes come before any removal.
        let written = paths.filter { archive.files[$0] != nil }
        for path in written.sorted() + paths.subtracting(written).sorted() {
            guard staysInsidePlan(path) else {
                report.remarks.append("\(path) is left alone: a link leads it out of the plan")
                continue
            }
            let old = current.files[path]
            let new = archive.files[path]
            try write(new, to: path, over: old)
            switch (old, new) {
            case (nil, _): report.added.append(path)
            case (_, nil): report.removed.append(path)
            default: report.replaced.append(path)
            }
        }
        label = "restore \(FilePath.name(of: archive.name).quoted)"
        return report
    }

    /// Returns whether a path, with its links resolved, is still among the files that a backup covers.
    private func staysInsidePlan(_ path: String) -> Bool {
        store.resolvedPathInPlan(path).map(BackupContents.includes) == true
    }
}
