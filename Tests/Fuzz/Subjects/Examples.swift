import Exchange
import Foundation
import PlanModel
import PlanText
import Planning
import Platform
import TestSupport

/// The example plan, as what inputs are read against. It is only read.
enum Examples {
    static let folder = repository + "/examples/plan"
    static let todayPath = "days/2026/2026-10-14.md"
    static let variables = ["TZ": "Europe/Berlin", "DAYFOLD_NOW": "2026-10-14T09:00", "DAYFOLD_SEED": "1"]

    static let plan = Result { try planner(in: folder).read() }

    static let dialect = Dialect(habits: HabitsFile(document(file("habits.yaml")), settings: Settings()).habits)

    /// For what a run keeps outside its plan.
    private static let home = repository + "/.build/fuzz-home"

    static func host(write: @escaping @Sendable (String) -> Bool = { _ in true }) -> Platform.Host {
        let output = Platform.Host.Stream(columns: nil, write: write)
        return Platform.Host(
            variable: { $0 == "HOME" ? home : variables[$0] }, workingFolder: folder, output: output, errors: output)
    }

    static func planner(in folder: String) throws -> Planner { try Planner(folder: folder, host: host()) }

    static func file(_ path: String, in folder: String = folder) -> [UInt8] {
        FileManager.default.contents(atPath: folder + "/" + path).map { [UInt8]($0) } ?? []
    }

    static func page(_ bytes: [UInt8]) -> Page {
        Page(
            file: PlanFile(path: todayPath, kind: .day(day("2026-10-14"))), text: TextFile(bytes: bytes),
            dialect: dialect)
    }

    static func document(_ bytes: [UInt8]) -> YAMLDocument {
        YAMLDocument(path: "habits.yaml", text: TextFile(bytes: bytes))
    }
}
