import DayfoldKit
import DayfoldModel

/// Returns a one-line form for a new task. The script shows below it what Dayfold has understood.
func quickAdd(_ label: String, example: String, _ place: Parameters, isInset: Bool = false, more: HTML = "") -> HTML {
    """
    <form class="quick\(isInset ? " inset" : "")" data-do="task/add" data-preview data-key="quick">\(hiddenInputs(place))<div class="line">\
    \(glyph: .plus)
    <input name="text" aria-label="\(label)" placeholder="\(example)" dir="auto" autocomplete="off" \
    enterkeyhint="done" required>
    <button type="button" class="button quiet" data-dictate aria-pressed="false" aria-label="Speak a task">\(glyph: .microphone)</button>\
    <button class="button \(isInset ? "quiet" : "primary")">Add</button></div>\(more)\
    <div class="understood" aria-live="polite" data-own></div></form>
    """
}

extension Router {
    private static let maxCompletions = 5

    /// Returns ways to complete the last word, and what adding the typed text would do.
    func preview(_ values: FormValues) -> HTML {
        let buttons = livePlan.plan.completions(ofLastWordIn: values["text"]).prefix(Self.maxCompletions).html {
            #"<button type="button" class="button" data-complete="\#($0.line)" dir="auto">\#($0.name)</button>"#
        }
        return #"\#(if: !buttons.isEmpty, #"<span class="completions">\#(buttons)</span>"#)\#(outcome(of: values))"#
    }

    private func outcome(of values: FormValues) -> HTML {
        do {
            let result = try livePlan.service.dryRun.quickAdd(values.addRequest())
            let title: HTML = #"<b dir="auto">\#(result.value.title)</b>"#
            switch result.value {
            case .event(let event): return "\(title)<span>is an event \(result.plan.phrase(forDaysOf: event))</span>"
            case .task(let added):
                let chips = added.recognizedPhrases.html { phrase in
                    let typed: HTML = phrase.meaning == nil ? "" : "<i>\(phrase.text) → </i>"
                    return #"<span class="chip">\#(typed)\#(phrase.meaning ?? phrase.text)</span>"#
                }
                let hints = added.hints.html { "<span>\($0)</span>" }
                return "\(title)\(chips)<span>goes to \(added.placeText(in: result.plan))</span>\(hints)"
            }
        } catch {
            let reason = PlanError(explaining: error)
            let text = [reason.message.sentenceCased, reason.pageHelp].filter { !$0.isEmpty }.joined(separator: ": ")
            return #"<span class="bad">\#(text)</span>"#
        }
    }
}
