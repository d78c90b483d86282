// SQLite, which is loaded only when a database is imported.
#pragma once
#pragma clang diagnostic ignored "-Wnullability-completeness"
#include <dlfcn.h>
#include <sqlite3.h>

#ifdef __APPLE__
#define DAYFOLD_LIBSQLITE "libsqlite3.dylib"
#else
#define DAYFOLD_LIBSQLITE "libsqlite3.so.0"
#endif

#define DAYFOLD_SQLITE_FUNCTIONS(each)                                                                                 \
    each(open) each(close) each(deserialize) each(errmsg) each(prepare_v2) each(step) each(finalize)                   \
        each(column_count) each(column_name) each(column_text) each(limit)

#define DAYFOLD_SQLITE_MEMBER(name) __typeof__(sqlite3_##name) *_Nonnull name;
#define DAYFOLD_SQLITE_LOOKUP(name) &&(sqlite->name = dlsym(library, "sqlite3_" #name))

struct dayfold_sqlite {
    DAYFOLD_SQLITE_FUNCTIONS(DAYFOLD_SQLITE_MEMBER)
};

/// Returns 0 if the library is not installed.
static inline int dayfold_load_sqlite(struct dayfold_sqlite *sqlite) {
    void *library = dlopen(DAYFOLD_LIBSQLITE, RTLD_LAZY);
    return library DAYFOLD_SQLITE_FUNCTIONS(DAYFOLD_SQLITE_LOOKUP);
}
