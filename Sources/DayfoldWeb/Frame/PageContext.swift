import DayfoldKit
import DayfoldModel

/// The plan and the request from which a page is rendered. Each page is a method or property in an extension.
struct PageContext {
    /// A long list starts with this many rows, and "Show more" adds twice as many.
    private static let pageSize = 50

    let plan: PlanSnapshot
    let service: PlanService
    let values: FormValues
    let summary: PageSummary
    let revision: String

    /// Returns the page that a GET of this path asks for.
    func content(at path: String) throws -> PageContent {
        switch path.splitAtFirstSlash {
        case ("", ""): service.needsWelcome(for: plan) ? welcome : try today()
        case ("region", let name): try region(Region.parse(name))
        case ("week", ""): try week()
        case ("month", ""): try month()
        case ("block", ""): try blockEditor()
        case ("triage", let kind): try triage(kind)
        case ("focus", ""): focus
        case ("find", ""): finder
        case ("more", ""): more
        case ("batch", ""): try batchMenu()
        case ("away", ""): awayPeriods
        case ("away", "edit"): try awayEditor()
        case ("backlog", ""): try backlog()
        case ("next", ""): nextTask
        case ("tasks", ""): search
        case ("projects", ""): projects
        case ("projects", "edit"): projectEditor
        case ("projects", "notes"): try notesEditor()
        case ("projects", "tag"): tagEditor
        case ("project", let name): try project(named: name)
        case ("history", ""): try history()
        case ("routines", ""): routines
        case ("new", let kind): try newItem(kind)
        case ("task", let id): details(of: try plan.task(.id(id)))
        case ("move", let id): try menu(of: plan.task(.id(id)))
        case ("event", let id): details(of: try plan.event(.id(id)))
        case ("routine", let id): details(of: try plan.routine(.id(id)))
        case ("habits", ""): habits
        case ("habits", "calendar"): try habitCalendar()
        case ("habits", "edit"): try habitEditor()
        case ("habits", "entry"): try entryEditor()
        case ("stats", ""): stats
        case ("stats", "detail"): try statsDetail()
        case ("achievements", ""): try achievements()
        case ("review", ""): try review()
        case ("time", ""): timesheet
        case ("time", "edit"): try timeEntryEditor()
        case ("timer", ""): forgottenTimer
        case ("countdown", ""): countdowns
        case ("countdown", "edit"): try countdownEditor()
        case ("settings", ""): try settings()
        case ("settings", "category"): categoryEditor
        case ("export", let kind): try export(kind)
        case ("backup", ""): try backup()
        case ("changes", ""): try changes()
        case ("problems", ""): problems
        case ("welcome", ""): welcome
        case ("setup", ""): try setup()
        case ("philosophy", ""): philosophy
        case ("privacy", ""): privacy
        case ("keys", ""): shortcuts
        default: throw StaleEditError(gone: "what this address names")
        }
    }

    func download(_ kind: String) throws -> Response {
        switch kind {
        case "review": try reviewFile()
        case "time": try timesheetFile()
        // The plan is read again without the context, which narrows no export.
        case "day": try file(of: service.read().overview(of: .day(day())).report, named: day().description)
        case "card": try achievementCard()
        default: try exportFile(kind)
        }
    }

    /// Returns the day in the request's `day` parameter, or else today.
    func day() throws(PlanError) -> Day { try plan.day(values[nonEmpty: "day"].map(DayInput.phrase)) }

    /// Formats a day for a link. Today is left out, so that the linked page moves on to the next day by itself.
    func dayParameter(_ day: Day) -> String? { day == plan.today ? nil : day.description }

    /// The number of rows to show of a long list.
    var limit: Int { min(max(Int(values["limit"]) ?? Self.pageSize, 1), 1_000_000) }

    /// Returns a link that raises `limit`, or nothing if all `count` rows are shown.
    /// Unless `isCountExact`, there may be more rows than `count`.
    func showMore(of count: Int, shown: Int? = nil, isCountExact: Bool = true) -> HTML {
        let limit = shown ?? limit
        guard count > limit else { return "" }
        let link = "?" + values.queryString(setting: "limit", to: String(limit + 2 * Self.pageSize))
        let rest = isCountExact ? " (\(count - limit) left)" : ""
        return #"<a class="button quiet more" href="\#(link)" data-stay>Show more\#(rest)</a>"#
    }
}
