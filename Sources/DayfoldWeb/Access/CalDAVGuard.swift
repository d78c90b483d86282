import DayfoldKit
import DayfoldModel

/// Admits the CalDAV requests of devices that have a password. It decides from the headers alone.
struct CalDAVGuard {
    let options: ServerOptions
    let limiter: RateLimiter

    static func bodyLimit(of request: Request) -> Int {
        request.method == "PUT" ? CalendarAccount.resourceSizeLimit : XMLElement.sizeLimit
    }

    /// Returns the device that sent a request.
    func device(sending request: Request, in access: AccessList, at now: Int) throws(Rejection) -> PairedDevice {
        // Without a challenge, an app does not send its password in the first place.
        guard options.protectsPasswords else {
            throw Rejection(DAVError(403, "CalDAV on a network needs encryption; start the server with --tls").response)
        }
        var challenge = DAVError(401, "this needs a device's user name and password, from \"dayfold pair\"").response
        challenge.headers["WWW-Authenticate"] = #"Basic realm="Dayfold", charset="UTF-8""#
        guard let (user, password) = request.credentials else { throw Rejection(challenge) }
        // All unknown users count as one, so a revoked phone that keeps trying does not lock out others behind a proxy.
        let key = "\(request.peer) \(access.device(withUser: user)?.user ?? "")"
        let (device, wait) = limiter.attempt(for: key, at: now) { access.device(withUser: user, password: password) }
        if let device { return device }
        guard wait > 0 else { throw Rejection(challenge) }
        var response = DAVError(429, "there were too many wrong passwords; try again in \(wait) seconds").response
        response.headers["Retry-After"] = String(wait)
        throw Rejection(response)
    }
}
