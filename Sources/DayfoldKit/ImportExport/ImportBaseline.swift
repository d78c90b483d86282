import DayfoldInterop
import DayfoldModel
import DayfoldStore
import DayfoldSupport
import DayfoldSystem

/// Remembers how each imported task and event stood, in the other program and in the plan, when the two last agreed.
/// An update needs that to tell which side has changed. It holds only hashes, and is kept on this device.
struct ImportBaseline: Sendable {
    /// A hash of each of `ImportBaseline.fields`. A field without a value has 0.
    struct Digests: Equatable, Sendable {
        /// No value has this hash, so a field that has it counts as changed.
        static let unknown = UInt32.max

        var values: [UInt32]

        init(_ item: ExchangeItem) {
            values = ImportBaseline.fields.map { $0.text(of: item).map(ImportBaseline.digest) ?? 0 }
        }

        fileprivate init?(_ text: Substring) {
            values = text.split(separator: ",", omittingEmptySubsequences: false).map { UInt32($0, radix: 36) ?? 0 }
            guard values.count == ImportBaseline.fields.count else { return nil }
        }

        subscript(field: ItemField) -> UInt32 { ImportBaseline.fields.firstIndex(of: field).map { values[$0] } ?? 0 }

        fileprivate var text: String {
            String(values.reduce(into: "") { $0 += $1 == 0 ? "," : "," + String($1, radix: 36) }.dropFirst())
        }
    }

    struct Entry: Sendable {
        /// The hash of the format and the name of the import.
        var source: UInt32
        /// The hash of the key by which `ImportMatcher` last knew the item.
        var key: UInt64
        var theirs: Digests
        var ours: Digests
    }

    /// The fields that an update compares and applies.
    static let fields: [ItemField] = [
        .title, .status, .day, .field(.time), .field(.priority), .field(.due), .field(.estimate), .field(.wait),
        .field(.remind), .field(.at), .field(.until), .tags, .field(.project), .notes,
    ]

    /// The entries are keyed by the id in the plan. That of a routine has `routinePrefix` before it.
    var entries: [String: Entry] = [:]

    /// The number of the change that last imported anything, if it is known.
    var changeNumber: Int?

    static let routinePrefix = "routine:"

    static func digest(_ text: String) -> UInt32 { UInt32(TaskID.hash(text) % UInt64(Digests.unknown - 1)) + 1 }

    init() {}

    /// A line that cannot be parsed is skipped, and an update then leaves its item alone.
    init(reading file: DeviceFile) throws(SystemError) {
        for line in try file.readLines() {
            let words = line.split(separator: " ")
            if words.count == 1 { changeNumber = Int(words[0]) }
            guard (4...5).contains(words.count), let source = UInt32(words[1], radix: 36),
                let key = UInt64(words[2], radix: 36), let theirs = Digests(words[3]),
                let ours = words.count == 4 ? theirs : Digests(words[4])
            else { continue }
            entries[String(words[0])] = Entry(source: source, key: key, theirs: theirs, ours: ours)
        }
    }

    func write(to file: DeviceFile) throws(SystemError) {
        let lines = Array(entries).parallelMap { id, entry in
            "\(id) \(String(entry.source, radix: 36)) \(String(entry.key, radix: 36)) \(entry.theirs.text)"
                + (entry.ours == entry.theirs ? "" : " \(entry.ours.text)")
        }
        try file.write(lines: [changeNumber?.description].compactMap(\.self) + lines)
    }
}

/// The baseline is kept together with its predecessor, so that undoing the last import also takes back its baseline.
extension PlanService {
    private static let changesSearched = 200

    private var baselineFile: DeviceFile { store.deviceFile(named: "imports") }
    private var previousBaselineFile: DeviceFile { store.deviceFile(named: "imports-before") }

    /// A baseline that cannot be read counts as empty, with which an update changes nothing.
    func readImportBaseline() -> ImportBaseline {
        guard let baseline = try? ImportBaseline(reading: baselineFile) else { return ImportBaseline() }
        guard let number = baseline.changeNumber,
            (try? history(limit: Self.changesSearched))?.first(where: { $0.number == number })?.isUndone == true
        else { return baseline }
        var previous = (try? ImportBaseline(reading: previousBaselineFile)) ?? ImportBaseline()
        previous.changeNumber = nil
        return previous
    }

    /// `changeNumber` is nil if the import has changed nothing.
    func save(_ baseline: ImportBaseline, replacing previous: ImportBaseline, after changeNumber: Int?)
        throws(SystemError)
    {
        var baseline = baseline
        if let changeNumber {
            baseline.changeNumber = changeNumber
            try previous.write(to: previousBaselineFile)
        }
        try baseline.write(to: baselineFile)
    }
}
