// The libc calls that Swift cannot reach, or that differ between Linux and macOS.
#pragma once

#include <pthread.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/file.h>
#include <sys/stat.h>

/// Swaps two paths atomically. Returns 0, or -1 with errno set.
int dayfold_exchange(const char *first, const char *second);

/// Renames unless the destination exists. Returns 0, or -1 with errno set.
int dayfold_rename_exclusive(const char *source, const char *destination);

/// Flushes a file or folder to the medium. Returns 0, or -1 with errno set.
int dayfold_flush(int descriptor);

/// When the file was last modified, in milliseconds since 1970.
int64_t dayfold_modified(const struct stat *status);

/// The columns of the terminal at this descriptor, or 0.
int dayfold_columns(int descriptor);

/// Copies the strftime pattern for dates of an installed locale. Returns 0 if it is not installed.
int dayfold_date_pattern(const char *name, char *pattern, size_t size);

/// Runs a program with these descriptors as its output and errors, and waits. Returns its exit code, or -1 with errno set.
int dayfold_run(char *const arguments[], int output, int errors);

/// pthread_create, with one signature on every system.
int dayfold_start_thread(pthread_t *thread, void *(*entry)(void *), void *argument);
