import DayfoldLanguage
import DayfoldModel
import DayfoldSupport

/// The dates and the logbook of an entry, in the syntax that org-mode and Logseq share.
struct OrgMetadata {
    /// The keywords that mean "done" in the logbook.
    private let doneKeywords: Set<String>
    private(set) var scheduled: OrgTimestamp?
    private(set) var deadline: OrgTimestamp?
    private var closed: OrgTimestamp?
    private var clocks: [(start: PlanDateTime, end: PlanDateTime)] = []
    /// The times at which the entry was marked as done. A repeating entry has one for each repetition.
    private(set) var completions: [PlanDateTime] = []

    /// The text that follows the timestamps of the logbook.
    private(set) var remarks: [String] = []

    init(doneKeywords: Set<String> = ["DONE"]) { self.doneKeywords = doneKeywords }

    var repeater: OrgTimestamp.Repeater? { scheduled?.repeater ?? deadline?.repeater }

    /// Takes the values of a trimmed line. Returns false if the line has anything else, and so is a note.
    mutating func read(_ line: String) -> Bool {
        [":logbook:", ":properties:", ":end:"].contains(line.folded) || readPlanning(line) || readClock(line)
            || readCompletion(line)
    }

    /// Reads a line such as `SCHEDULED: <2026-12-28 Mon> DEADLINE: <2026-12-31 Thu>`.
    private mutating func readPlanning(_ line: String) -> Bool {
        var scanner = ByteScanner(line)
        var changed = self
        repeat {
            let keyword = scanner.takeLetters()
            guard scanner.take(":"), let timestamp = scanner.takeOrgTimestamp() else { return false }
            switch keyword {
            case "scheduled" where changed.scheduled == nil: changed.scheduled = timestamp
            case "deadline" where changed.deadline == nil: changed.deadline = timestamp
            case "closed": changed.closed = timestamp
            default: return false
            }
            scanner.skipSpaces()
        } while !scanner.isAtEnd
        self = changed
        return true
    }

    /// Reads `CLOCK: [start]--[end] => 0:30`. A clock that is running, or that runs backwards, stays a note.
    private mutating func readClock(_ line: String) -> Bool {
        var scanner = ByteScanner(line)
        guard scanner.take("clock:"), let start = scanner.takeOrgTimestamp()?.dateTime, scanner.take("--"),
            let end = scanner.takeOrgTimestamp()?.dateTime,
            ExchangeTimeEntry.validLengths.contains(end.wallSeconds - start.wallSeconds)
        else { return false }
        clocks.append((start, end))
        let rest = scanner.text(scanner.index..<scanner.end).words
        addRemark(rest.dropFirst(rest.first == "=>" ? 2 : 0), at: start)
        return true
    }

    /// Reads `- State "DONE" from "TODO" [2026-12-21 Mon 09:30]`.
    private mutating func readCompletion(_ line: String) -> Bool {
        let words = line.words
        guard words.count > 3, ["-", "*"].contains(words[0]), words[1] == "State",
            doneKeywords.contains(String(words[2].dropFirst().dropLast()))
        else { return false }
        var scanner = ByteScanner(line)
        scanner.take { !$0.isOne(of: "[") }
        guard let timestamp = scanner.takeOrgTimestamp() else { return false }
        completions.append(timestamp.dateTime)
        addRemark(scanner.text(scanner.index..<scanner.end).words.filter { $0 != "\\\\" }[...], at: timestamp.dateTime)
        return true
    }

    private mutating func addRemark(_ words: ArraySlice<String>, at time: PlanDateTime) {
        if !words.isEmpty { remarks.append("\(time.date): " + words.joined(separator: " ")) }
    }

    /// Gives an entry without a planning line the date of an active timestamp in its text.
    mutating func schedule(at timestamp: OrgTimestamp) { scheduled = timestamp }

    /// Returns the clocked time as entries of the time log.
    func timeEntries(titled title: String, in context: ImportContext) -> [ExchangeTimeEntry] {
        clocks.flatMap {
            (try? ExchangeTimeEntry.entries(of: TimeEntry(title: title), from: $0.start, to: $0.end, in: context)) ?? []
        }
    }

    /// Gives the task its dates and its clocked time, and adds it. Earlier completions become finished tasks.
    func add(_ item: ExchangeItem, to result: inout ParsedImport, in context: ImportContext) {
        var task = item
        task.day = scheduled.map { context.day(of: $0.dateTime) } ?? task.day
        task.fields.timeRange = scheduled?.timeRange
        task.fields.due = deadline?.dateTime
        task.timeEntries = timeEntries(titled: task.fields.title, in: context)
        task.body += remarks
        if let range = deadline?.timeRange, range.end != nil { task.addNote("Due: \(range)") }
        if let delay = scheduled?.delay { task.addNote("Delay: \(delay)") }
        if let warning = deadline?.delay { task.addNote("Warning period: \(warning)") }
        var earlier = completions.sorted()
        if task.fields.checkbox.isClosed {
            let lastLogged = earlier.popLast() ?? clocks.map(\.end.date).max().map { PlanDateTime($0) }
            task.fields.doneAt = closed?.dateTime ?? lastLogged
            if task.fields.doneAt != nil, scheduled == nil { task.day = nil }
        }
        for time in earlier {
            var finished = ExchangeItem(task.fields.title, at: task.location)
            finished.fields.checkbox = .done
            finished.fields.doneAt = time
            finished.fields.tags = task.fields.tags
            finished.fields.project = task.fields.project
            result.tasks.append(finished)
        }
        result.add(task, repeating: importedRepeat, in: context)
    }

    /// A routine has one rule, so two different repeaters make none.
    private var importedRepeat: ImportedRepeat? {
        guard let repeater else { return nil }
        guard let other = deadline?.repeater, other.rule != repeater.rule else {
            return ImportedRepeat(
                repeater.text, rule: repeater.rule, anchor: scheduled?.repeater == nil ? .deadline : .start)
        }
        return ImportedRepeat("\(repeater.text), due \(other.text)", rule: nil)
    }
}
