// xxHash is compiled in, which saves loading another shared library at every start.
#define XXH_INLINE_ALL
#include <xxhash.h>
