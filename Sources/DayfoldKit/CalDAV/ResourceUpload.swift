import DayfoldInterop
import DayfoldModel
import DayfoldSupport

/// One PUT, from finding its item to making its record.
struct ResourceUpload {
    private let sent: CalendarObject
    private let request: ResourceRequest
    private let collection: CalendarCollection
    /// The version that the device had. With an ETag, that is the served one, and this is nil.
    private let copy: DeviceCopies.Copy?
    private var catalog: CalendarCatalog
    /// The item that the object replaces, and its resource as it is served.
    private var existing: (item: CalendarItem, resource: CalendarResource)?
    private var isNew = true

    private var isMove: Bool { copy.map { $0.collection != collection.name } ?? false }

    init(
        _ object: CalendarObject, for request: ResourceRequest, basedOn copy: DeviceCopies.Copy?,
        in catalog: CalendarCatalog
    ) throws(CalendarRefusal) {
        guard let collection = catalog.collection(named: request.collection) else { throw .noCollection }
        guard collection.kinds.contains(object.kind) else { throw .unsupportedComponent }
        sent = object
        self.request = request
        self.collection = collection
        self.copy = copy
        self.catalog = catalog
    }

    /// Finds the item by its path or else by its UID, and checks the request's conditions.
    mutating func findItem(in transaction: inout PlanTransaction) throws {
        // A subtask has moved along with its task by the time that the app moves it too.
        let atPath = catalog.item(named: request.name, in: collection).flatMap { isDeleted($0) ? nil : $0 }
        if let item = atPath, !isMove || catalog.uid(forKey: item.key) != sent.uid {
            let resource = catalog.resource(for: item, key: item.key)
            // A habit's alarm can change overnight, and that must not cost a tick from the evening before.
            let isPastHabit = if case .habit(let status) = item { status.date < catalog.plan.today } else { false }
            if !isPastHabit { try request.check(etag: resource.etag) }
            guard resource.uid == sent.uid else { throw CalendarRefusal.uidConflict(name: request.name) }
            existing = (item, resource)
            isNew = false
            return
        }
        try request.check(etag: nil)
        let wasDeleted = isMissing(uid: sent.uid)
        if wasDeleted { restoreDeletedItem(withUID: sent.uid, in: &transaction) }
        if isMove, isMissing(uid: sent.uid), let parent = try sent.values(in: catalog.renderer.context).parentUID,
            isMissing(uid: parent)
        {
            restoreDeletedItem(withUID: parent, in: &transaction)
        }
        let found = try catalog.item(withUID: sent.uid) ?? catalog.task(knownOtherwiseAs: parseCopy() ?? sent)
        guard let item = found, item.kind == sent.kind else {
            // A move of something that has been deleted or renamed in the plan is as stale as an edit of it would be.
            // So is a task that the app sends again, unchanged, because it never got the first answer.
            let wasInPlan = isMove || (copy?.text == sent.text && sent.kind == .task)
            if wasInPlan, deletionNumber(ofUID: sent.uid) == nil { throw CalendarRefusal.preconditionFailed }
            return
        }
        let resource = catalog.resource(for: item, key: item.key)
        // An app may send something that is no longer listed, such as yesterday's habit, under a new name.
        if !wasDeleted, !isMove, catalog.collection(of: item)?.name == collection.name,
            catalog.resourcesByCollection()[collection.name]?[resource.name]?.uid == sent.uid
        {
            throw CalendarRefusal.uidConflict(name: resource.name)
        }
        existing = (item, resource)
    }

    private func isMissing(uid: String) -> Bool { catalog.item(withUID: uid).map(isDeleted) ?? true }

    /// The change by which an app has deleted the item with a UID, if one has.
    private func deletionNumber(ofUID uid: String) -> Int? {
        catalog.records.keysByUID[uid].flatMap { catalog.records.resources[$0]?.deletionNumber }
    }

    private func parseCopy() throws -> CalendarObject? {
        try copy.map { try CalendarObject(parsing: $0.text) }
    }

    /// Returns whether an app has deleted an item that the plan still has, as it does a skipped occurrence.
    private func isDeleted(_ item: CalendarItem) -> Bool {
        guard let number = catalog.records.resources[item.key]?.deletionNumber else { return false }
        return switch item {
        case .task(let task): task.status == .dropped
        case .event(let event, _): event.isCancelled
        case .habit(let status): number == 0 || status.log.isSkipped
        default: false
        }
    }

    /// Some apps move a task by deleting it first. Taking that back keeps everything that the app never saw.
    private mutating func restoreDeletedItem(withUID uid: String, in transaction: inout PlanTransaction) {
        guard let number = deletionNumber(ofUID: uid), let key = catalog.records.keysByUID[uid] else { return }
        var restored = transaction
        if (try? restored.undo(number: number)) == nil || (try? restored.applyEdits()) == nil {
            guard sent.kind == .task, !key.contains(".") else { return }
            restored = transaction
            let title = ((try? parseCopy()) ?? sent).title
            try? restored.reinsertTask(withID: key, titled: title, deletedBy: number)
            guard restored.plan.tasks[key] != nil else { return }
        }
        restored.undoes = []
        restored.label = "restore \(sent.title.quoted)"
        transaction = restored
        catalog = CalendarCatalog(transaction.plan, records: catalog.records)
    }

    /// Changes the plan, and returns the resource as it then is. There are no records if nothing has changed.
    func apply(in transaction: inout PlanTransaction) throws -> (
        CalendarResource, [ResourceRecord], isNew: Bool
    ) {
        if let existing, !isNew, existing.resource.text == sent.text, copy?.text ?? sent.text == sent.text {
            return (existing.resource, [], false)
        }
        let context = catalog.renderer.context
        var text = sent.text
        var edit = ClientEdit(adding: try sent.values(in: context), appShowsAllFields: sent.appShowsAllFields)
        if let existing {
            let current = try CalendarObject(parsing: existing.resource.text)
            let base = try parseCopy() ?? current
            text = sent.text(restoringPropertiesOf: current)
            edit.base = try base.values(in: context)
            edit.groups = sent.editedGroups(edit.values, since: base, edit.base)
            // The answer that gave the app its last version may have been lost, so a line that a move lacks may be news to it.
            edit.keepValues(of: try current.values(in: context), keepsEveryNote: isMove)
        }
        let target = ClientEdit.Target(
            collection: collection, newID: CalendarCatalog.newID(forUID: sent.uid),
            parent: edit.values.parentUID.flatMap(catalog.item(withUID:)),
            routineID: existing.flatMap {
                catalog.records.resources[$0.item.key]?.routineID ?? $0.item.task?.occurrence?.routine.id
            })
        let applied = try transaction.apply(edit, to: existing?.item, in: target)
        let after = CalendarCatalog(transaction.plan, records: catalog.records)
        let parentUID = applied.item.parent.map { after.uid(forKey: $0.key) }
        let lines = after.renderer.lines(of: applied.item, uid: sent.uid, parentUID: parentUID)
        // A new item without an alarm has none by the user's choice, so it does not get the default one.
        let chosen = existing == nil ? edit.groups.union([.alarm]) : edit.groups
        let record = try record(of: text, for: applied, lines: lines, edited: chosen)
        let served = CalendarCatalog.text(of: lines, record: record)
        let shifted = existing.map { catalog.recordsOfSubtasks(shiftedByChangeOf: $0.item, in: after.plan) } ?? []
        return (
            CalendarResource(name: request.name, uid: sent.uid, kind: sent.kind, text: served), [record] + shifted,
            isNew
        )
    }

    /// The app's lines are kept for each value that it has set, and for each that says what Dayfold's lines would say.
    private func record(of text: String, for applied: AppliedEdit, lines: ObjectLines, edited: Set<PropertyGroup>)
        throws
        -> ResourceRecord
    {
        let context = catalog.renderer.context
        func values(of text: String) throws -> ObjectValues {
            try CalendarObject(parsing: text).values(in: context)
        }
        let former = existing.flatMap { catalog.records.resources[$0.item.key] }
        let differing = try values(of: text).differences(
            from: values(of: CalendarCatalog.text(of: lines, record: former)))
        var record = ResourceRecord(
            key: applied.item.key, name: request.name, uid: sent.uid, text: text, writtenOn: catalog.plan.today)
        record.collection = sent.kind == .event ? collection.name : nil
        record.routineID = applied.routineID ?? former?.routineID
        record.movedFrom = former?.movedFrom
        let awaitsDeletion = isNew && deletionNumber(ofUID: sent.uid) == nil
        if awaitsDeletion, let existing, let source = copy?.collection ?? catalog.collection(of: existing.item)?.name {
            record.movedFrom = ResourceRecord.origin(
                device: request.device, collection: source, name: existing.resource.name)
        }
        for group in PropertyGroup.allCases
        where !differing.contains(group) || (edited.contains(group) && !applied.corrected.contains(group)) {
            record.digests[group] = lines.digest(of: group)
        }
        return record
    }
}
