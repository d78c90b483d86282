import PlanModel
import Platform

/// The names that sync tools give to the other version of a file.
enum ConflictCopy {
    /// "Conflict" in the languages of Dropbox and Nextcloud, as far as its start is the same in all its forms.
    private static let words = ["conflict", "conflit", "konflikt", "конфликт", "конфлікт", "競合", "冲突", "衝突", "충돌"]

    /// Whether the name says outright that it is a conflict copy.
    static func isMarked(_ path: String) -> Bool {
        let name = FilePath.name(of: path).folded
        let tags = name.split(separator: "(", omittingEmptySubsequences: false).dropFirst().map(String.init)
        return name.holds(".sync-conflict-")
            || tags.contains { $0.contains(where: \.isNumber) && words.contains(where: $0.holds) }
    }

    /// The file that `path` is a copy of, if `isOriginal` accepts one.
    ///
    /// iCloud's `x 2.md` and OneDrive's `x-LAPTOP.md` count too, so `path` must not be a file of the plan itself.
    static func original(of path: String, isOriginal: (String) -> Bool) -> String? {
        let (stem, suffix) = FilePath.splitSuffix(path)
        let isMarked = isMarked(path)
        for cut in stem.indices.suffix(FilePath.name(of: stem).count) where " .-".contains(stem[cut]) {
            let tag = stem[cut...].dropFirst()
            let isTag = isMarked && (tag.first == "(" || tag.hasPrefix("sync-conflict-"))
            let isCounter = stem[cut] == " " && Int(tag.filter { !"()".contains($0) }) != nil
            let isDevice = stem[cut] == "-" && tag.contains(where: \.isUppercase) && !tag.contains(where: \.isLowercase)
            if isTag || isCounter || isDevice, isOriginal(stem[..<cut] + suffix) { return stem[..<cut] + suffix }
        }
        return nil
    }
}
