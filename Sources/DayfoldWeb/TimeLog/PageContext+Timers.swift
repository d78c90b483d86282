import DayfoldKit
import DayfoldModel

extension PageContext {
    /// Returns the buttons that start a task's timer or, while it runs, show it and pause or stop it.
    func timerButtons(_ task: PlanTask) -> HTML {
        guard task.isOpen else { return "" }
        guard let timer = plan.timer(of: task) else {
            let focus = actionAttributes(
                "task/focus", ["id": task.id, "seen": task.revision, "length": TimerStatus.usualCountdown])
            return """
                <button class="button primary" \(actionAttributes("task/started", task.parameters))>\(glyph: .play)Start</button>
                <button class="button" data-then="/focus" \(focus)>\(glyph: .hourglass)Focus \(TimerStatus.usualCountdown)</button>
                """
        }
        guard !timer.isPaused else {
            return """
                <button class="button primary" \(actionAttributes("timer/resume", ["name": task.id]))>\(glyph: .play)Resume\
                \(timer.countdownText.html { ", \($0)" })</button>
                """
        }
        return """
            <button class="button" \(actionAttributes("task/stop", task.parameters))>\(glyph: .stop)Stop
            \(runningClock(timer.clockSeconds))</button>
            <button class="button" \(actionAttributes("timer/pause"))>\(glyph: .pause)Pause</button>
            <a class="round" href="/focus" aria-label="Full screen" title="Full screen">\(glyph: .expand)</a>
            """
    }

    /// Returns the sheet that asks what to do with a timer that was probably left running.
    var forgottenTimer: PageContent {
        guard let timer = plan.runningTimers.max(by: { $0.seconds < $1.seconds }) else {
            return PageContent("Timer", tab: .today, heading("No timer is running"))
        }
        let length = Amount(timer.minutes).formattedDuration
        let habitName = timer.task == nil ? timer.title : nil
        let buttons: HTML = """
            <button class="button" data-close \(actionAttributes("timer/end", ["name": habitName]))>Log all \(length)</button>
            <button class="button danger" data-close \(actionAttributes("timer/end", ["name": habitName, "discard": "true"]))>\
            Log nothing</button>
            """
        let field = FormField("end", "Stopped at", nil, .required, example: "17:00, or yesterday 17:00")
        let body: HTML = """
            \(heading("When did you stop?", subtitle: "The timer of \(timer.title.quoted) has run for \(length)."))
            \(editorForm("timer/end", ["name": habitName], [field].grid, verb: "Stop then", more: buttons))
            """
        return PageContent("When did you stop?", tab: .today, body)
    }
}

extension TimerStatus {
    /// The value of a clock that counts upward. It is negative while a countdown lasts.
    var clockSeconds: Int { secondsLeft.flatMap { $0 > 0 ? -$0 : nil } ?? seconds }
}
