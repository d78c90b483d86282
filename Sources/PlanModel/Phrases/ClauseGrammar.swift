extension Clause {
    /// All of `text` as one clause, if it has nothing else.
    static func whole(_ text: String, _ context: PhraseContext) throws(Refusal) -> Clause? {
        guard text.utf8.count <= PhraseContext.longestText else { return nil }
        var cursor = Cursor(text)
        var whole = Clause(.startOrEnd)
        while let clause = try cursor.clause(context) {
            whole.values += clause.values
            cursor.take(",")
        }
        return cursor.isAtEnd && !whole.values.isEmpty ? whole : nil
    }
}

extension Cursor {
    /// `(20 min)`, `(tomorrow at 9)`.
    mutating func bracketedClause(_ context: PhraseContext) throws(Refusal) -> Clause? {
        try phrase { cursor throws(Refusal) -> Clause? in
            guard cursor.take("(") else { return nil }
            let inner = cursor.text(cursor.take { !$0.isOne(of: "()") })
            return cursor.take(")") ? (try? Clause.whole(inner, context)) : nil
        }
    }

    /// The clause that starts here. Where two could, the more specific kind is tried first.
    mutating func clause(_ context: PhraseContext) throws(Refusal) -> Clause? {
        if var clause = try phrase({ cursor throws(Refusal) in
            try cursor.signedValue(context).map { Clause(.end, standsAlone: true, $0) }
        }) {
            clause.isSigned = true
            return clause
        }
        if let clause = wholeWords({ $0.recurrenceClause() }) { return clause }
        if let clause = try phrase({ cursor throws(Refusal) in try cursor.recurrenceBound(context) }) { return clause }
        if let clause = try phrase({ cursor throws(Refusal) in try cursor.deadlineClause(context) }) { return clause }
        if let clause = try phrase({ cursor throws(Refusal) in try cursor.dayClause(context) }) { return clause }
        return wholeWords { $0.soonClause(context) } ?? wholeWords { $0.timeClause(context) } ?? wholeWords {
            $0.regionClause(context)
        }
            ?? wholeWords { $0.estimateClause() } ?? wholeWords { $0.plainWordClause() }
    }

    /// `#work`, `!high`, `~45m`, `due:friday`, `project:"new house"`.
    private mutating func signedValue(_ context: PhraseContext) throws(Refusal) -> Clause.Value? {
        skipSpaces()
        if take("!") { return Priority(rawValue: takeLetters()).map(Clause.Value.priority) }
        if take("~") { return isAtWordEnd ? nil : length().map(Clause.Value.estimate) }
        if take("#") {
            let start = index
            while !isAtPhraseEnd { index += 1 }
            return Names.isTag(bytes[start..<index]) ? .tag(text(start..<index)) : nil
        }
        let key = takeLetters()
        guard let part = key == "pri" ? .priority : QuickAdd.Part(rawValue: key), take(":"), !isAtWordEnd else {
            return nil
        }
        let isQuoted = take("\"")
        let start = index
        while isQuoted ? !isAtEnd && next?.isOne(of: "\"") == false : !isAtWordEnd { index += 1 }
        let value = text(start..<index)
        guard !isQuoted || take("\"") else { return nil }
        switch part {
        case .due where value.utf8.first?.isDigit == true: return .exactDue(try Moment.read(phrase: value, context))
        case .due: return (try? Moment.read(phrase: value, context)).map(Clause.Value.exactDue)
        case .priority:
            // Taskwarrior spells it with the first letter.
            return Priority.allCases.first { [$0.rawValue, String($0.rawValue.prefix(1))].contains(value.folded) }.map(
                Clause.Value.priority)
        case .wait: return value.folded == "someday" || Day.isSpelt(by: value) ? .keyed(part, value) : nil
        case .remind: return (try? Reminder.read(value)) == nil ? nil : .keyed(part, value)
        case .carry: return Carry(word: value) == nil ? nil : .keyed(part, value)
        case .spent: return (try? Amount.readMinutes(value)) == nil ? nil : .keyed(part, value)
        case .project, .at, .after: return .keyed(part, value)
        default: return nil
        }
    }

    private mutating func recurrenceClause() -> Clause? {
        var rest = self
        let isEvery = rest.words("every", "each", "on")
        if let rule = recurrence() {
            var clause = Clause(isEvery ? .anywhere : .end, standsAlone: isEvery, .recurrence(rule))
            if words("night", "nights") { clause.values.append(.region(.evening, .night)) }
            return clause
        }
        let daily = Clause.Value.recurrence(Recurrence(every: 1, .day))
        if words("nightly") { return Clause(.end, daily, .region(.evening, .night)) }
        let isEach = words("every", "each")
        if !isEach { words("on", "in the") }
        return partOfDay(plural: !isEach).map { Clause(isEach ? .anywhere : .end, standsAlone: isEach, daily, $0) }
    }

    /// `starting Monday`, `until 1 June`, `for 10 times`.
    private mutating func recurrenceBound(_ context: PhraseContext) throws(Refusal) -> Clause? {
        let value: Clause.Value?
        let isTo = words("to")
        if !isTo, words("starting on", "starting from", "starting", "beginning", "from", "since") {
            value = try day(context).map { .day($0.day) }
        } else if isTo || words("until", "till", "through", "ending") {
            value = (try day(context)?.day ?? period(context)?.upperBound).map(Clause.Value.until)
        } else {
            words("for")
            value = number().flatMap { Routine.counts.contains($0) && words("times") ? .count($0) : nil }
        }
        var clause = value.map { Clause(.end, $0) }
        clause?.needsRecurrence = true
        clause?.needsDay = isTo
        return clause
    }

    /// `by Friday`, `due tomorrow at 5pm`, `by end of day`, `within 3 days`.
    private mutating func deadlineClause(_ context: PhraseContext) throws(Refusal) -> Clause? {
        if words("within") {
            return span().flatMap { $0.unit.adding($0.count, to: context.today) }.map {
                Clause(.startOrEnd, .due($0, nil, nil))
            }
        }
        if words("before") { return try moment(context).map { Clause(.end, .due($0.day, $0.time, $0.half)) } }
        guard words("due by", "due on", "due before", "due", "by", "deadline", "no later than") else { return nil }
        return try moment(context).map { Clause($0.footing, standsAlone: true, .due($0.day, $0.time, $0.half)) }
    }

    /// A day, a time, or both in either order.
    mutating func moment(_ context: PhraseContext) throws(Refusal) -> (
        day: Day?, time: SpokenTime?, half: SpokenTime.Half?, footing: Footing
    )? {
        if let soon = wholeWords({ $0.soon(context) }) { return (soon.day, soon.time, nil, .anywhere) }
        func time(_ cursor: inout Cursor) -> SpokenTime? {
            cursor.wholeWords { cursor in
                cursor.take(",")
                let isExpected = cursor.words("at", "by", "around")
                return cursor.time(context).flatMap { $0.isCertain || isExpected ? $0 : nil }
            }
        }
        let first = time(&self)
        let spoken = try attempt { cursor throws(Refusal) in
            if first != nil { cursor.words("on") }
            // "Raise prices by 10" names no day.
            var rest = cursor
            let isBareNumber = rest.wholeWords { $0.number() } != nil
            return try cursor.day(context, isExpected: !isBareNumber)
        }
        var half: SpokenTime.Half?
        if words("tonight") {
            half = .night
        } else if case .region(_, let named) = maybe({ spoken != nil || $0.words("this") ? $0.partOfDay() : nil }) {
            half = named
        }
        let last = first == nil ? time(&self) : first
        guard spoken != nil || last != nil || half != nil else { return nil }
        return (
            spoken?.day ?? (half == nil ? nil : context.today), last, half,
            spoken?.footing(afterPreposition: true) ?? .anywhere
        )
    }

    private mutating func dayClause(_ context: PhraseContext) throws(Refusal) -> Clause? {
        var rest = self
        let hasOn = rest.words("on") && !rest.words("the weekend") && words("on")
        // In "turn the heating on tomorrow", the "on" belongs to the title.
        guard let spoken = try day(context, isExpected: hasOn), !hasOn || spoken.form != .relative else { return nil }
        var clause = Clause(spoken.footing(afterPreposition: hasOn), standsAlone: hasOn, .day(spoken.day))
        if succeeds({ $0.words("night") && $0.isAtPhraseEnd }) { clause.values.append(.region(.evening, .night)) }
        return clause
    }

    /// `in half an hour`, `20 minutes from now`.
    private mutating func soon(_ context: PhraseContext) -> (day: Day, time: SpokenTime)? {
        let isAhead = words("in")
        guard let minutes = length(), words("from now") || isAhead, minutes <= .year else { return nil }
        let moment = Moment(wall: (context.now.wall / 60 + minutes.rounded) * 60)
        let day = moment.day(startingAt: context.settings.dayStarts)
        return Day.all.contains(day) ? moment.time.map { (day, SpokenTime($0)) } : nil
    }

    private mutating func soonClause(_ context: PhraseContext) -> Clause? {
        soon(context).map { Clause(.startOrEnd, .day($0.day), .time(SpokenWindow(start: $0.time))) }
    }

    private mutating func timeClause(_ context: PhraseContext) -> Clause? {
        skipSpaces()
        let isAt = take("@") || words("at around", "at about", "at", "around")
        let isBetween = !isAt && words("between")
        let isRange = isBetween || (!isAt && words("from"))
        let isFor = !isAt && !isRange && words("for")
        guard let window = window(context, allowsAnd: isBetween), !isRange || window.end != nil else { return nil }

        guard window.isCertain || isAt || isRange || (isFor && window.start.isSpelt && window.start.hasMinutes) else {
            return nil
        }
        var clause = Clause(
            isAt || isRange ? (window.isCertain ? .anywhere : .beforeLink) : isFor ? .end : .startOrEnd,
            standsAlone: isAt || isRange || isFor,
            .time(window))
        clause.needsDay = isRange && !window.isCertain
        return clause
    }

    /// `morning`, `this evening`, `tonight`, `evening must-do`.
    private mutating func regionClause(_ context: PhraseContext) -> Clause? {
        var clause: Clause
        if words("tonight", "tonite") {
            clause = Clause(.startOrEnd, .day(context.today), .region(.evening, .night))
        } else if let part = maybe({ $0.words("this") ? $0.partOfDay() : nil }) {
            clause = Clause(.startOrEnd, .day(context.today), part)
        } else if words("first thing in the morning", "first thing") {
            clause = Clause(.end, .region(.morning, .am))
        } else if words("at night") {
            clause = Clause(.end, standsAlone: true, .region(.evening, .night))
        } else if words("anytime") {
            return Clause(.end, .region(.anytime, nil))
        } else {
            let hasArticle = words("in the")
            // "Movie night" is a title.
            guard let part = partOfDay(), case .region(_, let half) = part, half != .night else { return nil }
            clause = Clause(.end, standsAlone: hasArticle, part)
        }
        if let bucket = wholeWords({ $0.word(Bucket.init(rawValue:)) }) {
            clause.values.append(.bucket(bucket))
        }
        return clause
    }

    private mutating func partOfDay(plural: Bool = false) -> Clause.Value? {
        word { word in
            switch plural ? (word.last == "s" ? String(word.dropLast()) : "") : word {
            case "morning": .region(.morning, .am)
            case "afternoon": .region(.afternoon, .pm)
            case "evening": .region(.evening, .pm)
            case "night": .region(.evening, .night)
            default: nil
            }
        }
    }

    private mutating func estimateClause() -> Clause? {
        let start = index
        let isAnnounced = words("for about", "for", "takes about", "takes")
        guard let minutes = length(), minutes >= .one else { return nil }
        // `100m` is a distance, `80s` a decade, and `60 Minutes` a name.
        let spelt = text(start..<index).filter(\.isLetter)
        let letters = spelt.folded
        let isName = ["Minutes", "Hours", "Seconds"].contains(where: spelt.hasSuffix)
        guard isAnnounced || !(isName || letters == "s" || (letters == "m" && minutes > Amount(90))) else { return nil }
        return Clause(.end, standsAlone: isAnnounced, .estimate(minutes))
    }

    /// Priority words, `must-do` and `someday`.
    private mutating func plainWordClause() -> Clause? {
        skipSpaces()
        if take("must-do") { return Clause(.end, .bucket(.mustDo)) }
        if words("someday") { return Clause(.end, .keyed(.wait, "someday")) }
        if words("asap", "as soon as possible", "urgently") { return Clause(.anywhere, .priority(.high)) }
        if words("very urgent", "urgent", "top priority") { return Clause(.startOrEnd, .priority(.high)) }
        if words("very important", "important") { return Clause(.end, .priority(.high)) }
        let isAnnounced = words("priority")
        guard let priority = word(Priority.init(rawValue:)), isAnnounced || words("priority", "prio") else {
            return nil
        }
        return Clause(.end, .priority(priority))
    }
}
