// libqrencode, which is loaded only to draw a pairing code.
#pragma once
#pragma clang diagnostic ignored "-Wnullability-completeness"
#include <dlfcn.h>
#include <qrencode.h>

#ifdef __APPLE__
#define DAYFOLD_LIBQRENCODE "libqrencode.4.dylib"
#else
#define DAYFOLD_LIBQRENCODE "libqrencode.so.4"
#endif

struct dayfold_qr {
    __typeof__(QRcode_encodeString) *_Nonnull encode;
    __typeof__(QRcode_free) *_Nonnull release;
};

/// Returns 0 if the library is not installed.
static inline int dayfold_load_qr(struct dayfold_qr *qr) {
    void *library = dlopen(DAYFOLD_LIBQRENCODE, RTLD_LAZY);
    return library && (qr->encode = dlsym(library, "QRcode_encodeString")) &&
           (qr->release = dlsym(library, "QRcode_free"));
}
