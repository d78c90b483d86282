import DayfoldModel
import DayfoldSupport

extension PhraseContext {
    /// Parses a day or a period, or two of them with `..` between. An end that is omitted is unbounded.
    package func parseRange(_ phrase: String) throws(PlanError) -> ClosedRange<Day> {
        guard let dots = phrase.indices.first(where: { phrase[$0...].hasPrefix("..") }) else {
            return try parseDays(phrase)
        }
        let start = String(phrase[..<dots]).oneLine
        let end = String(phrase[dots...].dropFirst(2)).oneLine
        let first = start.isEmpty ? Day.all.lowerBound : try parseDays(start).lowerBound
        let last = end.isEmpty ? Day.all.upperBound : try parseDays(end, notBefore: first).upperBound
        guard first <= last else {
            throw PlanError(
                "this range ends on \(last), before it starts on \(first)", help: "put the earlier day first")
        }
        return first...last
    }

    /// Parses the words of a command line: a first and a last day, a period such as "next week", or one day.
    package func parseRange(words typed: [String]) throws(PlanError) -> (days: ClosedRange<Day>, isOneDay: Bool) {
        func isLinkWord(_ word: String) -> Bool { ["from", "to", "until"].contains(word.folded) }
        let words = typed.count > 4 ? typed : typed.filter { !isLinkWord($0) }
        let text = words.joined(separator: " ")
        func isPeriod(_ phrase: String) -> Bool { (try? parseDays(phrase)) != nil }
        // Two words that are each a day are two days, although "friday 2027-01-05" could be parsed as one.
        let isPairOfDays = words.count == 2 && words.allSatisfy { $0.contains(" ") || Day.isDayPhrase($0) }
        if !(isPairOfDays && words.allSatisfy(isPeriod)), let days = try? parseRange(text) {
            return (days, days.count == 1 && !text.containsSubstring(".."))
        }
        for index in words.indices.dropFirst() {
            let ends = [words[..<index], words[index...]].map { $0.drop(while: isLinkWord).joined(separator: " ") }
            guard words.count == 2 || ends.allSatisfy(isPeriod) else { continue }
            return (try parseRange(ends.joined(separator: "..")), false)
        }
        return (try parseRange(text), false)
    }

    /// Parses the end of a range that starts on `first`. In "from Monday to Friday", the Friday follows that Monday.
    package func parseDays(_ phrase: String, notBefore first: Day) throws(PlanError) -> ClosedRange<Day> {
        let parsed = try parseDays(phrase)
        var scanner = ByteScanner(phrase.oneLine)
        guard parsed.upperBound < first, let weekday = scanner.takeWeekday(), scanner.isAtEnd else { return parsed }
        let day = min(first + first.weekday.days(until: weekday), Day.all.upperBound)
        return day...day
    }

    /// Parses a day, or a period such as "this week", "March" or "2026-12".
    package func parseDays(_ phrase: String) throws(PlanError) -> ClosedRange<Day> {
        var scanner = ByteScanner(phrase.oneLine)
        if let period = scanner.takePeriod(self), scanner.isAtEnd { return period.clamped(to: Day.all) }
        if phrase.utf8.count == "2026-12".utf8.count, let first = try? Day.parse(phrase + "-01", order: nil) {
            return first.monthRange
        }
        let day = try Day.parse(phrase: phrase, context: self)
        return day...day
    }

    /// Returns a scanner for the meaning of `phrase` if that is a custom phrase, and otherwise for the phrase itself.
    fileprivate func makeScanner(_ phrase: String) -> ByteScanner {
        let line = phrase.oneLine
        let custom = settings.phrases.first { $0.words.folded == line.folded && !$0.staysInTitle }
        return ByteScanner(custom?.meaning ?? line)
    }
}

extension Day {
    /// Parses a day in any form that quick add understands, or a date as a file has it.
    package static func parse(phrase: String, context: PhraseContext) throws(PlanError) -> Day {
        var scanner = context.makeScanner(phrase)
        if scanner.end <= PhraseContext.maximumLength {
            scanner.takeIf { $0.accept("on") && $0.isAtWordEnd }
            if let parsed = try scanner.takeDay(context, isExpected: true) {
                scanner.take(".")
                if scanner.isAtEnd { return parsed.day }
            }
            scanner.index = 0
            if let date = try scanner.takeDate(order: context.dateOrder), scanner.isAtEnd { return date }
            scanner.index = 0
            if scanner.accept("tonight"), scanner.isAtEnd { return context.today }
        }
        throw PlanError(
            "\(phrase.quoted) is not a day",
            help: phrase.suggestion(
                from: ["today", "tomorrow", "yesterday"] + Weekday.allCases.map(\.name.folded),
                else: "write it like tomorrow, friday, \"in 3 days\", \"25 Dec\" or 2026-12-25"))
    }

    /// Returns whether `text` has the form of a day, even an invalid or ambiguous one. A bare number does not.
    package static func isDayPhrase(_ text: String) -> Bool {
        var scanner = ByteScanner(text.oneLine)
        guard (3...PhraseContext.maximumLength).contains(scanner.end) else { return false }
        do {
            return try scanner.takeDay(.placeholder(), isExpected: true) != nil && scanner.isAtEnd
        } catch {
            return scanner.isAtEnd
        }
    }
}

extension PlanDateTime {
    /// Parses a timestamp as a file has it, or a day, a time or both as quick add understands them.
    package static func parse(phrase: String, context: PhraseContext) throws(PlanError) -> PlanDateTime {
        var scanner = context.makeScanner(phrase)
        if let exact = try? scanner.takeDateTimeAllowingSpace(order: context.dateOrder), scanner.isAtEnd {
            return exact
        }
        scanner.index = 0
        if scanner.end <= PhraseContext.maximumLength, let parsed = try scanner.takeDateTimePhrase(context),
            scanner.isAtEnd
        {
            return context.dateTime(parsed.time, during: parsed.dayPart, on: parsed.day ?? context.today)
        }
        // An invalid timestamp throws here, with a more specific error than "is not a day".
        scanner.index = 0
        _ = try scanner.takeDateTime(order: context.dateOrder)
        return PlanDateTime(try Day.parse(phrase: phrase, context: context))
    }
}

extension TimeRange {
    /// Parses a time or a range as a file has it, or as quick add understands it.
    package static func parse(phrase: String, context: PhraseContext) throws(PlanError) -> TimeRange {
        if let range = try? parse(phrase) { return range }
        var scanner = context.makeScanner(phrase)
        scanner.accept("at", "from")
        guard let parsed = scanner.takeTimeRangePhrase(context), parsed.isCertain || parsed.end != nil, scanner.isAtEnd
        else {
            // This throws the error that was ignored above.
            return try parse(phrase)
        }
        return parsed.resolved(during: nil, now: nil).range
    }
}
