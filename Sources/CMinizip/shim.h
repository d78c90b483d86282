#pragma once
#include "../COnDemand/OnDemand.h"
#include <minizip/unzip.h>
#include <minizip/zip.h>

#define DAYFOLD_MINIZIP(each)                                                                                          \
    each(unzOpen2_64) each(unzClose) each(unzGoToFirstFile) each(unzGoToNextFile) each(unzGetCurrentFileInfo64)        \
    each(unzGetFilePos64) each(unzGoToFilePos64) each(unzOpenCurrentFile) each(unzReadCurrentFile)                     \
    each(unzCloseCurrentFile) each(zipOpen2_64) each(zipOpenNewFileInZip4_64) each(zipWriteInFileInZip)                \
    each(zipCloseFileInZip) each(zipClose)

DAYFOLD_LIBRARY(minizip, "libminizip", "1", "libminizip1", DAYFOLD_MINIZIP)
