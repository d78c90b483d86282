import PlanModel
import PlanText
import Platform

extension Plan {
    /// A file that is shown merged is checked as it is on disk, so that its lines are those that an editor shows.
    private var readFiles: [any Document] {
        let shown: [any Document] =
            documents
            + digests.all.filter {
                $0.findingCount > 0 || (!conflictsByFile.isEmpty && conflictsByFile[$0.path] != nil)
            }.map(\.page)
        return shown.map { file in
            guard let conflict = conflictsByFile[file.path], conflict.hasMarkers || file is Page else { return file }
            return conflict.written ?? file
        }
    }

    /// Everything that is wrong, by file and place.
    package var problems: [Problem] {
        let all =
            readFiles.flatMap { file in file.findings.map { file.problem($0) } } + folderProblems + taskProblems
            + habitProblems + routineProblems + calendars.problems
        return all.sorted { ($0.file, $0.line, $0.column) < ($1.file, $1.line, $1.column) }
    }

    var errorsInFiles: [Problem] {
        let shown: [any Document] = documents + digests.all.filter(\.hasError).map(\.page)
        return shown.flatMap { file in file.findings.filter { $0.severity == .error }.map { file.problem($0) } }
    }

    /// The problem to name in a one-line warning, and how many there are in all.
    package var worstProblem: (problem: Problem, count: Int)? {
        let (files, others) = (
            readFiles, folderProblems + taskProblems + habitProblems + routineProblems + calendars.problems
        )
        // A recent day matters more than an old one.
        let firsts = files.reversed().compactMap { file in
            (file.findings.first { $0.severity == .error } ?? file.findings.first).map { file.problem($0) }
        }
        // What a view shows is not what the files say, and that must not be drowned out.
        let copy = conflicts.lazy.compactMap(\.problems.first).first
        let worst = copy ?? (firsts + others).first { $0.severity == .error } ?? others.first ?? firsts.first
        return worst.map { ($0, files.reduce(others.count) { $0 + $1.findings.count }) }
    }
}

extension Draft {
    /// Mends what can be mended without a guess, and returns those problems.
    package mutating func fix() throws -> [Problem] {
        let fixed = plan.problems.filter(\.isFixable)
        for task in plan.book.awake where plan.isMendable(task) { try revise(task, always: true) }
        try settle()
        for page in plan.digests.all.filter({ $0.findingCount > 0 }).map(\.page) {
            try write(page.fixedBytes, to: page.path, over: original.bytes(of: page.path))
        }
        label = "check --fix"
        return fixed
    }
}

extension Problem: JSONValue {
    package var json: JSON {
        JSON([
            "file": file, "line": line, "column": column, "severity": severity.rawValue, "message": reason.message,
            "help": reason.help, "fixable": isFixable,
        ])
    }

    init(unreadable path: String, _ error: SystemError) {
        let help =
            error.cause == .tooLarge
            ? "split it into smaller files" : "check its permissions, its place and what kind of file it is"
        self.init(
            file: path.isEmpty ? "." : path, severity: .error,
            reason: Refusal("this is not read: \(error.reason)", help: help))
    }
}
