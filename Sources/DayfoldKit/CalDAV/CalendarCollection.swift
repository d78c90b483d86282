import DayfoldFormat
import DayfoldInterop
import DayfoldModel
import DayfoldStore

/// A task list or a calendar, as CalDAV apps see it.
package struct CalendarCollection: Sendable {
    /// What a collection lists.
    enum Role: Equatable {
        /// The tasks that belong to no project.
        case tasks
        case habits
        /// The events, time blocks and countdowns, apart from those that an app has put elsewhere.
        case calendar
        case project(String)
        /// Only the events that an app has put there.
        case extraCalendar
    }

    /// The key in `properties` of a title that an app has chosen.
    package static let titleProperty = "DAV: displayname"

    /// The last part of the collection's path.
    package let name: String
    package let title: String
    /// What apps have set, such as a colour, by the XML namespace and name with a space between them.
    package let properties: [String: String]
    let role: Role
    let kinds: [ObjectValues.Kind]

    /// The names of the iCalendar components that it takes.
    package var componentNames: [String] { kinds.map(\.rawValue) }

    /// Whether apps can add to it. Habits are defined in the plan.
    package var takesNewItems: Bool { role != .habits }

    var project: String? {
        if case .project(let name) = role { name } else { nil }
    }

    init(_ role: Role, name: String, title: String, record: CollectionRecord?) {
        self.role = role
        self.name = name
        properties = record?.properties ?? [:]
        self.title = properties[Self.titleProperty] ?? title
        kinds =
            switch role {
            case .tasks, .habits: [.task]
            case .calendar, .extraCalendar: [.event]
            case .project: record?.holdsEvents == true ? [.event, .task] : [.task]
            }
    }

    /// Returns the collections of a plan. The first is the list of tasks.
    static func all(in plan: PlanSnapshot, records: [CollectionRecord]) -> [CalendarCollection] {
        func collection(_ role: Role, _ name: String, _ title: String) -> CalendarCollection {
            CalendarCollection(role, name: name, title: title, record: records.first { $0.name == name })
        }
        let fixed = [
            collection(.tasks, "tasks", "Dayfold"), collection(.habits, "habits", "Habits"),
            collection(.calendar, "calendar", "Dayfold Calendar"),
        ]
        let active = plan.activeProjectNames
        let activeKeys = Set(active.map(\.folded))
        let formerNames = plan.formerProjectNames
        var taken = Set(fixed.map(\.name))
        // A list keeps its path when its project is renamed, so that an app's waiting edits still find it.
        let projects = active.map { project in
            let names = formerNames[project.folded, default: []].filter { !activeKeys.contains($0.folded) } + [project]
            let chosen = records.last { record in names.contains { $0.folded == record.project?.folded } }
            var name = chosen?.name ?? defaultName(ofProject: names[0])
            func belongsToAnother(_ record: CollectionRecord) -> Bool {
                chosen == nil && record.name == name && record.project.map { activeKeys.contains($0.folded) } != false
            }
            while records.contains(where: belongsToAnother) || !taken.insert(name).inserted { name += "-" }
            var record = records.first { $0.name == name }
            if record?.project?.folded != project.folded { record?.properties[titleProperty] = nil }
            return CalendarCollection(.project(project), name: name, title: project, record: record)
        }
        let extra = records.filter { $0.project == nil && $0.holdsEvents }
        return fixed + projects + extra.map { collection(.extraCalendar, $0.name, $0.name) }
    }

    /// Some apps use the name for a folder, so it is readable. A hash keeps apart what would otherwise look the same.
    private static func defaultName(ofProject project: String) -> String {
        let folded = project.folded
        let plain = String(
            decoding: folded.utf8.map { $0.isLetter || $0.isDigit ? $0 : UInt8(ascii: "-") }, as: UTF8.self)
        guard plain != folded else { return "project-" + plain }
        let words = plain.split(separator: "-").prefix(8).map(String.init)
        return (["project"] + words + [TaskID.derived(path: "", title: folded, rank: 0)]).joined(separator: "-")
    }
}

extension PlanSnapshot {
    /// The earlier names of each project, oldest first, by its folded name.
    fileprivate var formerProjectNames: [String: [String]] {
        let pairs = indexedFiles.projects.map {
            ($0.file.project?.folded ?? "", $0.projectMarkers.compactMap(\.formerName).reversed())
        }
        return Dictionary(pairs.map { ($0, Array($1)) }, uniquingKeysWith: +)
    }
}
