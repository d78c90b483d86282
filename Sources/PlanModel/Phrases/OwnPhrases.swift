/// An entry of the setting `phrases`: the user's own words, and what quick add reads in their place.
package struct OwnPhrase: Equatable, Sendable {
    /// The meaning of words that are to stay in the title.
    private static let text = "text"

    package let words: String
    package let meaning: String

    package init(_ words: String, meaning: String) throws(Refusal) {
        self.words = try Names.label(words, as: "phrase")
        self.meaning = meaning.oneLine
        if !keepsText, try Clause.whole(self.meaning, .sample()) == nil {
            throw Refusal(
                "quick add does not understand \(meaning.quoted)",
                help:
                    "give a meaning like \"at 13:30\", \"friday evening\" or \"#work !high\", or \"text\" to keep the words in the title"
            )
        }
    }

    package var keepsText: Bool { meaning.folded == Self.text }
}

extension Cursor {
    /// The longest of the user's phrases that starts here.
    mutating func ownPhrase(_ context: PhraseContext) -> OwnPhrase? {
        let found = context.settings.phrases.compactMap { phrase -> (phrase: OwnPhrase, end: Int)? in
            var cursor = self
            let matches = phrase.words.words.allSatisfy { word in
                cursor.skipSpaces()
                let start = cursor.index
                while !cursor.isAtPhraseEnd { cursor.index += 1 }
                return cursor.text(start..<cursor.index).folded == word.folded
            }
            return matches ? (phrase, cursor.index) : nil
        }.max { $0.end < $1.end }
        index = found?.end ?? index
        return found?.phrase
    }

    /// One of the user's phrases, perhaps after "on", "at" or "by".
    mutating func ownClause(_ context: PhraseContext) throws(Refusal) -> Clause? {
        guard !context.settings.phrases.isEmpty else { return nil }
        if let phrase = maybe({ $0.ownPhrase(context).flatMap { $0.keepsText ? nil : $0 } }) {
            return try Clause.whole(phrase.meaning, context)
        }
        return try attempt { cursor throws(Refusal) -> Clause? in
            guard let preposition = cursor.word({ ["on", "at", "by", "due"].contains($0) ? $0 : nil }),
                let phrase = cursor.ownPhrase(context)
            else { return nil }
            var clause = try Clause.whole("\(preposition) \(phrase.meaning)", context)
            if clause == nil, ["on", "at"].contains(preposition) { clause = try Clause.whole(phrase.meaning, context) }
            clause?.footing = .anywhere
            clause?.standsAlone = true
            return clause
        }
    }
}
