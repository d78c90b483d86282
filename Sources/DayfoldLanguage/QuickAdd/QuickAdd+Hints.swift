import DayfoldModel
import DayfoldSupport

/// What is worth telling the user about a line, beyond its fields.
extension QuickAdd {
    /// Whether the line is about several days and does not start with a verb, like "Offsite Jan 20-22".
    package var describesEvent: Bool {
        let hasTaskFields =
            fields.due != nil || fields.priority != nil || bucket != nil || keyedValues.keys.contains { $0 != .at }
            || (fields.estimate != nil && fields.timeRange == nil)
        let words = fields.title.folded.words
        let startsWithVerb = TitleWords.verbs.contains(words.first ?? "") || words.starts(with: ["work", "on"])
        return until != nil && recurrence == nil && !hasTaskFields && !startsWithVerb
    }

    /// Whether the line has a time, and reads like a meeting and not like a task about one.
    package var soundsLikeMeeting: Bool {
        let words = fields.title.folded.words
        let isWithSomeone =
            ["meet", "call", "lunch", "dinner", "coffee", "drinks"].contains(words.first)
            && ["with", "w/"].contains(words.dropFirst().first)
        let isMeeting =
            !TitleWords.verbs.contains(words.first ?? "") && words.contains(where: TitleWords.ofMeetings.contains)
        return fields.timeRange != nil && (isWithSomeone || isMeeting)
    }

    /// The `dateInTitle` of an event, unless the event has a day and that date is only a name, as in "Black Friday".
    /// A digit in the title may be a time that belongs to the date.
    package var doubtfulDateInTitle: String? {
        guard let dateInTitle, day != nil || recurrence != nil else { return dateInTitle }
        return fields.title.contains(where: \.isNumber) ? dateInTitle : nil
    }

    /// Returns the first words of the title that look like a day, a time or a repeat rule, unless they are quoted.
    static func dateLikeWords(in line: QuickAddLine, outside removed: Set<Int>, _ context: PhraseContext) -> String? {
        for index in 0..<line.count where !removed.contains(index) && !line.protectedWords.contains(index) {
            var scanner = line.makeScanner(from: index)
            let day = try? scanner.takeDay(context)
            let isDay = day.map { $0.form != .vague && $0.form != .holiday } == true
            if !isDay { scanner = line.makeScanner(from: index) }
            let isDateLike =
                isDay || scanner.wholeWords { $0.takeTimePhrase(context) }?.dayPart != nil
                || (["every", "twice"].contains(line[index].folded) && index + 1 < line.count)
                || (line[index + 1].folded == "times" && ["a", "per"].contains(line[index + 2].folded))
            guard isDateLike, !TitleWords.numberedNouns.contains(line[index - 1].lookupKey) else { continue }
            let end = line[index + 1].folded == "times" ? min(index + 4, line.count) : line.nextWord(after: scanner)
            return line.clauseText(index..<(end > index ? end : min(index + 3, line.count)))
        }
        return nil
    }
}
