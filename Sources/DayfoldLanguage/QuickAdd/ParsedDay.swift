import DayfoldModel

/// A day that was parsed from a phrase, with the form of that phrase.
struct ParsedDay {
    enum Form {
        /// A phrase that cannot follow "on", such as `tomorrow`, `next week` or `in 3 days`.
        case relative
        /// A phrase such as `25 Dec` or `next Friday`.
        case dated
        /// A weekday by itself.
        case weekday
        /// A phrase that is often not a date at all, such as `the 2nd`, `3/4` or `sun`.
        case vague
        /// A holiday's name, which is a date only after a preposition.
        case holiday
    }

    let day: Day
    let form: Form

    /// Fails if `day` is nil or outside the supported years.
    init?(_ day: Day?, _ form: Form) {
        guard let day, Day.all.contains(day) else { return nil }
        self.day = day
        self.form = form
    }

    func allowedPosition(afterPreposition: Bool) -> AllowedPosition {
        if afterPreposition { return form == .vague || form == .holiday ? .beforeLinkingWord : .anywhere }
        return form == .vague || form == .weekday ? .end : .startOrEnd
    }
}

/// A day, a time or both, as parsed from a phrase such as `Friday evening at 7`.
struct ParsedDateTime {
    var day: Day?
    var time: ParsedTime?
    var dayPart: DayPart?
    /// Where the phrase applies if it follows a preposition.
    var position = AllowedPosition.anywhere
}
