import DayfoldLanguage
import DayfoldModel
import DayfoldSupport

/// Imports the XML export of Apple Health. The file is streamed, and only sums are kept.
struct HealthImporter: FolderImporter {
    /// The most bytes of XML that are read, whether or not the file is in an archive.
    private static let sizeLimit = 16 << 30
    static let help = "nothing was changed; export it from the Health app again"

    let name = "health"
    let aliases = ["applehealth"]
    let title = "Apple Health"
    let exampleTitle: String? = "Apple Health"

    func recognizes(_ folder: SourceFolder, by clue: ImportClue) -> Bool { clue == .signature }

    func parse(_ folder: SourceFolder, into result: inout ParsedImport, in context: ImportContext) throws -> Bool {
        let candidates = folder.files.filter { folder.hasOneFile || $0.name.folded.hasSuffix(".xml") }
        guard let file = try candidates.first(where: { try Self.isExport(folder.head(of: $0)) }) else { return false }
        guard file.size <= Self.sizeLimit else { throw SourceFile.tooLarge(file.name, limit: Self.sizeLimit) }
        let parser = HealthParser(file: file.name, context: context)
        let stream = XMLStream(file: file.name, root: "HealthData", handleElement: parser.parseElement)
        var bytesRead = 0
        try file.stream { chunk in
            if !chunk.isEmpty { try stream.feed(chunk) }
            bytesRead += chunk.count
            folder.progress.report(Double(bytesRead) / Double(file.size))
            return true
        }
        try stream.feed([])
        folder.markRead(file)
        for (kind, count) in parser.unusedRecords.values {
            folder.unread.add(.record("record of \(kind)"), at: ImportLocation(file.name), count: count)
        }
        result.health = parser.log
        return true
    }

    private static func isExport(_ head: [UInt8]) -> Bool {
        let text = String(decoding: head.prefix(4096), as: UTF8.self)
        return text.trimmed.hasPrefix("<")
            && (text.containsSubstring("<HealthData") || text.containsSubstring("DOCTYPE HealthData"))
    }
}

/// Adds the elements of an export to a `HealthLog`.
private final class HealthParser {
    private(set) var log: HealthLog
    /// Counts the records that no habit can use, by the hash of their type.
    private(set) var unusedRecords: [UInt32: (kind: String, count: Int)] = [:]
    private let context: ImportContext
    /// Caches the user's UTC offset for the last quarter of an hour that was looked up.
    private var cachedOffset = (quarter: Int.min, seconds: 0)

    init(file: String, context: ImportContext) {
        log = HealthLog(file: file)
        self.context = context
    }

    func parseElement(_ name: UnsafeBufferPointer<UInt8>, _ attributes: XMLStream.Attributes) throws {
        if name.equals("Record") {
            try parseRecord(attributes)
        } else if name.equals("Workout") {
            try parseWorkout(attributes)
        } else if name.equals("ActivitySummary"), attributes["appleExerciseTime"] != nil {
            let day = try Day.parse(attributes.text("dateComponents"), order: nil)
            log.ringMinutes[day] = max(log.ringMinutes[day] ?? 0, try attributes.amount("appleExerciseTime"))
        }
    }

    private func parseRecord(_ attributes: XMLStream.Attributes) throws(PlanError) {
        guard let type = attributes["type"] else { return }
        let isSteps = type.equals("HKQuantityTypeIdentifierStepCount")
        guard isSteps || type.equals("HKQuantityTypeIdentifierAppleExerciseTime") else {
            let key = Self.hash(type, seed: 0)
            if unusedRecords[key] == nil, unusedRecords.count < ImportLimits.columns {
                unusedRecords[key] = (attributes.text("type").quoted, 0)
            }
            unusedRecords[key]?.count += 1
            return
        }
        let value = try attributes.amount("value")
        let span = try parseSpan(attributes)
        let source = Self.hash(attributes["sourceName"], seed: 0)
        let recordHash = Self.hash(attributes["value"], seed: Self.hash(attributes["endDate"], seed: 0))
        if isSteps {
            log.steps.add(value, during: span, source: source, recordHash: recordHash)
        } else {
            let minutes = value * Self.minutes(per: attributes.text("unit"))
            log.exercise.add(minutes, during: span, source: source, recordHash: recordHash)
        }
    }

    private func parseSpan(_ attributes: XMLStream.Attributes) throws(PlanError) -> Range<Int> {
        let start = try parseTime(attributes["startDate"])
        return start..<(attributes["endDate"] == nil ? start : max(start, try parseTime(attributes["endDate"])))
    }

    private func parseWorkout(_ attributes: XMLStream.Attributes) throws(PlanError) {
        let span = try parseSpan(attributes)
        var minutes = Double(span.count) / 60
        if attributes["duration"] != nil {
            minutes = try attributes.amount("duration") * Self.minutes(per: attributes.text("durationUnit"))
        }
        let workout = HealthLog.Workout(
            kind: attributes.text("workoutActivityType").lookupKey, span: span, minutes: minutes)
        log.workouts[PlanDateTime(wallSeconds: span.lowerBound).date, default: []].append(workout)
    }

    private static func minutes(per unit: String) -> Double {
        ["s": 1.0 / 60, "sec": 1.0 / 60, "hr": 60, "h": 60][unit] ?? 1
    }

    /// Computes FNV-1a, with a final multiplication that spreads the result into the upper bits.
    private static func hash(_ bytes: UnsafeBufferPointer<UInt8>?, seed: UInt32) -> UInt32 {
        (bytes?.reduce(seed ^ 0x811C_9DC5) { ($0 ^ UInt32($1)) &* 0x0100_0193 } ?? seed) &* 0x9E37_79B1
    }

    /// Parses `2016-04-15 07:27:26 +0100` into the user's wall time, shifted so that the plan's days start at midnight.
    private func parseTime(_ bytes: UnsafeBufferPointer<UInt8>?) throws(PlanError) -> Int {
        let dateLength = "2016-04-15 07:27:26".utf8.count
        var scanner = ByteScanner(bytes.map { Array($0.dropFirst(dateLength)) } ?? [])
        scanner.skipSpaces()
        guard let bytes, let date = PlanDateTime(compact: bytes.prefix(dateLength)),
            let offset = scanner.takeUTCOffset()
        else {
            let text = bytes.map { String(decoding: $0, as: UTF8.self) } ?? ""
            throw PlanError("\(text.quoted) is not a time like 2016-04-15 07:27:26 +0100", help: HealthImporter.help)
        }
        let instant = date.wallSeconds - offset
        let quarter = instant / (Seconds.hour / 4)
        if cachedOffset.quarter != quarter { cachedOffset = (quarter, context.zone.offset(instant)) }
        return instant + cachedOffset.seconds - context.settings.dayStarts.seconds
    }
}

extension XMLStream.Attributes {
    fileprivate func text(_ name: StaticString) -> String {
        self[name].map { String(decoding: $0, as: UTF8.self) } ?? ""
    }

    fileprivate func amount(_ name: StaticString) throws(PlanError) -> Double {
        let text = text(name)
        guard let value = Double(text) ?? Double(text.escaping([",": "."])), value >= 0, value < 1e9 else {
            throw PlanError("\(name) is \(text.quoted), which is not an amount", help: HealthImporter.help)
        }
        return value
    }
}
