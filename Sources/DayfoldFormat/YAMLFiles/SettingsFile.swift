import DayfoldLanguage
import DayfoldModel

/// The parsed contents of dayfold.yaml. A setting that is missing or invalid keeps its default.
package struct SettingsFile: Sendable {
    /// The document, with the diagnostics about its settings added.
    package private(set) var document: YAMLDocument
    package private(set) var settings = Settings()
    /// Each of the settings' away periods, with the path and the line index of its item.
    package private(set) var awayEntries: [(path: [YAMLDocument.Step], line: Int, period: AwayPeriod)] = []
    /// Whether the default hours are written directly under `hours`, with no name.
    package private(set) var hasUnnamedHours = false

    /// The top-level keys that `SettingKey.all` does not describe.
    private static let otherKeys = [
        "format", "ignore_headings", "categories", "filters", "templates", "phrases",
        "away", "hours", "places",
    ]

    package init(_ document: YAMLDocument) {
        self.document = document
        var reader = YAMLReader(document)
        if var keys = reader.keys(of: document.root, known: SettingKey.all.map { $0.path[0] } + Self.otherKeys) {
            parseFormat(keys["format"], with: &reader)
            // `reminders: off` is short for `reminders: {enabled: off}`.
            if let node = keys["reminders"], node.scalar != nil {
                settings.reminders.isEnabled = reader.parse(node, with: Bool.parse) ?? true
                keys["reminders"] = nil
            }
            parseScalarSettings(keys, with: &reader)
            settings.ignoredHeadings = reader.parseList(keys["ignore_headings"]) { $0 }
            parseAwayPeriods(keys["away"])
            parseHours(keys["hours"], with: &reader)
            parseCategories(keys["categories"], with: &reader)
            parsePlaces(keys["places"], with: &reader)
            parsePhrases(keys["phrases"], with: &reader)
            parseFilters(keys["filters"], with: &reader)
            parseTemplates(keys["templates"], with: &reader)
        }
        self.document.diagnostics += reader.diagnostics
    }

    private mutating func parseFormat(_ node: YAMLNode?, with reader: inout YAMLReader) {
        guard let node else { return }
        let version = Int(node.scalar ?? "") ?? 0
        settings.formatVersion = version > 0 ? version : nil
        if let reason = settings.readOnlyReason {
            reader.report(node, reason, severity: settings.formatVersion == nil ? .error : .warning)
        }
    }

    private mutating func parseScalarSettings(_ keys: YAMLReader.Keys, with reader: inout YAMLReader) {
        // Each nested map is indexed once, even if that fails, so that its diagnostics are not repeated.
        var groups: [String: YAMLReader.Keys?] = [:]
        for setting in SettingKey.all {
            let path = setting.path
            if path.count > 1, groups[path[0]] == nil {
                let members = SettingKey.all.map(\.path).filter { $0[0] == path[0] }.map { $0[1] }
                groups.updateValue(reader.keys(of: keys[path[0]], known: members), forKey: path[0])
            }
            let node = path.count > 1 ? groups[path[0]]??[path[1]] : keys[path[0]]
            _ = reader.parse(node) { try setting.parse($0, &settings) }
        }
        do { try settings.validateRegions() } catch {
            reader.report(keys["regions"] ?? keys.node, error)
            settings.regionStarts = Settings().regionStarts
        }
        do { try settings.schedule.validate() } catch {
            reader.report(keys["schedule"] ?? keys.node, error)
            settings.schedule.maxBlock = settings.schedule.minBlock
        }
    }

    /// This needs a reader of its own, because only now is the order of dates known.
    private mutating func parseAwayPeriods(_ node: YAMLNode?) {
        var reader = YAMLReader(document, dateOrder: settings.dateOrder)
        for (index, item) in YAMLReader.listItems(of: node).enumerated() {
            guard let days = reader.parseDayRange(item, known: ["since", "until", "note", "except"]) else { continue }
            let keys = item.scalar == nil ? reader.keys(of: item, known: []) : nil
            let period = AwayPeriod(
                days, note: reader.parse(keys?["note"]) { $0 }, exceptions: reader.parseList(keys?["except"]) { $0 })
            // A single period may be written without a list around it.
            let path: [YAMLDocument.Step] = node?.items == nil ? [.key("away")] : [.key("away"), .item(index)]
            awayEntries.append((path, document.text.lineIndex(at: item.span.lowerBound), period))
        }
        settings.awayPeriods = awayEntries.map(\.period)
        document.diagnostics += reader.diagnostics
    }

    /// Hours that are written directly under `hours` are the default ones.
    private mutating func parseHours(_ node: YAMLNode?, with reader: inout YAMLReader) {
        guard let node else { return }
        var sets = (node.effectiveEntries ?? []).filter { !$0.value.isNull }.map {
            (name: $0.key.scalar ?? "", node: $0.value, text: Self.text(ofHours: $0.value))
        }
        // Unless there is a `default`, entries such as "mon: 09:00-17:00" make up the default hours.
        let hasDefault = sets.contains { $0.name.folded == WorkingHours.defaultName }
        let days = sets.filter {
            !hasDefault && WorkingHours.namesDays($0.name) && !$0.text.words.contains(where: WorkingHours.namesDays)
        }
        sets.removeAll { set in days.contains { $0.name == set.name } }
        hasUnnamedHours = sets.isEmpty
        if node.entries == nil || !days.isEmpty {
            let text =
                days.isEmpty ? Self.text(ofHours: node) : days.map { "\($0.name) \($0.text)" }.joined(separator: ", ")
            sets.insert((WorkingHours.defaultName, node, text), at: 0)
        }
        for (name, node, text) in sets.reversed().removingDuplicates(by: \.name.folded).reversed() {
            do throws(PlanError) {
                guard settings.hours.count < WorkingHours.maxSets else {
                    throw PlanError("only \(WorkingHours.maxSets) sets of hours are read", help: "remove some")
                }
                settings.hours.append(try WorkingHours(name, parsing: text))
            } catch {
                reader.report(node, error)
            }
        }
    }

    /// A list in brackets is split at every comma, even that of "sat, sun 10:00-16:00", so its items are read as one text.
    private static func text(ofHours node: YAMLNode) -> String {
        if let items = node.items { return items.map(text(ofHours:)).joined(separator: ", ") }
        guard let entries = node.effectiveEntries else { return node.scalar ?? "" }
        return entries.filter { !$0.value.isEmpty }.map { "\($0.key.scalar ?? "") \(text(ofHours: $0.value))" }
            .joined(separator: ", ")
    }

    private mutating func parseCategories(_ node: YAMLNode?, with reader: inout YAMLReader) {
        let entries = reader.entries(
            of: node, message: "categories go by their tag", example: "work: {color: blue, icon: 💼}")
        for entry in entries {
            guard let tag = reader.parse(entry.key, with: NameRules.validTag),
                let keys = reader.keys(of: entry.value, known: ["color", "icon", "keywords"])
            else { continue }
            var category = Category(tag, sortOrder: settings.categories.count)
            category.icon = reader.parse(keys["icon"]) { Icon.emoji(for: $0) ?? Icon.star }
            category.color = reader.parse(keys["color"], with: Color.parse)
            let keywordItems = reader.parseList(keys["keywords"]) { $0 }
            category.keywords = keywordItems.flatMap { $0.split(separator: ",").map(String.init) }
            settings.categories[tag.folded] = category
        }
    }

    /// Coordinates may be one text, a list of two numbers, or a map with the latitude and the longitude.
    private mutating func parsePlaces(_ node: YAMLNode?, with reader: inout YAMLReader) {
        for entry in reader.entries(of: node, message: "places go by their name", example: "office: 52.5200, 13.4050") {
            func value(_ names: String...) -> YAMLNode? {
                entry.value.effectiveEntries?.first { names.contains($0.key.scalar?.folded ?? "") }?.value
            }
            let named = [value("lat", "latitude"), value("lon", "lng", "long", "longitude")].compactMap(\.self)
            let text = (entry.value.items ?? (named.isEmpty ? [entry.value] : named)).compactMap(\.scalar)
            do {
                settings.places.append(try NamedPlace(entry.key.scalar ?? "", parsing: text.joined(separator: ", ")))
            } catch {
                reader.report(entry.value, error)
            }
        }
    }

    private mutating func parsePhrases(_ node: YAMLNode?, with reader: inout YAMLReader) {
        let entries = reader.entries(of: node, message: "phrases go by their words", example: "after lunch: at 13:30")
        settings.phrases = entries.compactMap { entry in
            reader.parse(entry.value) { try CustomPhrase(validating: entry.key.scalar ?? "", meaning: $0) }
        }
    }

    private mutating func parseFilters(_ node: YAMLNode?, with reader: inout YAMLReader) {
        let entries = reader.entries(of: node, message: "filters go by their name", example: "urgent: priority:high")
        settings.filters = entries.compactMap { entry in
            reader.parse(entry.value) { try SavedFilter(entry.key.scalar ?? "", text: $0) }
        }
        // A filter can refer to phrases and to other filters, so its syntax is checked only once they are all known.
        let context = PhraseContext.placeholder(settings: settings)
        for entry in entries {
            _ = reader.parse(entry.value) { text in
                do throws(FilterSyntaxError) {
                    _ = try FilterParser.parse(text, context: context)
                } catch {
                    throw error.reason
                }
            }
        }
    }

    private mutating func parseTemplates(_ node: YAMLNode?, with reader: inout YAMLReader) {
        let entries = reader.entries(
            of: node, message: "templates go by their name", example: "Sunday: [Laundry, Call home evening]")
        for entry in entries {
            guard let name = reader.parse(entry.key, with: { try NameRules.validLabel($0, noun: "template's name") })
            else { continue }
            let items = YAMLReader.listItems(of: entry.value).compactMap { item -> Template.Item? in
                if item.scalar != nil { return reader.parseTitle(item, of: item, key: "task").map(Template.Item.text) }
                guard let keys = reader.keys(of: item, known: YAMLReader.prototypeKeys) else { return nil }
                return reader.parsePrototype(keys).map(Template.Item.task)
            }
            settings.templates.append(Template(name, items: items))
        }
    }
}
