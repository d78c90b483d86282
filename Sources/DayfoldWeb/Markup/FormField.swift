import DayfoldKit
import DayfoldModel

/// A field of a form. The same list of fields renders the form and decodes its submission.
struct FormField {
    enum Kind {
        case text, required, lines, date, time, toggle, percent, icon, color
        /// The field takes words, and has a calendar or a menu of usual rules that fills them in.
        case dateWords, repeatRule
        /// The field takes any text, and suggests these values.
        case suggested([String])
        case choice([(value: String, name: String)])
    }

    private static let icons = "⭐ 🎂 ✈️ 🎉 ❤️ 🎓 🏠 💼 🏃 💪 🧘 📖 💧 🎵".words
    private static let colors = "red orange yellow green mint teal cyan blue indigo purple pink brown gray".words

    private static let rules =
        [
            "every day", "every weekday", "every weekend", "every week", "every 2 weeks", "every month",
            "every month on the last day", "every 3 months", "every year", "3 days after completion",
            "1 week after completion",
        ] + Weekday.allCases.map { "every " + $0.name }

    let name: String
    let label: String
    let value: String
    let kind: Kind
    /// The placeholder that an empty field shows.
    let example: String

    init(_ name: String, _ label: String, _ value: String?, _ kind: Kind = .text, example: String = "") {
        self.name = name
        self.label = label
        self.value = value ?? ""
        self.kind = kind
        self.example = example
    }

    /// Makes a menu of a keyword's cases. `none` is the label of an additional choice that clears the field.
    init<Word: Keyword>(_ name: String, _ label: String, word: Word?, none: String? = nil) {
        let choices = Word.allCases.map { ($0.rawValue, $0.rawValue.sentenceCased) }
        self.init(name, label, word?.rawValue, .choice((none.map { [("", $0)] } ?? []) + choices))
    }

    init(color: Color?) {
        let name = Self.colors.first { Color(formValue: $0) == color }
        self.init("color", "Colour", color.map { name ?? $0.description }, .color, example: "A name, or hex")
    }

    /// The name of the hidden input that sends back the value with which the field was rendered.
    var originalValueName: String { "was." + name }

    var html: HTML {
        let (style, picker): (String, HTML) =
            switch kind {
            case .required, .lines: ("wide", "")
            case .toggle: ("toggle", "")
            case .icon: ("wide", iconPicker)
            case .color: ("wide", colorPicker)
            case .dateWords:
                (
                    "picked",
                    inlinePicker(.today, #"<input type="date" data-picks aria-label="Pick a date for \#(label)">"#)
                )
            case .repeatRule: ("picked", inlinePicker(.cycle, rulePicker))
            default: ("", "")
            }
        return """
            <div class="field \(style)" data-field data-key="\(name)"><label><span class="label">\(label)</span>
            \(control)</label>\(hiddenInputs([originalValueName: value]))\(picker)</div>
            """
    }

    private var control: HTML {
        let nameAndValue: HTML = #"name="\#(name)" value="\#(value)""#
        let textAttributes: HTML = #"\#(nameAndValue) placeholder="\#(example)""#
        switch kind {
        case .lines:
            return "<textarea name=\"\(name)\" rows=\"4\" dir=\"auto\" placeholder=\"\(example)\">\n\(value)</textarea>"
        case .date: return #"<input type="date" \#(nameAndValue)>"#
        case .time: return #"<input type="time" \#(nameAndValue)>"#
        case .toggle:
            return """
                <input type="checkbox" role="switch" name="\(name)" value="true"\(if: value == "true", " checked")>
                """
        case .percent:
            return """
                <span class="slider"><input type="range" min="0" max="100" step="5" \(nameAndValue)>
                <b aria-hidden="true">\(value)%</b></span>
                """
        case .choice(let choices):
            let isListed = choices.contains { $0.value == value }
            let options = (isListed ? choices : choices + [(value, value)]).html {
                #"<option value="\#($0.value)"\#(if: $0.value == value, " selected")>\#($0.name)</option>"#
            }
            return #"<select name="\#(name)">\#(options)</select>"#
        case .suggested(let words):
            return """
                <input \(textAttributes) list="some-\(name)" dir="auto" autocomplete="off">
                <datalist id="some-\(name)">\(words.html { #"<option value="\#($0)"></option>"# })</datalist>
                """
        case .required: return #"<input \#(textAttributes) dir="auto" autocomplete="off" required>"#
        case .text, .icon, .color, .dateWords, .repeatRule:
            return #"<input \#(textAttributes) dir="auto" autocomplete="off">"#
        }
    }

    /// The control is invisible, and lies over the icon at the end of the field.
    private func inlinePicker(_ glyph: Glyph, _ control: HTML) -> HTML {
        #"<span class="inline-picker">\#(glyph: glyph)\#(control)</span>"#
    }

    private var rulePicker: HTML {
        let options = Self.rules.html { #"<option value="\#($0)">\#($0.sentenceCased)</option>"# }
        return
            #"<select data-picks aria-label="Pick a rule"><option value="" selected>Does not repeat</option>\#(options)</select>"#
    }

    private var iconPicker: HTML {
        let buttons = Self.icons.html { #"<button type="button" data-fill="\#($0)">\#($0)</button>"# }
        return #"<div class="picker" role="group" aria-label="Suggested icons">\#(buttons)</div>"#
    }

    private var colorPicker: HTML {
        let current = Color(formValue: value) ?? .blue
        let buttons = Self.colors.html { name in
            """
            <button type="button" class="swatch" data-fill="\(name)" aria-label="\(name.sentenceCased)"
            \(colorAttributes(Color(formValue: name)))>\(glyph: .check)</button>
            """
        }
        return """
            <div class="picker" role="group" aria-label="Suggested colours">\(buttons)
            <input type="color" value="\(current.description)" aria-label="Any other shade"></div>
            """
    }
}

extension [FormField] {
    var grid: HTML { #"<div class="fields">\#(html(\.html))</div>"# }

    /// Shows the first `count` fields, and puts the others in a collapsed section.
    func grid(foldedAfter count: Int) -> HTML {
        "\(Array(prefix(count)).grid)\(disclosure("More fields", Array(dropFirst(count)).grid))"
    }

    /// Returns the fields with these names, in this order.
    func named(_ names: String...) -> [FormField] { names.compactMap { name in first { $0.name == name } } }
}

/// Returns a form whose button runs an action and closes the form. `more` adds buttons beside that one.
func editorForm(_ action: String, _ parameters: Parameters, _ body: HTML, verb: String = "Save", more: HTML = "")
    -> HTML
{
    """
    <form class="editor" data-do="\(action)" data-close data-key="\(action)">\(hiddenInputs(parameters))\(body)
    <div class="buttons foot"><button class="button primary">\(verb)</button>\(more)</div></form>
    """
}

/// Returns a collapsed section.
func disclosure(_ title: String, isOpen: Bool = false, _ body: HTML) -> HTML {
    #"<details class="fold" data-key="\#(title)"\#(if: isOpen, " open")><summary>\#(title)\#(glyph: .down)</summary>\#(body)</details>"#
}
