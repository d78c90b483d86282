import DayfoldModel
import DayfoldSupport

/// Decides which clauses of a line become fields. All other words stay in the title.
///
/// Adjacent clauses form a run, which applies either as a whole or not at all. A run applies at the end of the line,
/// or elsewhere if the `AllowedPosition` of one of its clauses permits that.
struct QuickAddParser {
    /// A clause, with the indices of its words in the line.
    struct Match {
        let clause: Clause
        let words: Range<Int>

        /// Whether the clause sets the planned day or the deadline.
        var namesDay: Bool { clause.exclusiveParts.contains { $0 == .day || $0 == .field(.due) } }
    }

    let line: QuickAddLine
    let context: PhraseContext
    /// An event can last until a day without repeating.
    let isEvent: Bool
    /// The words that only introduce the title, such as "remind me to".
    private let leadIn: Match?

    init(line: QuickAddLine, context: PhraseContext, isEvent: Bool) {
        self.line = line
        self.context = context
        self.isEvent = isEvent
        leadIn = Self.parseLeadIn(at: 0, of: line)
    }

    private static func parseLeadIn(at start: Int, of line: QuickAddLine) -> Match? {
        guard start < line.count, !line.protectedWords.contains(start) else { return nil }
        var scanner = line.makeScanner(from: start)
        guard let asksForReminder = scanner.takeLeadIn(), case let end = line.nextWord(after: scanner), end < line.count
        else { return nil }
        return Match(clause: Clause(.anywhere, .leadIn(asksForReminder: asksForReminder)), words: start..<end)
    }

    /// Returns the clauses that become fields, in order. A clause is ignored if it sets a part that is `given`.
    func parse(given: Set<QuickAdd.Part>) throws(PlanError) -> [Match] {
        var matches: [Match] = []
        var filled = given
        // If two clauses set the same part, the later one wins.
        for match in try parseApplicableRuns(hasGivenDay: given.contains(.day)).reversed()
        where filled.isDisjoint(with: match.clause.exclusiveParts) {
            filled.formUnion(match.clause.exclusiveParts)
            matches.insert(match, at: 0)
        }
        // A line that is only "Tomorrow" has that as its title.
        let leavesNoTitle = matches.reduce(0) { $0 + $1.words.count } == line.count
        return leavesNoTitle ? matches.filter(\.clause.usesFileSyntax) : matches
    }

    private func parseApplicableRuns(hasGivenDay: Bool) throws(PlanError) -> [Match] {
        var matches = [leadIn].compactMap(\.self)
        // Until the title's first word, a clause counts as being at the start of the line.
        var titleStart = leadIn?.words.upperBound ?? 0
        var index = titleStart
        while index < line.count {
            let run = try parseRun(from: index)
            guard let first = run.first, let last = run.last else {
                index += 1
                continue
            }
            if line[index].folded == "from", TitleWords.verbsOfMoving.contains(line[titleStart].folded) {
                index = last.words.upperBound
                continue
            }
            if let end = endOfAlternative(after: run) ?? endOfNegatedDeadline(in: run) {
                index = end
                continue
            }
            let followsVerb =
                index == titleStart + 1 && TitleWords.verbsAboutAppointments.contains(line[titleStart].folded)
            let mayBeAppointment = !hasGivenDay && !matches.contains(where: \.namesDay) && !followsVerb
            guard
                first.clause.usesFileSyntax
                    || applies(run, isAtStart: index == titleStart, mayBeAppointment: mayBeAppointment)
            else {
                index = endOfDayAsTopic(in: run) ?? index + 1
                continue
            }
            try rejectSecondTime(after: last)
            matches += run
            let isAtStart = index == titleStart
            index = last.words.upperBound
            guard isAtStart else { continue }
            // The lead-in may be split, as in "remind me tomorrow to call", or come second, as in "tomorrow I need to".
            let endsLeadIn = leadIn != nil && ["to", "about"].contains(line[index].folded) && index + 1 < line.count
            let rest = Match(clause: Clause(.anywhere, .leadIn(asksForReminder: false)), words: index..<index + 1)
            if let more = endsLeadIn ? rest : Self.parseLeadIn(at: index, of: line) {
                matches.append(more)
                index = more.words.upperBound
            }
            titleStart = index
        }
        return matches
    }

    /// In "Book a table for next Friday at 7pm", no part of the day or of its time is meant as a field. Returns where such a
    /// phrase ends.
    private func endOfDayAsTopic(in run: [Match]) -> Int? {
        guard let day = run.first, day.clause.exclusiveParts.contains(.day), isTopic(day.words.lowerBound) else {
            return nil
        }
        let time = run.dropFirst().first.flatMap { $0.clause.exclusiveParts == [.field(.time)] ? $0 : nil }
        return (time ?? day).words.upperBound
    }

    /// "Don't call before Friday" says the opposite of a deadline.
    private func endOfNegatedDeadline(in run: [Match]) -> Int? {
        guard let start = run.first?.words.lowerBound, line[start].folded == "before" else { return nil }
        let title = (leadIn?.words.upperBound ?? 0)..<start
        return title.contains { ["dont", "not", "never"].contains(line[$0].lookupKey) }
            ? run.last?.words.upperBound : nil
    }

    /// In "Tuesday or Thursday at 4", no part is meant on its own. Returns where such a phrase ends, so that all of it
    /// can stay in the title.
    private func endOfAlternative(after run: [Match]) -> Int? {
        guard let last = run.last, let part = last.clause.values.last?.part, !last.clause.usesFileSyntax,
            [.day, .field(.time), .field(.due)].contains(part)
        else { return nil }
        let connector = line[last.words.upperBound].folded
        guard connector == "or" || (connector == "and" && part == .day),
            let other = try? parseRun(from: last.words.upperBound + 1, isLookingAhead: true), let end = other.last,
            [.day, .field(.time)].contains(other[0].clause.values.first?.part)
        else { return nil }
        return end.words.upperBound
    }

    /// Parses adjacent clauses for as long as each sets a new part. A first clause in file syntax is a run by itself.
    /// With `isLookingAhead`, such a clause does not end the run, and an error ends the run instead of being thrown.
    private func parseRun(from start: Int, isLookingAhead: Bool = false) throws(PlanError) -> [Match] {
        guard !belongsToTitle(start) else { return [] }
        var run: [Match] = []
        var index = start
        while index < line.count, !line.protectedWords.contains(index) {
            var scanner = line.makeScanner(from: index)
            // In "Jan 8 - 3pm", the dash only separates two clauses.
            if !run.isEmpty { scanner.takeIf { $0.takeDash() && $0.skipSpaces() } }
            let clause: Clause?
            do {
                clause = try takeAnyClause(from: &scanner)
            } catch {
                let end = line.nextWord(after: scanner)
                guard !isLookingAhead, wouldApply(from: index, to: end, startsRun: run.isEmpty) else { break }
                throw PlanError(error.message, help: error.remedies + [.keepAsText])
            }
            let end = line.nextWord(after: scanner)
            guard let clause, end > index else { break }
            let filled = Set(run.flatMap(\.clause.exclusiveParts))
            guard filled.isDisjoint(with: clause.exclusiveParts) else { break }
            run.append(Match(clause: clause, words: index..<end))
            index = end
            if run.count == 1, clause.usesFileSyntax, !isLookingAhead { break }
        }
        return run
    }

    private func takeAnyClause(from scanner: inout ByteScanner) throws(PlanError) -> Clause? {
        if let clause = try scanner.takeCustomClause(context) { return clause }
        var afterFiller = scanner
        if afterFiller.accept("sometime"), let clause = try? afterFiller.takeClause(context),
            [.day, .region, .field(.due)].contains(clause.values.first?.part)
        {
            scanner = afterFiller
            return clause
        }
        if let clause = try scanner.takeClause(context) { return clause }
        return scanner.takeBracketedClause(context)
    }

    /// Returns whether a valid date in place of these words would apply. An invalid date is an error only in that case.
    private func wouldApply(from start: Int, to end: Int, startsRun: Bool) -> Bool {
        if ["on", "by", "due"].contains(line[start].folded.prefix { $0 != ":" }) { return true }
        if startsRun, isTopic(start) { return false }
        return end == line.count
            || (try? parseRun(from: end, isLookingAhead: true))?.last?.words.upperBound == line.count
    }

    private func isTopic(_ index: Int) -> Bool { TitleWords.beforeTopic.contains(line[index - 1].folded) }

    /// Returns whether a word that could start a clause is a name or a label here.
    private func belongsToTitle(_ index: Int) -> Bool {
        let word = line[index]
        let previous = line[index - 1].folded
        if word.first?.isNumber == true { return isLabel(index) }
        if word.hasPrefix("@") {
            return word.dropFirst().first?.isLetter == true && TitleWords.beforePerson.contains(previous)
        }
        // Todoist's "tom" for tomorrow is also a name.
        if word.lookupKey == "tom" {
            return !word.hasPrefix("t") || index < 2 || TitleWords.beforePerson.contains(previous) || isTopic(index)
        }
        if ["p1", "p2", "p3"].contains(word.lookupKey) { return TitleWords.numberedNouns.contains(previous) }
        // "The Guardian Weekly" and "The Nightmare Before Christmas" are names.
        if index > 1, line[index - 1].first?.isUppercase == true,
            ["Daily", "Weekly", "Monthly", "Before"].contains(word)
        {
            var rest = line.makeScanner(after: index)
            return word != "Before" || rest.takeHoliday(context) != nil
        }
        if word.folded == "evening" { return TitleWords.kindsOfEvening.contains(line[index - 1].lookupKey) }
        if word == "SAT" { return (line[index - 1] + line[index + 1]).contains(where: \.isLowercase) }
        return word.folded == "by" && TitleWords.verbsTakingBy.contains(previous)
    }

    /// Returns whether a word that starts with a digit numbers a page, a room, a verse or the like.
    private func isLabel(_ index: Int) -> Bool {
        let word = line[index].folded
        let previous = line[index - 1].folded
        if word.contains(":") {
            let looksLikeVerse =
                word.first != "0" && !word.contains(where: \.isLetter)
                && !["am", "pm"].contains(line[index + 1].lookupKey)
            return looksLikeVerse && TitleWords.scriptureBooks.contains(previous)
        }
        let nouns = [previous, String(previous.dropLast(previous.last == "s" || previous.last == "." ? 1 : 0))]
        var duration = line.makeScanner(from: index)
        var date = duration
        let hasUnitOrMonth =
            word.hasSuffix("m") || duration.takeDurationPhrase() != nil || date.takeMonthAndDay() != nil
        return nouns.contains(where: TitleWords.numberedNouns.contains) && !hasUnitOrMonth
    }

    /// Throws for "at 8am and 8pm", whose second time would otherwise be left in the title.
    private func rejectSecondTime(after match: Match) throws(PlanError) {
        guard match.clause.values.last?.part == .field(.time) else { return }
        var scanner = line.makeScanner(after: match.words.upperBound - 1)
        guard scanner.accept("and at", "and"), let time = scanner.wholeWords({ $0.takeTimePhrase(context) }),
            time.isCertain
        else { return }
        throw PlanError(
            "this has two times, and a task has one",
            help: "add it once for each", .keepAsText)
    }

    /// `mayBeAppointment` is false if the line is a task about an appointment, and not the appointment itself.
    private func applies(_ run: [Match], isAtStart: Bool, mayBeAppointment: Bool) -> Bool {
        guard let first = run.first, let last = run.last else { return false }
        let parts = Set(run.flatMap(\.clause.exclusiveParts))
        let hasSeveralDays = parts.contains(.repeat) || parts.isSuperset(of: [.day, .field(.until)])
        if run.contains(where: \.clause.needsRecurrence), !isEvent, !hasSeveralDays { return false }
        if run.contains(where: \.clause.needsDay), !isEvent, parts.isDisjoint(with: [.day, .region, .repeat]) {
            return false
        }
        if !first.clause.isSelfContained, !isAtStart, isTopic(first.words.lowerBound) { return false }
        // In "Parents evening 21 January", the evening is what takes place.
        let startsWithBareRegion = first.words.count == 1 && first.clause.exclusiveParts == [.region]
        if startsWithBareRegion, !isAtStart, run.dropFirst().first?.clause.values.first?.part == .day { return false }
        var position = run.map(\.clause.position).max() ?? .end
        // A day and a time together are less likely to be ordinary words than either is alone.
        if parts.contains(.day), parts.contains(.field(.time)) {
            let end = last.words.upperBound
            if mayBeAppointment, TitleWords.afterAppointment.contains(line[end].folded), !namesDay(from: end) {
                return true
            }
            position = position == .beforeLinkingWord ? .anywhere : max(position, .startOrEnd)
        }
        return isAllowed(endingAt: last.words.upperBound, position: position, isAtStart: isAtStart)
    }

    /// Returns whether the rest of the line sets a day or a deadline.
    private func namesDay(from start: Int) -> Bool {
        (start..<line.count).contains { index in
            guard let run = try? parseRun(from: index, isLookingAhead: true), run.contains(where: \.namesDay) else {
                return false
            }
            return run[0].clause.usesFileSyntax || applies(run, isAtStart: false, mayBeAppointment: false)
        }
    }

    private func isAllowed(endingAt end: Int, position: AllowedPosition, isAtStart: Bool) -> Bool {
        if end == line.count { return true }
        let next = line[end].folded
        let isSetOff = line[end - 1].last.map(",:;".contains) == true || QuickAddLine.dashes.contains(next)
        let precedesTask = TitleWords.verbs.contains(next) || (leadIn != nil && next == "to")
        return switch position {
        case .anywhere: true
        case .beforeLinkingWord: isSetOff || TitleWords.linking.contains(next) || (isAtStart && precedesTask)
        case .startOrEnd: isAtStart
        case .end: isAtStart && (isSetOff || precedesTask)
        }
    }
}

extension Remedy {
    fileprivate static let keepAsText = supply(.isLiteral, "or keep the words as text")
}
