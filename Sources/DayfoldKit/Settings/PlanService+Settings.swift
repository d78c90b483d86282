import DayfoldFormat
import DayfoldLanguage
import DayfoldModel
import DayfoldSupport

/// A setting that holds a single value, with that value as text.
public struct SettingValue: Equatable, Sendable {
    /// The setting's key in dayfold.yaml, with dots between levels, such as `limits.misc`.
    public let name: String
    /// The value in effect, or nil if the setting is unset and has no default.
    public let value: String?
}

extension PlanSnapshot {
    /// Returns every setting that holds a single value, or only the setting or the group that has a name.
    public func settingValues(named name: String? = nil) throws(PlanError) -> [SettingValue] {
        let format = SettingValue(name: "format", value: settings.formatVersion?.description)
        let all = [format] + SettingKey.all.map { SettingValue(name: $0.name, value: $0.format(settings)) }
        let hours = settings.hours.map { SettingValue(name: "hours." + $0.name, value: $0.description) }
        let places = settings.places.map { SettingValue(name: "places." + $0.name, value: $0.coordinates()) }
        guard let name else { return all + hours + places }
        if name.folded == "hours", hours.isEmpty { return [SettingValue(name: "hours.default", value: nil)] }
        let matches = (all + hours + places).filter {
            $0.name.lookupKey == name.lookupKey || $0.name.hasPrefix(name.folded + ".")
        }
        guard !matches.isEmpty else { throw .unknownSetting(name) }
        return matches
    }
}

extension PlanService {
    /// Changes a setting that holds a single value, such as `limits.misc`, and returns the value now in effect.
    /// Nil, empty text and the word "none" restore the default.
    @discardableResult
    public func updateSetting(named name: String, to text: String?) throws -> ChangeResult<SettingValue> {
        try change { try $0.updateSetting(named: name, to: text ?? "none") }
    }

    /// Changes several settings at once, by their names. It also accepts `ignore_headings`, with one heading to a line.
    @discardableResult
    public func updateSettings(_ changes: FieldChanges<String>) throws -> ChangeResult<Void> {
        try change { transaction in
            for (name, text) in changes.texts.sorted(by: <) {
                if name == "ignore_headings" {
                    try transaction.setIgnoredHeadings(text)
                } else {
                    _ = try transaction.updateSetting(named: name, to: text)
                }
            }
        }
    }
}

extension PlanTransaction {
    fileprivate mutating func setIgnoredHeadings(_ text: String) throws {
        let headings = text.split(separator: "\n").map { String($0).oneLine }.filter { !$0.isEmpty }
        try save(plan.settingsFile.document.settingTexts([.key("ignore_headings")], to: headings))
        try requireNoNewErrors()
        label = "config ignore_headings \(text.oneLine.quoted)"
    }

    private mutating func setHours(named name: String, to text: String) throws -> SettingValue {
        let hours = try WorkingHours(NameRules.validLabel(name, noun: "name of hours"), parsing: text)
        let expected = plan.settings.hours.filter { $0.key != hours.key } + (text.isNoneKeyword ? [] : [hours])
        var document = plan.settingsFile.document
        if plan.settingsFile.hasUnnamedHours, let old = plan.settings.hours.first {
            document = try document.setting([.key("hours")], to: nil)
            document = try document.setting([.key("hours"), .key(old.name)], to: .list(old.texts.map(YAMLValue.text)))
        }
        let key = plan.settings.hours.first { $0.key == hours.key }?.name ?? hours.name
        let value = text.isNoneKeyword ? nil : YAMLValue.list(hours.texts.map(YAMLValue.text))
        try save(document.setting([.key("hours"), .key(key)], to: value))
        try requireNoNewErrors()
        guard Set(plan.settings.hours.map(\.key)) == Set(expected.map(\.key)) else {
            throw PlanError(
                "this would change which of the hours are the default ones",
                help: .perform(.editSettings, "change them in the settings file"))
        }
        label = "config hours.\(hours.name) \(text.quoted)"
        return SettingValue(name: "hours." + hours.name, value: text.isNoneKeyword ? nil : hours.description)
    }

    /// Gives a place coordinates, or removes it.
    @discardableResult
    mutating func setPlace(named typedName: String, to text: String) throws -> SettingValue {
        let name = try NameRules.validLabel(typedName.nfcNormalized, noun: "place's name")
        let value = text.isNoneKeyword ? nil : try NamedPlace(name, parsing: text).coordinates()
        let key = plan.settings.place(named: name)?.name ?? name
        try save(plan.settingsFile.document.setting([.key("places"), .key(key)], to: value.map(YAMLValue.text)))
        try requireNoNewErrors()
        label = "config places.\(key) \(text.quoted)"
        return SettingValue(name: "places." + key, value: value)
    }

    fileprivate mutating func updateSetting(named name: String, to text: String) throws -> SettingValue {
        if name.folded.hasPrefix("places.") {
            return try setPlace(named: String(name.dropFirst("places.".count)), to: text)
        }
        if name.folded == "hours" { return try setHours(named: WorkingHours.defaultName, to: text) }
        if name.folded.hasPrefix("hours.") {
            return try setHours(named: String(name.dropFirst("hours.".count)), to: text)
        }
        // `reminders` is short for `reminders.enabled`.
        let lookupKeys = [name.lookupKey, name.lookupKey + "enabled"]
        guard let key = SettingKey.all.first(where: { lookupKeys.contains($0.name.lookupKey) }) else {
            throw PlanError.unknownSetting(name)
        }
        var settings = plan.settings
        if !text.isNoneKeyword { try key.parse(text.oneLine, &settings) }
        try settings.validateRegions()
        try settings.schedule.validate()
        let value = text.isNoneKeyword ? nil : key.format(settings).map(YAMLValue.text)
        var document = plan.settingsFile.document
        // `reminders: off` must not be lost when it grows into a map.
        if key.path[0] == "reminders" {
            document = try document.expandingScalar(at: [.key("reminders")], toKey: "enabled")
        }
        try save(document.setting(key.path.map(YAMLDocument.Step.key), to: value))
        try applyEdits()
        label = "config \(key.name) \(text.quoted)"
        return SettingValue(name: key.name, value: key.format(plan.settings))
    }
}

extension PlanError {
    fileprivate static func unknownSetting(_ name: String) -> PlanError {
        PlanError(
            "\(name.quoted) is not a setting that config can change",
            help: name.suggestion(
                from: SettingKey.all.map(\.name),
                else: .list(.listSettings), .perform(.editSettings, "change the rest in the settings file")))
    }
}

extension SettingValue: JSONValue {
    /// The value alone, as a number or a Boolean if it is one.
    package var json: JSON {
        guard let value else { return .null }
        return Int(value) != nil || Bool(value) != nil ? .literal(value) : .string(value)
    }
}
