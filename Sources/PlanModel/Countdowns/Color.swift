package struct Color: Hashable, Sendable, CustomStringConvertible {
    /// 0xRRGGBB.
    package let rgb: Int

    package static let blue = Color(rgb: 0x007AFF)
    package static let green = Color(rgb: 0x34C759)
    package static let gray = Color(rgb: 0x8E8E93)

    private static let names: KeyValuePairs<String, Int> = [
        "red": 0xFF3B30, "orange": 0xFF9500, "yellow": 0xFFCC00, "green": green.rgb, "mint": 0x00C7BE, "teal": 0x30B0C7,
        "cyan": 0x32ADE6, "blue": blue.rgb, "indigo": 0x5856D6, "purple": 0xAF52DE, "pink": 0xFF2D55, "brown": 0xA2845E,
        "gray": gray.rgb, "grey": gray.rgb, "black": 0x000000, "white": 0xFFFFFF,
    ]

    /// A name, or three or six hex digits with or without `#`.
    package static func read(_ text: String) throws(Refusal) -> Color {
        if let named = names.first(where: { $0.key == text.folded }) { return Color(rgb: named.value) }
        let digits = text.first == "#" ? String(text.dropFirst()) : text
        let six = digits.count == 3 ? digits.map { "\($0)\($0)" }.joined() : digits
        guard six.count == 6, six.allSatisfy(\.isHexDigit), let rgb = Int(six, radix: 16) else {
            throw Refusal(
                "\(text.quoted) is not a colour",
                help: text.suggestion(
                    from: names.map(\.key), else: "use hex such as #ff9500, or \(names.map(\.key).listed())"))
        }
        return Color(rgb: rgb)
    }

    /// Red, green and blue, from 0 to 255.
    package var channels: [Int] { [rgb >> 16, rgb >> 8 & 0xFF, rgb & 0xFF] }

    /// Whether black text has more contrast on it than white, by WCAG's relative luminance.
    package var takesBlackText: Bool {
        // A cubic that stays within 0.002 of the sRGB curve, which would need `pow`.
        let linear = channels.map { channel in
            let value = Double(channel) / 255
            return value * (value * (value * 0.3053 + 0.6822) + 0.0125)
        }
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] > 0.179
    }

    package var description: String { "#" + String(0x1000000 + rgb, radix: 16).dropFirst() }
}
