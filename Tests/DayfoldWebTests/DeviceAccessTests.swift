import CommandSupport
import DayfoldKit
import Foundation
import Synchronization
import TestSupport
import Testing

@testable import DayfoldWeb

@Suite struct DeviceAccessTests {
    /// A clock that starts at the time of the sandbox.
    private final class Clock: Sendable {
        private let now = Mutex(day("2026-12-25").daysSinceEpoch * 86400 + 9 * 3600)

        var instant: Int { now.withLock { $0 } }

        func advance(seconds: Int) { now.withLock { $0 += seconds } }
    }

    private let files = ["backlog.md": "- [ ] A secret ^aaa1\n"]
    private let clock = Clock()

    private func makeServer(_ options: [String: String] = [:]) throws -> TestServer {
        try TestServer(files, options: options) { [clock] in clock.instant }
    }

    private func cookie(of response: Response) -> String {
        String(response.headers["Set-Cookie"]?.prefix { $0 != ";" } ?? "")
    }

    @Test(arguments: [
        "GET", "HEAD", "OPTIONS", "PROPFIND", "PROPPATCH", "REPORT", "PUT", "DELETE", "MOVE", "MKCALENDAR", "POST",
    ])
    func neitherThePagesCookieNorARevokedPasswordOpensCalDAV(method: String) throws {
        let app = try TestApp(makeServer())
        app.plan.run("device", "rm", "phone")
        for path in ["/dav", "/dav/calendars/tasks/", "/dav/calendars/tasks/aaa1.ics", "/%64av/principal/"] {
            for response in [app.server.send(method, path), app.send(method, path)] {
                #expect(
                    response.status == 401 && response.headers["WWW-Authenticate"] != nil
                        && !response.text.contains("secret"))
            }
        }
        #expect(app.plan.files == files)
    }

    @Test func aPasswordIsKeptOnlyAsAHashAndDoesNotOpenThePage() throws {
        let app = try TestApp(makeServer())
        #expect(app.send("GET", "/backlog").status == 401)
        let password = app.credentials.password
        #expect(
            !app.plan.scratch.texts().values.contains {
                $0.contains(password) || $0.contains(password.replacing("-", with: ""))
            })
    }

    @Test func anUnencryptedNetworkIsNeverAskedForAPassword() throws {
        let response = try TestApp(makeServer(["lan": "192.0.2.7"])).send(
            "GET", "tasks/aaa1.ics", headers: ["host": "192.0.2.7:4135"])
        #expect(
            response.status == 403 && response.headers["WWW-Authenticate"] == nil && response.text.contains("--tls"))
    }

    @Test func wrongPasswordsHaveToWaitLongerEachTime() throws {
        let phone = try TestApp(makeServer())
        let tablet = try TestApp(phone.server, named: "Tablet")
        var guesser = phone
        guesser.credentials.password = "wrong"
        #expect((1...6).map { _ in guesser.send("GET", "tasks/").status } == [401, 401, 401, 401, 401, 429])
        #expect(
            phone.send("GET", "tasks/").headers["Retry-After"] == "30" && tablet.send("GET", "tasks/").status == 200)
        clock.advance(seconds: 30)
        #expect(
            guesser.send("GET", "tasks/").status == 401 && phone.send("GET", "tasks/").headers["Retry-After"] == "60")
        clock.advance(seconds: 60)
        #expect(phone.send("GET", "tasks/").status == 200)
    }

    @Test func aPairingLinkExpiresAndASessionEndsAlone() throws {
        let server = try makeServer()
        let service = server.router.livePlan.service
        service.publishServerAddress(server.router.requestGuard.options, fingerprint: nil)
        let paths = try (1...3).map { _ in
            String(try service.invite(deviceNamed: "<b>").url.dropFirst(TestServer.origin.count))
        }
        #expect(server.send("HEAD", paths[0], headers: ["cookie": nil]).status == 200)
        let pages = paths.prefix(2).map { server.send("GET", $0, headers: ["cookie": nil]) }
        #expect(pages[1].text.contains("Set up &lt;b&gt; 2"))
        clock.advance(seconds: 600)
        #expect(
            pages.map { server.send("GET", paths[1], headers: ["cookie": cookie(of: $0)]).text == pages[1].text } == [
                false, true,
            ])
        #expect(server.send("GET", paths[2], headers: ["cookie": nil]).status == 410)

        #expect(server.send("POST", "/do/sign-out", headers: ["cookie": cookie(of: pages[0])]).status == 200)
        #expect(pages.map { server.send("GET", "/", headers: ["cookie": cookie(of: $0)]).status } == [401, 200])
        #expect(server.get("/").status == 200)
    }

    @Test func aPINLocksThePageWhenOnlyItsScriptHasUsedIt() throws {
        let server = try makeServer()
        try server.router.livePlan.service.setPagePIN("2468", lockingAfter: "1h")
        server.sandbox.run("device", "pin", "--idle", "5m")
        for path in ["/backlog", "/download/backup", "/pulse"] { #expect(server.get(path).status == 423) }
        #expect(server.post("task/add", ["text": "Milk"]).status == 423)
        #expect(server.send("POST", "/unlock", body: "pin=1111").text.contains("That is not the PIN"))
        let cookies =
            "dayfold-4135=\(server.router.requestGuard.token); "
            + cookie(of: server.send("POST", "/unlock", body: "pin=2468"))
        let statuses = ["/pulse?active", "/pulse?active", "/pulse", "/pulse"].map { path in
            clock.advance(seconds: 200)
            return server.send("GET", path, headers: ["cookie": cookies, "dayfold-live": "1"]).status
        }
        #expect(statuses == [200, 200, 200, 423])
        for _ in 1...5 { _ = server.send("POST", "/unlock", body: "pin=1111") }
        #expect(server.send("POST", "/unlock", body: "pin=2468").text.contains("Too many wrong tries"))
    }

    @Test func aProxysNameIsAllowedAndGetsASecureCookie() throws {
        let server = try makeServer(["host": "plan.example"])
        let headers = ["host": "plan.example", "origin": "https://plan.example"]
        #expect(server.send("POST", "/do/task/add", body: "text=Milk", headers: headers).status == 200)
        let signIn = server.send(
            "GET", "/?token=" + server.router.requestGuard.token, headers: ["host": "plan.example"])
        #expect(signIn.headers["Set-Cookie"]?.hasSuffix("; Secure") == true)
        #expect(server.send("GET", "/", headers: ["host": "plan.example.other.example"]).status == 403)
    }

    @Test func theCertificateIsRenewedUnderTheSameAuthority() throws {
        let service = try makeServer().router.livePlan.service
        func certificate(onDay day: Int, _ options: [String: String] = [:]) throws -> ServerCertificate {
            let options = try ServerOptions(options.merging(["tls": ""]) { given, _ in given })
            return try #require(try service.serverCertificate(for: options, now: clock.instant + day * 86400))
        }
        let first = try certificate(onDay: 0)
        #expect(try certificate(onDay: 769) == first)
        for later in [
            try certificate(onDay: 771), try certificate(onDay: 771, ["lan": "192.168.1.20", "host": "desk.local"]),
        ] {
            #expect(later.certificate != first.certificate && later.authority == first.authority)
        }
        #expect(try certificate(onDay: 771, ["host": "plan.example"]).authority?.isReplacement == true)
    }
}
