/// The task lines that have no bearing on the present: not of today or later, closed or else mere leftovers, and sharing with
/// no other line anything that `Identity` or `RoutineBook` could link them by. Each is a task by itself, so only its digest
/// is looked at until a view asks for it. Most lines of an old plan are such.
struct RestingLines: Sendable {
    let lines: DigestedLines
    /// The positions of the other lines, in order.
    private(set) var awake: [Int] = []
    /// The positions of the resting lines that are open, in order. All of them are in the Backlog, and none is held back.
    private(set) var leftovers: [Int] = []
    private var rests: [Bool]
    /// Positions of resting lines, in the order of their ids.
    private var byID: [(id: IDKey, position: Int)] = []

    init(_ lines: DigestedLines, routines: [Routine], today: Day, backlogSince: Day?) {
        self.lines = lines
        let (digests, routines) = (lines.digests, routines.filter { $0.kind == .task })
        // What comes next for these depends on all that went before.
        let following = Set(routines.filter(\.terms.recurrence.isAfterDone).map(\.id))
        let scheduled = routines.map(\.id).filter { !following.contains($0) }.map(IDKey.ofRoutine)
        let routineTitles = Set(routines.map { LineDigest.key(ofTitle: $0.title) })
        let looseTitles = Set(digests.lazy.filter { $0.box == .movedOn && !$0.hasID }.map(\.title))
        rests = digests.map { line in
            let isLeftover =
                line.isPlain && line.hasID && line.id.date == nil && line.day.map { $0 >= backlogSince ?? $0 } != false
            guard line.box.isClosed || isLeftover, line.day ?? today - 1 < today, line.id != .other, !line.hasTwin,
                !looseTitles.contains(line.title)
            else { return false }
            guard let date = line.id.date else { return !routineTitles.contains(line.title) }
            // In another zone, an occurrence's day can be two from its date.
            return date < today - 2 && scheduled.contains { $0.contains(line.id) }
        }
        byID = digests.indices.map { (id: digests[$0].id, position: $0) }.radixSorted { $0.id.bits }
        var shared: Set<Int> = []
        for index in byID.indices.dropFirst() where byID[index].id == byID[index - 1].id {
            shared.formUnion([byID[index].position, byID[index - 1].position])
        }
        for position in shared { rests[position] = false }
        wakePossibleCopies(sharingIDs: shared, today: today)
        byID.removeAll { [rests] in !rests[$0.position] }
        awake = rests.indices.filter { !rests[$0] }
        leftovers = positions { _, line in line.isPlain }
    }

    /// Wakes each line that comes while an open one with its title may still be waiting for its copy. That wait is taken to
    /// end only with a line that nothing else could link, so it never ends sooner than it does for `Identity`.
    private mutating func wakePossibleCopies(sharingIDs shared: Set<Int>, today: Day) {
        var waiting: [UInt32: [TaskLine]] = [:]
        for (position, digest) in lines.digests.enumerated() {
            guard let day = digest.day, day < today else { return }
            if rests[position], waiting[digest.title]?.isEmpty == false {
                rests[position] = false
                let line = lines.line(position)
                let original = waiting[digest.title]?.suffix(Identity.copiesCompared).lastIndex {
                    $0.file.day != day && $0.fields.title == line.fields.title && line.repeats($0)
                }
                if let original, digest.id.date == nil { waiting[digest.title]?.remove(at: original) }
            } else if digest.box == .open || digest.box == .started, !digest.hasID || shared.contains(position) {
                waiting[digest.title, default: []].append(lines.line(position))
            }
        }
    }

    /// In order.
    func positions(where isWanted: (_ position: Int, LineDigest) -> Bool) -> [Int] {
        rests.indices.filter { rests[$0] && isWanted($0, lines.digests[$0]) }
    }

    /// In the order of their ids.
    func positions(in keys: ClosedRange<IDKey>) -> [Int] {
        byID[rank(of: keys.lowerBound)...].prefix { $0.id <= keys.upperBound }.map(\.position)
    }

    func position(of key: IDKey) -> Int? {
        let rank = rank(of: key)
        return rank < byID.count && byID[rank].id == key ? byID[rank].position : nil
    }

    /// The most characters that another short id has in common with the start of this one.
    func sharedLength(with id: String) -> Int {
        let (own, folded) = (IDKey(id), id.folded)
        let rank = rank(of: IDKey.starting(folded).lowerBound)
        return (rank - 1...rank + 1).lazy.filter { byID.indices.contains($0) && byID[$0].id != own }
            .map { byID[$0].id.sharedLength(with: folded) }.max() ?? 0
    }

    private func rank(of key: IDKey) -> Int { byID.rank(ofFirst: { $0.id >= key }) }
}
