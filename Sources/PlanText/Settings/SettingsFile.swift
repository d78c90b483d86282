import PlanModel

/// dayfold.yaml.
package struct SettingsFile: Sendable {
    package private(set) var document: YAMLDocument
    package private(set) var settings = Settings()

    /// Keys of the format that hold no single value.
    private static let otherKeys = [
        "format", "ignore_headings", "categories", "filters", "templates", "phrases",
    ]

    package init(_ document: YAMLDocument) {
        self.document = document
        var reader = YAMLReader(document)
        if let keys = reader.keys(of: document.root, known: SettingKey.all.map { $0.path[0] } + Self.otherKeys) {
            readFormat(keys["format"], &reader)
            // `reminders: off` is short for its key `enabled`.
            var keys = keys
            if let node = keys["reminders"], node.scalar != nil {
                settings.reminders.isEnabled = reader.read(node, Bool.read) ?? true
                keys["reminders"] = nil
            }
            readValues(keys, &reader)
            settings.ignoreHeadings = reader.readList(keys["ignore_headings"]) { $0 }
            readCategories(keys["categories"], &reader)
            readCollections(keys, &reader)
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
        for entry in reader.entries(of: node, "categories go by their tag", example: "work: {color: blue, icon: 💼}") {
            guard let tag = reader.read(entry.key, Names.tag),
                let keys = reader.keys(of: entry.value, known: ["color", "icon", "keywords"])
            else { continue }
            var category = Category(tag, rank: settings.categories.count)
            category.icon = reader.read(keys["icon"]) { Icon.emoji(for: $0) ?? Icon.star }
            category.color = reader.read(keys["color"], Color.read)
            category.keywords = reader.readList(keys["keywords"]) { $0.split(separator: ",").map(String.init) }.flatMap(
                \.self)
            settings.categories[tag.folded] = category
        }
    }

    private mutating func readCollections(_ keys: YAMLReader.Keys, _ reader: inout YAMLReader) {
        let phrases = reader.entries(of: keys["phrases"], "phrases go by their words", example: "after lunch: at 13:30")
        settings.phrases = phrases.compactMap { entry in
            reader.read(entry.value) { try OwnPhrase(entry.key.scalar ?? "", meaning: $0) }
        }
        let filters = reader.entries(of: keys["filters"], "filters go by their name", example: "urgent: priority:high")
        settings.filters = filters.compactMap { entry in
            reader.read(entry.value) { try SavedFilter(entry.key.scalar ?? "", text: $0) }
        }
        let context = PhraseContext.sample(settings)
        for entry in filters {
            _ = reader.read(entry.value) { text in
                do throws(TextMistake) { _ = try FilterReader.read(text, context, fold: \.self) } catch {
                    throw error.reason
                }
            }
        }
        for entry in reader.entries(
            of: keys["templates"], "templates go by their name", example: "Sunday: [Laundry, Call home evening]")
        {
            guard let name = reader.read(entry.key, { try Names.label($0, as: "template's name") }) else { continue }
            let items = YAMLReader.list(entry.value).compactMap { item -> Template.Item? in
                if item.scalar != nil { return reader.title(item, of: item, key: "task").map(Template.Item.text) }
                return reader.keys(of: item, known: YAMLReader.blueprintKeys).flatMap { reader.blueprint($0) }.map(
                    Template.Item.task)
            }
            settings.templates.append(Template(name, items: items))
        }
    }
}
