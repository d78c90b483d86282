import CommandSupport
import Foundation
import TestSupport
import Testing

@testable import DayfoldWeb

@Suite struct RequestGuardTests {
    private let files = ["backlog.md": "- [ ] A secret ^aaa1\n", "attachments/note.txt": "A secret"]

    @Test(arguments: [
        "/", "/backlog", "/task/aaa1", "/pulse", "/preview?text=a", "/attachments/note.txt", "/download/backup",
        "/?token=", "/?token=0", "/assets/../backlog", "/assets/%2e%2e/attachments/note.txt",
    ])
    func nothingOfThePlanIsServedWithoutTheCookie(target: String) throws {
        let server = try TestServer(files)
        for cookie in [nil, "dayfold-4135=", "dayfold-4135=0", "dayfold-80=\(server.router.requestGuard.token)"] {
            let response = server.send("GET", target, headers: ["cookie": cookie])
            #expect(response.status == (target.hasPrefix("/assets") ? 404 : 401))
            #expect(!response.text.contains("secret"))
        }
    }

    @Test(
        arguments: [
            ("host", nil, 403), ("host", "other.invalid:4135", 403), ("host", "127.0.0.1:80", 403),
            ("origin", nil, 403),
            ("origin", "null", 403), ("origin", "http://127.0.0.1:4136", 403), ("cookie", nil, 401),
            ("transfer-encoding", "chunked", 411), ("content-length", "1048577", 413),
        ] as [(String, String?, Int)])
    func aChangeWithAWrongHeaderChangesNothing(name: String, value: String?, status: Int) throws {
        let server = try TestServer(files)
        let target = "/do/task/add?token=\(server.router.requestGuard.token)"
        #expect(server.send("POST", target, body: "text=Milk", headers: [name: value]).status == status)
        #expect(server.sandbox.files == files)
    }

    @Test func onTheNetworkOnlyTheListeningAddressIsAValidHost() throws {
        let server = try TestServer(files, options: ["lan": "192.0.2.7"])
        #expect(server.send("GET", "/", headers: ["host": "192.0.2.7:4135"]).status == 200)
        #expect(server.send("GET", "/", headers: ["host": "192.0.2.8:4135"]).status == 403)
    }

    @Test func noActionRunsOnAGet() throws {
        let server = try TestServer(files)
        for path in Action.all.keys { #expect(server.get("/\(path)?text=Milk&id=aaa1&name=A").status == 404) }
        #expect(server.get("/preview?text=Milk").text.contains("Morning Misc"))
        #expect(server.sandbox.files == files)
    }

    @Test func noPathOrLinkLeadsOutOfTheAttachments() throws {
        let server = try TestServer(files)
        let home = server.sandbox.scratch.path
        try server.sandbox.scratch.write("outside/file.txt", "A secret")
        for (link, target) in [("file.txt", "/outside/file.txt"), ("folder", "/outside")] {
            try FileManager.default.createSymbolicLink(
                atPath: home + "/plan/attachments/" + link, withDestinationPath: home + target)
        }
        let names = [
            "file.txt", "folder/file.txt", "../backlog.md", "%2e%2e%2f%2e%2e/outside/file.txt", "none/../../backlog.md",
            home + "/outside/file.txt", "note.txt%00.png", "", ".",
        ]
        #expect(names.filter { server.get("/attachments/" + $0).status != 404 } == [])
        #expect(server.get("/attachments/note.txt").text == "A secret")
        #expect(server.get("/download/backup").text.contains("link leads out of the plan"))
    }

    @Test(arguments: ["a.html", "a.svg", "a.js", "a.pdf", "a", "a.png.html"])
    func anAttachmentIsNeverServedAsAWebPage(name: String) throws {
        let headers = try TestServer(["attachments/" + name: "<script>"]).get("/attachments/" + name).headers
        #expect(headers["Content-Type"] == "application/octet-stream")
        #expect(headers["Content-Disposition"] == "attachment; filename*=UTF-8''" + name)
        #expect(headers["Content-Security-Policy"] == "default-src 'none'; sandbox")
    }

    @Test func anUploadsNameCannotLeaveTheFolder() throws {
        let server = try TestServer(files)
        #expect(server.send("POST", "/upload/attach?id=aaa1&name=..%2F..%2F.x.txt", body: "hi").status == 200)
        #expect(server.sandbox.files["attachments/x.txt"] == "hi")
    }
}
