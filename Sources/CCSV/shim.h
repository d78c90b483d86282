#pragma once
#include "../COnDemand/OnDemand.h"
#include <csv.h>

#define DAYFOLD_CSV(each)                                                                                              \
    each(csv_init) each(csv_set_delim) each(csv_set_space_func) each(csv_set_blk_size) each(csv_parse) each(csv_fini)  \
    each(csv_free) each(csv_write)

DAYFOLD_LIBRARY(csv, "libcsv", "3", "libcsv3", DAYFOLD_CSV)
