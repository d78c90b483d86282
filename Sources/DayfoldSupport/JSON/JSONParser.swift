import CYAJL
import DayfoldModel

private let yajl = dayfold_require_yajl()

/// Builds `JSONNode`s from yajl's events, and enforces the limits while the text is being parsed.
final class JSONParser {
    /// An array or an object that has not been closed yet. Only an object has keys.
    private struct Container {
        let line: Int
        var keys: [String] = []
        var values: [JSONNode] = []
    }

    private let bytes: [UInt8]
    private let file: String
    private var handle: yajl_handle?
    /// The first container collects the top-level values.
    private var containers = [Container(line: 1)]
    private var valueCount = 0
    private var exceededLimit: String?
    /// The end of the last token that yajl reported. `line` and `lineStart` describe the same place.
    private var offset = 0
    private var line = 1
    private var lineStart = 0

    init(_ bytes: [UInt8], file: String) {
        self.bytes = bytes
        self.file = file
    }

    func parse() throws(Diagnostic) -> [JSONNode] {
        if let diagnostic = withUnsafePointer(to: Self.callbacks, run) { throw diagnostic }
        return containers[0].values
    }

    private func run(with callbacks: UnsafePointer<yajl_callbacks>) -> Diagnostic? {
        handle = yajl.yajl_alloc(callbacks, nil, Unmanaged.passUnretained(self).toOpaque())
        defer { yajl.yajl_free(handle) }
        dayfold_yajl_enable(yajl, handle, yajl_allow_multiple_values)
        dayfold_yajl_enable(yajl, handle, yajl_dont_validate_strings)
        guard yajl.yajl_parse(handle, bytes, bytes.count) == yajl_status_ok else {
            advanceToNextToken()
            return diagnostic("this is not valid JSON: \(libraryMessage)")
        }
        advance(to: bytes.count)
        // Without a line break, yajl would overlook a top-level string that is never closed.
        let isComplete =
            yajl.yajl_parse(handle, "\n", 1) == yajl_status_ok && yajl.yajl_complete_parse(handle) == yajl_status_ok
        return isComplete ? nil : diagnostic("this JSON is cut short")
    }

    // MARK: Events

    private static var callbacks: yajl_callbacks {
        yajl_callbacks(
            yajl_null: { report(to: $0) { $0.add(.null) } },
            yajl_boolean: { parser, flag in report(to: parser) { $0.add(.literal(flag == 0 ? "false" : "true")) } },
            yajl_integer: nil,
            yajl_double: nil,
            yajl_number: { parser, start, count in report(to: parser) { $0.add(.literal(string(start, count))) } },
            yajl_string: { parser, start, count in report(to: parser) { $0.add(quotedValue(start, count)) } },
            yajl_start_map: { report(to: $0) { $0.open() } },
            yajl_map_key: { parser, start, count in report(to: parser) { $0.add(key: string(start, count)) } },
            yajl_end_map: { report(to: $0) { $0.close { .object(Array(zip($0.keys, $0.values))) } } },
            yajl_start_array: { report(to: $0) { $0.open() } },
            yajl_end_array: { report(to: $0) { $0.close { .array($0.values) } } })
    }

    /// Handles one event, and returns whether yajl should go on.
    fileprivate func handleEvent(_ event: (JSONParser) -> Void) -> Bool {
        advance(to: yajl.yajl_get_bytes_consumed(handle))
        event(self)
        return exceededLimit == nil
    }

    private func add(_ value: JSONNode.Value) {
        countValue()
        containers[containers.count - 1].values.append(JSONNode(value, line: line))
    }

    private func add(key: String) {
        containers[containers.count - 1].keys.append(key)
        if containers[containers.count - 1].keys.count > JSONNode.maxKeys {
            exceededLimit = "\(JSONNode.maxKeys) keys in an object"
        }
    }

    private func open() {
        countValue()
        containers.append(Container(line: line))
    }

    private func close(as value: (Container) -> JSONNode.Value) {
        let container = containers.removeLast()
        containers[containers.count - 1].values.append(JSONNode(value(container), line: container.line))
    }

    private func countValue() {
        valueCount += 1
        if valueCount > JSONNode.maxValues { exceededLimit = "\(JSONNode.maxValues) values" }
        if containers.count > JSONNode.maxDepth { exceededLimit = "\(JSONNode.maxDepth) levels" }
    }

    // MARK: Positions and errors

    private func advance(to end: Int) {
        while offset < min(end, bytes.count) {
            let byte = bytes[offset]
            offset += 1
            guard byte == 0x0A || (byte == 0x0D && bytes.dropFirst(offset).first != 0x0A) else { continue }
            line += 1
            lineStart = offset
        }
    }

    /// Moves to the start of the token that yajl rejected. yajl's own offset may be at either end of that token.
    private func advanceToNextToken() {
        guard exceededLimit == nil else { return }
        advance(to: bytes[offset...].firstIndex { !$0.isOne(of: " \t\r\n,:") } ?? bytes.count)
    }

    /// yajl's description of the error, without its "parse error: " prefix and its final punctuation.
    private var libraryMessage: String {
        guard let message = yajl.yajl_get_error(handle, 0, nil, 0) else { return "" }
        defer { yajl.yajl_free_error(handle, message) }
        let reason = String(cString: message).drop { $0 != ":" }.dropFirst(2).prefix { $0 != "\n" }
        return String(reason.dropLast(reason.hasSuffix(".") ? 1 : 0))
    }

    /// Describes the error at the current position. An exceeded limit takes the place of `syntaxError`.
    private func diagnostic(_ syntaxError: String) -> Diagnostic {
        let limitError = exceededLimit.map {
            PlanError("this JSON has more than \($0), the most that is read", help: "nothing was changed; split it")
        }
        let reason = limitError ?? PlanError(syntaxError, help: "nothing was changed; export the file again")
        let column = bytes[lineStart..<offset].count { !UTF8.isContinuation($0) } + 1
        return Diagnostic(file: file, line: line, column: column, severity: .error, reason: reason)
    }
}

/// Passes an event from a C callback to its parser. A result of 0 stops yajl.
private func report(to parser: UnsafeMutableRawPointer?, _ event: (JSONParser) -> Void) -> Int32 {
    guard let parser else { return 0 }
    return Unmanaged<JSONParser>.fromOpaque(parser).takeUnretainedValue().handleEvent(event) ? 1 : 0
}

/// Returns a string, or a number that `JSONNormalizer` has quoted.
private func quotedValue(_ start: UnsafePointer<UInt8>?, _ count: Int) -> JSONNode.Value {
    guard let start, count > 0, start.pointee == JSONNormalizer.numberMark else { return .string(string(start, count)) }
    return .literal(string(start + 1, count - 1))
}

private func string(_ start: UnsafeRawPointer?, _ count: Int) -> String {
    String(decoding: UnsafeRawBufferPointer(start: start, count: count), as: UTF8.self)
}
