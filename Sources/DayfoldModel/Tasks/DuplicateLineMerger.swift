/// Merges into a task's primary line whatever its other lines have and the primary line lacks.
///
/// This keeps an edit that one device made to a task while another device moved the task to a different file.
struct DuplicateLineMerger {
    private let line: TaskLine
    private var fields: TaskFields
    private var notes: [String]
    private var subtasks: [Subtask]
    private var knownNotes: Set<String>
    /// The indices in `subtasks` at which equal branches start, by their `key(of:)`.
    /// A branch is a top-level subtask with its descendants.
    private var branchStarts: [[Subtask]: [Int]] = [:]

    /// Returns `line` with its superseded lines merged in, along with anything that is written under its traces, and
    /// the timestamps that `tidy` has moved to them.
    static func merge(_ relatedLines: [PlanTask.RelatedLine], into line: TaskLine) -> TaskLine {
        let contributions = relatedLines.filter { other, relation in
            relation == .superseded || (relation == .trace && line.fields.movedAt != nil && other.hasBody)
        }
        let fields = restoringTimestamps(of: line, from: relatedLines)
        guard !contributions.isEmpty || fields != nil else { return line }
        var merger = Self(line, fields: fields ?? line.fields)
        for (other, relation) in contributions {
            merger.mergeNotes(other.notes)
            merger.mergeSubtasks(other.subtasks)
            if relation == .superseded { merger.mergeFields(of: other) }
        }
        return merger.result
    }

    /// Returns the line's fields with the `added:` and `from:` that only a related line has, or nil if there is none.
    private static func restoringTimestamps(of line: TaskLine, from relatedLines: [PlanTask.RelatedLine]) -> TaskFields?
    {
        guard relatedLines.contains(where: { $0.line.fields.addedAt != nil || $0.line.fields.movedFrom != nil }),
            line.latestTimestamp != nil || line.fields.movedFrom != nil
        else { return nil }
        let holders = relatedLines.filter { $0.line.file.day != nil && [.trace, .superseded].contains($0.relation) }
        var fields = line.fields
        fields.addedAt = fields.addedAt ?? holders.compactMap(\.line.fields.addedAt).first
        if line.day == nil, fields.movedAt != nil {
            fields.movedFrom = fields.movedFrom ?? holders.compactMap(\.line.fields.movedFrom).last
        }
        return (fields.addedAt, fields.movedFrom) == (line.fields.addedAt, line.fields.movedFrom) ? nil : fields
    }

    private init(_ line: TaskLine, fields: TaskFields) {
        self.line = line
        self.fields = fields
        notes = line.notes
        subtasks = line.subtasks
        knownNotes = Set(notes)
        for branch in Self.branches(of: subtasks) {
            branchStarts[Self.key(of: branch), default: []].append(branch.startIndex)
        }
    }

    private var result: TaskLine {
        TaskLine(file: line.file, index: line.index, slot: line.slot, fields: fields, notes: notes, subtasks: subtasks)
    }

    /// Appends the note lines that are new.
    private mutating func mergeNotes(_ other: [String]) {
        guard other.contains(where: { !$0.isEmpty && !knownNotes.contains($0) }) else { return }
        // Everything from the first code fence on is kept, since dropping a known line could break a code block.
        let fence = other.firstIndex { $0.containsSubstring("```") || $0.containsSubstring("~~~") } ?? other.count
        let newProse = other[..<fence].filter { $0.isEmpty || !knownNotes.contains($0) }
        appendNotes((newProse + other[fence...]).drop(while: \.isEmpty))
    }

    /// Appends the branches that are new, and copies the ticks of the others. Equal branches are paired up in order.
    private mutating func mergeSubtasks(_ other: [Subtask]) {
        var timesSeen: [[Subtask]: Int] = [:]
        for branch in Self.branches(of: other) {
            let key = Self.key(of: branch)
            let rank = timesSeen[key, default: 0]
            timesSeen[key] = rank + 1
            guard let start = branchStarts[key]?.dropFirst(rank).first else {
                branchStarts[key, default: []].append(subtasks.count)
                subtasks += branch
                continue
            }
            for (offset, subtask) in branch.enumerated() where subtask.checkbox == .done {
                subtasks[start + offset].checkbox = .done
            }
        }
    }

    /// Merges the checkbox, the tags and the prerequisites. Any other value that differs is kept in a note.
    private mutating func mergeFields(of otherLine: TaskLine) {
        let other = otherLine.fields
        mergeReopening(other)
        // Filing a task is no decision about its status, so it must not outweigh one that another device made.
        if line.isFiled, fields.checkbox == .done, other.checkbox == .done {
            fields.doneAt = [fields.doneAt, other.doneAt].compactMap(\.self).max()
        }
        // Nor is it a decision about its project, which another device may have renamed.
        if line.isFiled, let project = otherLine.file.project { fields.project = project }
        let isOutdatedTick = otherLine.isFiled && other.doneAt == nil && fields.reopenedAt != other.reopenedAt
        if !isOutdatedTick { mergeCheckbox(other) }
        fields.addTags(other.tags)
        fields.addPrerequisites(other.prerequisiteIDs)
        var ownFields = fields
        ownFields.project = ownFields.project ?? line.file.project
        let ownStatements = ownFields.statements
        let differences = other.statements.filter { !ownStatements.contains($0) }
        let note = FieldMerge.conflictNotePrefix + differences.joined(separator: ", ")
        if !differences.isEmpty, !knownNotes.contains(note) { appendNotes([note]) }
    }

    /// Opens the task again if the other line was reopened after this one was closed, by a command or by hand.
    private mutating func mergeReopening(_ other: TaskFields) {
        let lastChange = [fields.doneAt, fields.reopenedAt].compactMap { $0?.wallSeconds }.max() ?? .min
        let isReopened = (other.reopenedAt?.wallSeconds ?? .min) > lastChange
        let isUnticked = line.isFiled && other.checkbox == .open && other.doneAt != nil && other.doneAt == fields.doneAt
        if isReopened { fields.reopenedAt = other.reopenedAt }
        guard isReopened || isUnticked, fields.checkbox.isClosed else { return }
        fields.checkbox = .open
        fields.doneAt = nil
    }

    /// Takes the other line's checkbox if that shows more progress, unless the task has been reopened since.
    private mutating func mergeCheckbox(_ other: TaskFields) {
        guard other.checkbox.mergePrecedence > fields.checkbox.mergePrecedence else { return }
        switch other.checkbox {
        case .done:
            if let reopenedAt = fields.reopenedAt, let doneAt = other.doneAt, reopenedAt > doneAt { return }
            fields.checkbox = .done
            fields.doneAt = other.doneAt
        case .started, .dropped:
            // These states have no timestamp to compare, so any reopening that the other line lacks counts as later.
            guard fields.reopenedAt == nil || fields.reopenedAt == other.reopenedAt else { return }
            fields.checkbox = other.checkbox
            fields.startedAt = other.startedAt
            fields.timerEndsAt = other.timerEndsAt
            fields.timerPausedAt = other.timerPausedAt
        case .open, .movedOn: break
        }
    }

    private mutating func appendNotes(_ lines: some Collection<String>) {
        notes += lines
        knownNotes.formUnion(lines)
    }

    private static func branches(of subtasks: [Subtask]) -> [ArraySlice<Subtask>] {
        let starts = subtasks.indices.filter { subtasks[$0].depth == 0 }
        return zip(starts, starts.dropFirst() + [subtasks.count]).map { subtasks[$0..<$1] }
    }

    /// Returns a key that is equal for branches that differ only in their checkboxes.
    private static func key(of branch: ArraySlice<Subtask>) -> [Subtask] { branch.map(\.unticked) }
}
