import DayfoldKit
import DayfoldModel
import DayfoldSupport
import Synchronization

/// The response to a request that is not admitted.
struct Rejection: Error {
    let response: Response

    init(_ response: Response) { self.response = response }
}

/// Authenticates requests and limits their size. It decides from the headers alone, before any body is read.
final class RequestGuard: Sendable {
    /// The size limit of a file to import or restore.
    static let maxImportBytes = 64 << 20
    private static let formBytes = 1 << 20
    /// Browsers keep no cookie for longer than 400 days.
    private static let cookieLifetime = 400 * 86400
    private static let pairingReloadSeconds = 30 * 60

    let options: ServerOptions
    private let service: PlanService
    private let origins: ServerOrigins
    private let calDAVGuard: CalDAVGuard
    private let screenLock = ScreenLock()
    /// Returns the seconds since 1970.
    private let instant: @Sendable () -> Int
    /// The devices that have just been paired, by the codes of their links.
    private let recentPairings = Mutex<[String: (device: NewDevice, instant: Int)]>([:])
    private let tokens: Mutex<(lasting: String, singleUse: String?)>

    init(_ service: PlanService, options: ServerOptions, instant: @escaping @Sendable () -> Int) throws(PlanError) {
        self.service = service
        self.options = options
        self.instant = instant
        origins = ServerOrigins(options: options)
        calDAVGuard = CalDAVGuard(options: options, limiter: RateLimiter())
        tokens = Mutex((try service.pageToken(), nil))
    }

    var token: String { tokens.withLock { $0.lasting } }
    /// The link that signs a browser in.
    var link: String { link(with: token) }

    /// Returns a link for a browser's command line, which other users of the machine can read.
    func makeSingleUseLink() -> String {
        let secret = PlanService.newSecret()
        tokens.withLock { $0.singleUse = secret }
        return link(with: secret)
    }

    /// Returns the request with its device and the limit of its body filled in, or throws the response that rejects it.
    func admit(_ request: Request) throws(Rejection) -> Request {
        guard let host = request.headers["host"]?.folded, origins.allows(host: host) else {
            throw reject(
                request, 403, "This is not Dayfold's address",
                "Use the link that \"dayfold serve\" printed, or start it with --host and this name.")
        }
        if request.isCalDAVDiscovery {
            throw Rejection(Response(redirectingTo: "/dav/", status: request.isRead ? 301 : 307))
        }
        let access: AccessList
        do { access = try service.accessList() } catch {
            throw reject(request, 503, "Dayfold cannot read its list of devices", "Run \"dayfold device\" to see why.")
        }
        var admitted = request
        if request.isCalDAV {
            admitted.device = try calDAVGuard.device(sending: request, in: access, at: instant())
            admitted.bodyLimit = CalDAVGuard.bodyLimit(of: request)
        } else {
            admitted.device = try admitToPage(request, host: host, access: access)
            admitted.bodyLimit = Self.bodyLimit(of: request)
            admitted.isBehindPIN = access.pin != nil
        }
        // Some CalDAV apps send a body in chunks, which the listener counts as they come.
        guard request.headers["transfer-encoding"] == nil || request.isCalDAV,
            let length = Int(request.headers["content-length"] ?? "0")
        else { throw reject(request, 411, "A request must state its length", "Send Content-Length.") }
        guard length <= admitted.bodyLimit else { throw Rejection(responseToOversized(admitted)) }
        return admitted
    }

    func responseToOversized(_ request: Request) -> Response {
        let help = "The limit here is \(request.bodyLimit >> 20) MB. Nothing was changed."
        guard request.isCalDAV else { return reject(request, 413, "This is too large", help).response }
        return DAVError(413, help, condition: "<c:max-resource-size/>").response
    }

    // MARK: Signing in and out

    /// Exchanges a link's token for a cookie, and redirects so that the token leaves the address bar.
    /// Returns nil if the request has no valid token.
    func signIn(_ request: Request) -> Response? {
        guard isSignInLink(request) else { return nil }
        tokens.withLock { if request.query["token"] == $0.singleUse { $0.singleUse = nil } }
        var response = Response(redirectingTo: "/")
        response.headers["Set-Cookie"] = cookie(token, for: request)
        return response
    }

    /// Adds the device of a pairing link, and signs it in. Returns nil if the link does not work.
    /// A phone may reload the page while its user is in the settings, so the same browser can do that for a while.
    func pair(_ request: Request, code: String) throws -> (device: NewDevice, cookie: String)? {
        let now = instant()
        let earlier = recentPairings.withLock { pairings in
            pairings = pairings.filter { abs(now - $1.instant) < Self.pairingReloadSeconds }
            return pairings[code]?.device
        }
        if let earlier, let session = earlier.session,
            request.cookies(named: cookieName).contains(where: session.equalsInConstantTime)
        {
            return (earlier, cookie(session, for: request))
        }
        guard options.protectsPasswords, let added = try service.acceptInvitation(withCode: code, at: now) else {
            return nil
        }
        recentPairings.withLock { $0[code] = (added, now) }
        return (added, cookie(added.session ?? "", for: request))
    }

    /// Ends a paired device's own session. Any other browser replaces the token, which signs every browser out.
    func signOut(_ request: Request) throws -> Response {
        try service.endPageSessions(of: request.device)
        if request.device == nil {
            let token = try service.pageToken(renewing: true)
            tokens.withLock { $0.lasting = token }
        }
        var response = Response(json: JSON(["reload": true]))
        response.headers["Set-Cookie"] = cookie("", for: request)
        return response
    }

    func unlock(_ request: Request) -> Response {
        var response = request.isFromScript ? Response(json: JSON(["unlocked": true])) : Response(redirectingTo: "/")
        do {
            guard let pin = try service.accessList().pin else { return response }
            let value = try screenLock.unlock(with: request.values["pin"], under: pin, at: instant())
            response.headers["Set-Cookie"] = cookie(value, named: unlockCookieName, for: request)
            return response
        } catch {
            return locked(request, problem: error.message)
        }
    }

    // MARK: The page

    /// Returns the paired device that sent a request, if it was not a browser with the server's own link.
    private func admitToPage(_ request: Request, host: String, access: AccessList) throws(Rejection) -> PairedDevice? {
        guard request.isRead || request.isPost else {
            var response = reject(request, 405, "Dayfold takes only GET, HEAD and POST", "Use the page.").response
            response.headers["Allow"] = "GET, HEAD, POST"
            throw Rejection(response)
        }
        // Browsers send `Origin` with every POST, so only the other methods may omit it.
        guard request.headers["origin"].map({ origins.allows(origin: $0.folded, host: host) }) ?? !request.isPost else {
            throw reject(request, 403, "This request came from another site", "Nothing was changed.")
        }
        let section = request.path.splitAtFirstSlash.first
        if request.isRead, request.path.hasPrefix("assets/") || section == "pair" || isSignInLink(request) {
            return nil
        }
        let sessions = request.cookies(named: cookieName)
        let hasToken = sessions.contains(where: token.equalsInConstantTime)
        let device = hasToken ? nil : sessions.lazy.compactMap(access.device(withSession:)).first
        guard hasToken || device != nil else {
            throw reject(
                request, 401, "You are signed out",
                "To come in, open the link that \"dayfold serve\" or \"dayfold pair\" printed.")
        }
        guard let pin = access.pin, request.path != "unlock", request.path != PairingPage.authorityPath else {
            return device
        }
        // The page's script polls and refreshes by itself, and says so when the user has done anything.
        let isUse = request.query.has("active") || !request.isFromScript
        guard screenLock.admits(request.cookies(named: unlockCookieName).first, under: pin, isUse: isUse, at: instant())
        else {
            throw Rejection(locked(request))
        }
        return device
    }

    private func locked(_ request: Request, problem: String = "") -> Response {
        if request.isFromScript {
            return Response(423, json: JSON(["error": problem.isEmpty ? "Dayfold is locked" : problem, "help": ""]))
        }
        return Response(
            423,
            html: document(
                title: "Dayfold", theme: .system, head: "", body: "<main>\(ScreenLock.form(problem: problem))</main>"))
    }

    /// An empty value removes the cookie.
    private func cookie(_ value: String, named name: String? = nil, for request: Request) -> String {
        let secure = origins.isEncrypted(host: request.headers["host"]?.folded ?? "") ? "; Secure" : ""
        return
            "\(name ?? cookieName)=\(value); Path=/; Max-Age=\(value.isEmpty ? 0 : Self.cookieLifetime); HttpOnly; SameSite=Strict\(secure)"
    }

    /// The name includes the port, because browsers share cookies between the ports of a host.
    private var cookieName: String { "dayfold-\(options.port)" }
    private var unlockCookieName: String { cookieName + "-unlocked" }

    private func link(with secret: String) -> String { "\(options.origin)/?token=\(secret)" }

    private func isSignInLink(_ request: Request) -> Bool {
        let validTokens = tokens.withLock { [$0.lasting, $0.singleUse] }.compactMap(\.self)
        return !request.isPost && validTokens.contains { $0.equalsInConstantTime(request.query["token"]) }
    }

    private static func bodyLimit(of request: Request) -> Int {
        guard request.isPost else { return 0 }
        guard request.isUpload else { return formBytes }
        return request.path == "upload/attach" ? AttachedFile.sizeLimit : maxImportBytes
    }

    private func reject(_ request: Request, _ status: Int, _ message: String, _ help: String) -> Rejection {
        Rejection(
            request.isPost
                ? Response(status, json: JSON(["error": message, "help": help]))
                : Response(status, notice: message, help))
    }
}

extension Response {
    /// Makes a page that shows nothing of the plan.
    init(_ status: Int, notice message: String, _ help: String) {
        let body: HTML = #"<main class="alone">\#(logo)<h1>\#(message)</h1><p class="muted">\#(help)</p></main>"#
        self.init(status, html: document(title: "Dayfold", theme: .system, head: "", body: body))
    }
}
