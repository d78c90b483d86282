// libmicrohttpd, with the variadic call and the socket set-up that Swift cannot reach.
#pragma once

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <microhttpd.h>
#include <string.h>
#include <unistd.h>

/// Listens on an IPv4 address, and puts the port that it got in `port`. Returns the socket, or minus errno.
static inline int dayfold_listen(const char *address, uint16_t *port) {
    struct sockaddr_in name = {.sin_family = AF_INET, .sin_port = htons(*port)};
    if (inet_pton(AF_INET, address, &name.sin_addr) != 1 || name.sin_addr.s_addr == INADDR_ANY) return -EADDRNOTAVAIL;
    int listener = socket(AF_INET, SOCK_STREAM, 0), on = 1;
    if (listener < 0) return -errno;
    socklen_t size = sizeof name;
    if (fcntl(listener, F_SETFD, FD_CLOEXEC) || setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) ||
        bind(listener, (struct sockaddr *)&name, size) || listen(listener, 128) ||
        getsockname(listener, (struct sockaddr *)&name, &size)) {
        int code = errno;
        close(listener);
        return -code;
    }
    *port = ntohs(name.sin_port);
    return listener;
}

/// A daemon with no thread of its own: `MHD_run_wait` drives it. What `begin` returns is the request's own state.
static inline struct MHD_Daemon *dayfold_start_daemon(
    int listener, unsigned connections, unsigned idle_seconds, size_t header_bytes, void *context,
    void *(*begin)(void *, const char *, struct MHD_Connection *), MHD_AccessHandlerCallback handle,
    MHD_RequestCompletedCallback end) {
    return MHD_start_daemon(
        MHD_USE_AUTO, 0, NULL, NULL, handle, context, MHD_OPTION_LISTEN_SOCKET, listener, MHD_OPTION_CONNECTION_LIMIT,
        connections, MHD_OPTION_CONNECTION_TIMEOUT, idle_seconds, MHD_OPTION_CONNECTION_MEMORY_LIMIT, header_bytes,
        MHD_OPTION_URI_LOG_CALLBACK, begin, context, MHD_OPTION_NOTIFY_COMPLETED, end, context, MHD_OPTION_END);
}

// Swift imports the library's enumerations under names that differ with its version.
static const enum MHD_Result dayfold_yes = MHD_YES, dayfold_no = MHD_NO;
static const enum MHD_ValueKind dayfold_header = MHD_HEADER_KIND;
static const enum MHD_ResponseMemoryMode dayfold_copy = MHD_RESPMEM_MUST_COPY;
