extension Day {
    /// A day as typed in a command: a date, `today`, `tomorrow`, `yesterday`, `friday`, `next friday`, `last friday`,
    /// `in 3 days`, `2 weeks ago` or `25 Dec`.
    ///
    /// A bare weekday and a date with no year are the next such day, today included; or the latest, if `looksBack`.
    package static func read(phrase: String, today: Day, settings: Settings, looksBack: Bool = false) throws(Refusal)
        -> Day
    {
        var cursor = Cursor(phrase.oneLine)
        if let date = try cursor.takeDate(order: settings.dateOrder), cursor.isAtEnd { return date }
        cursor.index = 0
        if let (month, day) = cursor.takeMonthAndDay(), cursor.isAtEnd {
            // Eight years always hold a 29 February.
            let dates = (0...8).compactMap {
                Day(year: today.parts.year + (looksBack ? -$0 : $0), month: month, day: day)
            }
            if let date = dates.first(where: { looksBack ? $0 <= today : $0 >= today }) { return date }
            return try existing(year: today.parts.year, month: month, day: day)
        }
        let words = phrase.folded.words
        guard let day = relative(words, today: today, weekStarts: settings.weekStarts, looksBack: looksBack),
            years.contains(day.parts.year)
        else {
            throw Refusal(
                "\(phrase.quoted) is not a day",
                help: phrase.suggestion(
                    from: ["today", "tomorrow", "yesterday"] + Weekday.allCases.map(\.name.folded),
                    else: "write it like tomorrow, friday, \"in 3 days\", \"25 Dec\" or 2026-12-25"))
        }
        return day
    }

    /// Whether the text has the form of a day, even one that does not exist or is ambiguous.
    package static func isSpelt(by text: String) -> Bool {
        var cursor = Cursor(text)
        do { _ = try cursor.takeDate(order: nil) } catch { return cursor.isAtEnd }
        return (try? read(phrase: text, today: Day(number: 0), settings: Settings())) != nil
    }

    private static func relative(_ words: [String], today: Day, weekStarts: Weekday, looksBack: Bool) -> Day? {
        func shifted(_ count: String, _ unit: String, sign: Int) -> Day? {
            guard let count = ["a", "an"].contains(count) ? 1 : UInt16(count).map(Int.init) else { return nil }
            switch unit {
            case "day", "days": return today + sign * count
            case "week", "weeks": return today + sign * count * 7
            case "month", "months": return today.adding(months: sign * count)
            case "year", "years": return today.adding(months: sign * count * 12)
            default: return nil
            }
        }
        let weekday = words.last.flatMap(Weekday.init(word:))
        let nextWeek = today.week(startingOn: weekStarts).upperBound + 1
        switch (words.first, words.count) {
        case ("today", 1): return today
        case ("tomorrow", 1): return today + 1
        case ("yesterday", 1): return today - 1
        case (_, 1):
            return weekday.map {
                looksBack ? today - $0.days(until: today.weekday) : today + today.weekday.days(until: $0)
            }
        case ("next", 2): return words[1] == "week" ? nextWeek : weekday.map { nextWeek + weekStarts.days(until: $0) }
        case ("last", 2): return weekday.map { today - 1 - $0.days(until: (today - 1).weekday) }
        case ("in", 3): return shifted(words[1], words[2], sign: 1)
        case (_, 3): return words[2] == "ago" ? shifted(words[0], words[1], sign: -1) : nil
        default: return nil
        }
    }
}

extension Moment {
    /// A day as `Day.read(phrase:)` takes it, perhaps followed by a time; or a moment as a file has it.
    package static func read(phrase: String, today: Day, settings: Settings) throws(Refusal) -> Moment {
        var cursor = Cursor(phrase.oneLine)
        if let moment = try cursor.takeMoment(order: settings.dateOrder), cursor.isAtEnd { return moment }
        var words = phrase.words
        var last = Cursor(words.last ?? "")
        guard let time = try last.takeTime(), last.isAtEnd else {
            return Moment(try Day.read(phrase: phrase, today: today, settings: settings))
        }
        words.removeLast(words.dropLast().last?.folded == "at" ? 2 : 1)
        let day =
            words.isEmpty ? today : try Day.read(phrase: words.joined(separator: " "), today: today, settings: settings)
        // A date is taken at its word. In "tomorrow 01:00", the day is one of the plan's.
        var date = Cursor(words.joined(separator: " "))
        let isDate = try date.takeDate(order: settings.dateOrder) != nil
        return isDate ? Moment(day, time) : Moment(at: time, during: day, startingAt: settings.dayStarts)
    }
}
