/// The smallest parts of typed English. Each moves past the gap before it, and stays put if it finds nothing.
extension Cursor {
    /// Spaces, or the hyphen of `twenty-one`.
    mutating func skipGap() {
        if !skipSpaces(), index > 0, bytes[index - 1].isLetter || bytes[index - 1].isDigit { take("-") }
    }

    mutating func word<Value>(_ meaning: (String) -> Value?) -> Value? {
        maybe { cursor in
            cursor.skipGap()
            let letters = cursor.takeLetters()
            return letters.isEmpty ? nil : meaning(letters)
        }
    }

    /// One of `options`, each a word or several.
    @discardableResult
    mutating func words(_ options: String...) -> Bool { words(oneOf: options) }

    mutating func words(oneOf options: [String]) -> Bool {
        options.contains { option in
            succeeds { cursor in
                option.utf8.split(separator: .space).allSatisfy { part in
                    cursor.word { $0.utf8.elementsEqual(part) ? true : nil } ?? false
                }
            }
        }
    }

    /// Runs `read`, and goes back if it fails.
    @discardableResult
    mutating func succeeds(_ read: (inout Cursor) -> Bool) -> Bool { maybe { read(&$0) ? true : nil } ?? false }

    /// Whether a phrase may end here: at a space or the end, perhaps after punctuation.
    var isAtPhraseEnd: Bool {
        var rest = self
        rest.take { $0.isOne(of: ",.;:!?") }
        return rest.isAtWordEnd
    }

    /// `attempt` for a reading that must be made of whole words.
    mutating func phrase<Value>(_ read: (inout Cursor) throws(Refusal) -> Value?) throws(Refusal) -> Value? {
        try attempt { cursor throws(Refusal) in
            let value = try read(&cursor)
            return cursor.isAtPhraseEnd ? value : nil
        }
    }

    /// `phrase` for a reading that cannot be refused.
    mutating func wholeWords<Value>(_ read: (inout Cursor) -> Value?) -> Value? {
        maybe { cursor in read(&cursor).flatMap { cursor.isAtPhraseEnd ? $0 : nil } }
    }

    mutating func digits(_ count: ClosedRange<Int>) -> Int? {
        maybe { cursor in
            cursor.skipGap()
            return cursor.takeNumber(digits: count)
        }
    }

    /// From one to ninety-nine.
    mutating func spelledNumber() -> Int? { spelled(units: NumberNames.cardinals, tens: NumberNames.tens) }

    /// `3` or `three`.
    mutating func number() -> Int? { digits(1...5) ?? spelledNumber() }

    /// `3rd` or `twenty-third`.
    mutating func ordinal() -> Int? {
        maybe { cursor in
            guard let number = cursor.digits(1...2) else { return nil }
            return ["st", "nd", "rd", "th"].contains(cursor.takeLetters()) ? number : nil
        } ?? spelled(units: NumberNames.ordinals, tens: ["twentieth", "thirtieth"])
    }

    private mutating func spelled(units: [String], tens: [String]) -> Int? {
        maybe { cursor in
            guard let ten = cursor.word(NumberNames.tens.firstIndex), let unit = cursor.word(units.prefix(9).firstIndex)
            else { return nil }
            return (ten + 2) * 10 + unit + 1
        } ?? word(tens.firstIndex).map { ($0 + 2) * 10 } ?? word(units.firstIndex).map { $0 + 1 }
    }

    /// Its name or a usual short form. With `plural`, only as in "Mondays".
    mutating func weekday(plural: Bool = false) -> Weekday? {
        word { $0.hasSuffix("days") == plural ? Weekday(word: $0 == "weds" ? "wed" : $0) : nil }
    }

    /// Its name or its first three letters, so that Marc and Augus stay names.
    mutating func month() -> Int? {
        word { word in
            Month.number(of: word).flatMap {
                word.count == 3 || word == "sept" || word == Month.names[$0 - 1].folded ? $0 : nil
            }
        }
    }

    /// A unit in the singular or the plural, with how many of a `TimeUnit` it is.
    mutating func timeUnit() -> (count: Int, unit: TimeUnit)? {
        word { word in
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

    /// `3 days`, `a fortnight`, `a couple of weeks`.
    mutating func span() -> (count: Int, unit: TimeUnit)? {
        maybe { cursor in
            let count =
                cursor.words("a couple of", "a couple", "couple of")
                ? 2 : cursor.words("a few", "few") ? 3 : cursor.words("a", "an") ? 1 : cursor.number()
            guard let count, let (each, unit) = cursor.timeUnit() else { return nil }
            return (count * each, unit)
        }
    }

    /// `this`, `next` or `last`, as 0, 1 or -1.
    mutating func shift() -> Int? { word { ["this": 0, "next": 1, "last": -1, "previous": -1][$0] } }
}

private enum NumberNames {
    static let cardinals =
        "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
        .words
    static let ordinals = """
        first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth
        fifteenth sixteenth seventeenth eighteenth nineteenth
        """.words
    static let tens = "twenty thirty forty fifty sixty seventy eighty ninety".words
}

extension Int {
    /// `1st`, `22nd`, `13th`.
    var ordinalName: String {
        "\(self)" + ((11...13).contains(self % 100) ? "th" : [1: "st", 2: "nd", 3: "rd"][self % 10] ?? "th")
    }
}
