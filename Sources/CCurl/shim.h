// libcurl, with the variadic calls that Swift cannot make. It is loaded only to fetch, because it brings thirty other
// libraries with it.
#pragma once
#pragma clang diagnostic ignored "-Wnullability-completeness"
#pragma clang diagnostic ignored "-Wdeprecated-declarations"
#include <curl/curl.h>
#include <dlfcn.h>

#ifdef __APPLE__
#define DAYFOLD_LIBCURL "libcurl.4.dylib"
#else
#define DAYFOLD_LIBCURL "libcurl.so.4"
#endif

/// One request. The pointers that may be null say so.
struct dayfold_transfer {
    const char *url;
    /// Each header is a line such as "Accept: text/calendar". A null pointer ends the list.
    char *const *headers;
    /// The text to send with POST, or null for GET.
    const char *body;
    /// A file of trusted certificates, or null for those of the system.
    const char *authorities;
    long seconds, redirects;
    int allows_http;
    curl_write_callback on_header, on_body;
    void *context;
};

/// Returns the HTTP status, or minus the CURLcode, or 0 if the library is not installed. After a failure, `reason` is
/// libcurl's general wording for it, which never quotes the URL.
static inline long dayfold_perform(struct dayfold_transfer transfer, const char **reason) {
    void *library = dlopen(DAYFOLD_LIBCURL, RTLD_LAZY);
    if (!library) return 0;
#define CURL_FUNCTION(name) ((__typeof__(curl_##name) *)dlsym(library, "curl_" #name))
    CURL *handle = CURL_FUNCTION(easy_init)();
    if (!handle) return 0;
    struct curl_slist *headers = NULL;
    for (char *const *line = transfer.headers; *line; line++) headers = CURL_FUNCTION(slist_append)(headers, *line);
    long protocols = CURLPROTO_HTTPS | (transfer.allows_http ? CURLPROTO_HTTP : 0), status = 0;
    __typeof__(curl_easy_setopt) *set = CURL_FUNCTION(easy_setopt);
    set(handle, CURLOPT_URL, transfer.url);
    set(handle, CURLOPT_HTTPHEADER, headers);
    set(handle, CURLOPT_USERAGENT, "Dayfold");
    set(handle, CURLOPT_ACCEPT_ENCODING, "");
    set(handle, CURLOPT_PROTOCOLS, protocols);
    set(handle, CURLOPT_REDIR_PROTOCOLS, protocols);
    set(handle, CURLOPT_FOLLOWLOCATION, (long)(transfer.redirects > 0));
    set(handle, CURLOPT_MAXREDIRS, transfer.redirects);
    set(handle, CURLOPT_TIMEOUT, transfer.seconds);
    set(handle, CURLOPT_NOSIGNAL, 1L);
    set(handle, CURLOPT_HEADERFUNCTION, transfer.on_header);
    set(handle, CURLOPT_HEADERDATA, transfer.context);
    set(handle, CURLOPT_WRITEFUNCTION, transfer.on_body);
    set(handle, CURLOPT_WRITEDATA, transfer.context);
    if (transfer.body) set(handle, CURLOPT_POSTFIELDS, transfer.body);
    if (transfer.authorities) set(handle, CURLOPT_CAINFO, transfer.authorities);
    CURLcode code = CURL_FUNCTION(easy_perform)(handle);
    CURL_FUNCTION(easy_getinfo)(handle, CURLINFO_RESPONSE_CODE, &status);
    *reason = CURL_FUNCTION(easy_strerror)(code);
    CURL_FUNCTION(easy_cleanup)(handle);
    CURL_FUNCTION(slist_free_all)(headers);
#undef CURL_FUNCTION
    return code == CURLE_OK ? status : -(long)code;
}
