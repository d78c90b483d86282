// libical, which is loaded only when a rule is first read: with ICU behind it, it would add 5 ms to every start.
#pragma once
#pragma clang diagnostic ignored "-Wnullability-completeness"
#include <dlfcn.h>
#include <libical/ical.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef __APPLE__
#define DAYFOLD_LIBICAL "libical.%d.dylib"
#else
#define DAYFOLD_LIBICAL "libical.so.%d"
#endif

struct dayfold_ical {
    __typeof__(icalrecurrencetype_from_string) *_Nonnull rule;
    __typeof__(icaltime_from_string) *_Nonnull time;
    __typeof__(icalrecur_iterator_new) *_Nonnull iterator;
    __typeof__(icalrecur_iterator_next) *_Nonnull next;
    __typeof__(icalrecur_iterator_free) *_Nonnull end;
};

/// Returns 0 if the library is not installed.
static inline int dayfold_load_ical(struct dayfold_ical *ical) {
    char name[32];
    snprintf(name, sizeof name, DAYFOLD_LIBICAL, ICAL_MAJOR_VERSION);
    void *library = dlopen(name, RTLD_LAZY);
    return library && (ical->rule = dlsym(library, "icalrecurrencetype_from_string")) &&
           (ical->time = dlsym(library, "icaltime_from_string")) &&
           (ical->iterator = dlsym(library, "icalrecur_iterator_new")) &&
           (ical->next = dlsym(library, "icalrecur_iterator_next")) &&
           (ical->end = dlsym(library, "icalrecur_iterator_free"));
}
