// Declares a library that is loaded when it is first needed, because every linked library slows every start.
//
// DAYFOLD_LIBRARY(name, stem, version, package, FUNCTIONS) defines:
//
// - `struct dayfold_NAME`, which has a pointer for each function that the macro FUNCTIONS lists.
// - `dayfold_load_NAME`, which fills that struct and returns null. If the library is missing, it returns `package`,
//   which is what Debian calls it.
// - `dayfold_require_NAME`, which returns the struct. If the library is missing, it ends the process with a message,
//   at whatever point that is. It is only for the libraries that every installation has.
//
// Only Linux loads libraries by name. Other systems link them in the usual way, from where pkg-config finds them.
#pragma clang diagnostic ignored "-Wnullability-completeness"
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

#define DAYFOLD_MEMBER(function) __typeof__(function) *_Nonnull function;

#ifdef __linux__
// If a distribution has another version, the unversioned name still works on the machine that built the program.
#define DAYFOLD_OPEN(stem, version) (dlopen(stem ".so." version, RTLD_LAZY) ?: dlopen(stem ".so", RTLD_LAZY))
#define DAYFOLD_LOOK_UP(function) &&(functions->function = dlsym(library, #function))
#else
#define DAYFOLD_OPEN(stem, version) functions
#define DAYFOLD_LOOK_UP(function) &&(functions->function = &function)
#endif

#define DAYFOLD_LIBRARY(name, stem, version, package, FUNCTIONS)                                                       \
    struct __attribute__((swift_attr("@Sendable"))) dayfold_##name {                                                   \
        FUNCTIONS(DAYFOLD_MEMBER)                                                                                      \
    };                                                                                                                 \
                                                                                                                       \
    static inline const char *dayfold_load_##name(struct dayfold_##name *functions) {                                  \
        void *library = DAYFOLD_OPEN(stem, version);                                                                   \
        return library FUNCTIONS(DAYFOLD_LOOK_UP) ? NULL : package;                                                    \
    }                                                                                                                  \
                                                                                                                       \
    __attribute__((unused)) static inline struct dayfold_##name dayfold_require_##name(void) {                         \
        struct dayfold_##name functions;                                                                               \
        if (!dayfold_load_##name(&functions)) return functions;                                                        \
        fputs("error: this needs " stem ", which is not installed\nhelp: install it; Debian calls it " package "\n",   \
              stderr);                                                                                                 \
        _Exit(1);                                                                                                      \
    }
