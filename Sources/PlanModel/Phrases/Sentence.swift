/// Decides which clauses of a line count, and leaves all other words in the title.
///
/// Clauses that stand side by side form a run, and count or stay together: at the end of the line, or elsewhere if
/// one of them has the `Footing` for it.
struct Sentence {
    private struct Found {
        let clause: Clause
        /// Indices into `words`.
        let words: Range<Int>
    }

    /// After one of these, "Friday" or "urgent" is what the title is about.
    private static let leadingOn = Set(
        """
        a an the my our your his her their its this that these those some any no not of for about from to until till since
        before after with without and or is are was be as than into over per good black last each every except but
        """.words)
    /// One of these starts a new part of a title, so that a number before it is not counting it.
    private static let links = Set("with to about at in on for and from re near via".words)
    /// After one of these, `3/4` and `9a` are its number.
    private static let numbered = Set("apt chapter flat gate page part platform seat step unit".words)
    /// After one of these, `3:16` is a verse. Books that share a person's name are not here: "Call John 3:16" has a time.
    private static let cited = Set(
        """
        genesis exodus leviticus deuteronomy chronicles psalm psalms proverbs ecclesiastes lamentations
        romans corinthians galatians ephesians philippians colossians thessalonians hebrews revelation quran surah
        """.words)
    /// "Stop by Friday" sets no deadline.
    private static let takingBy = Set("stop drop come swing pass pop go".words)

    private let cursor: Cursor
    private let context: PhraseContext
    /// An event can last until a day without repeating.
    private let isEvent: Bool
    private var words: [Range<Int>] = []
    /// Words in quotes, and those that the user has said are text.
    private var protected: Set<Int> = []
    private var taken: [Found] = []

    init(_ text: String, _ context: PhraseContext, given: Set<QuickAdd.Part>, isEvent: Bool) throws(Refusal) {
        self.isEvent = isEvent
        cursor = Cursor(text)
        self.context = context
        split()
        var runs: [[Found]] = []
        var index = 0
        while index < words.count {
            let run = try run(from: index)
            if run.first?.clause.isSigned == true || counts(run) {
                try requireOneTime(after: run)
                try requireOneWeekday(before: run)
                runs.append(run)
            }
            index = max(index + 1, runs.last?.last?.words.upperBound ?? 0)
        }
        // Of two days, the later one is the field.
        var filled = given.subtracting([.tag])
        for found in runs.joined().reversed() {
            let parts = found.clause.values.map(\.part).filter { $0 != .tag }
            guard filled.isDisjoint(with: parts) else { continue }
            filled.formUnion(parts)
            taken.insert(found, at: 0)
        }
        // With no word left for a title, "Tomorrow" is the title.
        if taken.reduce(0, { $0 + $1.words.count }) == words.count { taken.removeAll { !$0.clause.isSigned } }
    }

    var clauses: [(words: String, clause: Clause)] {
        taken.map { found in
            let text = cursor.text(
                words[found.words.lowerBound].lowerBound..<words[found.words.upperBound - 1].upperBound)
            return (Self.trimming(",;:", from: String(text.drop { "-–— ".contains($0) })), found.clause)
        }
    }

    var title: String {
        let gone = Set(taken.flatMap(\.words))
        var title = ""
        for index in words.indices where !gone.contains(index) {
            if title.isEmpty, index > 0, ["-", "–", "—"].contains(text(index)) { continue }
            if !title.isEmpty {
                title +=
                    gone.contains(index - 1) ? " " : cursor.text(words[index - 1].upperBound..<words[index].lowerBound)
            }
            var escaped = Cursor(cursor.bytes, words[index].lowerBound..<cursor.end)
            let isEscape = escaped.take("\\") && !escaped.isAtWordEnd && (try? escaped.clause(context)) != nil
            title += cursor.text(words[index].dropFirst(isEscape ? 1 : 0))
        }
        if gone.contains(words.count - 1) {
            title = Self.trimming(",;:", from: title)
            if let dash = [" -", " –", " —"].first(where: title.hasSuffix) { title.removeLast(dash.count) }
        }
        // Quotes around all of it were only there to protect it.
        let inner = title.dropFirst().dropLast()
        let isWrapped =
            !inner.isEmpty
            && [("\"", "\""), ("“", "”"), ("'", "'")].contains { open, close in
                title.first == open && title.last == close && !inner.contains(close)
            }
        return isWrapped ? String(inner) : title
    }

    private static func trimming(_ marks: String, from text: String) -> String {
        text.count > 1 && text.last.map(marks.contains) == true ? String(text.dropLast()) : text
    }

    private func text(_ index: Int) -> String { words.indices.contains(index) ? cursor.text(words[index]) : "" }

    private mutating func split() {
        var rest = cursor
        while !rest.isAtEnd {
            let start = rest.index
            rest.skipWord()
            words.append(start..<rest.index)
            rest.skipSpaces()
        }
        let quotes: [Character: Character] = ["\"": "\"", "“": "”", "'": "'", "‘": "’", "`": "`", "«": "»", "„": "“"]
        for index in words.indices where !protected.contains(index) {
            let word = text(index).drop { "([".contains($0) }
            if let close = word.first.flatMap({ quotes[$0] }),
                let last = words.indices[index...].first(where: { other in
                    (other == index ? word.dropFirst() : text(other)[...]).reversed().drop { ",.;:!?)]".contains($0) }
                        .first == close
                })
            {
                protected.formUnion(index...last)
            }
            rest.index = words[index].lowerBound
            if rest.ownPhrase(context)?.keepsText == true {
                protected.formUnion(words.indices[index...].prefix { words[$0].lowerBound < rest.index })
            }
        }
    }

    /// The clauses that follow one another from a word on, as long as each gives something new. A signed one at the
    /// start stands by itself. With `isLookingAhead`, a mistake just ends it.
    private func run(from start: Int, isLookingAhead: Bool = false) throws(Refusal) -> [Found] {
        var run: [Found] = []
        var index = start
        while index < words.count, !protected.contains(index) {
            if run.isEmpty, belongsToWordBefore(index) { break }
            let end = protected.filter { $0 > index }.min().map { words[$0 - 1].upperBound } ?? cursor.end
            var rest = Cursor(cursor.bytes, words[index].lowerBound..<end)
            // In "Jan 8 - 3pm", the dash only parts two clauses.
            if !run.isEmpty { rest.succeeds { $0.takeDash() && $0.skipSpaces() } }
            var clause: Clause?
            do {
                clause = try rest.ownClause(context)
                if clause == nil { clause = try rest.clause(context) }
                if clause == nil { clause = try rest.bracketedClause(context) }
            } catch {
                if isLookingAhead { break }
                // An impossible date is a mistake only where a possible one would have counted.
                let isAnnounced = ["on", "by", "due"].contains(text(index).folded.prefix { $0 != ":" })
                let after = words.indices.first { words[$0].lowerBound >= rest.index } ?? words.count
                let isLast =
                    after == words.count
                    || (try? self.run(from: after, isLookingAhead: true))?.last?.words.upperBound == words.count
                guard isAnnounced || (isLast && !(run.isEmpty && Self.leadingOn.contains(text(index - 1).folded)))
                else { break }
                throw Refusal(error.message, help: error.help + "; to keep the words as text, use --literal")
            }
            guard let clause else { break }
            let next = words.indices[index...].first { words[$0].lowerBound >= rest.index } ?? words.count
            let parts = clause.values.map(\.part).filter { $0 != .tag }
            guard next > index, !run.contains(where: { $0.clause.values.contains { parts.contains($0.part) } }) else {
                break
            }
            run.append(Found(clause: clause, words: index..<next))
            index = next
            if run.count == 1, clause.isSigned, !isLookingAhead { break }
        }
        return run
    }

    private func belongsToWordBefore(_ index: Int) -> Bool {
        let (word, before) = (text(index), text(index - 1))
        guard word.first?.isNumber == true else { return word.folded == "by" && Self.takingBy.contains(before.folded) }
        let isVerse =
            word.contains(":") && word.first != "0" && !word.contains(where: \.isLetter)
            && !["am", "pm"].contains(text(index + 1).bare)
        return Self.numbered.contains(before.bare) || (isVerse && Self.cited.contains(before.folded))
    }

    /// Of "at 8am and 8pm", the second must not be left behind as a part of the title.
    private func requireOneTime(after run: [Found]) throws(Refusal) {
        guard let last = run.last, last.clause.values.last?.part == .time else { return }
        var rest = Cursor(cursor.bytes, words[last.words.upperBound - 1].upperBound..<cursor.end)
        guard rest.words("and at", "and"), rest.wholeWords({ $0.time(context) })?.isCertain == true else { return }
        throw Refusal(
            "this has two times, and a task has one",
            help: "add it once for each; to keep the words as text, use --literal")
    }

    /// Of "Gym mon wed fri", the first two must not be left behind either.
    private func requireOneWeekday(before run: [Found]) throws(Refusal) {
        guard let first = run.first, first.clause.values.first?.part == .day, first.words.count == 1 else { return }
        let start = first.words.lowerBound
        // Two may be meant, as in "Swap Monday Tuesday".
        guard start > 2,
            (start - 2...start).allSatisfy({ !protected.contains($0) && Weekday(word: text($0).bare) != nil })
        else { return }
        throw Refusal(
            "this has several days, and a task has one",
            help: "put \"every\" before them for a routine; to keep the words as text, use --literal")
    }

    private func counts(_ run: [Found]) -> Bool {
        guard let first = run.first, let end = run.last?.words.upperBound else { return false }
        let parts = run.flatMap { $0.clause.values.map(\.part) }.filter { $0 != .tag }
        guard isEvent || parts.contains(.repeat) || !run.contains(where: \.clause.needsRecurrence),
            !Set(parts).isDisjoint(with: [.day, .region, .repeat]) || !run.contains(where: \.clause.needsDay),
            first.clause.standsAlone || !Self.leadingOn.contains(text(first.words.lowerBound - 1).folded)
        else { return false }
        var footing = run.map(\.clause.footing).max() ?? .end
        // A day and a time vouch for each other.
        if parts.contains(.day), parts.contains(.time) {
            footing = footing == .beforeLink ? .anywhere : max(footing, .startOrEnd)
        }
        let isSetOff = text(end - 1).last.map(",:;".contains) == true || ["-", "–", "—"].contains(text(end))
        let isFirst = words.indices[..<first.words.lowerBound].allSatisfy { text($0).first.map("#!~".contains) == true }
        switch footing {
        case _ where end == words.count, .anywhere: return true
        case .beforeLink: return isSetOff || Self.links.contains(text(end).folded)
        case .startOrEnd: return isFirst
        case .end: return isFirst && isSetOff
        }
    }
}
