import CommandSupport
import DayfoldModel
import Foundation
import Synchronization
import TestSupport
import Testing

@testable import DayfoldWeb

/// The requests with which apps find, follow and manage collections.
@Suite struct CalDAVProtocolTests {
    private let files = [
        "backlog.md": "- [ ] Report ^aaa1\n- [ ] Taxes ^bbb2\n", "projects/garden.md": "- [ ] Dig ^ccc3\n",
    ]

    @Test func iOSFindsTheAccountFromTheServersName() throws {
        let app = try TestApp(files, as: .iOS)
        #expect(
            app.server.send("PROPFIND", "/.well-known/caldav", headers: ["cookie": nil]).headers["Location"] == "/dav/")
        #expect(app.properties("<d:current-user-principal/>", of: "/dav/").contains("<d:href>/dav/principal/</d:href>"))
        #expect(app.send("OPTIONS", "/dav/principal/").headers["DAV"]?.contains("calendar-access") == true)
        let principal = app.properties("<c:calendar-home-set/><s:dropbox-home-URL/>", of: "/dav/principal/")
        #expect(principal.contains("<c:calendar-home-set><d:href>/dav/calendars/</d:href>"))
        #expect(principal.contains(/dropbox-home-URL><\/d:prop><d:status>HTTP\/1.1 404/))
        #expect(app.send("REPORT", "/dav/", root: "d:principal-search-property-set", "").status == 200)

        let home = app.properties("<d:displayname/><c:supported-calendar-component-set/>", of: "", depth: 1)
        let lists = home.matches(of: /displayname>([^<]+)<\/d:displayname><c:supp[^>]*><c:comp name="(\w+)"/)
        #expect(
            lists.map { "\($0.1) \($0.2)" } == [
                "Dayfold VTODO", "Habits VTODO", "Dayfold Calendar VEVENT", "garden VTODO",
            ])
    }

    @Test func aSyncTokenFollowsHandEditsCommandsAndOtherApps() throws {
        let app = try TestApp(files)
        let first = app.changes(in: "tasks")
        let tag = app.properties("<s:getctag/>", of: "tasks/")
        #expect(first.changed == ["aaa1.ics", "bbb2.ics"])
        #expect(app.changes(in: "tasks", since: first.token) == ([], [], first.token))

        try app.plan.write("backlog.md", "- [ ] Report again ^aaa1\n")
        app.plan.run("set", "dig", "--project", "none")
        try TestApp(app.server, named: "Tablet").add("SUMMARY:Milk")
        let second = app.changes(in: "tasks", since: first.token)
        #expect(second.changed == ["aaa1.ics", "ccc3.ics", "new.ics"] && second.gone == ["bbb2.ics"])
        #expect(app.properties("<s:getctag/>", of: "tasks/") != tag)
        let unknown = app.send(
            "REPORT", "tasks/", root: "d:sync-collection", "<d:sync-token>urn:x-dayfold:sync:1</d:sync-token>")
        #expect(unknown.status == 403 && unknown.text.contains("valid-sync-token"))
    }

    @Test func midnightBringsNewHabitsAndEndsTheListingOfOldTasks() throws {
        let start = day("2026-12-25").daysSinceEpoch * 86400 + 9 * 3600
        let now = Mutex(start)
        let files = [
            "habits.yaml": "- name: Stretch\n", "days/2026/2026-12-25.md": "- [x] Done ^aaa1\n- [ ] Open ^bbb2\n",
        ]
        let app = try TestApp(TestServer(files) { now.withLock { $0 } })
        let (habits, tasks) = (app.changes(in: "habits"), app.changes(in: "tasks"))
        now.withLock { $0 += 86400 }
        let next = app.changes(in: "habits", since: habits.token)
        #expect(next.changed.count == 1 && next.gone == habits.changed)
        #expect(app.changes(in: "tasks").token == tasks.token)
        now.withLock { $0 += 30 * 86400 }
        #expect(app.changes(in: "tasks", since: tasks.token).gone == ["aaa1.ics"])
    }

    @Test func housekeepingChangesNoETag() throws {
        let app = try TestApp(["days/2026/2026-12-23.md": "## Morning\n- [ ] 10:00 Left over\n- [ ] Another ^aaa1\n"])
        let token = app.changes(in: "tasks").token
        #expect(app.plan.run("rollover").code == 0 && app.items(in: "backlog.md").count == 2)
        #expect(app.changes(in: "tasks").token == token)
    }

    @Test func aHabitThatIsTickedLateCountsForItsDayAndTime() throws {
        let app = try TestApp(["habits.yaml": "- name: Stretch\n"])
        let text = app.send("GET", try app.path(of: "Stretch", in: "habits")).text
        let later = TestApp(
            server: try TestServer(app.plan.at("2026-12-27")), product: .tasksOrg, credentials: app.credentials)
        let ticked = text.replacing("STATUS:NEEDS-ACTION", with: "STATUS:COMPLETED\r\nCOMPLETED:20261225T190000Z")
        #expect(later.send("PUT", "habits/another-name.ics", ticked, headers: ["if-none-match": "*"]).status == 201)
        #expect(app.items(in: "days/2026/2026-12-25.md") == ["- [x] 19:00:00 Stretch"])
    }

    @Test func aQueryFiltersByKindTimeAndText() throws {
        let days = "## Events\n- 10:00-11:00 Dentist ^aaa1\n- 15:00-16:00 Choir ^bbb2\n"
        let app = try TestApp(["days/2026/2026-12-28.md": days])
        func found(_ kind: String, _ conditions: String = "") -> [String] {
            let filter =
                #"<c:comp-filter name="VCALENDAR"><c:comp-filter name="\#(kind)">\#(conditions)</c:comp-filter></c:comp-filter>"#
            let content = "<d:prop><c:calendar-data/></d:prop><c:filter>\(filter)</c:filter>"
            return app.send("REPORT", "calendar/", root: "c:calendar-query", content, depth: 1).text
                .matches(of: /SUMMARY:(\w+)/).map { String($0.1) }.sorted()
        }
        #expect(found("VEVENT") == ["Choir", "Dentist"] && found("VTODO") == [])
        #expect(found("VEVENT", #"<c:time-range start="20261228T110000Z"/>"#) == ["Choir"])
        #expect(
            found("VEVENT", #"<c:prop-filter name="SUMMARY"><c:text-match>DENT</c:text-match></c:prop-filter>"#) == [
                "Dentist"
            ])
    }

    @Test func aMultigetNamesWhatIsMissing() throws {
        let hrefs = ["aaa1", "gone"].map { "<d:href>/dav/calendars/tasks/\($0).ics</d:href>" }.joined()
        let text = try TestApp(files).send(
            "REPORT", "tasks/", root: "c:calendar-multiget", "<d:prop><c:calendar-data/></d:prop>" + hrefs
        ).text
        #expect(text.contains("SUMMARY:Report") && text.contains("gone.ics</d:href><d:status>HTTP/1.1 404"))
    }

    @Test func aListThatAnAppMakesRenamesAndDeletesIsAProject() throws {
        let app = try TestApp(as: .iOS)
        let properties =
            #"<d:displayname>Trip: Rome/Pisa</d:displayname><c:supported-calendar-component-set><c:comp name="VTODO"/></c:supported-calendar-component-set>"#
        #expect(
            app.send("MKCALENDAR", "A1-B2/", root: "c:mkcalendar", "<d:set><d:prop>\(properties)</d:prop></d:set>")
                .status == 201)
        #expect(app.add("SUMMARY:Book", to: "A1-B2").status == 201)
        let tasks = try app.plan.tasks("title", "project")
        #expect(tasks == ["Book|Trip Rome Pisa"])

        let update =
            "<d:set><d:prop><d:displayname>Italy</d:displayname><a:calendar-color>#FF0000</a:calendar-color></d:prop></d:set>"
        app.send("PROPPATCH", "A1-B2/", root: "d:propertyupdate", update)
        #expect(try app.plan.tasks("title", "project") == ["Book|Italy"])
        #expect(app.properties("<a:calendar-color/>", of: "A1-B2/").contains(">#FF0000<"))
        #expect(app.paths(in: "A1-B2") == ["A1-B2/new.ics"])

        #expect(app.send("DELETE", "A1-B2/").status == 204 && app.send("DELETE", "tasks/").status == 403)
        #expect(try app.plan.tasks("title", "status") == ["Book|dropped"])
        app.plan.run("undo")
        #expect(
            app.titles(in: "project-trip-rome-pisa-" + TaskID.derived(path: "", title: "trip rome pisa", rank: 0)) == [
                "Book"
            ])
    }

    @Test func aListKeepsItsPathWhenItsProjectIsRenamed() throws {
        let app = try TestApp(files)
        for (old, new) in [("garden", "Yard"), ("yard", "Park")] { app.plan.run("project", "rename", old, new) }
        app.send(
            "PROPPATCH", "project-garden/", root: "d:propertyupdate",
            "<d:set><d:prop><d:displayname>Lawn</d:displayname></d:prop></d:set>")
        app.plan.run("undo")
        let title = app.properties("<d:displayname/>", of: "project-garden/")
        #expect(title.contains(">Park<"))
        #expect(app.titles(in: "project-garden") == ["Dig"])
    }

    /// An app would take an empty list for the deletion of everything.
    @Test func aMissingPlanFolderIsAnErrorAndNotAnEmptyList() throws {
        let app = try TestApp(files)
        try FileManager.default.removeItem(atPath: app.plan.scratch.path + "/plan")
        #expect(app.send("PROPFIND", "tasks/").status == 503)
    }

    @Test(
        arguments: [
            ("<d:propfind", "cannot be read at line 1"), ("<a><b></a>", "mismatched tag"), ("<a/>", "not the body"),
            (#"<!DOCTYPE a [<!ENTITY b "bb"><!ENTITY c "&b;&b;">]><a>&c;</a>"#, "a DTD is not allowed"),
            (#"<!DOCTYPE a [<!ENTITY b SYSTEM "backlog.md">]><a>&b;</a>"#, "a DTD is not allowed"),
            (String(repeating: "<a>", count: 40), "nest more than 32"),
            ("<a>" + String(repeating: "<b/>", count: 100_001), "more than 100000 elements"),
        ].enumerated().map { Labelled($0, $1) })
    func badXMLIsRefusedWithItsReason(sample: Labelled) throws {
        let response = try TestApp().send("PROPFIND", "tasks/", sample.body)
        #expect(response.status == 400 && response.text.contains(sample.reason))
    }

    @Test(
        arguments: [
            ("hello", "not iCalendar"), ("BEGIN:VCALENDAR\nBEGIN:VTODO\nUID:a\n", "has no END"),
            ("BEGIN:VCALENDAR\nBEGIN:VTODO\nEND:VTODO\nEND:VCALENDAR", "no UID"),
            ("BEGIN:VCALENDAR\nBEGIN:VTODO\nUID:a\nDUE:soon\nEND:VTODO\nEND:VCALENDAR", "soon"),
            ("BEGIN:VCALENDAR\nBEGIN:VTODO\nUID:a\nEND:VTODO\nBEGIN:VTODO\nUID:b\nEND:VTODO\nEND:VCALENDAR", "several"),
            ("BEGIN:VCALENDAR\n" + String(repeating: "BEGIN:VTODO\n", count: 50_000), "has no END"),
        ].enumerated().map { Labelled($0, $1) })
    func aBadObjectIsRefusedWithItsReason(sample: Labelled) throws {
        let app = try TestApp(files)
        let response = app.send("PUT", "tasks/a.ics", sample.body)
        #expect(response.status == 400 && response.text.contains(sample.reason), "\(response.text)")
        #expect(app.plan.files == files)
    }

    @Test func aListWithTooManyPropertiesAddsNoProject() throws {
        let app = try TestApp()
        let properties = (0...50).map { "<a:p\($0)>1</a:p\($0)>" }.joined()
        let response = app.send(
            "MKCALENDAR", "big/", root: "c:mkcalendar", "<d:set><d:prop>\(properties)</d:prop></d:set>")
        #expect(response.status == 403 && app.plan.files.isEmpty)
    }

    @Test func aPropertyInTheNamespaceOfXMLKeepsItsReservedPrefix() throws {
        let app = try TestApp()
        app.send("PROPPATCH", "tasks/", root: "d:propertyupdate", "<d:set><d:prop><xml:a>1</xml:a></d:prop></d:set>")
        #expect(app.send("PROPFIND", "tasks/", headers: ["depth": "0"]).text.contains("<xml:a>1</xml:a>"))
    }

    @Test func aBodyPastItsLimitIsRefusedFromItsLength() throws {
        let app = try TestApp()
        #expect(app.send("PUT", "tasks/a.ics", headers: ["content-length": String(1 << 20 + 1)]).status == 413)
        #expect(app.send("REPORT", "tasks/", headers: ["content-length": String(4 << 20 + 1)]).status == 413)
    }

    /// A body that is too long to name a test case.
    struct Labelled: CustomTestStringConvertible {
        let testDescription: String
        let body: String
        let reason: String

        init(_ number: Int, _ sample: (body: String, reason: String)) {
            testDescription = "sample \(number)"
            (body, reason) = sample
        }
    }
}
