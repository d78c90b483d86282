import DayfoldSupport

/// Collects the lines for one stream, and lays them out to its width.
/// A pipe has no width, so its lines are not wrapped and other programs can read them.
struct TerminalCanvas {
    private let stream: ProcessEnvironment.Stream?
    private let width: Int?
    let colors: ColorDepth
    /// The number of lines on the screen. If that is not known, as for a pipe, it is that of a classic terminal.
    let height: Int
    /// Whether a line that is too wide is cut, and not wrapped.
    var truncatesLines = false
    private var text = ""
    /// A canvas without a stream collects its lines here, before they are rendered.
    private var styledLines: [StyledText]?

    private static let minWidth = 20
    private static let defaultHeight = 24
    /// On a wider line, right-aligned text would be too far from the text that it belongs to.
    private static let maxLayoutWidth = 80
    /// Wrapped text needs this many columns, which is room for a few words.
    private static let minWrapWidth = 12

    init(_ stream: ProcessEnvironment.Stream, environment: ProcessEnvironment) {
        self.stream = stream
        width = (environment.requestedSize("COLUMNS") ?? stream.columns).map { max($0, Self.minWidth) }
        height = environment.requestedSize("LINES") ?? stream.rows ?? Self.defaultHeight
        colors = stream.columns == nil ? .none : environment.terminalColorDepth
    }

    private init(width: Int, colors: ColorDepth) {
        stream = nil
        self.width = max(width, Self.minWidth)
        height = Self.defaultHeight
        self.colors = colors
        styledLines = []
    }

    /// Returns what `draw` draws, for a part of the screen.
    static func lines(width: Int, colors: ColorDepth, _ draw: (inout TerminalCanvas) -> Void) -> [StyledText] {
        var canvas = TerminalCanvas(width: width, colors: colors)
        draw(&canvas)
        return canvas.styledLines ?? []
    }

    /// The column at which right-aligned text ends.
    var layoutWidth: Int { min(width ?? .max, Self.maxLayoutWidth) }

    /// Whether the terminal is so narrow that a name and its details need separate lines.
    var isNarrowTerminal: Bool { layoutWidth < 60 }

    /// The number of lines that have been collected.
    var lineCount: Int { text.utf8.count { $0 == UInt8(ascii: "\n") } }

    /// Writes the collected lines to the stream, and returns whether that succeeded.
    @discardableResult
    mutating func flush() -> Bool {
        defer { text = "" }
        return text.isEmpty || stream?.write(text) == true
    }

    /// Adds text without replacing control characters. Use it only for text that is already safe, such as JSON.
    mutating func verbatim(_ lines: String) {
        text += lines + "\n"
    }

    mutating func unwrappedLine(_ line: StyledText) {
        guard styledLines == nil else {
            styledLines?.append(line)
            return
        }
        line.render(into: &text, colors: colors)
        text += "\n"
    }

    /// Adds a line of a file, without wrapping it or replacing its tabs.
    mutating func sourceLine(_ line: String, in style: Style = .plain) {
        let parts = line.split(separator: "\t", omittingEmptySubsequences: false)
        verbatim(parts.map { StyledText.styled(String($0), style).rendered(colors: colors) }.joined(separator: "\t"))
    }

    /// Adds a blank line, unless the canvas is empty or already ends with one.
    mutating func blankLine() {
        if !text.isEmpty, !text.hasSuffix("\n\n") { text += "\n" }
        if styledLines?.last?.isEmpty == false { styledLines?.append("") }
    }

    /// Adds `lead` and `body`, which wraps with a hanging indent. Without enough room, `body` starts a new line.
    mutating func line(_ body: StyledText, after lead: StyledText = "") {
        guard let width, lead.width + body.width > width else { return unwrappedLine(lead + body) }
        if truncatesLines { return unwrappedLine((lead + body).truncated(to: width)) }
        guard width - lead.width >= Self.minWrapWidth else {
            for line in lead.wrapped(to: width) { unwrappedLine(line) }
            return line(body, after: "    ")
        }
        for (index, line) in body.wrapped(to: width - lead.width).enumerated() {
            unwrappedLine((index == 0 ? lead : .spaces(lead.width)) + line)
        }
    }

    /// Adds `left`, with the first of `alternatives` that fits at the right edge.
    /// If none of them fits, the last one goes on the next line.
    mutating func justifiedLine(_ left: StyledText, _ alternatives: StyledText...) {
        if let right = alternatives.first(where: { left.width + 2 + $0.width <= layoutWidth }) {
            return unwrappedLine(right.isEmpty ? left : left.padded(to: layoutWidth - right.width) + right)
        }
        line(left)
        if let last = alternatives.last, !last.isEmpty { line(last, after: "  ") }
    }

    /// Adds items side by side after a label, and breaks lines between the items.
    mutating func flow(_ items: [StyledText], after label: StyledText) {
        let maxWidth = width ?? layoutWidth
        var lead = label
        var row: StyledText = ""
        for item in items {
            if !row.isEmpty, label.width + row.width + 3 + item.width > maxWidth {
                line(row, after: lead)
                lead = .spaces(label.width)
                row = ""
            }
            row = [row, item].joined(by: "   ")
        }
        if !row.isEmpty { line(row, after: lead) }
    }

    /// Adds aligned columns. The column at index `flexible` shrinks to make room, and the last column wraps.
    /// A cell that is too wide for its column ends its line, and the rest of the row follows on the next line.
    mutating func table(_ rows: [[StyledText]], flexible: Int? = nil, indent: Int = 2) {
        let widths = columnWidths(of: rows, flexible: flexible, indent: indent)
        for row in rows {
            guard let last = row.lastIndex(where: { !$0.isEmpty }) else { continue }
            var lead = StyledText.spaces(indent)
            for column in 0..<last where widths[column] > 0 {
                if row[column].width <= widths[column] {
                    lead = lead + row[column].padded(to: widths[column] + 2)
                } else {
                    line(row[column], after: lead)
                    lead = .spaces(lead.width + widths[column] + 2)
                }
            }
            line(row[last], after: lead)
        }
    }

    /// Adds aligned columns with one line to a row, by cutting the cells of the column at index `flexible`. If that would
    /// leave too little of them, the later columns go on a line of their own.
    mutating func fittedTable(_ rows: [[StyledText]], flexible: Int) {
        let widths = columnWidths(of: rows, flexible: nil, indent: 2)
        let excess = widths.filter { $0 > 0 }.reduce(0) { $0 + $1 + 2 } - (width ?? .max)
        guard excess > 0 else { return table(rows) }
        guard widths[flexible] - excess >= Self.minWrapWidth else {
            for row in rows {
                let lead = (0..<flexible).reduce(StyledText.spaces(2)) { $0 + row[$1].padded(to: widths[$1] + 1) }
                line(row[flexible], after: lead)
                line(Array(row[(flexible + 1)...]).joined(by: .dim(" · ")), after: .spaces(lead.width))
            }
            return
        }
        table(
            rows.map { row in row.indices.map { $0 == flexible ? row[$0].truncated(to: widths[$0] - excess) : row[$0] }
            })
    }

    private func columnWidths(of rows: [[StyledText]], flexible: Int?, indent: Int) -> [Int] {
        var widths = (rows.first ?? []).indices.map { column in rows.map { $0[column].width }.max() ?? 0 }
        guard let flexible, let width, let lastWidth = widths.last else { return widths }
        widths[widths.count - 1] = min(lastWidth, Self.minWrapWidth)
        let tableWidth = indent + widths.filter { $0 > 0 }.reduce(0) { $0 + $1 + 2 } - 2
        let narrowest = min(widths[flexible], max(8, width / 4))
        if tableWidth > width { widths[flexible] = max(widths[flexible] - (tableWidth - width), narrowest) }
        return widths
    }

    /// Returns text such as `███░░░░░░░ 3 of 9 done`, which is empty if there are no tasks.
    static func progress(done: Int, total: Int, withBar: Bool = true) -> StyledText {
        guard total > 0 else { return "" }
        let filled = done == 0 ? 0 : max(1, done * 10 / total)
        let bar =
            .styled(String(repeating: "█", count: filled), .good) + .dim(String(repeating: "░", count: 10 - filled))
            + " "
        return (withBar ? bar : "") + "\(done) of \(total) done"
    }
}

extension ProcessEnvironment {
    fileprivate func requestedSize(_ name: String) -> Int? {
        guard let text = variable(name), let size = UInt16(text), size > 0 else { return nil }
        return Int(size)
    }

    var terminalColorDepth: ColorDepth {
        if nonEmptyVariable("NO_COLOR") != nil || variable("TERM") == "dumb" { return .none }
        return ["truecolor", "24bit"].contains(variable("COLORTERM")) ? .full : .palette
    }
}
