import PlanStore
import PlanText
import Platform

/// The pages that a cache file holds, each with the stamp that its file had.
struct SavedPages: Sendable {
    /// A plan with more than this has no cache.
    private static let mostBytes = 256 << 20

    let volume: Volume
    let stamps: [FileStamp]
    /// A hash table of rows by path, at most half full. An empty place has -1.
    private let places: [Int32]

    /// Nil unless the file is whole, and was saved with these `terms`.
    init?(_ cache: CacheFile, terms: [UInt8], dialect: Dialect) {
        var tables = PageTables()
        var (saved, stamps, places) = ([UInt8](), [FileStamp](), [Int32]())
        guard var file = cache.open(), file.read(&saved), saved == terms, file.read(&stamps), file.read(&places),
            file.read(&tables.rows), file.read(&tables.names), file.read(&tables.bytes), file.read(&tables.marks),
            file.read(&tables.tasks.digests),
            file.read(&tables.tasks.places), file.read(&tables.events.digests), file.read(&tables.events.places)
        else { return nil }
        (volume, self.stamps, self.places) = (Volume(tables, dialect: dialect), stamps, places)
    }

    /// `pages` are best in the plan's order.
    static func save(_ pages: [(page: DigestedPage, stamp: FileStamp?)], to cache: CacheFile, terms: [UInt8]) {
        let size = pages.reduce(0) { $0 + $1.page.bytes.count }
        guard size <= mostBytes else { return }
        var (tables, places) = (PageTables(), [Int32](repeating: -1, count: 2 * pages.count + 1))
        tables.bytes.reserveCapacity(size)
        for (row, (page, _)) in pages.enumerated() {
            tables.add(page)
            var path = page.path
            var place = path.withUTF8 { firstPlace(of: $0, among: places.count) }
            while places[place] >= 0 { place = (place + 1) % places.count }
            places[place] = Int32(row)
        }
        cache.replace { file in
            file.append(terms) && file.append(pages.map { $0.stamp ?? .none }) && file.append(places)
                && file.append(tables.rows)
                && file.append(tables.names) && file.append(tables.bytes) && file.append(tables.marks)
                && file.append(tables.tasks.digests)
                && file.append(tables.tasks.places) && file.append(tables.events.digests)
                && file.append(tables.events.places)
        }
    }

    func row(of path: String) -> Int? {
        var path = path
        return path.withUTF8 { path in
            var place = Self.firstPlace(of: path, among: places.count)
            while places[place] >= 0 {
                if volume.hasPath(path, inRow: Int(places[place])) { return Int(places[place]) }
                place = (place + 1) % places.count
            }
            return nil
        }
    }

    private static func firstPlace(of path: UnsafeBufferPointer<UInt8>, among count: Int) -> Int {
        Int(path.reduce(UInt32(0)) { ($0 ^ UInt32($1)) &* 0x9E37_79B1 }) % count
    }
}
