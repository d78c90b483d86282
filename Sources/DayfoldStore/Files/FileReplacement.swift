import DayfoldSupport
import DayfoldSystem

/// The steps that replace one file atomically, through a temporary file in the same folder.
struct FileReplacement: Sendable {
    /// How long to wait for editors that have a change's files open, in milliseconds for all of the files together.
    static let editorTimeout = 2000
    /// How long an editor may leave a file empty or missing while it saves the file.
    private static let saveMilliseconds = 100
    private static let pollMilliseconds = 5

    let change: FileChange
    /// The absolute path of the file, with links resolved.
    let target: String
    let temporary: String
    private let files: any FileSystem
    /// The absolute path of the file as the plan names it, which may be a link.
    private let unresolvedTarget: String

    /// Recovery passes the `temporary` path from the journal. A new change gets a random one.
    init(_ change: FileChange, in store: FileStore, temporary: String? = nil) {
        self.change = change
        files = store.files
        unresolvedTarget = store.absolutePath(of: change.path)
        target = files.resolve(unresolvedTarget)
        self.temporary =
            temporary
            ?? FilePath.join(FilePath.folder(of: target), ".~\(String(UInt64.random(in: 0 ... .max), radix: 36)).tmp")
    }

    var folder: String { FilePath.folder(of: target) }

    /// Waits briefly if the file has only just become empty or missing, so that a save in progress is noticed.
    func waitIfJustEmptied() throws(SystemError) {
        let isEmptyOrMissing = change.old?.isEmpty ?? true
        guard isEmptyOrMissing, let status = try files.status(of: change.old == nil ? folder : target) else { return }
        let age = SystemClock.nowInMilliseconds - status.modified
        if abs(age) < Self.saveMilliseconds { SystemClock.sleep(milliseconds: Self.saveMilliseconds - age) }
    }

    /// Checks that the file may be replaced, and creates its folder. Any folders that this creates are appended to
    /// `createdFolders`, even if it then throws.
    func prepareFolder(createdFolders: inout [String]) throws(SystemError) {
        let missing = try files.missingFolders(to: folder)
        let status = try files.status(of: target)
        let nearestFolder = missing.first.map(FilePath.folder) ?? folder
        if status?.isReadOnly == true {
            throw SystemError(.permissionDenied, path: target, reason: "the file is read-only")
        }
        if try files.status(of: nearestFolder)?.isReadOnly == true {
            throw SystemError(.permissionDenied, path: nearestFolder, reason: "the folder is read-only")
        }
        for folder in missing {
            try files.makeFolder(folder, isPrivate: false)
            createdFolders.append(folder)
            try files.flushFolder(FilePath.folder(of: folder))
        }
    }

    func writeTemporary() throws(SystemError) {
        if let new = change.new { try files.create(temporary, bytes: new, like: files.status(of: target)) }
    }

    /// Returns whether a file has exactly these bytes. Nil matches a file that does not exist.
    func file(at path: String, equals bytes: [UInt8]?) throws(SystemError) -> Bool {
        do {
            return try files.read(path, limit: bytes?.count ?? 0) == bytes
        } catch {
            guard error.cause == .tooLarge else { throw error }
            return false
        }
    }

    /// Returns whether the path still leads to the same file, and that file still has the old bytes.
    /// Those bytes may have been read in the middle of a save, so this first lets an active editor finish.
    func isTargetUnchanged(timeLeft: inout Int) throws(SystemError) -> Bool {
        guard files.resolve(unresolvedTarget) == target else { return false }
        try waitForActiveWriter(timeLeft: &timeLeft)
        return try file(at: target, equals: change.old)
    }

    /// Waits while a program that has just written to the file still has it open.
    func waitForActiveWriter(timeLeft: inout Int) throws(SystemError) {
        if let status = try files.status(of: target), SystemClock.nowInMilliseconds - status.modified < timeLeft {
            waitUntilClosed(target, timeLeft: &timeLeft)
        }
    }

    /// Puts the new bytes in place. The displaced file ends up at the temporary path, if the file system supports that.
    func swap() throws(SystemError) {
        if change.new == nil { return try files.rename(target, to: temporary, replacing: false) }
        if change.old == nil { return try files.rename(temporary, to: target, replacing: false) }
        if try !files.exchange(temporary, target) { try files.rename(temporary, to: target, replacing: true) }
    }

    /// Reverses `swap`, which leaves the new bytes at the temporary path again.
    func swapBack() throws(SystemError) {
        if change.new == nil { return try files.rename(temporary, to: target, replacing: false) }
        guard let old = change.old else { return try files.rename(target, to: temporary, replacing: false) }
        if try files.status(of: temporary) == nil {
            try files.create(temporary, bytes: old, like: files.status(of: target))
        }
        try swap()
    }

    func removeTemporary() throws(SystemError) {
        // On a read-only disk, even removing a file that does not exist would fail.
        if try files.status(of: temporary) != nil { try files.remove(temporary) }
    }

    /// Removes the temporary file if the journal has its bytes. Any other bytes were saved at the last moment by
    /// someone who may still be writing, so the file then becomes a conflict copy, and this returns the copy's path.
    func cleanUp(timeLeft: inout Int) throws(SystemError) -> String? {
        guard try files.status(of: temporary) != nil else { return nil }
        // An editor may have opened the file before it was displaced, and not yet written to it.
        waitUntilClosed(temporary, timeLeft: &timeLeft)
        for bytes in [change.old, change.new] where try file(at: temporary, equals: bytes) {
            try files.remove(temporary)
            return nil
        }
        let (stem, suffix) = FilePath.splitSuffix(target)
        let copy = "\(stem) (Dayfold's conflicted copy \(fnv1aHex(temporary.utf8).prefix(6)))\(suffix)"
        try files.rename(temporary, to: copy, replacing: false)
        return copy
    }

    /// Waits while any program has the file open for writing, and subtracts the milliseconds waited from `timeLeft`.
    private func waitUntilClosed(_ path: String, timeLeft: inout Int) {
        while timeLeft > 0, isOpenForWriting(path) {
            SystemClock.sleep(milliseconds: Self.pollMilliseconds)
            timeLeft -= Self.pollMilliseconds
        }
    }
}
