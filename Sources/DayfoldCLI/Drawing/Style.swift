import DayfoldModel

/// The colours that a stream can show: none, the 256 of the standard palette, or any 24-bit colour.
enum ColorDepth {
    case none, palette, full
}

/// The colour and weight of terminal text. A style must never carry information that the text itself lacks.
struct Style: Equatable {
    /// Fixed parameters of an SGR escape sequence.
    private var codes = ""
    private var background: Color?
    private var foreground: Color?

    static let plain = Style()
    static let bold = Style(codes: "1")
    static let dim = Style(codes: "2")
    static let finished = Style(codes: "2;9")
    static let good = Style(codes: "32")
    static let bad = Style(codes: "31")
    static let error = Style(codes: "1;31")
    static let warning = Style(codes: "33")
    static let accent = Style(codes: "36")
    /// Reverse video reads well on any background. It is no colour, so `NO_COLOR` keeps it.
    static let selected = Style(codes: "7")

    static func text(_ color: Color) -> Style { Style(foreground: color) }

    /// Returns a style with a coloured background, and black or white text, whichever is easier to read.
    static func pill(_ color: Color, isBold: Bool) -> Style {
        Style(codes: (isBold ? "1;" : "") + (color.prefersBlackText ? "38;5;16" : "38;5;231"), background: color)
    }

    var isPill: Bool { background != nil }

    /// Wraps the text in the escape sequences that turn this style on and off.
    func apply(to text: String, depth: ColorDepth) -> String {
        guard depth != .none || self == .selected, self != .plain else { return text }
        var parameters = codes.isEmpty ? [] : [codes]
        if let foreground { parameters.append("38;" + foreground.sgrParameters(depth)) }
        if let background { parameters.append("48;" + background.sgrParameters(depth)) }
        return "\u{1B}[\(parameters.joined(separator: ";"))m\(text)\u{1B}[0m"
    }
}

extension Color {
    fileprivate func sgrParameters(_ depth: ColorDepth) -> String {
        depth == .palette ? "5;\(paletteIndex)" : "2;" + channels.map(String.init).joined(separator: ";")
    }

    /// The nearest of the 256 colours. From 16 on, they are a cube whose steps are 0, 95, 135, 175, 215 and 255.
    /// From 232 on, they are a ramp of greys.
    private var paletteIndex: Int {
        let lightest = channels.max() ?? 0
        let darkest = channels.min() ?? 0
        if lightest - darkest < 12, (8...238).contains(darkest) { return 232 + (darkest - 8) / 10 }
        let cubeSteps = channels.map { $0 < 48 ? 0 : max(1, ($0 - 35) / 40) }
        return 16 + cubeSteps.reduce(0) { $0 * 6 + $1 }
    }
}
