import DayfoldKit

extension PageContext {
    var welcome: PageContent {
        let highlights = zip(About.highlights, [Glyph.tasks, .flame, .chart, .cycle]).html { highlight, glyph in
            """
            <li class="row">\(avatar(glyph.html))<span class="words"><b>\(highlight.title)</b>\
            <span class="muted">\(highlight.text)</span></span></li>
            """
        }
        let hours = FormField(
            "hours", "When do you work?", nil, .suggested(["mon-fri 9-17", "mon-fri 9-12, 13-17", "mon-fri 8-16"]),
            example: "mon-fri 9-17")
        let form: HTML = """
            <form class="stack" data-do="welcome" data-key="welcome"><div class="card padded stack">\(hours.html)
            \(hint("Dayfold lays your tasks into these hours, and says whether your deadlines hold. You can leave this for later."))</div>
            <button class="button primary">Get Started</button><button class="button quiet" name="setup" value="yes">Quick setup first</button></form>
            """
        let buckets = [
            (1, "Must-Do", "The one that matters"), (3, "Complementary", "Worth real time"),
            (5, "Misc", "Small things"),
        ].html {
            #"<div class="tile"><b>\#($0.0)</b><strong>\#($0.1)</strong>\#($0.2)</div>"#
        }
        let explanation = hint(
            "Morning, Afternoon and Evening each have room for this many tasks. What you leave open moves to the Backlog."
        )
        let links: HTML = """
            <a class="button primary" href="/">Get Started</a><a class="button quiet" href="/setup">Quick setup</a>
            """
        let body: HTML = """
            <div class="welcome stack">\(logo)\(heading("Dayfold", subtitle: About.tagline))\
            \(card("The 1-3-5 day", #"<div class="tiles">\#(buckets)</div>\#(explanation)"#))\
            \(service.needsWelcome(for: plan) ? form : links)<div class="card">\(list(highlights))</div>
            \(hint("Your plan lives in \(service.folder)."))</div>
            """
        return PageContent("Welcome", tab: nil, body)
    }

    /// Offers the few choices that are worth making on the first day.
    func setup() throws -> PageContent {
        let fields = try SettingsGroup.all(in: plan).flatMap(\.fields).named("theme", "reminders.summary")
        let body: HTML = """
            \(heading("Quick setup", subtitle: "All of it is optional, and can be changed later."))
            \(card("Look and reminders", "\(fields.html(\.setting))\(Self.notifications)"))\(habitTemplates)
            \(card("Bring what you have", list(importRow)))<a class="button primary" href="/">Go to Today</a>
            """
        return PageContent("Quick setup", tab: nil, body)
    }

    var philosophy: PageContent { prose("Non-Zero Philosophy", About.philosophy) }

    var privacy: PageContent {
        prose(
            "Privacy and terms",
            [
                "Your plan is a folder of text files on this computer: \(service.folder).",
                "There is no account, no analytics and no crash reporting. "
                    + "This page talks only to the Dayfold that served it.",
                "Outside the plan, this computer keeps the history for Undo, a cache, your searches, "
                    + "which reminders it has shown, your devices and subscriptions, and the token that lets a browser in. "
                    + "The browser keeps that token in a cookie, its own switches, a copy of the main screens for when it is "
                    + "offline, and what you did meanwhile. Signing out clears them.",
                "To remove everything, delete the plan folder, and dayfold in ~/.local/state, ~/.cache and ~/.config, "
                    + "or wherever the XDG variables put those.",
                "Dayfold is free software under the MIT licence, and comes with no warranty.",
            ])
    }

    var shortcuts: PageContent {
        let keys: KeyValuePairs = [
            "Ctrl K": "Find anything", "n": "Add a task", "/": "Search",
            "1 to 6": "Go to Today, Tasks, Habits, Stats, Countdown or Settings",
            "w, b, p": "Go to the week, the Backlog or the projects", "j, k": "Next or previous task",
            "x": "Tick the task",
            "e": "Edit the task", "m": "Move the task, or all that are selected", "s": "Select the task",
            "Arrows": "Move a block in the week", "Shift ↑ ↓": "Resize a block", "u": "Undo the last change",
            "?": "Show these keys",
            "Esc": "Close a sheet, or stop selecting",
        ]
        let rows = keys.html { #"<li class="row"><span class="words">\#($1)</span><kbd>\#($0)</kbd></li>"# }
        let body: HTML = """
            \(heading("Keyboard shortcuts"))<div class="card">\(list(rows))
            \(preferenceSwitch("shortcuts", "Use single-key shortcuts in this browser"))</div>
            """
        return PageContent("Keyboard shortcuts", tab: .settings, body)
    }

    private func prose(_ title: String, _ paragraphs: [String]) -> PageContent {
        PageContent(
            title, tab: .settings,
            #"\#(heading(title))<div class="card padded stack prose">\#(paragraphs.html { "<p>\($0)</p>" })</div>"#)
    }
}
