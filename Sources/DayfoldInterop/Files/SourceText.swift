import DayfoldModel
import DayfoldSupport

/// The text of an imported file or a calendar, with the facts that format detection needs.
struct SourceText {
    /// One line of the text, without its ending.
    typealias Line = (location: ImportLocation, text: String)

    let name: String
    /// The bytes are UTF-8, unless the file was in no Unicode encoding.
    let bytes: [UInt8]
    var wasUTF16 = false
    /// Whether this file is the whole import, as opposed to one file of a folder.
    var isAlone = true
    /// The `name` of the importer that the user asked for.
    var requestedFormat: String?
    var unread = UnreadData()
    var progress = ImportProgress()

    var text: String { String(utf8OrWindows1252: bytes) }
    var utf8: [UInt8] { isValidUTF8 ? bytes : Array(text.utf8) }
    var lines: [Line] { text.lines.enumerated().map { (ImportLocation(name, line: $0 + 1), $1) } }
    var isValidUTF8: Bool { String(validating: bytes, as: UTF8.self) != nil }

    /// This is nil for a file that was in UTF-8.
    var conversion: ConvertedFile? {
        if wasUTF16 { return ConvertedFile(name: name, encoding: .utf16) }
        // A calendar may fold a line inside a character, which is valid UTF-8 again without the whitespace.
        let isUTF8 =
            isValidUTF8 || (isCalendar && String(validating: bytes.filter { $0 > .space }, as: UTF8.self) != nil)
        return isUTF8 ? nil : ConvertedFile(name: name, encoding: .windows1252)
    }

    /// The name in lower case, without its folders.
    var fileName: String { name.lastPathPart.folded }
    var isMarkdown: Bool { [".md", ".markdown"].contains(where: fileName.hasSuffix) }
    var hasTableExtension: Bool { [".csv", ".tsv"].contains(where: fileName.hasSuffix) }

    /// The first few characters in lower case, without whitespace.
    var start: String { String(utf8OrWindows1252: bytes.prefix(4096).filter { $0 > .space }.prefix(16)).folded }
    var isCalendar: Bool { start.hasPrefix("begin:vcalendar") }
    var isJSON: Bool { ["[{", "{\"", "[]"].contains(where: start.hasPrefix) }

    /// The first few lines, of which the last may be cut short.
    var firstLines: [String] { String(utf8OrWindows1252: bytes.prefix(4096)).lines }

    /// Returns whether the first lines have all of these words, which must be in their `lookupKey` form.
    func startMentions(_ words: [String]) -> Bool { words.allSatisfy(firstLines.joined().lookupKey.containsSubstring) }

    /// Returns a usage with a part for each of the file's lines.
    func makeUsage(of lines: [String]) -> RecordUsage {
        RecordUsage(count: lines.count, reportingTo: unread) { [name] index in
            let line = lines[index].trimmed
            let isNotable = ["- [ ] ", "%%("].contains(where: line.containsSubstring)
            return line.isEmpty ? nil : (isNotable ? .text(line) : .line, ImportLocation(name, line: index + 1))
        }
    }
}
