extension [Range<Int>] {
    /// The same values as sorted ranges that are not empty, and that neither overlap nor touch.
    package var united: [Range<Int>] {
        var result: [Range<Int>] = []
        for range in sorted(by: { $0.lowerBound < $1.lowerBound }) where !range.isEmpty {
            if let last = result.last, last.upperBound >= range.lowerBound {
                result[result.count - 1] = last.lowerBound..<Swift.max(last.upperBound, range.upperBound)
            } else {
                result.append(range)
            }
        }
        return result
    }

    /// Returns the number of values that are in one of these ranges, and in none of the others.
    package func size(excluding others: [Range<Int>] = []) -> Int {
        united.reduce(0) { total, range in
            let covered = others.filter(range.overlaps).map { $0.clamped(to: range) }.united
            return covered.reduce(total + range.count) { $0 - $1.count }
        }
    }
}
