/// Why something was not done or could not be read, and what to do about it.
package struct Refusal: Error, Equatable, Sendable {
    package let message: String
    package let help: String

    package init(_ message: String, help: String) {
        self.message = message
        self.help = help
    }
}
