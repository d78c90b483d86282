import DayfoldKit
import DayfoldModel

/// Each error says where it is, what is wrong, and what the user can do about it.
extension TerminalCanvas {
    private static let maxChoices = 20

    mutating func draw(_ error: any Error) {
        switch error {
        case let error as ForgottenTimerError: explain(PlanError("nothing was changed", help: error.reason.remedies))
        case let error as UsageError: explain(error.reason)
        case let error as AmbiguousMatchError: explain(error.reason, rows: Self.rows(for: error))
        case let error as FilterSyntaxError: explain(error.reason, excerpt: error.excerpt)
        case let diagnostic as Diagnostic: draw(diagnostic: diagnostic)
        case let error as ErrorWithWarnings:
            for warning in error.warnings { warn(warning.commandLineText) }
            draw(error.underlyingError)
        default: explain(PlanError(reducing: error))
        }
    }

    mutating func warn(_ text: String) {
        unwrappedLine(.styled("warning: ", .warning) + .plain(text))
    }

    mutating func draw(diagnostic: Diagnostic) {
        let style: Style = diagnostic.severity == .error ? .error : .warning
        let severity = StyledText.styled("\(diagnostic.severity.rawValue): ", style)
        unwrappedLine(.bold(diagnostic.locationText + ": ") + severity + .plain(diagnostic.reason.message))
        if let excerpt = diagnostic.excerpt { draw(excerpt, gutter: String(diagnostic.line), in: style) }
        let fix = diagnostic.isFixable ? " (\"dayfold check --fix\" does this)" : ""
        help(diagnostic.reason.remedies.commandLineText + fix)
    }

    /// Draws the excerpt with carets under its marked part. A long line is cut so that the marked part stays visible.
    private mutating func draw(_ excerpt: Diagnostic.Excerpt, gutter: String, in style: Style) {
        let room = layoutWidth - gutter.count - 3
        let marked = StyledText.plain(excerpt.marked).truncated(to: room - 8)
        var before = excerpt.before[...]
        while !before.isEmpty, StyledText.plain(String(before)).width + marked.width + 2 > room {
            before = before.dropFirst(max(1, before.count - room))
        }
        let lead = StyledText.plain((before.count < excerpt.before.count ? "…" : "") + before)
        let carets = StyledText.styled(String(repeating: "^", count: max(1, marked.width)), style)
        unwrappedLine(.dim("\(gutter) | ") + (lead + marked + .plain(excerpt.after)).truncated(to: room))
        unwrappedLine(.spaces(gutter.count) + .dim(" | ") + .spaces(lead.width) + carets)
    }

    private static func rows(for error: AmbiguousMatchError) -> [[StyledText]] {
        let rows = error.choices.suffix(maxChoices).map { [StyledText.styled($0.key, .accent), .plain($0.text)] }
        let omittedCount = error.choices.count - rows.count
        return omittedCount == 0 ? rows : rows + [["", .dim("and \(omittedCount) earlier ones")]]
    }

    private mutating func explain(_ error: PlanError, excerpt: Diagnostic.Excerpt? = nil, rows: [[StyledText]] = []) {
        line(.plain(error.message), after: .styled("error: ", .error))
        if let excerpt { draw(excerpt, gutter: "", in: .error) }
        table(rows)
        help(error.remedies.commandLineText)
    }

    private mutating func help(_ text: String) {
        line(.plain(text), after: .styled("help: ", .accent))
    }
}

extension Diagnostic {
    /// The position in the form that compilers print, and that editors can jump to.
    var locationText: String { "\(file):\(line):\(column)" }
}
