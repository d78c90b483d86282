import DayfoldLanguage
import DayfoldModel
import DayfoldSupport

extension MarkdownFile {
    private static let maxWordsInDate = 5

    /// Returns the file with a fix for each field that names its day in words, such as `due:friday`.
    ///
    /// The words count from today. In a past day's file they count from that day, on which they were probably typed.
    /// On a closed task's line, they count from the day on which it was added.
    package func addingDateFixes(now: PlanDateTime, settings: Settings) -> MarkdownFile {
        guard diagnostics.contains(where: { $0.dateField != nil }) else { return self }
        var context = PhraseContext(now: now, settings: settings)
        context.today = min(context.today, file.day ?? context.today)
        var result = self
        result.diagnostics = diagnostics.map { addingDateFix(to: $0, context: context) ?? $0 }
        return result
    }

    private func addingDateFix(to diagnostic: RawDiagnostic, context: PhraseContext) -> RawDiagnostic? {
        let start = diagnostic.span.lowerBound
        let index = text.lineIndex(at: start)
        guard let field = diagnostic.dateField, let item = line(at: index).listItem else { return nil }
        var lineContext = fieldContext
        lineContext.isEvent = field == .until
        let parsed = TaskLineTokens(item: item, context: lineContext)
        // Choosing between two values of one field would be a guess.
        guard field.text(in: parsed.fields) == nil, parsed.diagnostics.count(where: { $0.dateField == field }) == 1,
            let first = parsed.tokens.firstIndex(where: { $0.range.lowerBound == start })
        else { return nil }
        let following = parsed.tokens[(first + 1)...].prefix(Self.maxWordsInDate - 1).prefix { $0.kind == .word }
        var context = context
        if parsed.fields.checkbox.isClosed, let date = (parsed.fields.addedAt ?? parsed.fields.doneAt)?.date {
            context.today = min(context.today, date)
        }
        // A phrase must leave the line a title.
        let phrases = (first...first + following.count).compactMap { last -> (last: Int, value: PlanDateTime)? in
            let span = start..<parsed.tokens[last].range.upperBound
            guard parsed.tokens.contains(where: { $0.kind == .word && !$0.range.overlaps(span) }) else { return nil }
            let text = String(item.text.normalizedText(in: span).dropFirst(field.prefix.count))
            return Self.parseDate(text, of: field, context: context).map { (last, $0) }
        }
        // In "due:monday 2nd opinion", nothing says where the date ends, so a fix could take a word of the title.
        guard let (last, value) = phrases.last,
            phrases.count == 1 || parsed.tokens.dropFirst(last + 1).first?.kind != .word
        else { return nil }
        let span = start..<parsed.tokens[last].range.upperBound
        let fixed = field.prefix + value.description
        let reason = PlanError(
            "\(item.text.normalizedText(in: span).quoted) should be \(fixed) (\(value.date.weekday.name))",
            help: "write the date, since the meaning of words changes from day to day")
        return RawDiagnostic(
            span: span, severity: diagnostic.severity, reason: reason,
            fix: TextFile.Splice(range: span, bytes: Array(fixed.utf8)))
    }

    /// Parses a phrase, whose words may be in quotes or joined by hyphens. Only a deadline can have a time.
    private static func parseDate(_ text: String, of field: TaskField, context: PhraseContext) -> PlanDateTime? {
        let phrase = text.first == "\"" && text.last == "\"" ? String(text.dropFirst().dropLast()) : text
        let isWords = phrase.first?.isLetter == true
        for spelling in [phrase] + (isWords ? [String(phrase.map { "-_".contains($0) ? " " : $0 })] : []) {
            if let day = try? Day.parse(phrase: spelling, context: context) { return PlanDateTime(day) }
            // Only a time such as 5pm or 17:00 counts. In "due:friday lunch with Ann", lunch belongs to the title.
            let lastWord = spelling.words.dropFirst().last ?? ""
            let endsInClockTime = lastWord.first?.isNumber == true && !lastWord.allSatisfy(\.isNumber)
            if field == .due, endsInClockTime, let moment = try? PlanDateTime.parse(phrase: spelling, context: context)
            {
                return moment
            }
        }
        return nil
    }
}
