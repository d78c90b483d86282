#pragma once
#include "../COnDemand/OnDemand.h"
#include <cmark-gfm-core-extensions.h>
#include <cmark-gfm.h>

#define DAYFOLD_CMARK(each)                                                                                            \
    each(cmark_gfm_core_extensions_ensure_registered) each(cmark_find_syntax_extension) each(cmark_parser_new)         \
    each(cmark_parser_attach_syntax_extension) each(cmark_parser_feed) each(cmark_parser_finish)                       \
    each(cmark_parser_free) each(cmark_node_free) each(cmark_node_first_child) each(cmark_node_next)                   \
    each(cmark_node_parent) each(cmark_node_get_type_string) each(cmark_node_get_literal) each(cmark_node_get_url)     \
    each(cmark_node_get_list_type) each(cmark_node_get_list_start)

// The library of extensions brings the parser's library with it.
DAYFOLD_LIBRARY(cmark, "libcmark-gfm-extensions", CMARK_GFM_VERSION_STRING,
                "libcmark-gfm-extensions" CMARK_GFM_VERSION_STRING, DAYFOLD_CMARK)
