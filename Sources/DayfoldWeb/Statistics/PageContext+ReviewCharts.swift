import DayfoldKit
import DayfoldModel

extension PageContext {
    private static let maxCategories = 8

    /// Returns the charts of a review of several days. A year has a column for each month.
    func charts(of review: Review) -> HTML {
        guard review.period.days.count > 1 else { return "" }
        let isYear = review.period.unit == .year
        let groups = Dictionary(grouping: review.days) { isYear ? $0.day.monthRange.lowerBound : $0.day }.sorted {
            $0.key < $1.key
        }
        func label(_ day: Day) -> String { day.formatted(isYear ? "%b" : review.period.unit == .week ? "%a" : "%e") }
        let tasks = groups.map { day, lines in
            (
                label: label(day), done: lines.reduce(0) { $0 + $1.tasks.done },
                total: lines.reduce(0) { $0 + $1.tasks.total }
            )
        }
        let habits = groups.map { day, lines in
            let scores = lines.compactMap(\.score)
            return (
                label: label(day), done: scores.reduce(0) { $0 + $1.doneCount },
                total: scores.reduce(0) { $0 + $1.dueCount }
            )
        }
        let cards = [("Tasks done, of those planned", tasks), ("Habits done, of those due", habits)].html {
            title, columns in
            columns.contains { $0.total > 0 } ? card(title, columnChart(columns)) : ""
        }
        return #"<div class="regions" data-key="charts">\#(cards)\#(timeChart(of: review))</div>"#
    }

    /// Draws what is done in front of the total.
    private func columnChart(_ columns: [(label: String, done: Int, total: Int)]) -> HTML {
        let width = 360 / max(columns.count, 7)
        let largest = max(columns.map(\.total).max() ?? 1, 1)
        let labelStep = columns.count > 12 ? 5 : 1
        let shapes = columns.enumerated().html { index, column in
            func bar(_ style: String, _ value: Int) -> HTML {
                let height = value * 96 / largest
                return
                    #"<rect class="\#(style)" x="\#(index * width + width / 5)" y="\#(114 - height)" width="\#(width * 3 / 5)" height="\#(height)" rx="2"/>"#
            }
            let middle = index * width + width / 2
            let value: HTML =
                #"<text x="\#(middle)" y="\#(109 - column.total * 96 / largest)">\#(column.done)/\#(column.total)</text>"#
            return """
                \(bar("track", column.total))\(bar("column", column.done))\(if: column.total > 0 && columns.count <= 7, value)\
                \(if: index % labelStep == 0, #"<text x="\#(middle)" y="130">\#(column.label)</text>"#)
                """
        }
        let description = columns.filter { $0.total > 0 }.map { "\($0.label): \($0.done) of \($0.total)" }.joined(
            separator: "; ")
        return #"<svg class="chart" viewBox="0 0 360 138" role="img" aria-label="\#(description)">\#(shapes)</svg>"#
    }

    private func timeChart(of review: Review) -> HTML {
        let lines = review.categories.filter { $0.minutes > .zero }.sorted { $0.minutes > $1.minutes }.prefix(
            Self.maxCategories)
        let rows = lines.html { line in
            let name = line.name ?? "No category"
            return """
                <div><span class="facts"><b dir="auto">\(name)</b>\(line.minutes.formattedDuration)</span>\
                \(progressBar(line.minutes.rounded, of: lines[0].minutes.rounded, label: name))</div>
                """
        }
        return lines.count < 2 ? "" : card("Where the time went", #"<div class="padded stack bars">\#(rows)</div>"#)
    }
}
