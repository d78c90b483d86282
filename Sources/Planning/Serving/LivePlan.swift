import PlanModel
import PlanStore
import PlanText
import Platform

/// A plan that is kept between requests and follows its folder, parsing only the files that have changed.
package final class LivePlan {
    /// How often a look is taken though the system has told of no change, in milliseconds.
    private static let patrol = 5000

    package let planner: Planner
    /// Goes up whenever the files have changed.
    package private(set) var version = 0
    private let watch: FolderWatch
    private let cache: PageCache
    private var lastLook = 0
    private var kept: Plan?
    /// Seconds since 1970.
    var instant: () -> Int

    package init(_ planner: Planner) {
        self.planner = planner
        (watch, cache) = (FolderWatch(planner.folder), PageCache(file: planner.cacheFile))
        instant = { planner.clock.instant }
    }

    /// The files as of the last look, at the present time. A folder that is not there is an empty plan.
    package var plan: Plan {
        var plan = kept ?? Plan(reading: planner.store, clock: planner.clock, cache: cache)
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
        let outcome = try planner.change(from: current, action)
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
        try planner.change(dryRun: true, from: { _ in self.plan }, action)
    }

    private func current(trustsStamps: Bool) throws -> Plan {
        try planner.requireFolder()
        refresh(trustsStamps: trustsStamps)
        return plan
    }

    private func refresh(trustsStamps: Bool) {
        let fresh = Plan(
            reading: planner.store, clock: planner.clock, cache: cache, trustsStamps: trustsStamps,
            calendars: kept?.calendars)
        if kept?.hasSameFiles(as: fresh) != true { version += 1 }
        kept = fresh
    }
}

extension Plan {
    /// Editors' swap and lock files come and go, and count only if the plan has something to say of them.
    fileprivate func hasSameFiles(as other: Plan) -> Bool {
        digests.all.elementsEqual(other.digests.all) { $0.isSame(as: $1) }
            && documents.elementsEqual(other.documents) { $0.path == $1.path && $0.text.bytes == $1.text.bytes }
            && calendars.hasSameFiles(as: other.calendars) && folderProblems == other.folderProblems
    }
}
