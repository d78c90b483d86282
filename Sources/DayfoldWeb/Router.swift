import DayfoldKit
import DayfoldModel
import DayfoldSupport
import Synchronization

/// Turns requests into responses, on any number of threads. A GET never changes the plan. Every change of the page is a
/// POST to an `Action`, and CalDAV has a handler of its own.
final class Router: Sendable {
    let requestGuard: RequestGuard
    let livePlan: LivePlan
    let environment: ProcessEnvironment
    /// The plan as it was before the changes whose achievements the page has not announced yet.
    let planBeforeUnannouncedRewards = Mutex<PlanSnapshot?>(nil)
    /// The uploaded file that waits for the user's confirmation.
    let pendingUpload = Mutex<PendingUpload?>(nil)
    private let calendarAccount: CalendarAccount
    /// Keeps this server's revisions apart from those of an earlier run.
    private let runID = PlanService.newSecret().prefix(8)
    private let cachedSummary = Mutex<(revision: String, summary: PageSummary)?>(nil)
    private let currentCertificate = Mutex<ServerCertificate?>(nil)

    /// A test can pass `instant`, which replaces the clock.
    init(
        _ service: PlanService, environment: ProcessEnvironment, options: ServerOptions,
        instant: (@Sendable () -> Int)? = nil
    ) throws(PlanError) {
        requestGuard = try RequestGuard(service, options: options, instant: instant ?? { service.clock.instant })
        livePlan = LivePlan(service, instant: instant)
        calendarAccount = CalendarAccount(livePlan, warn: environment.warn)
        self.environment = environment
        try loadCertificate()
    }

    /// The certificate to serve, or nil without TLS.
    var certificate: ServerCertificate? { currentCertificate.withLock { $0 } }

    /// Takes up a certificate that has been renewed. A failure keeps the old one, as its files may be half written.
    func renewCertificate() { try? loadCertificate() }

    private func loadCertificate() throws(PlanError) {
        var loaded = try livePlan.service.serverCertificate(for: requestGuard.options)
        if loaded?.authority?.isReplacement == true {
            environment.warn(
                "the old certificate authority did not cover these names, so each device has to trust a new one")
            loaded?.authority?.isReplacement = false
        }
        currentCertificate.withLock { $0 = loaded }
    }

    /// Responds to a request that `requestGuard` has admitted.
    func respond(to request: Request) -> Response {
        if let device = request.device { livePlan.service.noteContact(from: device) }
        if request.isCalDAV {
            return CalDAVHandler(account: calendarAccount, request: request, device: request.device?.name ?? "")
                .respond()
        }
        if let response = requestGuard.signIn(request) { return response }
        if request.isPost { return request.path == "unlock" ? requestGuard.unlock(request) : runAction(for: request) }
        if request.path == "unlock" { return Response(redirectingTo: "/") }
        let (section, rest) = request.path.splitAtFirstSlash
        if section == "assets" { return Assets.response(for: rest) ?? Response(empty: 404) }
        if section == "pair" { return pair(request, code: rest) }
        if request.path == PairingPage.authorityPath {
            return certificate?.authority.map {
                Response(type: "application/x-x509-ca-cert", Array($0.certificate.utf8))
            } ?? Response(empty: 404)
        }
        if section == "reminder" { return Response(redirectingTo: destination(ofReminder: rest)) }
        if section == "attachments", let bytes = livePlan.service.attachment(rest) {
            return Response(file: rest, bytes)
        }
        livePlan.refresh(unlessJustChanged: request.isFromScript)
        if section == "pulse" {
            return Response(json: JSON(["revision": currentPlan.revision, "hasPIN": request.isBehindPIN]))
        }
        return renderPage(for: request)
    }

    /// A HEAD request, as a link preview may send, does not use the link up.
    private func pair(_ request: Request, code: String) -> Response {
        guard request.method == "GET" else { return Response(empty: 200) }
        do {
            guard let (added, cookie) = try requestGuard.pair(request, code: code) else {
                return Response(
                    410, notice: "This link has been used, or has expired", "Run \"dayfold pair\" for a new one.")
            }
            let page = PairingPage(
                added: added, origin: requestGuard.options.publicOrigin, authority: certificate?.authority)
            var response = Response(html: page.html)
            response.headers["Set-Cookie"] = cookie
            return response
        } catch {
            let reason = PlanError(explaining: error)
            return Response(503, notice: reason.message.sentenceCased, reason.pageHelp.sentenceCased)
        }
    }

    private func renderPage(for request: Request) -> Response {
        let context = pageContext(for: request)
        do {
            switch request.path.splitAtFirstSlash {
            case ("preview", _): return Response(html: preview(request.values))
            case ("download", let kind): return try context.download(kind)
            case ("arrival", let key):
                guard let upload = pendingUpload.withLock({ $0 }), upload.key == key else { throw PlanError.uploadGone }
                return Response(html: context.page(context.preview(of: upload)))
            default: return Response(html: context.page(try context.content(at: request.path)))
            }
        } catch {
            let content = PageContent(PlanError(explaining: error))
            return Response(error is StaleEditError ? 404 : 400, html: context.page(content))
        }
    }

    /// The plan in its context, and text that changes whenever the files or the context do, and also every minute.
    private var currentPlan: (plan: PlanSnapshot, revision: String) {
        // The version is read first, so that a change in between makes the page refresh instead of being missed.
        let version = livePlan.version
        let plan = livePlan.service.applyingContext(to: livePlan.plan)
        let context = plan.context.map { "-" + $0.name } ?? ""
        return (plan, "\(runID)-\(version)-\(plan.now.wallSeconds / 60)\(context)")
    }

    private func pageContext(for request: Request) -> PageContext {
        let (plan, revision) = currentPlan
        let summary = cachedSummary.withLock { $0?.revision == revision ? $0?.summary : nil } ?? PageSummary(plan)
        cachedSummary.withLock { $0 = (revision, summary) }
        return PageContext(
            plan: plan, service: livePlan.service, values: request.values, summary: summary,
            revision: revision)
    }

    private func runAction(for request: Request) -> Response {
        do {
            if request.path == "do/sign-out" { return try signOut(request) }
            guard let action = Action.all[request.path] else { throw PlanError.noSuchPage }
            let context = ActionContext(
                router: self, values: request.values, upload: request.body,
                canAsk: request.isFromScript && !request.query.has("age"),
                repeatableRequest: try request.query[nonEmpty: "request"].map {
                    try RepeatableRequest(key: $0, age: Int(request.query["age"]))
                })
            return Response(json: try action.run(context).json)
        } catch  where ErrorWithWarnings.unwrap(error).error is AlreadyAppliedError {
            return Response(json: ActionResponse().json)
        } catch  where ErrorWithWarnings.unwrap(error).error is ForgottenTimerError {
            var response = ActionResponse(
                message: "Nothing was changed. First say when the timer ended", sheetPath: "/timer")
            response.append(ErrorWithWarnings.unwrap(error).warnings)
            return Response(json: response.json)
        } catch {
            let reason = PlanError(explaining: error)
            return Response(
                ErrorWithWarnings.unwrap(error).error is StaleEditError ? 409 : 422,
                json: JSON(["error": reason.message.sentenceCased, "help": reason.pageHelp.sentenceCased]))
        }
    }

    private func signOut(_ request: Request) throws -> Response {
        let response = try requestGuard.signOut(request)
        if request.device == nil {
            _ = environment.standardOutput.write("Signed out. To come back in, open \(requestGuard.link)\n")
        }
        return response
    }
}
