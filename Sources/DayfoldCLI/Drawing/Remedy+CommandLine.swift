import DayfoldKit
import DayfoldModel

extension [Remedy] {
    /// The remedies in the terminal's words, which name commands and options.
    var commandLineText: String { map(\.commandLineText).joinedAsAdvice }
}

extension PlanWarning {
    var commandLineText: String { ([.text(message)] + remedies).commandLineText }
}

extension Remedy {
    fileprivate var commandLineText: String {
        switch self {
        case .text, .didYouMean: advice ?? ""
        case .list(let useCase): "\"dayfold \(useCase.command)\" lists them"
        case .perform(let useCase, let text): "\(text) with \"dayfold \(useCase.command)\""
        case .supply(let parameter, let text): "\(text) with \(parameter.option)"
        }
    }
}

extension Remedy.UseCase {
    fileprivate var command: String {
        switch self {
        case .listTasks: "list"
        case .listAllTasks: "list --all"
        case .listEvents: "event"
        case .showAgenda: "agenda"
        case .showDay(let day): "today --day \(day)"
        case .suggestNextTask: "next"
        case .showSchedule: "schedule"
        case .listRoutines: "routine"
        case .listHabits: "habit"
        case .listHabitTemplates: "habit template"
        case .listCountdowns: "countdown"
        case .listFilters: "filter"
        case .listPhrases: "phrase"
        case .listTemplates: "template"
        case .listProjects: "project --all"
        case .serveWithTLS: "serve --lan ADDRESS --tls"
        case .listDevices: "device"
        case .removeDevice(let name): "device rm \(name.quotedForShell)"
        case .listCalendars: "calendar"
        case .refreshCalendars: "calendar refresh"
        case .listTags: "tag"
        case .unarchiveProject(let name): "project unarchive \(name.quotedForShell)"
        case .listSettings: "config"
        case .listAchievements: "achievements --all"
        case .listChanges: "history"
        case .listVersions(let path): "history \(path.quotedForShell)"
        case .listImportFormats: "help import"
        case .listReminders: "remind --json"
        case .startTask: "start"
        case .addSubtask: "sub add"
        case .setRoutineRule: "routine set ROUTINE --repeat RULE"
        case .refreshPreparedLines: "prepare --refresh"
        case .addHabit: "habit add"
        case .addHealthHabit: "habit add Steps --minimum 8000 --health steps"
        case .updateHabit: "habit set"
        case .startHabit(let day): "habit set HABIT --since \(day)"
        case .resetHabit: "habit reset"
        case .resumeHabit: "habit resume"
        case .logHabit: "log"
        case .logHabitNamed(let name): "log \(name.quotedForShell)"
        case .setHabitTotal(let day): "log HABIT AMOUNT --set --day \(day)"
        case .skipHabit: "habit skip"
        case .freezeHabit: "freeze"
        case .startHabitTimer: "timer start HABIT"
        case .stopHabitTimer: "timer stop"
        case .stopTaskTimerEarlier: "stop --at TIME"
        case .resumeTimer: "resume"
        case .showTimesheet: "time"
        case .correctTimeLog(let day): "time set ENTRY TIME --day \(day)"
        case .editSettings: "edit settings"
        case .unlockComplementary: "config lock_complementary false"
        case .saveFilter: "filter save NAME FILTER"
        case .removeFilter: "filter rm"
        case .chooseNotifier: "remind via"
        case .listAwayPeriods: "away"
        case .endAway: "away end"
        case .cancelAway: "away cancel DAY"
        case .undo(let steps): "undo \(steps)"
        case .undoOneChange: "undo --only NUMBER"
        case .createPlan: "init"
        case .setUpGit: "init --git"
        case .sync: "sync"
        case .commitEmptiedFiles: "sync --yes"
        case .mergeConflicts: "merge"
        case .deliverReminders: "remind"
        case .backUp: "backup"
        case .restoreBackup: "restore"
        case .importData: "import"
        case .exportJSON: "export json"
        }
    }
}

extension Remedy.RequestParameter {
    fileprivate var option: String {
        switch self {
        case .day: "--day"
        case .occurrenceDay: "--on"
        case .date: "--date"
        case .firstDay: "--since"
        case .lastDay: "--until"
        case .timerEnd: "\"dayfold stop --at TIME\", or for a habit, \"dayfold timer stop --at TIME\""
        case .swap(let id): "--swap \(id.quotedForShell)"
        case .repeatRule: "--repeat"
        case .habitType: "--type"
        case .isLiteral: "--literal"
        case .isTotal: "--set"
        case .clearsFreeze: "--clear"
        case .planFolder: "--dir"
        case .importFormat: "--from"
        }
    }
}
