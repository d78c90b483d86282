import PlanModel

extension YAMLDocument {
    private enum Patch {
        case set([Step], YAMLValue?)
        case append([Step], YAMLValue)
    }

    /// Each patch has the document read again, so past this many the value is written afresh.
    private static let mostPatches = 50

    /// With the fewest edits that give `path` the value `new`, so that comments and quoting stay.
    func patching(_ path: [Step], from old: YAMLValue, to new: YAMLValue) throws -> YAMLDocument {
        let patches = Self.patches(path, from: old, to: new)
        guard patches.count <= Self.mostPatches else { return try setting(path, to: new) }
        return try patches.reduce(self) { document, patch in
            switch patch {
            case .set(let path, let value): try document.setting(path, to: value)
            case .append(let path, let item): try document.appending(item, to: path)
            }
        }
    }

    private static func patches(_ path: [Step], from old: YAMLValue?, to new: YAMLValue?) -> [Patch] {
        guard old != new else { return [] }
        if let before = old?.pairs, let after = new?.pairs {
            func byName(_ pairs: [YAMLValue.Pair]) -> [String: YAMLValue] {
                Dictionary(pairs.map { ($0.name, $0.value) }) { _, last in last }
            }
            var (olds, news) = (byName(before), byName(after))
            return (after + before).flatMap { pair in
                let name = pair.name
                return patches(
                    path + [.key(pair.key)], from: olds.removeValue(forKey: name), to: news.removeValue(forKey: name))
            }
        }
        guard let before = old?.items, let after = new?.items, after.starts(with: before) else {
            return [.set(path, new)]
        }
        return after.dropFirst(before.count).map { .append(path, $0) }
    }
}
