import DayfoldModel

/// Returns the attributes that make a button run an action. With `confirm`, the page asks that question first.
func actionAttributes(_ action: String, _ parameters: Parameters = [:], confirm: String? = nil) -> HTML {
    let question = confirm.html { #" data-confirm="\#($0)""# }
    return #"type="button" data-do="\#(action)" data-with="\#(queryString(parameters))"\#(question)"#
}

/// Returns the attributes of a link that opens in a sheet, which is a dialog over the current page.
func sheetLink(_ path: String, _ parameters: Parameters = [:]) -> HTML {
    #"href="\#(url(path, parameters))" data-sheet"#
}

/// Returns the attributes that give an element a user's colour, with black or white text, whichever is easier to read.
func colorAttributes(_ color: Color?) -> HTML {
    color.html { #" data-tint="\#($0.description)" data-ink="\#($0.prefersBlackText ? "#000" : "#fff")""# }
}

func hiddenInputs(_ parameters: Parameters) -> HTML {
    parameters.html { name, value in value.html { #"<input type="hidden" name="\#(name)" value="\#($0)">"# } }
}

/// Returns a page's heading, with an optional link back and buttons at its side.
func heading(_ title: String, subtitle: String? = nil, back: (name: String, path: String)? = nil, tools: HTML = "")
    -> HTML
{
    heading(title, facts: subtitle.html { "\($0)" }, back: back, tools: tools)
}

/// Returns a heading whose subtitle has markup, as a date does.
func heading(_ title: String, facts: HTML, back: (name: String, path: String)? = nil, tools: HTML = "") -> HTML {
    let backLink = back.html { #"<a class="back" href="\#($0.path)">\#(glyph: .left)\#($0.name)</a>"# }
    let subtitle: HTML = facts.isEmpty ? "" : #"<p class="muted">\#(facts)</p>"#
    return """
        <div class="heading">\(backLink)<h1 class="titles" tabindex="-1" dir="auto">\(title)</h1>
        <div class="tools">\(tools)</div>\(subtitle)</div>
        """
}

func card(_ title: String, aside: HTML = "", _ body: HTML) -> HTML {
    """
    <section class="card" data-key="\(title)"><div class="card-head"><h2>\(title)</h2>\(aside)</div>\(body)</section>
    """
}

/// Returns a card with a list, or with `emptyText` if there are no rows.
func card(_ title: String, aside: HTML = "", rows: HTML, else emptyText: String) -> HTML {
    card(title, aside: aside, rows.isEmpty ? hint(emptyText) : list(rows))
}

func card(rows: HTML) -> HTML { #"<div class="card">\#(list(rows))</div>"# }

func emptyState(_ glyph: Glyph, _ title: String, _ text: String) -> HTML {
    #"<div class="empty">\#(glyph: glyph)<h2>\#(title)</h2><p class="muted">\#(text)</p></div>"#
}

func hint(_ text: String) -> HTML { #"<p class="hint">\#(text)</p>"# }

func list(_ rows: HTML) -> HTML { rows.isEmpty ? "" : #"<ul class="rows">\#(rows)</ul>"# }

/// Returns a list row that is one link. `link` is the attributes from `href` or `sheetLink`.
func linkRow(_ link: HTML, lead: HTML = "", _ title: String, detail: String = "", trail: HTML = Glyph.right.html)
    -> HTML
{
    linkRow(link, lead: lead, title, facts: "\(detail)", trail: trail)
}

/// Returns such a row whose details have markup.
func linkRow(_ link: HTML, lead: HTML = "", _ title: String, facts: HTML, trail: HTML = Glyph.right.html) -> HTML {
    """
    <li><a class="row" \(link)>\(lead)<span class="words"><span class="title" dir="auto">\(title)</span>
    \(if: !facts.isEmpty, #"<span class="facts">\#(facts)</span>"#)</span>\(trail)</a></li>
    """
}

func href(_ path: String, _ parameters: Parameters = [:]) -> HTML { #"href="\#(url(path, parameters))""# }

/// Returns a segmented control, in which the item named `current` is selected.
func segmentedControl(_ label: String, current: String, _ items: [(name: String, link: HTML)]) -> HTML {
    let links = items.html { #"<a \#($0.link)\#(if: $0.name == current, #" aria-current="page""#)>\#($0.name)</a>"# }
    return #"<nav class="segments" aria-label="\#(label)">\#(links)</nav>"#
}

/// Returns the arrows that link to the previous and the next day, week or other `noun`.
func stepper(_ noun: String, previous: String, next: String?) -> HTML {
    let forward = next.html { #"<a class="round" href="\#($0)" aria-label="Next \#(noun)">\#(glyph: .right)</a>"# }
    return #"<a class="round" href="\#(previous)" aria-label="Previous \#(noun)">\#(glyph: .left)</a>\#(forward)"#
}

func progressBar(_ done: Int, of total: Int, label: String) -> HTML {
    #"<progress value="\#(done)" max="\#(max(total, 1))" aria-label="\#(label)"></progress>"#
}

func progressRing(percent: Int) -> HTML {
    let arc: HTML = #"<circle class="arc" cx="20" cy="20" r="17" pathLength="100" stroke-dasharray="\#(percent) 100"/>"#
    return """
        <span class="ring"><svg viewBox="0 0 40 40" aria-hidden="true"><circle cx="20" cy="20" r="17"/>
        \(if: percent > 0, arc)
        </svg><span>\(percent)%</span></span>
        """
}

/// Returns a clock that starts at `seconds`, and that a script keeps running. A negative start makes a countdown.
func runningClock(_ seconds: Int) -> HTML { #"<span class="elapsed" role="timer" data-elapsed="\#(seconds)"></span>"# }

func avatar(_ content: HTML, color: Color? = nil) -> HTML {
    #"<span class="avatar" aria-hidden="true"\#(colorAttributes(color))>\#(content)</span>"#
}

/// Returns a switch for a preference that the browser stores. A script sets its state.
func preferenceSwitch(_ name: String, _ label: String) -> HTML {
    """
    <div class="setting" data-own><div class="field toggle"><label><span class="label">\(label)</span>
    <input type="checkbox" role="switch" data-preference="\(name)"></label></div></div>
    """
}

/// Returns a list row that opens a file chooser, and uploads the file to an action.
func uploadRow(_ action: String, _ title: String, detail: String) -> HTML {
    """
    <li><label class="row"><span class="words"><span class="title">\(title)</span>
    <span class="facts">\(detail)</span></span>\(glyph: .right)
    <input type="file" class="unseen" data-upload="\(action)" data-limit="\(RequestGuard.maxImportBytes)"></label></li>
    """
}

let dragHandle: HTML = #"<span class="grip" title="Drag to move">\#(glyph: .grip)</span>"#
let logo: HTML = #"<img class="logo" src="/assets/icon.svg" alt="">"#
