extension Cursor {
    /// `10`, `2.5`, `2,5`, `1,234.5` or `1.234,5`, of nine whole digits at most. `10,000` is refused as ambiguous.
    package mutating func takeAmount() throws(Refusal) -> Amount? {
        let start = index
        if let whole = maybe({ cursor in cursor.takeNumber().flatMap { cursor.next?.isOne(of: ".,") == true ? nil : $0 }
        }) {
            return Amount(whole)
        }
        var groups = [take(while: \.isDigit)]
        var marks: [UInt8] = []
        while let mark = next, mark.isOne(of: ".,"), byte(ahead: 1)?.isDigit == true {
            index += 1
            marks.append(mark)
            groups.append(take(while: \.isDigit))
        }
        guard index > start else { return nil }
        let spelling = start..<index
        if marks == [UInt8(ascii: ",")], groups[1].count == 3, (1...3).contains(groups[0].count), bytes[start] != 0x30 {
            throw Refusal(
                "\(text(spelling)) is ambiguous: the comma may mark thousands or decimals",
                help: "write \(text(groups[0]))\(text(groups[1])) with no comma, or a point before decimals")
        }
        let hasFraction = marks.count == 1 || marks.first != marks.last
        let fraction = hasFraction ? groups.removeLast() : 0..<0
        let digits = groups.flatMap { bytes[$0] }.drop { $0 == 0x30 }
        guard groups.dropFirst().allSatisfy({ $0.count == 3 }) else {
            throw Refusal("\(text(spelling).quoted) is not a number", help: "write it like 10 or 2.5")
        }
        guard digits.count <= 9 else { throw tooLarge(spelling) }
        let decimals = (bytes[fraction] + [0x30, 0x30, 0x30]).prefix(3)
        return Amount(thousandths: (digits + decimals).reduce(0) { $0 * 10 + Int($1 - 0x30) })
    }

    /// A length of time with a unit, as minutes: `45m`, `20 min`, `1.5h`, `1h30m`, `1h 30m`, `1h30` or `90s`.
    package mutating func takeMinutes() throws(Refusal) -> Amount? {
        let start = index
        guard let (amount, unit) = try takeTimeUnit() else { return nil }
        var seconds = amount.thousandths * unit
        var larger = unit
        while let (amount, unit) = maybe({ cursor -> (Amount, Int)? in
            _ = cursor.takeSpace()
            return (try? cursor.takeTimeUnit()).flatMap { $0.seconds < larger ? $0 : nil }
        }) {
            seconds += amount.thousandths * unit
            larger = unit
        }
        if larger == 3600, let minutes = takeNumber(digits: 1...2) { seconds += minutes * 60_000 }
        let minutes = Amount(thousandths: (seconds + 30) / 60)
        guard minutes <= .largest else { throw tooLarge(start..<index) }
        return minutes
    }

    private func tooLarge(_ spelling: Range<Int>) -> Refusal {
        Refusal("\(text(spelling).quoted) is too large", help: "amounts and minutes go up to 999999999")
    }

    mutating func takeMinutesOrNumber() throws(Refusal) -> Amount? {
        if let minutes = try takeMinutes() { return minutes }
        return try takeAmount()
    }

    private mutating func takeTimeUnit() throws(Refusal) -> (Amount, seconds: Int)? {
        try attempt { cursor throws(Refusal) in
            guard let amount = try cursor.takeAmount() else { return nil }
            _ = cursor.takeSpace()
            switch cursor.takeLetters() {
            case "h", "hr", "hrs", "hour", "hours": return (amount, 3600)
            case "m", "min", "mins", "minute", "minutes": return (amount, 60)
            case "s", "sec", "secs", "second", "seconds": return (amount, 1)
            default: return nil
            }
        }
    }
}

extension Amount {
    /// A length of time, in which a bare number is minutes.
    package static func readMinutes(_ text: String) throws(Refusal) -> Amount {
        try Cursor.whole(text, as: "a length of time", example: "45m or 1h30m") { cursor throws(Refusal) in
            try cursor.takeMinutesOrNumber()
        }
    }
}

extension Int {
    package static func read(_ text: String, in range: ClosedRange<Int>) throws(Refusal) -> Int {
        guard let number = Int(text.oneLine), range.contains(number) else {
            throw Refusal(
                "\(text.quoted) is not a whole number from \(range.lowerBound) to \(range.upperBound)",
                help: "write one in that range, in digits")
        }
        return number
    }
}

extension Bool {
    package static func read(_ text: String) throws(Refusal) -> Bool {
        if ["true", "yes", "on"].contains(text.folded) { return true }
        if ["false", "no", "off"].contains(text.folded) { return false }
        throw Refusal("\(text.quoted) is neither true nor false", help: "write true or false")
    }
}
