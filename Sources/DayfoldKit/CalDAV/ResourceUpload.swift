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
        if let item = catalog.item(named: request.name, in: collection), !isDeleted(item) {
            let resource = catalog.resource(for: item, key: item.key)
            // A habit's alarm can change overnight, and that must not cost a tick from the evening before.
            if case .habit(let status) = item, status.date < catalog.plan.today {
            } else {
                try request.check(etag: resource.etag)
            }
            guard resource.uid == sent.uid else { throw CalendarRefusal.uidConflict(name: request.name) }
            existing = (item, resource)
            isNew = false
            return
        }
        try request.check(etag: nil)
        let wasDeleted = catalog.item(withUID: sent.uid).map(isDeleted) ?? true
        if wasDeleted { restoreDeletedItem(in: &transaction) }
        let found = try catalog.item(withUID: sent.uid) ?? catalog.task(knownOtherwiseAs: parseCopy() ?? sent)
        guard let item = found, item.kind == sent.kind else {
            // A move of something that has been deleted or renamed in the plan is as stale as an edit of it would be.
            let isMove = copy.map { $0.collection != collection.name } ?? false
            if isMove, deletionNumber == nil { throw CalendarRefusal.preconditionFailed }
            return
        }
        let resource = catalog.resource(for: item, key: item.key)
        if !wasDeleted, resource.uid == sent.uid, catalog.collection(of: item)?.name == collection.name {
            throw CalendarRefusal.uidConflict(name: resource.name)
        }
        existing = (item, resource)
    }

    /// The change by which an app has deleted the item with this UID, if one has.
    private var deletionNumber: Int? {
        catalog.records.keysByUID[sent.uid].flatMap { catalog.records.resources[$0]?.deletedBy }
    }

    private func parseCopy() throws -> CalendarObject? {
        try copy.map { try CalendarObject(parsing: Array($0.text.utf8)) }
    }

    /// Returns whether an app has deleted an item that the plan still has, as it does a skipped occurrence.
    private func isDeleted(_ item: CalendarItem) -> Bool {
        guard let number = catalog.records.resources[item.key]?.deletedBy else { return false }
        return switch item {
        case .task(let task): task.status == .dropped
        case .event(let event, _): event.isCancelled
        case .habit(let status): number == 0 || status.log.isSkipped
        default: false
        }
    }

    /// Some apps move a task by deleting it first. Taking that back keeps everything that the app never saw.
    private mutating func restoreDeletedItem(in transaction: inout PlanTransaction) {
        guard let number = deletionNumber, let key = catalog.records.keysByUID[sent.uid] else { return }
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

    /// Changes the plan, and returns the resource as it then is. The record is nil if nothing has changed.
    func apply(in transaction: inout PlanTransaction) throws -> (
        CalendarResource, ResourceRecord?, isNew: Bool
    ) {
        if let existing, !isNew, existing.resource.text == sent.text, copy?.text ?? sent.text == sent.text {
            return (existing.resource, nil, false)
        }
        let context = catalog.renderer.context
        var text = sent.text
        var edit = ClientEdit(adding: try sent.values(in: context), isFromCompleteApp: sent.isFromCompleteApp)
        if let existing {
            let current = try CalendarObject(parsing: Array(existing.resource.text.utf8))
            let base = try parseCopy() ?? current
            text = sent.text(restoringPropertiesOf: current)
            edit.base = try base.values(in: context)
            edit.groups = sent.editedGroups(edit.values, since: base, edit.base)
            edit.keepValues(of: try current.values(in: context))
        }
        let target = ClientEdit.Target(
            collection: collection, newID: CalendarCatalog.newID(forUID: sent.uid),
            parent: edit.values.parentUID.flatMap(catalog.item(withUID:)))
        let applied = try transaction.apply(edit, to: existing?.item, in: target)
        let after = CalendarCatalog(transaction.plan, records: catalog.records)
        let parentUID = applied.item.parent.map { after.uid(forKey: $0.key) }
        let lines = after.renderer.lines(of: applied.item, uid: sent.uid, parentUID: parentUID)
        // A new item without an alarm has none by the user's choice, so it does not get the default one.
        let chosen = existing == nil ? edit.groups.union([.alarm]) : edit.groups
        let record = try record(of: text, for: applied, lines: lines, edited: chosen)
        let served = CalendarCatalog.text(of: lines, record: record)
        return (CalendarResource(name: request.name, uid: sent.uid, kind: sent.kind, text: served), record, isNew)
    }

    /// The app's lines are kept for each value that it has set, and for each that says what Dayfold's lines would say.
    private func record(of text: String, for applied: AppliedEdit, lines: ObjectLines, edited: Set<PropertyGroup>)
        throws
        -> ResourceRecord
    {
        let context = catalog.renderer.context
        func values(of text: String) throws -> ObjectValues {
            try CalendarObject(parsing: Array(text.utf8)).values(in: context)
        }
        let former = existing.flatMap { catalog.records.resources[$0.item.key] }
        let differing = try values(of: text).differences(
            from: values(of: CalendarCatalog.text(of: lines, record: former)))
        var record = ResourceRecord(
            key: applied.item.key, name: request.name, uid: sent.uid, text: text, writtenOn: catalog.plan.today)
        record.collection = sent.kind == .event ? collection.name : nil
        record.movedFrom = former?.movedFrom
        if isNew, let existing, let source = catalog.collection(of: existing.item) {
            record.movedFrom = [request.device, source.name, existing.resource.name].joined(separator: "/")
        }
        for group in PropertyGroup.allCases
        where !differing.contains(group) || (edited.contains(group) && !applied.corrected.contains(group)) {
            record.digests[group] = lines.digest(of: group)
        }
        return record
    }
}
