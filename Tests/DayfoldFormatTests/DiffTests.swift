import DayfoldFormat
import DayfoldModel
import DayfoldSystem
import TestSupport
import Testing

@Suite struct DiffTests {
    @Test func aDiffHasTheFewestChangesAndLeadsFromOldToNew() {
        var random = SeedableRandomGenerator(seed: 4)
        for _ in 0..<500 {
            let old = random.text(from: ["a", "b", "c"], limit: 20)
            let new = random.text(from: ["a", "b", "c"], limit: 20)
            func bytes(_ text: String) -> [UInt8] { text.utf8.flatMap { [$0, 0x0A] } }
            let lines = UnifiedDiff.lines(path: "x", old: bytes(old), new: bytes(new)).dropFirst(2)
            var remaining = old[...]
            var patched = ""
            var consumed = 0
            for line in lines {
                let skipped = line.wholeMatch(of: /@@ -(\d+),.*/).flatMap { Int($0.1) }.map { $0 - 1 - consumed }
                let count = skipped ?? (line.first == "+" ? 0 : 1)
                patched += skipped != nil ? remaining.prefix(count) : line.first == "-" ? "" : line.dropFirst()
                remaining = remaining.dropFirst(count)
                consumed += count
            }
            #expect(patched + remaining == new)
            #expect(lines.count { $0.first == "+" || $0.first == "-" } == new.difference(from: old).count)
        }
    }
}
