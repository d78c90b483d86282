import DayfoldKit
import DayfoldModel

extension Command {
    static let eventCommands = [events, addEvent, setEvent, removeEvent]

    private static let currentDay = Option(
        "on", "DAY", help: "The day that it is on now. Default: the next that it has")
    private static let lastDay = Option("until", "DAY", help: "Its last day, or none")
    private static let eventDetails = Option.taskDetails(TaskField.ofEvents)
    private static let eventHelp = "EVENT is an id, or words of a coming event's title."

    private static let events = Command(
        name: "event", area: .repeats, operands: ["[EVENT...]"],
        summary: "List the events of the next 30 days, or show one", details: eventHelp, options: [currentDay],
        examples: ["event", "event standup"]
    ) { invocation in
        let phrase = invocation.arguments[currentDay]
        if let text = invocation.arguments.optionalText {
            return try invocation.view(
                { try $0.event(.matching(text), on: phrase.map(DayInput.phrase)) }, json: { $1.json(of: $0) },
                draw: { $0.drawDetails(of: $1, in: $2) })
        }
        return try invocation.view(
            { $0.events(in: try phrase.map($0.parseDayRange) ?? $0.upcomingEventDays) },
            json: { events, plan in events.map { plan.json(of: $0, among: events) } }, draw: { $0.draw($1, in: $2) })
    }

    private static let addEvent = Command(
        name: "event add", area: .repeats, operands: ["TEXT..."],
        summary: "Add an event, which the scheduler plans around",
        details: """
            TEXT is read as add reads it, and may have "until" and a last day. With no time, it lasts all day and \
            blocks nothing.
            """,
        options: [Option("day", "DAY", help: "Its day")] + eventDetails + Option.routineTiming + [.literal],
        examples: [
            "event add Dentist tomorrow 3-4pm", "event add Conference from 2 Nov until 4 Nov",
            "event add Choir every thursday 19:00-21:00",
        ], writes: true
    ) { invocation in
        let result = try invocation.service().addEvent(invocation.arguments.addRequest())
        return invocation.reply(
            to: result, json: { $1.json(of: $0.event) },
            draw: { canvas, result in
                let event = result.value.event
                guard let routine = result.value.routine else {
                    return canvas.announce("Added", event, in: result.plan)
                }
                canvas.line("Added an event. " + routine.sentence(in: result.plan))
                canvas.warnOfOverlaps(result.plan.overlaps(of: event))
            })
    }

    private static let setEvent = Command(
        name: "event set", area: .repeats, operands: ["EVENT..."], summary: "Change or move an event",
        details: eventHelp
            + " Of a routine, it changes one occurrence. A cancelled event, named by its id, is on again.",
        options: [currentDay, .title, Option("day", "DAY", help: "Its new day"), lastDay] + eventDetails + [.untag],
        examples: ["event set standup --time 10-10:30am", "event set standup --day tomorrow"], writes: true
    ) { invocation in
        let arguments = invocation.arguments
        let changes = EventChanges(
            details: arguments.taskChanges, day: arguments[.day].map(DayInput.phrase),
            lastDay: arguments[lastDay].map(DayInput.phrase))
        guard !changes.isEmpty else { throw UsageError("event set needs something to change", in: arguments.command) }
        let result = try invocation.service().updateEvent(
            .matching(arguments.text()), on: arguments[currentDay].map(DayInput.phrase), changes)
        return invocation.reply(to: result, json: { $1.json(of: $0) }) { $0.announce("Changed", $1.value, in: $1.plan) }
    }

    private static let removeEvent = Command(
        name: "event rm", area: .repeats, operands: ["EVENT..."], summary: "Delete an event",
        details: eventHelp + " Of a routine, one occurrence goes, and leaves a [-].", options: [currentDay],
        examples: ["event rm standup"], writes: true
    ) { invocation in
        let arguments = invocation.arguments
        let result = try invocation.service().removeEvent(
            .matching(arguments.text()), on: arguments[currentDay].map(DayInput.phrase))
        return invocation.reply(to: result, json: { $1.json(of: $0) }) { canvas, result in
            canvas.announceDeletion(of: result.value.title, " " + result.plan.phrase(on: result.value.days.lowerBound))
        }
    }
}
