import DayfoldModel

/// All files of one import. It loads them on demand, and enforces the limit on their total size.
final class SourceFolder {
    private static let utf8ByteOrderMark: [UInt8] = [0xEF, 0xBB, 0xBF]

    /// The files are sorted by name.
    let files: [SourceFile]
    var progress: ImportProgress
    let unread = UnreadData()
    /// The names of the files that a `FolderImporter` has read.
    var readNames: Set<String> = []
    /// Collects the files that `text(of:)` has found not to be in UTF-8.
    var convertedFiles: [ConvertedFile] = []
    private let requestedFormat: String?
    private let toUTF8: ([UInt8]) -> [UInt8]
    private var bytesRead = 0

    init(
        _ files: [SourceFile], requestedFormat: String?, toUTF8: @escaping ([UInt8]) -> [UInt8],
        progress: @escaping (Double) -> Void
    ) {
        self.files = files.sorted { $0.name < $1.name }
        self.requestedFormat = requestedFormat
        self.toUTF8 = toUTF8
        self.progress = ImportProgress(receive: progress)
    }

    var hasOneFile: Bool { files.count == 1 }

    /// Finds a file at any depth by its name in lower case.
    func file(named name: String) -> SourceFile? { files.first { $0.name.lastPathPart.folded == name } }

    /// Returns the start of a file as UTF-8.
    func head(of file: SourceFile) throws -> [UInt8] {
        let head = try file.firstChunk()
        try countTowardLimit(head.count)
        return toUTF8(head)
    }

    /// Loads a file for a `FolderImporter`, and records its encoding in `convertedFiles`.
    func text(of file: SourceFile) throws -> SourceText {
        let text = try loadText(of: file)
        markRead(file)
        if let conversion = text.conversion { convertedFiles.append(conversion) }
        return text
    }

    func markRead(_ file: SourceFile) { readNames.insert(file.name) }

    func loadText(of file: SourceFile) throws -> SourceText {
        if file.size <= SourceFile.maxTextBytes { try countTowardLimit(file.size) }
        let original = try file.bytes(limit: SourceFile.maxTextBytes)
        let bytes = toUTF8(original)
        let wasUTF16 = bytes != original && !original.starts(with: Self.utf8ByteOrderMark)
        let text = SourceText(
            name: file.name, bytes: bytes, wasUTF16: wasUTF16, isAlone: hasOneFile, requestedFormat: requestedFormat,
            unread: unread, progress: progress)
        if !text.isJSON, !text.isCalendar { try text.checkLineCount(limit: ImportLimits.lines) }
        return text
    }

    private func countTowardLimit(_ byteCount: Int) throws(PlanError) {
        bytesRead += byteCount
        if bytesRead > SourceFile.maxTotalBytes {
            throw SourceFile.tooLarge("this import", limit: SourceFile.maxTotalBytes)
        }
    }
}
