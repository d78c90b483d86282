import LanguageServer
import Platform
import Terminal
import Web

let host = Host.process()
// Without /proc, Swift finds no arguments at all, and every command would be taken for `today`.
guard !CommandLine.arguments.isEmpty else {
    _ = host.errors.write("error: the command line cannot be read\nhelp: mount /proc\n")
    Host.exit(1)
}
let program = Program(host: host, frontEnds: ["serve": WebServer.run, "lsp": Session.run])
Host.exit(program.run(Array(CommandLine.arguments.dropFirst())))
