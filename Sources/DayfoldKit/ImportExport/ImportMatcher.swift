import DayfoldInterop
import DayfoldModel
import DayfoldSystem

/// Finds the imported tasks or events that the plan has already, and gives ids to the others.
///
/// A new id is derived from the item's key and its rank among the items with that key. So a second import of the same
/// data derives the same ids, and finds what the first one added.
struct ImportMatcher {
    /// What is to become of the imported items.
    struct Result {
        /// The id in the plan of each item.
        var ids: [String] = []
        /// The indices of the items that the plan lacks.
        var newIndices: [Int] = []
        var updates: [ImportComparison.Update] = []
        var idsByKey: [String: String] = [:]
    }

    private static let comparedFields: [ItemField] = [
        .title, .status, .day, .start, .field(.priority), .field(.due), .tags, .field(.project), .notes,
    ]

    private let items: [ExchangeItem]
    private let keys: [String]
    private let existing: [ExchangeItem]
    private let indicesByID: [String?: Int]
    /// Holds, for each imported item, the index in `existing` of the item that it matches.
    private var matches: [Int?]
    /// The indices in `matches`.
    private var claimed: Set<Int>

    static func match(
        _ items: [ExchangeItem], against existing: [ExchangeItem], as category: ImportReport.Category,
        comparison: inout ImportComparison, report: inout ImportReport
    ) -> Result {
        var matcher = ImportMatcher(items, existing: existing)
        if !existing.isEmpty {
            matcher.matchByContent()
            matcher.matchByBaseline(comparison, report: &report)
        }
        return matcher.assignIDs(as: category, comparison: &comparison, report: &report)
    }

    /// Returns the names of the fields that `item` has a value for, and `existing` has no value or another one.
    static func differences(of item: ExchangeItem, from existing: ExchangeItem) -> [String] {
        comparedFields.filter { $0.text(of: item) != nil && !isSame($0, in: item, and: existing) }.map(\.name)
    }

    /// Formats differ in their escapes, and in how they write a space in a name, so this ignores such differences.
    private static func isSame(_ field: ItemField, in item: ExchangeItem, and other: ExchangeItem) -> Bool {
        let texts = [item, other].map { field.text(of: $0) ?? "" }
        guard texts[0] != texts[1] else { return true }
        let keys = texts.map { [.notes, .field(.project)].contains(field) ? $0.lookupKey : $0.folded }
        return keys[0] == keys[1]
    }

    /// Matches the items that have a Dayfold id.
    private init(_ items: [ExchangeItem], existing: [ExchangeItem]) {
        let indicesByID = Dictionary(existing.indices.map { (existing[$0].fields.id, $0) }) { first, _ in first }
        self.items = items
        self.existing = existing
        self.indicesByID = indicesByID
        keys = items.parallelMap(Self.key)
        matches = items.map { $0.fields.id.flatMap { indicesByID[$0] } }
        claimed = Set(matches.compactMap(\.self))
    }

    private static func text(of item: ExchangeItem, fields: [ItemField]) -> String {
        fields.map { $0.text(of: item)?.folded ?? "" }.joined(separator: "\n")
    }

    private static func content(of item: ExchangeItem) -> String {
        text(of: item, fields: comparedFields + [.field(.added)])
    }

    /// Returns the other program's key, or else one that is made of the item's fields. If the item has the day that it
    /// was added, its key stays the same when it is rescheduled or finished.
    private static func key(of item: ExchangeItem) -> String {
        if let key = item.key { return key }
        if item.fields.addedAt != nil {
            return text(of: item, fields: [.title, .field(.added), .field(.project), .notes])
        }
        return text(
            of: item, fields: [.title, .day, .start, .field(.due), .field(.project), .tags, .completed, .notes])
    }

    private static func id(key: String, rank: Int) -> String { TaskID.derived(path: "import", title: key, rank: rank) }

    /// Matches the remaining items, from the strongest evidence to the weakest.
    private mutating func matchByContent() {
        let indicesByKey = Dictionary(grouping: items.indices.filter { items[$0].fields.id == nil }) { keys[$0] }
        var groups = indicesByKey.map { (indices: $1, earlier: importedEarlier(key: $0, count: $1.count)) }
        groups.removeAll { $0.earlier.isEmpty }
        for group in groups { match(group.indices, with: group.earlier, by: Self.content) }
        let earlier = Set(groups.flatMap(\.earlier))
        match(items.indices, with: existing.indices.filter { !earlier.contains($0) }, by: Self.content)
        for group in groups {
            match(group.indices, with: group.earlier) { $0.fields.title }
            match(group.indices, with: group.earlier) { _ in "" }
        }
    }

    /// An item without a key of its own gets another one whenever it changes. An update finds it by its title among the
    /// open items of the same source, and the baseline then remembers its new key.
    private mutating func matchByBaseline(_ comparison: ImportComparison, report: inout ImportReport) {
        let entries = existing.map { $0.fields.id.flatMap { comparison.baseline.entries[$0] } }
        let keys = keys
        match(
            items.indices, with: existing.indices.filter { entries[$0] != nil }, value: { TaskID.hash(keys[$0]) },
            candidateValue: { entries[$0]?.key })
        guard comparison.isUpdate else { return }
        let open = existing.indices.filter {
            entries[$0]?.source == comparison.source && !existing[$0].fields.checkbox.isClosed
        }
        let itemsByTitle = Dictionary(grouping: items.indices.filter { matches[$0] == nil && items[$0].key == nil }) {
            ImportBaseline.digest(items[$0].fields.title)
        }
        for (title, candidates) in Dictionary(
            grouping: open.filter { !claimed.contains($0) }, by: { entries[$0]?.theirs[.title] ?? 0 })
        {
            guard candidates.count == 1, let indices = itemsByTitle[title], indices.count == 1,
                let old = entries[candidates[0]]?.theirs
            else { continue }
            // A title may be used again for another task, which then has little else in common with the first.
            let new = ImportBaseline.Digests(items[indices[0]])
            func isKept(_ field: ItemField) -> Bool { new[field] == old[field] }
            let keepsDate = isKept(.day) && isKept(.field(.due)) && (old[.day] != 0 || old[.field(.due)] != 0)
            guard isKept(.field(.project)), isKept(.notes) || old[.notes] == 0 || keepsDate else { continue }
            matches[indices[0]] = candidates[0]
            claimed.insert(candidates[0])
        }
        for index in open where !claimed.contains(index) {
            report.warn(
                "\(existing[index].fields.title.quoted) is no longer in the import, and stays", at: report.location)
        }
    }

    /// Returns the items that earlier imports added for a key, which this import has `count` times.
    private func importedEarlier(key: String, count: Int) -> [Int] {
        let ranks = (0...).prefix { $0 < count || indicesByID[Self.id(key: key, rank: $0)] != nil }
        return ranks.compactMap { indicesByID[Self.id(key: key, rank: $0)] }
    }

    private mutating func match(
        _ indices: some Sequence<Int>, with candidates: [Int], by value: (ExchangeItem) -> String
    ) {
        let items = items
        let existing = existing
        match(indices, with: candidates, value: { value(items[$0]) }, candidateValue: { value(existing[$0]) })
    }

    /// Gives each unmatched item among `indices` the first unclaimed candidate that has the same value.
    private mutating func match<Value: Hashable>(
        _ indices: some Sequence<Int>, with candidates: [Int], value: (Int) -> Value, candidateValue: (Int) -> Value?
    ) {
        let unmatched = indices.filter { matches[$0] == nil }
        guard !unmatched.isEmpty else { return }
        var unclaimed = Dictionary(grouping: candidates.reversed().filter { !claimed.contains($0) }, by: candidateValue)
        for index in unmatched where !unclaimed.isEmpty {
            matches[index] = unclaimed[value(index)]?.popLast()
            if let match = matches[index] { claimed.insert(match) }
        }
    }

    private func assignIDs(
        as category: ImportReport.Category, comparison: inout ImportComparison, report: inout ImportReport
    ) -> Result {
        var result = Result()
        var newIDs = Set<String>(minimumCapacity: items.count)
        // Most keys occur once, so only a rank above 0 is stored.
        var lastRanks: [String: Int] = [:]
        comparison.reserveRoom(for: matches.count { $0 == nil })
        let digests = items.parallelMap(ImportBaseline.Digests.init)
        var seen: [[String]: Int] = [:]
        // An update does not bring back what the user has removed from the plan.
        let removed = comparison.isUpdate ? comparison.baseline.entries.filter { indicesByID[$0.key] == nil } : [:]
        let removedIDs = Dictionary(removed.map { ($1.key, $0) }) { first, _ in first }
        for (index, item) in items.enumerated() {
            // Records with the same id and title are one item, however often it is listed.
            let identity = (item.fields.id ?? item.key).map { [$0, item.fields.title] }
            var id = item.fields.id ?? ""
            if let match = matches[index].map({ existing[$0] }) {
                id = match.fields.id ?? ""
                let update = comparison.compare(item, key: keys[index], with: match, as: category, report: &report)
                if let update { result.updates.append(update) }
            } else if !removedIDs.isEmpty, let removedID = removedIDs[TaskID.hash(keys[index])] {
                id = removedID
                report.warn(
                    "\(item.fields.title.quoted) was removed from the plan, so only a plain import adds it again",
                    at: item.location)
            } else if let first = identity.flatMap({ seen[$0] }) {
                id = result.ids[first]
                let differences = Self.differences(of: item, from: items[first])
                report.countMatch(category, title: item.fields.title, differences: differences, at: item.location)
            } else {
                var rank = lastRanks[keys[index]] ?? -1
                while id.isEmpty || indicesByID[id] != nil || !newIDs.insert(id).inserted {
                    rank += 1
                    id = Self.id(key: keys[index], rank: rank)
                }
                if rank > 0 { lastRanks[keys[index]] = rank }
                result.newIndices.append(index)
                comparison.recordNew(item, digests: digests[index], id: id, key: keys[index])
            }
            result.ids.append(id)
            if let identity { seen[identity] = index }
            if let key = item.key, result.idsByKey[key] == nil { result.idsByKey[key] = id }
        }
        return result
    }
}
