extension Day {
    /// A day as typed in a command: any that quick add understands.
    package static func read(phrase: String, _ context: PhraseContext) throws(Refusal) -> Day {
        var cursor = Cursor(context.expanding(phrase))
        if cursor.end <= PhraseContext.longestText {
            cursor.succeeds { $0.words("on") && $0.isAtWordEnd }
            if let day = try cursor.day(context, isExpected: true)?.day,
                cursor.isAtEnd || (cursor.take(".") && cursor.isAtEnd)
            {
                return day
            }
            cursor.index = 0
            if let date = try cursor.takeDate(order: context.order), cursor.isAtEnd { return date }
            cursor.index = 0
            if cursor.words("tonight"), cursor.isAtEnd { return context.today }
        }
        throw Refusal(
            "\(phrase.quoted) is not a day",
            help: phrase.suggestion(
                from: ["today", "tomorrow", "yesterday"] + Weekday.allCases.map(\.name.folded),
                else: "write it like tomorrow, friday, \"in 3 days\", \"25 Dec\" or 2026-12-25"))
    }

    /// Whether the text has the form of a day, even one that does not exist or is ambiguous. A bare number has not.
    package static func isSpelt(by text: String) -> Bool {
        var cursor = Cursor(text.oneLine)
        guard cursor.end <= PhraseContext.longestText, cursor.end > 2 else { return false }
        do {
            return try cursor.day(.sample(), isExpected: true) != nil && cursor.isAtEnd

        } catch {
            return cursor.isAtEnd
        }
    }
}

extension Moment {
    /// A day, a time or both, as quick add understands them; or a moment as a file has it.
    package static func read(phrase: String, _ context: PhraseContext) throws(Refusal) -> Moment {
        var cursor = Cursor(context.expanding(phrase))
        if let moment = try? cursor.takeSpacedMoment(order: context.order), cursor.isAtEnd { return moment }
        cursor.index = 0
        if cursor.end <= PhraseContext.longestText, let spoken = try cursor.moment(context), cursor.isAtEnd {
            return context.moment(spoken.time, during: spoken.half, on: spoken.day ?? context.today)
        }
        cursor.index = 0
        _ = try cursor.takeMoment(order: context.order)
        return Moment(try Day.read(phrase: phrase, context))
    }
}

extension Window {
    /// As a file has it, or as quick add understands it.
    package static func read(phrase: String, _ context: PhraseContext) throws(Refusal) -> Window {
        if let window = try? read(phrase) { return window }
        var cursor = Cursor(context.expanding(phrase))
        cursor.words("at", "from")
        guard let spoken = cursor.window(context), spoken.isCertain, cursor.isAtEnd else { return try read(phrase) }
        return spoken.resolved(during: nil, past: nil).window
    }
}

extension PhraseContext {
    /// What `days` takes, or two of them with `..` between. An end that is left out is open.
    package func range(_ phrase: String) throws(Refusal) -> ClosedRange<Day> {
        guard let dots = phrase.indices.first(where: { phrase[$0...].hasPrefix("..") }) else { return try days(phrase) }
        let (start, end) = (String(phrase[..<dots]).oneLine, String(phrase[dots...].dropFirst(2)).oneLine)
        let first = start.isEmpty ? Day.all.lowerBound : try days(start).lowerBound
        let last = end.isEmpty ? Day.all.upperBound : try days(end, notBefore: first).upperBound
        guard first <= last else {
            throw Refusal("this range ends on \(last), before it starts on \(first)", help: "put the earlier day first")
        }
        return first...last
    }

    /// In "from Monday to Friday", the Friday is the one after that Monday.
    package func days(_ phrase: String, notBefore first: Day) throws(Refusal) -> ClosedRange<Day> {
        let days = try days(phrase)
        var cursor = Cursor(phrase.oneLine)
        guard days.upperBound < first, let weekday = cursor.weekday(), cursor.isAtEnd else { return days }
        let day = min(first + first.weekday.days(until: weekday), Day.all.upperBound)
        return day...day
    }

    /// A day, or a period such as "this week" or "March".
    package func days(_ phrase: String) throws(Refusal) -> ClosedRange<Day> {
        var cursor = Cursor(phrase.oneLine)
        if let days = cursor.period(self), cursor.isAtEnd { return days.clamped(to: Day.all) }
        let day = try Day.read(phrase: phrase, self)
        return day...day
    }

    fileprivate func expanding(_ phrase: String) -> String {
        settings.phrases.first { $0.words.folded == phrase.oneLine.folded && !$0.keepsText }?.meaning ?? phrase.oneLine
    }

    /// The day is one of the plan's, so a time before `day_starts` is on the next date.
    func moment(_ time: SpokenTime?, during half: SpokenTime.Half?, on day: Day) -> Moment {
        guard let offset = time?.offset(during: half) else { return Moment(day) }
        let time = ClockTime(seconds: offset)
        return Moment(at: time, during: planDay(ofOffset: offset, after: day), startingAt: settings.dayStarts)
    }

    /// Midnight and the small hours of a night belong to the next day, unless the plan's day lasts that long.
    func planDay(ofOffset offset: Int, after day: Day) -> Day {
        offset >= 86400 + settings.dayStarts.seconds ? min(day + 1, Day.all.upperBound) : day
    }
}
