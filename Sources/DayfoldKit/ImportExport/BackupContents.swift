import DayfoldInterop
import DayfoldModel
import DayfoldStore
import DayfoldSupport
import DayfoldSystem

/// The bytes of all files in a plan folder that belong in a backup.
struct BackupContents {
    private(set) var files: [String: [UInt8]] = [:]
    /// Describes, one line each, the files that could not be included.
    private(set) var remarks: [String] = []
    private let store: FileStore

    /// Returns whether a path belongs in a backup. Hidden folders, such as git's, and macOS's zip metadata belong to
    /// other programs. A zip at the top of the plan, encrypted or not, is assumed to be another backup.
    static func includes(path: String) -> Bool {
        let folder = FilePath.folder(of: path)
        return !("/" + folder).containsSubstring("/.") && !path.hasPrefix(ZipArchive.macFolder + "/")
            && FilePath.name(of: path).folded != ".git"
            && !(folder.isEmpty && [".zip", ".zip.age"].contains(where: path.folded.hasSuffix))
    }

    /// `excluded` is an absolute path.
    init(_ store: FileStore, excluding excluded: String?) throws {
        self.store = store
        let walk = store.walk([("", FileStore.maxFolderDepth)])
        var failures = walk.failures
        var totalSize = 0
        for path in walk.files.sorted() where Self.includes(path: path) && store.absolutePath(of: path) != excluded {
            do {
                files[path] = try store.read(path, limit: Backup.sizeLimit - totalSize)
                totalSize += files[path]?.count ?? 0
                if files[path] == nil { remarks.append("\(path) is left out: it cannot be opened") }
            } catch {
                if error.cause == .tooLarge { throw SourceFile.tooLarge("the plan", limit: Backup.sizeLimit) }
                failures[path] = error
            }
        }
        for (path, error) in failures.sorted(by: { $0.key < $1.key }) {
            guard error.cause == .notAFile else { throw Diagnostic(unreadable: path, error) }
            remarks.append("\(path) is left out: \(error.reason)")
        }
    }

    func zipped(clock: PlanClock) throws(PlanError) -> [UInt8] {
        try ZipArchive.pack(
            files.sorted { $0.key < $1.key }.map { path, bytes in
                let modified = (try? LocalFiles().status(of: store.absolutePath(of: path)))?.modified
                return (path, bytes, clock.dateTime(at: modified.map { $0 / 1000 } ?? clock.instant))
            })
    }
}
