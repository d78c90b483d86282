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

    /// Whether all of the data is from todo.txt, whose repeat rules say less than Dayfold's.
    package var isOnlyTodoTxt: Bool { formats == [TodoTxtImporter().title] }

    mutating func warn(_ message: String, at location: ImportLocation) {
        warnings.append(ImportWarning(location, message))
    }

    /// Adds a task whose repeat rule Dayfold cannot express. The task occurs once, and the rule becomes a note.
    mutating func add(_ task: ExchangeItem, withUnsupportedRule rule: String) {
        var task = task
        task.addNote("Repeats: \(rule)")
        tasks.append(task)
        warn("\(task.fields.title.quoted) comes once: no routine can repeat \(rule.quoted)", at: task.location)
    }

    /// Adds an open, repeating task as a routine. It starts on the task's deadline, or else on its day or waiting date.
    mutating func add(_ task: ExchangeItem, repeating rule: Recurrence, in context: ImportContext) {
        var waitsUntil: Day?
        if case .until(let day) = task.fields.wait { waitsUntil = day }
        let since = task.fields.due.map(context.day) ?? task.day ?? waitsUntil ?? context.today
        var prototype = task
        prototype.fields.until = nil
        var routine = Routine(prototype, repeating: rule)
        routine.timing.since = since
        routine.timing.until = task.fields.until.map { max($0, since) }
        routines.append(routine)
        if !task.prerequisiteKeys.isEmpty || (task.fields.wait != nil && waitsUntil != since) {
            warn("\(task.fields.title.quoted) is a routine, which cannot wait for a day or a task", at: task.location)
        }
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
