import DayfoldModel

/// The lines below a headline, sorted into dates and logs, properties, and notes.
struct OrgBody {
    /// The properties that have a meaning here. Others become notes.
    private static let knownProperties = ["id", "style", "effort", "category"]
    /// Org's own bookkeeping, and settings for its views.
    private static let ignoredProperties = ["last_repeat", "cookie_data", "logging", "visibility", "repeat_to_state"]

    private(set) var metadata: OrgMetadata
    /// The names are in lower case.
    private(set) var properties: [String: String] = [:]
    private(set) var notes: [String] = []

    init(metadata: OrgMetadata) { self.metadata = metadata }

    mutating func read(_ lines: [String]) {
        let margin = lines.filter { !$0.trimmed.isEmpty }.map { $0.prefix(while: \.isWhitespace).count }.min() ?? 0
        var isInBlock = false
        var isInProperties = false
        for line in lines {
            let text = line.trimmed
            let keyword = text.prefix(12).lowercased()
            if keyword.hasPrefix("#+begin_") || keyword.hasPrefix("#+end_") {
                isInBlock = keyword.hasPrefix("#+begin_")
            }
            if !isInBlock, keyword == ":properties:" || keyword == ":end:" { isInProperties = keyword != ":end:" }
            if isInBlock {
                notes.append(String(line.dropFirst(margin)))
            } else if !metadata.read(text), !isInProperties || !readProperty(text) {
                notes.append(Self.markdown(String(line.dropFirst(margin))))
            }
        }
    }

    /// Reads a line such as `:Effort: 0:30`. Returns false if it is no property.
    private mutating func readProperty(_ line: String) -> Bool {
        guard let first = line.words.first, first.count > 2, first.hasPrefix(":"), first.hasSuffix(":") else {
            return false
        }
        let name = String(first.dropFirst().dropLast())
        let value = String(line.dropFirst(first.count)).trimmed
        if Self.knownProperties.contains(name.folded) {
            properties[name.folded] = value.isEmpty ? nil : value
        } else if !Self.ignoredProperties.contains(name.folded) {
            notes.append("\(name): \(value)")
        }
        return true
    }

    /// In org, `[-]` marks an item that is partly done, where in Markdown it would be dropped.
    private static func markdown(_ line: String) -> String {
        let indent = line.prefix(while: \.isWhitespace)
        let rest = line.dropFirst(indent.count)
        return rest.hasPrefix("- [-] ") ? indent + "- [/] " + rest.dropFirst(6) : line
    }
}
