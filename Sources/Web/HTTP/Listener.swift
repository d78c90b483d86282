import CMicroHTTPD
import PlanModel

/// The socket and libmicrohttpd. Requests are answered one at a time, on the calling thread.
struct Listener {
    private static let connections: UInt32 = 64
    private static let idleSeconds: UInt32 = 30
    private static let headerBytes = 64 << 10

    let address: String
    let port: Int
    private let socket: Int32

    init(address: String, port wanted: Int) throws(Refusal) {
        var port = UInt16(clamping: wanted)
        socket = dayfold_listen(address, &port)
        guard socket >= 0 else {
            let reason = String(cString: strerror(-socket)).lowercased()
            throw Refusal(
                "cannot listen on \(address.quoted), port \(wanted): \(reason)",
                help: -socket == EADDRNOTAVAIL
                    ? "give --lan one IPv4 address of this machine; on Linux, \"hostname -I\" lists them"
                    : "another Dayfold may be serving; choose a port with --port, or a free one with --port 0")
        }
        (self.address, self.port) = (address, Int(port))
    }

    func serve(_ site: Site) throws(Refusal) {
        let daemon = dayfold_start_daemon(
            socket, Self.connections, Self.idleSeconds, Self.headerBytes, Unmanaged.passUnretained(site).toOpaque(),
            { _, target, _ in Unmanaged.passRetained(Transfer(target.map { String(cString: $0) } ?? "")).toOpaque() },
            { site, connection, _, method, _, bytes, count, state in
                guard let site, let connection, let method, let count, let transfer = state?.pointee else {
                    return dayfold_no
                }
                defer { count.pointee = 0 }
                return Unmanaged<Transfer>.fromOpaque(transfer).takeUnretainedValue().step(
                    Unmanaged<Site>.fromOpaque(site).takeUnretainedValue(), connection, method: String(cString: method),
                    bytes: UnsafeRawBufferPointer(start: bytes, count: count.pointee))
            },
            { _, _, state, _ in
                if let transfer = state?.pointee { Unmanaged<Transfer>.fromOpaque(transfer).release() }
                state?.pointee = nil
            })
        if let daemon {
            withExtendedLifetime(site) { while MHD_run_wait(daemon, -1) == dayfold_yes {} }
            MHD_stop_daemon(daemon)
        }
        throw Refusal("the web server failed", help: "check the limits on open files and memory, and start it again")
    }
}

/// One request, from its first line to its answer.
private final class Transfer {
    private static let headers = [
        "host", "origin", "cookie", "content-length", "transfer-encoding", "sec-fetch-site", "dayfold-live",
    ]

    private let target: String
    private var request: Request?

    init(_ target: String) { self.target = target }

    /// libmicrohttpd calls once for the headers, once for each piece of the body, and once more at its end.
    func step(
        _ site: Site, _ connection: OpaquePointer, method: String, bytes: UnsafeRawBufferPointer
    ) -> MHD_Result {
        guard bytes.isEmpty else {
            request?.body += bytes
            return dayfold_yes
        }
        if let request { return send(site.respond(to: request), on: connection) }
        var head = Request(method, target)
        for name in Self.headers {
            head.headers[name] = MHD_lookup_connection_value(connection, dayfold_header, name).map {
                String(cString: $0)
            }
        }
        // A body is never taken from a stranger, nor beyond its limit.
        if let refusal = site.gate.refusal(of: head) { return send(refusal, on: connection) }
        request = head
        return dayfold_yes
    }

    private func send(_ response: Response, on connection: OpaquePointer) -> MHD_Result {
        var body = response.body
        guard let reply = MHD_create_response_from_buffer(body.count, &body, dayfold_copy) else { return dayfold_no }
        defer { MHD_destroy_response(reply) }
        for (name, value) in response.headers { MHD_add_response_header(reply, name, value) }
        return MHD_queue_response(connection, UInt32(response.status), reply)
    }
}
