import PlanModel

/// Several things match what was typed, so nothing was done.
package struct Ambiguity: Error, Sendable {
    package let reason: Refusal
    /// Each with the word that picks it.
    package let choices: [(key: String, text: String)]
}

extension Plan {
    /// The task that an id, a prefix or words of a title mean. Titles are looked for among those that it `suits`, by
    /// default the open ones; then among those closed today; and then, with `isAnyTask`, among all.
    package func task(_ reference: String, suits: ((PlanTask) -> Bool)? = nil, isAnyTask: Bool = false) throws
        -> PlanTask
    {
        let isTodays = book.isTodays
        var matches = book.matches(reference, suits: suits ?? book.isPending) { isAnyTask || isTodays($0) }
        // The same chore may have been finished on many days.
        if matches.contains(where: isTodays), matches.allSatisfy({ !$0.isOpen }) { matches = matches.filter(isTodays) }
        guard let first = matches.first else {
            let titles = (suits == nil ? book.live : book.tasks).filter(suits ?? book.isPending).suffix(1000).map(
                \.title)
            let near = reference.nearest(in: titles) ?? titles.first { reference.nearest(in: $0.words) != nil }
            throw Refusal(
                "no \(suits == nil && !isAnyTask ? "open " : "")task matches \(reference.quoted)",
                help: near.map { "did you mean \($0.quoted)?" }
                    ?? "give an id or words of a title, as \"dayfold list --all\" shows them")
        }
        guard matches.count > 1 else { return first }
        throw Ambiguity(
            reason: Refusal(
                "\(reference.quoted) matches \(matches.count) tasks",
                help: "give one of these ids, or more of the title"),
            choices: matches.map { (book.shortID(of: $0.id), "\($0.title) (\(name(of: $0.place)))") })
    }

    /// `Morning Must-Do`, `Anytime tomorrow`, `the Backlog`.
    package func name(of place: Place) -> String {
        guard case .day(let day, let slot) = place else { return "the Backlog" }
        return day == today ? slot.name : "\(slot.name) \(words(on: day))"
    }

    /// `yesterday`, `on Mon 28 Dec`.
    package func words(on day: Day) -> String { (abs(today.distance(to: day)) > 1 ? "on " : "") + name(of: day) }

    /// `today`, `tomorrow`, `Mon 28 Dec`, and in another year `Fri 2 Apr 2027`.
    package func name(of day: Day) -> String {
        [-1: "yesterday", 0: "today", 1: "tomorrow"][today.distance(to: day)]
            ?? day.formatted(day.parts.year == today.parts.year ? "%a %e %b" : "%a %e %b %Y")
    }

    package func day(_ phrase: String, looksBack: Bool = false) throws(Refusal) -> Day {
        var context = phrasing
        context.looksBack = looksBack
        return try Day.read(phrase: phrase, context)
    }
}
