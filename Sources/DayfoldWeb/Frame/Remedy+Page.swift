import DayfoldKit
import DayfoldModel

extension [Remedy] {
    /// The remedies in the page's words. One that makes no sense on the page is left out.
    var pageText: String { compactMap(\.pageText).joinedAsAdvice }
}

extension PlanWarning {
    var pageText: String { ([.text(message)] + remedies).pageText }
}

extension Remedy {
    fileprivate var pageText: String? {
        switch self {
        case .supply(.isLiteral, _), .supply(.isTotal, _), .supply(.planFolder, _), .supply(.importFormat, _):
            nil
        // A button on the page already stands for one day.
        case .supply(.day, _), .supply(.occurrenceDay, _):
            nil
        case .perform(.startTask, _), .perform(.startHabitTimer, _):
            "it may have been stopped elsewhere"
        case .perform(.showSchedule, let text):
            "\(text) under Week"
        case .perform(.stopHabitTimer, _), .perform(.listTasks, _), .supply(.swap, _):
            nil
        case .perform(.correctTimeLog, let text):
            "\(text) under Time in Stats"
        case .perform(.refreshPreparedLines, _):
            "if the routine has changed, delete the lines, and it takes their place"
        case .perform(.unlockComplementary, let text), .perform(.removeFilter, let text):
            "\(text) in Settings"
        case .perform(.backUp, let text):
            "\(text) in a terminal, with \"dayfold backup\""
        case .perform(.sync, let text):
            "\(text) in a terminal, with \"dayfold sync\""
        case .perform(.setUpGit, let text):
            "\(text) in a terminal, with \"dayfold init --git\""
        default:
            advice
        }
    }
}
