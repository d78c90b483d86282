import DayfoldModel
import DayfoldSupport

/// The time zones that may follow a time.
extension ByteScanner {
    /// People write "EST" all year for the time in New York, so an abbreviation stands for a place and not for an
    /// offset. "IST" is left out, because India, Ireland and Israel all use it.
    private static let zonesByAbbreviation: KeyValuePairs<String, String> = [
        "et est edt eastern": "America/New_York", "ct cst cdt central": "America/Chicago",
        "mt mst mdt mountain": "America/Denver", "pt pst pdt pacific": "America/Los_Angeles",
        "akst akdt": "America/Anchorage", "hst": "Pacific/Honolulu", "utc gmt": "UTC", "bst": "Europe/London",
        "cet cest": "Europe/Berlin", "eet eest": "Europe/Athens", "msk": "Europe/Moscow", "jst": "Asia/Tokyo",
        "kst": "Asia/Seoul", "sgt": "Asia/Singapore", "hkt": "Asia/Hong_Kong", "aest aedt aet": "Australia/Sydney",
        "awst": "Australia/Perth", "nzst nzdt nzt": "Pacific/Auckland",
    ]
    /// The places that can come before "time", and have no zone of their own name.
    private static let zonesByPlace = [
        "uk": "Europe/London", "ny": "America/New_York", "nyc": "America/New_York", "boston": "America/New_York",
        "east coast": "America/New_York", "west coast": "America/Los_Angeles", "la": "America/Los_Angeles",
        "sf": "America/Los_Angeles", "california": "America/Los_Angeles", "san francisco": "America/Los_Angeles",
        "seattle": "America/Los_Angeles", "india": "Asia/Kolkata", "mumbai": "Asia/Kolkata", "delhi": "Asia/Kolkata",
        "japan": "Asia/Tokyo", "china": "Asia/Shanghai", "beijing": "Asia/Shanghai", "german": "Europe/Berlin",
    ]

    /// Takes `EST`, `UTC+2`, `Pacific time` or `New York time`.
    mutating func takeZone(_ context: PhraseContext) -> PlanDateTime.ZoneName? {
        wholeWords { scanner in
            scanner.skipSpaces()
            let isBracketed = scanner.take("(")
            let zone = scanner.attempt { $0.takeZoneAbbreviation() } ?? scanner.takePlaceTime(context)
            return !isBracketed || scanner.take(")") ? zone : nil
        }
    }

    private mutating func takeZoneAbbreviation() -> PlanDateTime.ZoneName? {
        guard let word = takeWord({ $0 }),
            let name = Self.zonesByAbbreviation.first(where: { $0.key.words.contains(word) })?.value
        else { return nil }
        // In "Central Park" and "CT scan", the word starts a name.
        guard (3...4).contains(word.count) || !lookAhead({ $0.takeWord(Self.continuesName) == true }) else {
            return nil
        }
        if name == "UTC" {
            let offset = attempt { scanner -> Int? in
                let sign = scanner.take("+") ? 1 : scanner.take("-") ? -1 : 0
                guard sign != 0, let hours = scanner.takeNumber(digits: 1...2), hours <= 14 else { return nil }
                return sign * (hours * SecondsPer.hour + (scanner.takeColonAndTwoDigits() ?? 0) * SecondsPer.minute)
            }
            return .offset(offset ?? 0)
        }
        accept("time")
        return .named(name)
    }

    private static func continuesName(_ word: String) -> Bool {
        !TitleWords.linking.contains(word) && Weekday(parsing: word) == nil
            && !["time", "today", "tomorrow", "tonight", "next", "this", "every", "daily", "weekly", "by", "urgent"]
                .contains(word)
    }

    private mutating func takePlaceTime(_ context: PhraseContext) -> PlanDateTime.ZoneName? {
        var words: [String] = []
        while !accept("time") {
            guard words.count < 2, let word = takeWord({ $0 }) else { return nil }
            words.append(word)
        }
        if let name = Self.zonesByPlace[words.joined(separator: " ")] { return .named(name) }
        let city = words.map { $0.prefix(1).uppercased() + $0.dropFirst() }.joined(separator: "_")
        let names = ["Europe", "America", "Asia", "Australia", "Africa", "Pacific"].map { "\($0)/\(city)" }
        return names.map(PlanDateTime.ZoneName.named).first {
            !city.isEmpty && context.localize(PlanDateTime(context.today, .midnight, zone: $0)) != nil
        }
    }
}
