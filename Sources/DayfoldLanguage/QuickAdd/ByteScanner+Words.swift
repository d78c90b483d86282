import DayfoldModel
import DayfoldSupport

/// The smallest tokens of typed English. Each method skips the gap before its token, and backtracks if it finds none.
extension ByteScanner {
    /// Skips spaces, or the hyphen in `twenty-one`.
    private mutating func skipWordGap() {
        if !skipSpaces(), index > 0, bytes[index - 1].isLetter || bytes[index - 1].isDigit { take("-") }
    }

    /// Takes the next word if `transform`, which receives it in lower case, returns a value.
    mutating func takeWord<Value>(_ transform: (String) -> Value?) -> Value? {
        attempt { scanner in
            scanner.skipWordGap()
            let letters = scanner.takeLetters()
            return letters.isEmpty ? nil : transform(letters)
        }
    }

    /// Takes the first of `alternatives` that matches. Each is one or more words in lower case.
    @discardableResult
    mutating func accept(_ alternatives: String...) -> Bool {
        alternatives.contains { alternative in
            takeIf { scanner in
                alternative.utf8.split(separator: .space).allSatisfy { expected in
                    scanner.takeWord { $0.utf8.elementsEqual(expected) ? $0 : nil } != nil
                }
            }
        }
    }

    /// Whether a phrase may end here, which it may at a space or at the end, optionally after punctuation.
    var isAtPhraseEnd: Bool {
        var copy = self
        copy.take { $0.isOne(of: ",.;:!?") }
        return copy.isAtWordEnd
    }

    /// Takes the text up to the next position at which a phrase may end.
    mutating func takeToPhraseEnd() -> Range<Int> {
        let start = index
        while !isAtPhraseEnd { index += 1 }
        return start..<index
    }

    /// Runs `parse`, and backtracks if it returns nil or stops in the middle of a word.
    mutating func wholeWords<Value>(_ parse: (inout ByteScanner) -> Value?) -> Value? {
        attempt { scanner in
            let value = parse(&scanner)
            return value != nil && scanner.isAtPhraseEnd ? value : nil
        }
    }

    /// Runs `parse`, and backtracks if it returns nil or stops in the middle of a word, but not if it throws.
    mutating func wholeWordsThrowing<Value>(_ parse: (inout ByteScanner) throws(PlanError) -> Value?) throws(PlanError)
        -> Value?
    {
        try attemptThrowing { scanner throws(PlanError) in
            let value = try parse(&scanner)
            return scanner.isAtPhraseEnd ? value : nil
        }
    }

    mutating func takeDigits(_ count: ClosedRange<Int>) -> Int? {
        attempt { scanner in
            scanner.skipWordGap()
            return scanner.takeNumber(digits: count)
        }
    }

    /// Takes a number from `one` to `ninety-nine`.
    mutating func takeNumberInWords() -> Int? { takeNumberName(units: NumberNames.cardinals, tens: NumberNames.tens) }

    /// Takes a number such as `3` or `three`.
    mutating func takeCardinal() -> Int? { takeDigits(1...5) ?? takeNumberInWords() }

    /// Takes a number such as `3rd` or `twenty-third`.
    mutating func takeOrdinal() -> Int? {
        let inDigits = attempt { scanner -> Int? in
            guard let number = scanner.takeDigits(1...2) else { return nil }
            return ["st", "nd", "rd", "th"].contains(scanner.takeLetters()) ? number : nil
        }
        return inDigits ?? takeNumberName(units: NumberNames.ordinals, tens: ["twentieth", "thirtieth"])
    }

    /// `units` names the numbers from 1 to 19, and `tens` names 20, 30 and so on.
    private mutating func takeNumberName(units: [String], tens: [String]) -> Int? {
        let compound = attempt { scanner -> Int? in
            guard let ten = scanner.takeWord(NumberNames.tens.firstIndex),
                let unit = scanner.takeWord(units.prefix(9).firstIndex)
            else { return nil }
            return (ten + 2) * 10 + unit + 1
        }
        if let compound { return compound }
        if let ten = takeWord(tens.firstIndex) { return (ten + 2) * 10 }
        return takeWord(units.firstIndex).map { $0 + 1 }
    }

    /// Takes a weekday's name or abbreviation, or with `plural`, only a form such as `Mondays`.
    mutating func takeWeekday(plural: Bool = false) -> Weekday? {
        takeWord { word in
            guard word.hasSuffix("days") == plural else { return nil }
            return word == "weds" ? .wednesday : Weekday(parsing: word)
        }
    }

    /// Takes a month's name or its usual abbreviation. Other prefixes, such as Marc and Augus, may be people's names.
    mutating func takeMonth() -> Int? {
        takeWord { word in
            guard let month = Month.number(parsing: word) else { return nil }
            return word.count == 3 || word == "sept" || word == Month.names[month - 1].folded ? month : nil
        }
    }

    /// Takes a unit in the singular or the plural, and returns its length. A fortnight is two weeks, for example.
    mutating func takeIntervalUnit() -> (count: Int, unit: TimeUnit)? {
        takeWord { word in
            switch word.last == "s" ? String(word.dropLast()) : word {
            case "day", "d": (1, .day)
            case "week", "wk", "w": (1, .week)
            case "fortnight": (2, .week)
            case "month", "mo": (1, .month)
            case "quarter": (3, .month)
            case "year", "yr", "y": (1, .year)
            default: nil
            }
        }
    }

    /// Takes an interval such as `3 days`, `a fortnight` or `a couple of weeks`.
    mutating func takeInterval() -> (count: Int, unit: TimeUnit)? {
        attempt { scanner in
            guard let quantity = scanner.takeQuantity(), let length = scanner.takeIntervalUnit() else { return nil }
            return (quantity * length.count, length.unit)
        }
    }

    /// Takes a number, or a loose one such as `a couple of` or `a few`.
    mutating func takeQuantity() -> Int? {
        if accept("a couple of", "a couple", "couple of", "couple") { return 2 }
        if accept("a few", "few") { return 3 }
        return accept("a", "an") ? 1 : takeCardinal()
    }

    /// Takes `this`, `next` or `last`, and returns 0, 1 or -1.
    mutating func takePeriodOffset() -> Int? {
        takeWord { ["this": 0, "next": 1, "nxt": 1, "last": -1, "previous": -1][$0] }
    }
}

private enum NumberNames {
    static let cardinals = """
        one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
        eighteen nineteen
        """.words
    static let ordinals = """
        first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth
        fifteenth sixteenth seventeenth eighteenth nineteenth
        """.words
    static let tens = "twenty thirty forty fifty sixty seventy eighty ninety".words
}
