import PlanModel

/// Lines of a page that a merge keeps together, with what stands under them.
struct PagePart: Pairable {
    indirect enum Kind {
        case frontMatter, title, text
        /// A row of a table, below its head.
        case row
        case heading(Heading)
        /// Tasks are paired across the whole page, and `row` says which pair this is of.
        case task(TaskLine, row: Int)
        case event(TaskFields)
        case entry(HabitEntry)
        case subtask(Box)
    }

    var kind: Kind
    /// The blank lines above it.
    var gap: [[UInt8]] = []
    var lines: [[UInt8]]
    var children: [PagePart] = []
    var keys: [[String]]
    /// Set once it is merged: whether only the other side has it here.
    var isTheirs = false

    var head: MarkdownLine { MarkdownLine(Cursor(lines[0])) }
    /// Its quote marks and indent.
    var prefix: [UInt8] { Array(lines[0][..<head.content.index]) }
    /// What stands between the brackets of its box.
    var mark: [UInt8] { head.listItem?.box.map { Array(lines[0][$0.mark]) } ?? [] }
    var allLines: [[UInt8]] { lines + children.flatMap { $0.gap + $0.allLines } }
    var gist: [String] { allLines.map(\.gist).filter { !$0.isEmpty } }
    /// That of its least indented child.
    var childPrefix: [UInt8]? { children.map(\.prefix).min { $0.count < $1.count } }

    var heading: Heading? {
        if case .heading(let heading) = kind { heading } else { nil }
    }

    /// Whether a deeper line below it would become its own.
    var ownsDeeperLines: Bool {
        switch kind {
        case .task, .subtask, .event, .entry: true
        case .frontMatter, .title, .text, .row, .heading: false
        }
    }

    func shifted(from old: [UInt8], to new: [UInt8]) -> PagePart {
        guard old != new else { return self }
        var part = self
        part.lines = lines.map { $0.shifted(from: old, to: new) }
        part.children = children.map { $0.shifted(from: old, to: new) }
        return part
    }

    func canPair(with other: PagePart, at level: Int) -> Bool {
        switch (kind, other.kind) {
        case (.event(let own), .event(let theirs)): own.id == nil || theirs.id == nil || own.id == theirs.id
        // An empty box pairs with the tick that took its place.
        case (.entry(let own), .entry(let theirs)) where level == 2:
            own.value == .nothingYet || theirs.value == .nothingYet
        default: true
        }
    }

    func isApart(from other: PagePart) -> Bool {
        guard case (.event(let own), .event(let theirs)) = (kind, other.kind) else { return false }
        return own.id == nil && theirs.id == nil && own.window != theirs.window
    }

    func precedes(_ other: PagePart) -> Bool {
        switch (kind, other.kind) {
        case (.frontMatter, _): return true
        case (_, .frontMatter), (_, .title): return false
        case (.title, _): return true
        // Nothing may come between a table and its next row.
        case (.row, .row): return false
        case (.row, _): return true
        case (.entry(let own), .entry(let theirs)):
            // A total outweighs what stands above it, so the log stays in the order of time.
            guard let first = own.time, let second = theirs.time else { return false }
            return first < second
        case (.heading(let own), .heading(let theirs)):
            guard let first = own.rankInDay, let second = theirs.rankInDay else { return own.level > theirs.level }
            return first < second
        default: return false
        }
    }
}

extension Heading {
    /// Where it stands among the headings that Dayfold writes. Nil for any other.
    var rankInDay: Int? { (Bucket.allCases.map(Role.bucket) + Role.parts).firstIndex(of: role) }
}
