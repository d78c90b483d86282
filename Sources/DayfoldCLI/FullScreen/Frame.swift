import DayfoldSupport

struct ClickTarget {
    fileprivate(set) var row: Int
    let columns: Range<Int>
    let action: () throws -> Void
}

/// The lines of the screen from the top, with what a click on them does.
struct Frame {
    let width: Int
    private(set) var lines: [StyledText] = []
    private(set) var clickTargets: [ClickTarget] = []
    /// The cursor is hidden if this is nil.
    var cursor: (row: Int, column: Int)?

    init(width: Int) {
        self.width = width
    }

    mutating func add(_ line: StyledText) { lines.append(line.truncated(to: width)) }

    /// Makes some columns of the next line a target. A later target covers an earlier one.
    mutating func onClick(columns: Range<Int>, _ action: @escaping () throws -> Void) {
        clickTargets.append(ClickTarget(row: lines.count, columns: columns, action: action))
    }

    mutating func append(_ other: Frame) {
        clickTargets += other.clickTargets.map {
            ClickTarget(row: $0.row + lines.count, columns: $0.columns, action: $0.action)
        }
        cursor = other.cursor.map { ($0.row + lines.count, $0.column) }
        lines += other.lines
    }
}

/// Remembers what the terminal shows, so that only the lines that differ are written.
struct FramePainter {
    private var shownLines: [String] = []
    private var shownCursor = ""

    /// Returns the escape sequences and the text that turn the last frame into this one.
    mutating func changes(toShow frame: Frame, colors: ColorDepth) -> String {
        let hideCursor = "\u{1B}[?25l"
        let lines = frame.lines.map { $0.renderedAtFixedColumns(colors: colors) }
        let cursor = frame.cursor.map { "\u{1B}[\($0.row + 1);\($0.column + 1)H\u{1B}[?25h" } ?? hideCursor
        let changed = lines.indices.filter {
            lines.count != shownLines.count || !lines[$0].utf8.elementsEqual(shownLines[$0].utf8)
        }
        guard !changed.isEmpty || cursor != shownCursor else { return "" }
        shownLines = lines
        shownCursor = cursor
        return hideCursor + changed.map { "\u{1B}[\($0 + 1);1H\u{1B}[2K" + lines[$0] }.joined() + cursor
    }
}
