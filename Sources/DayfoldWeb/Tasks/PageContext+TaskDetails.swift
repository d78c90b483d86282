import DayfoldKit
import DayfoldModel

extension PageContext {
    func details(of task: PlanTask) -> PageContent {
        let form = FormField.all(of: task).grid(foldedAfter: 8)
        let routine = task.occurrence.html(routineButton)
        let footnotes = [
            task.fields.addedAt.map { "Added \(plan.name(of: $0))" },
            task.status == .done ? task.fields.doneAt.map { "Done \(plan.name(of: $0))" } : nil,
            "\(task.line.file.path), line \(plan.lineNumber(of: task.line))", "^" + task.id,
        ]
        let notes = Notes.html(task.notes)
        // The form compares field by field. The revision is needed only if the id could come to mean another task.
        let target: Parameters = ["id": task.id, "seen": plan.idCouldPassOn(from: task) ? task.revision : nil]
        let body: HTML = """
            <div class="task-head \(task.status.rawValue)">\(checkbox(task))
            \(heading(task.title, facts: name(of: task.place)))</div>
            <div class="facts">\(facts(of: task))</div>
            <div class="buttons">\(timerButtons(task))
            <a class="button" \(sheetLink("/move/" + task.id.percentEncoded))>Move…</a>\(routine)
            <label class="button">Attach a file<input type="file" class="unseen" multiple data-upload="attach"
            data-limit="\(AttachedFile.sizeLimit)" data-with="\(queryString(task.parameters))"></label>
            <button type="button" class="button" data-copy="\(task.path)">Copy link</button></div>
            \(if: !notes.isEmpty, #"<div class="card padded" data-key="notes">\#(notes)</div>"#)\(subtasks(of: task))
            \(prerequisites(of: task))
            \(timeLogCard(of: task))
            \(editorForm("task/set", target, form, more: deleteButton(task)))
            \(hint(footnotes.compactMap(\.self).joined(separator: " · ")))
            """
        return PageContent(task.title, tab: .tasks, body)
    }

    func deleteButton(_ task: PlanTask) -> HTML {
        #"<button class="button danger" data-close \#(actionAttributes("task/remove", task.parameters))>Delete</button>"#
    }

    /// Returns a card with the tasks that this one comes after, or nothing if there are none.
    private func prerequisites(of task: PlanTask) -> HTML {
        let ids = task.fields.prerequisiteIDs
        let rows = zip(ids, plan.prerequisiteDescriptions(in: task.fields)).html { id, description in
            let link = plan.tasks.prerequisite(withID: id).html { sheetLink($0.path) }
            let edit: Parameters = [
                "id": task.id, "was.after": ids.joined(separator: ","),
                "after": ids.filter { $0 != id }.joined(separator: ","),
            ]
            return """
                <li class="row" data-key="\(id)"><a class="words" \(link)>\
                <span class="title" dir="auto">\(description)</span></a>
                <button class="round plain" aria-label="Stop waiting for \(description)"
                \(actionAttributes("task/set", edit))>\(glyph: .close)</button></li>
                """
        }
        return ids.isEmpty ? "" : card("Prerequisites", list(rows))
    }

    func subtasks(of task: PlanTask) -> HTML {
        let revision = task.revision
        var titleCounts: [String: Int] = [:]
        let rows = task.subtasks.enumerated().html { index, subtask in
            titleCounts[subtask.title, default: 0] += 1
            let key = "\(titleCounts[subtask.title, default: 0]) \(subtask.title)"
            return row(subtask, number: index + 1, key: key, taskID: task.id, revision: revision)
        }
        let (done, total) = task.subtaskProgress
        let summary: HTML = """
            <span class="count">\(done)/\(total) · \(done * 100 / max(total, 1))%</span>
            <button class="button quiet" \(actionAttributes(done == total ? "subtask/open" : "subtask/done", task.parameters))>
            \(done == total ? "Untick all" : "Tick all")</button>
            """
        return card(
            "Subtasks", aside: total > 0 ? summary : "",
            """
            <div data-drop="subtask/move">\(list(rows))</div>
            <form class="quick inset" data-do="subtask/add" data-key="add">\(hiddenInputs(["id": task.id]))\
            <div class="line">\(glyph: .plus)
            <input name="text" aria-label="New subtask" placeholder="Add a step" dir="auto" autocomplete="off" required>
            <button class="button quiet">Add step</button></div></form>
            """)
    }

    /// `key` stays the same when the subtask moves, so that the script keeps the focus on its row.
    private func row(_ subtask: Subtask, number: Int, key: String, taskID: String, revision: String) -> HTML {
        func action(_ verb: String, position: String? = nil) -> HTML {
            actionAttributes(
                "subtask/" + verb, ["id": taskID, "seen": revision, "subtask": String(number), "position": position])
        }
        let target: Parameters = ["id": taskID, "seen": revision, "subtask": String(number)]
        let drag: HTML = subtask.depth == 0 ? #"data-item="\#(number)" data-drag="\#(queryString(target))""# : ""
        let isDone = subtask.checkbox == .done
        return """
            <li class="row task depth-\(min(subtask.depth, 3)) \(subtask.checkbox.isClosed ? "done" : "")" \(drag)
            data-key="\(key)"><button class="check" role="checkbox"
            aria-checked="\(String(isDone))" aria-label="Complete \(subtask.title)"
            \(action(isDone ? "open" : "done"))>\(glyph: subtask.checkbox == .dropped ? .minus : .check)</button>
            <div class="words"><span class="title" dir="auto">\(subtask.title)</span>\(Notes.html(subtask.notes))</div>
            \(if: subtask.depth == 0, dragHandle)
            <button class="round plain" aria-label="Move \(subtask.title) up" \(action("move", position: "up"))>\
            \(glyph: .up)</button>
            <button class="round plain" aria-label="Delete \(subtask.title)" \(action("remove"))>\(glyph: .close)\
            </button></li>
            """
    }
}
