import DayfoldKit
import DayfoldModel
import DayfoldSupport

extension Command {
    static let deviceCommands = [pair, listDevices, addDevice, removeDevice, setPIN]

    private static let idleTime = Option(
        "idle", "LENGTH", help: "Lock the page after this long without use. Default: 5m")
    private static let removesPIN = Option("off", help: "Remove the PIN")

    private static let pair = Command(
        name: "pair", area: .phone, operands: ["[NAME...]"], summary: "Show a QR code that sets a phone up",
        details:
            "The server must be running. The code leads to one page with the certificate, an account and the steps "
            + "for iOS and Android. It works once, for \(PairingLink.lifetimeMinutes) minutes.",
        examples: ["pair", "pair Work phone"]
    ) { invocation in
        let link = try invocation.service().invite(
            deviceNamed: invocation.arguments.operands.isEmpty ? nil : invocation.arguments.text())
        var warnings =
            link.server.isLocalOnly
            ? [
                "the link has a loopback address; for a phone, serve with --tls, and give --lan this machine's address on the network"
            ] : []
        var code: [[Bool]] = []
        do throws(PlanError) { code = try link.qrCode() } catch { warnings.append("there is no QR code: \(error)") }
        return CommandOutput(
            json: { JSON(["url": link.url, "expires": link.expiresAt, "fingerprint": link.fingerprint]) },
            draw: { [code] canvas in
                guard !invocation.isDryRun else { return canvas.line(.dim("Dry run: no link was made.")) }
                canvas.draw(qrCode: code)
                canvas.line(
                    "Scan this with the phone, or open the link there. It works once, for \(PairingLink.lifetimeMinutes) minutes."
                )
                canvas.unwrappedLine(.plain(link.url))
                guard let fingerprint = link.fingerprint else { return }
                canvas.blankLine()
                canvas.line(
                    "The browser will warn that it does not know the certificate. Go on, and then trust only a certificate with this SHA-256 fingerprint:"
                )
                for half in [fingerprint.prefix(47), fingerprint.suffix(47)] {
                    canvas.unwrappedLine("  " + .bold(String(half)))
                }
            }, warnings: warnings)
    }

    private static let listDevices = Command(
        name: "device", area: .phone, summary: "List the phones and apps that may use this plan", examples: ["device"]
    ) { invocation in
        let service = try invocation.service()
        let devices = try service.accessList().devices.map { (device: $0, times: service.times(of: $0)) }
        return try invocation.view(
            { _ in devices },
            json: { devices, _ in devices.map { $0.json.adding(["added": $1.added, "last_seen": $1.lastSeen]) } }
        ) { canvas, devices, plan in
            if devices.isEmpty {
                canvas.line("No devices. \"dayfold pair\" sets a phone up, and \"dayfold device add\" an app.")
            }
            let rows = devices.map { device, times -> [StyledText] in
                [
                    .bold(device.name), .plain(device.user),
                    .dim(device.hasPageSession ? "CalDAV and the page" : "CalDAV"),
                    .dim(times.lastSeen.map { "last seen " + plan.name(of: $0) } ?? "not seen yet"),
                ]
            }
            canvas.table(rows, indent: 0)
            let (count, folder) = service.refusedEdits
            guard count > 0 else { return }
            canvas.blankLine()
            canvas.line(
                "Apps have sent \(count.counting("edit")) that could not be applied. Each is kept as a file in:")
            canvas.unwrappedLine("  " + .plain(folder))
            canvas.line("\"dayfold import FILE\" adds one to the plan. Delete the files that you do not need.")
        }
    }

    private static let addDevice = Command(
        name: "device add", area: .phone, operands: ["NAME..."],
        summary: "Make a CalDAV password for one device or app",
        details: "The password is printed once. Only its hash is kept, on this machine.",
        examples: ["device add Thunderbird"]
    ) { invocation in
        let service = try invocation.service()
        let added = try service.addDevice(named: invocation.arguments.text())
        let url = service.serverAddress.map { $0.publicOrigin + "/dav/" }
        let password = invocation.isDryRun ? nil : added.password
        return CommandOutput(json: { added.device.json.adding(["password": password, "url": url]) }) { canvas in
            guard let password else { return canvas.line(.dim("Dry run: \(added.device.name.quoted) would be added.")) }
            canvas.line("Added \(added.device.name.quoted). Its password is shown only this once.")
            canvas.table([
                [.dim("Server"), .plain(url ?? "the address that \"dayfold serve\" prints, with /dav/")],
                [.dim("User name"), .plain(added.device.user)], [.dim("Password"), .bold(password)],
            ])
        }
    }

    private static let removeDevice = Command(
        name: "device rm", area: .phone, operands: ["DEVICE..."],
        summary: "Revoke a device's password and its session on the page",
        examples: ["device rm Thunderbird"]
    ) { invocation in
        let device = try invocation.service().removeDevice(named: invocation.arguments.text())
        return CommandOutput(json: { device.json }) { canvas in
            canvas.line("\(invocation.isDryRun ? "Would revoke" : "Revoked") \(device.name.quoted).")
        }
    }

    private static let setPIN = Command(
        name: "device pin", area: .phone, summary: "Lock the page with a PIN when it has been idle",
        details:
            "It asks for 4 to 12 digits, or reads them from standard input. The PIN applies to every browser, and not to CalDAV. "
            + "If there is one already, --idle changes only the time.",
        options: [idleTime, removesPIN], examples: ["device pin --idle 10m", "device pin --off"]
    ) { invocation in
        let service = try invocation.service()
        let idle = invocation.arguments[idleTime]
        let pin: PagePIN?
        if invocation.arguments.has(removesPIN) {
            pin = try service.setPagePIN(nil)
        } else {
            pin =
                try idle.flatMap(service.setIdleTimeOfPagePIN)
                ?? service.setPagePIN(invocation.readPIN(), lockingAfter: idle)
        }
        return CommandOutput(json: { JSON(["pin": pin != nil, "idle": pin?.idleMinutes]) }) { canvas in
            let state =
                pin.map { "locks after \(Amount($0.idleMinutes).formattedDuration) without use" } ?? "has no PIN"
            canvas.line("The page \(state).", after: .dim(invocation.isDryRun ? "Dry run: " : ""))
        }
    }
}

extension Invocation {
    /// A terminal is asked twice, and does not show what is typed.
    fileprivate func readPIN() throws(PlanError) -> String {
        guard let readKey = environment.readTerminalKey else {
            return String(decoding: environment.readInput(), as: UTF8.self).oneLine
        }
        let answers = try ["New PIN: ", "Again: "].map { prompt throws(PlanError) in
            _ = environment.standardError.write(prompt)
            defer { _ = environment.standardError.write("\n") }
            var digits = ""
            while true {
                switch readKey() {
                case nil: throw PlanError("nothing was changed", help: "type the PIN, and press Enter")
                case "\n", "\r": return digits
                case "\u{7F}", "\u{8}": _ = digits.popLast()
                case let key?: digits.append(key)
                }
            }
        }
        guard answers[0] == answers[1] else {
            throw PlanError("the two PINs differ", help: "nothing was changed; try again")
        }
        return answers[0]
    }
}

extension TerminalCanvas {
    /// Draws two rows of squares to a line, with a margin. The light squares are the ones that are drawn, so that the
    /// code also reads on a dark terminal without colours.
    fileprivate mutating func draw(qrCode rows: [[Bool]]) {
        guard !rows.isEmpty else { return }
        let margin = 2
        func isLight(_ row: Int, _ column: Int) -> Bool {
            !(rows.indices.contains(row) && rows.indices.contains(column) && rows[row][column])
        }
        for row in stride(from: -margin, to: rows.count + margin, by: 2) {
            let cells = (-margin..<rows.count + margin).map { column in
                isLight(row, column) ? (isLight(row + 1, column) ? "█" : "▀") : (isLight(row + 1, column) ? "▄" : " ")
            }
            unwrappedLine(.styled(cells.joined(), .pill(Color(rgb: 0), isBold: false)))
        }
        blankLine()
    }
}
