import DayfoldInterop
import DayfoldKit
import DayfoldLanguage
import DayfoldModel
import Foundation
import TestSupport

/// The seed inputs are the example plan, its exports, the manual's examples, and the files under Seeds.
extension FuzzTarget {
    static let seedFolder = repository + "/Tests/Fuzz/Seeds"

    package func seeds() throws -> [[UInt8]] { try derivedSeeds() + Self.files(in: Self.seedFolder + "/" + rawValue) }

    private func derivedSeeds() throws -> [[UInt8]] {
        switch self {
        case .markdown:
            Self.examples(".md") + TextVariant.allCases.map { $0.bytes(of: "## Morning\n- [ ] Café\n  note\n") }
        case .yaml: Self.examples(".yaml")
        case .quickAdd: Self.phrases(in: "reference/quick-add")
        case .repeats: Self.phrases(in: "reference/yaml-files")
        case .filter: Self.phrases(in: "how-to/search")
        case .mergeMarkdown: Self.pairs(Self.examples(".md"))
        case .mergeYAML: Self.pairs(Self.examples(".yaml"))
        case .todoTxt: try Self.exports("todo.txt")
        case .csv: try Self.exports("csv", "habits-csv")
        case .json: try Self.exports("json")
        case .nonzero: try Self.exports("nonzero-tasks", "nonzero-backup")
        case .icalendar: try Self.exports("ics")
        case .calendar: try Self.icalendar.seeds()
        case .zip:
            [
                try ZipArchive.pack(
                    ["a.md", "b/c.yaml"].map { ($0, ExamplePlan.bytes("backlog.md"), PlanDateTime(day("2026-01-01"))) })
            ]
        case .zone:
            ["UTC", "Asia/Tehran", "Australia/Lord_Howe"].map { ExamplePlan.bytes($0, in: "/usr/share/zoneinfo") }
        case .plan: ProgramProperties.commands.indices.map(Self.plan)
        case .page: ExamplePlan.bytes("page-requests", in: Self.seedFolder).split(separator: 0x0A).map(Array.init)
        case .loopDatabase: [try Self.database(from: "loop-db.sql")]
        case .outline, .org, .timewarrior, .taskwarrior, .loop, .harsh, .health, .lsp, .mcp, .calDAVXML, .calDAVObject:
            []
        }
    }

    private static func files(in folder: String, suffix: String = "") -> [[UInt8]] {
        let paths = (try? FileManager.default.subpathsOfDirectory(atPath: folder)) ?? []
        return paths.filter { $0.hasSuffix(suffix) }.sorted().map { ExamplePlan.bytes($0, in: folder) }
    }

    private static func database(from script: String) throws -> [UInt8] {
        let scratch = try Scratch()
        let python = "import sqlite3, sys; sqlite3.connect(sys.argv[1]).executescript(sys.stdin.read())"
        _ = try shell("python3 -c '\(python)' \(scratch.path)/seed.db <'\(seedFolder)/\(script)'")
        return ExamplePlan.bytes("seed.db", in: scratch.path)
    }

    private static func manual(_ page: String) -> String { ExamplePlan.bytes("docs/\(page).md", in: repository).text }

    private static func examples(_ suffix: String) -> [[UInt8]] {
        let pages = [
            "reference/format", "reference/yaml-files", "reference/quick-add", "how-to/tasks", "how-to/search",
        ]
        let blocks = pages.flatMap {
            manual($0).matches(of: /(?s)```\w+ file=(\S+)\n(.*?)```/)
        }
        return files(in: ExamplePlan.folder, suffix: suffix)
            + blocks.filter { $0.1.hasSuffix(suffix) }.map { Array($0.2.utf8) }
    }

    /// Returns the text of each code span on a page of the manual.
    private static func phrases(in page: String) -> [[UInt8]] {
        manual(page).matches(of: /`([^`\n]+)`/).map { Array($0.1.utf8) }
    }

    /// Joins each file with the next. Every third pair also gets the file after those as its ancestor.
    private static func pairs(_ files: [[UInt8]]) -> [[UInt8]] {
        files.indices.dropLast(2).map {
            Array(files[$0...$0 + 1 + $0 % 3 / 2].joined(separator: [UInt8].fileSeparator))
        }
    }

    private static func exports(_ formats: String...) throws -> [[UInt8]] {
        try formats.map { Array(try ExamplePlan.snapshot.get().export(as: .parse($0)).text.utf8) }
    }

    /// Returns an input that runs a command on the example plan. Every second command asks for JSON.
    private static func plan(command: Int) -> [UInt8] {
        let count = ProgramProperties.commands.count
        let choice = command % 2 == 0 ? command : command + (127 / count + 1) * count
        let files = ProgramProperties.paths.map { ExamplePlan.bytes($0) }
        return Array(([[UInt8(choice)] + "Water".utf8] + files).joined(separator: [UInt8].fileSeparator))
    }
}
