import PlanModel
import Planning

extension CountdownRow {
    /// Without colour, brackets give it its shape. Today's has a border either way.
    func pill(colors: ColorDepth) -> Styled {
        guard colors != .none else { return days == 0 ? "[\(pill)]" : "(\(pill))" }
        return .styled(days == 0 ? "[\(pill)]" : " \(pill) ", .pill(pillColor, isBold: days == 0))
    }
}

/// Rows of icon, title and date on the left, and the pill on the right.
struct CountdownColumns {
    private let dates: DateStyle
    private let titleWidth: Int
    private let dateWidth: Int
    private let pillWidth: Int

    init(_ rows: [CountdownRow], dates: DateStyle, colors: ColorDepth) {
        self.dates = dates
        titleWidth = rows.map { Styled.plain($0.countdown.title).width }.max() ?? 0
        dateWidth = rows.map { Styled.plain(dates.text($0.date)).width }.max() ?? 0
        pillWidth = rows.map { $0.pill(colors: colors).width }.max() ?? 0
    }

    /// A title that is too long for its column goes on below.
    func draw(_ row: CountdownRow, on screen: inout Screen) {
        let icon = "  " + Styled.plain(row.countdown.icon).padded(to: 3)
        let pill = row.pill(colors: screen.colors)
        let right = Styled.dim(dates.text(row.date)).padded(to: dateWidth + 2 + pillWidth - pill.width) + pill
        let width = min(titleWidth, screen.layoutWidth - icon.width - 2 - right.width)
        guard width >= min(titleWidth, 8) else {
            screen.line(.plain(row.countdown.title), after: icon)
            return screen.line(right, after: .spaces(icon.width))
        }
        for (index, line) in Styled.plain(row.countdown.title).wrapped(to: width).enumerated() {
            screen.unwrapped(index == 0 ? icon + line.padded(to: width + 2) + right : .spaces(icon.width) + line)
        }
    }
}
