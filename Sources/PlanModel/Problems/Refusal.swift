/// Why something was not done or could not be read, and what to do about it.
package struct Refusal: Error, Equatable, Sendable {
    package let message: String
    package let help: String
    /// The same advice for someone who has no command line, where `help` names a command or an option.
    package let plainHelp: String?

    package init(_ message: String, help: String, plainly plainHelp: String? = nil) {
        self.message = message
        self.help = help
        self.plainHelp = plainHelp
    }

    /// `name` is the zone's, or that of something in it.
    package static func unknownZone(_ name: String) -> Refusal {
        Refusal("\(name) names a time zone that this machine does not know", help: "use a name such as Europe/Berlin")
    }
}
