/// Gathers into a task what its other lines have and it lacks.
struct Folding {
    private let line: TaskLine
    private var fields: TaskFields
    private var notes: [String]
    private var subtasks: [Subtask]
    private var knownNotes: Set<String>
    /// Where each top-level subtask starts, by all that it and its descendants say apart from their boxes.
    private var branches: [[Subtask]: [Int]] = [:]

    init(into line: TaskLine) {
        self.line = line
        (fields, notes, subtasks) = (line.fields, line.notes, line.subtasks)
        knownNotes = Set(notes)
        for branch in Self.branches(of: subtasks) {
            branches[Self.shape(branch), default: []].append(branch.startIndex)
        }
    }

    var result: TaskLine {
        TaskLine(file: line.file, index: line.index, slot: line.slot, fields: fields, notes: notes, subtasks: subtasks)
    }

    /// For a `[>]`, of which only what is written below it counts.
    mutating func foldBody(of other: TaskLine) {
        if other.notes.contains(where: { !$0.isEmpty && !knownNotes.contains($0) }) {
            // Lines that both have are left out, unless that could cut a block of code in two.
            let fence = other.notes.firstIndex { $0.holds("```") || $0.holds("~~~") } ?? other.notes.count
            append(
                (other.notes[..<fence].filter { $0.isEmpty || !knownNotes.contains($0) } + other.notes[fence...]).drop(
                    while: \.isEmpty))
        }
        var met: [[Subtask]: Int] = [:]
        for branch in Self.branches(of: other.subtasks) {
            let shape = Self.shape(branch)
            let rank = met[shape, default: 0]
            met[shape] = rank + 1
            guard let start = branches[shape]?.dropFirst(rank).first else {
                branches[shape, default: []].append(subtasks.count)
                subtasks += branch
                continue
            }
            for (offset, subtask) in branch.enumerated() where subtask.box == .done {
                subtasks[start + offset].box = .done
            }
        }
    }

    /// For a line that is a whole earlier version of the task.
    mutating func fold(_ other: TaskLine) {
        foldBody(of: other)
        let wasReopenedSince = fields.reopened.map { $0 > other.fields.done ?? $0 } ?? false
        if other.fields.box == .done, fields.box != .done, !wasReopenedSince {
            (fields.box, fields.done) = (.done, other.fields.done)
        } else if [.started, .dropped].contains(other.fields.box), other.fields.box.weight > fields.box.weight,
            fields.reopened == nil || fields.reopened == other.fields.reopened
        {
            (fields.box, fields.started) = (other.fields.box, other.fields.started)
        }
        fields.addTags(other.fields.tags)
        var own = fields
        own.project = own.project ?? line.file.project
        let said = own.statements
        let differences = other.fields.statements.filter { !said.contains($0) }
        let note = FieldMerge.noteLead + differences.joined(separator: ", ")
        if !differences.isEmpty, !knownNotes.contains(note) { append([note]) }
    }

    private mutating func append(_ lines: some Collection<String>) {
        notes += lines
        knownNotes.formUnion(lines)
    }

    private static func branches(of subtasks: [Subtask]) -> [ArraySlice<Subtask>] {
        let starts = subtasks.indices.filter { subtasks[$0].depth == 0 }
        return zip(starts, starts.dropFirst() + [subtasks.count]).map { subtasks[$0..<$1] }
    }

    private static func shape(_ branch: ArraySlice<Subtask>) -> [Subtask] { branch.map(\.unticked) }
}
