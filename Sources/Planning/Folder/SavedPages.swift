import PlanStore
import PlanText
import Platform

/// The pages that a cache file holds, each with the stamp that its file had.
struct SavedPages: Sendable {
    /// A plan with more than this has no cache.
    private static let mostBytes = 256 << 20

    /// One that held these pages and nothing else. While its stamp stays, it holds the same names.
    fileprivate struct Folder: BitwiseCopyable {
        let stamp: FileStamp
        /// One of its pages.
        let row: Int
    }

    let volume: Volume
    let stamps: [FileStamp]
    /// A hash table of rows by path, at most half full. An empty place has -1.
    private let places: [Int32]
    private let folders: [String: (number: Int32, stamp: FileStamp)]
    /// For each row, the number of its folder, or -1.
    private let homes: [Int32]

    /// What a cache file holds.
    struct Contents: Sendable {
        /// All that decided how its files were read, apart from their paths and bytes.
        var terms: [UInt8] = []
        fileprivate var stamps: [FileStamp] = []
        fileprivate var places: [Int32] = []
        fileprivate var folders: [Folder] = []
        fileprivate var homes: [Int32] = []
        fileprivate var tables = PageTables()

        /// Nil unless the file is whole.
        init?(_ cache: CacheFile) {
            guard var file = cache.open(), transfer(through: &file) else { return nil }
        }

        fileprivate init(terms: [UInt8]) { self.terms = terms }

        /// Reads or writes every array, as the file is open for.
        fileprivate mutating func transfer(through file: inout TableFile) -> Bool {
            file.transfer(&terms) && file.transfer(&stamps) && file.transfer(&places) && file.transfer(&folders)
                && file.transfer(&homes) && file.transfer(&tables.rows) && file.transfer(&tables.names)
                && file.transfer(&tables.bytes) && file.transfer(&tables.marks) && file.transfer(&tables.tasks.digests)
                && file.transfer(&tables.tasks.places) && file.transfer(&tables.events.digests)
                && file.transfer(&tables.events.places)
        }
    }

    init(_ contents: Contents, dialect: Dialect) {
        let volume = Volume(contents.tables, dialect: dialect)
        (self.volume, stamps, places, homes) = (volume, contents.stamps, contents.places, contents.homes)
        folders = Dictionary(
            contents.folders.enumerated().map { (FilePath.folder(of: volume[$1.row].path), (Int32($0), $1.stamp)) }
        ) { $1 }
    }

    /// `pages` are best in the plan's order. `sizes` say how many entries some of the `folders` have.
    static func save(
        _ pages: [StampedPage], folders: [String: FileStamp], sizes: [String: Int], to cache: CacheFile, terms: [UInt8]
    ) {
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
        var (whole, homes) = ([Folder](), [Int32](repeating: -1, count: pages.count))
        for (name, rows) in Dictionary(grouping: pages.indices, by: { FilePath.folder(of: pages[$0].page.path) }) {
            // Files with no stamp may be on a disk whose folders have no true one either.
            guard let stamp = folders[name], sizes[name] == rows.count,
                rows.contains(where: { pages[$0].stamp ?? .none != .none })
            else { continue }
            for row in rows { homes[row] = Int32(whole.count) }
            whole.append(Folder(stamp: stamp, row: rows[0]))
        }
        var contents = Contents(terms: terms)
        (contents.stamps, contents.places, contents.folders, contents.homes) = (
            pages.map { $0.stamp ?? .none }, places, whole, homes
        )
        contents.tables = tables
        cache.replace { contents.transfer(through: &$0) }
    }

    func knows(folder: String, by stamp: FileStamp?) -> Bool { stamp != nil && folders[folder]?.stamp == stamp }

    /// Of folders that it knows.
    func rows(in names: [String]) -> [Int] {
        var isWanted = [Bool](repeating: false, count: folders.count)
        for case let folder? in names.map({ folders[$0] }) { isWanted[Int(folder.number)] = true }
        return homes.indices.filter { homes[$0] >= 0 && isWanted[Int(homes[$0])] }
    }

    func row(of path: String) -> Int? {
        var path = path
        return path.withUTF8 { path in
            var place = Self.firstPlace(of: path, among: places.count)
            while places[place] >= 0 {
                if volume.withPath(inRow: Int(places[place]), { $0.elementsEqual(path) }) { return Int(places[place]) }
                place = (place + 1) % places.count
            }
            return nil
        }
    }

    private static func firstPlace(of path: UnsafeBufferPointer<UInt8>, among count: Int) -> Int {
        Int(path.reduce(UInt32(0)) { ($0 ^ UInt32($1)) &* 0x9E37_79B1 }) % count
    }
}
