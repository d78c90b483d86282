import DayfoldInterop
import DayfoldModel
import DayfoldStore
import DayfoldSupport

/// What an app last wrote for an item of the plan. It holds everything that the plan has no field for.
struct ResourceRecord {
    /// The `CalendarItem.key` of the item.
    var key: String
    var name: String
    var uid: String
    /// The app's object. It is empty if the app has only deleted the item.
    var text = ""
    /// The digest that each group of Dayfold's own lines had when the app's lines said the same. The app's lines are
    /// served for as long as that digest holds.
    var digests: [PropertyGroup: String] = [:]
    /// The collection that an event was put in. A task's collection follows from its project.
    var collection: String?
    /// The device that last moved the item, and the collection and the name that it had; see `origin`.
    var movedFrom: String?
    /// The routine that was made from the rule which an app gave the task.
    var routineID: String?
    var writtenOn: Day
    /// The number of the change by which an app deleted the item, which is 0 if that changed no file.
    var deletionNumber: Int?
    /// The first day on which the item was not found in the plan.
    var missingSince: Day?

    /// Returns the value of `movedFrom` for an item that a device has moved from a resource.
    static func origin(device: String, collection: String, name: String) -> String {
        [device, collection, name].joined(separator: "/")
    }
}

/// What apps have set for a collection.
struct CollectionRecord {
    var name: String
    /// The project whose tasks the collection lists, if an app made or renamed it.
    var project: String?
    /// Whether an app made the collection, and may put events into it.
    var holdsEvents = false
    /// Properties such as a colour, by their XML names.
    var properties: [String: String] = [:]
}

/// The records of one plan. They are in this device's state folder, with one file for each resource.
struct ClientRecords {
    private(set) var resources: [String: ResourceRecord] = [:]
    private(set) var collections: [CollectionRecord] = []
    private(set) var keysByName: [String: Set<String>] = [:]
    private(set) var keysByUID: [String: String] = [:]
    private let folder: DeviceFolder
    /// The folder's modification time as of the last read or write.
    private var modified: Int?

    private static let collectionsFile = "collections.json"

    init(in store: FileStore) {
        folder = store.deviceFolder(named: "caldav/records")
    }

    /// Reads the records again if another server has changed them, and returns whether it did.
    mutating func refresh() throws(SystemError) -> Bool {
        guard case let current = try folder.modified(), current != modified else { return false }
        resources = [:]
        keysByName = [:]
        keysByUID = [:]
        collections = try folder[Self.collectionsFile].readJSON()?.items.compactMap(CollectionRecord.init) ?? []
        for name in try folder.names() where name != Self.collectionsFile {
            if let record = try folder[name].readJSON().flatMap(ResourceRecord.init) { index(record) }
        }
        modified = current
        return true
    }

    /// Saves a record in place of any that has its key or its UID.
    mutating func save(_ record: ResourceRecord) throws(SystemError) {
        try file(forKey: record.key).write(record.json)
        unindex(record.key)
        if let former = keysByUID[record.uid] { try remove(key: former) }
        index(record)
        modified = try folder.modified()
    }

    mutating func remove(key: String) throws(SystemError) {
        try file(forKey: key).write(lines: [])
        unindex(key)
        modified = try folder.modified()
    }

    /// Replaces the record of a collection, or removes it.
    mutating func setCollection(named name: String, to record: CollectionRecord?) throws(SystemError) {
        let updated = collections.filter { $0.name != name } + [record].compactMap(\.self)
        try folder[Self.collectionsFile].write(.array(updated.map(\.json)))
        collections = updated
        modified = try folder.modified()
    }

    private func file(forKey key: String) -> DeviceFile { folder[String(TaskID.hash(key), radix: 36) + ".json"] }

    private mutating func index(_ record: ResourceRecord) {
        resources[record.key] = record
        keysByName[record.name, default: []].insert(record.key)
        keysByUID[record.uid] = record.key
    }

    private mutating func unindex(_ key: String) {
        guard let record = resources.removeValue(forKey: key) else { return }
        keysByName[record.name]?.remove(key)
        if keysByUID[record.uid] == key { keysByUID[record.uid] = nil }
    }
}

extension ResourceRecord {
    fileprivate init?(_ node: JSONNode) {
        guard let key = node["key"]?.text, let name = node["name"]?.text, let uid = node["uid"]?.text,
            let writtenOn = node["written"]?.day
        else { return nil }
        self.init(key: key, name: name, uid: uid, text: node["text"]?.text ?? "", writtenOn: writtenOn)
        for group in PropertyGroup.allCases { digests[group] = node["digests"]?[group.rawValue]?.text }
        collection = node["collection"]?.text
        routineID = node["routine"]?.text
        movedFrom = node["moved_from"]?.text
        deletionNumber = node["deleted_by"]?.integer
        missingSince = node["missing"]?.day
    }

    fileprivate var json: JSON {
        JSON([
            "key": key, "name": name, "uid": uid, "text": text, "collection": collection, "deleted_by": deletionNumber,
            "digests": JSON.object(digests.map { ($0.rawValue, $1.json) }), "written": writtenOn.daysSinceEpoch,
            "missing": missingSince?.daysSinceEpoch, "moved_from": movedFrom, "routine": routineID,
        ])
    }
}

extension CollectionRecord {
    fileprivate init?(_ node: JSONNode) {
        guard let name = node["name"]?.text else { return nil }
        self.init(name: name, project: node["project"]?.text, holdsEvents: node["events"]?.text == "true")
        for (key, value) in node["properties"]?.members ?? [] { properties[key] = value.text }
    }

    fileprivate var json: JSON {
        JSON([
            "name": name, "project": project, "events": holdsEvents,
            "properties": JSON.object(properties.map { ($0, $1.json) }),
        ])
    }
}
