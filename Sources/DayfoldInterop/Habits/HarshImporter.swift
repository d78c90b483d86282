import DayfoldLanguage
import DayfoldModel

/// Imports the files `habits` and `log` of the harsh habit tracker, together or singly.
struct HarshImporter: FolderImporter, TextImporter {
    let name = "harsh"
    let title = "harsh"
    let fileExtensions: [String] = []

    func recognizes(_ folder: SourceFolder, by clue: ImportClue) -> Bool { clue == .fileName }

    func parse(_ folder: SourceFolder, into result: inout ParsedImport, in context: ImportContext) throws -> Bool {
        guard let habits = folder.file(named: "habits"), let log = folder.file(named: "log") else { return false }
        try HarshParser.parse(habits: folder.text(of: habits), log: folder.text(of: log), into: &result, in: context)
        return true
    }

    func recognizes(_ file: SourceText, by clue: ImportClue) -> Bool { clue == .firstLines && HarshParser.isLog(file) }

    func parse(_ file: SourceText, into result: inout ParsedImport, in context: ImportContext) throws -> String? {
        let isLog = HarshParser.isLog(file)
        try HarshParser.parse(habits: isLog ? nil : file, log: isLog ? file : nil, into: &result, in: context)
        return title
    }
}

/// Builds habits from harsh's list of habits, and then adds the entries of its log.
private struct HarshParser {
    private static let logValues: [String: HabitEntry.Value] = ["y": .checked, "s": .skip, "n": .increment(.zero)]

    private var histories: [HabitHistory] = []
    /// The indices of the habits with a frequency of 0, which harsh tracks without scoring them.
    private var unscored: Set<Int> = []

    static func isLog(_ file: SourceText) -> Bool {
        file.firstLines.map(\.oneLine).filter(hasContent).prefix(2).contains { line in
            let fields = logFields(of: line)
            return fields.count >= 3 && logValues[fields[2].folded] != nil && fields[0].first?.isNumber == true
        }
    }

    static func parse(habits: SourceText?, log: SourceText?, into result: inout ParsedImport, in context: ImportContext)
        throws
    {
        for file in [habits, log] { try file?.checkLineCount(limit: ImportLimits.lines) }
        var parser = HarshParser()
        if let habits { try parser.parseHabits(habits, result: &result) }
        if let log { try parser.parseLog(log, result: &result, in: context) }
        parser.deactivateUntracked(habitsFile: habits?.name, today: context.today, warningIn: &result)
        result.habits += parser.histories
    }

    /// Returns the lines that are neither blank nor comments.
    private static func contentLines(of file: SourceText) -> [SourceText.Line] {
        file.lines.map { ($0, $1.oneLine) }.filter { hasContent($0.1) }
    }

    private static func hasContent(_ line: String) -> Bool { !line.isEmpty && !line.hasPrefix("#") }

    /// Splits a line of the log at each colon that is a word of its own.
    private static func logFields(of line: String) -> [String] {
        line.words.split(separator: ":", omittingEmptySubsequences: false).map { $0.joined(separator: " ") }
    }

    private mutating func append(_ history: HabitHistory, result: ParsedImport) throws(Diagnostic) {
        histories.append(history)
        try result.checkItemCount(at: history.location, adding: histories.count)
    }

    /// Each line is a heading such as `! Health`, or a habit such as `Gym: 3/7`, which may end in `: 2026-12-31`.
    private mutating func parseHabits(_ file: SourceText, result: inout ParsedImport) throws {
        var heading: String?
        for (location, line) in Self.contentLines(of: file) {
            if line.hasPrefix("!") {
                heading = String(line.dropFirst()).trimmed
            } else {
                try result.readRecord("line", at: location) {
                    try parseHabit(line, under: heading, at: location, result: &$0)
                }
            }
        }
    }

    private mutating func parseHabit(
        _ line: String, under heading: String?, at location: ImportLocation, result: inout ParsedImport
    ) throws {
        var parts = line.split(separator: ":", omittingEmptySubsequences: false).map(String.init)
        let until = parts.count > 2 ? try? Day.parse(parts[parts.count - 1], order: nil) : nil
        if until != nil || (parts.count > 2 && parts[parts.count - 1].trimmed.isEmpty) { parts.removeLast() }
        guard parts.count > 1, let (times, days) = Self.parseFrequency(parts.removeLast()) else {
            throw PlanError("\(line.quoted) is not a habit of harsh", help: "write it like \"Gym: 3/7\"")
        }
        var history = HabitHistory(Habit(name: parts.joined(separator: ":").trimmed), at: location)
        history.habit.category = heading
        history.habit.until = until
        if times == 0 {
            unscored.insert(histories.count)
        } else {
            try history.setFrequency(times, inDays: days, warningIn: &result)
        }
        try append(history, result: result)
    }

    /// Parses `3/7`, `2` or `1w`. A single number means once in that many days, or never if it is 0.
    private static func parseFrequency(_ text: String) -> (times: Int, days: Int)? {
        let numbers = text.split(separator: "/").map { part -> Int? in
            let text = String(part).trimmed
            return text.hasSuffix("w") ? UInt16(text.dropLast()).map { Int($0) * 7 } : Int(text)
        }
        guard (1...2).contains(numbers.count), let first = numbers[0], let days = numbers[numbers.count - 1] else {
            return nil
        }
        return (numbers.count == 1 && first != 0 ? 1 : first, days)
    }

    /// Each line is `date : habit : y`, which may be followed by a comment and an amount.
    private mutating func parseLog(_ file: SourceText, result: inout ParsedImport, in context: ImportContext) throws {
        var indices = Dictionary(zip(histories.map(\.habit.name.folded), 0...), uniquingKeysWith: min)
        let lines = Self.contentLines(of: file).filter { Self.logFields(of: $0.text).first?.lookupKey != "date" }
        let dates = ImportDateParser(context, samples: lines.map(\.text))
        for (location, line) in lines {
            let fields = Self.logFields(of: line)
            if let ambiguity = fields.first.flatMap(dates.ambiguity(of:)) { throw location.diagnostic(ambiguity) }
            try result.readRecord("line", at: location) { result in
                guard fields.count >= 3, let value = Self.logValues[fields[2].folded] else {
                    throw PlanError(
                        "\(line.quoted) is not a line of harsh's log", help: "write it like \"2025-01-01 : Gym : y\"")
                }
                let day = try dates.parse(fields[0]).date
                let index = indices[fields[1].folded] ?? histories.count
                if index == histories.count {
                    indices[fields[1].folded] = index
                    try append(HabitHistory(Habit(name: fields[1]), at: location), result: result)
                }
                // The last line for a day wins.
                histories[index].log[day] = nil
                histories[index].add(value, on: day, note: Self.note(from: fields.dropFirst(3)))
            }
        }
    }

    private static func note(from commentAndAmount: ArraySlice<String>) -> String {
        var comment = commentAndAmount
        let amount = comment.count > 1 ? comment.removeLast() : ""
        let hasAmount = !amount.isEmpty && Double(amount) != 0
        return (comment.joined(separator: " : ") + (hasAmount ? " (\(amount))" : "")).trimmed
    }

    /// Pauses the unscored habits, and archives those that are missing from the list of habits.
    private mutating func deactivateUntracked(habitsFile: String?, today: Day, warningIn result: inout ParsedImport) {
        for (index, history) in histories.enumerated() {
            let name = history.habit.name.quoted
            if unscored.contains(index) {
                histories[index].habit.pauses = [(history.log.keys.min() ?? today)...Habit.indefinitePauseEnd]
                result.warn(
                    "\(name) was unscored, so it is paused, which keeps it out of the Day Score", at: history.location)
            } else if let habitsFile, history.location.file != habitsFile {
                histories[index].archive(today: today)
                result.warn("\(name) is only in the log, so it is archived", at: history.location)
            }
        }
    }
}
