import DayfoldKit
import DayfoldModel
import Synchronization

/// Locks the page behind its PIN in each browser that has been idle.
final class ScreenLock: Sendable {
    private static let maxBrowsers = 100

    /// The form that the locked page shows, and that an open page puts in front of itself.
    static func form(problem: String = "") -> HTML {
        """
        <form class="alone" method="post" action="/unlock">\(logo)<h1>Dayfold is locked</h1>
        <label class="field"><span class="label">PIN</span><input name="pin" type="password" inputmode="numeric"
        autocomplete="off" required autofocus></label><p class="bad" role="alert">\(problem)</p>
        <button class="button primary">Unlock</button></form>
        """
    }

    /// When each unlocked browser was last used and the PIN that it gave, by the value of its cookie.
    private let unlocked = Mutex<[String: (lastUse: Int, pin: PagePIN)]>([:])
    private let limiter = RateLimiter()

    /// Returns whether the browser with a cookie is unlocked. If `isUse`, its idle time starts again.
    func admits(_ cookie: String?, under pin: PagePIN, isUse: Bool, at now: Int) -> Bool {
        unlocked.withLock { unlocked in
            guard let cookie, let entry = unlocked[cookie] else { return false }
            guard entry.pin == pin, abs(now - entry.lastUse) < pin.idleMinutes * 60 else {
                unlocked[cookie] = nil
                return false
            }
            if isUse { unlocked[cookie]?.lastUse = now }
            return true
        }
    }

    /// Returns the cookie of a browser that has given the right PIN.
    func unlock(with digits: String, under pin: PagePIN, at now: Int) throws(PlanError) -> String {
        let (cookie, wait) = limiter.attempt(for: "", at: now) {
            pin.matches(digits.oneLine) ? PlanService.newSecret() : nil
        }
        guard let cookie else {
            throw PlanError(wait > 0 ? "Too many wrong tries. Wait \(wait) seconds." : "That is not the PIN.", help: [])
        }
        unlocked.withLock { unlocked in
            if unlocked.count >= Self.maxBrowsers,
                let oldest = unlocked.min(by: { $0.value.lastUse < $1.value.lastUse })
            {
                unlocked[oldest.key] = nil
            }
            unlocked[cookie] = (now, pin)
        }
        return cookie
    }
}
