import DayfoldInterop
import DayfoldModel
import DayfoldStore
import DayfoldSupport
import Synchronization

/// The reasons for which CalDAV defines a response of their own.
package enum CalendarRefusal: Error {
    case notFound
    /// The collection in which something was to be put does not exist.
    case noCollection
    case alreadyExists
    /// The resource is not in the state that the request's `If-Match` or `If-None-Match` names.
    case preconditionFailed
    /// The resource with this name has the UID, or has another one and is to be replaced.
    case uidConflict(name: String)
    case unsupportedComponent
    case invalidObject(PlanError)
    case invalidSyncToken
    case forbidden(PlanError)
}

/// The plan as a CalDAV account: its collections, their resources, and the changes that apps make to them.
///
/// Requests run one at a time, so that none sees an item after it is in the plan and before its record is saved.
package final class CalendarAccount: Sendable {
    /// The resources of one collection.
    package struct Contents: Sendable {
        package let resourcesByName: [String: CalendarResource]
        let listing: CollectionListing

        /// A value that changes whenever a resource does.
        package var token: String { listing.token }
        package var resources: some Sequence<CalendarResource> { resourcesByName.values }

        init(_ resources: [String: CalendarResource]) {
            resourcesByName = resources
            listing = CollectionListing(resources.mapValues(\.etag))
        }
    }

    /// What has happened in a collection since a sync token.
    package struct Changes: Sendable {
        package var changed: [CalendarResource] = []
        package var removedNames: [String] = []
        package var token = ""
        /// Whether more changes follow from `token` on.
        package var isTruncated = false
    }

    struct State {
        var records: ClientRecords
        /// The plan's version and day, and what has been computed for them.
        var cache: (version: Int, catalog: CalendarCatalog, contents: [String: Contents]?)?
        var copiesByDevice: [String: DeviceCopies] = [:]
        var lastPrunedOn: Day?
    }

    /// The most bytes of one resource.
    package static let resourceSizeLimit = CalendarObject.sizeLimit
    /// A record outlasts its item by this many days, in case an undo or a sync brings the item back.
    private static let daysKeptWithoutItem = 90

    let livePlan: LivePlan
    /// Tells the user what an app cannot, such as that a change went over a limit.
    let warn: @Sendable (String) -> Void
    private let state: Mutex<State>
    private let tokens: SyncTokens

    package init(_ livePlan: LivePlan, warn: @escaping @Sendable (String) -> Void) {
        self.livePlan = livePlan
        self.warn = warn
        state = Mutex(State(records: ClientRecords(in: livePlan.service.store)))
        tokens = SyncTokens(in: livePlan.service.store)
    }

    /// Reads what editors and sync tools have saved. Call this at the start of each request.
    ///
    /// It throws if the plan's folder is missing, because apps would take an empty answer for the deletion of everything.
    package func refresh() throws {
        try livePlan.service.requireFolder()
        livePlan.refresh()
        try withState { state in
            if try state.records.refresh() { state.cache = nil }
            let version = livePlan.version
            let plan = livePlan.plan
            if state.cache?.version != version || state.cache?.catalog.plan.today != plan.today { state.cache = nil }
            guard state.lastPrunedOn != plan.today else { return }
            state.lastPrunedOn = plan.today
            try pruneRecords(&state.records, in: plan)
        }
    }

    package var collections: [CalendarCollection] { state.withLock { catalog(&$0).collections } }

    package func contents(of collection: CalendarCollection) -> Contents {
        state.withLock { contents(ofCollection: collection.name, &$0) }
    }

    /// Returns a token from which `changes` can later start.
    package func syncToken(of collection: CalendarCollection) throws -> String {
        let listing = contents(of: collection).listing
        try withState { _ in try tokens.remember(listing, of: collection.name) }
        return listing.token
    }

    /// Returns at most `limit` changes since a token, or since the collection was empty.
    package func changes(in collection: CalendarCollection, since token: String?, limit: Int) throws -> Changes {
        let current = contents(of: collection)
        return try withState { _ in
            let earlier: CollectionListing? =
                switch token {
                case nil: CollectionListing([:])
                case current.token: current.listing
                case let token?: try tokens.listing(withToken: token, of: collection.name)
                }
            guard var etags = earlier?.etags else { throw CalendarRefusal.invalidSyncToken }
            let now = current.listing.etags
            let names = token == current.token ? [] : Set(etags.keys).union(now.keys).filter { etags[$0] != now[$0] }
            var changes = Changes(isTruncated: names.count > limit)
            for name in changes.isTruncated ? Array(names.sorted().prefix(limit)) : Array(names) {
                etags[name] = now[name]
                if let resource = current.resourcesByName[name] {
                    changes.changed.append(resource)
                } else {
                    changes.removedNames.append(name)
                }
            }
            let reached = changes.isTruncated ? CollectionListing(etags) : current.listing
            try tokens.remember(reached, of: collection.name)
            changes.token = reached.token
            return changes
        }
    }

    /// Returns those of some resources that pass a filter.
    package func filter(_ resources: some Sequence<CalendarResource>, by filter: CalendarFilter) -> [CalendarResource] {
        let context = state.withLock { catalog(&$0).renderer.context }
        return resources.filter { resource in
            filter.verdict(for: resource.kind)
                ?? (try? CalendarObject(parsing: resource.text).passes(filter, in: context)) ?? false
        }
    }

    /// Parses a limit of a filter's time range.
    package static func instant(parsing text: String) -> Int? { CalendarFilter.instant(parsing: text) }

    /// Records that a device has been sent the texts of some resources.
    package func didSend(_ resources: [CalendarResource], of collection: CalendarCollection, to device: String) throws {
        try withState { try remember(resources.map { ($0.uid, $0.text) }, in: collection.name, on: device, &$0) }
    }

    // MARK: State

    func withState<Value: Sendable>(_ body: (inout State) throws -> Value) throws -> Value {
        do { return try state.withLock { try body(&$0) } } catch let error as SystemError {
            throw PlanError(deviceFile: error)
        }
    }

    func catalog(_ state: inout State) -> CalendarCatalog {
        if let cache = state.cache { return cache.catalog }
        // The version is read first, so that a change in between causes another rebuild instead of being missed.
        let version = livePlan.version
        let catalog = CalendarCatalog(livePlan.plan, records: state.records)
        state.cache = (version, catalog, nil)
        return catalog
    }

    func contents(ofCollection name: String, _ state: inout State) -> Contents {
        let catalog = catalog(&state)
        let all = state.cache?.contents ?? catalog.resourcesByCollection().mapValues(Contents.init)
        state.cache?.contents = all
        return all[name] ?? Contents([:])
    }

    func copies(on device: String, _ state: inout State) throws(SystemError) -> DeviceCopies {
        if let copies = state.copiesByDevice[device] { return copies }
        let copies = try DeviceCopies(of: device, in: livePlan.service.store)
        state.copiesByDevice[device] = copies
        return copies
    }

    func remember(
        _ texts: [(uid: String, text: String)], in collection: String, on device: String, _ state: inout State
    ) throws(SystemError) {
        let catalog = catalog(&state)
        var copies = try copies(on: device, &state)
        state.copiesByDevice[device] = nil
        try copies.add(texts.map { ($0, DeviceCopies.Copy(text: $1, collection: collection, day: catalog.plan.today)) })
        {
            Set(catalog.resourcesByCollection().values.flatMap { $0.values.map(\.uid) })
        }
        state.copiesByDevice[device] = copies
    }

    private func pruneRecords(_ records: inout ClientRecords, in plan: PlanSnapshot) throws(SystemError) {
        for var record in records.resources.values {
            let missingSince = plan.calendarItem(withKey: record.key) == nil ? record.missingSince ?? plan.today : nil
            if let missingSince, missingSince + Self.daysKeptWithoutItem < plan.today {
                try records.remove(key: record.key)
            } else if missingSince != record.missingSince {
                record.missingSince = missingSince
                try records.save(record)
            }
        }
    }
}
