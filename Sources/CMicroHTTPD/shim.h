// libmicrohttpd, with the variadic calls and the socket set-up that Swift cannot reach.
#pragma once
#include "../COnDemand/OnDemand.h"
#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <microhttpd.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define DAYFOLD_MHD(each)                                                                                              \
    each(MHD_start_daemon) each(MHD_get_connection_info) each(MHD_stop_daemon) each(MHD_lookup_connection_value)       \
    each(MHD_create_response_from_buffer) each(MHD_add_response_header) each(MHD_queue_response)                       \
    each(MHD_destroy_response) each(MHD_suspend_connection) each(MHD_resume_connection)                                \
    each(MHD_basic_auth_get_username_password) each(MHD_free)

DAYFOLD_LIBRARY(mhd, "libmicrohttpd", "12", "libmicrohttpd12", DAYFOLD_MHD)

/// Listens on an IPv4 address, and puts the port that it got in `port`. Returns the socket, or minus errno.
static inline int dayfold_listen(const char *address, uint16_t *port) {
    struct sockaddr_in name = {.sin_family = AF_INET, .sin_port = htons(*port)};
    if (inet_pton(AF_INET, address, &name.sin_addr) != 1 || name.sin_addr.s_addr == INADDR_ANY) return -EADDRNOTAVAIL;
    int listener = socket(AF_INET, SOCK_STREAM, 0), on = 1;
    if (listener < 0) return -errno;
    socklen_t size = sizeof name;
    if (fcntl(listener, F_SETFD, FD_CLOEXEC) || setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) ||
        bind(listener, (struct sockaddr *)&name, size) || listen(listener, 1024) ||
        getsockname(listener, (struct sockaddr *)&name, &size)) {
        int code = errno;
        close(listener);
        return -code;
    }
    *port = ntohs(name.sin_port);
    return listener;
}

static inline int dayfold_duplicate(int socket) { return fcntl(socket, F_DUPFD_CLOEXEC, 0); }

struct dayfold_daemon_settings {
    int listener;
    unsigned connections, idle_seconds;
    size_t header_bytes;
    /// Both are PEM text that outlasts the daemon, or null for plain HTTP.
    const char *certificate, *key;
    /// This is passed to each callback.
    void *context;
    MHD_NotifyConnectionCallback on_connection;
    void *(*on_request)(void *, const char *, struct MHD_Connection *);
    MHD_AccessHandlerCallback on_data;
};

/// Starts a daemon, which runs all callbacks on one thread of its own. It gets a copy of the socket, which it closes.
static inline struct MHD_Daemon *dayfold_start_daemon(struct dayfold_mhd mhd, struct dayfold_daemon_settings settings) {
    // With epoll, libmicrohttpd 0.9.75 spins for as long as a TLS handshake is unfinished.
    unsigned flags = MHD_USE_POLL_INTERNAL_THREAD | MHD_ALLOW_SUSPEND_RESUME | (settings.certificate ? MHD_USE_TLS : 0);
    // Without a certificate, the list of options ends before those for TLS.
    return mhd.MHD_start_daemon(
        flags, 0, NULL, NULL, settings.on_data, settings.context, MHD_OPTION_LISTEN_SOCKET,
        dayfold_duplicate(settings.listener), MHD_OPTION_CONNECTION_LIMIT, settings.connections,
        MHD_OPTION_CONNECTION_TIMEOUT, settings.idle_seconds, MHD_OPTION_CONNECTION_MEMORY_LIMIT, settings.header_bytes,
        MHD_OPTION_URI_LOG_CALLBACK, settings.on_request, settings.context, MHD_OPTION_NOTIFY_CONNECTION,
        settings.on_connection, settings.context, settings.certificate ? MHD_OPTION_HTTPS_MEM_CERT : MHD_OPTION_END,
        settings.certificate, MHD_OPTION_HTTPS_MEM_KEY, settings.key, MHD_OPTION_HTTPS_PRIORITIES,
        "NORMAL:-VERS-TLS1.0:-VERS-TLS1.1", MHD_OPTION_END);
}

static inline int dayfold_socket(struct dayfold_mhd mhd, struct MHD_Connection *connection) {
    return mhd.MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
}

/// Returns the IPv4 address of the other end.
static inline uint32_t dayfold_peer(struct dayfold_mhd mhd, struct MHD_Connection *connection) {
    struct sockaddr_in name = {0};
    socklen_t size = sizeof name;
    getpeername(dayfold_socket(mhd, connection), (struct sockaddr *)&name, &size);
    return name.sin_addr.s_addr;
}

/// Reads and drops what a client is still sending, for at most a few seconds, and then closes the socket.
static inline void dayfold_discard_and_close(int socket) {
    char buffer[1 << 16];
    struct pollfd readable = {.fd = socket, .events = POLLIN};
    time_t end = time(NULL) + 3;
    while (time(NULL) < end && poll(&readable, 1, 1000) > 0 && read(socket, buffer, sizeof buffer) > 0) continue;
    close(socket);
}

// Swift imports the library's enumerations under names that differ with its version.
static const enum MHD_Result dayfold_yes = MHD_YES, dayfold_no = MHD_NO;
static const enum MHD_ValueKind dayfold_header = MHD_HEADER_KIND;
static const enum MHD_ResponseMemoryMode dayfold_copy = MHD_RESPMEM_MUST_COPY;
static const enum MHD_ConnectionNotificationCode dayfold_opened = MHD_CONNECTION_NOTIFY_STARTED;
