extension Desktop {
    /// A program that opens a link in the user's browser, and does not wait for it. It fails if there is no opener.
    package static func opening(_ link: String) -> [String] {
        #if os(macOS)
            ["open", link]
        #else
            [
                "/bin/sh", "-c", #"command -v xdg-open >/dev/null || exit 1; xdg-open "$1" >/dev/null 2>&1 &"#, "sh",
                link,
            ]
        #endif
    }
}
