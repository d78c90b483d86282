import DayfoldSupport

/// A message that cannot be served. A tool that fails gives a result instead, which the assistant can read.
enum ProtocolError: Error {
    case notJSON, tooLong, notARequest, unknownMethod
    case badParameters(String)
    case unsupportedVersion(String, supported: [String])

    var json: JSON {
        func error(_ code: Int, _ message: String) -> JSON { JSON(["code": code, "message": message]) }
        return switch self {
        case .notJSON: error(-32700, "this is not JSON; send each message on one line")
        case .tooLong: error(-32600, "a message can have at most \(LineReader.maxBytes >> 20) MB")
        case .notARequest:
            error(-32600, "a request is an object with jsonrpc \"2.0\", a method, and a string or an integer as its id")
        case .unknownMethod: error(-32601, "this method is not supported; the server offers only tools")
        case .badParameters(let message): error(-32602, message)
        case .unsupportedVersion(let requested, let supported):
            error(-32022, "this protocol version is not supported").adding([
                "data": JSON(["requested": String(requested.prefix(100)), "supported": supported])
            ])
        }
    }
}
