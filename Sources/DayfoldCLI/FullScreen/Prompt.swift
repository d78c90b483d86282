import DayfoldKit
import DayfoldModel
import DayfoldSupport

/// A question whose answer is a line of text. The text stays if the answer is refused.
final class Prompt {
    let label: String
    /// What Enter does.
    let verb: String
    private(set) var editor: LineEditor
    var example = ""
    /// Returns what the text would do.
    var preview: (String) throws -> StyledText = { _ in "" }
    /// Returns the name that the last word may stand for, and the whole line with that name.
    var complete: (String) -> (name: String, line: String)? = { _ in nil }
    var cancel: () -> Void = {}
    var needsPreviewBeforeSubmitting = false

    private let answer: (_ text: String, _ isInsisting: Bool) throws -> Void
    private var wasStale = false
    private var cachedPreview: StyledText?

    /// `answer` learns whether the user has pressed Enter again after hearing that the item has changed.
    init(
        _ label: String, verb: String, text: String = "",
        answer: @escaping (_ text: String, _ isInsisting: Bool) throws -> Void
    ) {
        self.label = label
        self.verb = verb
        self.answer = answer
        editor = LineEditor(text)
    }

    func edit(_ change: (inout LineEditor) throws -> Void) rethrows {
        let before = editor.text
        try change(&editor)
        if editor.text != before { outdatePreview() }
    }

    func outdatePreview() { cachedPreview = nil }

    func currentPreview() -> StyledText {
        if let cachedPreview { return cachedPreview }
        var text: StyledText = ""
        do { if !editor.text.oneLine.isEmpty { text = try preview(editor.text) } } catch {
            text = .styled(
                ((error as? UsageError)?.reason ?? PlanError(reducing: error)).message.sentenceCased + ".", .bad)
        }
        cachedPreview = text
        return text
    }

    /// An empty answer does nothing.
    func submit() throws {
        guard !editor.text.oneLine.isEmpty else { return cancel() }
        if needsPreviewBeforeSubmitting { _ = currentPreview() }
        do { try answer(editor.text, wasStale) } catch {
            wasStale = ErrorWithWarnings.unwrap(error).error is StaleEditError
            throw (error as? UsageError)?.reason ?? error
        }
    }
}
