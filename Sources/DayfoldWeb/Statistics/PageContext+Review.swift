import DayfoldKit
import DayfoldModel

extension PageContext {
    /// On the first day of a week, there is nothing to review in it yet.
    private var usualDay: Day {
        let isWeek = ["", "week"].contains(values["period"])
        return isWeek && plan.today.weekday == plan.settings.weekStarts ? plan.today - 1 : plan.today
    }

    private func requestedReview(else day: Day? = nil) throws -> Review {
        try plan.review(
            ofPeriodNamed: values["period"], from: values[nonEmpty: "day"].map(DayInput.phrase) ?? day.map(DayInput.day)
        )
    }

    func review() throws -> PageContent {
        let review = try requestedReview(else: usualDay)
        let period = review.period
        let unit = period.unit ?? .week
        func link(_ path: String, _ day: Day, format: ReportFormat? = nil) -> String {
            url(path, ["period": unit.rawValue, "day": day.description, "format": format?.rawValue])
        }
        let report = review.report
        let cards = report.sections.html(sectionCard)
        let units = TimeUnit.allCases.map { ($0.rawValue.sentenceCased, href("/review", ["period": $0.rawValue])) }
        let steps = stepper(
            unit.rawValue, previous: link("/review", period.previousDays.upperBound),
            next: period.days.upperBound < plan.today ? link("/review", period.days.upperBound + 1) : nil)
        let files = reportButtons { link("/download/review", period.days.lowerBound, format: $0) }
        let body: HTML = """
            \(statisticsHeading("Review"))\(segmentedControl("Period", current: unit.rawValue.sentenceCased, units))
            <div class="heading"><h2 class="titles">\(report.title)</h2><div class="tools">\(steps)</div></div>
            \(charts(of: review))\(cards.isEmpty ? emptyState(.chart, "A quiet \(unit.rawValue)", report.emptyText) : cards)\
            <div class="buttons">\(if: unit == .week, #"<a class="button primary" href="/triage/week">Weekly triage</a>"#)\(files)</div>
            """
        return PageContent("Review", tab: .stats, body)
    }

    /// A cell with at most this many characters stays on one line.
    private static let maxUnbrokenLength = 8

    private func sectionCard(_ section: ReportSection) -> HTML {
        let hasTasks = section.tasks.contains { $0 != nil }
        let actions: HTML = #"<th scope="col"><span class="unseen">Actions</span></th>"#
        let header: HTML = "\(section.columns.html { #"<th scope="col">\#($0)</th>"# })\(if: hasTasks, actions)"
        let rows = section.rows.prefix(limit).enumerated().html { index, cells in
            let controls = (section.tasks.dropFirst(index).first ?? nil).html { task in
                let menu = sheetLink(task.isOpen ? "/move/" + task.id.percentEncoded : task.path)
                return
                    #"\#(checkbox(task))<a class="round plain" \#(menu) aria-label="Actions for \#(task.title)">\#(glyph: .more)</a>"#
            }
            let texts = cells.enumerated().html { column, text in
                #"<td class="\#(column == section.textColumn || text.count > Self.maxUnbrokenLength ? "text" : "figure")">\#(text)</td>"#
            }
            return "<tr>\(texts)\(if: hasTasks, #"<td class="controls"><div>\#(controls)</div></td>"#)</tr>"
        }
        let table: HTML = rows.isEmpty ? "" : #"<table class="report"><tr>\#(header)</tr>\#(rows)</table>"#
        return card(section.title, "\(section.summary.html(hint))\(table)\(showMore(of: section.rows.count))")
    }

    func reviewFile() throws -> Response {
        let review = try requestedReview()
        return try file(of: review.report, named: "review-\(review.period.days.lowerBound)")
    }

    /// Returns a button for each format in which a report can be saved.
    func reportButtons(link: (ReportFormat) -> String) -> HTML {
        ReportFormat.allCases.html { format in
            let name = format == .markdown ? "Markdown" : format.rawValue.uppercased()
            return #"<a class="button" download href="\#(link(format))">Save as \#(name)</a>"#
        }
    }

    /// Returns a report as a download, in the format of the request's `format` parameter.
    func file(of report: Report, named name: String) throws -> Response {
        let format = try ReportFormat.parse(values["format"])
        return Response(file: "\(name).\(format.fileExtension)", try service.render(report, as: format))
    }
}
