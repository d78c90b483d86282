import DayfoldModel

/// A parsed Markdown or YAML file of the plan.
package protocol PlanDocument: Sendable {
    var path: String { get }
    var text: TextFile { get }
    /// Diagnostics that block writing come first.
    var diagnostics: [RawDiagnostic] { get }
}

extension PlanDocument {
    /// The limit on each of the three parts of an excerpt, in bytes.
    private static var excerptLength: Int { 1000 }

    /// Adds the path, line, column and excerpt to a raw diagnostic. Pass `isFixable` if the caller has its own fix.
    package func diagnostic(for raw: RawDiagnostic, isFixable: Bool = false) -> Diagnostic {
        let line = text.lineIndex(at: raw.span.lowerBound)
        let lineSpan = text.lines.indices.contains(line) ? text.lines[line] : 0..<0
        let span = raw.span.clamped(to: lineSpan)
        let before = text.utf8[lineSpan.lowerBound..<span.lowerBound]
        let after = text.utf8[span.upperBound..<lineSpan.upperBound]
        return Diagnostic(
            file: path, line: line + 1, column: before.count { !$0.isUTF8Continuation } + 1, severity: raw.severity,
            reason: raw.reason,
            excerpt: .init(
                before: String(decoding: before.suffix(Self.excerptLength), as: UTF8.self),
                marked: String(decoding: text.utf8[span].prefix(Self.excerptLength), as: UTF8.self),
                after: String(decoding: after.prefix(Self.excerptLength), as: UTF8.self)),
            isFixable: (isFixable || raw.fix != nil) && isWritable)
    }

    /// The diagnostics up to the limit for one file, and then one that counts the others.
    package var listedDiagnostics: [Diagnostic] {
        let listed = diagnostics.prefix(SizeLimits.listedDiagnostics).map { diagnostic(for: $0) }
        let others = diagnostics.dropFirst(SizeLimits.listedDiagnostics)
        guard let next = others.first else { return listed }
        let reason = PlanError(
            "this file has \(others.count.counting("more problem")) from here on", help: "correct those above first")
        let severity: Diagnostic.Severity = others.contains { $0.severity == .error } ? .error : .warning
        return listed + [diagnostic(for: RawDiagnostic(span: next.span, severity: severity, reason: reason))]
    }

    package var isWritable: Bool { diagnostics.first?.blocksWriting != true }

    /// Throws the diagnostic that makes writing to this file unsafe, if there is one.
    package func requireWritable() throws(Diagnostic) {
        if let first = diagnostics.first, first.blocksWriting { throw diagnostic(for: first) }
    }

    /// The file's bytes with every safe fix applied. A file that is not writable is returned unchanged.
    package var fixedBytes: [UInt8] { isWritable ? text.applying(diagnostics.compactMap(\.fix)).bytes : text.bytes }

    /// The error for an edit whose result does not parse as intended. Such a result is never saved.
    package var unsafeEditError: PlanError {
        let likelyCause =
            self is MarkdownFile
            ? "A heading there may be in ignore_headings, or at level 6"
            : "Another entry may share the value through an anchor"
        return PlanError(
            "this change cannot be made in \(path) without altering something else in it",
            help: "nothing was written; make it in an editor. " + likelyCause)
    }
}
