// GnuTLS, which is loaded only for certificates and passwords, because it would add 4 ms to every start.
#pragma once
#pragma clang diagnostic ignored "-Wnullability-completeness"
#include <dlfcn.h>
#include <gnutls/crypto.h>
#include <gnutls/gnutls.h>
#include <gnutls/x509-ext.h>
#include <gnutls/x509.h>

#ifdef __APPLE__
#define DAYFOLD_LIBGNUTLS "libgnutls.30.dylib"
#else
#define DAYFOLD_LIBGNUTLS "libgnutls.so.30"
#endif

// The functions that Dayfold calls, without their common prefix.
#define DAYFOLD_GNUTLS_FUNCTIONS(X)                                                                                    \
    X(strerror) X(hash_fast) X(pbkdf2) X(certificate_allocate_credentials) X(certificate_free_credentials)             \
    X(certificate_set_x509_key_mem) X(x509_privkey_init) X(x509_privkey_deinit) X(x509_privkey_generate)               \
    X(x509_privkey_import) X(x509_privkey_export) X(x509_crt_init) X(x509_crt_deinit) X(x509_crt_import)               \
    X(x509_crt_export) X(x509_crt_set_version) X(x509_crt_set_serial) X(x509_crt_set_activation_time)                  \
    X(x509_crt_set_expiration_time) X(x509_crt_set_dn_by_oid) X(x509_crt_set_key) X(x509_crt_set_basic_constraints)    \
    X(x509_crt_set_key_usage) X(x509_crt_set_key_purpose_oid) X(x509_crt_set_subject_alt_name) X(x509_crt_get_key_id)  \
    X(x509_crt_set_subject_key_id) X(x509_crt_set_authority_key_id) X(x509_crt_set_name_constraints) X(x509_crt_sign2) \
    X(x509_crt_get_expiration_time) X(x509_crt_get_fingerprint) X(x509_crt_check_hostname)                             \
    X(x509_name_constraints_init) X(x509_name_constraints_deinit) X(x509_name_constraints_add_permitted)

struct dayfold_gnutls {
#define DAYFOLD_FIELD(name) __typeof__(gnutls_##name) *_Nonnull name;
    DAYFOLD_GNUTLS_FUNCTIONS(DAYFOLD_FIELD)
#undef DAYFOLD_FIELD
};

/// Returns 0 if the library is not installed.
static inline int dayfold_load_gnutls(struct dayfold_gnutls *functions) {
    void *library = dlopen(DAYFOLD_LIBGNUTLS, RTLD_LAZY);
#define DAYFOLD_LOAD(name) &&(functions->name = dlsym(library, "gnutls_" #name))
    return library DAYFOLD_GNUTLS_FUNCTIONS(DAYFOLD_LOAD);
#undef DAYFOLD_LOAD
}
