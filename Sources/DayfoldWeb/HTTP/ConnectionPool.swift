import CMicroHTTPD
import DayfoldKit
import DayfoldModel
import Synchronization

/// The open connections, and how far each one's request has come.
///
/// Only libmicrohttpd's thread uses it, apart from `closeIfIdle`.
final class ConnectionPool {
    /// With more connections than this, each new one closes the one that has been idle the longest.
    private static let softLimit = 256
    /// This stays below the usual limit of 1,024 open files.
    static let hardLimit = 512
    /// Only these headers are copied into a `Request`.
    private static let headerNames = [
        "host", "origin", "cookie", "content-length", "transfer-encoding", "dayfold-live", "depth",
        "if-match", "if-none-match", "destination",
    ]

    private enum Stage {
        case idle
        case awaitingHeaders(target: String)
        case receiving(Request)
        /// The body has grown past its limit, and the rest of it is being skipped.
        case oversized(Request, skipped: Int)
        case working(PendingResponse)
        case closing
    }

    private final class Connection {
        var stage = Stage.idle
        /// This orders the connections by their last use.
        var lastUse = 0
        var hasBeenAdmitted = false

        var isBusy: Bool {
            switch stage {
            case .receiving, .oversized, .working: true
            case .idle, .awaitingHeaders, .closing: false
            }
        }
    }

    private let router: Router
    private let library: dayfold_mhd
    private let workers = WorkerQueue()
    private var connections: [OpaquePointer: Connection] = [:]
    private var useCount = 0
    /// The connections that wait for a worker. This is nil once the pool is closed.
    private let suspended = Mutex<Set<Int>?>([])

    init(router: Router, library: dayfold_mhd) {
        self.router = router
        self.library = library
    }

    static func at(_ pointer: UnsafeMutableRawPointer?) -> ConnectionPool? {
        pointer.map { Unmanaged<ConnectionPool>.fromOpaque($0).takeUnretainedValue() }
    }

    /// Stops taking requests, unless one is being answered. A daemon must not stop while a connection is suspended.
    func closeIfIdle() -> Bool {
        suspended.withLock { handles in
            if handles?.isEmpty == true { handles = nil }
            return handles == nil
        }
    }

    func note(_ handle: OpaquePointer?, isOpen: Bool) {
        guard let handle else { return }
        if isOpen, connections.count >= Self.softLimit { closeIdleConnection() }
        connections[handle] = isOpen ? Connection() : nil
        suspended.withLock { _ = $0?.remove(Int(bitPattern: handle)) }
        touch(handle)
    }

    func beginRequest(on handle: OpaquePointer?, target: String) {
        guard let handle else { return }
        connections[handle]?.stage = .awaitingHeaders(target: target)
        touch(handle)
    }

    /// libmicrohttpd calls this once for the headers, once for each chunk of the body, once at the end, and once more
    /// when a worker has resumed the connection.
    func receive(_ chunk: UnsafeRawBufferPointer, method: String, on handle: OpaquePointer) -> MHD_Result {
        guard let connection = connections[handle] else { return dayfold_no }
        let stage = connection.stage
        connection.stage = .idle
        switch consume stage {
        case .idle, .closing: return dayfold_no
        case .awaitingHeaders(let target):
            do {
                connection.stage = .receiving(try router.requestGuard.admit(request(method, target, on: handle)))
                connection.hasBeenAdmitted = true
            } catch {
                // Rejecting now means that a body is never kept if it is unauthenticated or too large.
                if header("content-length", of: handle) ?? "0" != "0" { discardRest(of: handle) }
                return send(error.response, on: handle)
            }
        case .receiving(var request) where !chunk.isEmpty:
            request.body += chunk
            connection.stage =
                request.body.count > request.bodyLimit ? .oversized(request, skipped: 0) : .receiving(request)
        case .receiving(let request):
            guard suspended.withLock({ $0?.insert(Int(bitPattern: handle)) != nil }) else { return dayfold_no }
            connection.stage = .working(start(request, on: handle))
        case .oversized(let request, let skipped):
            guard !chunk.isEmpty else { return send(router.requestGuard.responseToOversized(request), on: handle) }
            guard skipped < RequestGuard.maxImportBytes else { return dayfold_no }
            connection.stage = .oversized(request, skipped: skipped + chunk.count)
        case .working(let pending):
            suspended.withLock { _ = $0?.remove(Int(bitPattern: handle)) }
            return pending.response.withLock { $0.take() }.map { send($0, on: handle) } ?? dayfold_no
        }
        return dayfold_yes
    }

    private func touch(_ handle: OpaquePointer) {
        useCount += 1
        connections[handle]?.lastUse = useCount
    }

    /// A connection that has never had a request admitted goes first.
    private func closeIdleConnection() {
        let idle = connections.filter {
            if case .closing = $0.value.stage { false } else { !$0.value.isBusy }
        }
        let oldest = idle.min {
            ($0.value.hasBeenAdmitted ? 1 : 0, $0.value.lastUse) < ($1.value.hasBeenAdmitted ? 1 : 0, $1.value.lastUse)
        }
        guard let (handle, connection) = oldest else { return }
        connection.stage = .closing
        shutdown(dayfold_socket(library, handle), Int32(SHUT_RDWR))
    }

    /// Closing a socket with unread bytes resets it, and the client might then never see the response.
    private func discardRest(of handle: OpaquePointer) {
        guard case let socket = dayfold_duplicate(dayfold_socket(library, handle)), socket >= 0 else { return }
        if !workers.runIfIdle({ dayfold_discard_and_close(socket) }) { close(socket) }
    }

    private func header(_ name: String, of handle: OpaquePointer) -> String? {
        library.MHD_lookup_connection_value(handle, dayfold_header, name).map { String(cString: $0) }
    }

    private func request(_ method: String, _ target: String, on handle: OpaquePointer) -> Request {
        var request = Request(method, target)
        for name in Self.headerNames { request.headers[name] = header(name, of: handle) }
        request.peer = dayfold_peer(library, handle)
        var password: UnsafeMutablePointer<CChar>?
        if let user = library.MHD_basic_auth_get_username_password(handle, &password) {
            request.credentials = (String(cString: user), password.map { String(cString: $0) } ?? "")
            library.MHD_free(user)
            library.MHD_free(password)
        }
        return request
    }

    private func start(_ request: Request, on handle: OpaquePointer) -> PendingResponse {
        let pending = PendingResponse()
        // libmicrohttpd allows any thread to resume a suspended connection, which it keeps alive until then.
        nonisolated(unsafe) let handle = handle
        library.MHD_suspend_connection(handle)
        workers.run { [router, library] in
            let response = router.respond(to: request)
            pending.response.withLock { $0 = response }
            library.MHD_resume_connection(handle)
        }
        return pending
    }

    private func send(_ response: Response, on handle: OpaquePointer) -> MHD_Result {
        let reply = response.body.withUnsafeBytes {
            library.MHD_create_response_from_buffer(
                $0.count, UnsafeMutableRawPointer(mutating: $0.baseAddress), dayfold_copy)
        }
        guard let reply else { return dayfold_no }
        defer { library.MHD_destroy_response(reply) }
        for (name, value) in response.headers { _ = library.MHD_add_response_header(reply, name, value) }
        return library.MHD_queue_response(handle, UInt32(response.status), reply)
    }
}

/// Carries a response from a worker to the listener.
private final class PendingResponse: Sendable {
    let response = Mutex<Response?>(nil)
}
