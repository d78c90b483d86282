import PlanModel
import PlanStore
import PlanText
import Platform

extension Plan {
    /// Two versions of the file at `path`, made one. Nil if that is neither a page nor one of the YAML files.
    func merging(_ ours: [UInt8], _ theirs: [UInt8], base: [UInt8]?, as path: String) throws(Refusal) -> Merged? {
        if let file = layout.file(at: path, settings: settings) {
            func page(_ bytes: [UInt8]) -> Page { Page(file: file, text: TextFile(bytes: bytes), dialect: dialect) }
            return try page(ours).merging(page(theirs), base: base.map(page))
        }
        guard path != layout.path(of: .backlog),
            Layout.Fixed.allCases.contains(where: { $0.names.contains(path.folded) })
        else { return nil }
        func document(_ bytes: [UInt8]) -> YAMLDocument { YAMLDocument(path: path, text: TextFile(bytes: bytes)) }
        return try document(ours).merging(document(theirs), base: base.map(document))
    }
}

/// git's merge of one file. It runs at the top of the repository, which need not be the plan folder.
package enum MergeDriver {
    /// Leaves the result in the file `ours`, and returns where the sides disagreed. `path` is the file's name in the
    /// repository. Nil, with nothing written, if that is no file of a plan.
    package static func run(
        base: String, ours: String, theirs: String, path: String?, folder: String?, host: Host, dryRun: Bool
    ) throws
        -> [String]?
    {
        let files = LocalFiles()
        func absolute(_ name: String) -> String { FilePath.join(host.workingFolder, name) }
        func read(_ name: String) throws -> [UInt8] {
            do throws(SystemError) {
                if let bytes = try files.read(absolute(name), limit: ReadingLimits.markdownBytes) { return bytes }
            } catch {
                throw Problem(unreadable: name, error)
            }
            throw Refusal(
                "there is no file \(name)", help: "git passes these names; \"dayfold init --git\" sets that up")
        }
        let root =
            folder ?? Layout.planFolder(around: FilePath.folder(of: absolute(path ?? ours))) ?? host.workingFolder
        let planner = try Planner(folder: root, host: host)
        let plan = try planner.read()
        if let reason = plan.settings.readOnlyReason { throw reason }
        // With no name to go by, the files are taken for today's.
        let name = path.map { planner.path(inPlan: absolute($0)) ?? $0 } ?? plan.file(of: plan.today).path
        guard let merged = try plan.merging(read(ours), read(theirs), base: read(base), as: name) else { return nil }
        guard !dryRun else { return merged.report.differences }
        let (target, draft) = (absolute(ours), absolute(ours) + ".merged")
        do throws(SystemError) {
            try files.create(draft, bytes: merged.text.bytes, like: files.status(of: target))
            try files.rename(draft, to: target, replacing: true)
        } catch {
            if error.cause != .exists { try? files.remove(draft) }
            throw StoreError.unwritable(ours, error).refusal
        }
        return merged.report.differences
    }
}
