import DayfoldModel
import DayfoldSupport
import DayfoldSystem

extension PlanService {
    /// Waits in the background, even after its terminal has closed, and then delivers a countdown's reminder.
    private static let countdownScript = """
        trap '' HUP
        { sleep "$1" && exec "$2" remind --countdown --dir "$3"; } </dev/null >/dev/null 2>&1 &
        """

    /// Arranges for the end of a timer's countdown to be announced, even on a device where nothing runs `remind`.
    /// If the timer has been stopped or paused by then, nothing is shown. The web page does not call this, because its
    /// user may be at another device.
    package func announceEnd(of timer: TimerStatus) {
        guard !isDryRun, !clock.isStopped, let seconds = timer.secondsLeft, seconds > 0 else { return }
        let program = Desktop.executablePath ?? "dayfold"
        _ = try? environment.run(["/bin/sh", "-c", Self.countdownScript, "sh", String(seconds), program, folder])
    }
}

extension PlanSnapshot {
    /// An alert for each running timer whose countdown has ended.
    var countdownAlerts: [Alert] {
        runningTasks.compactMap { task in
            guard let secondsLeft = timer(of: task)?.secondsLeft, secondsLeft <= 0 else { return nil }
            return Alert(
                .countdown, subject: task.id, task: task, from: now.wallSeconds, until: .max,
                keyTime: task.fields.timerEndsAt?.description)
        }
    }
}
