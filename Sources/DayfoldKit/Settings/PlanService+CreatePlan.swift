import DayfoldModel
import DayfoldStore
import DayfoldSystem

extension PlanService {
    /// Creates the plan folder and whichever starter files it lacks, and returns their paths.
    /// `withGit` also makes the folder a git repository whose files Dayfold merges.
    @discardableResult
    public func createPlan(withGit: Bool = false) throws -> ChangeResult<[String]> {
        // A missing git is reported before anything is written.
        if withGit { _ = try environment.git(in: "/").require("version") }
        let result = try change(mayBeNew: true) { transaction in
            var created: [String] = []
            for file in PlanLayout.FixedFile.allCases {
                let path = transaction.plan.layout.path(of: file)
                guard transaction.plan.bytes(of: path) == nil else { continue }
                try transaction.write(Array((file.starterText + "\n").utf8), to: path, over: nil)
                created.append(path)
            }
            if withGit { created += try transaction.addGitFiles() }
            transaction.label = withGit ? "init --git" : "init"
            return created
        }
        if withGit, !isDryRun { try setUpRepository() }
        return result
    }
}

extension PlanLayout.FixedFile {
    fileprivate var starterText: String {
        switch self {
        case .settings:
            """
            # Dayfold's settings. These are the defaults; every line is optional.
            format: \(Settings.latestFormatVersion)
            day_starts: "00:00"  # with "04:00", a late night still belongs to the day before
            week_starts: monday
            regions: {morning: "05:00", afternoon: "12:00", evening: "17:00", ends: "23:00"}
            limits: {must-do: 1, complementary: 3, misc: 5}  # open tasks in each region
            lock_complementary: false  # true holds Complementary until the Must-Do is done
            day_score: 10  # the percentage of habits that makes a day Non-Zero
            capture: auto  # a task that is due later goes to the Backlog; the default is today
            """
        case .habits:
            """
            # Your habits, in the order they are shown. Add one with "dayfold habit add", or like this:
            #
            # - name: Pushups
            #   type: count  # or yes-no, or time
            #   minimum: 8
            #   goal: 20
            #   repeat: every mon, wed, fri  # or "3 times a week"
            """
        case .countdowns:
            """
            # Dates to count down to. Add one with "dayfold countdown add", or like this:
            #
            # - title: Lisbon
            #   date: 2027-04-02
            #   icon: ✈️
            #   color: orange
            """
        case .routines:
            """
            # Tasks and events that repeat. Add one with "dayfold add Pay rent every month on the 1st", or like this:
            #
            # - title: Standup
            #   type: event
            #   time: 09:30-10:00
            #   repeat: every weekday
            """
        case .backlog:
            """
            # Backlog

            <!-- Tasks with no day, one to a line, like: - [ ] Renew passport #home due:2027-03-01 -->
            """
        }
    }
}
