import DayfoldInterop
import DayfoldModel

/// A task list that an app makes, renames or deletes is a project that is added, renamed or archived.
extension CalendarAccount {
    private static let maxProperties = 50

    /// Makes a collection for some components, or for both tasks and events if none are named.
    package func makeCollection(
        named name: String, for components: [String], properties: [String: String], device: String
    )
        throws
    {
        let kinds =
            components.isEmpty
            ? [.task, .event] : components.compactMap { ObjectValues.Kind(rawValue: $0.uppercased()) }
        guard !kinds.isEmpty else { throw CalendarRefusal.unsupportedComponent }
        try withState { state in
            let others = catalog(&state).collections
            guard !others.contains(where: { $0.name == name }) else { throw CalendarRefusal.alreadyExists }
            var record = CollectionRecord(name: name, holdsEvents: kinds.contains(.event), properties: properties)
            try Self.requireFewProperties(in: record)
            if kinds.contains(.task) {
                let title = properties[CalendarCollection.titleProperty] ?? name
                record.project = try change(from: device) { transaction in
                    try transaction.addProject(named: transaction.plan.unusedProjectName(like: title), notes: "").name
                }.value
                // The project has got a number, which the app needs too to tell the two lists apart.
                if others.contains(where: { $0.title == title }) {
                    record.properties[CalendarCollection.titleProperty] = nil
                }
            }
            try save(record, &state)
        }
    }

    /// Sets properties, or removes those whose value is nil. A new title renames a project.
    package func updateCollection(named name: String, setting changes: [String: String?], device: String) throws {
        try withState { state in
            guard let collection = catalog(&state).collection(named: name) else { throw CalendarRefusal.notFound }
            var record = state.records.collections.first { $0.name == name } ?? CollectionRecord(name: name)
            record.project = collection.project
            for (key, value) in changes { record.properties[key] = value }
            try Self.requireFewProperties(in: record)
            if let project = collection.project, case let title?? = changes[CalendarCollection.titleProperty],
                title != collection.title
            {
                record.project = try change(from: device) { transaction in
                    let newName = transaction.plan.unusedProjectName(like: title, renaming: project)
                    if newName != project { _ = try transaction.renameProject(project, to: newName) }
                    return newName
                }.value
            }
            try save(record, &state)
        }
    }

    /// Archives a project. The events of a deleted collection stay in the plan, and go back to its own calendar.
    package func removeCollection(named name: String, device: String) throws {
        try withState { state in
            guard let collection = catalog(&state).collection(named: name) else { throw CalendarRefusal.notFound }
            if let project = collection.project {
                _ = try change(from: device) { try $0.archiveProject(named: project) }
            } else if collection.role != .extraCalendar {
                throw CalendarRefusal.forbidden(
                    PlanError("this list is part of every plan", help: "hide it in the app"))
            }
            state.cache = nil
            for var record in state.records.resources.values where record.collection == name {
                record.collection = nil
                try state.records.save(record)
            }
            try state.records.setCollection(named: name, to: nil)
        }
    }

    private static func requireFewProperties(in record: CollectionRecord) throws {
        guard record.properties.count > maxProperties else { return }
        throw CalendarRefusal.forbidden(
            PlanError("a list has at most \(maxProperties) properties", help: "remove some"))
    }

    private func save(_ record: CollectionRecord, _ state: inout State) throws {
        state.cache = nil
        try state.records.setCollection(named: record.name, to: record)
    }
}

extension PlanSnapshot {
    /// Returns the name nearest to a list's title that a new project can have.
    fileprivate func unusedProjectName(like title: String, renaming current: String? = nil) -> String {
        let maxLength = 40
        let words = String(title.asTitle.map { "\"`,<>:*?|\\/.".contains($0) ? " " : $0 }.prefix(maxLength)).words
            .joined(separator: " ")
        let stem = [title.asTitle, words].lazy.compactMap { try? validNewProjectName($0) }.first ?? "List"
        let taken = Set(projectSummaries(includingArchived: true).map(\.name.folded)).subtracting([
            current?.folded ?? ""
        ])
        return (1...).lazy.map { $0 == 1 ? stem : "\(stem) \($0)" }.first { !taken.contains($0.folded) } ?? stem
    }
}
