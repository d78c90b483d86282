/// How this system shows a notification, opens a link, and finds this program.
package enum Desktop {
    /// The path of the running program, where the system tells it.
    package static var ownPath: String? {
        let path = LocalFiles().resolve("/proc/self/exe")
        return path.hasPrefix("/proc/") ? nil : path
    }
}
