import LanguageServer
import Platform
import Terminal
import Web

let program = Program(host: .process(), frontEnds: ["serve": WebServer.run, "lsp": Session.run])
Host.exit(program.run(Array(CommandLine.arguments.dropFirst())))
