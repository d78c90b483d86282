/// How the page looks.
package enum Theme: String, Keyword, Sendable {
    case system, light, dark
    case highContrast = "high-contrast"

    package static let noun = "theme"
    package static let synonyms: [String: Theme] = ["auto": .system, "highcontrast": .highContrast]
}
