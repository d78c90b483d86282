import DayfoldModel
import DayfoldSupport

/// The clauses that name a part of the day. A method here may consume text and return nil, because
/// `takeClause` backtracks.
extension ByteScanner {
    /// Takes `morning`, `this evening`, `tonight` or `evening must-do`.
    mutating func takeRegionClause(_ context: PhraseContext) -> Clause? {
        if accept("anytime") { return Clause(.end, .region(.anytime, nil)) }
        guard var clause = takeTimedRegion(today: context.today) else { return nil }
        if let bucket = wholeWords({ $0.takeWord(Bucket.init(rawValue:)) }) { clause.values.append(.bucket(bucket)) }
        return clause
    }

    private mutating func takeTimedRegion(today: Day) -> Clause? {
        if accept("tonight", "tonite") { return Clause(.startOrEnd, .day(today), .night) }
        if let (region, dayPart) = attempt({ $0.accept("this") ? $0.takeRegionWord() : nil }) {
            return Clause(.startOrEnd, .day(today), .region(region, dayPart))
        }
        if accept("first thing in the morning", "first thing") { return Clause(.end, .region(.morning, .am)) }
        if let (region, dayPart) = takeDailyLandmark() {
            return Clause(.beforeLinkingWord, isSelfContained: true, .region(region, dayPart))
        }
        if accept("at night") { return Clause(.end, isSelfContained: true, .night) }
        let hasPreposition = accept("in the")
        accept("early", "late")
        // "Movie night" is a title.
        guard let (region, dayPart) = takeRegionWord(), dayPart != .night else { return nil }
        return Clause(.end, isSelfContained: hasPreposition, .region(region, dayPart))
    }

    /// Takes a phrase such as `after lunch` or `before bed`.
    mutating func takeDailyLandmark() -> (region: Region, dayPart: DayPart)? {
        let isMorning = accept(
            "before breakfast", "at breakfast", "after breakfast", "before work", "before school", "before lunch")
        if isMorning { return (.morning, .am) }
        if accept("after lunch", "after school") { return (.afternoon, .pm) }
        let isEvening = accept(
            "after work", "before dinner", "at dinner", "after dinner", "after supper", "before bed", "at bedtime",
            "before bedtime")
        return isEvening ? (.evening, .pm) : nil
    }

    mutating func takeRegionWord(plural: Bool = false) -> (region: Region, dayPart: DayPart)? {
        takeWord { word in
            if plural, word.last != "s" { return nil }
            return switch plural ? String(word.dropLast()) : word {
            case "morning": (.morning, .am)
            case "afternoon": (.afternoon, .pm)
            case "evening": (.evening, .pm)
            case "night": (.evening, .night)
            default: nil
            }
        }
    }
}
