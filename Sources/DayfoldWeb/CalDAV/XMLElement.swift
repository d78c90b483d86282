import CExpat
import DayfoldModel

private let expat = dayfold_require_expat()

/// An element of a WebDAV request's body.
struct XMLElement {
    /// The most bytes of a body. Naming each of 20,000 resources takes about half of this.
    static let sizeLimit = 4 << 20

    let name: XMLName
    fileprivate(set) var attributes: [String: String] = [:]
    fileprivate(set) var children: [XMLElement] = []
    /// The element's own text, without that of its children.
    fileprivate(set) var text = ""

    subscript(name: XMLName) -> XMLElement? { children.first { $0.name == name } }

    func all(_ name: XMLName) -> [XMLElement] { children.filter { $0.name == name } }

    /// Parses a document with expat. One with a DTD is refused, so that no entity is ever defined or expanded.
    static func parse(_ bytes: [UInt8]) throws(DAVError) -> XMLElement {
        let builder = TreeBuilder()
        defer { withExtendedLifetime(builder) {} }
        let status = bytes.withUnsafeBytes {
            expat.XML_Parse(
                builder.parser, $0.baseAddress?.assumingMemoryBound(to: CChar.self), Int32(clamping: $0.count), 1)
        }
        guard status == XML_STATUS_OK, let root = builder.root else {
            let message = expat.XML_ErrorString(expat.XML_GetErrorCode(builder.parser))
            let reason = builder.failure ?? message.map { String(cString: $0) } ?? ""
            throw DAVError(
                400, "the XML cannot be read at line \(expat.XML_GetCurrentLineNumber(builder.parser)): \(reason)")
        }
        return root
    }
}

/// The name of an element: its namespace, a space, and its local name.
struct XMLName: Hashable {
    let text: String

    static func dav(_ name: String) -> XMLName { XMLName(text: "DAV: " + name) }
    static func caldav(_ name: String) -> XMLName { XMLName(text: "urn:ietf:params:xml:ns:caldav " + name) }

    var parts: (namespace: String, local: String) {
        guard let space = text.utf8.lastIndex(of: .space) else { return ("", text) }
        return (
            String(decoding: text.utf8[..<space], as: UTF8.self),
            String(decoding: text.utf8[space...].dropFirst(), as: UTF8.self)
        )
    }
}

private final class TreeBuilder {
    private static let maxDepth = 32
    private static let maxElements = 100_000
    private static let maxNameBytes = 256

    let parser = expat.XML_ParserCreateNS(nil, CChar(UInt8.space))
    private(set) var root: XMLElement?
    private(set) var failure: String?
    private var open: [XMLElement] = []
    private var count = 0

    init() {
        expat.XML_SetUserData(parser, Unmanaged.passUnretained(self).toOpaque())
        expat.XML_SetElementHandler(
            parser, { TreeBuilder.at($0)?.enter($1, attributes: $2) }, { data, _ in TreeBuilder.at(data)?.leave() })
        expat.XML_SetCharacterDataHandler(parser) {
            TreeBuilder.at($0)?.append(UnsafeRawBufferPointer(start: $1, count: Int($2)))
        }
        expat.XML_SetStartDoctypeDeclHandler(parser) { data, _, _, _, _ in
            TreeBuilder.at(data)?.stop("a DTD is not allowed")
        }
    }

    deinit { expat.XML_ParserFree(parser) }

    /// expat may go on calling handlers for a moment after it has been stopped, and those calls are ignored.
    private static func at(_ data: UnsafeMutableRawPointer?) -> TreeBuilder? {
        data.map { Unmanaged<TreeBuilder>.fromOpaque($0).takeUnretainedValue() }.flatMap {
            $0.failure == nil ? $0 : nil
        }
    }

    private func stop(_ reason: String) {
        failure = reason
        _ = expat.XML_StopParser(parser, 0)
    }

    private func enter(_ name: UnsafePointer<XML_Char>?, attributes: UnsafeMutablePointer<UnsafePointer<XML_Char>?>?) {
        var element = XMLElement(name: XMLName(text: name.map { String(cString: $0) } ?? ""))
        count += 1
        guard open.count < Self.maxDepth else { return stop("its elements nest more than \(Self.maxDepth) deep") }
        guard count <= Self.maxElements else { return stop("it has more than \(Self.maxElements) elements") }
        guard element.name.text.utf8.count <= Self.maxNameBytes else { return stop("an element's name is too long") }
        var index = 0
        while let key = attributes?[index], let value = attributes?[index + 1] {
            element.attributes[String(cString: key)] = String(cString: value)
            index += 2
        }
        open.append(element)
    }

    private func append(_ bytes: UnsafeRawBufferPointer) {
        if !open.isEmpty { open[open.count - 1].text += String(decoding: bytes, as: UTF8.self) }
    }

    private func leave() {
        guard let element = open.popLast() else { return }
        if open.isEmpty { root = element } else { open[open.count - 1].children.append(element) }
    }
}
