import Foundation
import TestSupport
import Testing

@Suite struct LibraryExampleTests {
    @Test func theExampleRuns() throws {
        let folder = ProcessInfo.processInfo.environment["DAYFOLD_DEBUG_BUILD"] ?? repository + "/.build/debug"
        let output = try Scratch().run("library-example plan", bin: folder)
        #expect(
            output == """
                Added Write the report to backlog.md
                Next: Water the plants
                Water the plants is open
                Write the report is done
                Perhaps you meant Water the plants
                1 line would be removed
                Undid: done "Write the report"

                """)
    }

    @Test func theManualShowsTheExampleAsItIs() throws {
        let program = try String(contentsOfFile: repository + "/examples/library/main.swift", encoding: .utf8)
        let page = try String(contentsOfFile: repository + "/docs/reference/library.md", encoding: .utf8)
        #expect(page.contains(program.drop { $0 != "\n" }))
    }
}
