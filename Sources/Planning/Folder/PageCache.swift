import PlanModel
import PlanStore
import PlanText
import Platform

/// Reads a plan's Markdown files, and remembers them for the next reading: in memory, and for later runs on disk.
///
/// A file is taken as known if its stamp is the same, or else if its bytes are. Any other is parsed.
final class PageCache {
    struct Reading {
        var pages: [DigestedPage] = []
        /// Files that were found and are not pages.
        var others: [String] = []
        var failures: [String: SystemError] = [:]
    }

    /// The stamp is nil if the file had none that could be trusted.
    private typealias Known = (page: DigestedPage, stamp: FileStamp?)

    private enum Finding: Sendable {
        case saved(row: Int)
        case recent
        /// One that a newer cache file would have spared the work for.
        case new(Known)
        case other
        case failure(SystemError)
    }

    /// Writing the file pays once so many pages, or bytes, had to be read without its help. A small plan never has one.
    private static let worthSaving = (pages: 32, bytes: 64 << 10)

    private let file: CacheFile?
    /// All that decides how a file is read, apart from its path and bytes.
    private var terms: [UInt8]?
    private var saved: SavedPages?
    /// Those that `saved` does not have as they are.
    private var recent: [String: Known] = [:]
    private var unsaved = (pages: 0, bytes: 0)

    init(file: CacheFile?) { self.file = file }

    /// `sources` are the bytes that the layout and the dialect come from. Unless it `trustsStamps`, every file is read.
    func read(
        _ store: Store, layout: Layout, settings: Settings, dialect: Dialect, sources: [[UInt8]], trustsStamps: Bool
    ) -> Reading {
        let program = FileStamp.ofProgram.map { stamp in withUnsafeBytes(of: stamp) { Array($0) } }
        let terms = ([program ?? []] + sources).flatMap { "\($0.count):".utf8 + $0 }
        let (file, isStale) = (program == nil ? nil : file, terms != self.terms)
        var scan: (files: [String], failures: [String: SystemError]) = ([], [:])
        if isStale { (self.terms, saved, recent) = (terms, nil, [:]) }
        let mayLoad = isStale && file?.exists == true
        if mayLoad { Heap.expectMegabytes() }
        inParallel(mayLoad ? 2 : 1) { job in
            if job == 0 {
                scan = layout.scan(store, settings: settings)
            } else if let file {
                saved = SavedPages(file, terms: terms, dialect: dialect)
                saved?.volume.parseOpenTasks()
            }
        }
        let findings = scan.files.inShares { [saved, recent] paths in
            var stamper = Stamper(root: store.root)
            return paths.map { path -> Finding in
                let row = saved?.row(of: path)
                let known = recent.isEmpty ? nil : recent[path]
                let found = row == nil && known == nil ? layout.file(at: path, settings: settings) : nil
                guard row != nil || known != nil || found != nil else { return .other }
                // The stamp is taken first, so that a write during the reading makes it an old one.
                let stamp = stamper.stamp(of: path)
                if trustsStamps, let stamp {
                    if let row, stamp == saved?.stamps[row] { return .saved(row: row) }
                    if let known, stamp == known.stamp { return .recent }
                }
                let before: Known? = known ?? row.flatMap { row in saved.map { ($0.volume[row], $0.stamps[row]) } }
                guard let file = found ?? before?.page.file else { return .other }
                return Self.read(
                    file, stamp: stamp, before: before, savedRow: known == nil ? row : nil, from: store,
                    dialect: dialect)
            }
        }
        return gather(findings, of: scan.files, failures: scan.failures, savingTo: file, terms: terms)
    }

    private static func read(
        _ file: PlanFile, stamp: FileStamp?, before: Known?, savedRow: Int?, from store: Store, dialect: Dialect
    ) -> Finding {
        do {
            guard let bytes = try store.read(file.path, limit: ReadingLimits.markdownBytes) else { return .other }
            guard let before, before.page.bytes == bytes[...] else {
                // A long file that has just changed is likely the one that is about to be changed again.
                let page = Page(file: file, text: TextFile(bytes: bytes), dialect: dialect)
                return .new((DigestedPage(page, keepsWhole: before != nil && bytes.count >= worthSaving.bytes), stamp))
            }
            guard stamp == nil || stamp == before.stamp else { return .new((before.page, stamp)) }
            return savedRow.map(Finding.saved) ?? .recent
        } catch { return .failure(error) }
    }

    private func gather(
        _ findings: [Finding], of paths: [String], failures: [String: SystemError], savingTo file: CacheFile?,
        terms: [UInt8]
    ) -> Reading {
        var reading = Reading(failures: failures)
        var isCurrent = [Bool](repeating: false, count: saved?.stamps.count ?? 0)
        var present: [String: Known] = [:]
        for index in paths.indices {
            switch findings[index] {
            case .saved(let row): isCurrent[row] = true
            case .recent: present[paths[index]] = recent[paths[index]]
            case .new(let known):
                present[paths[index]] = known
                unsaved = (unsaved.pages + 1, unsaved.bytes + known.page.bytes.count)
            case .other: reading.others.append(paths[index])
            case .failure(let error): reading.failures[paths[index]] = error
            }
        }
        recent = present
        let rows = isCurrent.indices.filter { isCurrent[$0] }
        if let volume = saved?.volume { reading.pages = rows.map { volume[$0] } }
        reading.pages += recent.values.lazy.map(\.page)
        guard let file, unsaved.pages >= Self.worthSaving.pages || unsaved.bytes >= Self.worthSaving.bytes else {
            return reading
        }
        let all = zip(reading.pages, rows.map { saved?.stamps[$0] } + recent.values.map(\.stamp))
        SavedPages.save(all.sorted { $0.0.rank < $1.0.rank }, to: file, terms: terms)
        unsaved = (0, 0)
        return reading
    }
}
