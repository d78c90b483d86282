/// A question that a task answers with yes or no.
package indirect enum Filter: Equatable, Sendable {
    package enum DateKey: String, Sendable { case day, due, done, added }

    package enum State: String, Keyword, Sendable {
        case overdue, waiting, repeating, carried

        package static let noun = "state"
        package static let synonyms: [String: State] = ["blocked": .waiting, "recurring": .repeating]
    }

    case all([Filter])
    case any([Filter])
    case not(Filter)
    /// A part of the title.
    case text(String)
    case status(Status)
    case state(State)
    /// Nil asks for a task that has none, here and below.
    case priority(Priority?)
    case tag(String?)
    case project(String?)
    case at(String?)
    case region(Region?)
    case bucket(Bucket?)
    case date(DateKey, ClosedRange<Day>?)

    /// With `evenNegated`, also those under a `not`.
    private func leaves(evenNegated: Bool = true) -> [Filter] {
        switch self {
        case .all(let parts), .any(let parts): parts.flatMap { $0.leaves(evenNegated: evenNegated) }
        case .not(let part): evenNegated ? part.leaves() : []
        default: [self]
        }
    }

    /// Whether it names closed tasks outright, which a change to them needs.
    package var asksForClosed: Bool {
        leaves(evenNegated: false).contains { leaf in
            switch leaf {
            case .status(.done), .status(.dropped), .date(.done, _?): true
            default: false
            }
        }
    }

    /// Whether it says itself which of the closed tasks it wants.
    package var looksAtClosed: Bool {
        leaves().contains { leaf in
            switch leaf {
            case .status, .date(.done, _): true
            default: false
            }
        }
    }

    /// The coming days that it asks about, on which routines' occurrences count too. An open end is 30 days on.
    package func daysAhead(of today: Day) -> ClosedRange<Day>? {
        let ranges = leaves().compactMap { leaf -> ClosedRange<Day>? in
            guard case .date(.day, let days?) = leaf, days != Day.all, days.upperBound > today else { return nil }
            let first = max(days.lowerBound, today + 1)
            return first...(days.upperBound == Day.all.upperBound ? min(first + 29, days.upperBound) : days.upperBound)
        }
        guard let first = ranges.map(\.lowerBound).min(), let last = ranges.map(\.upperBound).max() else { return nil }
        return first...min(last, first + 365)
    }

    /// `fold` gives the form in which text is compared. The filter's own text has it already.
    package func matches(_ task: PlanTask, in timetable: Timetable, fold: (String) -> String) -> Bool {
        // `work` also finds `work/website`.
        func within(_ name: String?, _ own: [String]) -> Bool {
            name.map { name in own.map(fold).contains { $0 == name || $0.hasPrefix(name + "/") } } ?? own.isEmpty
        }
        switch self {
        case .all(let parts): return parts.allSatisfy { $0.matches(task, in: timetable, fold: fold) }
        case .any(let parts): return parts.contains { $0.matches(task, in: timetable, fold: fold) }
        case .not(let part): return !part.matches(task, in: timetable, fold: fold)
        case .text(let text): return fold(task.title).holds(text)
        case .status(let status): return task.status == status || (status == .open && task.status == .started)
        case .state(.overdue): return timetable.isOverdue(task)
        case .state(.waiting): return timetable.book.isHeld(task)
        case .state(.repeating): return task.occurrence != nil
        case .state(.carried): return task.carried > 0
        case .priority(let priority): return task.fields.priority == priority
        case .tag(let tag): return within(tag, task.fields.tags)
        case .project(let name): return within(name, [task.project].compactMap(\.self))
        case .at(let place): return task.fields.at.map(fold) == place
        case .region(let region): return task.place.slot?.region == region
        case .bucket(let bucket): return task.place.slot?.bucket == bucket
        case .date(let key, let days):
            let moment: Moment? =
                switch key {
                case .day: timetable.book.day(of: task).map { Moment($0) }
                case .due: timetable.deadline(task)
                case .done: task.status == .done ? task.fields.done ?? task.place.day.map { Moment($0) } : nil
                case .added: task.fields.added
                }
            guard let day = moment?.day(startingAt: timetable.settings.dayStarts) else { return days == nil }
            return days?.contains(day) == true
        }
    }
}

/// An entry of the setting `filters`.
package struct SavedFilter: Equatable, Sendable {
    /// How many a command lets you save.
    package static let limit = 10

    package let name: String
    package let text: String
    /// What it is looked up by.
    let key: String

    package init(_ name: String, text: String) throws(Refusal) {
        self.name = try Names.label(String(name.drop { $0 == "@" }), as: "filter's name")
        guard !self.name.contains(where: { $0.isWhitespace || "()\"".contains($0) }) else {
            throw Refusal("a filter's name is one word", help: "join its words with hyphens")
        }
        (self.text, key) = (text.oneLine, self.name.bare)
    }
}
