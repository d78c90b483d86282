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
    private static let head: HTML = """
        <link rel="manifest" href="/assets/manifest.json"><script type="module" src="/assets/main.js"></script>
        """

    private static let overlays: HTML = """
        <dialog id="sheet"><button type="button" class="round dismiss" aria-label="Close">\(glyph: .close)</button>
        <div id="sheet-body" class="stack"></div></dialog>
        <dialog id="question" role="alertdialog" aria-labelledby="question-text"><form method="dialog" class="stack">
        <p id="question-text"></p><div class="buttons"><button class="button" value="">Cancel</button>
        <button class="button danger" value="yes" id="question-yes">Yes</button></div></form></dialog>
        <dialog id="lock" aria-label="Dayfold is locked">\(ScreenLock.form())</dialog>
        <div id="toast" role="status"></div>
        <div id="offline" role="alert" hidden>Dayfold is not running. Start it again, and this page carries on.</div>
        <noscript><p class="banner">Without JavaScript, this page can only show the plan.</p></noscript>
        """

    /// Puts the content in the frame. The scripts read the attributes of `#app` to keep the title and the icon current.
    func page(_ content: PageContent) -> HTML {
        let count = summary.badgeCount
        let title = "\(count > 0 ? "(\(count)) " : "")\(content.title) · Dayfold"
        let tabs = Tab.allCases.html { tab in
            """
            <a href="\(tab.path)"\(if: tab == content.tab, #" aria-current="page""#)>\(glyph: tab.glyph)
            <span>\(tab.rawValue.sentenceCased)</span></a>
            """
        }
        let timer = plan.runningTimers.first.html { #" data-timer="\#($0.title)" data-seconds="\#($0.clockSeconds)""# }
        let body: HTML = """
            <div id="app" data-revision="\(revision)" data-title="\(title)" data-count="\(count)"\(timer)
            data-icon="/assets/\(summary.showsNonZeroIcon ? "icon-non-zero" : "icon").svg">
            <nav id="tabs" aria-label="Main"><a class="skip" href="#main">Skip to the content</a>
            <span class="brand">\(logo)Dayfold</span>\(tabs)
            <a class="new" \(sheetLink("/new/task")) aria-label="New task">\(glyph: .plus)<span>New task</span></a></nav>
            <main id="main" tabindex="-1"\(if: content.isWide, #" class="wide""#)>\(banner)
            <div id="screen" class="stack">\(snoozing)\(content.body)</div></main></div>\(Self.overlays)
            """
        return document(title: title, theme: plan.settings.theme, head: Self.head, body: body)
    }
}
