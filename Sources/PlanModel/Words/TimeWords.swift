/// A time as it is spelt, before `am` or `pm` is applied.
private struct SpeltTime {
    var hour: Int
    var secondsIntoHour: Int?
    /// Nil on a 24-hour clock.
    var isAfterNoon: Bool?

    /// A bare number is a time only as the start of a window such as `2-3pm`.
    var standsAlone: Bool { secondsIntoHour != nil || isAfterNoon != nil }

    var time: ClockTime? {
        let rest = secondsIntoHour ?? 0
        guard rest < 3600 else { return nil }
        guard let isAfterNoon else { return hour * 3600 + rest <= 86400 ? ClockTime(seconds: hour * 3600 + rest) : nil }
        return (1...12).contains(hour) ? ClockTime(seconds: (hour % 12 + (isAfterNoon ? 12 : 0)) * 3600 + rest) : nil
    }
}

extension Cursor {
    /// `14:00`, `9:30`, `07:10:32`, `2pm` or `2:30 PM`. A refusal if it has that shape but is no time.
    package mutating func takeTime() throws(Refusal) -> ClockTime? {
        try attempt { cursor throws(Refusal) in
            let start = cursor.index
            guard let spelt = cursor.takeSpeltTime(), spelt.standsAlone else { return nil }
            return try cursor.existing(spelt, from: start)
        }
    }

    /// A time, or two with a dash between them: `14:00 – 15:30`, `2-3pm`.
    package mutating func takeWindow() throws(Refusal) -> Window? {
        try attempt { cursor throws(Refusal) in
            let start = cursor.index
            guard var first = cursor.takeSpeltTime() else { return nil }
            let last = cursor.maybe { cursor -> SpeltTime? in
                cursor.skipSpaces()
                guard cursor.takeDash() else { return nil }
                cursor.skipSpaces()
                guard let last = cursor.takeSpeltTime(), last.standsAlone, cursor.isAtWordEnd else { return nil }
                return first.standsAlone || last.isAfterNoon != nil ? last : nil
            }
            guard let last else {
                return first.standsAlone && cursor.isAtWordEnd
                    ? Window(start: try cursor.existing(first, from: start)) : nil
            }
            let end = try cursor.existing(last, from: start)
            if first.isAfterNoon == nil, let isAfterNoon = last.isAfterNoon, (1...12).contains(first.hour) {
                first.isAfterNoon = first.hour % 12 <= last.hour % 12 ? isAfterNoon : !isAfterNoon
            }
            return Window(start: try cursor.existing(first, from: start), end: end)
        }
    }

    package mutating func takeDash() -> Bool { take("-") || take("–") || take("—") }

    private mutating func takeSpeltTime() -> SpeltTime? {
        guard let hour = takeNumber(digits: 1...2) else { return nil }
        func sixtieths(_ cursor: inout Cursor) -> Int? { cursor.take(":") ? cursor.takeNumber(digits: 2...2) : nil }
        var spelt = SpeltTime(hour: hour)
        if let minute = maybe(sixtieths) {
            let second = maybe(sixtieths) ?? 0
            spelt.secondsIntoHour = second < 60 ? minute * 60 + second : .max
        }
        spelt.isAfterNoon = maybe { cursor in
            // In `14:00 PM review` the letters are a word of the title.
            if hour <= 12 { _ = cursor.takeSpace() }
            let isAfterNoon =
                cursor.take("pm") || cursor.take("p.m.") ? true : cursor.take("am") || cursor.take("a.m.") ? false : nil
            return cursor.next?.isLetter == true ? nil : isAfterNoon
        }
        return spelt
    }

    private func existing(_ spelt: SpeltTime, from start: Int) throws(Refusal) -> ClockTime {
        guard let time = spelt.time else {
            throw Refusal("\(text(start..<index)) is not a time of day", help: "write it like 09:30, 14:00 or 2pm")
        }
        return time
    }
}

extension ClockTime {
    package static func read(_ text: String) throws(Refusal) -> ClockTime {
        try Cursor.whole(text, as: "a time", example: "09:30 or 2pm") { cursor throws(Refusal) in try cursor.takeTime()
        }
    }
}

extension Window {
    package static func read(_ text: String) throws(Refusal) -> Window {
        try Cursor.whole(text, as: "a time", example: "14:00, 2pm or 14:00-15:30") { cursor throws(Refusal) in
            try cursor.takeWindow()
        }
    }
}
