#pragma once
#include "../COnDemand/OnDemand.h"
#include <yajl/yajl_parse.h>

#define DAYFOLD_YAJL(each)                                                                                             \
    each(yajl_alloc) each(yajl_free) each(yajl_config) each(yajl_parse) each(yajl_complete_parse)                      \
    each(yajl_get_bytes_consumed) each(yajl_get_error) each(yajl_free_error)

DAYFOLD_LIBRARY(yajl, "libyajl", "2", "libyajl2", DAYFOLD_YAJL)

/// Turns a parser option on. Swift cannot call yajl_config, which is variadic.
static inline void dayfold_yajl_enable(struct dayfold_yajl yajl, yajl_handle parser, yajl_option option) {
    yajl.yajl_config(parser, option, 1);
}
