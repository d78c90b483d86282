/// Everything that a run of Dayfold gets from its process: environment variables, the working folder, the standard
/// streams and a way to start programs. Tests supply their own.
package struct ProcessEnvironment: Sendable {
    /// Runs a program on this terminal and returns its exit code.
    package typealias Run = @Sendable ([String]) throws(SystemError) -> Int
    /// Runs a program and returns its output. The program reads `input`, or this process's standard input if that is
    /// nil. The program can still ask for a password on the terminal.
    package typealias Capture = @Sendable ([String], _ input: [UInt8]?) throws(SystemError) -> CapturedOutput

    /// Looks up an environment variable.
    package var variable: @Sendable (String) -> String?
    package var workingFolder: String
    package var standardOutput: Stream
    package var standardError: Stream
    package var run: Run
    package var capture: Capture
    /// Reads a line that the user types. This property is nil if standard input is not a terminal.
    package var readTerminalLine: (@Sendable () -> String?)?
    /// Waits for one key, which is not echoed, and returns nil for Ctrl-C, Ctrl-D or the end of the input.
    /// This property is nil if standard input is not a terminal.
    package var readTerminalKey: (@Sendable () -> Character?)?
    /// Takes over the whole screen. This property is nil unless standard input and output are both a terminal.
    package var takeOverTerminal: (@Sendable () throws -> any FullScreenTerminal)?
    /// Waits for the next bytes of standard input. The result is empty at the end of the input.
    package var readInput: @Sendable () -> [UInt8] = { [] }

    /// The exit code and the output of a program that has finished.
    package struct CapturedOutput: Sendable {
        package let exitCode: Int
        package let output: [UInt8]
        package let errors: [UInt8]

        package init(exitCode: Int, output: [UInt8], errors: [UInt8]) {
            self.exitCode = exitCode
            self.output = output
            self.errors = errors
        }
    }

    /// Standard output or standard error.
    package struct Stream: Sendable {
        /// The width of the terminal, or nil if the stream is not a terminal.
        package var columns: Int?
        /// The height of the terminal, or nil if it is not known.
        package var rows: Int?
        /// Writes text, and returns whether that succeeded.
        package var write: @Sendable (String) -> Bool

        package init(columns: Int?, rows: Int? = nil, write: @escaping @Sendable (String) -> Bool) {
            self.columns = columns
            self.rows = rows
            self.write = write
        }
    }

    package init(
        variable: @escaping @Sendable (String) -> String?, workingFolder: String, standardOutput: Stream,
        standardError: Stream, run: @escaping Run, capture: @escaping Capture
    ) {
        self.variable = variable
        self.workingFolder = workingFolder
        self.standardOutput = standardOutput
        self.standardError = standardError
        self.run = run
        self.capture = capture
    }

    /// Returns an environment variable, or nil if it is unset or empty.
    package func nonEmptyVariable(_ name: String) -> String? {
        variable(name).flatMap { $0.isEmpty ? nil : $0 }
    }
}
