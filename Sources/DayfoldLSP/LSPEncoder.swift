import DayfoldKit
import DayfoldModel
import DayfoldSupport

/// Encodes the results of an `EditorWorkspace` as the structures of the Language Server Protocol 3.17.
enum LSPEncoder {
    static let initializeResult = JSON([
        "capabilities": JSON([
            "positionEncoding": "utf-16",
            "textDocumentSync": JSON(["openClose": true, "change": fullTextSync, "save": true]),
            "completionProvider": JSON(["triggerCharacters": ["#", "!", "~", ":"]]), "hoverProvider": true,
            "documentSymbolProvider": true, "inlayHintProvider": true,
            "semanticTokensProvider": JSON(["legend": tokenLegend, "full": true]),
            "codeActionProvider": JSON(["codeActionKinds": [fixKind, rewriteKind]]),
        ]),
        "serverInfo": JSON(["name": "dayfold"]),
    ])

    /// The protocol has no token type for dim text, but that is how most themes draw comments.
    private static let tokenLegend = JSON(["tokenTypes": ["comment"], "tokenModifiers": [String]()])
    private static let fullTextSync = 1
    private static let fixKind = "quickfix"
    private static let rewriteKind = "refactor.rewrite"
    /// The protocol calls these kinds Namespace, Boolean, Event, Number and Key.
    private static let symbolKinds: [OutlineEntry.Kind: Int] = [
        .heading: 3, .task: 17, .event: 24, .habit: 16, .key: 20,
    ]

    static func diagnostic(_ ranged: RangedDiagnostic) -> JSON {
        let reason = ranged.diagnostic.reason
        return JSON([
            "range": json(ranged.range), "severity": ranged.diagnostic.severity == .error ? 1 : 2, "source": "dayfold",
            "message": "\(reason.message)\nhelp: \(reason.remedies.editorText)",
        ])
    }

    /// The contents are plain text, so that an editor never renders a title as markup.
    static func hover(_ lines: [String]) -> JSON {
        lines.isEmpty ? .null : JSON(["contents": JSON(["kind": "plaintext", "value": lines.joined(separator: "\n")])])
    }

    /// The list depends on the text typed so far, so it is marked incomplete, which makes the editor ask again.
    static func completions(_ completions: [EditorCompletion]) -> JSON {
        let items = completions.enumerated().map { rank, completion in
            JSON([
                "label": completion.label, "detail": completion.detail, "sortText": rank.padded(to: 6),
                "filterText": completion.filterText, "textEdit": json(completion.edit),
            ])
        }
        return JSON(["isIncomplete": true, "items": items])
    }

    static func hint(_ hint: EditorHint) -> JSON {
        JSON(["position": json(hint.position), "label": hint.label, "paddingLeft": true])
    }

    static func symbol(_ entry: OutlineEntry) -> JSON {
        JSON([
            "name": entry.name, "detail": entry.detail, "kind": symbolKinds[entry.kind], "range": json(entry.range),
            "selectionRange": json(entry.range.lowerBound..<entry.range.lowerBound),
            "children": entry.children.map(symbol),
        ])
    }

    /// Each token is five numbers: its line and its start, both relative to the previous token, and then its length,
    /// its type and its modifiers.
    static func semanticTokens(dimming ranges: [Range<TextPosition>]) -> JSON {
        var previous = TextPosition(line: 0, utf16Offset: 0)
        var data: [Int] = []
        for range in ranges {
            let start = range.lowerBound
            let column = start.utf16Offset - (start.line == previous.line ? previous.utf16Offset : 0)
            data += [start.line - previous.line, column, range.upperBound.utf16Offset - start.utf16Offset, 0, 0]
            previous = start
        }
        return JSON(["data": data])
    }

    static func kind(of action: CodeAction) -> String { action.isFix ? fixKind : rewriteKind }

    static func codeAction(_ action: CodeAction, uri: (_ path: String) -> String) -> JSON {
        JSON(["title": action.title, "kind": kind(of: action), "edit": workspaceEdit(for: action, uri: uri)])
    }

    /// Only `documentChanges` can create a file, and only `changes` is understood by every editor.
    private static func workspaceEdit(for action: CodeAction, uri: (_ path: String) -> String) -> JSON {
        guard action.createsFiles else {
            return JSON(["changes": JSON.object(action.files.map { (uri($0.path), $0.edits.map(json).json) })])
        }
        let steps = action.files.flatMap { file in
            let uri = uri(file.path)
            // Neovim creates no folder if `ignoreIfExists` is set. If the folder is missing, so is the file, and the
            // option is not needed.
            let create = JSON(["kind": "create", "uri": uri, "options": JSON(["ignoreIfExists": !file.needsFolder])])
            let change = JSON(["textDocument": JSON(["uri": uri, "version": nil]), "edits": file.edits.map(json)])
            return file.isNew ? [create, change] : [change]
        }
        return JSON(["documentChanges": steps])
    }

    private static func json(_ edit: TextEdit) -> JSON { JSON(["range": json(edit.range), "newText": edit.text]) }

    private static func json(_ range: Range<TextPosition>) -> JSON {
        JSON(["start": json(range.lowerBound), "end": json(range.upperBound)])
    }

    private static func json(_ position: TextPosition) -> JSON {
        JSON(["line": position.line, "character": position.utf16Offset])
    }
}
