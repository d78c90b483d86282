import DayfoldModel
import DayfoldSystem

/// The events of the read-only calendars on some days, with the calendars' warnings, in a form that a cache file stores.
package struct CachedEvents: Sendable {
    private struct Row: BitwiseCopyable {
        /// The days that the event touches. The first is that of its line.
        let firstDay, lastDay: Int32
        /// `until:`, or `Int32.min`.
        let until: Int32
        /// The seconds since midnight, or -1.
        let start, end: Int32
        let lineIndex: Int32
        /// Slices of `texts`. `header` has the file, the id's prefix and the title, and `location` at most one text.
        let header, location, tags, notes: TableSlice
        let blocksNoTime: Bool
    }

    private struct WarningRow: BitwiseCopyable {
        let line: Int
        /// The slice of `texts` that has the file, the message and then each piece of advice.
        let texts: TableSlice
    }

    /// The inputs from which the events were computed.
    private var key: [UInt8] = []
    /// The first and the last of `days`.
    private var dayNumbers: [Int] = []
    private var rows: [Row] = []
    private var warningRows: [WarningRow] = []
    /// Slices of `bytes`.
    private var texts: [TableSlice] = []
    private var bytes: [UInt8] = []

    /// The days whose events are all here.
    package var days: ClosedRange<Day> { Day(daysSinceEpoch: dayNumbers[0])...Day(daysSinceEpoch: dayNumbers[1]) }

    /// Returns nil if the file is missing or corrupt, or was saved with another key.
    package init?(reading cacheFile: CacheFile, key: [UInt8]) {
        guard var file = cacheFile.open(), file.transfer(&self.key), self.key == key, transferTables(through: &file)
        else { return nil }
    }

    /// Returns nil if a warning has advice that is more than text, which cannot be stored.
    package init?(_ events: [Event], on days: ClosedRange<Day>, warnings: [Diagnostic], key: [UInt8]) {
        self.key = key
        dayNumbers = [days.lowerBound.daysSinceEpoch, days.upperBound.daysSinceEpoch]
        for event in events { append(event) }
        for warning in warnings {
            var texts = [warning.file, warning.reason.message]
            for remedy in warning.reason.remedies {
                guard case .text(let advice) = remedy else { return nil }
                texts.append(advice)
            }
            let stored = store(texts)
            warningRows.append(WarningRow(line: warning.line, texts: stored))
        }
    }

    package func save(to cacheFile: CacheFile) {
        var copy = self
        cacheFile.replace { $0.transfer(&copy.key) && copy.transferTables(through: &$0) }
    }

    private mutating func transferTables(through file: inout TableFile) -> Bool {
        file.transfer(&dayNumbers) && file.transfer(&rows) && file.transfer(&warningRows) && file.transfer(&texts)
            && file.transfer(&bytes)
    }

    package var warnings: [Diagnostic] {
        warningRows.map { row in
            let texts = load(row.texts)
            let reason = PlanError(texts[1], help: texts.dropFirst(2).map(Remedy.text))
            return Diagnostic(file: texts[0], line: row.line, severity: .warning, reason: reason)
        }
    }

    /// Returns the events that touch some days, which must be among `days`.
    package func events(in days: ClosedRange<Day>, dayStarts: ClockTime) -> [Event] {
        let (first, last) = (days.lowerBound.daysSinceEpoch, days.upperBound.daysSinceEpoch)
        return rows.filter { $0.firstDay <= last && $0.lastDay >= first }.map { event(in: $0, dayStarts: dayStarts) }
    }

    private mutating func append(_ event: Event) {
        let fields = event.line.fields
        let idPrefix = Occurrence.components(ofID: event.id)?.routineID ?? ""
        let row = Row(
            firstDay: Int32(event.days.lowerBound.daysSinceEpoch), lastDay: Int32(event.days.upperBound.daysSinceEpoch),
            until: fields.until.map { Int32($0.daysSinceEpoch) } ?? .min,
            start: Int32(fields.timeRange?.start.seconds ?? -1), end: Int32(fields.timeRange?.end?.seconds ?? -1),
            lineIndex: Int32(event.line.index), header: store([event.line.file.path, idPrefix, fields.title]),
            location: store([fields.location].compactMap(\.self)), tags: store(fields.tags),
            notes: store(event.line.notes), blocksNoTime: event.span?.isEmpty == true)
        rows.append(row)
    }

    private func event(in row: Row, dayStarts: ClockTime) -> Event {
        func time(_ seconds: Int32) -> ClockTime? { seconds < 0 ? nil : ClockTime(seconds: Int(seconds)) }
        let header = load(row.header)
        let day = Day(daysSinceEpoch: Int(row.firstDay))
        var fields = TaskFields(title: header[2])
        fields.timeRange = time(row.start).map { TimeRange(start: $0, end: time(row.end)) }
        fields.until = row.until == .min ? nil : Day(daysSinceEpoch: Int(row.until))
        fields.location = load(row.location).first
        fields.tags = load(row.tags)
        let line = TaskLine(
            file: PlanFile(path: header[0], kind: .day(day)), index: Int(row.lineIndex), slot: .anytime, fields: fields,
            notes: load(row.notes), subtasks: [])
        return Event(calendarLine: line, on: day, idPrefix: header[1], isFree: row.blocksNoTime, dayStarts: dayStarts)
    }

    private mutating func store(_ strings: [String]) -> TableSlice {
        let slices = strings.map { bytes.appendSlice($0.utf8) }
        return texts.appendSlice(slices)
    }

    private func load(_ slice: TableSlice) -> [String] {
        texts[slice.range].map { String(decoding: bytes[$0.range], as: UTF8.self) }
    }
}
