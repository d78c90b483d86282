import DayfoldSupport
import Libc

/// The file operations that Dayfold uses. Tests wrap `LocalFiles` in their own implementation to make any call fail.
package protocol FileSystem: Sendable {
    /// Returns a file's metadata, following links, or nil if the path does not exist.
    func status(of path: String) throws(SystemError) -> FileStatus?
    /// Returns nil if the path does not exist. Throws `tooLarge`, without reading, for a file of over `limit` bytes.
    func read(_ path: String, limit: Int) throws(SystemError) -> [UInt8]?
    /// Returns a folder's entries in no particular order, following links. A missing folder has no entries.
    func list(_ path: String) throws(SystemError) -> [FolderEntry]
    /// Returns the path with every link followed, including a final link whose target is missing.
    func resolve(_ path: String) -> String

    /// Creates a new file and flushes it to the disk. The file gets the mode and owner of `model`, if there is one.
    func create(_ path: String, bytes: [UInt8], like model: FileStatus?) throws(SystemError)
    /// Swaps two files atomically. Returns false if the file system does not support that.
    func exchange(_ first: String, _ second: String) throws(SystemError) -> Bool
    func rename(_ source: String, to destination: String, replacing: Bool) throws(SystemError)
    /// Removes a file or an empty folder, if it exists.
    func remove(_ path: String) throws(SystemError)
    /// Creates a folder, unless it exists. Only its owner can access a private folder.
    func makeFolder(_ path: String, isPrivate: Bool) throws(SystemError)
    /// Flushes a folder's entries to the disk, so that a rename in it survives a power cut.
    func flushFolder(_ path: String) throws(SystemError)
}

/// The metadata of a file or folder.
package struct FileStatus: Sendable {
    package let isFolder: Bool
    package let size: Int
    /// The modification time, in milliseconds since 1970.
    package let modified: Int
    let mode: UInt32
    let owner: UInt32
    let group: UInt32

    /// The model for a new file that only this user can read.
    package static let privateFile = FileStatus(
        isFolder: false, size: 0, modified: 0, mode: 0o600, owner: geteuid(), group: .max)

    /// Whether the mode lets nobody write. Dayfold respects this even when it runs as root.
    package var isReadOnly: Bool { mode & 0o222 == 0 }
}

/// One name in a folder's listing.
package struct FolderEntry: Sendable {
    package let name: String
    /// This is true for a symbolic link, and for any other entry that is not listed as a regular file or a folder.
    package let mayBeLink: Bool
    package let isFolder: Bool
}

extension FileSystem {
    /// Returns the folders that must be created for the folder `path` to exist, outermost first.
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
