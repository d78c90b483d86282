import DayfoldModel
import DayfoldSupport
import DayfoldSystem

/// The work that a server does besides answering requests. Each job has a thread, so that a slow one delays no other.
package enum ServerJobs {
    /// Starts the jobs, which run until the process ends. `warn` gets each failure once, until the job succeeds again.
    package static func start(
        for livePlan: LivePlan, options: ServerOptions, warn: @escaping @Sendable (String) -> Void
    ) {
        let service = livePlan.service
        repeating(everyMinutes: 1, warn: warn) {
            try service.refreshCalendars(onlyIfDue: true).compactMap(\.failureText)
        }
        if options.deliversReminders {
            repeating(everyMinutes: 1, warn: warn) {
                livePlan.refresh()
                try service.deliverReminders(for: livePlan.plan)
                return []
            }
        }
        guard let minutes = options.minutesBetweenSyncs else { return }
        repeating(everyMinutes: minutes, warn: warn) { try service.sync().errors.map { "sync: \($0)" } }
    }

    /// Runs a closure on a thread of its own, without waiting for it.
    package static func run(_ work: @escaping @Sendable () -> Void) { WorkerThread.runDetached(work) }

    /// The time in milliseconds, whatever `DAYFOLD_NOW` says.
    private static var now: Int { SystemClock.nowInMilliseconds }

    /// `job` returns the problems that did not stop it.
    private static func repeating(
        everyMinutes minutes: Int, warn: @escaping @Sendable (String) -> Void,
        job: @escaping @Sendable () throws -> [String]
    ) {
        run {
            var reported: [String] = []
            while true {
                let problems: [String]
                do { problems = try job() } catch { problems = [PlanError(reducing: error).description] }
                for problem in problems where !reported.contains(problem) { warn(problem) }
                reported = problems
                // Reminders are due on the minute, and the sleeps are short so that the job catches up after a suspend.
                let next = (now / 60_000 + minutes) * 60_000
                while (1...minutes * 60_000).contains(next - now) {
                    SystemClock.sleep(milliseconds: min(next - now, 5000))
                }
            }
        }
    }
}
