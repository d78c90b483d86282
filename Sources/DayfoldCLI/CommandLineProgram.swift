import DayfoldKit
import DayfoldModel
import DayfoldSupport

/// Runs another front end, such as the web server, in this process, and returns its exit code.
/// `options` has the value of each option that was given, by its name. A flag has an empty value.
package typealias FrontEnd = @Sendable (ProcessEnvironment, _ options: [String: String]) throws -> Int

/// The command-line front end. It parses the arguments, runs one command, and prints the output or the error.
package struct CommandLineProgram {
    private let environment: ProcessEnvironment
    private let frontEnds: [String: FrontEnd]

    /// Each key of `frontEnds` is the name of the command that starts that front end.
    package init(environment: ProcessEnvironment, frontEnds: [String: FrontEnd] = [:]) {
        self.environment = environment
        self.frontEnds = frontEnds
    }

    /// Returns the exit code, which is 0 for success, 1 for an error and 2 for wrong usage.
    ///
    /// `didWriteOutput` is called with the exit code while the plan is still in memory. A process can exit there, and so
    /// save the time of freeing the plan.
    package func run(_ commandLine: [String], didWriteOutput: (Int) -> Void = { _ in }) -> Int {
        var errorCanvas = TerminalCanvas(environment.standardError, environment: environment)
        defer { errorCanvas.flush() }
        do {
            let arguments = try Arguments(commandLine)
            if let frontEnd = frontEnds[arguments.command.name] { return try frontEnd(environment, arguments.options) }
            let output = try Invocation(arguments: arguments, environment: environment).run()
            for warning in output.warnings { errorCanvas.warn(warning) }
            try write(output, asJSON: arguments.has(.json))
            errorCanvas.flush()
            withExtendedLifetime(output) { didWriteOutput(output.exitCode) }
            return output.exitCode
        } catch {
            errorCanvas.draw(error)
            return error is UsageError ? 2 : 1
        }
    }

    private func write(_ output: CommandOutput, asJSON: Bool) throws(PlanError) {
        var canvas = TerminalCanvas(environment.standardOutput, environment: environment)
        if asJSON { canvas.verbatim(output.json().text) } else { output.draw(&canvas) }
        guard canvas.flush() else {
            throw PlanError(
                "the reply could not be written", help: "check where the output goes; any change to the plan was made")
        }
    }
}
