import PlanModel
import PlanStore
import Platform
import UnicodeText

/// Which file of a plan folder is what. Names count in any letter case.
struct Layout: Sendable {
    enum Fixed: String, CaseIterable, Sendable {
        case settings = "dayfold"
        case habits, countdowns, routines, backlog

        var names: [String] { self == .backlog ? ["backlog.md"] : [rawValue + ".yaml", rawValue + ".yml"] }
    }

    private let top: [FolderEntry]

    init(top: [FolderEntry]) {
        self.top = top.sorted { $0.name < $1.name }
    }

    /// The nearest folder, from this one upward, that has settings.
    static func planFolder(around folder: String, files: any FileSystem = LocalFiles()) -> String? {
        sequence(first: folder) { $0 == "/" || $0.isEmpty ? nil : FilePath.folder(of: $0) }.first { folder in
            Fixed.settings.names.contains { (try? files.status(of: FilePath.join(folder, $0))) != nil }
        }
    }

    /// The file as it is named in this folder, or as it would be.
    func path(of fixed: Fixed) -> String { fixed.names.lazy.compactMap(existing).first ?? fixed.names[0] }

    var projects: String { existing("projects") ?? "projects" }

    func existing(_ name: String) -> String? {
        (top.first { $0.name == name } ?? top.first { $0.name.folded == name.folded })?.name
    }

    /// A path whose first folder is spelt as it is on disk.
    func respelt(_ path: String) -> String {
        let first = String(path.prefix { $0 != "/" })
        return (existing(first) ?? first) + path.dropFirst(first.count)
    }

    /// The Markdown file of the plan that `path` is, if it is one.
    func file(at path: String, settings: Settings) -> PlanFile? {
        let (stem, suffix) = FilePath.splitSuffix(path)
        // Swap, lock and backup files start with a dot or have another ending.
        guard suffix.folded == ".md", FilePath.name(of: path).utf8.first?.isOne(of: ".~") == false else { return nil }
        if path == self.path(of: .backlog) { return PlanFile(path: path, kind: .backlog) }
        let days = settings.dayFile.folder.folded
        let isProject = path.hasPrefix(projects + "/")
        if days.isEmpty ? !isProject : path.folded.hasPrefix(days + "/"), let day = settings.dayFile.day(of: path) {
            return PlanFile(path: path, kind: .day(day))
        }
        guard isProject, !ConflictCopy.isMarked(path) else { return nil }
        return PlanFile(path: path, kind: .project(String(stem.dropFirst(projects.count + 1)).composed))
    }

    /// Every file that could belong to the plan, and the folders that could not be listed.
    func scan(_ store: Store, settings: Settings, skipping isKnown: (String) -> Bool) -> Walk {
        let days = settings.dayFile
        var walk = store.walk(
            [
                (projects, Store.folderDepth),
                (respelt(days.folder), days.folder.isEmpty ? days.depth : Store.folderDepth),
                ("", 0),
            ], skipping: isKnown)
        // A link that is no file of the plan, such as today.md, is nobody's concern.
        walk.failures = walk.failures.filter {
            $0.value.cause != .notAFile || file(at: $0.key, settings: settings) != nil
        }
        return walk
    }
}
