import Platform
import Terminal

Host.exit(Program(host: .process()).run(Array(CommandLine.arguments.dropFirst())))
