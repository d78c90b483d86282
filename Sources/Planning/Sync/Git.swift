import PlanModel
import Platform

/// The user's own git, with their settings, hooks and credentials, run in one folder.
struct Git {
    let host: Host
    let folder: String

    func run(_ arguments: [String]) throws(Refusal) -> Host.Captured {
        do { return try host.capture(["git", "-C", folder] + arguments) } catch {
            throw Refusal("cannot run git: \(error.reason)", help: "install git, and put it on the PATH")
        }
    }

    /// What it printed, without the last line feed. Nil if it failed.
    func answer(_ arguments: String...) throws(Refusal) -> String? {
        let result = try run(arguments)
        return result.code == 0 ? result.text : nil
    }

    /// The same, where failing is an error.
    @discardableResult
    func require(_ arguments: String...) throws(Refusal) -> String {
        let result = try run(arguments)
        guard result.code == 0 else {
            throw Refusal(
                "git \(arguments.first { !$0.hasPrefix("-") } ?? "") failed: \(result.complaint)",
                help: "nothing is lost; mend that, and try again")
        }
        return result.text
    }

    /// Whether the folder is in a repository that does not ignore it.
    var tracksFolder: Bool {
        get throws(Refusal) {
            guard try answer("rev-parse", "--is-inside-work-tree") == "true" else { return false }
            guard try answer("rev-parse", "--show-prefix") != "" else { return true }
            return try answer("check-ignore", "--quiet", ".") == nil
        }
    }
}

extension Host {
    func git(in folder: String) -> Git { Git(host: self, folder: folder) }
}

extension Host.Captured {
    fileprivate var text: String { String(decoding: output.dropLast(output.last == 0x0A ? 1 : 0), as: UTF8.self) }

    /// The start of what it said, on one line.
    var complaint: String {
        let lines = String(decoding: errors + output, as: UTF8.self).split(whereSeparator: \.isNewline)
        let telling = lines.filter { !$0.hasPrefix("hint:") }.prefix(6).map { String($0).oneLine }.filter {
            !$0.isEmpty
        }
        return telling.isEmpty ? "exit code \(code)" : telling.joined(separator: " ")
    }
}
