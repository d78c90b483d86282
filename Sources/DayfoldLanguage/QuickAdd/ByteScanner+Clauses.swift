import DayfoldModel
import DayfoldSupport

/// The clauses of quick add. A private method here may consume text and return nil, because `takeClause` backtracks.
extension ByteScanner {
    /// Takes the clause that starts here. The more specific kinds are tried first.
    mutating func takeClause(_ context: PhraseContext) throws(PlanError) -> Clause? {
        if let value = try wholeWordsThrowing({ scanner throws(PlanError) in try scanner.takeFileSyntaxValue(context) })
        {
            var clause = Clause(.end, isSelfContained: true, value)
            clause.usesFileSyntax = true
            return clause
        }
        if let clause = wholeWords({ $0.takeShorthandClause() }) { return clause }
        if let clause = wholeWords({ $0.takeRecurrenceClause() }) { return clause }
        if let clause = wholeWords({ $0.takeDayRangeClause(context) }) { return clause }
        if let clause = wholeWords({ $0.takeWeekdayListClause(context) }) { return clause }
        if let clause = try wholeWordsThrowing({ scanner throws(PlanError) in try scanner.takeRecurrenceBound(context) }
        ) {
            return clause
        }
        if let clause = try wholeWordsThrowing({ scanner throws(PlanError) in try scanner.takeDeadlineClause(context) })
        {
            return clause
        }
        if let clause = try wholeWordsThrowing({ scanner throws(PlanError) in try scanner.takeDayClause(context) }) {
            return clause
        }
        if let (day, time) = wholeWords({ $0.takeTimeFromNow(context) }) {
            return Clause(.startOrEnd, .day(day), .time(ParsedTimeRange(start: time)))
        }
        if let clause = wholeWords({ $0.takeTimeClause(context) }) { return clause }
        if let clause = wholeWords({ $0.takeRegionClause(context) }) { return clause }
        if let clause = wholeWords({ $0.takeEstimateClause() }) { return clause }
        return wholeWords { $0.takeImportanceClause() }
    }

    /// Takes clauses in brackets, such as `(20 min)` or `(tomorrow at 9)`.
    mutating func takeBracketedClause(_ context: PhraseContext) -> Clause? {
        wholeWords { scanner -> Clause? in
            guard scanner.take("(") else { return nil }
            let inner = scanner.text(scanner.take { !$0.isOne(of: "()") })
            return scanner.take(")") ? (try? Clause.parseAll(inner, context)) : nil
        }
    }

    // MARK: File syntax

    /// Takes `#work`, `!high`, `~45m`, `due:friday` or `project:"new house"`.
    private mutating func takeFileSyntaxValue(_ context: PhraseContext) throws(PlanError) -> Clause.Value? {
        skipSpaces()
        if take("!") { return Priority(rawValue: takeLetters()).map(Clause.Value.priority) }
        if take("~") { return isAtWordEnd ? nil : takeDurationPhrase().map(Clause.Value.estimate) }
        if take("#") {
            let name = takeToPhraseEnd()
            return NameRules.isValidTag(bytes[name]) ? .tag(text(name)) : nil
        }
        if take("rec:") { return Recurrence(todoTxt: text(takeToPhraseEnd())).map(Clause.Value.recurrence) }
        let key = takeLetters()
        // Taskwarrior and todo.txt have keys of their own for these two.
        guard let field = ["pri": .priority, "t": .wait][key] ?? TaskField(rawValue: key),
            TaskField.editable.contains(field),
            take(":"), !isAtWordEnd, let value = takeQuotedTextOrWord()
        else { return nil }
        return try Self.parseKeyedValue(value, for: field, context)
    }

    private mutating func takeQuotedTextOrWord() -> String? {
        if take("\"") {
            let inner = take { !$0.isOne(of: "\"") }
            return take("\"") ? text(inner) : nil
        }
        let start = index
        skipWord()
        return text(start..<index)
    }

    /// Returns nil if the value is invalid for its key, so that the words stay in the title. A deadline that starts
    /// with a digit throws instead.
    private static func parseKeyedValue(_ value: String, for field: TaskField, _ context: PhraseContext)
        throws(PlanError) -> Clause.Value?
    {
        switch field {
        case .due where value.utf8.first?.isDigit == true:
            return .exactDue(try PlanDateTime.parse(phrase: value, context: context))
        case .due: return (try? PlanDateTime.parse(phrase: value, context: context)).map(Clause.Value.exactDue)
        case .priority:
            // Taskwarrior abbreviates a priority to its first letter.
            let priority = Priority.allCases.first {
                value.folded == $0.rawValue || value.folded == $0.rawValue.prefix(1)
            }
            return priority.map(Clause.Value.priority)
        // These fields have a syntax of their own, and no key.
        case .time, .estimate, .tag: return nil
        default: return field.accepts(value) ? .keyed(field, value) : nil
        }
    }

    // MARK: Days and times

    /// Takes `by Friday`, `due tomorrow at 5pm`, `by end of day` or `within 3 days`.
    private mutating func takeDeadlineClause(_ context: PhraseContext) throws(PlanError) -> Clause? {
        if accept("within") {
            guard let (count, unit) = takeInterval(), let day = unit.adding(count, to: context.today) else {
                return nil
            }
            return Clause(.startOrEnd, .due(ParsedDateTime(day: day)))
        }
        if accept("before") { return try takeDateTimePhrase(context).map { Clause(.end, .due($0)) } }
        guard accept("due by", "due on", "due before", "due", "by", "deadline is", "deadline", "no later than") else {
            return nil
        }
        takeIf { $0.take(":") && $0.isAtWordEnd }
        return try takeDateTimePhrase(context).map { Clause($0.position, isSelfContained: true, .due($0)) }
    }

    /// Takes a day, a time, or both in either order.
    mutating func takeDateTimePhrase(_ context: PhraseContext) throws(PlanError) -> ParsedDateTime? {
        if let (day, time) = wholeWords({ $0.takeTimeFromNow(context) }) { return ParsedDateTime(day: day, time: time) }
        let leadingTime = takeDeadlineTime(context)
        let parsedDay = try attemptThrowing { scanner throws(PlanError) in
            if leadingTime != nil { scanner.accept("on") }
            // "Raise prices by 10" does not name a day.
            let isBareNumber = scanner.lookAhead { $0.wholeWords { $0.takeCardinal() } != nil }
            return try scanner.takeDay(context, isExpected: !isBareNumber)
        }
        let dayPart = takeDeadlineDayPart(followsDay: parsedDay != nil)
        var result = ParsedDateTime(time: leadingTime ?? takeDeadlineTime(context), dayPart: dayPart)
        if let parsedDay {
            result.day = parsedDay.day
            result.position = parsedDay.allowedPosition(afterPreposition: true)
        } else if dayPart != nil {
            result.day = context.today
        }
        return result.day == nil && result.time == nil ? nil : result
    }

    /// Takes a time that is certain, or that follows a preposition.
    private mutating func takeDeadlineTime(_ context: PhraseContext) -> ParsedTime? {
        wholeWords { scanner in
            scanner.take(",")
            let hasPreposition = scanner.accept("at", "by", "around")
            guard let time = scanner.takeTimePhrase(context) else { return nil }
            let precedesDay = scanner.lookAhead { $0.accept("today", "tomorrow", "tonight") || $0.takeWeekday() != nil }
            return time.isCertain || hasPreposition || precedesDay ? time : nil
        }
    }

    /// Takes `tonight`, `this evening`, or the `evening` of `Friday evening`.
    private mutating func takeDeadlineDayPart(followsDay: Bool) -> DayPart? {
        if accept("tonight") { return .night }
        return attempt { followsDay || $0.accept("this") ? $0.takeRegionWord()?.dayPart : nil }
    }

    private mutating func takeDayClause(_ context: PhraseContext) throws(PlanError) -> Clause? {
        let start = index
        let hasOn = takeIf { $0.accept("on") && !$0.accept("the weekend") }
        // In "turn the heating on tomorrow", the "on" belongs to the title.
        guard let parsed = try takeDay(context, isExpected: hasOn), parsed.form != (hasOn ? .relative : .holiday) else {
            return nil
        }
        // "28 Days Later" is a name.
        guard !text(start..<index).words.dropFirst().contains(where: ["Days", "Weeks", "Months", "Years"].contains)
        else { return nil }
        var clause = Clause(parsed.allowedPosition(afterPreposition: hasOn), isSelfContained: hasOn, .day(parsed.day))
        if takeIf({ $0.accept("night") && $0.isAtPhraseEnd }) { clause.values.append(.night) }
        if let region = wholeWords({ $0.takeWord { ["am": Region.morning, "pm": .afternoon, "eve": .evening][$0] } }) {
            clause.values.append(.region(region, region == .morning ? .am : .pm))
        }
        return clause
    }

    /// Takes `in half an hour` or `20 minutes from now`.
    private mutating func takeTimeFromNow(_ context: PhraseContext) -> (day: Day, time: ParsedTime)? {
        let hasIn = accept("in")
        guard let minutes = takeDurationPhrase(), accept("from now") || hasIn, minutes <= .minutesInLeapYear else {
            return nil
        }
        let dateTime = PlanDateTime(
            wallSeconds: (context.now.wallSeconds / SecondsPer.minute + minutes.rounded) * SecondsPer.minute)
        let day = dateTime.planDay(dayStarts: context.settings.dayStarts)
        guard Day.all.contains(day), let time = dateTime.time else { return nil }
        return (day, ParsedTime(time))
    }

    /// Takes `14:00`, `at 7`, `from 9 to 11`, `between 2 and 3pm` or `for eight thirty`.
    private mutating func takeTimeClause(_ context: PhraseContext) -> Clause? {
        skipSpaces()
        let start = index
        let hasAt = take("@") || accept("at around", "at about", "at", "around")
        let hasBetween = !hasAt && accept("between")
        let needsEnd = hasBetween || (!hasAt && accept("from"))
        let hasFor = !hasAt && !needsEnd && accept("for")
        guard let range = takeTimeRangePhrase(context, allowsAnd: hasBetween) else { return nil }
        if needsEnd, range.end == nil { return nil }

        if hasAt || needsEnd {
            var clause = Clause(range.isCertain ? .anywhere : .beforeLinkingWord, isSelfContained: true, .time(range))
            clause.needsDay = needsEnd && !range.isCertain
            return clause
        }
        let hasQuarterMinutes = text(start..<index).contains(".") && range.start.seconds % (15 * SecondsPer.minute) == 0
        if !range.isCertain, !hasFor, range.end != nil || hasQuarterMinutes, !range.start.isInWords {
            var clause = Clause(.end, .time(range))
            clause.needsDay = true
            return clause
        }
        guard range.isCertain || (hasFor && range.start.isInWords && range.start.hasMinutes) else { return nil }
        // "Midnight mass" is a title.
        let isWord = !text(start..<index).contains(where: \.isNumber)
        return Clause(hasFor || isWord ? .end : .startOrEnd, isSelfContained: hasFor, .time(range))
    }

    // MARK: Other fields

    /// Takes `45m`, `for 2 hours` or `takes half an hour`.
    private mutating func takeEstimateClause() -> Clause? {
        let start = index
        let isAnnounced = accept("for", "takes", "will take", "should take") || lookAhead { $0.takeApproximation() }
        guard let minutes = takeDurationPhrase(), minutes >= .one else { return nil }
        // `60 Minutes` is a name, `80s` is a decade, and `100m` is a distance.
        let letters = text(start..<index).filter(\.isLetter)
        let isName = ["Minutes", "Hours", "Seconds"].contains(where: letters.hasSuffix)
        let isDecade = letters.folded == "s"
        let isDistance = letters.folded == "m" && minutes > Amount(90)
        guard isAnnounced || !(isName || isDecade || isDistance) else { return nil }
        return Clause(.end, isSelfContained: isAnnounced, .estimate(minutes))
    }

    /// Takes a priority in words, `must-do` or `someday`.
    private mutating func takeImportanceClause() -> Clause? {
        skipSpaces()
        if take("must-do") { return Clause(.end, .bucket(.mustDo)) }
        if accept("someday", "some day") { return Clause(.startOrEnd, .keyed(.wait, "someday")) }
        if accept("asap", "as soon as possible", "urgently") { return Clause(.anywhere, .priority(.high)) }
        if accept("very urgent", "urgent", "top priority") { return Clause(.startOrEnd, .priority(.high)) }
        if accept("very important", "important") { return Clause(.end, .priority(.high)) }
        let isAnnounced = accept("priority")
        guard let priority = takeWord(Priority.init(rawValue:)), isAnnounced || accept("priority", "prio", "pri") else {
            return nil
        }
        return Clause(.end, .priority(priority))
    }
}

extension TaskField {
    /// Returns whether a value has the right form. The Kit checks what depends on the plan, such as a task's id.
    fileprivate func accepts(_ value: String) -> Bool {
        switch storage {
        case .text, .projectName, .taskID, .prerequisites: true
        case .keyword(_, let type, _): (try? type.parse(value).rawValue) != nil
        case .duration: (try? Amount.parseMinutes(value)) != nil
        case .day, .deadline: Day.isDayPhrase(value)
        case .wait: value.folded == "someday" || Day.isDayPhrase(value)
        case .reminder: (try? Reminder.parse(value)) != nil
        case .timeRange, .timestamp, .tags: false
        }
    }
}
