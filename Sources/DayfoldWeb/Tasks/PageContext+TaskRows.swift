import DayfoldKit
import DayfoldModel

extension PlanTask {
    /// The parameters by which an action finds the task, and checks that it is still as it was shown.
    var parameters: Parameters { ["id": id, "seen": revision, "digest": fields.id == nil ? notesDigest : nil] }
    var path: String { "/task/" + id.percentEncoded }
}

extension Place {
    /// Returns the place as a query string. Today is written as "today", so that a page left open moves on at midnight.
    func queryString(today: Day) -> String {
        let pairs: Parameters = [
            "region": slot?.region.rawValue ?? "backlog", "bucket": slot?.bucket?.rawValue,
            "day": day.map { $0 == today ? "today" : $0.description },
        ]
        return DayfoldWeb.queryString(pairs)
    }
}

extension PageContext {
    /// `checkbox` is the one that an earlier day has for the task, if that differs from its present one.
    func row(
        _ task: PlanTask, checkbox dayCheckbox: Checkbox? = nil, showsPlace: Bool = false, isMovable: Bool = false,
        namesProject: Bool = true, more: [String] = [], lead: HTML = ""
    ) -> HTML {
        let hasMoved = dayCheckbox == .movedOn
        var facts = lead
        if hasMoved {
            facts += "<span>\(task.isDormant ? "Missed" : "Now in \(plan.name(of: task.place))")</span>"
        } else if showsPlace {
            facts += name(of: task.place)
        }
        facts += "\(more.html { "<span>\($0)</span>" })\(self.facts(of: task, namesProject: namesProject))"
        let menu = sheetLink("/move/" + task.id.percentEncoded, ["day": values[nonEmpty: "day"]])
        return """
            <li class="row task \(task.status.rawValue)\(task.place.slot?.bucket == .mustDo ? " must-do" : "")"
            data-key="\(task.id)" data-item="\(task.id)" data-task="\(task.id)" data-drag="\(queryString(task.parameters))">\(checkbox(task))
            <a class="words" \(sheetLink(task.path))><span class="title" dir="auto">\(task.title)</span>
            \(if: !facts.isEmpty, #"<span class="facts">\#(facts)</span>"#)</a>\
            \(if: isMovable && task.isOpen && !hasMoved, dragHandle)
            <a class="round plain" \(menu) aria-label="Actions for \(task.title)">\
            \(glyph: .more)</a>
            </li>
            """
    }

    func checkbox(_ task: PlanTask) -> HTML {
        """
        <button class="check" role="checkbox" aria-checked="\(String(task.status == .done))"
        aria-label="Complete \(task.title)" data-title="\(task.title)" \(actionAttributes(task.isOpen ? "task/done" : "task/open", task.parameters))>
        \(glyph: task.status == .dropped ? .minus : .check)</button>
        """
    }

    /// Returns the short details that are shown below a task's title.
    func facts(of task: PlanTask, namesProject: Bool = true) -> HTML {
        let fields = task.fields
        guard task.isOpen else { return task.status == .dropped ? "<span>Dropped</span>" : "" }
        var facts: HTML = ""
        func add(_ text: String?, _ glyph: Glyph? = nil, style: String = "") {
            facts += text.html { #"<span class="\#(style)">\#(glyph.html(\.html))\#($0)</span>"# }
        }
        add(task.status == .started ? "In progress" : nil, style: "accent")
        add(fields.timeRange?.description, .clock, style: "accent")
        add(
            fields.priority.map { "\($0.rawValue.sentenceCased) priority" },
            style: fields.priority == .high ? "bad" : "")
        facts += plan.deadline(of: task).html { dueLabel($0, isOverdue: plan.isOverdue(task)) }
        add(fields.estimate?.formattedDuration, .hourglass)
        add(fields.energy.map { "\($0.rawValue.sentenceCased) energy" })
        let (done, total) = task.subtaskProgress
        add(total > 0 ? "\(done)/\(total)" : nil, .tasks)
        add(task.notes.isEmpty ? nil : "Notes", .note)
        add(task.occurrence == nil ? nil : "Repeats", .cycle)
        add(plan.streakText(of: task), .flame, style: "warm")
        add(namesProject ? task.project : nil, .folder)
        add(task.carryCount > 1 ? "Carried \(task.carryCount)×" : nil)
        if plan.isWaiting(task), case .until(let day) = fields.wait {
            facts += "<span>Waits until \(name(of: day))</span>"
        }
        add(fields.wait == .someday ? "Someday" : nil)
        add(plan.prerequisiteText(of: task)?.sentenceCased)
        add(plan.isLocked(task) ? "Locked" : nil, .lock)
        for text in fields.unparsedFields { add(text, .warning, style: "bad") }
        facts += fields.tags.html { tag in
            #"<span class="tag"\#(colorAttributes(plan.settings.categories[tag.folded]?.color))>\#(tag)</span>"#
        }
        return facts
    }

    func dueLabel(_ deadline: PlanDateTime, isOverdue: Bool) -> HTML {
        #"<span class="\#(isOverdue ? "bad" : "")">\#(isOverdue ? "Was due" : "Due") \#(name(of: deadline))</span>"#
    }

    /// Returns the attributes that let a task be dropped on an element.
    func dropping(in place: Place) -> HTML {
        #"data-drop="task/move" data-with="\#(place.queryString(today: plan.today))""#
    }
}
