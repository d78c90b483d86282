#define _GNU_SOURCE
#include "CPlatform.h"

#include <errno.h>
#include <fcntl.h>
#include <langinfo.h>
#include <locale.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

#ifdef __APPLE__
#include <xlocale.h>

int dayfold_exchange(const char *first, const char *second) { return renamex_np(first, second, RENAME_SWAP); }

int dayfold_rename_exclusive(const char *source, const char *destination) {
    return renamex_np(source, destination, RENAME_EXCL);
}

int dayfold_flush(int descriptor) { return fcntl(descriptor, F_FULLFSYNC) == 0 ? 0 : fsync(descriptor); }

#define st_mtim st_mtimespec
#else
int dayfold_exchange(const char *first, const char *second) {
    return renameat2(AT_FDCWD, first, AT_FDCWD, second, RENAME_EXCHANGE);
}

int dayfold_rename_exclusive(const char *source, const char *destination) {
    return renameat2(AT_FDCWD, source, AT_FDCWD, destination, RENAME_NOREPLACE);
}

int dayfold_flush(int descriptor) { return fsync(descriptor); }
#endif

int64_t dayfold_modified(const struct stat *status) {
    int64_t seconds = status->st_mtim.tv_sec;
    if (seconds < 0 || seconds > INT64_MAX / 2000) return 0;
    return seconds * 1000 + status->st_mtim.tv_nsec / 1000000;
}

int dayfold_columns(int descriptor) {
    struct winsize size;
    return ioctl(descriptor, TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

int dayfold_date_pattern(const char *name, char *pattern, size_t size) {
    locale_t locale = newlocale(LC_TIME_MASK, name, (locale_t)0);
    if (!locale) return 0;
    snprintf(pattern, size, "%s", nl_langinfo_l(D_FMT, locale));
    freelocale(locale);
    return 1;
}

int dayfold_run(char *const arguments[], int output, int errors) {
    // The child gets the signals that this process ignores, and Ctrl-C is the child's alone, as with system(3).
    sigset_t defaults;
    sigemptyset(&defaults);
    sigaddset(&defaults, SIGINT);
    sigaddset(&defaults, SIGPIPE);
    sigaddset(&defaults, SIGXFSZ);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &defaults);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    if (output != STDOUT_FILENO) posix_spawn_file_actions_adddup2(&streams, output, STDOUT_FILENO);
    if (errors != STDERR_FILENO) posix_spawn_file_actions_adddup2(&streams, errors, STDERR_FILENO);
    void (*interrupt)(int) = signal(SIGINT, SIG_IGN);

    pid_t child;
    int status = 0;
    int failure = posix_spawnp(&child, arguments[0], &streams, &attributes, arguments, environ);
    while (!failure && waitpid(child, &status, 0) < 0) {
        if (errno != EINTR) failure = errno;
    }

    signal(SIGINT, interrupt);
    posix_spawn_file_actions_destroy(&streams);
    posix_spawnattr_destroy(&attributes);
    errno = failure;
    if (failure) return -1;
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

int dayfold_start_thread(pthread_t *thread, void *(*entry)(void *), void *argument) {
    return pthread_create(thread, NULL, entry, argument);
}
