import PlanModel
import PlanText
import Platform

/// A change that an editor can make in its buffers.
package struct Proposal: Sendable {
    package let title: String
    /// Whether it mends a problem.
    package var isFix = false
    /// A move's destination comes first.
    package let files: [(path: String, isNew: Bool, edits: [TextEdit])]
}

extension Desk {
    /// The longest phrase that is looked for as a date, and how much of a line is searched, in words.
    private static let (phraseLength, wordsSearched) = (5, 100)

    package func proposals(for range: Range<TextPosition>, in path: String) -> [Proposal] {
        guard let document = document(at: path), plan.settings.readOnlyReason == nil else { return [] }
        var proposals = document.fixes(on: range.lowerBound.line...range.upperBound.line).map {
            Proposal(title: "Fix: \($0.reason.message)", isFix: true, files: [(path, false, [$0.edit])])
        }
        if !document.isWritable, let (ours, theirs) = document.text.markedSides,
            let merged = try? plan.merging(ours.bytes, theirs.bytes, base: nil, as: path)
        {
            let edits = document.text.edits(making: merged.text)
            proposals.append(Proposal(title: "Merge the two sides", isFix: true, files: [(path, false, edits)]))
        }
        return proposals + dates(at: range.lowerBound, in: document)
            + (task(around: range.lowerBound.line, in: path).map(actions) ?? [])
    }

    /// Those that the commands would allow, so none that overfills a bucket.
    private func actions(on task: PlanTask) -> [Proposal] {
        let choice = TaskChoice([task.id])
        var proposals = [
            propose(task.isOpen ? "Tick" : "Reopen") { _ = try $0.mark(choice, as: task.isOpen ? .done : .open) }
        ]
        if plan.isMendable(task) {
            var fix = propose(
                task.repeatsAnID ? "Fix: give this task a new id" : "Fix: clear the line that is folded in"
            ) {
                try $0.revise(task, always: true)
            }
            fix?.isFix = true
            proposals.insert(fix, at: 0)
        }
        guard task.isOpen else { return proposals.compactMap(\.self) }
        for region in Region.allCases.map(Optional.some) + [nil] {
            var request = PlaceRequest()
            (request.region, request.isBacklog) = (region, region == nil)
            let name = region.map { $0.name + (task.place.day == nil ? " today" : "") } ?? "the Backlog"
            proposals.append(propose("Move to \(name)") { _ = try $0.move(choice, to: request) })
        }
        return proposals.compactMap(\.self)
    }

    /// Nil if the action is refused, or changes nothing.
    private func propose(_ title: String, _ action: (inout Draft) throws -> Void) -> Proposal? {
        var draft = Draft(plan, store: planner.store, random: Randomness(seed: planner.seed))
        do {
            try action(&draft)
            try draft.settle()
        } catch {
            return nil
        }
        // An editor cannot retire a conflict copy. It stays, and merging it again adds nothing.
        let files = draft.changes.filter { $0.new != nil && $0.new != $0.old }.map {
            ($0.path, $0.old == nil, TextFile(bytes: $0.old ?? []).edits(making: TextFile(bytes: $0.new ?? [])))
        }
        return files.isEmpty ? nil : Proposal(title: title, files: files)
    }

    /// For the longest phrase under the cursor, or else on its line, that names a day.
    private func dates(at position: TextPosition, in document: any Document) -> [Proposal] {
        let words = Array(document.text.words(on: position.line).prefix(Self.wordsSearched))
        var found: [(words: ClosedRange<Int>, lead: String, phrase: String, day: Day)] = []
        for first in words.indices {
            let lead = ["due:", "wait:", "until:"].first(where: words[first].text.folded.hasPrefix) ?? ""
            for last in words.indices[first...].prefix(Self.phraseLength) {
                let phrase = String(words[first...last].map(\.text).joined(separator: " ").dropFirst(lead.count))
                    .oneLine
                guard phrase.contains(where: \.isLetter), let day = try? plan.day(phrase) else { continue }
                found.append((first...last, lead, phrase, day))
            }
        }
        func range(_ span: ClosedRange<Int>) -> Range<TextPosition> {
            words[span.lowerBound].range.lowerBound..<words[span.upperBound].range.upperBound
        }
        let near = found.filter { range($0.words).lowerBound <= position && position <= range($0.words).upperBound }
        guard let best = (near.isEmpty ? found : near).max(by: { $0.words.count < $1.words.count }) else { return [] }
        func proposal(_ span: ClosedRange<Int>, lead: String) -> Proposal {
            let stop = best.phrase.hasSuffix(".") && lead.isEmpty ? "." : ""
            let edit = TextEdit(range(span), text: "\(lead)\(best.day)\(stop)")
            return Proposal(
                title: "Turn \(best.phrase.quoted) into \(lead)\(best.day)", files: [(document.path, false, [edit])])
        }
        let task = plan.page(at: document.path)?.tasks.first { $0.index == position.line }
        guard best.lead.isEmpty, let task, task.fields.due == nil, task.fields.title != best.phrase else {
            return [proposal(best.words, lead: best.lead)]
        }
        let first = best.words.lowerBound
        let hasLink = first > 0 && ["by", "due"].contains(words[first - 1].text.folded)
        return [
            proposal((hasLink ? first - 1 : first)...best.words.upperBound, lead: "due:"),
            proposal(best.words, lead: ""),
        ]
    }
}
