import DayfoldInterop
import DayfoldModel

/// One task or event, as a CalDAV app gets it.
package struct CalendarResource: Sendable {
    /// The last part of the resource's path.
    package let name: String
    /// The iCalendar object.
    package let text: String
    /// A hash of the text, with the quotes that HTTP puts around it.
    package let etag: String
    let uid: String
    let kind: ObjectValues.Kind

    init(name: String, uid: String, kind: ObjectValues.Kind, text: String) {
        self.name = name
        self.uid = uid
        self.kind = kind
        self.text = text
        etag = "\"" + String(TaskID.hash(text), radix: 36) + "\""
    }
}

/// Gives the items of one snapshot their collections, names, UIDs and texts, from the plan and from what apps wrote.
struct CalendarCatalog {
    private static let nameSuffix = ".ics"
    private static let uidSuffix = "@dayfold"

    let plan: PlanSnapshot
    let records: ClientRecords
    let collections: [CalendarCollection]
    let renderer: CalendarItemRenderer
    private let collectionsByProject: [String: CalendarCollection]

    init(_ plan: PlanSnapshot, records: ClientRecords) {
        self.plan = plan
        self.records = records
        renderer = CalendarItemRenderer(plan)
        collections = CalendarCollection.all(in: plan, records: records.collections)
        let ofProjects = collections.compactMap { collection in collection.project.map { ($0.folded, collection) } }
        collectionsByProject = Dictionary(ofProjects) { first, _ in first }
    }

    /// The id of an item that an app adds follows from its UID, so that sending it again can never add it twice.
    static func newID(forUID uid: String) -> String { TaskID.derived(path: "caldav", title: uid, rank: 0) }

    func collection(named name: String) -> CalendarCollection? { collections.first { $0.name == name } }

    /// Returns nil for a task of a project that is archived or over.
    func collection(of item: CalendarItem) -> CalendarCollection? {
        if let project = item.task?.project { return collectionsByProject[project.folded] }
        if item.task != nil { return collections.first }
        if case .habit = item { return collections.first { $0.role == .habits } }
        let chosen = records.resources[item.key]?.collection.flatMap(collection(named:))
        return chosen?.kinds.contains(.event) == true ? chosen : collections.first { $0.role == .calendar }
    }

    // MARK: Listing

    /// Returns the resources of every collection, by the names of both.
    func resourcesByCollection() -> [String: [String: CalendarResource]] {
        let items = (plan.listedTasks + plan.listedHabits + plan.listedEvents).map { (key: $0.key, item: $0) }
        let listedKeys = Set(items.map(\.key))
        // An app expects to find what it has just written, even if that is dropped or long past.
        let recent = records.resources.values.filter {
            $0.deletionNumber == nil && $0.writtenOn + PlanSnapshot.daysListedAfterFinishing >= plan.today
                && !listedKeys.contains($0.key)
        }.compactMap { record in plan.calendarItem(withKey: record.key).map { (key: record.key, item: $0) } }
        var result: [String: [String: CalendarResource]] = [:]
        for (key, item) in items.removingDuplicates(by: \.key) + recent.filter({ isAsAppLeftIt($0.item) }) {
            let isHidden = records.resources[key]?.deletionNumber == 0 && (item.parent == nil || item.holdsOpenSubtasks)
            guard !isHidden, let collection = collection(of: item) else { continue }
            var resource = resource(for: item, key: key)
            if result[collection.name]?[resource.name] != nil {
                // Two apps have chosen one name in different lists, and a task has since moved between them.
                let name = defaultStem(forKey: key) + Self.nameSuffix
                resource = CalendarResource(name: name, uid: resource.uid, kind: item.kind, text: resource.text)
            }
            result[collection.name, default: [:]][resource.name] = resource
        }
        return result
    }

    /// A habit is listed only on its day, and something that was dropped in the plan is not listed at all.
    private func isAsAppLeftIt(_ item: CalendarItem) -> Bool {
        if case .habit = item { return false }
        if case .subtask(_, let task) = item, !task.isOpen { return false }
        return records.resources[item.key]?.digests[.status] == lines(of: item, key: item.key).digest(of: .status)
    }

    // MARK: One resource

    func lines(of item: CalendarItem, key: String) -> ObjectLines {
        renderer.lines(of: item, uid: uid(forKey: key), parentUID: item.parent.map { uid(forKey: $0.key) })
    }

    func resource(for item: CalendarItem, key: String) -> CalendarResource {
        let record = records.resources[key]
        return CalendarResource(
            name: record?.name ?? defaultStem(forKey: key) + Self.nameSuffix, uid: uid(forKey: key), kind: item.kind,
            text: Self.text(of: lines(of: item, key: key), record: record))
    }

    /// Returns the app's own text, with Dayfold's lines for each value that has changed in the plan since.
    static func text(of lines: ObjectLines, record: ResourceRecord?) -> String {
        guard let record, !record.text.isEmpty else { return lines.text }
        let outdated = Set(PropertyGroup.allCases.filter { record.digests[$0] != lines.digest(of: $0) })
        guard !outdated.isEmpty else { return record.text }
        guard let object = try? CalendarObject(parsing: record.text) else { return lines.text }
        return lines.text(replacing: outdated, in: object)
    }

    func uid(forKey key: String) -> String { records.resources[key]?.uid ?? defaultStem(forKey: key) + Self.uidSuffix }

    /// An item keeps its name and UID when an app's edit changes its key. A later item with the old key needs others.
    private func defaultStem(forKey key: String) -> String {
        var stem = key
        while records.keysByUID[stem + Self.uidSuffix] ?? key != key { stem += "_" }
        return stem
    }

    /// Subtasks with one title are told apart by their order. When one of them goes or gets another title, the later
    /// ones get other keys, and these records let them keep their names and UIDs.
    func recordsOfSubtasks(shiftedByChangeOf item: CalendarItem, in after: PlanSnapshot) -> [ResourceRecord] {
        guard case .subtask(let index, let task) = item else { return [] }
        let title = task.subtasks[index].title
        let namesakes = task.subtasks.indices.filter { task.subtasks[$0].title == title }
        guard after.tasks[task.id]?.subtasks.count(where: { $0.title == title }) == namesakes.count - 1 else {
            return []
        }
        let keys = CalendarItem.subtaskKeys(of: task)
        let shifted = namesakes.drop { $0 < index }
        return zip(shifted, shifted.dropFirst()).map { new, old in
            var record = record(of: .subtask(old, of: task))
            record.key = keys[new]
            return record
        }
    }

    /// Returns an item's record, or else one that only has its name and its UID.
    func record(of item: CalendarItem) -> ResourceRecord {
        let key = item.key
        return records.resources[key]
            ?? ResourceRecord(
                key: key, name: defaultStem(forKey: key) + Self.nameSuffix, uid: uid(forKey: key), writtenOn: plan.today
            )
    }

    // MARK: Finding items

    /// Returns the item at a path, even if it is no longer listed.
    func item(named name: String, in collection: CalendarCollection) -> CalendarItem? {
        let keys = records.keysByName[name, default: []].sorted() + defaultKey(in: name, before: Self.nameSuffix)
        return keys.lazy.compactMap(plan.calendarItem(withKey:)).first {
            self.collection(of: $0)?.name == collection.name
        }
    }

    func item(withUID uid: String) -> CalendarItem? {
        if let key = records.keysByUID[uid] { return plan.calendarItem(withKey: key) }
        let id = Self.newID(forUID: uid)
        let keys = defaultKey(in: uid, before: Self.uidSuffix) + [id, id + ".event"]
        return keys.lazy.filter { records.resources[$0] == nil }.compactMap(plan.calendarItem(withKey:)).first
    }

    /// Returns the task that an object with an unknown UID stands for, so that it is not added a second time.
    func task(knownOtherwiseAs object: CalendarObject) throws -> CalendarItem? {
        let values = try object.values(in: renderer.context)
        guard values.kind == .task, records.keysByUID[object.uid] == nil else { return nil }
        if object.uid.hasSuffix(Self.uidSuffix), !object.uid.contains(".") {
            // A line without an id gets another UID when it is moved by hand.
            let matches = plan.tasks.openTasks.filter { $0.title == object.title && $0.occurrence == nil }
            return matches.count == 1 && matches[0].line.fields.id == nil ? .task(matches[0]) : nil
        }
        // iOS finishes a repeating task by writing a finished copy of it.
        guard values.status == .done, values.repeats == nil, let day = (values.start ?? values.end)?.date else {
            return nil
        }
        let candidates = records.resources.values.flatMap { record -> [PlanTask?] in
            guard let routineID = record.routineID else { return [] }
            return [plan.tasks[record.key], plan.tasks[Occurrence.makeID(prefix: routineID, date: day)]]
        }
        return candidates.compactMap(\.self).first { $0.title == object.title && plan.dayShownToApps(of: $0) == day }
            .map(
                CalendarItem.task)
    }

    private func defaultKey(in text: String, before suffix: String) -> [String] {
        guard text.hasSuffix(suffix) else { return [] }
        let stem = String(text.dropLast(suffix.count))
        let key = String(stem.prefix { $0 != "_" })
        return defaultStem(forKey: key) == stem ? [key] : []
    }
}
