import DayfoldModel
import DayfoldStore
import DayfoldSystem
import Foundation
import TestSupport
import Testing

@Suite struct JournalTests {
    private let scratch: Scratch
    private let store: FileStore

    init() throws {
        scratch = try Scratch(["plan/a.md": "a"])
        // `FaultyFiles` does not flush folders, which makes these tests faster.
        store = FileStore(
            root: scratch.path + "/plan", stateHome: scratch.path + "/state", files: FaultyFiles { _, _ in })
    }

    private func change(to new: [UInt8]) throws -> ChangeSet {
        let file = FileChange(path: "a.md", old: try store.read("a.md", limit: 1 << 30), new: new)
        let change = ChangeSet(label: "a label\nof two lines", instant: -1, undoes: [3, 1], files: [file])
        _ = try store.withLock(rebase: { _, _ in nil }, { try $0.commit(change) })
        return change
    }

    private func record(_ number: Int) throws -> (path: String, bytes: [UInt8]) {
        let path = try #require(scratch.bytes().keys.first { $0.hasSuffix("history/\(number)") })
        return (
            scratch.path + "/" + path, try #require(try LocalFiles().read(scratch.path + "/" + path, limit: 1 << 30))
        )
    }

    @Test func anyChangeRoundTripsThroughTheJournal() throws {
        var random = SeedableRandomGenerator(seed: 1)
        var bytes = [UInt8](repeating: 10, count: 40)
        for number in 1...60 {
            // With so few kinds of byte, the shared start and the shared end could often overlap.
            let start = Int.random(in: 1...bytes.count, using: &random)
            let end = min(bytes.count, start + .random(in: 0...20, using: &random))
            let kinds: [UInt8] = number % 5 == 0 ? [10, 49] : [10]
            let added = (0..<Int.random(in: 0...24, using: &random)).compactMap { _ in
                kinds.randomElement(using: &random)
            }
            bytes.replaceSubrange(start..<end, with: added)
            #expect(try change(to: bytes) == store.journal.change(numbered: number))
        }
    }

    @Test func aSmallEditStoresALargeFileOnlyOnce() throws {
        let half = [UInt8](repeating: 97, count: 50_000)
        _ = try change(to: half + half)
        _ = try change(to: half + [98] + half)
        #expect(try record(2).bytes.count < 101_000)
    }

    @Test func recentChangesStayWithinTheirBounds() throws {
        let changes = try (1...3).map { try change(to: [UInt8](repeating: $0, count: 1000)) }
        #expect(store.journal.recentChanges(count: 10, bytes: 1 << 20) == changes)
        #expect(store.journal.recentChanges(count: 2, bytes: 1 << 20) == Array(changes.suffix(2)))
        #expect(store.journal.recentChanges(count: 10, bytes: 3000) == [changes[2]])
    }

    @Test func damageToAnyByteIsNoticed() throws {
        _ = try change(to: Array("the new text".utf8))
        let (path, whole) = try record(1)
        for index in whole.indices {
            var flipped = whole
            flipped[index] ^= 0x80
            for damaged in [flipped, Array(whole[..<index])] {
                try Data(damaged).write(to: URL(filePath: path))
                #expect(try store.journal.change(numbered: 1) == nil, "byte \(index)")
            }
        }
    }
}
