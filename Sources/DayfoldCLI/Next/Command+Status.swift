import DayfoldKit
import DayfoldModel
import DayfoldSupport

private enum StatusBar: String, Keyword {
    case tmux, waybar

    static let noun = "status bar"
}

extension Command {
    private static let statusBar = Option(
        "format", "BAR", help: "tmux, for one line with # escaped; or waybar, for its one line of JSON")

    static let status = Command(
        name: "status", area: .see, operands: ["[SIZE]"],
        summary: "Print the day in brief, for a prompt or a status bar",
        details: "SIZE is small (counts, the default), medium (the next three) or large (the day). "
            + "Small holds no text of yours, so it is safe in any prompt. It prints no warnings.",
        options: [statusBar], examples: ["status", "status medium --format tmux", "status large"]
    ) { invocation in
        let size = try invocation.arguments.operand(0).map(StatusWidget.Size.parse) ?? .small
        let bar = try invocation.arguments[statusBar].map(StatusBar.parse)
        let widget = StatusWidget(try invocation.service().read())
        return CommandOutput(json: { widget.summary.json }) { canvas in
            switch bar {
            case nil: for line in widget.lines(size) { canvas.unwrappedLine(line) }
            case .tmux: canvas.verbatim(widget.singleLine(size).escaping(["#": "##"]))
            case .waybar: canvas.verbatim(widget.waybarLine(size))
            }
        }
    }
}
