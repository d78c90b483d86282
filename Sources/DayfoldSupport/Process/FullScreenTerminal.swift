/// A terminal that a program has taken over. Tests supply their own.
package protocol FullScreenTerminal: AnyObject {
    var size: (columns: Int, rows: Int) { get }

    /// Waits for at most some milliseconds, and returns nil if nothing has happened.
    func nextEvent(within milliseconds: Int) -> TerminalEvent?
    func write(_ text: String)
    /// Gives the terminal back as it was.
    func leave()
    /// Takes the terminal over again, with an empty screen.
    func enter()
    /// Stops the process, as Ctrl-Z does in a shell, and returns when it continues.
    func stopProcess()
}

package enum TerminalEvent: Equatable, Sendable {
    case key(TerminalKey)
    case paste(String)
    /// The row and the column count from 0.
    case click(row: Int, column: Int)
    /// The steps are negative for up.
    case scroll(steps: Int)
    /// The size has changed, or the screen may show something else.
    case resize
    case suspend
    case end
}

package enum TerminalKey: Equatable, Sendable, ExpressibleByUnicodeScalarLiteral {
    case character(Unicode.Scalar)
    /// A lower-case letter with Ctrl.
    case control(Unicode.Scalar)
    case enter, escape, tab, backTab, backspace, delete
    case up, down, left, right, home, end, pageUp, pageDown

    package init(unicodeScalarLiteral scalar: Unicode.Scalar) {
        self = .character(scalar)
    }
}
