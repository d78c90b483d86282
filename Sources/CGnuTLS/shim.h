#pragma once
#include "../COnDemand/OnDemand.h"
#include <gnutls/crypto.h>
#include <gnutls/gnutls.h>
#include <gnutls/x509-ext.h>
#include <gnutls/x509.h>

#define DAYFOLD_GNUTLS(each)                                                                                           \
    each(gnutls_strerror) each(gnutls_hash_fast) each(gnutls_pbkdf2) each(gnutls_certificate_allocate_credentials)     \
    each(gnutls_certificate_free_credentials) each(gnutls_certificate_set_x509_key_mem) each(gnutls_x509_privkey_init) \
    each(gnutls_x509_privkey_deinit) each(gnutls_x509_privkey_generate) each(gnutls_x509_privkey_import)               \
    each(gnutls_x509_privkey_export) each(gnutls_x509_crt_init) each(gnutls_x509_crt_deinit)                           \
    each(gnutls_x509_crt_import) each(gnutls_x509_crt_export) each(gnutls_x509_crt_set_version)                        \
    each(gnutls_x509_crt_set_serial) each(gnutls_x509_crt_set_activation_time)                                         \
    each(gnutls_x509_crt_set_expiration_time) each(gnutls_x509_crt_set_dn_by_oid) each(gnutls_x509_crt_set_key)        \
    each(gnutls_x509_crt_set_basic_constraints) each(gnutls_x509_crt_set_key_usage)                                    \
    each(gnutls_x509_crt_set_key_purpose_oid) each(gnutls_x509_crt_set_subject_alt_name)                               \
    each(gnutls_x509_crt_get_key_id) each(gnutls_x509_crt_set_subject_key_id)                                          \
    each(gnutls_x509_crt_set_authority_key_id) each(gnutls_x509_crt_set_name_constraints) each(gnutls_x509_crt_sign2)  \
    each(gnutls_x509_crt_get_expiration_time) each(gnutls_x509_crt_get_fingerprint)                                    \
    each(gnutls_x509_crt_check_hostname) each(gnutls_x509_name_constraints_init)                                       \
    each(gnutls_x509_name_constraints_deinit) each(gnutls_x509_name_constraints_add_permitted)

DAYFOLD_LIBRARY(gnutls, "libgnutls", "30", "libgnutls30", DAYFOLD_GNUTLS)
