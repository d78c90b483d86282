import CTerminal
import DayfoldSupport
import Libc

/// The process's own terminal. ncursesw sets its modes and decodes its keys.
package final class CursesTerminal: FullScreenTerminal {
    private static let endOfPaste = Array("\u{1B}[201~".utf8)
    private static let maxPastedBytes = 64 << 10
    private static let maxPauseInPasteMilliseconds: Int32 = 30_000
    private static let keys: [dayfold_input: TerminalKey] = [
        .up: .up, .down: .down, .left: .left, .right: .right,
        .home: .home, .end_key: .end, .page_up: .pageUp,
        .page_down: .pageDown, .delete: .delete, .back_tab: .backTab,
    ]

    package init() throws(LibraryError) {
        if let package = dayfold_terminal_load() {
            throw .notInstalled(name: "ncursesw", package: String(cString: package))
        }
        guard dayfold_terminal_enter() != 0 else { throw .failed("TERM names no terminal that can fill the screen") }
    }

    package var size: (columns: Int, rows: Int) {
        let columns = Int(dayfold_columns(STDOUT_FILENO))
        let rows = Int(dayfold_rows(STDOUT_FILENO))
        return columns > 0 && rows > 0 ? (columns, rows) : (80, 24)
    }

    package func write(_ text: String) { _ = writeAll(Array(text.utf8), to: STDOUT_FILENO) }
    package func leave() { dayfold_terminal_leave() }
    package func enter() { dayfold_terminal_enter() }
    package func stopProcess() { kill(0, SIGTSTP) }

    package func nextEvent(within milliseconds: Int) -> TerminalEvent? {
        var row: Int32 = 0
        var column: Int32 = 0
        let code = dayfold_terminal_read(Int32(milliseconds), &row, &column)
        if let byte = UInt8(exactly: code) { return key(startingWith: byte).map(TerminalEvent.key) }
        guard let input = dayfold_input(rawValue: code) else { return nil }
        return switch input {
        case .resize: .resize
        case .suspend: .suspend
        case .end: .end
        case .paste: .paste(readPastedText())
        case .click: .click(row: Int(row), column: Int(column))
        case .wheel_up: .scroll(steps: -1)
        case .wheel_down: .scroll(steps: 1)
        default: Self.keys[input].map(TerminalEvent.key)
        }
    }

    /// Text is always read as UTF-8, whatever the locale says.
    private func key(startingWith first: UInt8) -> TerminalKey? {
        switch first {
        case 8, 127: return .backspace
        case 9: return .tab
        case 10, 13: return .enter
        case 27: return .escape
        case 1...26: return .control(Unicode.Scalar(first + 96))
        default:
            var bytes = [first]
            var unused: (row: Int32, column: Int32) = (0, 0)
            while bytes.count < (~first).leadingZeroBitCount,
                let byte = UInt8(exactly: dayfold_terminal_read(50, &unused.row, &unused.column))
            {
                bytes.append(byte)
            }
            return String(validating: bytes, as: UTF8.self)?.unicodeScalars.first.map(TerminalKey.character)
        }
    }

    /// Whatever follows the end mark without a pause is text too, so a mark within the text cannot turn the rest into keys.
    /// If no mark comes, Ctrl-C ends the paste. Text past the limit is dropped, and what is kept is too long for any field.
    private func readPastedText() -> String {
        var bytes: [UInt8] = []
        var recent: [UInt8] = []
        var hasEnded = false
        while hasInput(within: hasEnded ? 10 : Self.maxPauseInPasteMilliseconds) {
            let more = readAvailableBytes(from: STDIN_FILENO)
            if more.isEmpty || more == [3] { break }
            if bytes.count < Self.maxPastedBytes { bytes += more }
            recent = recent.suffix(Self.endOfPaste.count - 1) + more
            hasEnded = hasEnded || recent.indices.contains { recent[$0...].starts(with: Self.endOfPaste) }
        }
        var text: [UInt8] = []
        for byte in bytes {
            text.append(byte)
            if text.suffix(Self.endOfPaste.count).elementsEqual(Self.endOfPaste) {
                text.removeLast(Self.endOfPaste.count)
            }
        }
        return String(decoding: text, as: UTF8.self)
    }

    private func hasInput(within milliseconds: Int32) -> Bool {
        var input = pollfd(fd: STDIN_FILENO, events: Int16(POLLIN), revents: 0)
        var count: Int32
        repeat { count = poll(&input, 1, milliseconds) } while count < 0 && errno == EINTR
        return count > 0
    }
}
