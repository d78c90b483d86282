import DayfoldKit
import DayfoldModel

/// Returns a complete HTML document with the style sheet and the icon.
func document(title: String, theme: Theme, head: HTML, body: HTML) -> HTML {
    """
    <!doctype html>
    <html lang="en" data-theme="\(theme.rawValue)"><head><meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover"><title>\(title)</title>
    <link rel="stylesheet" href="/assets/page.css"><link rel="icon" href="/assets/icon.svg">\(head)</head>
    <body>\(body)</body></html>
    """
}

/// The frame is the navigation, banners and dialogs that surround the content of every page.
extension PageContext {
    /// Naming every module lets the browser load them together, and tells the scripts what to keep for offline use.
    private static let head: HTML = """
        \(Assets.moduleNames.html { #"<link rel="modulepreload" href="/assets/\#($0)">"# })
        <link rel="manifest" href="/assets/manifest.json"><script type="module" src="/assets/main.js"></script>
        """

    private static let overlays: HTML = """
        <dialog id="sheet"><div id="sheet-bar"><button type="button" class="round dismiss" aria-label="Close">\(glyph: .close)</button></div>
        <div id="sheet-body" class="stack"></div></dialog>
        <dialog id="question" role="alertdialog" aria-labelledby="question-text"><form method="dialog" class="stack">
        <p id="question-text"></p><div class="buttons"><button class="button" value="">Cancel</button>
        <button class="button danger" value="yes" id="question-yes">Yes</button></div></form></dialog>
        <dialog id="lock" aria-label="Dayfold is locked">\(ScreenLock.form())</dialog>
        <noscript><p class="banner">Without JavaScript, this page can only show the plan.</p></noscript>
        """

    /// The bar always takes up its room, so that a message in it neither covers a button nor moves one.
    private static let bar: HTML = """
        <header id="bar" data-own><span class="brand">\(logo)Dayfold</span><div id="toast" role="status"></div>
        <div id="selection" hidden><b role="status"></b><button type="button" class="button quiet" data-select-all>All</button>
        <a class="button primary" \(sheetLink("/batch"))>Actions</a>
        <button type="button" class="round" data-select-none aria-label="Stop selecting">\(glyph: .close)</button></div>
        <span id="offline" role="status" hidden></span>
        <a class="find" \(sheetLink("/find")) aria-label="Find" aria-keyshortcuts="Control+K">\(glyph: .search)<span>Find</span>\
        <kbd aria-hidden="true">Ctrl K</kbd></a></header>
        """

    /// Puts the content in the frame. The scripts read the attributes of `#app` to keep the title and the icon current.
    func page(_ content: PageContent) -> HTML {
        let count = summary.badgeCount
        let title = "\(count > 0 ? "(\(count)) " : "")\(content.title) · Dayfold"
        let timer = plan.runningTimers.first.html { #" data-timer="\#($0.title)" data-seconds="\#($0.clockSeconds)""# }
        let body: HTML = """
            <div id="app" data-revision="\(revision)" data-title="\(title)" data-count="\(count)"\(timer)
            data-icon="/assets/\(summary.showsNonZeroIcon ? "icon-non-zero" : "icon").svg" class="\(content.layout.rawValue)-layout"
            data-rendered="\(plan.now.date.formatted("%a")) \(plan.now.time?.formattedWithoutSeconds ?? "")">
            \(navigation(around: content))\(Self.bar)
            <main id="main" tabindex="-1">\(banner)<div id="waiting" data-own></div>
            <div id="screen" class="stack">\(snoozing)\(content.body)</div></main></div>\(Self.overlays)
            """
        return document(title: title, theme: plan.settings.theme, head: Self.head, body: body)
    }
}
