import DayfoldModel
import DayfoldStore
import DayfoldSupport

/// The version of each resource that one device last got or sent.
///
/// An app that moves a task to another list writes it there without an ETag. Only this version then tells what the user
/// has changed from what the app has not heard of yet. Each batch of copies is a numbered file in the state folder.
struct DeviceCopies {
    struct Copy {
        let text: String
        let collection: String
        let day: Day
    }

    private static let maxFiles = 100
    /// When the files are joined, a copy of something that is no longer listed is dropped if it is older than this.
    private static let daysKept = 90

    private let folder: DeviceFolder
    private var copiesByUID: [String: Copy] = [:]
    private var fileNumbers: [Int]

    init(of device: String, in store: FileStore) throws(SystemError) {
        folder = Self.folder(of: device, in: store)
        fileNumbers = try folder.names().compactMap { UInt32($0).map(Int.init) }.sorted()
        for number in fileNumbers {
            for (uid, node) in try folder[String(number)].readJSON()?.members ?? [] {
                guard let text = node["text"]?.text, let day = node["day"]?.day else { continue }
                copiesByUID[uid] = Copy(text: text, collection: node["collection"]?.text ?? "", day: day)
            }
        }
    }

    static func folder(of device: String, in store: FileStore) -> DeviceFolder {
        store.deviceFolder(named: "caldav/copies/" + String(TaskID.hash(device), radix: 36))
    }

    subscript(uid: String) -> Copy? { copiesByUID[uid] }

    /// Saves those copies that differ from the known ones. `listedUIDs` is called only when the files are joined.
    mutating func add(_ copies: [(uid: String, copy: Copy)], listedUIDs: () -> Set<String>) throws(SystemError) {
        var batch = copies.filter { copiesByUID[$0]?.text != $1.text || copiesByUID[$0]?.collection != $1.collection }
        guard let today = batch.first?.copy.day else { return }
        for (uid, copy) in batch { copiesByUID[uid] = copy }
        let replaced = fileNumbers.count < Self.maxFiles ? [] : fileNumbers
        if !replaced.isEmpty {
            let listed = listedUIDs()
            copiesByUID = copiesByUID.filter { listed.contains($0) || $1.day + Self.daysKept >= today }
            batch = copiesByUID.map { ($0, $1) }
        }
        let number = (fileNumbers.last ?? 0) + 1
        let members = batch.map {
            ($0, JSON(["text": $1.text, "collection": $1.collection, "day": $1.day.daysSinceEpoch]))
        }
        try folder[String(number)].write(.object(members))
        fileNumbers = fileNumbers.dropFirst(replaced.count) + [number]
        for old in replaced { try folder[String(old)].write(lines: []) }
    }
}

extension JSONNode {
    /// A day that was saved as its number, unless that is far outside the calendar.
    var day: Day? { integer.flatMap { (-1 << 22..<1 << 22).contains($0) ? Day(daysSinceEpoch: $0) : nil } }
}
