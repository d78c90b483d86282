import PlanModel
import PlanStore
import PlanText
import Platform

/// Reads a plan's Markdown files, and remembers them for the next reading: in memory, and for later runs on disk.
final class PageCache {
    struct Reading {
        var pages: [DigestedPage] = []
        /// Files that were found and are not pages.
        var others: [String] = []
        var failures: [String: SystemError] = [:]
    }

    /// Writing the file pays once so many pages, or bytes, had to be read without its help. A small plan never has one.
    private static let worthSaving = (pages: 32, bytes: 64 << 10)

    private let file: CacheFile?
    private let program = FileStamp.ofProgram.map { stamp in withUnsafeBytes(of: stamp) { Array($0) } }
    /// All that decides how a file is read, apart from its path and bytes.
    private var terms: [UInt8] = []
    private var loading: Background<SavedPages.Contents?>?
    private var saved: SavedPages?
    private var recent: [String: StampedPage] = [:]
    private var unsaved = (pages: 0, bytes: 0)

    /// The file is loaded while the caller reads the settings.
    init(file: CacheFile?) {
        self.file = program == nil ? nil : file
        guard let file = self.file, file.exists else { return }
        Heap.expectMegabytes()
        loading = Self.load(file)
    }

    private static func load(_ file: CacheFile) -> Background<SavedPages.Contents?> {
        Background { SavedPages.Contents(file) }
    }

    /// `sources` are the bytes that the layout and the dialect come from. Unless it `trustsStamps`, every file is read.
    func read(
        _ store: Store, layout: Layout, settings: Settings, dialect: Dialect, sources: [[UInt8]], trustsStamps: Bool
    ) -> Reading {
        let terms = ([program ?? []] + sources).flatMap { "\($0.count):".utf8 + $0 }
        if terms != self.terms {
            let contents = loading?.take() ?? file.flatMap(SavedPages.Contents.init)
            (self.terms, recent) = (terms, [:])
            saved = contents.flatMap { $0.terms == terms ? SavedPages($0, dialect: dialect) : nil }
        }

        var stamper = Stamper(root: store.root)
        var folderStamps: [String: FileStamp] = [:]
        let walk = layout.scan(store, settings: settings) { folder in
            folderStamps[folder] = stamper.stamp(of: folder)
            return trustsStamps && saved?.knows(folder: folder, by: folderStamps[folder]) == true
        }
        let examination = Examination(
            store: store, layout: layout, settings: settings, dialect: dialect, trustsStamps: trustsStamps,
            saved: saved, recent: recent)
        let subjects =
            (saved?.rows(in: walk.skipped) ?? []).map(Examination.Subject.saved)
            + walk.files.map(Examination.Subject.listed)
        var reading = Reading(failures: walk.failures)
        let rows = take(examination.findings(on: subjects), into: &reading)

        if let file, unsaved.pages >= Self.worthSaving.pages || unsaved.bytes >= Self.worthSaving.bytes {
            let pages = zip(reading.pages, rows.map { saved?.stamps[$0] } + recent.values.map(\.stamp))
            let sizes = walk.sizes.merging(walk.skipped.map { ($0, saved?.rows(in: [$0]).count ?? 0) }) { $1 }
            SavedPages.save(
                pages.sorted { $0.0.rank < $1.0.rank }, folders: folderStamps, sizes: sizes, to: file, terms: terms)
            unsaved = (0, 0)
        }
        return reading
    }

    /// The reading gets the saved pages that are current, whose rows are returned, and then the recent ones.
    private func take(_ findings: [Examination.Finding], into reading: inout Reading) -> [Int] {
        var isCurrent = [Bool](repeating: false, count: saved?.stamps.count ?? 0)
        recent = [:]
        for finding in findings {
            switch finding {
            case .saved(let row): isCurrent[row] = true
            case .page(let found, let isNews):
                recent[found.page.path] = found
                if isNews { unsaved = (unsaved.pages + 1, unsaved.bytes + found.page.bytes.count) }
            case .other(let path): reading.others.append(path)
            case .failure(let path, let error): reading.failures[path] = error
            }
        }
        let rows = isCurrent.indices.filter { isCurrent[$0] }
        if let volume = saved?.volume { reading.pages = rows.map { volume[$0] } }
        reading.pages += recent.values.lazy.map(\.page)
        return rows
    }
}
