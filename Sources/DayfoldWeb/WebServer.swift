import DayfoldKit
import DayfoldModel
import DayfoldSupport

/// The front end that `dayfold serve` starts.
package enum WebServer {
    /// Serves until the process is stopped. `values` has the values of the command's options, by name.
    package static func run(environment: ProcessEnvironment, options values: [String: String]) throws -> Int {
        guard values["dry-run"] == nil else {
            throw PlanError("the page has no dry run", help: "serve a copy of the plan, named with --dir")
        }
        let service = try PlanService(folder: values["dir"], environment: environment)
        var options = try ServerOptions(values, workingFolder: environment.workingFolder)
        Notes.loadLibrary()
        let listener = try HTTPListener(options)
        options.port = listener.port
        let router = try Router(service, environment: environment, options: options)
        if values["lan"] != nil, !options.usesTLS {
            environment.warn(
                "the page is open to the network at \(options.address), and is not encrypted. "
                    + "Whoever can watch that network can read and change the plan, so add --tls, or use only one that you trust"
            )
        }
        service.publishServerAddress(options, fingerprint: router.certificate?.authority?.fingerprint)
        _ = environment.standardOutput.write(
            values["json"] == nil ? greeting(of: router) : json(of: router).text + "\n")
        if values["open"] != nil, !environment.openInBrowser(router.requestGuard.makeSingleUseLink()) {
            environment.warn("no browser could be started; open the link yourself")
        }
        ServerJobs.start(for: router.livePlan, options: options, warn: environment.warn)
        try listener.serve(router)
    }

    private static func greeting(of router: Router) -> String {
        let options = router.requestGuard.options
        var lines = [
            "Dayfold is at \(router.requestGuard.link)",
            "The link lets anyone in, so keep it to yourself. Ctrl-C stops the server.",
        ]
        if let authority = router.certificate?.authority {
            lines.append("Browsers and apps have to trust \(authority.path)")
        }
        if options.publicOrigin.hasPrefix("https:") {
            lines.append("To set a phone up, run \"dayfold pair\" in another terminal.")
        }
        return lines.map { $0 + "\n" }.joined()
    }

    private static func json(of router: Router) -> JSON {
        let options = router.requestGuard.options
        let authority = router.certificate?.authority
        return JSON([
            "url": router.requestGuard.link, "port": options.port,
            "caldav": options.protectsPasswords ? options.publicOrigin + "/dav/" : nil, "authority": authority?.path,
            "fingerprint": authority?.fingerprint,
        ])
    }
}

extension ProcessEnvironment {
    /// Writes one line to the server's terminal or journal. It may quote what an app sent, which stays text.
    @Sendable func warn(_ message: String) { _ = standardError.write("warning: \(message.withoutControls)\n") }
}
