import DayfoldCLI
import DayfoldLSP
import DayfoldMCP
import DayfoldSupport
import DayfoldSystem
import DayfoldWeb

ProcessEnvironment.ignoreWriteSignals()
let environment = ProcessEnvironment.forCurrentProcess()
// Without /proc, Swift finds no arguments at all, and every command would be mistaken for `today`.
guard !CommandLine.arguments.isEmpty else {
    _ = environment.standardError.write("error: the command line cannot be read\nhelp: mount /proc\n")
    ProcessEnvironment.exit(1)
}
let program = CommandLineProgram(
    environment: environment,
    frontEnds: ["serve": WebServer.run, "lsp": LanguageServerSession.run, "mcp": MCPServer.run])
ProcessEnvironment.exit(program.run(Array(CommandLine.arguments.dropFirst())) { ProcessEnvironment.exit($0) })
