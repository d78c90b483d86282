import DayfoldKit
import DayfoldModel

extension Event {
    var path: String { "/event/" + id.percentEncoded }
}

extension FormField {
    static func all(of event: Event) -> [FormField] {
        [
            FormField("title", "Title", event.title, .required),
            FormField("day", "Day", event.days.lowerBound.description, .date),
            FormField("until", "Last day", event.line.fields.until?.description, .date),
        ] + details(of: event.line.fields, notes: event.line.notes).named("time", "at", "remind", "tags", "notes")
    }
}

extension PageContext {
    func details(of event: Event) -> PageContent {
        let day = event.days.lowerBound
        let time = event.isCancelled ? "Cancelled" : event.timeText(on: day)
        let title = heading(event.title, facts: "\(localDate(day, .long)) · \(time)")
        let rest = event.isReadOnly ? readOnlyDetails(of: event) : form(for: event)
        return PageContent(event.title, tab: .tasks, "\(title)\(Notes.html(event.line.notes))\(rest)")
    }

    private func readOnlyDetails(of event: Event) -> HTML {
        "\(event.line.fields.location.html(hint))\(hint("From \(event.line.file.path), which is read-only."))"
    }

    private func form(for event: Event) -> HTML {
        let remove = actionAttributes("event/remove", ["id": event.id, "seen": event.revision])
        let buttons: HTML = """
            \(event.occurrence.html(routineButton))<button class="button danger" data-close \(remove)>\
            \(event.occurrence == nil ? "Delete" : "Skip this one")</button>
            """
        return editorForm("event/set", ["id": event.id], FormField.all(of: event).grid, more: buttons)
    }
}
