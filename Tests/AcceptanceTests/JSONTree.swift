import Foundation

/// Any JSON, with its types kept apart.
enum JSONTree: Decodable, Equatable {
    case null
    case truth(Bool)
    case number(Double)
    case text(String)
    case array([JSONTree])
    case object([String: JSONTree])

    init(_ text: String) throws { self = try JSONDecoder().decode(JSONTree.self, from: Data(text.utf8)) }

    init(from decoder: any Decoder) throws {
        let value = try decoder.singleValueContainer()
        func read<Value: Decodable>(_ kind: (Value) -> JSONTree) -> JSONTree? {
            (try? value.decode(Value.self)).map(kind)
        }
        let scalar = read(Self.truth) ?? read(Self.text) ?? read(Self.number)
        self = scalar ?? read(Self.array) ?? read(Self.object) ?? .null
    }

    subscript(key: String) -> JSONTree? { if case .object(let pairs) = self { pairs[key] } else { nil } }

    /// Where `actual` lacks what this has. It may have more keys, and a number may differ by rounding.
    func breaches(in actual: JSONTree?, at path: String) -> [String] {
        guard let actual else { return ["\(path) is gone"] }
        switch (self, actual) {
        case (.text("<anything>"), _) where actual != .null: return []
        case (.number(let frozen), .number(let number)) where abs(frozen - number) < 1e-9: return []
        case (.object(let pairs), .object):
            return pairs.sorted { $0.key < $1.key }.flatMap { $1.breaches(in: actual[$0], at: "\(path).\($0)") }
        case (.array(let frozen), .array(let items)):
            guard frozen.count == items.count else { return ["\(path) has \(items.count) items, not \(frozen.count)"] }
            return frozen.indices.flatMap { frozen[$0].breaches(in: items[$0], at: "\(path)[\($0)]") }
        default: return self == actual ? [] : ["\(path) is \(actual), not \(self)"]
        }
    }
}
