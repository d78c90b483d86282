import DayfoldSupport
import Libc

extension ProcessEnvironment {
    /// Creates an environment that starts real programs.
    package init(
        variable: @escaping @Sendable (String) -> String?, workingFolder: String, standardOutput: Stream,
        standardError: Stream
    ) {
        self.init(
            variable: variable, workingFolder: workingFolder, standardOutput: standardOutput,
            standardError: standardError, run: { arguments throws(SystemError) in try Subprocess.run(arguments) },
            capture: Subprocess.capture)
    }

    /// Returns the real environment of this process.
    package static func forCurrentProcess() -> ProcessEnvironment {
        var environment = ProcessEnvironment(
            variable: { getenv($0).map { String(cString: $0) } }, workingFolder: LocalFiles().resolve("."),
            standardOutput: Stream(descriptor: STDOUT_FILENO), standardError: Stream(descriptor: STDERR_FILENO))
        if isatty(STDIN_FILENO) != 0 {
            environment.readTerminalLine = { readLine() }
            environment.readTerminalKey = {
                UInt8(exactly: dayfold_read_key(STDIN_FILENO)).map { Character(Unicode.Scalar($0)) }
            }
        }
        if isatty(STDIN_FILENO) != 0, isatty(STDOUT_FILENO) != 0 {
            environment.takeOverTerminal = { try CursesTerminal() }
        }
        environment.readInput = { readAvailableBytes(from: STDIN_FILENO) }
        return environment
    }

    /// Makes a closed pipe or a file size limit fail a write, instead of killing the process.
    package static func ignoreWriteSignals() {
        signal(SIGPIPE, SIG_IGN)
        signal(SIGXFSZ, SIG_IGN)
    }

    /// The value of `HOME`. Where that is unset, as it can be under cron, the user database supplies the folder.
    package var homeFolder: String? {
        nonEmptyVariable("HOME") ?? getpwuid(getuid())?.pointee.pw_dir.map { String(cString: $0) }
    }

    package static func exit(_ code: Int) -> Never {
        Libc.exit(Int32(code))
    }
}

extension ProcessEnvironment.CapturedOutput {
    /// Whether a signal ended the program. As in a shell, the code is then 128 plus the signal's number.
    package var wasKilled: Bool { (129...192).contains(exitCode) }
    /// Whether Ctrl-C ended the program.
    package var wasInterrupted: Bool { exitCode == 128 + Int(SIGINT) }
    /// Whether the program crashed with SIGBUS, as it does when a file that it has mapped into memory is truncated.
    var hadBusError: Bool { exitCode == 128 + Int(SIGBUS) }
}

extension ProcessEnvironment.Stream {
    private static let defaultColumns = 80

    fileprivate init(descriptor: Int32) {
        let width = Int(dayfold_columns(descriptor))
        let columns = width > 0 ? width : Self.defaultColumns
        let rows = Int(dayfold_rows(descriptor))
        self.init(columns: isatty(descriptor) != 0 ? columns : nil, rows: rows > 0 ? rows : nil) { text in
            // A reader that closes the pipe early, as `head` does, is not an error.
            writeAll(Array(text.utf8), to: descriptor) || errno == EPIPE
        }
    }
}

func readAvailableBytes(from descriptor: Int32) -> [UInt8] {
    [UInt8](unsafeUninitializedCapacity: 64 << 10) { buffer, count in
        repeat { count = read(descriptor, buffer.baseAddress, buffer.count) } while count < 0 && errno == EINTR
        count = max(count, 0)
    }
}
