import DayfoldKit
import DayfoldModel

extension PageContext {
    func settings() throws -> PageContent {
        let groups = try SettingsGroup.all(in: plan).html { group in
            let browserSwitch = group.title == "Reminders" ? Self.notifications : ""
            let note = group.note.isEmpty ? "" : hint(group.note)
            return card(group.title, "\(group.fields.html(\.setting))\(browserSwitch)\(note)")
        }
        let about = [
            ("/philosophy", "Non-Zero Philosophy"), ("/welcome", "Show Welcome Screen"),
            ("/privacy", "Privacy and terms"), ("/keys", "Keyboard shortcuts"),
        ].html { path, title in linkRow(path == "/welcome" ? href(path) : sheetLink(path), title) }
        let body: HTML = """
            \(heading("Settings", subtitle: "They are kept in dayfold.yaml, and saved as you change them."))
            \(card("About", aside: #"<span class="count">Dayfold \#(About.version)</span>"#, list(about)))\(groups)\
            \(Self.thisBrowser)\(categoriesCard)
            \(namedSettingCards)\(data)
            <div class="buttons"><button class="button danger"
            \(actionAttributes("sign-out", confirm: "Sign out? A paired phone signs out only itself. Any other browser signs all out, and the terminal shows a new link."))>Sign out\
            </button></div>
            """
        return PageContent("Settings", tab: .settings, body)
    }

    static let notifications = preferenceSwitch("notifications", "Show reminders in this browser while it is open")

    private static let thisBrowser = card(
        "This browser",
        """
        \(preferenceSwitch("hide-finished", "Hide finished tasks in the regions"))\
        \(preferenceSwitch("less-motion", "Reduce motion"))
        """)

    private var categoriesCard: HTML {
        let rows = plan.settings.categories.values.sorted { $0.sortOrder < $1.sortOrder }.html { category in
            let icon = avatar("\(category.icon ?? "#")", color: category.color)
            return linkRow(
                sheetLink("/settings/category", ["tag": category.tag]), lead: icon, category.tag,
                detail: category.keywords.joined(separator: ", "))
        }
        let add: HTML = #"<a class="button quiet" \#(sheetLink("/settings/category"))>New category</a>"#
        return card("Categories", aside: add, rows: rows, else: "A category is a tag with a colour and an icon.")
    }

    private var namedSettingCards: HTML {
        let settings = plan.settings
        let phrases = settings.phrases.html { removableRow(.phrase, name: $0.words, detail: $0.meaning) }
        let filters = settings.filters.html { removableRow(.filter, name: $0.name, detail: $0.text) }
        let templates = settings.templates.html {
            removableRow(.template, name: $0.name, detail: plan.titles(of: $0).joined(separator: " · "))
        }
        let phraseForm = inlineForm("phrase/save", verb: "Teach", ["words": "Words", "meaning": "What they mean"])
        let templateForm = inlineForm("template/save", verb: "Save today's tasks", ["name": "Name of the template"])
        return """
            \(card("Your phrases for quick add", "\(list(phrases))\(phraseForm)"))
            \(card("Templates", "\(list(templates))\(templateForm)"))
            \(card("Saved filters", rows: filters, else: "Filter the tasks, and save the filter there."))
            """
    }

    private func removableRow(_ kind: NamedSetting, name: String, detail: String) -> HTML {
        """
        <li class="row" data-key="\(name)"><span class="words"><span class="title" dir="auto">\(name)\
        </span><span class="facts">\(detail)</span></span>
        <button class="round plain" aria-label="Delete the \(kind.rawValue) \(name)"
        \(actionAttributes("named/remove", ["kind": kind.rawValue, "name": name]))>\(glyph: .close)</button></li>
        """
    }

    private func inlineForm(_ action: String, verb: String, _ labelsByName: KeyValuePairs<String, String>) -> HTML {
        let inputs = labelsByName.html { name, label in
            #"<input name="\#(name)" aria-label="\#(label)" placeholder="\#(label)" autocomplete="off" required>"#
        }
        return """
            <form class="inline padded" data-do="\(action)" data-key="new">\(inputs)<button class="button">\(verb)\
            </button></form>
            """
    }

    var categoryEditor: PageContent {
        let category = plan.settings.categories[values["tag"].folded]
        let name = category == nil ? [FormField("tag", "Tag", nil, .required, example: "work")] : []
        let remove = category.html {
            #"<button class="button danger" data-close \#(actionAttributes("category/remove", ["tag": $0.tag]))>Delete</button>"#
        }
        let form = editorForm(
            "category/save", ["tag": category?.tag], (name + FormField.all(of: category)).grid,
            verb: category == nil ? "Add" : "Save", more: remove)
        let title = category.map { "Edit \($0.tag)" } ?? "New category"
        return PageContent(title, tab: .settings, "\(heading(title))\(form)")
    }

    func changes() throws -> PageContent {
        let entries = try service.history(limit: limit + 1)
        let rows = entries.prefix(limit).html { entry in
            let undo: HTML = """
                <button class="button quiet" aria-label="Undo \(entry.label)" \
                \(actionAttributes("undo", ["number": String(entry.number)]))>Undo</button>
                """
            return """
                <li class="row" data-key="\(entry.number)"><span class="words">\
                <span class="title">\(entry.label.sentenceCased)</span>
                <span class="facts">\(plan.name(of: entry.dateTime).sentenceCased)\(entry.isUndone ? " · undone" : "")\
                </span></span>\(if: !entry.isUndone, undo)</li>
                """
        }
        let empty = emptyState(.back, "No changes yet", "Each one can be undone from here.")
        let body: HTML = """
            \(heading("Recent changes", subtitle: "Made on this device, here or in the terminal."))
            \(rows.isEmpty ? empty : card(rows: rows))\(showMore(of: entries.count, isCountExact: false))
            """
        return PageContent("Recent changes", tab: .settings, body)
    }
}
