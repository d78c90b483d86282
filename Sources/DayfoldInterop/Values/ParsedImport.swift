import DayfoldModel
import DayfoldSupport

/// Everything that the importers have parsed from another program's files.
package struct ParsedImport: Sendable {
    /// The titles of the formats that were found, in the order that they first appeared.
    package var formats: [String] = []
    /// The imported files that were not in UTF-8.
    package var convertedFiles: [ConvertedFile] = []
    package var tasks: [ExchangeItem] = []
    package var events: [ExchangeItem] = []
    package var timeEntries: [ExchangeTimeEntry] = []
    package var timeBlocks: [ExchangeTimeEntry] = []
    /// A routine has an id only if it comes from a Dayfold plan.
    package var routines: [Routine] = []
    package var habits: [HabitHistory] = []
    package var countdowns: [Countdown] = []
    package var awayPeriods: [AwayPeriod] = []
    /// Dayfold's own JSON exports. Their routines, habits and countdowns mirror the plan's YAML files, and are still to
    /// be parsed by the code for those files.
    package var dayfoldExports: [(location: ImportLocation, document: JSONNode)] = []
    package var health: HealthLog?
    package var dayScore: Int?
    package var warnings: [ImportWarning] = []
    /// Why the first record that is left out could not be read.
    private(set) var firstRecordError: Diagnostic?

    var isEmpty: Bool {
        tasks.isEmpty && events.isEmpty && timeEntries.isEmpty && timeBlocks.isEmpty && routines.isEmpty
            && habits.isEmpty && countdowns.isEmpty && dayfoldExports.isEmpty && health == nil
    }

    /// Whether all of the data is from todo.txt, whose repeat rules say less than Dayfold's.
    package var isOnlyTodoTxt: Bool { formats == [TodoTxtImporter().title] }

    mutating func warn(_ message: String, at location: ImportLocation) {
        warnings.append(ImportWarning(location, message))
    }

    /// Runs `body` for one record. If that throws a `PlanError`, this reports the record and returns false, so that one
    /// bad record does not stop an import. A `Diagnostic` concerns the whole file, and does stop it.
    @discardableResult
    mutating func readRecord(_ noun: String, at location: ImportLocation, _ body: (inout ParsedImport) throws -> Void)
        throws -> Bool
    {
        do { try body(&self) } catch let error as PlanError {
            skipRecord(noun, location.diagnostic(error))
            return false
        }
        try checkItemCount(at: location)
        return true
    }

    mutating func skipRecord(_ noun: String, _ error: Diagnostic) {
        firstRecordError = firstRecordError ?? error
        warn("\(error.reason.message), so the \(noun) is left out", at: ImportLocation(error.file, line: error.line))
    }

    mutating func warnAboutDescription(_ text: String, of history: HabitHistory) {
        warn("a habit has no description, so \(history.habit.name.quoted) lacks \(text.quoted)", at: history.location)
    }
}

/// An imported file that was converted to UTF-8 from another encoding.
package struct ConvertedFile: Sendable {
    /// The encodings other than UTF-8 that imports accept.
    package enum SourceEncoding: String, CaseIterable, Sendable {
        case utf16 = "UTF-16"
        case windows1252 = "Windows-1252"
    }

    package let name: String
    package let encoding: SourceEncoding
}
