import DayfoldFormat
import DayfoldInterop
import DayfoldModel
import DayfoldStore
import DayfoldSupport
import DayfoldSystem

/// Subscriptions never change the plan's files. In a dry run, feeds are fetched and nothing is saved.
extension PlanService {
    private static let maxSubscriptions = 20
    private static let maxFeedBytes = 20 << 20
    private static let maxFetchSeconds = 30
    private static let maxRedirects = 5
    /// A server refreshes a calendar this often, and tries again sooner after a failure.
    private static let refreshSeconds = 30 * 60
    private static let retrySeconds = 5 * 60
    private var subscriptionStore: SubscriptionStore { SubscriptionStore(in: store) }

    package func subscriptions() throws(PlanError) -> [CalendarSubscription] {
        do { return try subscriptionStore.read(at: clock.instant) } catch { throw PlanError(deviceFile: error) }
    }

    /// Subscribes to a feed, which must be reachable now. Without a name, it takes the feed's own.
    package func subscribe(to typed: String, named typedName: String?) throws -> (
        subscription: CalendarSubscription, warnings: [String]
    ) {
        try requireFolder()
        let url = try Self.feedURL(typed)
        let chosenName = try typedName.map { try NameRules.validLabel($0.nfcNormalized, noun: "calendar's name") }
        var fetched = CalendarSubscription(name: "", url: url)
        let feed: CalendarFeed?
        do { feed = try fetch(&fetched) } catch let error as LibraryError {
            guard case .failed(let reason) = error else { throw PlanError(error) }
            throw PlanError(
                "the calendar at \(fetched.host) could not be fetched: \(reason)",
                help: "nothing was changed; check that this is its address in iCal format, and that you are online")
        }
        return try changeSubscriptions { all in
            if let same = all.first(where: { $0.url == url || $0.name.folded == chosenName?.folded }) {
                throw PlanError(
                    same.url == url
                        ? "this is the calendar \(same.name.quoted) already"
                        : "there is a calendar \(same.name.quoted) already",
                    help: .list(.listCalendars))
            }
            guard all.count < Self.maxSubscriptions else {
                throw PlanError("a plan has at most \(Self.maxSubscriptions) subscriptions", help: "remove one first")
            }
            fetched.name = (chosenName ?? feed?.name ?? fetched.host).numbered(avoiding: all.map(\.name))
            if let feed, !isDryRun { try subscriptionStore.copy(of: fetched).write(feed.text) }
            all.append(fetched)
            return (fetched, feed?.warnings ?? [])
        }
    }

    /// Ends a subscription, and deletes its copy.
    package func unsubscribe(from name: String) throws -> CalendarSubscription {
        try changeSubscriptions { all in
            let removed = all.remove(at: try Self.index(ofCalendar: name, in: all))
            if !isDryRun { try subscriptionStore.copy(of: removed).write(lines: []) }
            return removed
        }
    }

    /// Fetches one calendar or all, and returns them as they then are. One that fails keeps its last good copy.
    package func refreshCalendars(named name: String? = nil, onlyIfDue: Bool = false) throws -> [CalendarSubscription] {
        let all = try subscriptions()
        let chosen = try name.map { [all[try Self.index(ofCalendar: $0, in: all)]] } ?? all
        return try chosen.filter { subscription in
            let interval = subscription.failure == nil ? Self.refreshSeconds : Self.retrySeconds
            return !onlyIfDue || abs(clock.instant - subscription.triedAt) >= interval
        }.map(refresh)
    }

    /// The lock is taken only after the fetch, which may be slow.
    private func refresh(_ old: CalendarSubscription) throws -> CalendarSubscription {
        var new = old
        var feed: CalendarFeed?
        do { feed = try fetch(&new) } catch let error as LibraryError {
            new = old
            new.triedAt = clock.instant
            new.failure = if case .failed(let reason) = error { reason } else { PlanError(error).message }
        }
        try changeSubscriptions { all in
            guard let index = all.firstIndex(where: { $0.url == old.url }) else { return }
            if let feed, !isDryRun { try subscriptionStore.copy(of: new).write(feed.text) }
            all[index] = new
        }
        return new
    }

    /// Returns nil if the copy is still current. Throws `LibraryError` for anything but a whole calendar.
    private func fetch(_ subscription: inout CalendarSubscription) throws -> CalendarFeed? {
        var request = HTTPRequest(subscription.url, sizeLimit: Self.maxFeedBytes, seconds: Self.maxFetchSeconds)
        request.maxRedirects = Self.maxRedirects
        if try subscriptionStore.copy(of: subscription).exists() {
            request.headers["If-None-Match"] = subscription.etag
            request.headers["If-Modified-Since"] = subscription.lastModified
        }
        let response = try request.perform(in: environment)
        subscription.triedAt = clock.instant
        subscription.fetchedAt = clock.instant
        subscription.age = 0
        subscription.failure = nil
        if response.status == 304, !request.headers.isEmpty { return nil }
        guard response.status == 200 else {
            throw LibraryError.failed("the server answered with status \(response.status)")
        }
        let feed: CalendarFeed
        do { feed = try CalendarFeed(response.body.asUTF8, in: clock.importContext(settings: Settings())) } catch {
            throw LibraryError.failed(error.message)
        }
        subscription.etag = response.headers["etag"]
        subscription.lastModified = response.headers["last-modified"]
        subscription.eventCount = feed.eventCount
        return feed
    }

    private static func feedURL(_ typed: String) throws(PlanError) -> String {
        let address = WebAddress(typed)
        let isSecure = ["https", "webcal", "webcals"].contains(address?.scheme)
        guard let address, isSecure || (address.scheme == "http" && address.isLoopback) else {
            throw PlanError(
                "this is not an https or webcal address",
                help: address?.scheme == "http"
                    ? "try it with https, so that nobody else can read the calendar"
                    : "copy the calendar's address in iCal format; a file goes into the plan's calendars folder instead"
            )
        }
        return (isSecure ? "https" : "http") + "://" + address.authority + address.path + address.query
    }

    private static func index(ofCalendar name: String, in all: [CalendarSubscription]) throws(PlanError) -> Int {
        guard let index = all.firstIndex(where: { $0.name.folded == name.oneLine.nfcNormalized.folded }) else {
            throw PlanError(
                "there is no calendar \(name.quoted)",
                help: name.suggestion(from: all.map(\.name), else: .list(.listCalendars)))
        }
        return index
    }

    private func changeSubscriptions<Value>(_ change: (inout [CalendarSubscription]) throws -> Value) throws(PlanError)
        -> Value
    {
        do {
            return try subscriptionStore.listFile.withLock(unless: isDryRun) {
                var all = try subscriptions()
                let value = try change(&all)
                if !isDryRun { try subscriptionStore.write(all) }
                return value
            }
        } catch {
            throw PlanError(reducing: error)
        }
    }
}
