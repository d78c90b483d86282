import CMinizip
import DayfoldModel

private let minizip = dayfold_require_minizip()

/// Reads and writes zip archives with minizip. Nothing is unpacked to disk, and no file yields more bytes than it
/// declares.
package final class ZipArchive {
    /// The folder of metadata that macOS adds to an archive.
    package static let macFolder = "__MACOSX"
    private static let maxEntries = 200_000
    /// The code for Unix in the upper byte of an entry's "version made by".
    fileprivate static let unixHost: uLong = 3

    private let name: String
    private let stream: ZipStream
    private let handle: unzFile

    /// Returns whether a file starts with the signature of a first entry or of an empty archive.
    package static func isArchive(_ file: SourceFile) throws -> Bool {
        try [[0x50, 0x4B, 3, 4], [0x50, 0x4B, 5, 6]].contains(file.readAt?(0, 4) ?? [])
    }

    package init(_ file: SourceFile) throws(PlanError) {
        let stream = ZipStream(source: file)
        var functions = stream.functions
        guard let handle = minizip.unzOpen2_64("", &functions) else { throw Self.damaged(file.name) }
        name = file.name
        self.stream = stream
        self.handle = handle
    }

    deinit { _ = minizip.unzClose(handle) }

    private static func damaged(_ name: String) -> PlanError {
        PlanError("\(name) is damaged, or is not a zip archive", help: "nothing was changed; copy or export it again")
    }

    /// Lists the files, without folders and macOS metadata. It throws if any entry is a link, is encrypted, or has a
    /// path that leads out of the archive.
    package func files() throws(PlanError) -> [SourceFile] {
        var files: [SourceFile] = []
        var nameBuffer = [CChar](repeating: 0, count: 1 << 16)
        var entryCount = 0
        var status = minizip.unzGoToFirstFile(handle)
        while status == UNZ_OK, let entry = ZipEntry(currentOf: handle, nameBuffer: &nameBuffer) {
            entryCount += 1
            if let fault = entry.fault ?? (entryCount > Self.maxEntries ? "more than \(Self.maxEntries) files" : nil) {
                throw PlanError(
                    "\(name) holds \(fault)", help: "nothing was changed; make the archive again without that")
            }
            if entry.isFile, entry.pathParts[0] != Self.macFolder {
                let path = entry.pathParts.joined(separator: "/")
                files.append(SourceFile(name: path, size: entry.size, stream: { try self.unpack(entry, to: $0) }))
            }
            status = minizip.unzGoToNextFile(handle)
        }
        guard status == UNZ_END_OF_LIST_OF_FILE else { throw Self.damaged(name) }
        return files
    }

    private func unpack(_ entry: ZipEntry, to receive: ([UInt8]) throws -> Bool) throws {
        var position = entry.position
        var remaining = entry.size
        let damaged = Self.damaged("\(name), at \(entry.path.quoted),")
        guard minizip.unzGoToFilePos64(handle, &position) == UNZ_OK, minizip.unzOpenCurrentFile(handle) == UNZ_OK else {
            throw damaged
        }
        while remaining > 0 {
            var chunk = [UInt8](repeating: 0, count: min(remaining, SourceFile.chunkSize))
            guard minizip.unzReadCurrentFile(handle, &chunk, UInt32(chunk.count)) == chunk.count else { throw damaged }
            remaining -= chunk.count
            guard try receive(chunk) else { return }
        }
        // Closing the file verifies its checksum.
        guard minizip.unzCloseCurrentFile(handle) == UNZ_OK else { throw damaged }
    }

    /// Returns the bytes of a new archive.
    package static func pack(_ files: [(path: String, bytes: [UInt8], modified: PlanDateTime)]) throws(PlanError)
        -> [UInt8]
    {
        let failure = PlanError("the archive could not be made", help: "free some memory and try again")
        let stream = ZipStream(source: nil)
        var functions = stream.functions
        guard let handle = minizip.zipOpen2_64("", APPEND_STATUS_CREATE, nil, &functions) else { throw failure }
        let madeByVersion = unixHost << 8 | 20
        let utf8NamesFlag: uLong = 1 << 11
        let isComplete = files.allSatisfy { path, bytes, modified in
            var info = zip_fileinfo()
            info.dosDate = dosTimestamp(of: modified)
            info.external_fa = 0o100644 << 16
            return minizip.zipOpenNewFileInZip4_64(
                handle, path, &info, nil, 0, nil, 0, nil, Z_DEFLATED, Z_DEFAULT_COMPRESSION, 0, -MAX_WBITS, 8,
                Z_DEFAULT_STRATEGY, nil, 0, madeByVersion, utf8NamesFlag, 0) == ZIP_OK
                && minizip.zipWriteInFileInZip(handle, bytes, UInt32(bytes.count)) == ZIP_OK
                && minizip.zipCloseFileInZip(handle) == ZIP_OK
        }
        guard minizip.zipClose(handle, nil) == ZIP_OK, isComplete else { throw failure }
        return stream.written
    }

    private static func dosTimestamp(of modified: PlanDateTime) -> uLong {
        let (year, month, day) = modified.date.components
        let seconds = modified.time?.seconds ?? 0
        let date = min(max(year - 1980, 0), 127) << 9 | month << 5 | day
        let time = (seconds / 3600) << 11 | (seconds / 60 % 60) << 5 | seconds % 60 / 2
        return uLong(date << 16 | time)
    }
}

/// One entry of an archive's directory.
private struct ZipEntry {
    let path: String
    let pathParts: [String]
    var position = unz64_file_pos()
    private var info = unz_file_info64()

    init?(currentOf archive: unzFile, nameBuffer: inout [CChar]) {
        guard
            minizip.unzGetCurrentFileInfo64(archive, &info, &nameBuffer, uLong(nameBuffer.count), nil, 0, nil, 0)
                == UNZ_OK,
            minizip.unzGetFilePos64(archive, &position) == UNZ_OK
        else { return nil }
        let name = String(utf8OrWindows1252: nameBuffer.prefix(Int(info.size_filename)).map(UInt8.init(bitPattern:)))
        // A backslash separates folders, except in an archive that was made on Unix.
        path = info.version >> 8 == ZipArchive.unixHost ? name : name.escaping(["\\": "/"])
        pathParts = path.utf8.split(separator: UInt8(ascii: "/")).map { String(Substring($0)) }.filter { $0 != "." }
    }

    var size: Int { Int(min(info.uncompressed_size, 1 << 40)) }
    var isFile: Bool { path.utf8.last != UInt8(ascii: "/") && !pathParts.isEmpty }

    /// Describes why the entry is not accepted, or is nil if it is.
    var fault: String? {
        if path.utf8.first == UInt8(ascii: "/") || pathParts.contains("..") || path.utf8.contains(0) {
            return "\(path.quoted), which leads out of it"
        }
        let isSymbolicLink = info.external_fa >> 16 & 0o170000 == 0o120000
        if isSymbolicLink { return "a link, \(path.quoted)" }
        let isEncrypted = info.flag & 1 == 1
        return isEncrypted ? "\(path.quoted) behind a password" : nil
    }
}
