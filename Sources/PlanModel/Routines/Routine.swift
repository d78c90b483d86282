/// What a routine or a template makes a task from.
package struct Blueprint: Equatable, Sendable {
    package var fields: TaskFields
    package var region: Region?
    package var bucket: Bucket?
    /// A deadline at this time of its own day.
    package var dueTime: ClockTime?
    package var notes: [String] = []
    package var subtasks: [Subtask] = []

    package init(_ fields: TaskFields) { self.fields = fields }

    package func fields(on day: Day, settings: Settings) -> TaskFields {
        var fields = fields
        fields.due = dueTime.map { Moment(at: $0, during: day, startingAt: settings.dayStarts) }
        return fields
    }

    /// Its region, else that of its time; else Anytime, or with a bucket, the Morning.
    package func slot(at time: ClockTime?, settings: Settings) -> Slot {
        Slot(region ?? time.map(settings.region(at:)) ?? (bucket == nil ? .anytime : .morning), bucket)
    }
}

/// An entry of routines.yaml.
package struct Routine: Sendable {
    package enum Kind: String, Keyword, Sendable {
        case task, event

        package static let noun = "type of routine"
    }

    /// What missed occurrences leave in the Backlog.
    package enum Missed: String, Keyword, Sendable {
        case latest, all, drop

        package static let noun = "way to treat missed ones"
    }

    /// What was in force up to a day.
    package struct Terms: Sendable {
        package var recurrence: Recurrence
        package var since: Day?
        package var until: Day?
        package var window: Window?

        package init(_ recurrence: Recurrence) { self.recurrence = recurrence }
    }

    /// Finding the last of them takes a step for each.
    package static let counts = 1...10_000

    package var id: String
    package var kind = Kind.task
    package var blueprint: Blueprint
    package var terms: Terms
    /// Oldest first, each with its `until`.
    package var earlier: [Terms] = []
    package var count: Int?
    package var except: [ClosedRange<Day>] = []
    package var missed = Missed.latest
    package var zone: String?
    /// Takes a moment in `zone` to the user's wall clock.
    package var localize: (@Sendable (Moment) -> Moment)?
    /// Where it is written, with the line from 0.
    package var source: (path: String, line: Int) = ("", 0)

    package init(id: String, _ blueprint: Blueprint, _ terms: Terms) {
        self.id = id
        self.blueprint = blueprint
        self.terms = terms
    }

    package var title: String { blueprint.fields.title }

    /// The day after the last of the `earlier` terms that had fixed days.
    var afterDoneStart: Day { earlier.last { !$0.recurrence.isAfterDone }?.until.map { $0 + 1 } ?? Day.all.lowerBound }

    /// The parts of `days` that `except` leaves.
    func unexcepted(_ days: ClosedRange<Day>) -> [ClosedRange<Day>] {
        var (parts, first) = ([ClosedRange<Day>](), days.lowerBound)
        for gap in except.filter(days.overlaps).sorted(by: { $0.lowerBound < $1.lowerBound }) {
            if first < gap.lowerBound { parts.append(first...gap.lowerBound - 1) }
            first = max(first, gap.upperBound + 1)
        }
        return first <= days.upperBound ? parts + [first...days.upperBound] : parts
    }

    package func validate() throws(Refusal) {
        if kind == .event, terms.recurrence.isAfterDone {
            throw Refusal(
                "an event is never done, so it cannot repeat after that", help: "give it fixed days, or make it a task")
        }
        if let since = terms.since, let until = terms.until, until < since {
            throw Refusal(
                "this ends on \(until), before it starts on \(since)",
                help: "give it a later last day, or an earlier first one")
        }
    }

    /// The id of a routine that has none. Every device must compute the same one, so this can never change.
    package static func id(from title: String, isTaken: (String) -> Bool) -> String {
        var ranks: [String: Int] = [:]
        return id(from: title, ranks: &ranks, isTaken: isTaken)
    }

    /// For one of many. `ranks` remembers how far each stem has been tried, so what is taken must stay so.
    package static func id(from title: String, ranks: inout [String: Int], isTaken: (String) -> Bool) -> String {
        let words = title.folded.words.map {
            String(decoding: $0.utf8.filter { $0.isLetter || $0.isDigit }, as: UTF8.self)
        }
        let isPlain = title.allSatisfy { $0.isASCII || !$0.isLetter }
        let slug = isPlain ? words.filter { !$0.isEmpty }.prefix(4).joined(separator: "-") : ""
        let stem = slug.isEmpty || slug.count > 40 ? TaskID.derived(path: "", title: title, rank: 0) : slug
        while true {
            let rank = ranks[stem, default: 0] + 1
            ranks[stem] = rank
            if case let id = rank == 1 ? stem : "\(stem)-\(rank)", !isTaken(id) { return id }
        }
    }
}
