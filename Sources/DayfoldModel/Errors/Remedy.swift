/// Something that the user can do about an error or a warning.
///
/// A remedy names no command, option or button. Each front end words it in its own terms, and leaves out what it does
/// not offer. A string literal makes a `.text` remedy.
@nonexhaustive public enum Remedy: Equatable, Sendable, ExpressibleByStringInterpolation {
    /// Advice that is the same in every front end.
    case text(String)
    /// The user may have meant this word or title.
    case didYouMean(String)
    /// The user can choose from the items that a use case lists.
    case list(UseCase)
    /// A use case would help. The text says what to do with it, as in "take it up again".
    case perform(UseCase, String)
    /// The request needs another value for a parameter. The text says which, as in "name another day".
    case supply(RequestParameter, String)

    /// Makes a `.text` remedy.
    public init(stringLiteral text: String) {
        self = .text(text)
    }

    /// The remedy in words that suit any front end. It is nil for `.list`, which only a front end can word.
    public var advice: String? {
        switch self {
        case .text(let text), .perform(_, let text), .supply(_, let text): text
        case .didYouMean(let text): "did you mean \(text.quoted)?"
        case .list: nil
        }
    }
}

extension Remedy {
    /// The use cases that a remedy can point to.
    @nonexhaustive public enum UseCase: Equatable, Sendable {
        // These use cases show tasks and events.
        case listTasks, listAllTasks, listEvents, showAgenda
        case showDay(Day)
        case suggestNextTask, showSchedule
        // These use cases list the named things of a plan.
        case listRoutines, listHabits, listHabitTemplates, listCountdowns, listFilters, listPhrases, listTemplates
        case listProjects, listTags
        // These use cases list other things.
        case listSettings, listAchievements, listChanges
        case listVersions(path: String)
        case listImportFormats, listReminders
        // These use cases change tasks and routines.
        case startTask, addSubtask, setRoutineRule, refreshPreparedLines
        // This use case takes a project out of the archive.
        case unarchiveProject(name: String)
        // These use cases define habits.
        case addHabit, addHealthHabit, updateHabit
        case startHabit(on: Day)
        case resetHabit, resumeHabit
        // These use cases log habits.
        case logHabit
        case logHabitNamed(String)
        case setHabitTotal(on: Day)
        case skipHabit, freezeHabit, startHabitTimer, stopHabitTimer
        // These use cases track time.
        case stopTaskTimerEarlier, resumeTimer, showTimesheet
        case correctTimeLog(since: Day)
        // These use cases change settings.
        case editSettings, unlockComplementary, saveFilter, removeFilter, chooseNotifier
        // These use cases concern the days on which the user is away.
        case listAwayPeriods, endAway, cancelAway
        // These use cases take changes back.
        case undo(steps: Int)
        case undoOneChange
        // These use cases set a plan up and keep it in step with other devices.
        case createPlan, setUpGit, sync, commitEmptiedFiles, mergeConflicts, deliverReminders
        // These use cases concern phones, apps and subscribed calendars.
        case serveWithTLS, listDevices, listCalendars, refreshCalendars
        case removeDevice(name: String)
        // These use cases move data in and out.
        case backUp, restoreBackup, importData, exportJSON
    }

    /// The parameters of requests that a remedy can point to.
    @nonexhaustive public enum RequestParameter: Equatable, Sendable {
        // These parameters are days: of the request, of an event's occurrence, of a countdown, and of a period's ends.
        case day, occurrenceDay, date, firstDay, lastDay
        // These parameters describe what is added or changed.
        case repeatRule, habitType
        /// The time at which a timer ended.
        case timerEnd
        /// The task to change places with, and the one that is suggested.
        case swap(taskID: String)
        // These flags take text as a plain title, take an amount as a total, and clear a freeze.
        case isLiteral, isTotal, clearsFreeze
        // These parameters say which plan to open, and which format to import.
        case planFolder, importFormat
    }
}

extension [String] {
    /// Joins the texts of several remedies into one sentence.
    package var joinedAsAdvice: String {
        reduce("") { sentence, text in
            let continuesSentence = text.hasPrefix("or ") || text.hasPrefix("then ")
            return sentence.isEmpty ? text : sentence + (continuesSentence ? ", " : "; ") + text
        }
    }
}
