import DayfoldSupport
import DayfoldSystem

/// A folder of device files. It is made when the first of them is written.
package struct DeviceFolder: Sendable {
    package let path: String
    fileprivate let files: any FileSystem

    package subscript(name: String) -> DeviceFile { DeviceFile(path: FilePath.join(path, name), files: files) }

    /// Returns the names of the files, apart from those that are still being written.
    package func names() throws(SystemError) -> [String] {
        try files.list(path).map(\.name).filter { !$0.hasSuffix(".tmp") }.sorted()
    }

    /// Returns when a file was last added, replaced or removed, or nil if the folder is missing.
    package func modified() throws(SystemError) -> Int? { try files.status(of: path)?.modified }

    /// Removes all but the files that were written last.
    package func removeOldest(keeping count: Int) throws(SystemError) {
        let paths = try names().map { self[$0].path }
        guard paths.count > count else { return }
        let times = try paths.map { path throws(SystemError) in try files.status(of: path)?.modified ?? 0 }
        for (path, _) in zip(paths, times).sorted(by: { $0.1 > $1.1 }).dropFirst(count) { try files.remove(path) }
    }
}

extension FileStore {
    /// Returns a folder inside that of this plan's journal.
    package func deviceFolder(named name: String) -> DeviceFolder {
        DeviceFolder(path: FilePath.join(journal.folder, name), files: files)
    }
}
