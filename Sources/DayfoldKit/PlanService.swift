@_exported import DayfoldModel
import DayfoldStore
import DayfoldSupport
import DayfoldSystem

/// The entry point to one plan folder on one device.
///
/// Each method that changes the plan is one use case. It takes the plan's lock, reads the files, and writes the whole
/// change or nothing. To ask questions, call ``read()`` and use the snapshot that it returns.
///
/// ```swift
/// let service = try PlanService()
/// let result = try service.addTask(AddRequest("Call John tomorrow at 2pm"))
/// print(result.value.task.title)
/// ```
public struct PlanService: Sendable {
    let store: FileStore
    package let clock: PlanClock
    /// The value of `DAYFOLD_SEED`, which makes new ids the same on every run.
    let seed: UInt64?
    let environment: ProcessEnvironment
    /// This is nil if `DAYFOLD_NO_CACHE` is set, or there is no suitable folder for a cache.
    let cacheFile: CacheFile?
    /// Supplies the plan for changes, in a process that keeps it in memory.
    var livePlan: LivePlan?
    var repeatableRequest: RepeatableRequest?
    private(set) var expectedPlan: PlanSnapshot?
    private(set) var asksAboutForgottenTimers = false
    /// Whether changes are only computed. See ``dryRun``.
    public private(set) var isDryRun = false

    /// The absolute path of the plan folder.
    public var folder: String { store.root }

    /// A copy of the service whose use cases return their usual results, but write nothing.
    public var dryRun: PlanService {
        var service = self
        service.isDryRun = true
        return service
    }

    /// A copy of the service whose changes fail with `ForgottenTimerError` instead of logging a timer that ran for over
    /// 12 hours. Use it where a person can be asked. Otherwise such a change is made, and has a warning.
    public var askingAboutForgottenTimers: PlanService {
        var service = self
        service.asksAboutForgottenTimers = true
        return service
    }

    /// Returns a copy of the service whose changes fail with `StaleEditError` unless the files are still as in `plan`.
    /// Use it for a request that was worked out from that snapshot.
    public func ifUnchanged(since plan: PlanSnapshot) -> PlanService {
        var service = self
        service.expectedPlan = plan
        return service
    }

    /// Opens a plan folder, which need not exist yet. Without a path, it opens the folder that the `dayfold` program
    /// would: `DAYFOLD_DIR`, or else the nearest enclosing folder that has a settings file, or else `~/plan`.
    public init(folder: String? = nil) throws(PlanError) {
        try self.init(folder: folder, environment: .forCurrentProcess())
    }

    package init(folder requestedFolder: String?, environment: ProcessEnvironment, files: any FileSystem = LocalFiles())
        throws(PlanError)
    {
        let root = try environment.planFolder(requested: requestedFolder, files: files)
        let stateHome = try environment.xdgFolder("XDG_STATE_HOME", default: ".local/state")
        let store = FileStore(root: root, stateHome: stateHome, files: files)
        let usesCache = environment.nonEmptyVariable("DAYFOLD_NO_CACHE") == nil
        let cacheHome = usesCache ? try? environment.xdgFolder("XDG_CACHE_HOME", default: ".cache") : nil
        self.store = store
        cacheFile = cacheHome.flatMap { CacheFile(for: store, cacheHome: $0) }
        clock = try PlanClock(environment: environment)
        self.environment = environment
        seed = environment.nonEmptyVariable("DAYFOLD_SEED").flatMap { UInt64($0) }
    }

    /// Returns the plan as it is now. This takes no lock, and writes nothing in the plan folder.
    public func read() throws(PlanError) -> PlanSnapshot {
        try requireFolder()
        return snapshot()
    }

    package func requireFolder() throws(PlanError) {
        guard !store.exists else { return }
        throw PlanError(
            "there is no plan folder at \(folder)",
            help: .perform(.createPlan, "start one"), .supply(.planFolder, "or name yours in DAYFOLD_DIR or"))
    }

    /// Reads the plan, and treats a missing folder as an empty plan.
    func snapshot() -> PlanSnapshot { snapshot(using: PlanIndex(cacheFile: cacheFile)) }

    /// Reads the plan through an index that may have been used before. See `PlanSnapshot.init(reading:)`.
    func snapshot(using index: PlanIndex, trustsFingerprints: Bool = true, previousCalendars: ExternalCalendars? = nil)
        -> PlanSnapshot
    {
        index.confirming {
            PlanSnapshot(
                reading: store, clock: clock, index: index, trustsFingerprints: trustsFingerprints,
                previousCalendars: previousCalendars)
        }
    }
}

extension ProcessEnvironment {
    fileprivate func planFolder(requested: String?, files: any FileSystem) throws(PlanError) -> String {
        var folder =
            requested ?? nonEmptyVariable("DAYFOLD_DIR") ?? PlanLayout.findPlanFolder(from: workingFolder, files: files)
            ?? "~/plan"
        guard !folder.isEmpty else {
            throw PlanError("the plan folder's name is empty", help: .supply(.planFolder, "give a path"))
        }
        if folder == "~" || folder.hasPrefix("~/") {
            folder = try pathInHome(
                String(folder.dropFirst(2)), alternative: .supply(.planFolder, "set it, or name the plan folder"))
        }
        while folder.count > 1, folder.hasSuffix("/") { folder.removeLast() }
        return FilePath.join(workingFolder, folder)
    }

    /// Returns Dayfold's subfolder of an XDG base directory. `defaultPath` is relative to the home folder.
    fileprivate func xdgFolder(_ name: String, default defaultPath: String) throws(PlanError) -> String {
        var base = nonEmptyVariable(name) ?? ""
        // The XDG specification says to ignore a relative path.
        if !base.hasPrefix("/") { base = try pathInHome(defaultPath, alternative: "set it, or set \(name)") }
        return FilePath.join(base, "dayfold")
    }

    /// `alternative` is the advice to give if there is no home folder.
    private func pathInHome(_ path: String, alternative: Remedy) throws(PlanError) -> String {
        guard let folder = homeFolder else { throw PlanError("HOME is not set", help: alternative) }
        return FilePath.join(folder, path)
    }
}
