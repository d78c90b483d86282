// libcurl, with the variadic calls that Swift cannot make.
#pragma once
#pragma clang diagnostic ignored "-Wdeprecated-declarations"
#define CURL_DISABLE_TYPECHECK
#include "../COnDemand/OnDemand.h"
#include <curl/curl.h>

// curl.h wraps these two functions in macros.
#undef curl_easy_setopt
#undef curl_easy_getinfo

#define DAYFOLD_CURL(each)                                                                                             \
    each(curl_easy_init) each(curl_easy_setopt) each(curl_easy_perform) each(curl_easy_getinfo)                        \
    each(curl_easy_strerror) each(curl_easy_cleanup) each(curl_slist_append) each(curl_slist_free_all)

DAYFOLD_LIBRARY(curl, "libcurl", "4", "libcurl4", DAYFOLD_CURL)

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

/// Returns the HTTP status, or minus the CURLcode. After a failure, `reason` is libcurl's general wording for it, which
/// never quotes the URL.
static inline long dayfold_perform(struct dayfold_curl curl, struct dayfold_transfer transfer, const char **reason) {
    CURL *handle = curl.curl_easy_init();
    if (!handle) return -CURLE_FAILED_INIT;
    struct curl_slist *headers = NULL;
    for (char *const *line = transfer.headers; *line; line++) headers = curl.curl_slist_append(headers, *line);
    long protocols = CURLPROTO_HTTPS | (transfer.allows_http ? CURLPROTO_HTTP : 0), status = 0;
    __typeof__(curl_easy_setopt) *set = curl.curl_easy_setopt;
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
    CURLcode code = curl.curl_easy_perform(handle);
    curl.curl_easy_getinfo(handle, CURLINFO_RESPONSE_CODE, &status);
    *reason = curl.curl_easy_strerror(code);
    curl.curl_easy_cleanup(handle);
    curl.curl_slist_free_all(headers);
    return code == CURLE_OK ? status : -(long)code;
}
