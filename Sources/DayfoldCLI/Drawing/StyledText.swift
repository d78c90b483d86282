import DayfoldModel
import DayfoldSupport

/// Styled text for one line of the terminal. Control characters in the text are replaced, so a file cannot send
/// escape sequences to the terminal.
struct StyledText: ExpressibleByStringInterpolation {
    private static let typicalSpanCount = 8

    private var spans: [(text: String, style: Style)] = []

    init(stringLiteral text: String) {
        self = .plain(text)
    }

    private init(spans: [(text: String, style: Style)]) {
        self.spans = spans
    }

    static func plain(_ text: String) -> StyledText { styled(text, .plain) }
    static func bold(_ text: String) -> StyledText { styled(text, .bold) }
    static func dim(_ text: String) -> StyledText { styled(text, .dim) }
    static func spaces(_ count: Int) -> StyledText { plain(String(repeating: " ", count: max(0, count))) }

    static func styled(_ text: String, _ style: Style) -> StyledText {
        guard text.utf8.contains(where: { $0 < 0x20 || $0 >= 0x7F }), text.unicodeScalars.contains(where: \.isControl)
        else {
            return StyledText(spans: text.isEmpty ? [] : [(text, style)])
        }
        let safe = text.unicodeScalars.map { scalar -> Unicode.Scalar in
            if scalar == "\t" { return " " }
            return scalar.isControl ? "\u{FFFD}" : scalar
        }
        return StyledText(spans: [(String(String.UnicodeScalarView(safe)), style)])
    }

    static func + (left: consuming StyledText, right: StyledText) -> StyledText {
        // Room for a typical line saves growing the array in each step of a chain.
        if left.spans.count == 1 { left.spans.reserveCapacity(typicalSpanCount) }
        left.spans += right.spans
        return left
    }

    static func += (left: inout StyledText, right: StyledText) { left.spans += right.spans }

    var isEmpty: Bool { spans.isEmpty }

    /// The width in terminal columns.
    var width: Int {
        spans.reduce(0) { total, span in
            // Finding the characters of a string is slow, and ASCII and the blocks of a bar take one column each.
            let scalars = span.text.unicodeScalars
            let isNarrow = span.text.utf8.allSatisfy { $0 < 0x80 } || scalars.allSatisfy { $0 == "█" }
            return isNarrow ? total + scalars.count : span.text.reduce(total) { $0 + $1.terminalWidth }
        }
    }

    func padded(to width: Int) -> StyledText { self + .spaces(width - self.width) }

    func paddedAtStart(to width: Int) -> StyledText { .spaces(width - self.width) + self }

    /// Returns a line of exactly this width, with `right` at its end. That is left out if it would take more than half of a
    /// line that is too narrow for both.
    static func justified(_ left: StyledText, _ right: StyledText, width: Int) -> StyledText {
        let end = left.width + right.width < width || right.width <= width / 2 ? right : ""
        return left.truncated(to: width - end.width - 1).padded(to: width - end.width) + end
    }

    func restyled(_ style: Style) -> StyledText { StyledText(spans: [(spans.map(\.text).joined(), style)]) }

    /// Cuts the text and ends it with an ellipsis, if it is too wide.
    func truncated(to width: Int) -> StyledText {
        self.width > width ? StyledText(Self.prefix(of: cells[...], fitting: width - 1)) + "…" : self
    }

    /// Breaks the text into lines at spaces, or within a word that is too wide by itself.
    func wrapped(to width: Int) -> [StyledText] {
        guard self.width > width else { return [self] }
        var lines: [StyledText] = []
        var rest = cells[...]
        while !rest.isEmpty {
            var end = max(Self.prefix(of: rest, fitting: width).endIndex, rest.startIndex + 1)
            if end < rest.endIndex, let space = rest[...end].lastIndex(where: \.allowsBreak), space > rest.startIndex {
                end = space
            }
            var line = rest[..<end]
            while line.last?.allowsBreak == true { line.removeLast() }
            lines.append(StyledText(line))
            rest = rest[end...].drop(while: \.allowsBreak)
        }
        return lines
    }

    func rendered(colors: ColorDepth) -> String {
        var text = ""
        render(into: &text, colors: colors)
        return text
    }

    func render(into text: inout String, colors: ColorDepth) {
        for span in spans { text += span.style.apply(to: span.text, depth: colors) }
    }

    /// Renders a line that starts in the first column. Terminals disagree on the width of many characters, so the cursor is
    /// put in its column again after each that is not ASCII.
    func renderedAtFixedColumns(colors: ColorDepth) -> String {
        var column = 0
        return spans.map { span in
            var text = ""
            for character in span.text where character.terminalWidth > 0 {
                column += character.terminalWidth
                text += character.isASCII ? String(character) : "\(character)\u{1B}[\(column + 1)G"
            }
            return span.style.apply(to: text, depth: colors)
        }.joined()
    }

    private struct Cell {
        let character: Character
        let style: Style

        /// Whether a line may break here. A pill is never broken at its spaces.
        var allowsBreak: Bool { character == " " && !style.isPill }
    }

    private var cells: [Cell] { spans.flatMap { span in span.text.map { Cell(character: $0, style: span.style) } } }

    private static func prefix(of cells: ArraySlice<Cell>, fitting width: Int) -> ArraySlice<Cell> {
        var usedWidth = 0
        return cells.prefix { cell in
            usedWidth += cell.character.terminalWidth
            return usedWidth <= width
        }
    }

    private init(_ cells: ArraySlice<Cell>) {
        for cell in cells {
            if spans.last?.style == cell.style {
                spans[spans.count - 1].text.append(cell.character)
            } else {
                spans.append((String(cell.character), cell.style))
            }
        }
    }
}

extension Sequence<StyledText> {
    /// Joins the elements that are not empty.
    func joined(by separator: StyledText) -> StyledText {
        reduce(into: "") { result, text in
            guard !text.isEmpty else { return }
            if result.isEmpty {
                result = text
                return
            }
            result += separator
            result += text
        }
    }
}
