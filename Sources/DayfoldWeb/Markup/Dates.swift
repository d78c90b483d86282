import DayfoldKit
import DayfoldModel

/// A way to write a date. dates.js has the same names, and writes each as the browser's locale does.
enum LocalDateStyle: String {
    case long, plain, short, shortWithYear, dayAndMonth, month, shortWeekday

    /// The form that a browser without scripts shows, in the syntax of `strftime`.
    fileprivate var pattern: String {
        switch self {
        case .long: "%A %e %B %Y"
        case .plain: "%e %b %Y"
        case .short: "%a %e %b"
        case .shortWithYear: "%a %e %b %Y"
        case .dayAndMonth: "%e %b"
        case .month: "%B %Y"
        case .shortWeekday: "%a"
        }
    }
}

func localDate(_ day: Day, _ style: LocalDateStyle) -> HTML {
    #"<time datetime="\#(day.description)" data-style="\#(style.rawValue)">\#(day.formatted(style.pattern))</time>"#
}

extension PageContext {
    /// Returns yesterday, today or tomorrow, or else the date.
    func name(of day: Day) -> HTML {
        guard !plan.hasRelativeName(day) else { return "\(plan.name(of: day))" }
        return localDate(day, day.components.year == plan.today.components.year ? .short : .shortWithYear)
    }

    func name(of moment: PlanDateTime) -> HTML {
        guard !plan.hasRelativeName(moment.date) else { return "\(plan.name(of: moment))" }
        return "\(name(of: moment.date))\(moment.time.html { " \($0.formattedWithoutSeconds)" })"
    }

    /// Returns a place as the start of a sentence.
    func name(of place: Place) -> HTML {
        guard case .day(let day, let slot) = place, !plan.hasRelativeName(day) else {
            return "<span>\(plan.name(of: place).sentenceCased)</span>"
        }
        return "<span>\(slot.name) on \(name(of: day))</span>"
    }
}
