import CMicroHTTPD
import DayfoldKit
import DayfoldModel
import DayfoldSupport

/// A listening socket, served by libmicrohttpd.
///
/// The library's thread only moves bytes and checks headers. Each admitted request is answered on a thread of its own.
struct HTTPListener {
    private static let idleTimeoutSeconds: UInt32 = 30
    private static let maxHeaderBytes = 64 << 10
    /// The certificate is checked this often, in case it has been renewed.
    private static let certificateCheckSeconds: UInt32 = 60

    /// The port in use, which the system has chosen if the requested one was 0.
    let port: Int
    private let socket: Int32
    private let library: dayfold_mhd

    init(_ options: ServerOptions) throws(PlanError) {
        do { library = try loadLibrary(named: "libmicrohttpd", with: dayfold_load_mhd) } catch {
            throw PlanError(error)
        }
        var boundPort = UInt16(clamping: options.port)
        socket = dayfold_listen(options.address, &boundPort)
        port = Int(boundPort)
        guard socket >= 0 else {
            let errorNumber = -socket
            let reason = String(cString: strerror(errorNumber)).lowercased()
            throw PlanError(
                "cannot listen on \(options.address.quoted), port \(options.port): \(reason)",
                help: errorNumber == EADDRNOTAVAIL
                    ? "give --lan one IPv4 address of this machine; on Linux, \"hostname -I\" lists them"
                    : "another Dayfold may be serving; choose a port with --port, or a free one with --port 0")
        }
    }

    /// Serves until the process ends. When the router has a new certificate, it starts over with that between requests.
    func serve(_ router: Router) throws(PlanError) -> Never {
        while true {
            let connections = ConnectionPool(router: router, library: library)
            let certificate = router.certificate
            let texts = [certificate?.certificate, certificate?.key].map { $0.flatMap { strdup($0) } }
            defer { for text in texts { free(text) } }
            guard let daemon = startDaemon(for: connections, certificate: texts[0], key: texts[1]) else {
                throw PlanError("the web server cannot start", help: "check the limits on open files and memory")
            }
            repeat {
                sleep(Self.certificateCheckSeconds)
                router.renewCertificate()
            } while router.certificate == certificate || !connections.closeIfIdle()
            withExtendedLifetime(connections) { library.MHD_stop_daemon(daemon) }
        }
    }

    private func startDaemon(
        for connections: ConnectionPool, certificate: UnsafePointer<CChar>?, key: UnsafePointer<CChar>?
    ) -> OpaquePointer? {
        let settings = dayfold_daemon_settings(
            listener: socket, connections: UInt32(ConnectionPool.hardLimit), idle_seconds: Self.idleTimeoutSeconds,
            header_bytes: Self.maxHeaderBytes, certificate: certificate, key: key,
            context: Unmanaged.passUnretained(connections).toOpaque(),
            on_connection: { pool, connection, _, event in
                ConnectionPool.at(pool)?.note(connection, isOpen: event == dayfold_opened)
            },
            on_request: { pool, target, connection in
                ConnectionPool.at(pool)?.beginRequest(on: connection, target: target.map { String(cString: $0) } ?? "")
                return nil
            },
            on_data: { pool, connection, _, method, _, bytes, count, _ in
                guard let pool = ConnectionPool.at(pool), let connection, let method, let count else {
                    return dayfold_no
                }
                defer { count.pointee = 0 }
                return pool.receive(
                    UnsafeRawBufferPointer(start: bytes, count: count.pointee), method: String(cString: method),
                    on: connection)
            })
        return dayfold_start_daemon(library, settings)
    }
}
