/// Something in a file that can be recognised in another version of that file.
protocol Pairable {
    /// What it is known by, surest first. Parts pair when they share a key at the same level.
    var keys: [[String]] { get }
    func canPair(with other: Self, at level: Int) -> Bool
    /// Whether the two, which each side is known to have added, are two things though they have one name.
    func isApart(from other: Self) -> Bool
    /// Whether it goes first, where each side has added one of the two at the same place.
    func precedes(_ other: Self) -> Bool
}

extension Pairable {
    func canPair(with other: Self, at level: Int) -> Bool { true }
    func isApart(from other: Self) -> Bool { false }
    func precedes(_ other: Self) -> Bool { false }
}

/// One part in each version that has it. At least one of the two sides does.
struct Versions<Part> {
    var base: Part?
    var ours: Part?
    var theirs: Part?
}

/// Pairs the parts of two versions, and puts them in one order.
enum Alignment {
    /// How many parts with one key are tried as a partner. It keeps the work linear.
    private static var partnersTried: Int { 100 }

    /// With no common ancestor, `base` is empty.
    static func of<Part: Pairable>(base: [Part], ours: [Part], theirs: [Part], hasBase: Bool = false) -> [Versions<
        Part
    >] {
        let (oursInBase, theirsInBase) = (pair(ours, base), pair(theirs, base))
        let (newOurs, newTheirs) = (
            ours.indices.filter { oursInBase[$0] == nil }, theirs.indices.filter { theirsInBase[$0] == nil }
        )
        let bothNew = pair(newTheirs.map { theirs[$0] }, newOurs.map { ours[$0] }, areAdded: hasBase)

        // Rows are numbered by the base, then by our side, then by theirs.
        let ourRows = ours.indices.map { oursInBase[$0] ?? base.count + $0 }
        var theirRows = theirs.indices.map { theirsInBase[$0] ?? base.count + ours.count + $0 }
        for (their, our) in bothNew { theirRows[newTheirs[their]] = ourRows[newOurs[our]] }
        var rows = (0..<base.count + ours.count + theirs.count).map { Versions(base: base.dropFirst($0).first) }
        for (row, part) in zip(ourRows, ours) { rows[row].ours = part }
        for (row, part) in zip(theirRows, theirs) { rows[row].theirs = part }

        func keepsOrder(_ side: [Int]) -> Bool {
            let kept = side.filter { $0 < base.count }
            return kept == kept.sorted()
        }
        let followsTheirs = keepsOrder(ourRows) && !keepsOrder(theirRows)
        let order = interleave(followsTheirs ? ourRows : theirRows, into: followsTheirs ? theirRows : ourRows) {
            guard let first = rows[$0].ours ?? rows[$0].theirs, let second = rows[$1].ours ?? rows[$1].theirs else {
                return false
            }
            return first.precedes(second)
        }
        return order.map { rows[$0] }
    }

    /// For each part of `left` that has one, its partner in `right`. Equal parts pair in their order.
    private static func pair<Part: Pairable>(_ left: [Part], _ right: [Part], areAdded: Bool = false) -> [Int: Int] {
        var (partners, taken) = ([Int: Int](), Set<Int>())
        let (leftKeys, rightKeys) = (left.map(\.keys), right.map(\.keys))
        for level in 0..<(rightKeys.map(\.count).max() ?? 0) {
            var waiting: [String: [Int]] = [:]
            for index in right.indices.reversed() where !taken.contains(index) {
                for key in rightKeys[index].dropFirst(level).first ?? [] { waiting[key, default: []].append(index) }
            }
            for index in left.indices {
                for key in leftKeys[index].dropFirst(level).first ?? [] where partners[index] == nil {
                    let position = waiting[key]?.suffix(partnersTried).lastIndex {
                        !taken.contains($0) && left[index].canPair(with: right[$0], at: level)
                            && !(areAdded && left[index].isApart(from: right[$0]))
                    }
                    guard let position, let partner = waiting[key]?.remove(at: position) else { continue }
                    partners[index] = partner
                    taken.insert(partner)
                }
            }
        }
        return partners
    }

    /// What only `other` has follows the same shared row as it does there, after what only `spine` has.
    private static func interleave(_ other: [Int], into spine: [Int], precedes: (Int, Int) -> Bool) -> [Int] {
        let shared = Set(spine).intersection(other)
        var (following, anchor) = ([Int?: ArraySlice<Int>](), Int?.none)
        for row in other {
            if shared.contains(row) { anchor = row } else { following[anchor, default: []].append(row) }
        }
        var (order, pending) = ([Int](), following[nil] ?? [])
        for row in spine {
            while let next = pending.first, shared.contains(row) || precedes(next, row) {
                order.append(pending.removeFirst())
            }
            order.append(row)
            if shared.contains(row) { pending = following[row] ?? [] }
        }
        return order + pending
    }
}
