import DayfoldModel

/// A format that Dayfold imports.
///
/// To add one, conform to `TextImporter`, `JSONImporter` or `FolderImporter`, and list the type in `FormatRegistry`.
/// Read its records through `TableRow`, `JSONRecord` or a `RecordUsage`, so that whatever is left over gets reported.
package protocol Importer: Sendable {
    /// The value of `--from` that selects this format.
    var name: String { get }
    /// Other accepted values of `--from`, in lowercase letters and digits. The default is none.
    var aliases: [String] { get }
    /// The format's name in messages, as in "Imported 3 tasks from Taskwarrior".
    var title: String { get }
    /// The format's name in `dayfold help import`, or nil to leave it out. The default is `title`.
    var helpTitle: String? { get }
    /// The format's name among the page's few examples. The default is nil, which leaves it out.
    var exampleTitle: String? { get }
}

extension Importer {
    package var aliases: [String] { [] }
    package var helpTitle: String? { title }
    package var exampleTitle: String? { nil }
}

/// The kinds of evidence for a format, strongest first. Every importer is asked about one clue before any importer is
/// asked about the next.
enum ImportClue: CaseIterable {
    /// The content has a mark that no other format has. A text file with a signature is never parsed as anything else.
    case signature
    case fileName
    case firstLines
    case mostLines
    /// A row near the top has the names of known columns.
    case tableHeader
    /// A single line anywhere in the file is enough.
    case anyLine
    /// The format accepts almost any text.
    case lastResort
}

/// Imports a format that consists of one text file.
protocol TextImporter: Importer {
    /// The extensions, without their dots, of the files that are worth opening in an imported folder.
    var fileExtensions: [String] { get }

    /// Returns whether `clue` suggests this format. A format that the user has asked for is parsed without any clue.
    func recognizes(_ file: SourceText, by clue: ImportClue) -> Bool

    /// Adds the file's data to `result`, and returns the title of the format that it found.
    ///
    /// If the file turns out to be in another format, this returns nil and leaves `result` unchanged.
    func parse(_ file: SourceText, into result: inout ParsedImport, in context: ImportContext) throws -> String?

    /// Explains why a file that was evidently meant for this importer was not accepted by any. The default is nil.
    func diagnostic(forRejected file: SourceText) -> Diagnostic?
}

extension TextImporter {
    func diagnostic(forRejected file: SourceText) -> Diagnostic? { nil }
}

/// Imports a format that is based on JSON. The file is parsed once for all of these importers.
protocol JSONImporter: Importer {
    func recognizes(_ file: SourceJSON) -> Bool
    func parse(_ file: SourceJSON, into result: inout ParsedImport, in context: ImportContext) throws
}

/// Imports a format that spans several files, or is too large to load as text.
///
/// These importers are tried before all others, and the first to succeed takes the whole import.
protocol FolderImporter: Importer {
    func recognizes(_ folder: SourceFolder, by clue: ImportClue) -> Bool

    /// Adds the folder's data to `result`. If the files turn out to be in another format, this returns false and leaves
    /// `result` unchanged.
    func parse(_ folder: SourceFolder, into result: inout ParsedImport, in context: ImportContext) throws -> Bool
}
