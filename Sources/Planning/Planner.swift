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
        var state = host.setting("XDG_STATE_HOME") ?? ""
        if !state.hasPrefix("/") { state = try home(".local/state", instead: "set XDG_STATE_HOME") }
        store = Store(
            root: FilePath.join(host.workingFolder, root), stateHome: FilePath.join(state, "dayfold"), files: files)
        clock = try PlanClock(host: host)
        self.host = host
        seed = host.setting("DAYFOLD_SEED").flatMap { UInt64($0) }
    }

    /// The plan as it is now. Nothing is written, in the plan or anywhere else.
    package func read() throws(Refusal) -> Plan {
        guard store.exists else {
            throw Refusal(
                "there is no plan folder at \(folder)",
                help: "start one with \"dayfold init\", or name yours with --dir or DAYFOLD_DIR")
        }
        return Plan(reading: store, clock: clock)
    }

    package func absolutePath(of path: String) -> String { store.absolute(path) }
}
