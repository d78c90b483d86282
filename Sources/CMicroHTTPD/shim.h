// libmicrohttpd, with the variadic call and the socket set-up that Swift cannot reach. It is loaded only to serve:
// with GnuTLS behind it, it would add 4 ms to every start.
#pragma once
#pragma clang diagnostic ignored "-Wnullability-completeness"

#include <arpa/inet.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <microhttpd.h>
#include <string.h>
#include <unistd.h>

#ifdef __APPLE__
#define DAYFOLD_LIBMICROHTTPD "libmicrohttpd.12.dylib"
#else
#define DAYFOLD_LIBMICROHTTPD "libmicrohttpd.so.12"
#endif

struct dayfold_mhd {
    void *_Nonnull start;
    __typeof__(MHD_run_wait) *_Nonnull wait;
    __typeof__(MHD_stop_daemon) *_Nonnull stop;
    __typeof__(MHD_lookup_connection_value) *_Nonnull lookup;
    __typeof__(MHD_create_response_from_buffer) *_Nonnull response;
    __typeof__(MHD_add_response_header) *_Nonnull add_header;
    __typeof__(MHD_queue_response) *_Nonnull queue;
    __typeof__(MHD_destroy_response) *_Nonnull destroy;
};

/// Returns 0 if the library is not installed.
static inline int dayfold_load_mhd(struct dayfold_mhd *mhd) {
    void *library = dlopen(DAYFOLD_LIBMICROHTTPD, RTLD_LAZY);
    return library && (mhd->start = dlsym(library, "MHD_start_daemon")) &&
           (mhd->wait = dlsym(library, "MHD_run_wait")) && (mhd->stop = dlsym(library, "MHD_stop_daemon")) &&
           (mhd->lookup = dlsym(library, "MHD_lookup_connection_value")) &&
           (mhd->response = dlsym(library, "MHD_create_response_from_buffer")) &&
           (mhd->add_header = dlsym(library, "MHD_add_response_header")) &&
           (mhd->queue = dlsym(library, "MHD_queue_response")) &&
           (mhd->destroy = dlsym(library, "MHD_destroy_response"));
}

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

/// A daemon with no thread of its own: `wait` drives it. What `begin` returns is the request's own state.
static inline struct MHD_Daemon *dayfold_start_daemon(
    struct dayfold_mhd mhd, int listener, unsigned connections, unsigned idle_seconds, size_t header_bytes, void *context,
    void *(*begin)(void *, const char *, struct MHD_Connection *), MHD_AccessHandlerCallback handle,
    MHD_RequestCompletedCallback end) {
    return ((__typeof__(MHD_start_daemon) *)mhd.start)(
        MHD_USE_AUTO, 0, NULL, NULL, handle, context, MHD_OPTION_LISTEN_SOCKET, listener, MHD_OPTION_CONNECTION_LIMIT,
        connections, MHD_OPTION_CONNECTION_TIMEOUT, idle_seconds, MHD_OPTION_CONNECTION_MEMORY_LIMIT, header_bytes,
        MHD_OPTION_URI_LOG_CALLBACK, begin, context, MHD_OPTION_NOTIFY_COMPLETED, end, context, MHD_OPTION_END);
}

// Swift imports the library's enumerations under names that differ with its version.
static const enum MHD_Result dayfold_yes = MHD_YES, dayfold_no = MHD_NO;
static const enum MHD_ValueKind dayfold_header = MHD_HEADER_KIND;
static const enum MHD_ResponseMemoryMode dayfold_copy = MHD_RESPMEM_MUST_COPY;
