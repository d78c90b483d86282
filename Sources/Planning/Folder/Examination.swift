import PlanModel
import PlanStore
import PlanText
import Platform

/// A page with the stamp that its file had, which is nil if it could not be trusted.
typealias StampedPage = (page: DigestedPage, stamp: FileStamp?)

/// Finds out what one file is now. It is as it was if its stamp is the same, or else if its bytes are.
struct Examination: Sendable {
    enum Subject: Sendable {
        case listed(String)
        /// One in a folder that has not changed, and so was not listed.
        case saved(row: Int)
    }

    /// Most are of saved pages, so the rest are boxed to keep those small.
    enum Finding: Sendable {
        case saved(row: Int)
        /// `isNews` if a newer cache file would have spared the work.
        indirect case page(StampedPage, isNews: Bool)
        case other(String)
        indirect case failure(String, SystemError)
    }

    let store: Store
    let layout: Layout
    let settings: Settings
    let dialect: Dialect
    let trustsStamps: Bool
    let saved: SavedPages?
    /// Those that `saved` does not have as they are.
    let recent: [String: StampedPage]

    func findings(on subjects: [Subject]) -> [Finding] {
        subjects.inShares { subjects in
            var stamper = Stamper(root: store.root)
            return subjects.map { examine($0, with: &stamper) }
        }
    }

    private func examine(_ subject: Subject, with stamper: inout Stamper) -> Finding {
        switch subject {
        case .saved(let row):
            let stamp = saved?.volume.withPath(inRow: row) { stamper.stamp(of: $0) }
            if let stamp, stamp == saved?.stamps[row] { return .saved(row: row) }
            return examine(saved?.volume[row].path ?? "", row: row, with: &stamper)
        case .listed(let path): return examine(path, row: saved?.row(of: path), with: &stamper)
        }
    }

    private func examine(_ path: String, row: Int?, with stamper: inout Stamper) -> Finding {
        let known = recent[path]
        guard row != nil || known != nil || layout.file(at: path, settings: settings) != nil else {
            return .other(path)
        }
        // The stamp is taken first, so that a write during the reading makes it an old one.
        let stamp = stamper.stamp(of: path)
        let earlier: StampedPage? = known ?? row.flatMap { row in saved.map { ($0.volume[row], $0.stamps[row]) } }
        var unchanged: Finding? { known.map { .page($0, isNews: false) } ?? row.map(Finding.saved) }
        if trustsStamps, let stamp, stamp == earlier?.stamp, let unchanged { return unchanged }
        do {
            guard let file = earlier?.page.file ?? layout.file(at: path, settings: settings),
                let bytes = try store.read(path, limit: ReadingLimits.markdownBytes)
            else { return .other(path) }
            guard let earlier, earlier.page.bytes == bytes[...], let unchanged else {
                // A long file that has just changed is likely to be the one that changes next.
                let page = Page(file: file, text: TextFile(bytes: bytes), dialect: dialect)
                return .page(
                    (DigestedPage(page, keepsWhole: earlier != nil && bytes.count > 64 << 10), stamp), isNews: true)
            }
            return stamp == nil || stamp == earlier.stamp ? unchanged : .page((earlier.page, stamp), isNews: true)
        } catch { return .failure(path, error) }
    }
}
