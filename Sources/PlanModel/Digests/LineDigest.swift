/// What must be known of a task's or an event's line to tell whether a view needs to read it.
package struct LineDigest: BitwiseCopyable, Sendable {
    /// Of its written id, or else of the one that it derives if no other line is in the way.
    let id: IDKey
    /// Equal for titles that are equal in any letter case.
    let title: UInt32
    private let dayNumber: Int32
    private let ownDayNumber: Int32
    let box: Box
    /// Whether it is open, and says nothing that could bring it before today's eyes or be a mistake.
    let isPlain: Bool
    let hasID: Bool
    /// Whether it has no id, and shares its title with another line of its file.
    var hasTwin: Bool

    private init(_ line: TaskLine, id: String, ownDay: Day?, hasTwin: Bool) {
        (self.id, title, box) = (IDKey(id), Self.key(ofTitle: line.fields.title), line.fields.box)
        let fields = line.fields
        isPlain =
            fields.box == .open && fields.carry == nil && fields.due == nil && fields.wait == nil && fields.after == nil
            && fields.title.utf8.count <= Names.longestTitle
        (hasID, self.hasTwin) = (line.fields.id != nil, hasTwin)
        dayNumber = Int32(clamping: line.file.day?.number ?? .min)
        ownDayNumber = Int32(clamping: ownDay?.number ?? .min)
    }

    /// `lines` are all of one file, and `pathKey` is the form of its path that is hashed.
    package static func of(tasks lines: [TaskLine], pathKey: String, dayStarts: ClockTime) -> [LineDigest] {
        let titles = lines.contains { $0.fields.id == nil } ? lines.map { (key(ofTitle: $0.fields.title), 1) } : []
        let counts = Dictionary(titles, uniquingKeysWith: +)
        return lines.map { line in
            LineDigest(
                line, id: line.fields.id ?? TaskID.derived(path: pathKey, title: line.fields.title, rank: 0),
                ownDay: line.fields.box == .done
                    ? line.finishingDay(dayStarts: dayStarts) : line.backlogDay(dayStarts: dayStarts),
                hasTwin: line.fields.id == nil && counts[key(ofTitle: line.fields.title)] != 1)
        }
    }

    package static func of(events lines: [TaskLine], pathKey: String) -> [LineDigest] {
        zip(lines, Event.ownIDs(of: lines) { _ in pathKey }).map { line, id in
            LineDigest(line, id: id, ownDay: line.fields.until, hasTwin: false)
        }
    }

    static func key(ofTitle title: String) -> UInt32 {
        // Folding ASCII byte by byte spares a copy.
        var text = title.utf8.contains { $0 >= 0x80 } ? title.folded : title
        return text.withUTF8 { $0.reduce(0x811C_9DC5) { ($0 ^ UInt32($1.lowercased)) &* 0x100_0193 } }
    }

    /// That of its file.
    var day: Day? { dayNumber == .min ? nil : Day(number: Int(dayNumber)) }

    /// The `finishingDay` of a task that is done, else its `backlogDay`; or the day until which an event lasts.
    var ownDay: Day? { ownDayNumber == .min ? nil : Day(number: Int(ownDayNumber)) }
}

/// Lines in the order of `PlanFile.rank` and then of their file, each of which is read only when it is asked for.
package struct DigestedLines: Sendable {
    let digests: [LineDigest]
    let line: @Sendable (_ position: Int) -> TaskLine
    /// False only if a line and what is below it lack one of the words, in any letter case.
    let mayHold: @Sendable (_ position: Int, _ words: [[UInt8]]) -> Bool

    package init(
        digests: [LineDigest], line: @escaping @Sendable (Int) -> TaskLine,
        mayHold: @escaping @Sendable (Int, [[UInt8]]) -> Bool
    ) { (self.digests, self.line, self.mayHold) = (digests, line, mayHold) }

    /// With no `since`, a routine starts with its first occurrence that was written down, or else today.
    func start(of routine: Routine, today: Day) -> Day {
        guard routine.terms.since == nil else { return today }
        let keys = IDKey.ofRoutine(routine.id)
        return min(digests.lazy.map(\.id).filter(keys.contains).min()?.date ?? today, today)
    }
}
