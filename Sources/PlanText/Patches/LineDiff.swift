/// The runs of lines that differ between two texts.
struct LineDiff {
    struct Hunk {
        let old: Range<Int>
        let new: Range<Int>
    }

    /// The exact search takes time and room by the square of the differences. Past this many, all is one hunk.
    private static let differencesSearched = 1000

    private(set) var hunks: [Hunk] = []

    init(from old: [[UInt8]], to new: [[UInt8]]) {
        let start = zip(old, new).prefix { $0 == $1 }.count
        let tail = zip(old[start...].reversed(), new[start...].reversed()).prefix { $0 == $1 }.count
        let (oldEnd, newEnd) = (old.count - tail, new.count - tail)
        guard start < oldEnd || start < newEnd else { return }
        guard let (removed, inserted) = Self.search(old[start..<oldEnd], new[start..<newEnd]) else {
            hunks = [Hunk(old: start..<oldEnd, new: start..<newEnd)]
            return
        }
        var (left, right) = (start, start)
        while left < oldEnd || right < newEnd {
            let (leftStart, rightStart) = (left, right)
            while removed.contains(left) { left += 1 }
            while inserted.contains(right) { right += 1 }
            if left > leftStart || right > rightStart {
                hunks.append(Hunk(old: leftStart..<left, new: rightStart..<right))
            }
            (left, right) = (left + 1, right + 1)
        }
    }

    /// Myers' search for the fewest lines to remove and insert. The standard library's has no bound on its work.
    private static func search(_ old: ArraySlice<[UInt8]>, _ new: ArraySlice<[UInt8]>) -> (
        removed: Set<Int>, inserted: Set<Int>
    )? {
        // `reach[steps][inserts]` is how far into `old` a path gets with that many steps, of which that many insert.
        var reach: [[Int]] = []
        func isInsert(_ steps: Int, _ inserts: Int) -> Bool {
            inserts == steps || (inserts > 0 && reach[steps - 1][inserts - 1] > reach[steps - 1][inserts])
        }
        for steps in 0...differencesSearched {
            reach.append([])
            for inserts in 0...steps {
                var left =
                    steps == 0
                    ? 0 : isInsert(steps, inserts) ? reach[steps - 1][inserts - 1] : reach[steps - 1][inserts] + 1
                var right = left + 2 * inserts - steps
                while left < old.count, right < new.count, old[old.startIndex + left] == new[new.startIndex + right] {
                    (left, right) = (left + 1, right + 1)
                }
                reach[steps].append(left)
                guard left == old.count, right == new.count else { continue }
                var (removed, inserted, inserts) = (Set<Int>(), Set<Int>(), inserts)
                for step in stride(from: steps, to: 0, by: -1) {
                    if isInsert(step, inserts) {
                        inserts -= 1
                        inserted.insert(new.startIndex + reach[step - 1][inserts] + 2 * inserts - (step - 1))
                    } else {
                        removed.insert(old.startIndex + reach[step - 1][inserts])
                    }
                }
                return (removed, inserted)
            }
        }
        return nil
    }

    /// For each of the old text's lines, where it is in the new one, if it is still there.
    func positions(ofLines count: Int) -> [Int?] {
        var positions: [Int?] = []
        var shift = 0
        for hunk in hunks {
            positions += (positions.count..<hunk.old.lowerBound).map { $0 + shift }
            positions += hunk.old.map { _ in nil }
            shift = hunk.new.upperBound - hunk.old.upperBound
        }
        return positions + (positions.count..<count).map { $0 + shift }
    }
}

extension TextFile {
    var allLines: [[UInt8]] { lines.indices.map { self[$0] } }
}
