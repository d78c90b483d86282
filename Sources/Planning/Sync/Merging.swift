import PlanModel
import PlanText

extension Plan {
    /// The files that are shown merged and are not written so yet, by path.
    package var conflicts: [Conflict] { conflictsByFile.values.filter(\.isPending).sorted { $0.file < $1.file } }

    var hasFoldedLines: Bool { book.awake.contains { !$0.repeatsAnID && isMendable($0) } }

    /// The conflict copies and the markers that cannot be merged, with the reason for each.
    package var unmergeable: [Problem] {
        let shown: [any Document] = documents + digests.all.filter { !$0.isWritable }.map(\.page)
        return (conflictsByFile.values.flatMap(\.refusals) + shown.compactMap(\.markerProblem)).sorted {
            $0.file < $1.file
        }
    }
}

extension Draft {
    /// Writes every file as it is shown, and retires its conflict copies into the history. Returns those conflicts.
    package mutating func merge() throws -> [Conflict] {
        let conflicts = plan.conflicts
        for conflict in conflicts {
            let bytes = original.bytes(of: conflict.file)
            try write(bytes, to: conflict.file, over: bytes)
        }
        try settle()
        let files = Set(conflicts.map(\.file))
        try clearFoldedLines { files.contains($0) }
        // The caller reports these, so they need no notice.
        merged = merged.filter { !files.contains($0.key) }
        label = "merge " + (conflicts.count == 1 ? conflicts[0].file : conflicts.count.counting("file"))
        return conflicts
    }

    /// A merge brings back the old line of a task that one side had moved. Reading folds it in; this writes that down.
    mutating func clearFoldedLines(in isChosen: (_ path: String) -> Bool) throws {
        for task in plan.book.awake where !task.repeatsAnID && plan.isMendable(task) {
            guard ([task.line] + task.kin.map(\.line)).contains(where: { isChosen($0.file.path) }) else { continue }
            try revise(task, always: true)
        }
        try settle()
    }
}
