import DayfoldModel
import DayfoldSupport

/// Finds the format of each imported file by asking the registered importers, and collects what they parse.
package struct ImportDetector {
    /// The importers, in the order that they are tried for one clue.
    private static let importers = Array(FormatRegistry.importers.reversed())
    private static let textImporters = importers.compactMap { $0 as? any TextImporter }
    private static let fileSuffixes = textImporters.flatMap(\.fileExtensions).map { "." + $0 } + [".json"]
    /// Paths with these parts are hidden, or are the old copies of pages that Logseq keeps.
    private static let ignoredPathParts = ["/.", "/logseq/bak/", "/logseq/version-files/"]

    private let folder: SourceFolder
    private let requested: (any Importer)?
    private let context: ImportContext
    private var result = ParsedImport()

    /// Parses a single file, a zip archive, or the files of a folder.
    ///
    /// - Parameters:
    ///   - name: What messages call the whole import.
    ///   - requested: The only importer to try, or nil to detect the format.
    ///   - toUTF8: Converts UTF-16 to UTF-8, and removes a byte order mark.
    ///   - originalName: Returns the name of the file that a sync tool's conflict copy belongs to, and otherwise nil.
    ///   - progress: Receives the fraction of the files that has been read.
    package static func parse(
        _ files: [SourceFile], named name: String, with requested: (any Importer)?, in context: ImportContext,
        toUTF8: @escaping ([UInt8]) -> [UInt8], originalName: (String) -> String?,
        progress: @escaping (Double) -> Void
    ) throws -> ParsedImport {
        let files = try files.count == 1 && ZipArchive.isArchive(files[0]) ? ZipArchive(files[0]).files() : files
        try rejectLookalikes(among: files, named: name, isFormatRequested: requested != nil)
        let folder = SourceFolder(files, requestedFormat: requested?.name, toUTF8: toUTF8, progress: progress)
        var detector = ImportDetector(folder: folder, requested: requested, context: context)
        if try !detector.parseWholeFolder() { try detector.parseEachFile(originalName: originalName) }
        if detector.result.isEmpty, let error = detector.result.firstRecordError {
            throw ImportLocation(error.file, line: error.line).diagnostic(
                PlanError(error.reason.message, help: ["nothing was changed"] + error.reason.remedies))
        }
        guard !detector.result.formats.isEmpty else {
            throw PlanError(
                requested.map { "\(name) does not hold what \($0.title) writes" }
                    ?? "\(name) is in no format that Dayfold imports",
                help: "nothing was changed", .supply(.importFormat, "name its format"), .list(.listImportFormats))
        }
        return detector.result
    }

    /// Throws for the archives and folders that people often try to import by mistake.
    private static func rejectLookalikes(among files: [SourceFile], named name: String, isFormatRequested: Bool) throws
    {
        if files.contains(where: { $0.name == "xl/workbook.xml" || $0.name == "content.xml" }) {
            throw PlanError("\(name) is a spreadsheet's own file", help: "save it as CSV, and import that")
        }
        if files.count > 1, files.contains(where: { $0.name == "dayfold.yaml" }), !isFormatRequested {
            throw PlanError(
                "\(name) is a Dayfold plan",
                help: .perform(.restoreBackup, "restore a backup"),
                .perform(.exportJSON, "or import a JSON export, made"))
        }
    }

    private static func isWorthOpening(_ file: SourceFile) -> Bool {
        fileSuffixes.contains(where: file.name.folded.hasSuffix) && !isIgnored(file)
    }

    private static func isIgnored(_ file: SourceFile) -> Bool {
        ignoredPathParts.contains(where: ("/" + file.name).containsSubstring)
    }

    private mutating func warnAboutSkipping(_ file: SourceFile) {
        let reason = Self.isIgnored(file) ? "is hidden or an old version" : "has nothing that Dayfold imports"
        result.warn("this file \(reason), and is left out", at: ImportLocation(file.name))
    }

    private func isAllowed(_ importer: any Importer) -> Bool { requested == nil || requested?.name == importer.name }

    /// Returns whether a `FolderImporter` has taken the import.
    private mutating func parseWholeFolder() throws -> Bool {
        let importers = Self.importers.filter(isAllowed).compactMap { $0 as? any FolderImporter }
        for clue in ImportClue.allCases {
            for importer in importers where importer.recognizes(folder, by: clue) {
                folder.convertedFiles = []
                folder.readNames = []
                let isAccepted = try importer.parse(folder, into: &result, in: context)
                let unread = folder.unread.takeWarnings()
                guard isAccepted else { continue }
                result.warnings += unread
                for file in folder.files where !folder.readNames.contains(file.name) { warnAboutSkipping(file) }
                result.formats = [importer.title]
                result.convertedFiles = folder.convertedFiles
                return true
            }
        }
        return false
    }

    private mutating func parseEachFile(originalName: (String) -> String?) throws {
        let names = Set(folder.files.map(\.name))
        let total = Double(max(folder.files.reduce(0) { $0 + $1.size }, 1))
        var copies: [(file: SourceFile, original: String)] = []
        var bytesDone = 0
        for file in folder.files {
            folder.progress.span = Double(bytesDone) / total...Double(bytesDone + file.size) / total
            bytesDone += file.size
            folder.progress.report(0)
            if !folder.hasOneFile, !Self.isWorthOpening(file) {
                warnAboutSkipping(file)
            } else if let original = originalName(file.name), names.contains(original) {
                copies.append((file, original))
            } else {
                try parse(file)
            }
        }
        guard !copies.isEmpty else { return }
        let items = result.tasks + result.events + result.routines.map(\.importedItem)
        var titles = Dictionary(grouping: items, by: \.location.file).mapValues { Set($0.map(\.fields.title)) }
        for (file, original) in copies {
            try parse(conflictCopy: file, of: original, knownTitles: &titles[original, default: []])
        }
    }

    /// A conflict copy repeats most of its original, so only the items with a new title are taken from it.
    private mutating func parse(conflictCopy: SourceFile, of original: String, knownTitles: inout Set<String>) throws {
        var detector = ImportDetector(folder: folder, requested: requested, context: context)
        try detector.parse(conflictCopy)
        result.tasks += detector.result.tasks.filter { knownTitles.insert($0.fields.title).inserted }
        result.events += detector.result.events.filter { knownTitles.insert($0.fields.title).inserted }
        result.routines += detector.result.routines.filter { knownTitles.insert($0.title).inserted }
        result.formats += detector.result.formats.filter { !result.formats.contains($0) }
        let location = ImportLocation(conflictCopy.name)
        result.warn(
            "this is a conflict copy, so it gives only the tasks and events that \(original) lacks", at: location)
        try result.checkItemCount(at: location)
    }

    private mutating func parse(_ source: SourceFile) throws {
        let file = try folder.loadText(of: source)
        let location = ImportLocation(file.name)
        let format = try isText(file) ? parseText(file) : nil
        let unread = folder.unread.takeWarnings()
        guard let format else { return warnAboutSkipping(source) }
        result.warnings += unread
        if !result.formats.contains(format) { result.formats.append(format) }
        if let conversion = file.conversion { result.convertedFiles.append(conversion) }
        // A calendar is decoded one value at a time, so its valid UTF-8 is never garbled.
        if format != ICalImporter().title, !file.isValidUTF8 {
            result.warn("this file is not UTF-8 and was read as Windows-1252: check its accents", at: location)
        }
    }

    /// An empty or binary file is an error only if it is the whole import.
    private func isText(_ file: SourceText) throws -> Bool {
        if file.isAlone, file.bytes.allSatisfy({ $0 <= .space }) {
            throw PlanError("\(file.name) is empty", help: "nothing was changed; export it again")
        }
        guard let zero = file.bytes.firstIndex(of: 0) else { return true }
        guard file.isAlone else { return false }
        throw ImportLocation(file.name, line: file.bytes[..<zero].count { $0 == 0x0A } + 1).diagnostic(
            "this file is not text: it has a zero byte",
            help: "nothing was changed", "use one of the supported formats", .list(.listImportFormats))
    }

    /// Returns the title of the file's format, or nil if no importer accepts the file.
    private mutating func parseText(_ file: SourceText) throws -> String? {
        try file.checkLineLength()
        if let importer = Self.textImporters.first(where: { $0.recognizes(file, by: .signature) }) {
            return isAllowed(importer) ? try importer.parse(file, into: &result, in: context) : nil
        }
        if file.isJSON { return try parseJSON(SourceJSON(file)) }
        let importers = Self.textImporters.filter(isAllowed)
        // A note in a vault may well hold a table or a list, and is not an export for that reason.
        let clues = file.isMarkdown && !file.isAlone ? [.fileName] : ImportClue.allCases
        for clue in clues {
            let isForced = requested != nil && clue == .lastResort
            for importer in importers where isForced || importer.recognizes(file, by: clue) {
                if let format = try importer.parse(file, into: &result, in: context) { return format }
                // What an importer has left unread does not count if the file is in another format.
                _ = folder.unread.takeWarnings()
            }
        }
        if let diagnostic = importers.lazy.compactMap({ $0.diagnostic(forRejected: file) }).first { throw diagnostic }
        return nil
    }

    private mutating func parseJSON(_ file: SourceJSON) throws -> String? {
        let eventCount = file.root["events"]?.items.count ?? 0
        try result.checkItemCount(at: ImportLocation(file.name), adding: file.nodes.count + eventCount)
        let importers = Self.importers.filter(isAllowed).compactMap { $0 as? any JSONImporter }
        guard let importer = importers.first(where: { $0.recognizes(file) }) else { return nil }
        try importer.parse(file, into: &result, in: context)
        return importer.title
    }
}
