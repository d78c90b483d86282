import DayfoldLanguage
import DayfoldModel
import DayfoldSupport

/// Parses a document's nodes into typed values. An invalid value yields a diagnostic and nil, and affects no other.
struct YAMLReader {
    private let text: TextFile
    let dateOrder: DateOrder?
    private(set) var diagnostics: [RawDiagnostic] = []

    /// The values of a map, for looking up by key in any letter case and with any punctuation.
    struct Keys {
        /// The map itself.
        let node: YAMLNode
        fileprivate var values: [String: YAMLNode]

        /// A key with an empty value counts as missing.
        subscript(key: String) -> YAMLNode? {
            get { values[key.lookupKey].flatMap { $0.isEmpty ? nil : $0 } }
            set { values[key.lookupKey] = newValue }
        }
    }

    init(_ document: YAMLDocument, dateOrder: DateOrder? = nil) {
        text = document.text
        self.dateOrder = dateOrder
    }

    mutating func report(_ node: YAMLNode, _ reason: PlanError, severity: Diagnostic.Severity = .error) {
        diagnostics.append(RawDiagnostic(span: node.span, severity: severity, reason: reason))
    }

    /// Returns the items of a file that must be a list. The diagnostic for any other file shows `example`.
    mutating func items(of root: YAMLNode?, example: String, limit: Int = SizeLimits.yamlItems) -> [YAMLNode] {
        if let root, root.items == nil {
            report(
                root, PlanError("this file must be a list", help: "start each entry with a dash, like \"\(example)\""))
        }
        return truncate(root?.items ?? [], to: limit, reportingAt: \.self)
    }

    /// Returns the entries of a map whose keys the user chooses, without empty ones. Of duplicate keys, the last
    /// applies. `message` and `example` make up the diagnostic for a node that is not a map.
    mutating func entries(of node: YAMLNode?, message: String, example: String) -> [YAMLNode.Entry] {
        if let node, node.entries == nil { report(node, PlanError(message, help: "write each like \"\(example)\"")) }
        var seen: Set<String> = []
        let lastFirst = (node?.effectiveEntries ?? []).reversed().filter {
            seen.insert($0.name).inserted && !$0.value.isEmpty
        }
        return truncate(lastFirst.reversed(), to: SizeLimits.yamlNames, reportingAt: \.key)
    }

    private mutating func truncate<Element>(
        _ elements: [Element], to limit: Int, reportingAt node: (Element) -> YAMLNode
    )
        -> [Element]
    {
        guard elements.count > limit else { return elements }
        let reason = PlanError(
            "after \(limit) entries, the rest are kept but not read", help: "remove some that are no longer needed")
        report(node(elements[limit]), reason)
        return Array(elements.prefix(limit))
    }

    /// Indexes a map whose keys the format defines. An unknown key gets a warning only if it looks like a typo for one
    /// of `known`.
    mutating func keys(of node: YAMLNode?, known: [String]) -> Keys? {
        guard let node else { return nil }
        guard let entries = node.effectiveEntries else {
            let help = "write it like \"\(known.first ?? "key"): ...\""
            report(node, PlanError("keys and values are needed here", help: help))
            return nil
        }
        let knownNames = Set(known.map(\.lookupKey))
        var values: [String: YAMLNode] = [:]
        for entry in entries {
            let name = entry.fieldName
            let isFirst = values.updateValue(entry.value, forKey: name) == nil
            if isFirst, !knownNames.contains(name), let key = entry.key.scalar,
                let intended = key.closestMatch(in: known)
            {
                let reason = PlanError(
                    "\(key.quoted) is not a key that is read", help: "did you mean \(intended.quoted)?")
                report(entry.key, reason, severity: .warning)
            }
        }
        return Keys(node: node, values: values)
    }

    /// Passes a scalar to `parser` as one line, and reports any error. A missing or null node silently gives nil.
    mutating func parse<Value>(_ node: YAMLNode?, with parser: (String) throws -> Value) -> Value? {
        guard let node, !node.isNull else { return nil }
        do {
            guard let text = node.scalar else {
                throw PlanError("one value is needed here", help: "put quotes around text that starts with a bracket")
            }
            return try parser(text.oneLine)
        } catch {
            if let reason = error as? PlanError { report(node, reason) }
            return nil
        }
    }

    /// Returns the items of a list. A single value counts as a list of one.
    static func listItems(of node: YAMLNode?) -> [YAMLNode] {
        guard let node else { return [] }
        return node.items ?? [node]
    }

    /// Parses each item of a list, and leaves out the invalid ones.
    mutating func parseList<Value>(_ node: YAMLNode?, with parser: (String) throws -> Value) -> [Value] {
        Self.listItems(of: node).compactMap { parse($0, with: parser) }
    }

    /// Parses the required title or name of `item`. Any scalar is taken as text, even `null`.
    mutating func parseTitle(_ node: YAMLNode?, of item: YAMLNode, key: String) -> String? {
        guard let node, let title = node.scalar?.oneLine, !title.isEmpty else {
            let help = "add \"\(key): ...\", in quotes if it starts with a sign"
            report(node ?? item, PlanError("this entry has no \(key)", help: help))
            return nil
        }
        warnIfTruncatedByComment(node, key: key)
        return title
    }

    private mutating func warnIfTruncatedByComment(_ node: YAMLNode, key: String) {
        let end = node.span.upperBound
        var rest = ByteScanner(text.utf8, end..<max(end, text.lines[text.lineIndex(at: end)].upperBound))
        guard node.style == .plain, rest.takeSpace(), rest.take("#"), !rest.isAtWordEnd else { return }
        let reason = PlanError(
            "this \(key) is cut short: in YAML, \" #\" starts a comment",
            help: "put quotes around the whole \(key), or a space after the # of a comment")
        diagnostics.append(.warning(rest.index - 1..<rest.end, reason))
    }
}
