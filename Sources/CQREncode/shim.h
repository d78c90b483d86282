#pragma once
#include "../COnDemand/OnDemand.h"
#include <qrencode.h>

#define DAYFOLD_QRENCODE(each) each(QRcode_encodeString) each(QRcode_free)

DAYFOLD_LIBRARY(qrencode, "libqrencode", "4", "libqrencode4", DAYFOLD_QRENCODE)
