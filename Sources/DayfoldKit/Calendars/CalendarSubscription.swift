import DayfoldModel
import DayfoldStore
import DayfoldSupport

/// A read-only calendar that is fetched from a URL. The URL is often a secret, so it and the copy stay on this device.
package struct CalendarSubscription: Sendable {
    package internal(set) var name: String
    let url: String
    /// The validators of the copy, with which the server can answer that nothing has changed.
    var etag: String?
    var lastModified: String?
    /// When the copy was last known to be current, and when that was last tried, in seconds since 1970.
    var fetchedAt = 0
    var triedAt = 0
    package internal(set) var eventCount = 0
    /// Why the last try failed, if it did.
    package internal(set) var failure: String?
    /// The seconds since `fetchedAt`, as of when the subscription was read.
    var age = 0

    /// The server's name, which is all of the URL that Dayfold ever shows.
    package var host: String { WebAddress(url)?.host ?? "" }

    /// Text such as `3 hours ago`.
    package var ageText: String {
        let units = [(86400, "day"), (3600, "hour"), (60, "minute")]
        return units.first { age >= $0.0 }.map { (age / $0.0).counting($0.1) + " ago" } ?? "just now"
    }

    package var failureText: String? {
        failure.map {
            "the calendar \(name.quoted) could not be refreshed: \($0). Dayfold keeps the copy that it fetched \(ageText)"
        }
    }

    /// A laptop is often offline for a while, so a failed fetch is worth a warning only after some hours.
    var staleWarning: String? {
        let hours = age / 3600
        if hours >= 6, let failureText { return failureText }
        return hours >= 48 ? "the calendar \(name.quoted) was fetched \(ageText)" : nil
    }
}

extension CalendarSubscription: JSONValue {
    package var json: JSON {
        JSON(["name": name, "host": host, "events": eventCount, "age": age, "error": failure])
    }
}

/// The subscriptions of one plan, and their last good copies.
struct SubscriptionStore {
    let listFile: DeviceFile
    private let folder: DeviceFolder

    init(in store: FileStore) {
        folder = store.deviceFolder(named: "calendars")
        listFile = folder["subscriptions.json"]
    }

    func copy(of subscription: CalendarSubscription) -> DeviceFile {
        folder[String(TaskID.hash(subscription.url), radix: 36) + ".ics"]
    }

    func read(at instant: Int) throws(SystemError) -> [CalendarSubscription] {
        (try listFile.readJSON()?.items ?? []).compactMap { node in
            guard let name = node["name"]?.text, let url = node["url"]?.text else { return nil }
            let fetchedAt = node["fetched"]?.instant ?? 0
            return CalendarSubscription(
                name: name, url: url, etag: node["etag"]?.text, lastModified: node["last_modified"]?.text,
                fetchedAt: fetchedAt, triedAt: node["tried"]?.instant ?? 0, eventCount: node["events"]?.integer ?? 0,
                failure: node["error"]?.text, age: max(0, instant - fetchedAt))
        }
    }

    func write(_ subscriptions: [CalendarSubscription]) throws(SystemError) {
        let items = subscriptions.map {
            JSON([
                "name": $0.name, "url": $0.url, "etag": $0.etag, "last_modified": $0.lastModified,
                "fetched": $0.fetchedAt,
                "tried": $0.triedAt, "events": $0.eventCount, "error": $0.failure,
            ])
        }
        try listFile.write(items.json)
    }
}
