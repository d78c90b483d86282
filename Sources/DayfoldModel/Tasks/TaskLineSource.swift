/// Gives a `TaskCollection` the task lines of a plan, divided into active lines and independent ones.
///
/// The collection resolves the *active* lines together when it is created. It asks about the *independent* lines only
/// when a caller needs them, and makes one task of each. Most lines of an old plan are independent.
///
/// A source may treat any line as active. It may treat a line as independent only if all of these hold:
///
/// - The line is in a past day, the Backlog or a project.
/// - No other line has its id, and `TaskLineResolver` would not link it to another line or another line to it.
/// - If it has no written id, no other line of its file has its title.
/// - It is closed, or else it is a plain task of the Backlog. A plain task has a `[ ]` checkbox and a title
///   within the length limit. It is no occurrence, and has no `due:`, `wait:`, `after:` or `carry:`.
/// - If it belongs to a routine, its id says so, the routine has fixed days, and the occurrence is in the past.
///
/// The id of an independent task is the one on its line, or else the derived id of rank 0.
package protocol TaskLineSource: Sendable {
    /// Whether the plan has no task lines of either kind.
    var isEmpty: Bool { get }

    /// Returns every line that is not independent.
    func activeLines() -> PositionedLines

    /// Returns the date of the earliest occurrence id of a routine, among the lines of both kinds.
    func firstOccurrenceDate(ofRoutine routineID: String) -> Day?

    // MARK: Independent tasks

    /// Returns the independent lines that a query selects.
    func lines(matching query: IndependentTaskQuery) -> PositionedLines

    /// The number of independent tasks that are open. All of them are in the Backlog, and none is held.
    var openTaskCount: Int { get }

    /// Returns the `TaskLine.backlogDay(dayStarts:)` of each independent task that is open.
    func backlogDays() -> [Day?]

    /// Returns the `TaskLine.finishingDay(dayStarts:)` of each independent task that has one.
    func finishingDays() -> [Day]

    // MARK: Ids of independent tasks

    /// Returns whether an independent task has exactly this id.
    func containsTask(withID id: String) -> Bool

    /// Returns the line of the independent task with exactly this id.
    func line(withID id: String) -> TaskLine?

    /// Returns the labels of the independent task with exactly this id, and parses nothing.
    func labels(withID id: String) -> TaskLabels?

    /// Returns the independent lines whose ids start with a lower-case prefix, in any order. There may be extra lines.
    func lines(withIDPrefix prefix: String) -> [TaskLine]

    /// Returns the length of the longest prefix that `id` shares with another, independent task's id, ignoring case.
    func longestPrefixShared(withID id: String) -> Int

    // MARK: Independent occurrences of routines

    /// Returns whether an independent line represents the routine's occurrence of that date.
    func containsOccurrence(ofRoutine routineID: String, dated date: Day) -> Bool

    /// Returns the independent lines that represent occurrences of a routine.
    func occurrenceLines(ofRoutine routineID: String) -> [TaskLine]

    /// Returns the labels of the routine's independent occurrence of a day, if it is *on schedule*, which means that
    /// its line is in that day's file. This parses nothing.
    func labels(ofRoutine routineID: String, onScheduleOn day: Day) -> TaskLabels?

    /// Returns the date of the routine's latest independent occurrence that is done.
    func lastDoneOccurrenceDate(ofRoutine routineID: String) -> Day?
}

/// A selection among the independent tasks of a `TaskLineSource`.
package enum IndependentTaskQuery: Sendable {
    case all
    case open
    /// The open tasks that have no written id.
    case openWithoutID
    /// The tasks in the files of these days.
    case planned(in: ClosedRange<Day>)
    /// The tasks that were done on these days. The answer may leave out those that lack one of the lower-case words.
    case done(in: ClosedRange<Day>, mentioning: [String] = [])
    /// The tasks with one of these titles in any letter case, with or without the occurrences that are on schedule.
    /// The answer may include others.
    case titled([String], includingOnSchedule: Bool = true)
    /// The tasks that have each of these lower-case words in their title, tags, notes or subtasks.
    /// The answer may include others.
    case containing(words: [String])
    /// The tasks that belong to a project. The answer may include others.
    case inProjects
}

/// Some task lines in plan order, with the position of each among all the task lines of the plan.
package struct PositionedLines: Sendable {
    package let lines: [TaskLine]
    /// This array has one position for each of `lines`.
    package let positions: [Int]

    package init(lines: [TaskLine], positions: [Int]) {
        self.lines = lines
        self.positions = positions
    }
}
