/// How this system shows a notification.
package enum Desktop {
    /// A program with its arguments. The texts are arguments of their own, and no part of a script.
    package static func notifying(title: String, body: String) -> [String] {
        #if os(macOS)
            let script = [
                "on run argv", "display notification (item 2 of argv) with title (item 1 of argv)", "end run",
            ]
            return ["osascript"] + script.flatMap { ["-e", $0] } + ["--", title, body]
        #else
            // A daemon reads the body as markup, and before that, notify-send reads its backslashes as escapes.
            let escapes: [Unicode.Scalar: String] = ["&": "&amp;", "<": "&lt;", ">": "&gt;", "\\": "\\\\"]
            return [
                "notify-send", "--app-name=Dayfold", "--", title,
                body.unicodeScalars.map { escapes[$0] ?? String($0) }.joined(),
            ]
        #endif
    }

    /// The path of the running program, where the system tells it.
    package static var ownPath: String? {
        let path = LocalFiles().resolve("/proc/self/exe")
        return path.hasPrefix("/proc/") ? nil : path
    }
}
