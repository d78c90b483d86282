import DayfoldLanguage
import DayfoldModel

/// Renames a tag or a project in the YAML files. Each method edits only the values that name it.
extension YAMLDocument {
    /// Rewrites the categories, hours, saved filters, phrases and templates of dayfold.yaml.
    package func applying(toSettings rename: Rename) throws -> YAMLDocument {
        var document = try renamingKeys(under: "hours", rename)
        if rename.kind == .tag { document = try document.renamingKeys(under: "categories", rename) }
        for path in paths(ofEntriesAt: [.key("filters")]) {
            document = try document.rewritingTexts(at: path, with: rename.applied(toFilter:))
        }
        for path in paths(ofEntriesAt: [.key("phrases")]) {
            document = try document.rewritingTexts(at: path, with: rename.applied(toQuickAdd:))
        }
        for template in paths(ofEntriesAt: [.key("templates")]) {
            document = try document.rewritingTexts(at: template, with: rename.applied(toQuickAdd:))
            document = try document.renamingTags(rename, ofItemsAt: template)
        }
        return document
    }

    /// Rewrites the `tags` of routines.yaml.
    package func applying(toRoutines rename: Rename) throws -> YAMLDocument {
        try renamingTags(rename, ofItemsAt: [])
    }

    /// Rewrites each `category` of habits.yaml.
    package func applying(toHabits rename: Rename) throws -> YAMLDocument {
        guard rename.kind == .tag else { return self }
        return try paths(ofItemsAt: []).reduce(self) { document, habit in
            try document.rewritingTexts(at: habit + [.key("category")]) { Self.renamingTag($0, with: rename) }
        }
    }

    private func renamingTags(_ rename: Rename, ofItemsAt list: [Step]) throws -> YAMLDocument {
        guard rename.kind == .tag else { return self }
        return try paths(ofItemsAt: list).reduce(self) { document, item in
            try document.rewritingTexts(at: item + [.key("tags")]) { text in
                text.split(separator: ",", omittingEmptySubsequences: false).map { part in
                    part.split(separator: " ", omittingEmptySubsequences: false)
                        .map { Self.renamingTag(String($0), with: rename) }.joined(separator: " ")
                }.joined(separator: ",")
            }
        }
    }

    private static func renamingTag(_ word: String, with rename: Rename) -> String {
        let signs = word.prefix { $0 == "#" }
        return rename.applied(to: String(word.dropFirst(signs.count))).map { signs + $0 } ?? word
    }

    /// If the new name has an entry already, both entries stay as they are.
    private func renamingKeys(under setting: String, _ rename: Rename) throws -> YAMLDocument {
        guard var pairs = value?.pairs, let entries = node(at: [.key(setting)])?.entries,
            setting != "hours" || rename.oldName.folded != WorkingHours.defaultName,
            let position = pairs.lastIndex(where: { $0.name == setting })
        else { return self }
        var splices: [TextFile.Splice] = []
        let renamed = entries.map { entry in
            let key = entry.key.scalar ?? ""
            let newKey = Self.renamingTag(key, with: rename)
            let isTaken = entries.contains { $0.name != entry.name && $0.name == YAMLNode.Entry.name(ofKey: newKey) }
            guard newKey != key, !isTaken else { return YAMLValue.Pair(key, entry.value.value) }
            let written = YAMLValue.text(newKey).serialized(style: entry.key.style, inFlow: true)
            splices.append(TextFile.Splice(range: entry.key.span, bytes: Array(written.utf8)))
            return YAMLValue.Pair(newKey, entry.value.value)
        }
        guard !splices.isEmpty else { return self }
        try requireWritable()
        pairs[position].value = .map(renamed)
        return try verifying(text.applying(splices), hasValue: .map(pairs))
    }

    /// Rewrites the text at `path`, or each text of the list there.
    private func rewritingTexts(at path: [Step], with rewrite: (String) -> String) throws -> YAMLDocument {
        try paths(ofItemsAt: path).reduce(self) { document, path in
            guard let text = node(at: path)?.scalar, rewrite(text) != text else { return document }
            return try document.setting(path, to: .text(rewrite(text)))
        }
    }

    /// Returns the path of each item of a list. A single value counts as a list of one.
    private func paths(ofItemsAt path: [Step]) -> [[Step]] {
        node(at: path)?.items?.indices.map { path + [.item($0)] } ?? [path]
    }

    private func paths(ofEntriesAt path: [Step]) -> [[Step]] {
        let entries = (node(at: path)?.effectiveEntries ?? []).removingDuplicates(by: \.name)
        return entries.map { path + [.key($0.key.scalar ?? "")] }
    }
}
