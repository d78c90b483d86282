import PlanModel
import PlanText

extension Draft {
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
