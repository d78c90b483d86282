extension Command {
    static let exchangeCommands: [Command] = []
}
