import DayfoldFormat
import DayfoldLanguage
import DayfoldModel
import DayfoldStore

/// What a person has put into a file, as evidence of whether another file is a version of it.
///
/// Headings, comments, prose and default settings are left out, since unrelated files get them from one template.
struct FileContent {
    private var ids: Set<String> = []
    /// The titles of tasks and events, habit entries, the names of YAML items, and settings.
    private var items: Set<String> = []

    var isEmpty: Bool { items.isEmpty }

    init(_ markdown: MarkdownFile) {
        for line in markdown.tasks + markdown.events where line.fields.checkbox != .movedOn {
            items.insert(line.fields.title)
            // A task that is on its way from one project to another has two `moved:` timestamps, and is no evidence.
            if let id = line.fields.id { ids.insert("\(id) \(line.fields.movedAt?.wallSeconds ?? 0)") }
        }
        for (_, entry) in markdown.habitEntries where entry.value != .unchecked {
            items.insert("\(entry.habitName) \(entry.time?.seconds ?? -1) \(entry.value) \(entry.note)")
        }
        for (_, entry) in markdown.timeEntries + markdown.timeBlocks {
            items.insert("\(entry.timeRange?.description ?? "") \(entry.title)")
        }
    }

    init(_ document: YAMLDocument, as fixed: PlanLayout.FixedFile) {
        let defaults = Settings()
        switch fixed {
        case .habits: items = Set(HabitsFile(document, settings: defaults).habits.map(\.name))
        case .countdowns: items = Set(CountdownsFile(document, settings: defaults).entries.map(\.title))
        case .routines:
            let file = RoutinesFile(document, settings: defaults) { _ in nil }
            items = Set(file.routines.map(\.title) + file.invalidEntries.map(\.title))
        case .settings:
            let settings = SettingsFile(document).settings
            // `init` writes `capture`, so two unrelated plans may well agree on it.
            let changed = SettingKey.all.filter { $0.name != "capture" && $0.format(settings) != $0.format(defaults) }
            items = Set(changed.map { "\($0.name) \($0.format(settings) ?? "")" })
        case .backlog: break
        }
    }

    func sharesAnID(with other: FileContent) -> Bool { !ids.isDisjoint(with: other.ids) }

    /// Whether the two share an id, or at least half of the items of the one that has fewer. A single shared item
    /// may be chance, so it must be half of the items of both.
    func overlaps(_ other: FileContent) -> Bool {
        let shared = items.intersection(other.items).count
        let countToCover = shared == 1 ? max(items.count, other.items.count) : min(items.count, other.items.count)
        return sharesAnID(with: other) || (shared > 0 && 2 * shared >= countToCover)
    }
}
