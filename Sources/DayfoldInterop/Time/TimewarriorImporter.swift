import DayfoldLanguage
import DayfoldModel
import DayfoldSupport

/// Imports what `timew export` writes, or the monthly files of Timewarrior's data folder.
struct TimewarriorImporter: JSONImporter, TextImporter {
    let name = "timewarrior"
    let aliases = ["timew"]
    let title = "Timewarrior"
    let fileExtensions = ["data"]

    func recognizes(_ file: SourceJSON) -> Bool {
        file.firstRecordHas("start") && !["description", "uuid", "title"].contains(where: file.firstRecordHas)
    }

    func parse(_ file: SourceJSON, into result: inout ParsedImport, in context: ImportContext) throws {
        try file.readRecords(into: &result) { record, result in
            record.ignore("id")
            var interval = TimewarriorInterval(start: record["start"] ?? "", end: record["end"])
            interval.tags = record.value("tags").map { $0.text.map { [$0] } ?? $0.items.map(\.summary) } ?? []
            interval.annotation = record["annotation"] ?? ""
            result.timeEntries += try interval.entries(in: context)
        }
    }

    func recognizes(_ file: SourceText, by clue: ImportClue) -> Bool {
        clue == .firstLines && file.start.hasPrefix("inc") && file.start.dropFirst(3).prefix(8).allSatisfy(\.isNumber)
            && file.start.dropFirst(11).first == "t"
    }

    func parse(_ file: SourceText, into result: inout ParsedImport, in context: ImportContext) throws -> String? {
        for (location, text) in file.lines where !text.trimmed.isEmpty {
            try result.readRecord("line", at: location) { result in
                result.timeEntries += try TimewarriorInterval(line: text).entries(in: context)
            }
        }
        return title
    }
}

/// A period of tracked time.
private struct TimewarriorInterval {
    var start: String
    /// This is nil while the period is being tracked.
    var end: String?
    var tags: [String] = []
    var annotation = ""

    /// Timewarrior has no titles. Its hook for Taskwarrior stores a task's description as a tag, so a tag that cannot
    /// be one here goes into the title.
    func entries(in context: ImportContext) throws(PlanError) -> [ExchangeTimeEntry] {
        guard let end else { throw PlanError("this period is still running", help: "stop it, and import again") }
        let validTags = tags.compactMap { try? NameRules.validTag($0) }
        let phrases = tags.filter { (try? NameRules.validTag($0)) == nil } + [annotation].filter { !$0.isEmpty }
        var entry = TimeEntry(title: (phrases.isEmpty ? Array(tags.prefix(1)) : phrases).joined(separator: ": "))
        entry.tags = Array(validTags.removingDuplicates(by: \.folded).prefix(ImportLimits.tags))
        let dates = ImportDateParser(context)
        return try ExchangeTimeEntry.entries(of: entry, from: dates.parse(start), to: dates.parse(end), in: context)
    }
}

extension TimewarriorInterval {
    /// Parses `inc START - END # tag "two words" # "annotation"`, in which everything after the start is optional.
    init(line: String) throws(PlanError) {
        let sections = Self.tokens(of: line).split(maxSplits: 2, omittingEmptySubsequences: false) {
            $0 == ("#", false)
        }
        .map { $0.map(\.text) }
        let times = sections[0]
        guard times.first == "inc", times.count == 2 || (times.count == 4 && times[2] == "-") else {
            throw PlanError(
                "\(line.quoted) is not a period of Timewarrior", help: "import what \"timew export\" prints")
        }
        self.init(start: times[1], end: times.count == 4 ? times[3] : nil)
        tags = sections.count > 1 ? sections[1] : []
        annotation = sections.count > 2 ? sections[2].joined(separator: " ") : ""
    }

    /// Splits a line at the spaces outside quotes. Within quotes, `\"` is a quote.
    private static func tokens(of line: String) -> [(text: String, isQuoted: Bool)] {
        var tokens: [(text: String, isQuoted: Bool)] = []
        var scanner = ByteScanner(line.trimmed)
        while !scanner.isAtEnd {
            let isQuoted = scanner.take("\"")
            var bytes: [UInt8] = []
            while let byte = scanner.next, isQuoted ? !scanner.take("\"") : !scanner.isAtWordEnd {
                let isEscapedQuote = scanner.take("\\\"")
                bytes.append(isEscapedQuote ? UInt8(ascii: "\"") : byte)
                if !isEscapedQuote { scanner.index += 1 }
            }
            tokens.append((String(decoding: bytes, as: UTF8.self), isQuoted))
            scanner.skipSpaces()
        }
        return tokens
    }
}
