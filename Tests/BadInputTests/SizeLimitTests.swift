import TestSupport
import Testing

/// Runs the binary under caps on processor time and on memory. The shell makes each input.
@Suite(.serialized, .enabled(if: isReleaseBinary, "the caps are too tight for a debug build")) struct SizeLimitTests {
    private static let today = "days/2026-12-25.md"

    /// `lines COUNT TEXT` repeats a line, with its number for `&`. `run COUNT TEXT` repeats text with no line end.
    private static let tools = """
        lines() { seq "$1" | sed "s/.*/$2/"; }
        run() { yes "$2" | head -n "$1" | tr -d '\\n'; }
        mkdir days calendars; : >dayfold.yaml
        """

    private func output(after setup: String, of command: String) throws -> String {
        let home = try Scratch()
        let environment = [
            "PATH": binaryFolder + ":/usr/bin:/bin", "HOME": home.path, "TZ": "UTC",
            "DAYFOLD_NOW": "2026-12-25T09:00", "SWIFT_BACKTRACE": "enable=no",
        ]
        let script = """
            mkdir ~/plan && cd ~/plan
            \(Self.tools)
            \(setup)
            (ulimit -c 0; ulimit -t 20; ulimit -d 600000; exec dayfold \(command)) >../output 2>&1
            echo "[$?]"; head -c 1000000 ../output; tail -c 1000 ../output
            """
        return try shell(script, environment: environment)
    }

    @Test(arguments: [
        ("truncate -s 100G backlog.md", "larger than 16 MB"),
        ("yes '' | head -c 16000000 >backlog.md", "more than 250000 lines"),
        ("lines 50001 a >backlog.md; echo b >backlog.md.conflict1", "50000 lines, the most that is merged"),
        ("{ printf -- '- [ ] '; run 3000000 '`a #'; } >backlog.md", "longer than 64 KB"),
        ("awk 'BEGIN { for (; n++ < 2000; s = s \" \") print s \"- [ ] A\" }' >backlog.md", "nest 32 deep"),
        ("echo '- [ ] A due:0000-01-01' >backlog.md", "no year 0"),
        ("echo '- [ ] A spent:999999999h' >backlog.md", "go up to 999999999"),
        ("mkdir -p days/$(run 100 a/)", "more than 16"),
        ("truncate -s 100G habits.yaml", "larger than 1 MB"),
        ("echo '- A' >habits.yaml; lines 1000000 '- habit &' >'habits 2.yaml'", "larger than 1 MB"),
        ("run 60000 [ >habits.yaml", "more than 32 deep"),
        (
            "{ echo '- &0 a'; seq 25 | awk '{ print \"- &\" $1 \" [*\" $1-1 \", *\" $1-1 \"]\" }'; } >habits.yaml",
            "200000 values"
        ),
        ("{ echo \"- &a $(run 60000 a)\"; lines 100000 '- *a'; } >habits.yaml", "8 MB"),
        ("lines 100000 '- ]' >habits.yaml", "after 1000 entries"),
        ("lines 30000 '- {title: A, repeat: daily}' >routines.yaml", "after 5000 entries"),
        ("lines 100000 '- [ ] A due:1 wait:2' >backlog.md", "190000 more problems"),
        ("lines 501 '- A&' >habits.yaml", "after 500 entries"),
        ("{ echo phrases:; lines 50000 '  p&: noon'; } >dayfold.yaml", "after 500 entries"),
        ("echo 'filters: {a: \"@a @a\"}' >dayfold.yaml", "nested too deeply"),
        ("truncate -s 100G calendars/a.ics", "larger than 64 MB"),
        ("{ echo BEGIN:VCALENDAR; yes A | head -c 20000000; } >calendars/a.ics", "more than 2000000 lines"),
        ("{ echo BEGIN:VCALENDAR; lines 1000000 END:A; } >calendars/a.ics", "more than 1000 broken blocks"),
    ])
    func aPlanOverALimitIsReported(setup: String, message: String) throws {
        let output = try output(after: setup, of: "check")
        #expect(output.hasPrefix("[0]\n") || output.hasPrefix("[1]\n"))
        #expect(output.contains(message), "\(output.prefix(1000))")
    }

    @Test(arguments: [
        ("truncate -s 100G ../a", "more than 64 MB"),
        ("mkdir ../a; for n in 1 2 3 4 5; do truncate -s 60M ../a/$n.txt; done", "more than 256 MB"),
        ("echo '<HealthData>' >../a; truncate -s 100G ../a", "more than 16 GB"),
        ("{ echo '<HealthData>'; run 1000000 '<a>'; } >../a", "nest too deeply"),
        (
            "{ printf '<HealthData><a'; lines 100000 ' a&=\"\" a&=\"\"'; echo '/></HealthData>'; } >../a",
            "duplicate attribute"
        ),
        ("{ printf '<HealthData><a b=\"'; run 9000000 a; } >../a", "no end within 8 MB"),
        (
            "python3 -c \"import zipfile; z = zipfile.ZipFile('../a', 'w')\nfor n in range(200001): z.writestr(str(n), '')\nz.close()\"",
            "more than 200000 files"
        ),
        ("yes +a | head -c 20000000 >../a", "more than 1000000 lines"),
        ("{ echo A +a; run 8000000 'a '; } >../a", "a:2:1: error: this line is longer than 1 MB"),
        ("lines 250000 +a >../a", "more than 200000 tasks"),
        ("{ echo title,due; run 1000000 ,; } >../a", "more than 1000 columns"),
        ("{ echo title,due; yes \"$(run 999 ,)\" | head -n 10000; } >../a", "more than 5000000 cells"),
        ("{ printf '[{\"a\":['; run 10000000 0,; } >../a", "more than 5000000 values"),
        ("{ printf '[{'; lines 100000 '\"&\":0,'; } >../a", "more than 1000 keys"),
        ("{ printf '[{\"a\":'; run 1000000 [; } >../a", "more than 32 levels"),
        ("lines 6000 'A +a rec:1d' >../a", "more than 5000 routines"),
    ])
    func anImportOverALimitIsRejected(setup: String, message: String) throws {
        let output = try output(after: setup, of: "import ../a")
        #expect(output.hasPrefix("[1]\n") && output.contains(message), "\(output)")
    }

    @Test(arguments: [
        ("lines 250000 a >backlog.md", "add Milk --backlog", "more than 250000 lines"),
        ("truncate -s 2G large.bin", "backup ../a.zip", "more than 1 GB"),
        (":", "list $(run 2001 'a ')", "is too long"),
        (":", "add $(run 20000 'a ')", "at most 200 characters"),
    ])
    func aCommandOverALimitIsRefused(setup: String, command: String, message: String) throws {
        let output = try output(after: setup, of: command)
        #expect(output.hasPrefix("[1]\n") && output.contains(message), "\(output)")
    }

    @Test func anOversizedMessageStopsTheLanguageServer() throws {
        let output = try output(after: "printf 'Content-Length: 99999999999\\r\\n\\r\\n' >../a", of: "lsp <../a")
        #expect(output.hasPrefix("[1]\n") && output.contains("over 64 MB"))
    }

    /// A naive algorithm would take quadratic time on each of these inputs.
    @Test(arguments: [
        (
            "echo '- {name: A, type: count}' >habits.yaml; { echo '## Habits'; lines 100000 '- A: 1'; } >\(today)",
            "habit reset A --yes"
        ),
        ("lines 5000 '- {title: A, repeat: daily}' >routines.yaml", "today"),
        ("lines 5000 '- {title: A&, repeat: 2 days after done}' >routines.yaml", "today"),
        (
            "for n in 1 2 3 4 5 6 7 8; do printf -- '- [ ] A'; lines 8000 ' #t&' | tr -d '\\n'; echo; done >backlog.md",
            "list"
        ),
        ("{ echo '## Events'; lines 30000 '- 09:00-10:00 E&'; } >\(today)", "today"),
        ("lines 100 '- {name: A&, since: 0001-01-01}' >habits.yaml", "log A1"),
        ("lines 249990 '- [ ] &' >backlog.md", "add Milk --backlog"),
        ("lines 49990 '- [ ] Task & ^t&' >backlog.md; sed 1d backlog.md >backlog.md.conflict1", "merge"),
        (
            "{ echo a:; lines 5000 '  a&: 1'; } >dayfold.yaml; sed 's/ a/ b/' dayfold.yaml >dayfold.yaml.conflict1",
            "status"
        ),
        ("{ echo a:; lines 50000 '  a&: 1 # b'; } >dayfold.yaml; echo 'b: 1' >dayfold.yaml.conflict1", "status"),
        ("lines 30000 '## A' >\(today); lines 30000 '## Evening' >days/2026-12-25.md.conflict1", "status"),
        ("{ printf A; lines 100000 ' @a&' | tr -d '\\n'; } >../todo.txt", "import ../todo.txt"),
    ])
    func aLargeInputWithinTheLimitsIsRead(setup: String, command: String) throws {
        let output = try output(after: setup, of: command)
        #expect(output.hasPrefix("[0]\n"), "\(output)")
    }

    @Test func aHundredThousandTasksFitInOneFile() throws {
        let task =
            "- [ ] Write to supplier & about the late delivery ~30m #work due:2027-01-15 added:2026-12-01T08:00 ^t&"
        let output = try output(after: "lines 100000 '\(task)' >backlog.md", of: "done t100000")
        #expect(output.hasPrefix("[0]\n") && output.contains("supplier 100000"), "\(output)")
    }
}
