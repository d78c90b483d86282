#pragma once
#include "../COnDemand/OnDemand.h"
#include <uriparser/Uri.h>

#define DAYFOLD_URIPARSER(each) each(uriUnescapeInPlaceA) each(uriParseSingleUriA) each(uriFreeUriMembersA)

DAYFOLD_LIBRARY(uriparser, "liburiparser", "1", "liburiparser1", DAYFOLD_URIPARSER)
