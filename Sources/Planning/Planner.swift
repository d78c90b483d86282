import PlanModel
import PlanStore
import Platform

/// One plan folder on one device. Front ends read it with `read`, and write to it only with `change`.
package struct Planner: Sendable {
    let store: Store
    package let clock: PlanClock
    /// From `DAYFOLD_SEED`, for new ids that are the same on every run.
    let seed: UInt64?

    let host: Host
    /// Nil if `DAYFOLD_NO_CACHE` is set, or there is no place for one.
    let cacheFile: CacheFile?

    package var folder: String { store.root }

    /// The folder is `named`, else `DAYFOLD_DIR`, else the nearest one upward with settings, else `~/plan`.
    package init(folder named: String?, host: Host, files: any FileSystem = LocalFiles()) throws(Refusal) {
        func home(_ path: String, instead: String) throws(Refusal) -> String {
            guard let home = host.home else { throw Refusal("HOME is not set", help: "set it, or \(instead)") }
            return FilePath.join(home, path)
        }
        var root =
            named ?? host.setting("DAYFOLD_DIR")
            ?? Layout.planFolder(around: host.workingFolder, files: files) ?? "~/plan"
        guard !root.isEmpty else { throw Refusal("the plan folder's name is empty", help: "give --dir a path") }
        if root == "~" || root.hasPrefix("~/") {
            root = try home(String(root.dropFirst(2)), instead: "name the plan folder with --dir")
        }
        while root.count > 1, root.hasSuffix("/") { root.removeLast() }

        // The XDG specification says to ignore a relative path.
        func place(_ variable: String, else usual: String) throws(Refusal) -> String {
            var folder = host.setting(variable) ?? ""
            if !folder.hasPrefix("/") { folder = try home(usual, instead: "set \(variable)") }
            return FilePath.join(folder, "dayfold")
        }
        store = Store(
            root: FilePath.join(host.workingFolder, root), stateHome: try place("XDG_STATE_HOME", else: ".local/state"),
            files: files)
        let cacheHome = host.setting("DAYFOLD_NO_CACHE") == nil ? try? place("XDG_CACHE_HOME", else: ".cache") : nil
        cacheFile = cacheHome.flatMap { [store] in CacheFile(of: store, cacheHome: $0) }
        clock = try PlanClock(host: host)
        self.host = host
        seed = host.setting("DAYFOLD_SEED").flatMap { UInt64($0) }
    }

    /// The plan as it is now. Nothing in it is written.
    package func read() throws(Refusal) -> Plan {
        try requireFolder()
        return snapshot()
    }

    func requireFolder() throws(Refusal) {
        guard !store.exists else { return }
        throw Refusal(
            "there is no plan folder at \(folder)",
            help: "start one with \"dayfold init\", or name yours with --dir or DAYFOLD_DIR")
    }

    /// A folder that is not there is an empty plan.
    func snapshot(trustsStamps: Bool = true) -> Plan {
        Plan(reading: store, clock: clock, cache: PageCache(file: cacheFile), trustsStamps: trustsStamps)
    }

    package func absolutePath(of path: String) -> String { store.absolute(path) }
}
