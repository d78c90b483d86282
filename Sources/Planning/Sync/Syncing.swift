import PlanModel
import PlanStore
import PlanText
import Platform

/// What a round of `sync` did.
package struct SyncReport: Sendable, JSONValue {
    /// The subjects of the commits that it made, or in a dry run would make.
    package fileprivate(set) var committed: [String] = []
    /// Nil if the repository has none.
    package fileprivate(set) var remote: String?
    /// In commits.
    package fileprivate(set) var pulled = 0
    package fileprivate(set) var pushed = 0
    /// Conflict copies and marked files that it merged on the way.
    package fileprivate(set) var merged: [Conflict] = []
    /// Why the remote and this clone are not level. What is committed here stays.
    package fileprivate(set) var failure: Refusal?

    package var json: JSON {
        JSON([
            "committed": committed, "remote": remote, "pulled": pulled, "pushed": pushed, "merged": merged,
            "error": failure?.message,
        ])
    }
}

extension Planner {
    /// Commits the plan, merges what the remote has, and pushes. It never rewrites a commit or forces anything.
    package func sync(dryRun: Bool = false) throws -> SyncReport {
        var round = try SyncRound(self)
        if dryRun {
            round.report.committed = try round.pendingMessage().map { [$0.subject] } ?? []
            return round.report
        }
        try round.commit()
        do { try round.exchange() } catch let refusal as Refusal { round.report.failure = refusal }
        return round.report
    }
}

private struct SyncRound {
    /// How often it pulls again when another device has pushed meanwhile.
    private static let attempts = 3
    /// Past this many changed files, the message does not go into them.
    private static let filesDescribed = 200

    private let planner: Planner
    private let branch: String
    var report = SyncReport()

    private var git: Git { planner.git }

    init(_ planner: Planner) throws(Refusal) {
        self.planner = planner
        let git = planner.git
        _ = try planner.read()
        guard try git.tracksFolder else {
            throw Refusal(
                "this plan is not in a git repository", help: "run \"dayfold init --git\", then add a remote with git")
        }
        var isBusy = try git.answer("ls-files", "--unmerged", ":/") != ""
        for state in ["MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD", "rebase-merge", "rebase-apply"] {
            let path = FilePath.join(planner.folder, try git.require("rev-parse", "--git-path", state))
            isBusy = isBusy || (try? LocalFiles().status(of: path)) != nil
        }
        guard !isBusy else {
            throw Refusal(
                "git is in the middle of a merge or a rebase",
                help: "run \"dayfold merge\" for files with markers, then finish or abort it as \"git status\" says")
        }
        guard let branch = try git.answer("symbolic-ref", "--quiet", "--short", "HEAD") else {
            throw Refusal("git is not on a branch", help: "choose one with \"git switch\"")
        }
        self.branch = branch
        let remotes = try git.require("remote").split(separator: "\n").map(String.init)
        let tracked = try git.answer("config", "--get", "branch.\(branch).remote")
        report.remote =
            remotes.first { $0 == tracked } ?? remotes.first { $0 == "origin" }
            ?? (remotes.count == 1 ? remotes[0] : nil)
        if report.remote == nil, !remotes.isEmpty {
            throw Refusal("\(branch) follows none of the remotes", help: "choose one with \"git push --set-upstream\"")
        }
    }

    /// Nil if there is nothing to commit.
    func pendingMessage() throws(Refusal) -> String? {
        let prefix = try git.require("rev-parse", "--show-prefix")
        let status = try git.require(
            "--no-optional-locks", "status", "--porcelain", "-z", "--no-renames", "--untracked-files=all",
            "--ignore-submodules=dirty", "--", ".")
        let paths = status.utf8.split(separator: 0).map {
            String(decoding: $0.dropFirst(3 + prefix.utf8.count), as: UTF8.self)
        }
        guard !paths.isEmpty else { return nil }
        guard try git.answer("rev-parse", "--verify", "--quiet", "HEAD") != nil else { return "Start the plan" }
        guard paths.count <= Self.filesDescribed else { return "Edit \(paths.count) files" }
        let plan = try planner.read()
        let before = try paths.map { path throws(Refusal) in
            let isPage = plan.layout.file(at: path, settings: plan.settings) != nil
            return (path, isPage ? try git.run(["cat-file", "blob", "HEAD:./" + path]).output : [])
        }
        return CommitMessage(plan, before: before).text
    }

    mutating func commit() throws {
        try mergeConflicts()
        guard let message = try pendingMessage() else { return }
        try git.require("add", "--all", "--", ".")
        // What was staged may have been changed back since.
        guard try git.answer("diff", "--cached", "--quiet", "--", ".") == nil else { return }
        try git.require("commit", "--quiet", "--message", message, "--", ".")
        report.committed.append(message.subject)
    }

    private mutating func mergeConflicts() throws {
        if try !planner.read().conflicts.isEmpty { report.merged += try planner.change { try $0.merge() }.value }
    }

    mutating func exchange() throws {
        guard let remote = report.remote else { return }
        for attempt in 1...Self.attempts {
            let fetch = try git.run(["fetch", "--quiet", "--", remote])
            guard fetch.code == 0 else { throw Self.unreachable(remote, fetch) }
            let theirBranch = try remoteBranch(on: remote)
            let theirs = try git.answer("rev-parse", "--verify", "--quiet", "refs/remotes/\(remote)/\(theirBranch)")
            if let theirs { try pull(theirs) }
            let ahead = try count(theirs.map { "\($0)..HEAD" } ?? "HEAD")
            guard ahead > 0 else { return }
            let push = try git.run([
                "push", "--porcelain", "--set-upstream", "--", remote, "\(branch):refs/heads/\(theirBranch)",
            ])
            guard push.code != 0 else {
                report.pushed = ahead
                return
            }
            guard attempt < Self.attempts, String(decoding: push.output, as: UTF8.self).holds("[rejected]") else {
                throw Self.unreachable(remote, push)
            }
        }
    }

    /// Two devices may differ in what they call their first branch.
    private func remoteBranch(on remote: String) throws(Refusal) -> String {
        let heads = "refs/heads/"
        if let tracked = try git.answer("config", "--get", "branch.\(branch).merge"), tracked.hasPrefix(heads) {
            return String(tracked.dropFirst(heads.count))
        }
        let prefix = "refs/remotes/\(remote)/"
        let names = try git.require("for-each-ref", "--format=%(refname)", prefix).split(separator: "\n").map {
            String($0.dropFirst(prefix.count))
        }.filter { $0 != "HEAD" }
        let usual = ["main", "master"]
        return usual.contains(branch) && !names.contains(branch) ? names.first(where: usual.contains) ?? branch : branch
    }

    private mutating func pull(_ theirs: String) throws {
        let behind = try count("HEAD..\(theirs)")
        guard behind > 0 else { return }
        // Fetching takes a while, and git will not merge into a file that was changed meanwhile.
        try commit()
        let isPlan = try Layout.Fixed.settings.names.contains {
            try git.answer("cat-file", "-e", "\(theirs):./\($0)") != nil
        }
        let arguments =
            ["-c", "\(Planner.driverKey)=\(planner.driverCommand)", "merge", "--quiet", "--ff", "--no-edit"]
            + (isPlan ? ["--allow-unrelated-histories"] : []) + [
                "--message", "Merge the plan from another device", theirs,
            ]
        let merge: Host.Captured
        do {
            merge = try planner.store.withLock(rebase: planner.rebase) { [git] _ in try git.run(arguments) }
        } catch let error as StoreError {
            throw error.refusal
        }
        if merge.code != 0 { try conclude(merge) }
        report.pulled += behind
        if try planner.read().hasFoldedLines {
            _ = try planner.change { draft in
                try draft.clearFoldedLines { _ in true }
                draft.label = "sync"
            }
        }
        try commit()
    }

    /// The driver is not asked about a file that one side deleted, and then the side that changed it stands.
    private mutating func conclude(_ merge: Host.Captured) throws {
        let (plan, prefix) = (try planner.read(), try git.require("rev-parse", "--show-prefix"))
        let unmerged = try git.require("diff", "--name-only", "--no-relative", "--diff-filter=U", "-z").split(
            separator: "\0"
        ).map(String.init)
        // Where both sides have a file and it has no markers, git has left only ours, as it does for binary ones.
        let stages = try git.require("ls-files", "--unmerged", "--full-name", "-z").split(separator: "\0").map {
            $0.split(separator: "\t", maxSplits: 1)
        }
        let sides = Dictionary(grouping: stages.filter { $0.count == 2 && $0[0].last != "1" }) { String($0[1]) }
        let stuck = unmerged.filter { name in
            let path = String(decoding: name.utf8.dropFirst(prefix.utf8.count), as: UTF8.self)
            let file: (any Document)? = plan.page(at: path) ?? plan.documents.first { $0.path == path }
            return !name.hasPrefix(prefix) || file?.isWritable != true
                || (sides[name]?.count == 2 && !plan.conflicts.contains { $0.file == path })
        }
        guard !unmerged.isEmpty, stuck.isEmpty else {
            _ = try git.run(["merge", "--abort"])
            throw Refusal(
                stuck.isEmpty
                    ? "git merge failed: \(merge.complaint)" : "both sides have changed \(stuck.listed("and"))",
                help:
                    "your changes are committed here, and nothing was pulled; run \"git pull --no-rebase\" and settle it by hand"
            )
        }
        try mergeConflicts()
        try git.require("add", "--all", "--", ".")
        try git.require("commit", "--quiet", "--no-edit", "--cleanup=strip")
    }

    private func count(_ range: String) throws(Refusal) -> Int {
        Int(try git.require("rev-list", "--count", range, "--")) ?? 0
    }

    private static func unreachable(_ remote: String, _ result: Host.Captured) -> Refusal {
        Refusal(
            "\(remote) is offline, or refuses: \(result.complaint)",
            help: "your changes are committed here, and nothing is lost; run \"dayfold sync\" again later")
    }
}

extension String {
    fileprivate var subject: String { String(prefix { $0 != "\n" }) }
}
