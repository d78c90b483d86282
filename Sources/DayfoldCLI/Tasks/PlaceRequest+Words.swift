import DayfoldKit
import DayfoldModel

/// A place can be typed as phrases that each name a day, a region, a bucket or the Backlog.
extension PlaceRequest {
    /// A day such as "the last friday of next month" has at most this many words.
    private static let maxPhraseWords = 6

    init(words: [String]) throws(UsageError) {
        self.init()
        let (rest, phrases) = Self.splitPhrases(offEndOf: words, keeping: 0)
        try add(phrases: rest + phrases)
    }

    /// Returns the phrases at the end of some words, and the words before them, of which there are at least `minimum`.
    static func splitPhrases(offEndOf words: [String], keeping minimum: Int) -> (rest: [String], phrases: [String]) {
        var rest = words
        var phrases: [String] = []
        func phrase(from start: Int) -> String { rest[start...].joined(separator: " ") }
        while let start = rest.indices.dropFirst(minimum).suffix(maxPhraseWords).first(where: {
            namesPlace(phrase(from: $0))
        }) {
            phrases.insert(phrase(from: start), at: 0)
            rest.removeSubrange(start...)
        }
        return (rest, phrases)
    }

    mutating func add(phrases: [String]) throws(UsageError) {
        for phrase in phrases {
            if phrase.folded == "backlog" {
                isBacklog = true
            } else if let named = Region(parsing: phrase) {
                region = named
            } else if let named = Bucket(parsing: phrase) {
                bucket = named
            } else if day == nil, phrase.looksLikeDay {
                day = .phrase(phrase)
            } else {
                throw Self.unknownPlaceError(phrase)
            }
        }
    }

    private static func namesPlace(_ text: String) -> Bool {
        text.folded == "backlog" || Region(rawValue: text.folded) != nil
            || (Bucket(parsing: text) != nil && text.words.count == 1) || text.looksLikeDay
    }

    private static func unknownPlaceError(_ word: String) -> UsageError {
        let places = Region.words + Bucket.words + ["backlog"]
        let looksLikeTime = word.first?.isNumber == true && (word.contains(":") || word.folded.hasSuffix("m"))
        let help: Remedy =
            looksLikeTime
            ? "to give it a time, use \"dayfold set TASK --time TIME\""
            : "use \(places.joinedAsList()), or a day; put quotes around a task's words"
        return UsageError(
            "\(word.quoted) is not a place", help: word.suggestion(from: places + ["today", "tomorrow"], else: help))
    }
}
