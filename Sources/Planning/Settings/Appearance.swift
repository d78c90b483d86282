import PlanModel
import PlanText

package enum Theme: String, Keyword, Sendable {
    case system, light, dark
    case highContrast = "high-contrast"

    package static let noun = "theme"
    package static let synonyms: [String: Theme] = ["auto": .system, "highcontrast": .highContrast]
}

/// The settings that only the page uses. A value that cannot be read counts as the default.
package struct Appearance: Sendable {
    package let theme: Theme
    package let sounds: Bool

    package init(_ plan: Plan) {
        theme = plan.settingsFile.text(of: "theme").flatMap(Theme.init(word:)) ?? .system
        sounds = plan.settingsFile.text(of: "sounds").flatMap { try? Bool.read($0) } ?? false
    }
}

extension Draft {
    /// Like `configure`, and also for `theme`, `sounds`, and `ignore_headings` with a heading to a line.
    package mutating func configureAny(_ name: String, _ text: String) throws {
        let value: YAMLValue?
        switch name {
        case "theme": value = .text(try Theme.read(text).rawValue)
        case "sounds": value = .text(String(try Bool.read(text)))
        case "ignore_headings":
            let headings = text.split(separator: "\n").map { String($0).oneLine }.filter { !$0.isEmpty }
            value = headings.isEmpty ? nil : .list(headings.map(YAMLValue.text))
        default:
            _ = try configure(name, text)
            return
        }
        try save(plan.settingsFile.document.setting([.key(name)], to: value))
        try requireNoNewErrors()
        label = "config \(name) \(text.oneLine.quoted)"
    }

    /// `typed` has any of `color`, `icon` and `keywords`, the last with commas between them.
    package mutating func saveCategory(_ typedTag: String, _ typed: [String: String]) throws {
        let name = try Names.tag(typedTag.composed)
        let tag = plan.settings.categories[name.folded]?.tag ?? name
        var document = plan.settingsFile.document
        for key in ["color", "icon", "keywords"] {
            guard let text = typed[key]?.oneLine.composed else { continue }
            if key == "color", !text.meansNone { _ = try Color.read(text) }
            let words = text.split(separator: ",").map { YAMLValue.text(String($0).oneLine) }
            let value: YAMLValue? = text.meansNone ? nil : key == "keywords" ? .list(words) : .text(text)
            document = try document.setting([.key("categories"), .key(tag), .key(key)], to: value)
        }
        try save(document)
        try requireNoNewErrors()
        label = "category save \(tag.quoted)"
    }

    /// Its tasks keep the tag.
    package mutating func removeCategory(_ tag: String) throws {
        try save(plan.settingsFile.document.setting([.key("categories"), .key(tag)], to: nil))
        label = "category rm \(tag.quoted)"
    }
}
