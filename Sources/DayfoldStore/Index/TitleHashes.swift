/// A set of `LineSummary.titleHash` values. It is asked about every line of a plan, and mostly answers no, so a table of
/// the hashes' low bits comes before the slower `Set`.
struct TitleHashes {
    private static var tableSize: Int { 8192 }

    private let hashes: Set<UInt32>
    private var hasLowBits = [Bool](repeating: false, count: tableSize)

    init(_ hashes: some Sequence<UInt32>) {
        self.hashes = Set(hashes)
        for hash in self.hashes { hasLowBits[Int(hash) % Self.tableSize] = true }
    }

    var isEmpty: Bool { hashes.isEmpty }

    func contains(_ hash: UInt32) -> Bool { hasLowBits[Int(hash) % Self.tableSize] && hashes.contains(hash) }
}
