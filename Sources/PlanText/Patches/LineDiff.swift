/// The runs of lines that differ between two texts.
struct LineDiff {
    struct Hunk {
        let old: Range<Int>
        let new: Range<Int>
    }

    /// The exact search takes time and room by the square of the differences. Past this many, all is one hunk.
    private static let differencesSearched = 2000

    private(set) var hunks: [Hunk] = []

    init(from old: [[UInt8]], to new: [[UInt8]]) {
        let start = zip(old, new).prefix { $0 == $1 }.count
        let tail = zip(old[start...].reversed(), new[start...].reversed()).prefix { $0 == $1 }.count
        let (oldEnd, newEnd) = (old.count - tail, new.count - tail)
        guard start < oldEnd || start < newEnd else { return }
        // Pairs of neighbours also count lines that only changed places.
        var differences = Tally((start..<oldEnd).map { old[$0..<min($0 + 2, oldEnd)] })
        differences.add((start..<newEnd).map { new[$0..<min($0 + 2, newEnd)] }, times: -1)
        guard differences.size <= Self.differencesSearched else {
            hunks = [Hunk(old: start..<oldEnd, new: start..<newEnd)]
            return
        }
        var (removed, inserted) = (Set<Int>(), Set<Int>())
        for step in new[start..<newEnd].difference(from: old[start..<oldEnd]) {
            switch step {
            case .remove(let offset, _, _): removed.insert(start + offset)
            case .insert(let offset, _, _): inserted.insert(start + offset)
            }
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
