import PlanModel
import Planning

/// A line to type a task into. What it understands shows below it.
func quickAdd(_ label: String, example: String, _ place: Parameters, more: HTML = "") -> HTML {
    """
    <form class="quick" data-do="task/add" data-preview data-key="quick">\(hidden(place))<div class="line">\
    \(glyph: .plus)
    <input name="text" aria-label="\(label)" placeholder="\(example)" dir="auto" autocomplete="off" \
    enterkeyhint="done" required>
    <button class="button primary">Add</button></div>\(more)\
    <div class="understood" aria-live="polite" data-own></div></form>
    """
}

extension Values {
    func placeRequest() throws(Refusal) -> PlaceRequest {
        var place = PlaceRequest()
        place.isBacklog = self["region"] == "backlog"
        guard !place.isBacklog else { return place }
        place.day = self[given: "day"]
        if let region = self[given: "region"] { place.region = try Region.read(region) }
        if let bucket = self[given: "bucket"] { place.bucket = try Bucket.read(bucket) }
        return place
    }

    /// From quick add, or from the form for something new.
    func addRequest() throws(Refusal) -> AddRequest {
        var request = AddRequest(self["text"])
        let entries = entries(in: FormField.details(of: TaskFields(title: ""), notes: []) + FormField.series(of: nil))
        (request.place, request.changes, request.routine) = (try placeRequest(), TaskChanges(entries), entries.keyed())
        return request
    }
}

extension Site {
    /// What adding these words would do.
    func preview(_ values: Values) -> HTML {
        do {
            let outcome = try live.preview { try $0.add(values.addRequest()) }
            let (addition, plan) = (outcome.value, outcome.plan)
            let parts = addition.understood.html { words, part in
                let meaning = addition.meaning(of: part, words: words, in: plan)
                return #"<span class="chip">\#(if: meaning != nil, "<i>\(words) → </i>")\#(meaning ?? words)</span>"#
            }
            return
                """
                <b dir="auto">\(addition.task.title)</b>\(parts)<span>goes to \(addition.destination(in: plan))</span>
                """
        } catch {
            let reason = Refusal(explaining: error)
            let words = [reason.message.sentence, reason.pageHelp].filter { !$0.isEmpty }.joined(separator: ": ")
            return #"<span class="bad">\#(words)</span>"#
        }
    }
}

extension Addition {
    func destination(in plan: Plan) -> String {
        plan.name(of: task.place) + (overflowed.map { ", as \($0.name) is full" } ?? "")
    }
}
