import DayfoldModel

/// A fragment of XML. Only a literal in the source becomes markup, and every interpolated string is escaped.
///
/// The prefixes `d` and `c` stand for WebDAV and CalDAV.
struct XML: ExpressibleByStringInterpolation {
    struct StringInterpolation: StringInterpolationProtocol {
        fileprivate var bytes: [UInt8] = []

        init(literalCapacity: Int, interpolationCount: Int) { bytes.reserveCapacity(2 * literalCapacity) }

        mutating func appendLiteral(_ literal: StaticString) { literal.withUTF8Buffer { bytes += $0 } }
        mutating func appendInterpolation(_ xml: XML) { bytes += xml.bytes }

        mutating func appendInterpolation(_ string: String) {
            var string = string
            string.withUTF8 { text in
                bytes.reserveCapacity(bytes.count + text.count + text.count / 4)
                var start = 0
                for index in text.indices {
                    guard let (escape, length) = Self.escape(at: index, in: text) else { continue }
                    bytes += text[start..<index]
                    appendLiteral(escape)
                    start = index + length
                }
                bytes += text[start...]
            }
        }

        /// A parser would drop a carriage return, which iCalendar needs. XML cannot hold the other control characters,
        /// or U+FFFE and U+FFFF, at all.
        private static func escape(at index: Int, in text: UnsafeBufferPointer<UInt8>) -> (StaticString, length: Int)? {
            switch text[index] {
            case UInt8(ascii: "&"): ("&amp;", 1)
            case UInt8(ascii: "<"): ("&lt;", 1)
            case UInt8(ascii: ">"): ("&gt;", 1)
            case UInt8(ascii: "\""): ("&quot;", 1)
            case 0x0D: ("&#13;", 1)
            case 0x09, 0x0A: nil
            case ..<0x20: ("\u{FFFD}", 1)
            case 0xEF where text[index + 1] == 0xBF && text[index + 2] >= 0xBE: ("\u{FFFD}", 3)
            default: nil
            }
        }
    }

    /// XML's own namespace may only be written with its prefix, which needs no declaration.
    private static let prefixes = [
        XMLName.dav("").parts.namespace: "d:", XMLName.caldav("").parts.namespace: "c:",
        "http://www.w3.org/XML/1998/namespace": "xml:",
    ]
    private static let namespaces: XML = #"xmlns:d="DAV:" xmlns:c="urn:ietf:params:xml:ns:caldav""#

    private(set) var bytes: [UInt8]

    init(stringLiteral literal: StaticString) { bytes = literal.withUTF8Buffer { Array($0) } }
    init(stringInterpolation: StringInterpolation) { bytes = stringInterpolation.bytes }

    /// Takes back the `text` of a fragment.
    init(saved text: String) { bytes = Array(text.utf8) }

    var text: String { String(decoding: bytes, as: UTF8.self) }
    var isEmpty: Bool { bytes.isEmpty }

    static func += (xml: inout XML, more: XML) { xml.bytes += more.bytes }

    /// Returns the start and the end of an element.
    static func tags(for name: XMLName) -> (start: XML, end: XML) {
        let (namespace, local) = name.parts
        guard let prefix = prefixes[namespace] else { return (#"<\#(local) xmlns="\#(namespace)">"#, "</\(local)>") }
        return ("<\(prefix)\(local)>", "</\(prefix)\(local)>")
    }

    static func element(_ name: XMLName, _ content: XML = "") -> XML {
        let (start, end) = tags(for: name)
        return "\(start)\(content)\(end)"
    }

    /// Returns a whole document whose root is a WebDAV element.
    static func document(_ root: String, _ content: XML) -> XML {
        #"<?xml version="1.0" encoding="utf-8"?>\#("\n")<d:\#(root) \#(namespaces)>\#(content)</d:\#(root)>\#("\n")"#
    }
}

extension XMLElement {
    /// The element's text and children, without their attributes.
    var content: XML { "\(text)\(children.xml { .element($0.name, $0.content) })" }
}

extension Sequence {
    /// Renders each element, and joins the results.
    func xml(_ render: (Element) throws -> XML) rethrows -> XML { try reduce(into: "") { $0 += try render($1) } }
}
