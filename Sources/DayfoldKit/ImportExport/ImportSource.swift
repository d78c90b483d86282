import DayfoldInterop
import DayfoldModel
import DayfoldStore
import DayfoldSupport
import DayfoldSystem

/// The input of an import or a restore: a file or a folder on this machine, or uploaded files.
public struct ImportSource {
    /// Importing one of these files also imports its companion from the same folder, if that exists.
    private static let companions = ["todo.txt": "done.txt", "habits": "log", "log": "habits"]

    /// What messages call the source.
    let name: String
    private(set) var files: [SourceFile]
    /// The absolute path with links resolved, or nil for an upload.
    let path: String?

    /// An upload is either one file, which may be a zip, or the files of a folder with their relative paths as names.
    init(uploads: [(name: String, bytes: [UInt8])]) {
        name = uploads.count == 1 ? uploads[0].name : "the upload"
        files = uploads.map { SourceFile(name: $0.name, bytes: $0.bytes) }
        path = nil
    }

    /// Takes the contents of one file, which may be a zip. The name helps to detect the format.
    public init(name: String, bytes: [UInt8]) {
        self.init(uploads: [(name, bytes)])
    }

    /// Opens a file, a zip or a folder. A relative path starts at `folder`, or else at the process's working folder.
    public init(path typedPath: String, relativeTo folder: String? = nil) throws(PlanError) {
        let folder = folder ?? ProcessEnvironment.forCurrentProcess().workingFolder
        let path = FilePath.join(folder, typedPath)
        name = typedPath
        self.path = LocalFiles().resolve(path)
        files = try Self.translatingErrors { () throws(SystemError) in
            if try LocalFiles().status(of: path)?.isFolder == true { return try Self.files(inFolder: path) }
            return try Self.fileAndCompanion(at: typedPath, relativeTo: folder)
        }
    }

    /// Returns a source with the same name and path that has other bytes, such as those of its decrypted file.
    func replacingContents(with bytes: [UInt8]) -> ImportSource {
        var source = self
        source.files = [SourceFile(name: name, bytes: bytes)]
        return source
    }

    private static func fileAndCompanion(at path: String, relativeTo folder: String) throws(SystemError) -> [SourceFile]
    {
        let file = try open(path, relativeTo: folder)
        guard let name = companions[FilePath.name(of: path)],
            let companion = try? open(FilePath.join(FilePath.folder(of: path), name), relativeTo: folder)
        else { return [file] }
        return [file, companion]
    }

    private static func open(_ path: String, relativeTo folder: String) throws(SystemError) -> SourceFile {
        let file = try RandomAccessFile(FilePath.join(folder, path))
        return SourceFile(name: path, size: file.size) { offset, count in
            try translatingErrors { () throws(SystemError) in try file.read(at: offset, count: count) }
        }
    }

    private static func files(inFolder folder: String) throws(SystemError) -> [SourceFile] {
        let walk = FileStore(root: folder, stateHome: "").walk([("", FileStore.maxFolderDepth)])
        if let failure = walk.failures.values.first(where: { $0.cause != .notAFile }) { throw failure }
        return walk.files.compactMap { name in
            let path = FilePath.join(folder, name)
            guard let status = try? LocalFiles().status(of: path) else { return nil }
            // A folder may have more files than can be open at once, so each read opens its file again.
            return SourceFile(name: name, size: status.size) { offset, count in
                try translatingErrors { () throws(SystemError) in
                    try RandomAccessFile(path).read(at: offset, count: count)
                }
            }
        }
    }

    private static func translatingErrors<Value>(_ body: () throws(SystemError) -> Value) throws(PlanError) -> Value {
        do { return try body() } catch {
            throw PlanError(
                "cannot read \(error.path): \(error.reason)",
                help: "nothing was changed; name a file or a folder that you can read")
        }
    }
}
