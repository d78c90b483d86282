import DayfoldKit
import DayfoldModel

/// The one page that a pairing link leads to. It has all that a phone needs to set the account up.
struct PairingPage {
    static let authorityPath = "dayfold-authority.crt"

    let added: NewDevice
    let origin: String
    let authority: LocalAuthority?

    var html: HTML {
        let body: HTML = """
            <main class="pairing stack">\(logo)<h1>Set up \(added.device.name)</h1>
            <p class="muted">Only this browser can open this page, and only for the next half hour.</p>
            \(authority.html(certificateCard))\(accountCard)\(card("iPhone and iPad", steps(iOSSteps)))\(card("Android", steps(androidSteps)))
            \(card("The page", pageText))</main>
            """
        return document(title: "Set up Dayfold", theme: .system, head: "", body: body)
    }

    private func certificateCard(_ authority: LocalAuthority) -> HTML {
        card(
            "Certificate",
            """
            <div class="padded stack"><p>It lets this phone recognise your computer. It is valid only for private networks
            and for the names that you gave Dayfold.</p><a class="button primary" href="/\(Self.authorityPath)">Download the
            certificate</a><p>Before you trust it, compare the SHA-256 fingerprint that the phone shows with the one in
            your terminal. It should also be this one:</p><code class="secret" id="fingerprint">\(authority.fingerprint)</code></div>
            """)
    }

    private var accountCard: HTML {
        let rows = [
            ("server", "Server", origin + "/dav/"), ("user", "User name", added.device.user),
            ("password", "Password", added.password),
        ].html { id, label, value in
            #"<div><dt class="label">\#(label)</dt><dd><code class="secret" id="\#(id)">\#(value)</code></dd></div>"#
        }
        return card("Account", #"<dl class="padded stack">\#(rows)</dl>"#)
    }

    private var pageText: HTML {
        #"<div class="padded stack"><p>This browser is now signed in too.</p><a class="button" href="/" target="_blank">Open Dayfold</a></div>"#
    }

    private var iOSSteps: [String] {
        let trust = [
            "Download the certificate in Safari, and choose Allow.",
            "In Settings, open Profile Downloaded and choose Install.",
            "In Settings › General › About › Certificate Trust Settings, switch on full trust for Dayfold.",
        ]
        return (authority == nil ? [] : trust) + [
            "In Settings › Apps › Calendar › Calendar Accounts, choose Add Account, Other, and Add CalDAV Account.",
            "Enter the server, the user name and the password. Leave Calendars and Reminders switched on.",
        ]
    }

    private var androidSteps: [String] {
        let trust = [
            "Download the certificate.",
            "In Settings, search for “CA certificate”, and install the file that you downloaded.",
        ]
        return (authority == nil ? [] : trust) + [
            "For tasks, add a CalDAV account in Tasks.org. For the calendar too, add it in DAVx⁵ with “Login with URL and user name”.",
            "Enter the server, the user name and the password, and choose the lists to sync.",
        ]
    }

    private func steps(_ texts: [String]) -> HTML {
        #"<ol class="padded steps">\#(texts.html { "<li>\($0)</li>" })</ol>"#
    }
}
