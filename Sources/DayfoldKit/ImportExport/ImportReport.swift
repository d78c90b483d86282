import DayfoldInterop
import DayfoldModel
import DayfoldSupport

/// Describes what an import added, what the plan had already, and what could not be carried over.
public struct ImportReport: Sendable, JSONValue {
    /// The kinds of data that are counted. The raw values are JSON keys.
    @nonexhaustive public enum Category: String, CaseIterable, Sendable {
        /// Each case counts the items of its name. `entries` are those of habits.
        case tasks, events, routines, habits, entries, countdowns
        /// The entries of the time log.
        case time

        func counting(_ count: Int) -> String {
            switch self {
            case .entries: count.counting("habit entry", plural: "habit entries")
            case .time: count.counting("time entry", plural: "time entries")
            default: count.counting(String(rawValue.dropLast()))
            }
        }
    }

    /// Something in the imported data that could not be carried over as it was.
    public struct Warning: Equatable, Sendable {
        /// The name of the imported file.
        public let file: String
        /// The line in that file, counted from 1.
        public let line: Int
        /// What was changed or left out.
        public let message: String
    }

    /// `encodingNotes` names at most this many files for one encoding, and counts them if there are more.
    private static let maxFilesNamed = 3
    private static let maxRepeatedWarnings = 5

    /// The titles of the formats that the data came from.
    public let formats: [String]
    private let convertedFiles: [ConvertedFile]
    private var added: [Category: Int] = [:]
    private var updated: [Category: Int] = [:]
    private var present: [Category: Int] = [:]
    private var unsortedWarnings: [ImportWarning]

    /// Whether an update would change anything, if this import is none.
    public internal(set) var canUpdate = false
    /// The import as a whole, for warnings that concern none of its lines.
    let location: ImportLocation

    init(_ parsed: ParsedImport, name: String) {
        location = ImportLocation(name)
        formats = parsed.formats
        convertedFiles = parsed.convertedFiles
        unsortedWarnings = parsed.warnings
    }

    /// The warnings are sorted by file and line.
    public var warnings: [Warning] {
        unsortedWarnings.map { Warning(file: $0.location.file, line: $0.location.line, message: $0.message) }
            .sorted { ($0.file, $0.line) < ($1.file, $1.line) }
    }

    /// The warnings for a person to read. A message that many files have stands once, with the number of the others.
    package var condensedWarnings: [Warning] {
        let warnings = warnings
        let counts = Dictionary(warnings.map { ($0.message, 1) }, uniquingKeysWith: +)
        var shown: Set<String> = []
        return warnings.compactMap { warning in
            guard let count = counts[warning.message], count > Self.maxRepeatedWarnings else { return warning }
            guard shown.insert(warning.message).inserted else { return nil }
            return Warning(
                file: warning.file, line: warning.line, message: "\(warning.message) (and \(count - 1) more)")
        }
    }

    /// Returns how many items of a kind took new values from the other program.
    public func updatedCount(of category: Category) -> Int { updated[category, default: 0] }

    /// Returns how many items of a kind the import added.
    public func addedCount(of category: Category) -> Int { added[category, default: 0] }

    /// Returns how many imported items of a kind the plan had already.
    public func presentCount(of category: Category) -> Int { present[category, default: 0] }

    /// A phrase such as `3 tasks and 1 routine`, or nil if nothing was added.
    package var addedSummary: String? { Self.summary(of: added) }
    /// The same kind of phrase for what an update has changed.
    package var updatedSummary: String? { Self.summary(of: updated) }
    /// The same kind of phrase for what the plan had already.
    package var presentSummary: String? { Self.summary(of: present) }

    /// A sentence such as `Read tasks.csv as UTF-16.` for each encoding other than UTF-8.
    package var encodingNotes: [String] {
        ConvertedFile.SourceEncoding.allCases.compactMap { encoding in
            let names = convertedFiles.filter { $0.encoding == encoding }.map(\.name)
            guard !names.isEmpty else { return nil }
            let files =
                names.count > Self.maxFilesNamed ? names.count.counting("file") : names.joinedAsList(conjunction: "and")
            return "Read \(files) as \(encoding.rawValue)."
        }
    }

    package var json: JSON {
        func counts(_ counts: [Category: Int]) -> JSON {
            .object(Category.allCases.map { ($0.rawValue, counts[$0, default: 0].json) })
        }
        return JSON([
            "formats": formats, "added": counts(added), "present": counts(present),
            "omissions": warnings.map { JSON(["file": $0.file, "line": $0.line, "message": $0.message]) },
            "encodings": convertedFiles.map { JSON(["file": $0.name, "encoding": $0.encoding.rawValue]) },
            "updated": counts(updated),
        ])
    }

    private static func summary(of counts: [Category: Int]) -> String? {
        let phrases = Category.allCases.filter { counts[$0, default: 0] > 0 }.map {
            $0.counting(counts[$0, default: 0])
        }
        return phrases.isEmpty ? nil : phrases.joinedAsList(conjunction: "and")
    }

    mutating func countAdded(_ category: Category, _ count: Int = 1) { added[category, default: 0] += count }
    mutating func countUpdated(_ category: Category) { updated[category, default: 0] += 1 }
    mutating func countPresent(_ category: Category, _ count: Int = 1) { present[category, default: 0] += count }

    /// Counts something that the plan has already, and warns about the fields whose imported values are ignored.
    mutating func countMatch(_ category: Category, title: String, differences: [String], at location: ImportLocation) {
        countPresent(category)
        guard !differences.isEmpty else { return }
        let fields = differences.joinedAsList(conjunction: "and")
        warn("\(title.quoted) is in the plan already and stays as it is, but differs in \(fields)", at: location)
    }

    mutating func warn(_ message: String, at location: ImportLocation) {
        unsortedWarnings.append(ImportWarning(location, message))
    }
}
