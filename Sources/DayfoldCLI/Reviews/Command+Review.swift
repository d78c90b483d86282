import DayfoldKit
import DayfoldModel

extension Command {
    private static let reviewDay = Option("day", "DAY", help: "A day of the period. Default: today")
    private static let wholeReview = Option("all", help: "Show every row of a long list")

    /// Without `--all`, a section shows at most this many rows, which is enough for the days of a month.
    private static let reviewRowLimit = 31

    static let review = Command(
        name: "review", area: .habits, operands: ["[PERIOD...]"],
        summary: "Look back on a day, a week, a month or a year",
        details:
            "It has the Must-Dos kept, what was done and when, categories, time spent, what keeps being "
            + "carried, and habit trends. PERIOD is day, week (the default), month or year, perhaps after \"last\"; "
            + "or a day.",
        options: [reviewDay, .reportFormat, .reportFile, wholeReview],
        examples: ["review", "review yesterday", "review last month --save month.md", "review week --format csv"]
    ) { invocation in
        let arguments = invocation.arguments
        let day = arguments[reviewDay].map(DayInput.phrase)
        return try invocation.view(
            { try $0.review(ofPeriodNamed: arguments.text(), from: day) }, as: "the review", report: \.report
        ) { canvas, review, _ in
            canvas.draw(review.report, rowLimit: arguments.has(wholeReview) ? .max : reviewRowLimit)
        }
    }
}

extension TerminalCanvas {
    /// A narrow terminal has at most three columns, and the last of them wraps.
    private func fitted(_ cells: [StyledText]) -> [StyledText] {
        layoutWidth >= 64 || cells.count <= 3 ? cells : cells.prefix(2) + [cells.dropFirst(2).joined(by: .dim(" · "))]
    }

    fileprivate mutating func draw(_ report: Report, rowLimit: Int) {
        line(.bold(report.title))
        let sections = report.sections
        if sections.isEmpty { line(.dim(report.emptyText)) }
        for section in sections {
            blankLine()
            let heading = ([.bold(section.title)] + section.summary.map(StyledText.plain)).joined(by: .dim(" · "))
            let fits = heading.width <= layoutWidth
            line(fits ? heading : .bold(section.title))
            for text in section.summary where !fits { line(.plain(text), after: "  ") }
            guard !section.rows.isEmpty else { continue }
            let rows = section.rows.prefix(rowLimit).map { fitted($0.map(StyledText.plain)) }
            table([fitted(section.columns.map(StyledText.dim))] + rows, flexible: section.textColumn)
            if rows.count < section.rows.count {
                line(.dim("and \(section.rows.count - rows.count) more; --all shows them"), after: "  ")
            }
        }
    }
}
