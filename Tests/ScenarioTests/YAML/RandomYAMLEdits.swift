import DayfoldFormat
import DayfoldModel
import DayfoldSystem
import TestSupport

/// Generates random values and edits. Every generated key and scalar is unique.
struct RandomYAMLEdits {
    struct Edit {
        let name: String
        let expected: YAMLValue
        /// The path of an entry whose own comments go with it.
        var removedEntry: String?
        let apply: (YAMLDocument) throws -> YAMLDocument
    }

    private var random: SeedableRandomGenerator
    private var count = 0

    init(seed: Int) {
        random = SeedableRandomGenerator(seed: UInt64(seed))
    }

    /// A list of named entries, as habits.yaml is, or a map, as dayfold.yaml is.
    mutating func file() -> YAMLValue {
        guard random.below(2) == 0 else { return map(depth: 3) }
        return .list((0...random.below(3)).map { _ in map(depth: 2).setting(["id"], to: .text(word("i"))) })
    }

    /// Returns a random edit of any kind, at any place in `file`.
    mutating func edit(of file: YAMLValue) -> Edit {
        let path = random.pick(file.paths)
        let old = file.value(at: path) ?? file
        let name = path.joined(separator: ".")
        func setting(_ path: [String], to new: YAMLValue?) -> Edit {
            Edit(name: "set \(path) to \(String(describing: new))", expected: file.setting(path, to: new)) {
                try $0.setting(path.steps, to: new)
            }
        }
        switch (random.below(10), old) {
        case (0, _): return setting(path, to: nil)
        case (1, _):
            return Edit(name: "remove \(name)", expected: file.setting(path, to: nil), removedEntry: name) {
                try $0.removingEntry(at: path.steps)
            }
        case (2, _):
            let item = value(depth: 1)
            let items = old.isList ? old.children.map(\.value) : [old]
            return Edit(name: "append to \(name)", expected: file.setting(path, to: .list(items + [item]))) {
                try $0.appending(item, to: path.steps)
            }
        case (3, _) where file.isList: return editOfList(file.children.map(\.value))
        case (4...6, .map): return setting(path + (0...random.below(2)).map { _ in word("k") }, to: value(depth: 1))
        case (7...8, .map(let pairs)):
            return setting(path, to: .map(pairs.filter { _ in random.below(2) == 0 } + [.init(word("k"), scalar())]))
        case (4...8, .list(var items)):
            items.removeAll { _ in random.below(3) == 0 }
            items.insert(value(depth: 1), at: random.below(items.count + 1))
            if random.below(3) == 0 { items.reverse() }
            return setting(path, to: .list(items))
        case (4, .text):
            let key = word("k")
            return Edit(name: "expand \(name)", expected: file.setting(path, to: .map([.init(key, old)]))) {
                try $0.expandingScalar(at: path.steps, toKey: key)
            }
        case (5, _):
            let text = word("v")
            return Edit(name: "supply \(name)", expected: file.setting(path, to: .text(text))) {
                try $0.settingAndKeepingOldValue(path.steps, to: text)
            }
        default: return setting(path, to: value(depth: 1))
        }
    }

    private mutating func editOfList(_ items: [YAMLValue]) -> Edit {
        if random.below(2) == 0 {
            let more = (0...random.below(3)).map { _ in map(depth: 1) }
            return Edit(name: "append entries", expected: .list(items + more)) { try $0.appending(contentsOf: more) }
        }
        let source = random.below(items.count)
        let destination = random.below(items.count)
        var moved = items
        moved.insert(moved.remove(at: source), at: destination)
        return Edit(name: "move \(source) to \(destination)", expected: .list(moved)) {
            try $0.movingItem(at: source, to: destination)
        }
    }

    private mutating func word(_ lead: String) -> String {
        count += 1
        return "\(lead)\(count)x"
    }

    private mutating func scalar() -> YAMLValue {
        .text(word("v") + random.pick(["", "", "", " two", " # no comment", "\n# nor this", ", [a]: b"]))
    }

    private mutating func map(depth: Int) -> YAMLValue {
        .map((0...random.below(3)).map { _ in .init(word("k"), value(depth: depth - 1)) })
    }

    private mutating func value(depth: Int) -> YAMLValue {
        switch depth > 0 ? random.below(3) : 0 {
        case 1: map(depth: depth)
        case 2: .list((0..<random.below(4)).map { _ in value(depth: depth - 1) })
        default: scalar()
        }
    }
}
