import PlanModel
import Platform

/// The names that sync tools give to the other version of a file.
enum ConflictCopy {
    /// "Conflict" in the languages of Dropbox and Nextcloud, as far as its start is the same in all its forms.
    private static let words = [
        "conflict", "conflit", "konflik", "motstridig", "modstridende", "bercanggah", "конфликт", "конфлікт", "競合",
        "冲突",
        "衝突", "충돌", "ขัดแย้ง",
    ]

    /// Whether the name says outright that it is a conflict copy: its tag has a date, or is Dayfold's own.
    static func isMarked(_ path: String) -> Bool {
        let name = FilePath.name(of: path).folded
        let tags = name.split(separator: "(", omittingEmptySubsequences: false).dropFirst().map(String.init)
        return name.holds(".sync-conflict-")
            || tags.contains {
                ($0.count(where: \.isNumber) >= 6 || $0.hasPrefix("dayfold's ")) && words.contains(where: $0.holds)
            }
    }

    /// Whether it is a temporary file of the write path.
    static func isTemporary(_ path: String) -> Bool {
        FilePath.name(of: path).hasPrefix(".~") && path.hasSuffix(".tmp")
    }

    /// The file that `path` is a copy of, if `isOriginal` accepts one.
    ///
    /// iCloud's `x 2.md`, OneDrive's `x-LAPTOP.md`, and words and a date in brackets, whatever their language, count too.
    /// A project can have such a name of its own, so there the caller needs more evidence.
    static func original(of path: String, isOriginal: (String) -> Bool) -> String? {
        let (stem, suffix) = FilePath.splitSuffix(path)
        let cuts = stem.indices.suffix(FilePath.name(of: stem).count).filter { " .-".contains(stem[$0]) }
        // Tags stack, so the first one ends the name. Any name is a project's, so no part of a tag may stay.
        if let cut = cuts.first(where: { isTag(stem[$0...].dropFirst()) }) {
            let plain = String(stem[..<cut]) + suffix
            return isOriginal(plain) ? plain : original(of: plain, isOriginal: isOriginal)
        }
        return cuts.filter { cut in
            let tag = stem[cut...].dropFirst()
            let isCounter = stem[cut] == " " && Int(tag.filter { !"()".contains($0) }).map((1...99).contains) == true
            let isDevice = stem[cut] == "-" && tag.contains(where: \.isUppercase) && !tag.contains(where: \.isLowercase)
            return isCounter || isDevice
        }.map { String(stem[..<$0]) + suffix }.last(where: isOriginal)
    }

    /// Whether the rest of a name starts with a sync tool's tag. A device's name in it may have brackets of its own.
    private static func isTag(_ rest: Substring) -> Bool {
        guard rest.first == "(" else { return rest.hasPrefix("sync-conflict-") }
        var depth = 0
        let tag = rest.prefix { character in
            depth += character == "(" ? 1 : character == ")" ? -1 : 0
            return depth > 0
        }
        return isMarked(String(tag)) || isDated(tag)
    }

    private static func isDated(_ tag: Substring) -> Bool {
        tag.contains(where: \.isLetter)
            && tag.split { !$0.isNumber && $0 != "-" }.contains { DayFile.standard.day(of: $0 + ".md") != nil }
    }
}
