/// The rules for what people name things in commands.
package enum Names {
    /// In characters as people count them.
    package static let longestTitle = 200

    /// `what` is a noun such as "title".
    package static func title(_ typed: String, as what: String = "title") throws(Refusal) -> String {
        let title = typed.oneLine
        guard !title.allSatisfy(\.isWhitespace) else {
            throw Refusal("a \(what) cannot be empty", help: "give it a few words")
        }
        guard title.count <= longestTitle else {
            throw Refusal(
                "a \(what) has at most \(longestTitle) characters, and this one has \(title.count)",
                help: "shorten it; a task's notes can hold the rest")
        }
        return title
    }

    /// The name of a phrase, a filter or a template. It is a key in the settings, where only letters and digits count.
    package static func label(_ typed: String, as what: String) throws(Refusal) -> String {
        let name = try title(typed, as: what)
        guard !name.bare.isEmpty else { throw Refusal("a \(what) needs a letter or a digit", help: "give it a word") }
        return name
    }

    /// Letters, digits, emoji, `_`, `-` and `/`, and not digits alone.
    package static func isTag(_ name: ArraySlice<UInt8>) -> Bool {
        name.allSatisfy { $0.isLetter || $0.isDigit || $0 >= 0x80 || $0.isOne(of: "_-/") }
            && name.contains { $0.isLetter || $0 >= 0x80 }
    }

    /// With or without its `#`.
    package static func tag(_ typed: String) throws(Refusal) -> String {
        let name = String(typed.oneLine.drop { $0 == "#" })
        guard isTag(ArraySlice(name.utf8)) else {
            throw Refusal(
                "\(typed.quoted) is not a tag",
                help: "a tag is one word, of letters, digits, _, - and /, with at least one letter")
        }
        return name
    }

    /// A project's name is its file's path under projects/, so it must not lead anywhere else.
    package static func project(_ typed: String) throws(Refusal) -> String {
        let name = try title(typed, as: "project's name")
        let parts = name.utf8.split(separator: UInt8(ascii: "/"), omittingEmptySubsequences: false)
        guard parts.count <= 8, parts.allSatisfy({ (1...200).contains($0.count) && $0.first != UInt8(ascii: ".") }),
            !name.utf8.contains(where: { $0 < .space || $0.isOne(of: "\\") })
        else {
            throw Refusal(
                "\(typed.quoted) cannot name a project",
                help: "use the name of a file in projects/ without .md, like garden or work/website")
        }
        return name
    }
}
