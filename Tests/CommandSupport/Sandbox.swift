import DayfoldCLI
import DayfoldSupport
import DayfoldSystem
import Foundation
import Synchronization
import TestSupport

/// A temporary plan with its own state folder and clock. Commands run on it in this process.
package final class Sandbox {
    package struct Result {
        package let code: Int
        package let output: String
        package let errors: String
    }

    package let scratch: Scratch
    package var variables: [String: String]
    /// If this is set, the output streams are terminals of this width.
    package var columns: Int?

    package init(_ files: [String: String] = [:], now: String = "2026-12-25T09:00") throws {
        scratch = try Scratch()
        variables = ["HOME": scratch.path, "TZ": "UTC", "DAYFOLD_NOW": now, "DAYFOLD_SEED": "1"]
        try FileManager.default.createDirectory(atPath: scratch.path + "/plan", withIntermediateDirectories: true)
        for (name, text) in files { try write(name, text) }
    }

    package var files: [String: String] { scratch.texts(under: "plan") }
    package var bytes: [String: [UInt8]] { scratch.bytes(under: "plan") }

    package func write(_ name: String, _ text: String) throws { try scratch.write("plan/" + name, text) }

    @discardableResult
    package func run(_ arguments: String...) -> Result { run(arguments) }

    @discardableResult
    package func run(_ arguments: [String]) -> Result {
        let output = OutputBuffer()
        let errors = OutputBuffer()
        let environment = environment(output: { output.append($0) }, errors: { errors.append($0) })
        let code = CommandLineProgram(environment: environment).run(arguments)
        return Result(code: code, output: output.text.withLock { $0 }, errors: errors.text.withLock { $0 })
    }

    /// Returns the environment of a process that runs in the sandbox. By default, its output is discarded.
    package func environment(
        output: @escaping @Sendable (String) -> Bool = { _ in true },
        errors: @escaping @Sendable (String) -> Bool = { _ in true }
    ) -> ProcessEnvironment {
        ProcessEnvironment(
            variable: { [variables] in variables[$0] }, workingFolder: scratch.path,
            standardOutput: .init(columns: columns, write: output),
            standardError: .init(columns: columns, write: errors))
    }

    /// Runs a command with `--json`, and returns the objects of its array, or else its single object.
    package func json(_ arguments: String...) throws -> [[String: Any]] { try json(arguments) }

    package func json(_ arguments: [String]) throws -> [[String: Any]] {
        let value = try JSONSerialization.jsonObject(with: Data(run(["--json"] + arguments).output.utf8))
        return value as? [[String: Any]] ?? [value as? [String: Any] ?? [:]]
    }

    /// Runs a command with `--json`, and returns the values of some keys of each object, joined by `|`.
    package func rows(_ command: String, _ keys: String...) throws -> [String] { try rows(command, keys) }

    /// Returns the same for the objects that are under one key of a command's result.
    package func rows(under key: String, of arguments: [String], _ keys: String...) throws -> [String] {
        let value = try json(arguments).first?[key]
        return Self.rows(of: value as? [[String: Any]] ?? [value as? [String: Any]].compactMap(\.self), keys)
    }

    private func rows(_ command: String, _ keys: [String]) throws -> [String] {
        Self.rows(of: try json(command.split(separator: " ").map(String.init)), keys)
    }

    private static func rows(of objects: [[String: Any]], _ keys: [String]) -> [String] {
        objects.map { row in keys.map { row[$0] is NSNull ? "null" : "\(row[$0] ?? "missing")" }.joined(separator: "|")
        }
    }

    /// Sets the clock. A date without a time means 09:00.
    package func at(_ now: String) -> Sandbox {
        variables["DAYFOLD_NOW"] = now.contains("T") ? now : now + "T09:00"
        return self
    }

    /// Returns the values of some keys of every task, joined by `|`.
    package func tasks(_ keys: String...) throws -> [String] {
        try rows("list --all", keys)
    }
}

private final class OutputBuffer: Sendable {
    let text = Mutex("")

    func append(_ more: String) -> Bool {
        text.withLock { $0 += more }
        return true
    }
}
