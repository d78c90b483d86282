extension Command {
    static let syncCommands: [Command] = [.merge]
}
