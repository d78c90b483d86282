import DayfoldLanguage
import DayfoldModel
import DayfoldSupport

/// Warns about lines that were clearly meant as a task or a heading, but do not parse as one because of a typo.
enum TypoDetector {
    /// Detects two rules that form front matter by accident: the lines between them have tasks and no YAML key.
    static func accidentalFrontMatter(_ lines: Range<Int>, in text: TextFile) -> RawDiagnostic? {
        let hasKey = lines.contains { index in
            var scanner = text.scanner(onLine: index)
            let key = scanner.take { $0.isLetter || $0 >= 0x80 || $0.isOne(of: "_-") }
            return !key.isEmpty && scanner.take(":")
        }
        guard !hasKey, hasCheckbox(lines, in: text) else { return nil }
        let reason = PlanError(
            "this starts front matter, so the tasks up to the next --- are ignored",
            help: "if it is meant as a rule, put a blank line above it")
        return .hiddenTask(text.lines[0], reason)
    }

    /// Detects a comment that was left open, and so hides every task up to the end of a later comment.
    static func runawayComment(_ lines: ClosedRange<Int>, in text: TextFile) -> RawDiagnostic? {
        let containsAnotherComment = lines.dropFirst().contains { index in
            var scanner = text.scanner(onLine: index)
            return scanner.skip(past: "<!--")
        }
        guard containsAnotherComment, hasCheckbox(Range(lines), in: text) else { return nil }
        let reason = PlanError(
            "this comment runs to line \(lines.upperBound + 1), and hides the tasks in between",
            help: "end it with -->")
        return .hiddenTask(text.lines[lines.lowerBound], reason)
    }

    /// Detects `-[ ] Title`, `- [] Title` and `- [ ]Title`.
    static func malformedCheckbox(_ line: MarkdownLine) -> RawDiagnostic? {
        var scanner = line.content
        guard let bullet = scanner.next, bullet.isOne(of: "-*+") else { return nil }
        scanner.index += 1
        scanner.skipSpaces()
        guard scanner.take("[") else { return nil }
        scanner.skipSpaces()
        let mark = scanner.take { $0.isOne(of: "xX") }
        scanner.skipSpaces()
        guard mark.count <= 1, scanner.take("]") else { return nil }
        // A parenthesis, a bracket or a colon after the brackets makes them a link.
        guard let next = scanner.next, !next.isOne(of: "([:") else { return nil }
        scanner.skipSpaces()
        let span = line.content.index..<scanner.index
        let corrected = "\(Unicode.Scalar(bullet)) [\(mark.isEmpty ? " " : scanner.text(mark))] "
        let reason = PlanError(
            "this looks like a task, but its box is misspelt", help: "write \"\(corrected)\" before the title")
        return .hiddenTask(span, reason, fix: TextFile.Splice(range: span, bytes: Array(corrected.utf8)))
    }

    /// Detects `##Morning`. A name after a single `#` could be a tag, so it counts only with a capital and gets no fix.
    static func malformedHeading(_ line: MarkdownLine, in markdown: MarkdownFile) -> RawDiagnostic? {
        var scanner = line.content
        let level = scanner.take { $0.isOne(of: "#") }.count
        let isCapitalized = scanner.next?.lowercased != scanner.next
        guard line.quoteDepth == 0, MarkdownLine.headingLevels.contains(level), level > 1 || isCapitalized,
            Heading.Role(name: scanner.normalizedRest, in: markdown.file, options: markdown.options) != .other
        else { return nil }
        return .warning(
            line.content.remainingRange, PlanError("this is not a heading", help: "put a space after the # signs"),
            fix: level == 1 ? nil : .inserting([.space], at: scanner.index))
    }

    /// Detects a heading such as `Afternon`, given its name. A plural, as in `Evenings`, is taken to be meant.
    static func misspeltRegion(_ name: String, on line: Range<Int>) -> RawDiagnostic? {
        let key = name.lookupKey
        guard (6...10).contains(key.utf8.count), !key.hasSuffix("s"), key != "mourning",
            let region = key.closestMatch(in: Region.timed.map(\.name), maxMistakes: 1), region.folded != key
        else { return nil }
        return .warning(line, PlanError("\(name.quoted) is not a region", help: .didYouMean(region)))
    }

    /// Detects an event that starts with `11-12` or `14.00`, which are not read as times. `1-1` is taken to be a name.
    static func unreadTime(atStartOf text: ByteScanner) -> RawDiagnostic? {
        func takeTime(_ scanner: inout ByteScanner) -> (hour: Int, minute: Int?)? {
            guard let hour = scanner.takeNumber(digits: 1...2), hour < 24 else { return nil }
            let minute = scanner.attempt { $0.take(".") ? $0.takeNumber(digits: 2...2) : nil }
            return (minute ?? 0) < 60 ? (hour, minute) : nil
        }
        var scanner = text
        guard let start = takeTime(&scanner) else { return nil }
        let end = scanner.attempt { $0.takeDash() ? takeTime(&$0) : nil }
        let isRange = end != nil && end?.hour != start.hour
        guard isRange || start.minute != nil, scanner.next == .space else { return nil }
        let reason = PlanError(
            "this is not read as a time, so the event lasts all day", help: "if it is one, write it like 11:00-12:00")
        return .warning(text.index..<scanner.index, reason)
    }

    private static func hasCheckbox(_ lines: Range<Int>, in text: TextFile) -> Bool {
        lines.contains { MarkdownLine(text.scanner(onLine: $0)).listItem?.checkbox != nil }
    }
}
