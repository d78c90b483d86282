import DayfoldKit
import DayfoldModel

extension FormValues {
    /// Returns the new text of each field that the user changed, by its name. `fields` must have the current values.
    ///
    /// A field that has changed only in the plan since the form was rendered is left alone. If the user changed it
    /// too, this throws.
    func edits(to fields: [FormField]) throws(StaleEditError) -> [String: String] {
        var edits: [String: String] = [:]
        var conflicts: [String] = []
        for field in fields where has(field.originalValueName) {
            let original = self[field.originalValueName].normalizedForForms
            let current = field.value.normalizedForForms
            var submitted = self[field.name].normalizedForForms
            // A browser sends nothing for a checkbox that is not ticked.
            if case .toggle = field.kind { submitted = String(submitted == "true") }
            guard submitted != original, submitted != current else { continue }
            edits[field.name] = submitted
            if original != current {
                let shown = current.isEmpty ? "empty" : "\"\(current)\""
                conflicts.append("\(field.label) is now \(shown). ")
            }
        }
        guard conflicts.isEmpty else {
            let advice = "What you typed is still here; save again to put it in place of that"
            throw StaleEditError(changed: "this", help: .text(conflicts.joined() + advice))
        }
        return edits
    }

    /// Returns a field's text, or nil if the user has left it as it was rendered.
    func editedValue(of name: String) -> String? {
        has("was." + name) && self[name] == self["was." + name] ? nil : self[name]
    }

    /// Returns the text of each field that the user filled in, by its name, for a form that creates something.
    func entries(in fields: [FormField]) -> [String: String] {
        fields.reduce(into: [:]) { entries, field in
            entries[field.name] = self[nonEmpty: field.name]?.normalizedForForms
        }
    }
}

extension [String: String] {
    /// Returns the entries whose keys are raw values of `Name`.
    func keyed<Name: RawRepresentable<String> & Hashable>() -> [Name: String] {
        reduce(into: [:]) { result, entry in
            if let key = Name(rawValue: entry.key) { result[key] = entry.value }
        }
    }
}

extension String {
    /// The text without the differences that a browser introduces when it submits a form.
    fileprivate var normalizedForForms: String { escaping(["\r": "", "\0": "\u{FFFD}"]) }
}
