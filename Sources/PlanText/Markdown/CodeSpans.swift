import PlanModel

/// Walks through one line, taking what is in backticks as a whole.
struct CodeSpans {
    /// Longer runs of backticks are plain text.
    private static let longestRun = 8

    /// The runs that are known to have no closer, as bits. It keeps the search linear.
    private var unclosed = 0

    /// Moves past one byte, or past a whole code span.
    mutating func step(_ cursor: inout Cursor) {
        if cursor.take("\\`") { return }
        let run = cursor.take { $0.isOne(of: "`") }.count
        guard run > 0 else {
            cursor.index += 1
            return
        }
        guard run <= Self.longestRun, unclosed & 1 << run == 0 else { return }
        var search = cursor
        while !search.isAtEnd {
            search.take { !$0.isOne(of: "`") }
            if search.take(while: { $0.isOne(of: "`") }).count == run {
                cursor.index = search.index
                return
            }
        }
        unclosed |= 1 << run
    }

    /// A word runs on through any code span that starts in it.
    mutating func skipWord(_ cursor: inout Cursor) {
        while !cursor.isAtWordEnd { step(&cursor) }
    }
}
