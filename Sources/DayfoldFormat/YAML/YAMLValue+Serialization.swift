import DayfoldLanguage
import DayfoldModel

extension YAMLValue {
    /// Returns the value as one line of YAML. A scalar keeps `style` if that can represent it, and otherwise gets
    /// double quotes. `inFlow` says whether the result goes inside brackets or braces.
    func serialized(style: YAMLNode.Style = .plain, inFlow: Bool = false) -> String {
        switch self {
        case .list(let items): return "[\(items.map { $0.serialized(inFlow: true) }.joined(separator: ", "))]"
        case .map(let pairs): return "{\(pairs.map { $0.serialized(inFlow: true) }.joined(separator: ", "))}"
        case .text(let text):
            let isPrintable = text.unicodeScalars.allSatisfy(\.isPrintableInYAML)
            if isPrintable, style == .singleQuoted {
                return "'" + text.unicodeScalars.map { $0 == "'" ? "''" : String($0) }.joined() + "'"
            }
            if isPrintable, style != .doubleQuoted, Self.canBePlain(text, inFlow: inFlow) { return text }
            return "\"\(text.unicodeScalars.map(Self.escaped).joined())\""
        }
    }

    private static func canBePlain(_ text: String, inFlow: Bool) -> Bool {
        guard let first = text.utf8.first, first.isLetter || first.isDigit || first >= 0x80 else { return false }
        guard text.utf8.last != .space, text.folded != "null" else { return false }
        return !text.utf8.contains { $0.isOne(of: ":#") || (inFlow && $0.isOne(of: ",[]{}?")) }
    }

    private static func escaped(_ scalar: Unicode.Scalar) -> String {
        if scalar == "\"" || scalar == "\\" { return "\\\(scalar)" }
        if scalar == "\n" { return "\\n" }
        if scalar.isPrintableInYAML { return String(scalar) }
        let fourHexDigits = String(0x10000 + scalar.value, radix: 16).dropFirst()
        return "\\u" + fourHexDigits
    }
}

extension YAMLValue.Pair {
    private static let maxInlineLength = 80
    private static let freeTextKeys = ["title", "name", "unit"]
    /// The keys whose collections are expected to grow.
    private static let multilineKeys = ["phrases", "filters", "templates", "away"]

    /// Whether the value is free text, such as the title `no` or `1984`, that other YAML parsers would not take for a
    /// string.
    private var needsQuotes: Bool {
        guard let text = value.scalar, Self.freeTextKeys.contains(key) else { return false }
        return (try? Bool.parse(text)) != nil || !text.contains(where: \.isLetter)
    }

    func serialized(inFlow: Bool) -> String {
        let valueText = value.serialized(style: needsQuotes ? .doubleQuoted : .plain, inFlow: inFlow)
        return "\(YAMLValue.text(key).serialized(inFlow: inFlow)): \(valueText)"
    }

    /// Returns the pair's lines in a block map. Only a collection that is long or expected to grow gets several.
    func blockLines() -> [String] {
        let inline = serialized(inFlow: false)
        guard Self.multilineKeys.contains(key) || inline.count > Self.maxInlineLength else { return [inline] }
        let keyLine = YAMLValue.text(key).serialized() + ":"
        switch value {
        case .map(let pairs) where !pairs.isEmpty:
            return [keyLine] + pairs.flatMap { $0.blockLines() }.map { "  " + $0 }
        case .list(let items) where !items.isEmpty: return [keyLine] + items.map { "  - " + $0.serialized() }
        default: return [inline]
        }
    }
}

extension Unicode.Scalar {
    /// Whether the scalar can appear unescaped. This excludes what libyaml rejects or treats as a line break, the
    /// private-use characters that `YAMLInput` uses as masks, and the no-break space, which it reads as a space.
    var isPrintableInYAML: Bool {
        switch value {
        case 0..<0x20, 0x7F...0xA0, 0x2028, 0x2029, 0xF8F0...0xF8F3, 0xFEFF, 0xFFFE, 0xFFFF: false
        default: true
        }
    }
}
