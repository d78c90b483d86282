import DayfoldInterop
import DayfoldModel

/// Compares imported items with their counterparts in the plan and in the baseline, and builds the next baseline.
struct ImportComparison {
    /// An item of the plan that is to take some of the other program's values.
    struct Update {
        let id: String
        var item: ExchangeItem
        let fields: Set<ItemField>
    }

    private(set) var baseline: ImportBaseline
    let source: UInt32
    /// Whether changes in the other program are applied.
    let isUpdate: Bool
    /// For each item that the import writes, the indices of the fields that the user has not changed in the plan.
    /// Writing changes the plan's side of those, so their digests are taken afterwards.
    private var fieldsToRefresh: [String: [Int]?] = [:]

    init(baseline: ImportBaseline, source: String, isUpdate: Bool) {
        self.baseline = baseline
        self.source = ImportBaseline.digest(source)
        self.isUpdate = isUpdate
    }

    mutating func reserveRoom(for count: Int) { baseline.entries.reserveCapacity(baseline.entries.count + count) }

    mutating func recordNew(_ item: ExchangeItem, digests: ImportBaseline.Digests, id: String, key: String) {
        baseline.entries[id] = .init(source: source, key: TaskID.hash(key), theirs: digests, ours: digests)
        // Only notes and the name of a project are ever written otherwise than they came.
        if !item.body.isEmpty || item.fields.project?.contains(where: \.isUppercase) == true {
            fieldsToRefresh[id] = .some(nil)
        }
    }

    /// Counts and reports an item that the plan has already. Returns its update, if it is to have one.
    mutating func compare(
        _ item: ExchangeItem, key: String, with existing: ExchangeItem, as category: ImportReport.Category,
        report: inout ImportReport
    ) -> Update? {
        let id = existing.fields.id ?? ""
        let theirs = ImportBaseline.Digests(item)
        let ours = ImportBaseline.Digests(existing)
        var unknown = theirs
        unknown.values = unknown.values.map { _ in ImportBaseline.Digests.unknown }
        var entry = baseline.entries[id] ?? .init(source: source, key: 0, theirs: unknown, ours: unknown)
        var changed: [ItemField] = []
        var conflicts: [ItemField] = []
        for (index, field) in ImportBaseline.fields.enumerated() {
            // A finished task is on the day that it was done, which the status brings with it.
            let isSame =
                Self.isSame(field, in: item, and: existing)
                || (field == .day && item.fields.checkbox.isClosed && category == .tasks)
            let isTheirsNew = theirs.values[index] != entry.theirs.values[index]
            let isOursNew = ours.values[index] != entry.ours.values[index]
            if isTheirsNew, !isSame { isOursNew ? conflicts.append(field) : changed.append(field) }
            guard isTheirsNew, isSame || (isUpdate && !isOursNew) else { continue }
            entry.theirs.values[index] = theirs.values[index]
            entry.ours.values[index] = ours.values[index]
        }
        let hasBaseline = baseline.entries[id] != nil
        entry.key = TaskID.hash(key)
        baseline.entries[id] = entry
        guard isUpdate else {
            let differences = ImportMatcher.differences(of: item, from: existing)
            report.countMatch(category, title: item.fields.title, differences: differences, at: item.location)
            report.canUpdate = report.canUpdate || !changed.isEmpty
            return nil
        }
        if !conflicts.isEmpty {
            let names = conflicts.map(\.name).joinedAsList(conjunction: "and")
            let reason = hasBaseline ? "both sides have changed" : "this device has no record of which side has changed"
            report.warn("\(existing.fields.title.quoted) keeps the plan's \(names): \(reason)", at: item.location)
        }
        guard !changed.isEmpty else {
            report.countPresent(category)
            return nil
        }
        report.countUpdated(category)
        fieldsToRefresh[id] = ours.values.indices.filter { ours.values[$0] == entry.ours.values[$0] }
        return Update(id: id, item: item, fields: Set(changed))
    }

    /// Only escapes and indentation may differ, because any other difference could be the user's edit.
    private static func isSame(_ field: ItemField, in item: ExchangeItem, and other: ExchangeItem) -> Bool {
        let texts = [item, other].map { field.text(of: $0) ?? "" }
        if field == .field(.project) { return texts[0].folded == texts[1].folded }
        return texts[0] == texts[1] || (field == .notes && texts[0].withoutLayout == texts[1].withoutLayout)
    }

    /// The ids of the routines that were imported, by their keys.
    var routineIDs: [UInt64: String] {
        let routines = baseline.entries.filter { $0.key.hasPrefix(ImportBaseline.routinePrefix) }.sorted {
            $0.key < $1.key
        }
        return Dictionary(routines.map { ($1.key, String($0.dropFirst(ImportBaseline.routinePrefix.count))) }) {
            first, _ in first
        }
    }

    mutating func record(_ routine: Routine, id: String) {
        let digests = ImportBaseline.Digests(routine.exchangeItem)
        baseline.entries[ImportBaseline.routinePrefix + id] = .init(
            source: source, key: key(of: routine), theirs: digests, ours: digests)
    }

    /// A routine without an identifier is known by its title, within one source.
    func key(of routine: Routine) -> UInt64 { TaskID.hash(routine.importKey ?? "\(source) \(routine.title)") }

    /// Returns the baseline for the plan as the import leaves it.
    func finalBaseline(for plan: PlanSnapshot) -> ImportBaseline {
        var baseline = baseline
        for (id, indices) in fieldsToRefresh {
            guard let item = plan.tasks[id].map(plan.exchangeItem) ?? plan.events[id].map(ExchangeItem.init) else {
                baseline.entries[id] = nil
                continue
            }
            let digests = ImportBaseline.Digests(item)
            for index in indices ?? Array(digests.values.indices) {
                baseline.entries[id]?.ours.values[index] = digests.values[index]
            }
        }
        return baseline
    }
}

extension String {
    fileprivate var withoutLayout: [String] { filter { $0 != "\\" }.words }
}
