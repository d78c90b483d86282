import PlanModel
import Planning
import Platform

/// Takes over the process with a command's options by name, a flag's value being empty. It returns the exit code.
package typealias FrontEnd = @Sendable (Host, _ options: [String: String]) throws -> Int

/// The command line: it decodes arguments, runs one command, and draws the reply or the error.
package struct Program {
    private let host: Host
    private let frontEnds: [String: FrontEnd]

    /// `frontEnds` go by the name of the command that starts each.
    package init(host: Host, frontEnds: [String: FrontEnd] = [:]) {
        self.host = host
        self.frontEnds = frontEnds
    }

    /// Returns the exit code: 0 done, 1 refused or failed, 2 wrong usage.
    package func run(_ words: [String]) -> Int {
        var errors = Screen(host.errors, host: host)
        defer { errors.flush() }
        do {
            let arguments = try Arguments(words)
            if let frontEnd = frontEnds[arguments.command.name] { return try frontEnd(host, arguments.options) }
            let reply = try arguments.command.run(Invocation(arguments: arguments, host: host))
            var screen = Screen(host.output, host: host)
            if arguments.has(.json) { screen.verbatim(reply.json().text) } else { reply.draw(&screen) }
            for warning in reply.warnings { errors.warn(warning) }
            guard screen.flush() else {
                throw Refusal(
                    "the reply could not be written",
                    help: "check where the output goes; any change to the plan was made")
            }
            return reply.exitCode
        } catch {
            errors.draw(error)
            return error is UsageError ? 2 : 1
        }
    }
}
