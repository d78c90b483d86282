/// The calls that Dayfold makes on files. Tests wrap the real one to make any call fail.
package protocol FileSystem: Sendable {
    /// Follows links. Nil when nothing is there.
    func status(of path: String) throws(SystemError) -> FileStatus?
    /// Nil when nothing is there. Fails as `tooLarge`, without reading, past `limit` bytes.
    func read(_ path: String, limit: Int) throws(SystemError) -> [UInt8]?
    /// A folder's entries in no order, with links followed. Empty when the folder is not there.
    func list(_ path: String) throws(SystemError) -> [FolderEntry]
    /// The path with every link followed, even a last one whose target is missing.
    func resolve(_ path: String) -> String

    /// Makes a new file and flushes it. It takes the mode and owner of `model`, if there is one.
    func create(_ path: String, bytes: [UInt8], like model: FileStatus?) throws(SystemError)
    /// Swaps two files atomically. False where the file system cannot.
    func exchange(_ first: String, _ second: String) throws(SystemError) -> Bool
    func rename(_ source: String, to destination: String, replacing: Bool) throws(SystemError)
    /// Removes a file or an empty folder, if it is there.
    func remove(_ path: String) throws(SystemError)
    func makeFolder(_ path: String, isPrivate: Bool) throws(SystemError)
    func flushFolder(_ path: String) throws(SystemError)
}

package struct FileStatus: Sendable {
    package let isFolder: Bool
    package let size: Int
    /// Milliseconds since 1970.
    package let modified: Int
    let mode: UInt32
    let owner: UInt32
    let group: UInt32

    /// True when nobody may write. Dayfold respects that even as root.
    package var isReadOnly: Bool { mode & 0o222 == 0 }
}

package struct FolderEntry: Sendable {
    package let name: String
    /// Whether it may be a symbolic link.
    package let mayBeLink: Bool
    package let isFolder: Bool
}

extension FileSystem {
    /// The folders that are missing on the way to `path`, outermost first.
    package func missingFolders(to path: String) throws(SystemError) -> [String] {
        var missing: [String] = []
        var folder = path
        while !folder.isEmpty, try status(of: folder) == nil {
            missing.append(folder)
            folder = FilePath.folder(of: folder)
        }
        return missing.reversed()
    }
}
