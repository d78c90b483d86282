import DayfoldInterop
import DayfoldModel
import DayfoldStore
import DayfoldSupport

/// A request of a device to change one resource.
package struct ResourceRequest: Sendable {
    let collection: String
    let name: String
    let device: String
    /// The ETags of `If-Match` and of `If-None-Match`. Either list may hold `*`, and is nil without its header.
    package var requiredETags: [String]?
    package var forbiddenETags: [String]?

    package init(collection: String, name: String, device: String) {
        self.collection = collection
        self.name = name
        self.device = device
    }

    /// Throws unless a resource with this ETag, or a missing one, is what the request expects.
    func check(etag: String?) throws(CalendarRefusal) {
        func matches(_ etags: [String]) -> Bool { etag.map { etags.contains($0) || etags.contains("*") } ?? false }
        guard requiredETags.map(matches) != false, forbiddenETags.map(matches) != true else {
            throw .preconditionFailed
        }
    }
}

/// The result of writing a resource.
package struct StoredResource: Sendable {
    package let isNew: Bool
    /// This is nil unless the resource now has exactly the bytes that were sent, which tells the app to fetch it again.
    package let etag: String?
}

extension CalendarAccount {
    private static let maxRefusedEdits = 100

    /// Adds an item to the plan, or changes the values that differ from the version that the device had.
    /// An object that has the UID of an item in another collection moves that item.
    package func put(_ bytes: [UInt8], for request: ResourceRequest) throws -> StoredResource {
        let object: CalendarObject
        do { object = try CalendarObject(parsing: bytes) } catch { throw CalendarRefusal(error) }
        return try withState { state in
            do {
                let copy = request.requiredETags == nil ? try copies(on: request.device, &state)[object.uid] : nil
                let stored = try put(object, for: request, basedOn: copy, &state)
                try remember([(object.uid, object.text)], in: request.collection, on: request.device, &state)
                return StoredResource(
                    isNew: stored.isNew,
                    etag: stored.resource.text.utf8.elementsEqual(bytes) ? stored.resource.etag : nil)
            } catch {
                keepRefused(object, from: request, because: error)
                throw (error as? CalendarObject.Refusal).map(CalendarRefusal.init) ?? error
            }
        }
    }

    /// Deletes an item as one change that can be undone. A habit is only skipped for the day.
    package func delete(_ request: ResourceRequest) throws {
        try withState { state in
            let records = state.records
            let isListed = contents(ofCollection: request.collection, &state).resourcesByName[request.name] != nil
            var shifted: [ResourceRecord] = []
            var moved: ResourceRecord?
            let result = try change(from: request.device) { transaction -> ResourceRecord? in
                let catalog = CalendarCatalog(transaction.plan, records: records)
                guard let collection = catalog.collection(named: request.collection) else {
                    throw CalendarRefusal.notFound
                }
                guard isListed, let item = catalog.item(named: request.name, in: collection) else {
                    // An app that moves a task writes it to the new list first, which has already taken it out of this one.
                    let path = ResourceRecord.origin(
                        device: request.device, collection: request.collection, name: request.name)
                    moved = records.resources.values.first { $0.movedFrom == path }
                    guard moved != nil else { throw CalendarRefusal.notFound }
                    return nil
                }
                let resource = catalog.resource(for: item, key: item.key)
                try request.check(etag: resource.etag)
                if !item.holdsOpenSubtasks { try transaction.remove(item) }
                shifted = catalog.recordsOfSubtasks(shiftedByChangeOf: item, in: transaction.plan)
                return catalog.record(of: item)
            }
            if var moved {
                // The move is complete, so a later deletion at the old path must not seem to succeed.
                moved.movedFrom = nil
                try state.records.save(moved)
            }
            guard var record = result.value else { return }
            state.cache = nil
            record.deletionNumber = result.undoNumber ?? 0
            for record in [record] + shifted { try state.records.save(record) }
        }
    }

    /// Moves a resource to another collection, where nothing may have its new name.
    package func move(_ request: ResourceRequest, to name: String, in collection: String) throws {
        try withState { state in
            guard let resource = contents(ofCollection: request.collection, &state).resourcesByName[request.name] else {
                throw CalendarRefusal.notFound
            }
            try request.check(etag: resource.etag)
            var destination = ResourceRequest(collection: collection, name: name, device: request.device)
            destination.forbiddenETags = ["*"]
            _ = try put(CalendarObject(parsing: resource.text), for: destination, basedOn: nil, &state)
        }
    }

    /// Runs a change that the user has already made in an app, so that no limit may refuse it.
    func change<Value>(from device: String, _ action: (inout PlanTransaction) throws -> Value) throws -> ChangeResult<
        Value
    > {
        let result: ChangeResult<Value>
        do { result = try runChange(from: device, action) } catch { throw ErrorWithWarnings.unwrap(error).error }
        for warning in result.warnings { warn("\(device): \(warning.message)") }
        return result
    }

    private func runChange<Value>(from device: String, _ action: (inout PlanTransaction) throws -> Value) throws
        -> ChangeResult<Value>
    {
        try livePlan.service.change { transaction in
            transaction.enforcesLimits = false
            defer { transaction.label += " from \(device)" }
            // Sending this again would not help, unlike after a failure of the disk or of the lock.
            do { return try action(&transaction) } catch let reason as PlanError {
                throw CalendarRefusal.forbidden(reason)
            }
        }
    }

    private func put(
        _ object: CalendarObject, for request: ResourceRequest, basedOn copy: DeviceCopies.Copy?, _ state: inout State
    ) throws -> (
        resource: CalendarResource, isNew: Bool
    ) {
        let records = state.records
        let result = try change(from: request.device) { transaction in
            var upload = try ResourceUpload(
                object, for: request, basedOn: copy, in: CalendarCatalog(transaction.plan, records: records))
            try upload.findItem(in: &transaction)
            return try upload.apply(in: &transaction)
        }
        let (resource, changedRecords, isNew) = result.value
        for record in changedRecords {
            state.cache = nil
            try state.records.save(record)
        }
        return (resource, isNew)
    }

    /// Some apps discard an edit that the server refuses, so it is saved where the user can find it.
    private func keepRefused(_ object: CalendarObject, from request: ResourceRequest, because error: any Error) {
        let reason =
            switch error {
            case CalendarRefusal.preconditionFailed: "the plan has another version"
            case CalendarRefusal.noCollection: "its list is gone"
            case CalendarRefusal.unsupportedComponent: "its list does not take that kind of entry"
            case CalendarRefusal.uidConflict: "another entry has its name or its UID"
            case CalendarRefusal.forbidden(let reason): reason.message
            case let refusal as CalendarObject.Refusal: refusal.reason.message
            default: PlanError(reducing: error).message
            }
        let folder = livePlan.service.refusedEditsFolder
        let words = object.title.words.map(\.lookupKey).joined(separator: "-").prefix(40).unicodeScalars.prefix(40)
        let file = folder["\(String(words))-\(String(TaskID.hash(object.text), radix: 36)).ics"]
        do {
            try file.write(Array(object.text.utf8))
            try folder.removeOldest(keeping: Self.maxRefusedEdits)
            warn(
                "\(request.device): an edit of \(object.title.quoted) was refused, as \(reason). It is kept in \(file.path)"
            )
        } catch {
            warn("\(request.device): an edit of \(object.title.quoted) was refused, as \(reason)")
        }
    }
}

extension PlanService {
    var refusedEditsFolder: DeviceFolder { store.deviceFolder(named: "caldav/refused") }
}

extension CalendarRefusal {
    fileprivate init(_ refusal: CalendarObject.Refusal) {
        self = refusal.isUnsupportedComponent ? .unsupportedComponent : .invalidObject(refusal.reason)
    }
}
