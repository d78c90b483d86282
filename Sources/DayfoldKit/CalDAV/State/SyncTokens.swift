import DayfoldModel
import DayfoldStore
import DayfoldSupport

/// The names and ETags of a collection's resources at one time.
struct CollectionListing {
    let etags: [String: String]
    /// A hash of the listing. It is the collection's sync token, so a token can never stand for the wrong listing.
    let token: String
    fileprivate let lines: [String]

    init(_ etags: [String: String]) {
        self.etags = etags
        lines = etags.map { "\($1) \($0)" }.sorted { $0.utf8.lexicographicallyPrecedes($1.utf8) }
        token = String(TaskID.hash(lines.joined(separator: "\n")), radix: 36)
    }
}

/// Remembers the listings whose tokens apps have been given, so that they can ask what has changed since.
struct SyncTokens {
    /// An app with an older token has to list the collection again.
    private static let keptPerCollection = 30

    private let store: FileStore

    init(in store: FileStore) {
        self.store = store
    }

    func remember(_ listing: CollectionListing, of collection: String) throws(SystemError) {
        let folder = folder(of: collection)
        guard try !folder[listing.token].exists() else { return }
        // The first line keeps the file of an empty collection from being removed.
        try folder[listing.token].write(lines: [listing.token] + listing.lines)
        try folder.removeOldest(keeping: Self.keptPerCollection)
    }

    /// Returns nil if the token is unknown, or its file is damaged.
    func listing(withToken token: String, of collection: String) throws(SystemError) -> CollectionListing? {
        guard UInt64(token, radix: 36) != nil else { return nil }
        let pairs = try folder(of: collection)[token].readLines().dropFirst().map { line in
            let etag = line.utf8.prefix { $0 != .space }
            return (
                String(decoding: line.utf8.dropFirst(etag.count + 1), as: UTF8.self),
                String(decoding: etag, as: UTF8.self)
            )
        }
        let listing = CollectionListing(Dictionary(pairs) { first, _ in first })
        return listing.token == token ? listing : nil
    }

    private func folder(of collection: String) -> DeviceFolder {
        store.deviceFolder(named: "caldav/tokens/" + String(TaskID.hash(collection), radix: 36))
    }
}
