import DayfoldKit

/// A fragment of HTML. Only a literal in the source becomes markup. Every interpolated string is escaped, which makes
/// it safe between tags and inside an attribute's double quotes.
struct HTML: ExpressibleByStringInterpolation {
    struct StringInterpolation: StringInterpolationProtocol {
        fileprivate var text = ""

        init(literalCapacity: Int, interpolationCount: Int) { text.reserveCapacity(literalCapacity) }

        mutating func appendLiteral(_ literal: StaticString) { text += literal.description }
        mutating func appendInterpolation(_ html: HTML) { text += html.text }
        mutating func appendInterpolation(_ number: Int) { text += String(number) }

        mutating func appendInterpolation(_ string: String) { text += string.attributeEscaped }

        mutating func appendInterpolation(if condition: Bool, _ html: @autoclosure () -> HTML) {
            if condition { text += html().text }
        }
    }

    private(set) var text: String

    init(stringLiteral literal: StaticString) { text = literal.description }
    init(stringInterpolation: StringInterpolation) { text = stringInterpolation.text }

    var isEmpty: Bool { text.isEmpty }

    static func += (html: inout HTML, more: HTML) { html.text += more.text }
}

extension Sequence {
    /// Renders each element, and joins the results.
    func html(_ render: (Element) throws -> HTML) rethrows -> HTML { try reduce(into: "") { $0 += try render($1) } }
}

extension Optional {
    /// Renders the value, or nothing for nil.
    func html(_ render: (Wrapped) throws -> HTML) rethrows -> HTML { try map(render) ?? "" }
}

extension DefaultStringInterpolation {
    /// Without this overload, HTML in a plain string would compile, and show as a description of the value.
    @available(*, deprecated, message: "give the literal the type HTML")
    mutating func appendInterpolation(_ html: HTML) { appendLiteral(html.text) }
}
