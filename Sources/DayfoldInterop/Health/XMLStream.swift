import CExpat
import DayfoldModel

private let expat = dayfold_require_expat()

/// Streams XML through expat, and repairs the faults that Apple's exports are known to have.
final class XMLStream {
    /// The attributes of an element, which are valid only until its handler returns.
    struct Attributes {
        fileprivate let pairs: UnsafeMutablePointer<UnsafePointer<XML_Char>?>?

        subscript(name: StaticString) -> UnsafeBufferPointer<UInt8>? {
            var index = 0
            while let key = pairs?[index], let value = pairs?[index + 1] {
                if XMLStream.bytes(key).equals(name) { return XMLStream.bytes(value) }
                index += 2
            }
            return nil
        }
    }

    /// Receives the name and the attributes of each start tag.
    typealias ElementHandler = (_ name: UnsafeBufferPointer<UInt8>, Attributes) throws -> Void

    private static var tagOpener: UInt8 { UInt8(ascii: "<") }
    /// The most bytes of one tag, or of the text before the root.
    private static let maxTagLength = 8 << 20
    private static let maxDepth = 64
    /// Each repair parses its tag and the names of the open elements again, so these two limits bound that work.
    private static let maxRepairsPerTag = 16
    private static let maxNameLength = 200

    private let file: String
    private let root: [UInt8]
    private let handleElement: ElementHandler
    private var parser: XML_Parser?
    /// Holds an error from `handleElement`, which cannot be thrown through expat.
    private var failure: (any Error)?
    private var openElements: [String] = []
    private var pending: [UInt8] = []
    /// The number of lines before the place where the current parser started.
    private var linesBefore = 0
    private var bytesFed = 0
    /// Whether a new parser is being given the start tags of `openElements`.
    private var isReplaying = false

    init(file: String, root: String, handleElement: @escaping ElementHandler) {
        self.file = file
        self.root = Array("<\(root)".utf8)
        self.handleElement = handleElement
    }

    deinit { expat.XML_ParserFree(parser) }

    private var location: ImportLocation {
        ImportLocation(file, line: linesBefore + (parser == nil ? 1 : Int(expat.XML_GetCurrentLineNumber(parser))))
    }

    private func damage(_ reason: String) -> Diagnostic {
        location.diagnostic(
            "this XML is damaged or cut short: \(reason)",
            help: HealthImporter.help)
    }

    fileprivate static func bytes(_ text: UnsafePointer<XML_Char>) -> UnsafeBufferPointer<UInt8> {
        var count = 0
        while text[count] != 0 { count += 1 }
        return UnsafeBufferPointer(start: UnsafeRawPointer(text).assumingMemoryBound(to: UInt8.self), count: count)
    }

    /// Parses the next chunk of the file. An empty chunk marks the end.
    func feed(_ chunk: [UInt8]) throws {
        pending += chunk
        guard pending.count < Self.maxTagLength else { throw damage("a tag has no end within 8 MB") }
        if parser == nil, !skipToRoot() {
            if chunk.isEmpty { throw damage("it has no data") }
            return
        }
        // Only whole tags are parsed, so that a tag that needs repair is still in the buffer.
        let end = chunk.isEmpty ? pending.count : pending.lastIndex(of: Self.tagOpener) ?? 0
        replaceControlCharacters(before: end)
        try parsePending(before: end, isLast: chunk.isEmpty)
        pending.removeFirst(end)
    }

    /// Drops the DTD, which iOS 16.0 got wrong, and starts the parser. Returns false if the root has not arrived yet.
    private func skipToRoot() -> Bool {
        let start = pending.indices.first { pending[$0] == Self.tagOpener && pending[$0...].starts(with: root) }
        guard let start else { return false }
        linesBefore = pending[..<start].count { $0 == 0x0A }
        pending.removeFirst(start)
        restart()
        return true
    }

    private func replaceControlCharacters(before end: Int) {
        pending.withUnsafeMutableBufferPointer { bytes in
            for index in 0..<end {
                let byte = bytes[index]
                bytes[index] = byte < .space && !byte.isLineBreak ? .space : byte
            }
        }
    }

    /// expat cannot continue after a duplicate attribute. So the attribute is renamed, and a new parser starts at its
    /// tag.
    private func parsePending(before end: Int, isLast: Bool) throws {
        var start = 0
        var repairs = 0
        while case let fedBefore = bytesFed, !parse(pending[start..<end], isLast: isLast) {
            if let failure { throw failure }
            let code = expat.XML_GetErrorCode(parser)
            let fault = start + Int(expat.XML_GetCurrentByteIndex(parser)) - fedBefore
            guard code == XML_ERROR_DUPLICATE_ATTRIBUTE, repairs < Self.maxRepairsPerTag, (start..<end).contains(fault),
                let tag = pending[start...fault].lastIndex(of: Self.tagOpener),
                let letter = pending[fault..<end].firstIndex(where: { !$0.isOne(of: "_") }), pending[letter].isLetter
            else { throw damage(expat.XML_ErrorString(code).map { String(cString: $0) } ?? "") }
            pending[letter] = UInt8(ascii: "_")
            linesBefore = location.line - 1 - pending[tag..<fault].count { $0 == 0x0A }
            repairs = tag == start ? repairs + 1 : 1
            start = tag
            restart()
        }
    }

    private func parse(_ bytes: ArraySlice<UInt8>, isLast: Bool) -> Bool {
        bytesFed += bytes.count
        return bytes.withUnsafeBytes {
            expat.XML_Parse(
                parser, $0.baseAddress?.assumingMemoryBound(to: CChar.self), Int32($0.count), isLast ? 1 : 0)
                == XML_STATUS_OK
        }
    }

    /// Replaces the parser with a new one that is inside the same open elements.
    private func restart() {
        expat.XML_ParserFree(parser)
        parser = expat.XML_ParserCreate("UTF-8")
        bytesFed = 0
        expat.XML_SetUserData(parser, Unmanaged.passUnretained(self).toOpaque())
        expat.XML_SetElementHandler(
            parser,
            { data, name, pairs in
                guard let data, let name else { return }
                Unmanaged<XMLStream>.fromOpaque(data).takeUnretainedValue().enter(
                    XMLStream.bytes(name), Attributes(pairs: pairs))
            },
            { data, _ in
                _ = data.flatMap { Unmanaged<XMLStream>.fromOpaque($0).takeUnretainedValue().openElements.popLast() }
            }
        )
        isReplaying = true
        _ = parse(ArraySlice(openElements.map { "<\($0)>" }.joined().utf8), isLast: false)
        isReplaying = false
    }

    private func enter(_ name: UnsafeBufferPointer<UInt8>, _ attributes: Attributes) {
        guard !isReplaying, failure == nil else { return }
        openElements.append(String(decoding: name, as: UTF8.self))
        do {
            guard openElements.count <= Self.maxDepth else { throw damage("its elements nest too deeply") }
            guard name.count <= Self.maxNameLength else { throw damage("an element's name is too long") }
            try handleElement(name, attributes)
        } catch {
            failure = (error as? PlanError).map { location.diagnostic($0) } ?? error
            _ = expat.XML_StopParser(parser, 0)
        }
    }
}

extension UnsafeBufferPointer<UInt8> {
    func equals(_ text: StaticString) -> Bool {
        count == text.utf8CodeUnitCount && elementsEqual(UnsafeBufferPointer(start: text.utf8Start, count: count))
    }
}
