import DayfoldFormat
import DayfoldModel
import DayfoldStore
import DayfoldSystem
import Synchronization

/// A plan that stays in memory between requests and follows its folder, parsing only the files that have changed.
package final class LivePlan: Sendable {
    /// The folder is checked at least this often, in case the system has missed a change.
    private static let pollMilliseconds = 5000
    /// For this long after a change, a refresh that may be skipped is skipped.
    private static let quietMilliseconds = 200

    private struct State {
        let watcher: FolderWatcher
        let index: PlanIndex
        var snapshot: PlanSnapshot?
        var version = 0
        var lastRefreshTime = 0
        var lastChangeTime = 0
    }

    private let base: PlanService
    private let state: Mutex<State>
    /// Returns the seconds since 1970.
    private let instant: @Sendable () -> Int

    package init(_ service: PlanService, instant: (@Sendable () -> Int)? = nil) {
        base = service
        state = Mutex(State(watcher: FolderWatcher(service.folder), index: PlanIndex(cacheFile: service.cacheFile)))
        self.instant = instant ?? { service.clock.instant }
    }

    /// A service whose changes start from this plan and keep it up to date. Its dry runs do not look at the folder.
    package var service: PlanService {
        var service = base
        service.livePlan = self
        return service
    }

    /// This number goes up whenever the files have changed.
    package var version: Int { state.withLock { $0.version } }

    /// The files as of the last refresh, at the present time. A missing folder is an empty plan.
    package var plan: PlanSnapshot {
        state.withLock { state in
            var plan = state.snapshot ?? base.snapshot(using: state.index)
            // A request that had waited leaves a plan whose clock stands at the time of that request.
            plan.clock = base.clock
            plan.now = base.clock.dateTime(at: instant())
            if plan.now.planDay(dayStarts: plan.settings.dayStarts) != plan.today { plan.update(with: [:]) }
            state.snapshot = plan
            return plan
        }
    }

    /// Reads what editors and sync tools have saved, if the folder may have changed.
    /// With `unlessJustChanged`, it does nothing right after a change, which has left the plan up to date.
    package func refresh(unlessJustChanged: Bool = false) {
        let now = SystemClock.nowInMilliseconds
        let isDue = state.withLock { state in
            if unlessJustChanged, abs(now - state.lastChangeTime) <= Self.quietMilliseconds { return false }
            return state.watcher.mayHaveChanged() || abs(now - state.lastRefreshTime) > Self.pollMilliseconds
        }
        guard isDue else { return }
        reload(trustsFingerprints: true)
        state.withLock { $0.lastRefreshTime = SystemClock.nowInMilliseconds }
    }

    func reload(trustsFingerprints: Bool) {
        state.withLock { state in
            let fresh = base.snapshot(
                using: state.index, trustsFingerprints: trustsFingerprints,
                previousCalendars: state.snapshot?.calendars)
            if state.snapshot?.hasSameFiles(as: fresh) != true { state.version += 1 }
            state.snapshot = fresh
        }
    }

    /// Keeps the plan that a change has produced, unless only a fresh read can tell what the folder now holds.
    func didCommit<Value>(_ result: ChangeResult<Value>) {
        guard result.didChange else { return }
        // The settings say which files belong to the plan, and a transaction does not read calendars or conflict copies.
        let changedOnlyContent = result.changedFiles.allSatisfy { path in
            path != result.plan.settingsFile.document.path && result.plan.bytes(of: path) != nil
        }
        let snapshot = changedOnlyContent && result.previousPlan.conflictsByFile.isEmpty ? result.plan : nil
        state.withLock { state in
            state.snapshot = snapshot
            state.version += 1
            state.lastChangeTime = SystemClock.nowInMilliseconds
        }
    }
}

extension PlanSnapshot {
    /// Editors' swap and lock files come and go, so a file outside the plan counts only if it causes a diagnostic.
    func hasSameFiles(as other: PlanSnapshot) -> Bool {
        indexedFiles.all.elementsEqual(other.indexedFiles.all) { $0.isSame(as: $1) }
            && yamlDocuments.elementsEqual(other.yamlDocuments) {
                $0.path == $1.path && $0.text.bytes == $1.text.bytes
            }
            && calendars.hasSameFiles(as: other.calendars) && folderDiagnostics == other.folderDiagnostics
    }
}
