import DayfoldModel

/// A `BEGIN` … `END` block of iCalendar. Its values stay as ranges of the file until they are needed.
final class ICalComponent: Sendable {
    /// One content line of the component.
    struct Property: Sendable {
        /// The name is in lower case.
        let name: String
        let line: Int
        /// The bytes after the name, which may still be folded over several lines.
        let range: Range<Int>
    }

    /// The name is in lower case.
    let name: String
    let location: ImportLocation
    let properties: [Property]
    let children: [ICalComponent]
    /// The bytes of the whole file.
    private let bytes: [UInt8]
    /// In an import, this tracks the properties that `all(_:)`, `first(_:)` and `text(_:)` have returned.
    private let usage: RecordUsage?

    init(
        name: String, location: ImportLocation, properties: [Property], children: [ICalComponent], bytes: [UInt8],
        reportingTo unread: UnreadData?
    ) {
        usage = unread.map { unread in
            RecordUsage(count: properties.count, whole: (.record(name.uppercased()), location), reportingTo: unread) {
                let property = properties[$0]
                guard !ICalContent(bytes[property.range]).value.isEmpty else { return nil }
                return (.field(property.name.uppercased()), ImportLocation(location.file, line: property.line))
            }
        }
        self.name = name
        self.location = location
        self.properties = properties
        self.children = children
        self.bytes = bytes
    }

    var isEvent: Bool { name == "vevent" }
    var isTask: Bool { name == "vtodo" }

    func all(_ names: String...) -> [Property] {
        properties.indices.filter { names.contains(properties[$0].name) }.map(read(at:))
    }

    func first(_ name: String) -> Property? { properties.firstIndex { $0.name == name }.map(read(at:)) }

    /// Asking does not count as reading the property.
    func has(_ name: String) -> Bool { properties.contains { $0.name == name } }

    private func read(at index: Int) -> Property {
        usage?.markRead(index)
        return properties[index]
    }

    /// Accepts the properties that say nothing of their own, by the starts of their names.
    func ignore(prefixes: [String]) {
        for index in properties.indices where prefixes.contains(where: properties[index].name.hasPrefix) {
            usage?.markRead(index)
        }
    }

    /// Accepts the component with all that it holds, because it is reported in another way or says nothing.
    func ignoreAll() {
        usage?.takeUnread()
        for child in children { child.ignoreAll() }
    }

    func location(of property: Property) -> ImportLocation { ImportLocation(location.file, line: property.line) }
    func rawBytes(of property: Property) -> ArraySlice<UInt8> { bytes[property.range] }
    func content(of property: Property) -> ICalContent { ICalContent(rawBytes(of: property)) }

    /// Returns a property's whole line, unfolded.
    func line(of property: Property) -> String {
        let start = property.range.lowerBound - property.name.utf8.count
        return String(decoding: ICalContent.unfold(bytes[start..<property.range.upperBound]), as: UTF8.self)
    }

    /// Returns the text of the first property with this name, or nil if that is missing or empty.
    func text(_ name: String) -> String? {
        guard let text = first(name).map({ content(of: $0).text }), !text.isEmpty else { return nil }
        return text
    }
}

/// The parameters and the value of a property.
struct ICalContent {
    private var parameters: [(name: String, value: String)] = []
    let value: ArraySlice<UInt8>

    /// Parses what follows a property's name.
    init(_ folded: ArraySlice<UInt8>) {
        // Most lines have no parameters and no fold.
        if folded.first == UInt8(ascii: ":"), !folded.contains(where: { $0 < .space }) {
            value = folded.dropFirst()
            return
        }
        let line = Self.unfold(folded)
        var isQuoted = false
        let unquotedColon = line.firstIndex { byte in
            if byte == UInt8(ascii: "\"") { isQuoted.toggle() }
            return byte == UInt8(ascii: ":") && !isQuoted
        }
        // Some programs close a parameter's quote only after the value. Then the value starts at the last colon.
        let colon = unquotedColon ?? line.lastIndex(of: UInt8(ascii: ":")) ?? line.endIndex
        let hasLateQuote = unquotedColon == nil && line.last == UInt8(ascii: "\"")
        value = line[colon...].dropFirst().dropLast(hasLateQuote ? 1 : 0)
        parameters = Self.parseParameters(line[..<colon])
    }

    /// The value with its escapes still in it.
    var rawText: String { String(utf8OrWindows1252: value) }
    /// The value, unescaped and trimmed.
    var text: String { unescape(splittingAtCommas: false)[0].trimmed }
    /// The unescaped parts of a value that is a list.
    var list: [String] { unescape(splittingAtCommas: true) }

    /// Looks up a parameter by its name in lower case.
    subscript(name: String) -> String? { parameters.first { $0.name == name }?.value }

    /// A fold may fall inside a character, so it is removed before the bytes are decoded.
    static func unfold(_ folded: ArraySlice<UInt8>) -> ArraySlice<UInt8> {
        guard folded.contains(where: \.isLineBreak) else { return folded }
        return folded.split(whereSeparator: \.isLineBreak).enumerated().reduce(into: []) { line, piece in
            line += piece.element.dropFirst(piece.offset == 0 ? 0 : 1)
        }
    }

    private static func parseParameters(_ bytes: ArraySlice<UInt8>) -> [(name: String, value: String)] {
        var isQuoted = false
        let parameters = bytes.split { byte in
            if byte == UInt8(ascii: "\"") { isQuoted.toggle() }
            return byte == UInt8(ascii: ";") && !isQuoted
        }
        return parameters.compactMap { parameter in
            guard let equals = parameter.firstIndex(of: UInt8(ascii: "=")) else { return nil }
            let value = parameter[(equals + 1)...].filter { $0 != UInt8(ascii: "\"") }
            return (String(utf8OrWindows1252: parameter[..<equals]).folded, String(utf8OrWindows1252: value))
        }
    }

    private func unescape(splittingAtCommas: Bool) -> [String] {
        var parts: [[UInt8]] = [[]]
        var rest = value
        while let byte = rest.popFirst() {
            if byte == UInt8(ascii: "\\"), let next = rest.first, next.isOne(of: "nN\\;,:\"") {
                parts[parts.count - 1].append(rest.removeFirst().isLetter ? 0x0A : next)
            } else if splittingAtCommas, byte == UInt8(ascii: ",") {
                parts.append([])
            } else {
                parts[parts.count - 1].append(byte)
            }
        }
        return parts.map { String(utf8OrWindows1252: $0) }
    }
}
