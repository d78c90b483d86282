import DayfoldKit
import DayfoldModel

extension PageContext {
    private static let focusLengths = ["15m", TimerStatus.usualCountdown, "50m"]

    /// Fills the window with the task that is being timed, or else with the one to do now.
    var focus: PageContent {
        let timer = plan.runningTimers.first ?? plan.pausedTimers.first
        let task = timer.map(\.task) ?? plan.nextTaskReport.tasks.first
        guard let title = timer?.title ?? task?.title else {
            return focusPage("\(heading("Nothing to focus on", subtitle: "No task is waiting for now."))")
        }
        let lengths = Self.focusLengths.html { length in
            let action = actionAttributes("task/focus", ["id": task?.id, "seen": task?.revision, "length": length])
            return
                #"<button class="button\#(length == TimerStatus.usualCountdown ? " primary" : "")" \#(action)>\#(glyph: .play)\#(length)</button>"#
        }
        let finish = task.html {
            #"<button class="button" data-title="\#($0.title)" \#(actionAttributes("task/done", $0.parameters))>\#(glyph: .check)Finish</button>"#
        }
        let notes = Notes.html(task?.notes ?? [])
        return focusPage(
            """
            \(heading(title, subtitle: timer.map(Self.state) ?? "How long do you want to focus?"))\(timer.html(clock))
            <div class="buttons" data-key="controls">\(timer.map(controls) ?? lengths)\(finish)</div>
            \(if: !notes.isEmpty, #"<div class="card padded" data-key="notes">\#(notes)</div>"#)\
            \(task.flatMap { $0.subtasks.isEmpty ? nil : $0 }.html(subtasks))
            """)
    }

    private static func state(of timer: TimerStatus) -> String {
        if timer.isPaused { return "Paused" }
        return timer.secondsLeft.map { $0 > 0 ? "Focus" : "Time is up" } ?? "In progress"
    }

    private func clock(of timer: TimerStatus) -> HTML {
        #"<div class="big-clock" data-key="clock">\#(timer.isPaused ? "\(timer.countdownText ?? "")" : runningClock(timer.clockSeconds))</div>"#
    }

    private func controls(of timer: TimerStatus) -> HTML {
        guard !timer.isPaused else {
            let resume = actionAttributes("timer/resume", ["name": timer.task?.id ?? timer.title])
            return #"<button class="button primary" data-shortcut="p" \#(resume)>\#(glyph: .play)Resume</button>"#
        }
        let stop =
            timer.task.map { actionAttributes("task/stop", $0.parameters) }
            ?? actionAttributes("timer/stop", ["name": timer.title])
        return """
            <button class="button primary" data-shortcut="p" \(actionAttributes("timer/pause"))>\(glyph: .pause)Pause</button>
            <button class="button" \(stop)>\(glyph: .stop)Stop</button>
            """
    }

    private func focusPage(_ content: HTML) -> PageContent {
        let leave: HTML = #"<a class="button quiet" href="/" data-shortcut="Escape">Leave focus</a>"#
        return PageContent("Focus", tab: .today, "\(content)\(leave)", layout: .focus)
    }
}
