import DayfoldModel

/// The few facts about a task's or an event's line that decide whether a view needs the line parsed.
///
/// The cache stores summaries as their raw bytes.
package struct LineSummary: BitwiseCopyable, Sendable {
    /// The key of the written id, or else of the id that the line derives if no other line competes for it.
    let id: IDKey
    /// A hash that is equal for titles that are equal in any letter case.
    let titleHash: UInt32
    /// `day` and `effectiveDay` in compact form, with `Int32.min` for nil.
    private let packedDay: Int32
    private let packedEffectiveDay: Int32
    let checkbox: Checkbox
    /// Whether the line is a `[ ]` with no field that could bring it into today's views or cause a diagnostic.
    let isPlainOpenTask: Bool
    let hasID: Bool
    /// Whether the line has no id and shares its title with another line of its file. Its id then depends on its rank.
    var sharesTitleInFile: Bool

    private init(_ line: TaskLine, id: String, effectiveDay: Day?, sharesTitleInFile: Bool) {
        let fields = line.fields
        self.id = IDKey(id)
        titleHash = Self.hash(ofTitle: fields.title)
        packedDay = Self.pack(line.file.day)
        packedEffectiveDay = Self.pack(effectiveDay)
        checkbox = fields.checkbox
        isPlainOpenTask =
            fields.checkbox == .open && fields.carry == nil && fields.due == nil && fields.wait == nil
            && fields.prerequisiteIDs.isEmpty
            && fields.title.utf8.count <= NameRules.maxTitleLength
        hasID = fields.id != nil
        self.sharesTitleInFile = sharesTitleInFile
    }

    /// Summarises all the task lines of one file. `pathKey` is the normalised path that derived ids hash.
    package static func summaries(ofTasks lines: [TaskLine], pathKey: String, dayStarts: ClockTime) -> [LineSummary] {
        let needsTitleCounts = lines.contains { $0.fields.id == nil }
        let titles = needsTitleCounts ? lines.map { (hash(ofTitle: $0.fields.title), 1) } : []
        let titleCounts = Dictionary(titles, uniquingKeysWith: +)
        return lines.map { line in
            let isDone = line.fields.checkbox == .done
            return LineSummary(
                line, id: line.fields.id ?? TaskID.derived(path: pathKey, title: line.fields.title, rank: 0),
                effectiveDay: isDone ? line.finishingDay(dayStarts: dayStarts) : line.backlogDay(dayStarts: dayStarts),
                sharesTitleInFile: line.fields.id == nil && titleCounts[hash(ofTitle: line.fields.title)] != 1)
        }
    }

    /// Summarises all the event lines of one file. `pathKey` is the normalised path that derived ids hash.
    package static func summaries(ofEvents lines: [TaskLine], pathKey: String) -> [LineSummary] {
        zip(lines, Event.ids(of: lines) { _ in pathKey }).map { line, id in
            LineSummary(line, id: id, effectiveDay: line.fields.until, sharesTitleInFile: false)
        }
    }

    /// Returns the 32-bit FNV-1a hash of the folded title.
    static func hash(ofTitle title: String) -> UInt32 {
        // An ASCII title is folded byte by byte, which avoids a copy.
        var text = title.utf8.contains { $0 >= 0x80 } ? title.folded : title
        return text.withUTF8 { $0.reduce(0x811C_9DC5) { ($0 ^ UInt32($1.lowercased)) &* 0x100_0193 } }
    }

    /// The day of the line's file.
    var day: Day? { Self.unpack(packedDay) }

    /// Whether the line has an occurrence's id, and is in the file of that id's date.
    var isOccurrenceOnSchedule: Bool { day != nil && day == id.occurrenceDate }

    /// A done task's `finishingDay`, any other task's `backlogDay`, or an event's `until:`.
    var effectiveDay: Day? { Self.unpack(packedEffectiveDay) }

    private static func pack(_ day: Day?) -> Int32 { Int32(clamping: day?.daysSinceEpoch ?? .min) }
    private static func unpack(_ packed: Int32) -> Day? { packed == .min ? nil : Day(daysSinceEpoch: Int(packed)) }
}
