import DayfoldInterop
import DayfoldModel

/// A format in which a report can be saved.
@nonexhaustive public enum ReportFormat: String, Keyword, Sendable {
    case markdown, csv, pdf

    package static let noun = "format of a report"
    package static let synonyms: [String: ReportFormat] = ["md": .markdown]

    /// The extension of a file in this format, without its dot.
    public var fileExtension: String { self == .markdown ? "md" : rawValue }
}

/// A part of a report as text: a title, summary lines and a table.
package struct ReportSection: Sendable {
    package let title: String
    package var summary: [String] = []
    package var columns: [String] = []
    package var rows: [[String]] = []
    /// The index of the column that holds the user's own text, which may be long.
    package var textColumn: Int?
    /// The task of each row that is about one. It may be shorter than `rows`.
    package var tasks: [PlanTask?] = []

    var withoutEmptyColumns: ReportSection {
        let kept = columns.indices.filter { column in rows.contains { !$0[column].isEmpty } }
        return ReportSection(
            title: title, summary: summary, columns: kept.map { columns[$0] },
            rows: rows.map { row in kept.map { row[$0] } }, textColumn: textColumn.flatMap(kept.firstIndex),
            tasks: tasks)
    }
}

/// A review, a timesheet or a day as a document to read, print or save. ``PlanService/render(_:as:)`` makes its file.
public struct Report: Sendable {
    /// The document's heading.
    public let title: String
    package let sections: [ReportSection]
    /// The text to show if there are no sections.
    package let emptyText: String
    private let makeCSV: @Sendable () -> String

    init(title: String, sections: [ReportSection], emptyText: String, csv: @escaping @Sendable () -> String) {
        self.title = title
        self.sections = sections
        self.emptyText = emptyText
        makeCSV = csv
    }

    /// The report as one table, without a final newline.
    public var csv: String { makeCSV() }

    /// The report without a final newline. It has tables and no checkboxes, so nothing in it can be parsed as a task.
    public var markdown: String {
        func row(_ cells: [String]) -> String { "| " + cells.map(\.markdownEscaped).joined(separator: " | ") + " |" }
        let blocks = sections.flatMap { section in
            let table = ([section.columns, section.columns.map { _ in "---" }] + section.rows).map(row)
            let body = section.rows.isEmpty ? "" : table.joined(separator: "\n")
            return ["## " + section.title] + section.summary + [body]
        }
        let paragraphs = ["# " + title] + (blocks.isEmpty ? [emptyText] : blocks)
        return paragraphs.filter { !$0.isEmpty }.joined(separator: "\n\n")
    }
}

extension PlanService {
    /// Returns the bytes of a report's file. A PDF needs the program `rsvg-convert`.
    public func render(_ report: Report, as format: ReportFormat) throws(PlanError) -> [UInt8] {
        switch format {
        case .markdown: Array((report.markdown + "\n").utf8)
        case .csv: Array((report.csv + "\n").utf8)
        case .pdf: try SVGConverter(environment: environment).convert(ReportPages.svgPages(of: report), to: .pdf)
        }
    }
}
