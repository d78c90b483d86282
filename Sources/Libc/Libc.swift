// The C library under one name on every system, with the shims for what Swift cannot reach in it.
@_exported import CPlatform

#if canImport(Darwin)
    @_exported import Darwin
#else
    @_exported import Glibc
#endif
