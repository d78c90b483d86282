import PlanModel
import UnicodeText

package struct SearchHit: Sendable {
    package let task: PlanTask
    /// The lines of its notes and subtasks that made it match.
    package let excerpts: [String]
}

extension Plan {
    package func filter(_ text: String) throws(TextMistake) -> Filter {
        try FilterReader.read(text, phrasing, fold: \.searchable)
    }

    /// In the order of the screen. Closed tasks count with `all`, or if the filter asks for them.
    package func list(_ filter: Filter, all: Bool = false) -> [PlanTask] {
        let isAll = all || filter.looksAtClosed
        return list(filter, among: isAll ? book.tasks : book.live).filter { isAll || book.isPending($0) }
    }

    private func list(_ filter: Filter, among tasks: [PlanTask]) -> [PlanTask] {
        let timetable = timetable
        return book.ordered(tasks, withDormantOn: filter.daysAhead(of: today)).filter {
            filter.matches($0, in: timetable, fold: \.searchable)
        }
    }

    /// Open tasks first, and then closed ones from the latest back. A routine is there by its next occurrence.
    package func search(_ text: String, within filter: Filter = .all([])) -> [SearchHit] {
        let query = TextQuery(text, fold: \.searchable)
        let (listed, timetable) = (list(filter, among: book.tasks(thatMayHold: query.words)), timetable)
        let ids = Set(listed.map(\.id))
        let coming = book.series.compactMap(book.current(of:)).filter {
            !ids.contains($0.id) && filter.matches($0, in: timetable, fold: \.searchable)
        }
        // Several untouched lines can share text that the routine no longer has.
        let apart = book.awake.filter { task in
            task.isDormant && !ids.contains(task.id) && !coming.contains { $0.id == task.id }
                && filter.matches(task, in: timetable, fold: \.searchable)
                && task.occurrence.map { query.excerpts(of: $0.line) == nil } == true
        }
        let tasks = listed.filter(book.isPending) + coming + apart + listed.filter { !book.isPending($0) }.reversed()
        return tasks.compactMap { task in query.excerpts(of: task.settled).map { SearchHit(task: task, excerpts: $0) } }
    }
}
