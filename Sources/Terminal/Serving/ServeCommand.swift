extension Command {
    static let serveCommands: [Command] = []
}
