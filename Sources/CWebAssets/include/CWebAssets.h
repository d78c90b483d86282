// The page's styles, scripts and icons, inside the binary.
#pragma once

#include <stddef.h>

typedef struct {
    const char *_Nonnull name;
    const unsigned char *_Nonnull bytes;
    size_t count;
} dayfold_asset;

/// The asset at this place in the table, or null past its end.
const dayfold_asset *_Nullable dayfold_asset_at(size_t index);
