extension Desktop {
    /// A program that shows a notification, with its arguments. The texts are arguments of their own, and no part of a
    /// script. `markup` is the body with its `<`, `>` and `&` escaped.
    package static func notifying(title: String, body: String, markup: String) -> [String] {
        #if os(macOS)
            let script = [
                "on run argv", "display notification (item 2 of argv) with title (item 1 of argv)", "end run",
            ]
            return ["osascript"] + script.flatMap { ["-e", $0] } + ["--", title, body]
        #else
            // A daemon reads the body as markup, and before that, notify-send reads its backslashes as escapes.
            let text = markup.unicodeScalars.map { $0 == "\\" ? "\\\\" : String($0) }.joined()
            return ["notify-send", "--app-name=Dayfold", "--", title, text]
        #endif
    }
}
