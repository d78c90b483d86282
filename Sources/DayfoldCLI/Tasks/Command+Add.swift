import DayfoldKit
import DayfoldModel
import DayfoldSupport

extension Command {
    private static let audio = Option("audio", "FILE", help: "Take TEXT from a recording, with whisper.cpp")
    private static let listen = Option("listen", help: "Take TEXT from the microphone, with whisper.cpp")

    static let add = Command(
        name: "add", area: .tasks, operands: ["[TEXT...]"], summary: "Add a task or a routine, in plain English",
        details: """
            Days, times, "by" and a deadline, estimates, "urgent", #tags and "every ..." are taken out of TEXT, and \
            the reply shows how. Quotes within it keep words in the title. With no place named, it goes to the Misc \
            of the current region, or to the Backlog if that is full. On another day it goes to Anytime, and with a \
            project or a wait to the Backlog. With the setting "capture: auto", so does one that has a later deadline.
            """,
        options: [.day, .region, .bucket, .backlog] + Option.taskDetails() + [
            .subtask, .rule, .literal, .swap, audio, listen,
        ],
        examples: [
            "add Call John tomorrow at 2pm urgent", "add Write the report by friday for 2h '#work'",
            "add Pay rent every month on the 1st", "add 'Watch \"Next Friday\" tonight'",
            "add Renew passport --backlog --due '1 Mar' --tag home",
        ], writes: true
    ) { invocation in
        var request = try invocation.arguments.addRequest()
        let service = try invocation.service()
        if let heard = try invocation.spokenText(
            inFile: invocation.arguments[audio], listens: invocation.arguments.has(listen))
        {
            request.text = (heard + " " + request.text).oneLine
            try invocation.confirmSpoken(request)
        } else if invocation.arguments.operands.isEmpty {
            throw UsageError("add needs TEXT", in: invocation.arguments.command)
        }
        let result = try invocation.inContext(service.quickAdd(request))
        switch result.value {
        case .task(let added):
            return invocation.reply(to: result, json: { $1.json(of: added) }, draw: { $0.draw(added, in: $1.plan) })
        case .event(let event):
            return invocation.reply(
                to: result, json: { $1.json(of: event) }, draw: { $0.announce("Added the event", event, in: $1.plan) })
        }
    }
}

extension Invocation {
    /// Returns what was said in a recording or into the microphone, or nil if neither is asked for.
    fileprivate func spokenText(inFile path: String?, listens: Bool) throws -> String? {
        guard path == nil || !listens else { throw UsageError("add takes --audio or --listen", in: arguments.command) }
        let transcriber = SpeechTranscriber(environment)
        if let path { return try transcriber.transcribe(transcriber.audio(at: path)) }
        guard listens else { return nil }
        try transcriber.requireInstallation()
        _ = environment.standardError.write("Listening. Pause when you have finished.\n")
        return try transcriber.transcribe(transcriber.listen())
    }

    /// Speech is easily misheard, so its reading is shown and has to be confirmed.
    fileprivate func confirmSpoken(_ request: AddRequest) throws {
        var canvas = TerminalCanvas(environment.standardError, environment: environment)
        canvas.line(.dim("Heard       ") + .plain(request.text))
        canvas.flush()
        let preview = try service().dryRun.quickAdd(request)
        if case .task(let added) = preview.value, !isDryRun, !arguments.has(.yes) {
            canvas.flow(added.recognizedPhrases.map(\.styledText), after: .dim("Understood  "))
            canvas.flush()
        }
        try confirm("Add \(preview.value.title.quoted) \(preview.value.destinationText(in: preview.plan))?")
    }
}

extension TerminalCanvas {
    fileprivate mutating func draw(_ added: AddedTask, in plan: PlanSnapshot) {
        let task = added.task
        if let routine = added.routine {
            line("Added a routine. " + routine.sentence(in: plan))
        } else {
            let reason = added.fullSlot.map { ", as \($0.name) is full" } ?? ""
            announce("Added", task, in: plan, "to \(plan.placeAndCount(of: task))\(reason)")
        }
        if let other = added.displaced { announce("Moved", other, in: plan, "to the Backlog") }
        flow(added.recognizedPhrases.map(\.styledText), after: .dim("Understood  "))
        for hint in added.hints { line(.dim(hint)) }
        if added.soundsLikeEvent {
            line(.dim("For that, run \"dayfold undo\", and then \"dayfold event add\" with the same words."))
        }
        if let context = plan.context, !plan.hiddenByContext([task]).isEmpty {
            line(.styled("The context \(context.name.quoted) hides it.", .accent))
        }
        warnOfOverlaps(plan.overlaps(of: task))
        if let day = added.continuedFrom {
            line(.dim("It continues the task of that name that was left open \(plan.phrase(on: day))."))
        }
        if added.routine == nil, let occurrence = task.occurrence {
            line(.dim("It stands for that day's occurrence of the routine \(occurrence.routine.title.quoted)."))
        }
        if let rule = plan.tasks.suggestedRecurrence(for: task) {
            let command = "dayfold set \(plan.shortID(of: task)) --repeat '\(rule)'"
            line(.dim("You add this \(rule). To make it a routine: \(command)"))
        }
    }
}

extension AddedTask.RecognizedPhrase {
    var styledText: StyledText { meaning.map { .dim("\(text) → ") + .plain($0) } ?? .plain(text) }
}
