import DayfoldModel
import DayfoldSupport

/// A result has to fit into an assistant's context, however large the plan is.
extension JSON {
    private static let maxBytes = 40_000
    private static let maxItems = 200
    private static let charactersPerItem = 40

    /// This object without its nulls, and with lists and texts cut until it is small enough. The key `cut` then says what
    /// is missing.
    var bounded: JSON {
        var itemLimit = Self.maxItems
        while true {
            var omitted: [String: Int] = [:]
            var result = shortened(to: itemLimit, key: "", omitted: &omitted)
            if !omitted.isEmpty {
                let counts = omitted.sorted { $0.key < $1.key }.map { "\($0.value) of \($0.key.quoted)" }
                let text = "Left out for size: \(counts.joinedAsList(conjunction: "and")). Ask for less to see them."
                result = result.adding(["cut": text])
            }
            if itemLimit == 1 || result.singleLineText.utf8.count <= Self.maxBytes { return result }
            itemLimit = itemLimit * 2 / 3
        }
    }

    /// Returns as many of the first items as a result has room for, and at least one.
    static func page(of items: [JSON]) -> [JSON] {
        var room = maxBytes * 9 / 10
        let fitting = items.prefix { item in
            room -= item.bounded.singleLineText.utf8.count
            return room >= 0
        }
        return Array(fitting.isEmpty ? items.prefix(1) : fitting)
    }

    /// Returns an object with only some of this one's keys, in that order.
    func picking(_ keys: String...) -> JSON {
        guard case .object(let members) = self else { return self }
        return .object(keys.compactMap { key in members.first { $0.0 == key } })
    }

    private func shortened(to itemLimit: Int, key: String, omitted: inout [String: Int]) -> JSON {
        switch self {
        case .null, .literal:
            return self
        case .string(let text):
            let kept = text.unicodeScalars.prefix(max(itemLimit, 10) * Self.charactersPerItem)
            return kept.endIndex == text.endIndex ? self : .string(String(kept) + "… [cut]")
        case .array(let items):
            if items.count > itemLimit { omitted[key, default: 0] += items.count - itemLimit }
            return .array(items.prefix(itemLimit).map { $0.shortened(to: itemLimit, key: key, omitted: &omitted) })
        case .object(let members):
            let present = members.filter { if case .null = $0.1 { false } else { true } }
            return .object(present.map { ($0, $1.shortened(to: itemLimit, key: $0, omitted: &omitted)) })
        }
    }
}
