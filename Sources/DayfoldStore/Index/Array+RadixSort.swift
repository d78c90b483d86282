extension Array where Element: BitwiseCopyable {
    /// A stable sort, which on thousands of elements takes a fraction of the time of `sorted`.
    ///
    /// A radix sort orders the elements by the top three bytes of their keys. That leaves runs which are short or already
    /// in order, and `sort` finishes those.
    func radixSorted(by key: (Element) -> UInt64) -> [Element] {
        let digitWidth: UInt64 = 12
        let lowestBit = 64 - 2 * digitWidth
        guard count >> digitWidth > 0 else { return sorted { key($0) < key($1) } }
        var result = countingSorted(bucketCount: 1 << digitWidth) { key($0) >> lowestBit & (1 << digitWidth - 1) }
            .countingSorted(bucketCount: 1 << digitWidth) { key($0) >> (lowestBit + digitWidth) }
        result.withUnsafeMutableBufferPointer { elements in
            var start = 0
            var isRunInOrder = true
            for end in 1...elements.count {
                if end < elements.count, key(elements[end]) >> lowestBit == key(elements[start]) >> lowestBit {
                    isRunInOrder = isRunInOrder && key(elements[end - 1]) <= key(elements[end])
                    continue
                }
                var run = UnsafeMutableBufferPointer(rebasing: elements[start..<end])
                if !isRunInOrder { run.sort { key($0) < key($1) } }
                start = end
                isRunInOrder = true
            }
        }
        return result
    }

    /// Sorts stably by a number that is below `bucketCount`.
    @inline(__always) private func countingSorted(bucketCount: Int, by bucket: (Element) -> UInt64) -> [Element] {
        var starts = [Int](repeating: 0, count: bucketCount + 1)
        for element in self { starts[Int(bucket(element)) + 1] += 1 }
        for index in 1..<bucketCount { starts[index] += starts[index - 1] }
        return [Element](unsafeUninitializedCapacity: count) { sorted, sortedCount in
            for element in self {
                let index = Int(bucket(element))
                sorted.initializeElement(at: starts[index], to: element)
                starts[index] += 1
            }
            sortedCount = count
        }
    }
}
