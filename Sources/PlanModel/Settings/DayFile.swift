/// The pattern that names each day's file, such as `days/%Y/%Y-%m-%d.md`.
package struct DayFile: Equatable, Sendable {
    package let pattern: String

    package static let standard = DayFile(pattern: "days/%Y/%Y-%m-%d.md")

    package static func read(_ text: String) throws(Refusal) -> DayFile {
        let parts = text.split(separator: "/", omittingEmptySubsequences: false).filter { $0 != "." }
        guard !parts.contains(""), !parts.contains(where: { $0.first == "." }), text.first != "~" else {
            throw Refusal(
                "day_file must stay inside the plan folder, and out of hidden folders",
                help: "move dayfold.yaml above your notes, or put a symbolic link to them in the plan")
        }
        let file = DayFile(pattern: parts.joined(separator: "/"))
        guard text.folded.hasSuffix(".md"), !file.path(of: .sample).contains("%"),
            file.match(file.pattern, file.path(of: .sample)) == .sample
        else {
            throw Refusal(
                "\(text.quoted) does not name one Markdown file for each day",
                help: "use %Y, %m and %d, and end with .md, like \(standard.pattern)")
        }
        return file
    }

    private init(pattern: String) {
        self.pattern = pattern
        folder = pattern.split(separator: "/").prefix { !$0.contains("%") }.joined(separator: "/")
    }

    /// The folder that holds all days. Empty for the plan folder itself.
    package let folder: String

    /// How many folders deep the pattern goes.
    package var depth: Int { pattern.count { $0 == "/" } }

    package func path(of day: Day) -> String { day.formatted(pattern) }

    /// The day of a file under `folder`: by the pattern, or by the name `YYYY-MM-DD.md` at any depth.
    package func day(of path: String) -> Day? {
        let name = path.utf8.split(separator: UInt8(ascii: "/")).last.map { String(Substring($0)) } ?? ""
        return match("%Y-%m-%d.md", name) ?? match(pattern, path)
    }

    private func match(_ pattern: String, _ path: String) -> Day? {
        var cursor = Cursor(path)
        var numbers: [UInt8: Int] = [:]
        var letters = pattern.utf8.makeIterator()
        while let byte = letters.next() {
            guard byte == UInt8(ascii: "%"), let letter = letters.next() else {
                guard cursor.next?.lowercased == byte.lowercased else { return nil }
                cursor.index += 1
                continue
            }
            if letter.isOne(of: "BbAa") {
                let month = Month.number(of: cursor.takeLetters())
                if letter.isOne(of: "Bb") { numbers[UInt8(ascii: "m")] = month }
                continue
            }
            let width = letter.isOne(of: "Y") ? 4 : 2
            var digits = Cursor(cursor.bytes, cursor.index..<min(cursor.end, cursor.index + width))
            guard let number = digits.takeNumber(digits: (letter.isOne(of: "e") ? 1 : width)...width) else {
                return nil
            }
            numbers[letter.isOne(of: "e") ? UInt8(ascii: "d") : letter] = number
            cursor.index = digits.index
        }
        guard cursor.isAtEnd, let year = numbers[UInt8(ascii: "Y")], let month = numbers[UInt8(ascii: "m")],
            let day = numbers[UInt8(ascii: "d")]
        else { return nil }
        return Day(year: year, month: month, day: day)
    }
}
