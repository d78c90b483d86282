#pragma once
#include "../COnDemand/OnDemand.h"
#include <expat.h>

#define DAYFOLD_EXPAT(each)                                                                                            \
    each(XML_ParserCreate) each(XML_ParserCreateNS) each(XML_ParserFree) each(XML_SetUserData)                         \
    each(XML_SetElementHandler) each(XML_SetCharacterDataHandler) each(XML_SetStartDoctypeDeclHandler) each(XML_Parse) \
    each(XML_StopParser) each(XML_GetErrorCode) each(XML_ErrorString) each(XML_GetCurrentLineNumber)                   \
    each(XML_GetCurrentByteIndex)

DAYFOLD_LIBRARY(expat, "libexpat", "1", "libexpat1", DAYFOLD_EXPAT)
