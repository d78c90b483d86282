import CMarkGFM
import DayfoldKit
import DayfoldModel
import DayfoldSupport

private let cmark = dayfold_require_cmark()

/// Renders Markdown notes. cmark-gfm only parses them. The markup is built with `HTML`, which escapes any tags in them.
enum Notes {
    private typealias Node = OpaquePointer

    /// Notes with quotes or lists that are nested deeper than this are shown as plain text.
    private static let maxDepth = 24

    private static let registerExtensions: Void = cmark.cmark_gfm_core_extensions_ensure_registered()

    /// The library's file is named after its exact version, so a server loads it before an upgrade can remove it.
    static func loadLibrary() { _ = registerExtensions }

    static func html(_ lines: [String]) -> HTML {
        loadLibrary()
        guard !lines.isEmpty, let parser = cmark.cmark_parser_new(CMARK_OPT_VALIDATE_UTF8) else { return "" }
        defer { cmark.cmark_parser_free(parser) }
        for name in ["table", "strikethrough", "autolink"] {
            if let syntax = cmark.cmark_find_syntax_extension(name) {
                _ = cmark.cmark_parser_attach_syntax_extension(parser, syntax)
            }
        }
        let text = lines.joined(separator: "\n")
        cmark.cmark_parser_feed(parser, text, text.utf8.count)
        guard let root = cmark.cmark_parser_finish(parser) else { return "" }
        defer { cmark.cmark_node_free(root) }
        guard let markup = render(root, depth: 0) else { return #"<pre class="notes">\#(text)</pre>"# }
        return #"<div class="notes" dir="auto">\#(markup)</div>"#
    }

    /// Returns nil if the node is nested too deeply.
    private static func render(_ node: Node, depth: Int) -> HTML? {
        guard depth < maxDepth else { return nil }
        var inner: HTML = ""
        var nextChild = cmark.cmark_node_first_child(node)
        while let child = nextChild {
            guard let markup = render(child, depth: depth + 1) else { return nil }
            inner += markup
            nextChild = cmark.cmark_node_next(child)
        }
        let literal = string(cmark.cmark_node_get_literal(node))
        return switch string(cmark.cmark_node_get_type_string(node)) {
        case "paragraph": "<p>\(inner)</p>"
        case "heading": "<p><strong>\(inner)</strong></p>"
        case "block_quote": "<blockquote>\(inner)</blockquote>"
        case "list" where cmark.cmark_node_get_list_type(node) == CMARK_ORDERED_LIST:
            #"<ol start="\#(Int(cmark.cmark_node_get_list_start(node)))">\#(inner)</ol>"#
        case "list": "<ul>\(inner)</ul>"
        case "item": "<li>\(inner)</li>"
        case "code_block", "html_block": "<pre>\(literal)</pre>"
        case "code": "<code>\(literal)</code>"
        case "thematic_break": "<hr>"
        case "softbreak", "linebreak": "<br>"
        case "emph": "<em>\(inner)</em>"
        case "strong": "<strong>\(inner)</strong>"
        case "strikethrough": "<del>\(inner)</del>"
        case "table": "<table>\(inner)</table>"
        case "table_header", "table_row": "<tr>\(inner)</tr>"
        case "table_cell"
        where string(cmark.cmark_node_get_type_string(cmark.cmark_node_parent(node))) == "table_header":
            "<th>\(inner)</th>"
        case "table_cell": "<td>\(inner)</td>"
        case "link", "image": link(to: string(cmark.cmark_node_get_url(node)), inner)
        default: "\(literal)\(inner)"
        }
    }

    /// Links only to web pages, mail addresses and attachments. The only images that are loaded are attached ones.
    private static func link(to target: String, _ inner: HTML) -> HTML {
        let label: HTML = inner.isEmpty ? "\(target)" : inner
        if ["http://", "https://", "mailto:"].contains(where: target.folded.hasPrefix) {
            return #"<a href="\#(target)" target="_blank" rel="noopener noreferrer">\#(label)</a>"#
        }
        let parts = String(percentEncoded: target.utf8).split(separator: "/").drop { $0 == ".." || $0 == "." }
        guard parts.first == "attachments", parts.count > 1, !parts.contains("..") else { return label }
        let path = parts.map { "/" + String($0).percentEncoded }.joined()
        let image: HTML = Response.imageType(of: path) != nil ? #"<img src="\#(path)" alt="" loading="lazy">"# : ""
        return #"<a href="\#(path)" target="_blank">\#(image)\#(label)</a>"#
    }

    private static func string(_ text: UnsafePointer<CChar>?) -> String { text.map { String(cString: $0) } ?? "" }
}
