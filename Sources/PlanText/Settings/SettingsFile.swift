import PlanModel

/// dayfold.yaml.
package struct SettingsFile: Sendable {
    package private(set) var document: YAMLDocument
    package private(set) var settings = Settings()

    /// Keys of the format that hold no single value, or that only other parts of Dayfold read.
    private static let otherKeys = [
        "format", "ignore_headings", "categories", "filters", "templates", "phrases", "reminders",
        "sounds", "theme",
    ]

    package init(_ document: YAMLDocument) {
        self.document = document
        var reader = YAMLReader(document)
        if let keys = reader.keys(of: document.root, known: SettingKey.all.map { $0.path[0] } + Self.otherKeys) {
            readFormat(keys["format"], &reader)
            readValues(keys, &reader)
            settings.ignoreHeadings = reader.readList(keys["ignore_headings"]) { $0 }
            readCategories(keys["categories"], &reader)
        }
        self.document.findings += reader.findings
    }

    private mutating func readFormat(_ node: YAMLNode?, _ reader: inout YAMLReader) {
        guard let node else { return }
        settings.format = node.scalar.flatMap { Int($0) }.flatMap { $0 > 0 ? $0 : nil }
        if let reason = settings.readOnlyReason {
            reader.report(node, reason, severity: settings.format == nil ? .error : .warning)
        }
    }

    private mutating func readValues(_ keys: YAMLReader.Keys, _ reader: inout YAMLReader) {
        var groups: [String: YAMLReader.Keys?] = [:]
        for key in SettingKey.all {
            let path = key.path
            if path.count > 1, groups[path[0]] == nil {
                groups[path[0]] = reader.keys(
                    of: keys[path[0]], known: SettingKey.all.map(\.path).filter { $0[0] == path[0] }.map { $0[1] })
            }
            let node = path.count > 1 ? groups[path[0]]??[path[1]] : keys[path[0]]
            _ = reader.read(node) { try key.read($0, &settings) }
        }
        do { try settings.validateRegions() } catch {
            reader.report(keys["regions"] ?? keys.node, error)
            settings.regionStarts = Settings().regionStarts
        }
    }

    private mutating func readCategories(_ node: YAMLNode?, _ reader: inout YAMLReader) {
        if let node, node.entries == nil {
            reader.report(
                node, Refusal("categories go by their tag", help: "write each like \"work: {color: blue, icon: 💼}\""))
        }
        for entry in node?.mergedEntries ?? [] where !entry.value.isEmpty {
            guard let tag = reader.read(entry.key, Names.tag),
                let keys = reader.keys(of: entry.value, known: ["color", "icon", "keywords"])
            else { continue }
            let icon = reader.read(keys["icon"]) { Icon.emoji(for: $0) ?? Icon.star }
            settings.categories[tag.folded] = Category(color: reader.read(keys["color"], Color.read), icon: icon)
        }
    }
}
