#pragma once
#include "../COnDemand/OnDemand.h"
#include <sqlite3.h>

#define DAYFOLD_SQLITE(each)                                                                                           \
    each(sqlite3_open) each(sqlite3_close) each(sqlite3_deserialize) each(sqlite3_errmsg) each(sqlite3_prepare_v2)     \
    each(sqlite3_step) each(sqlite3_finalize) each(sqlite3_column_count) each(sqlite3_column_name)                     \
    each(sqlite3_column_text) each(sqlite3_limit)

DAYFOLD_LIBRARY(sqlite, "libsqlite3", "0", "libsqlite3-0", DAYFOLD_SQLITE)
