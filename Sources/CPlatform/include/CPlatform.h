// These functions wrap the libc calls that Swift cannot import, or that differ between Linux and macOS.
#pragma once

#include <pthread.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/file.h>
#include <sys/stat.h>

/// Swaps two paths atomically. Returns 0, or -1 with errno set.
int dayfold_exchange(const char *first, const char *second);

/// Renames a file unless the destination exists. Returns 0, or -1 with errno set.
int dayfold_rename_exclusive(const char *source, const char *destination);

/// Flushes a file or folder to the storage device. Returns 0, or -1 with errno set.
int dayfold_flush(int descriptor);

/// Returns the file's modification time (mtime), in nanoseconds since 1970.
int64_t dayfold_modified(const struct stat *status);

/// Returns the file's status change time (ctime), in nanoseconds since 1970.
int64_t dayfold_changed(const struct stat *status);

/// Opens a folder for reading fingerprints. Returns -1 on failure, and on a file system where a file can change while
/// its metadata does not: FAT has no ctime, and FUSE and network mounts report cached metadata.
int dayfold_open_for_stamps(const char *path);

/// Calls stat on the running executable. Returns 0, or -1 on failure.
int dayfold_program_status(struct stat *status);

/// Makes the heap use huge pages where possible, because a page fault for every 4 KB costs more than reading the cache.
void dayfold_widen_heap(void);

/// Returns the number of cores that this process may run on.
int dayfold_cores(void);

/// Returns the width of the terminal at this descriptor, or 0 if it is unknown.
int dayfold_columns(int descriptor);

/// Returns the height of the terminal on a descriptor, or 0 if it is not known.
int dayfold_rows(int descriptor);

/// Reads one key from a terminal without echoing it, and restores the terminal's mode.
/// Returns its first byte, or -1 for the interrupt key, the end-of-file key and the end of the input.
int dayfold_read_key(int descriptor);

/// Copies the strftime pattern for dates of an installed locale. Returns 0 if it is not installed.
int dayfold_date_pattern(const char *name, char *pattern, size_t size);

/// Runs a program with these descriptors as its standard streams, and waits for it.
/// Returns its exit code, 128 plus the number of the signal that ended it, or -1 with errno set.
int dayfold_run(char *const arguments[], int input, int output, int errors);

/// Calls pthread_create, with the same signature on every system. With glibc, the thread starts on another core.
int dayfold_start_thread(pthread_t *thread, void *(*entry)(void *), void *argument);

/// Returns the XXH3 hash of some bytes.
uint64_t dayfold_hash(const void *bytes, size_t count, uint64_t seed);
