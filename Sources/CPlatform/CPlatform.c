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
#include <termios.h>
#include <unistd.h>

#include "../CXXHash/shim.h"

extern char **environ;

#ifdef __APPLE__
#include <mach-o/dyld.h>
#include <string.h>
#include <sys/mount.h>
#include <xlocale.h>

int dayfold_exchange(const char *first, const char *second) { return renamex_np(first, second, RENAME_SWAP); }

int dayfold_rename_exclusive(const char *source, const char *destination) {
    return renamex_np(source, destination, RENAME_EXCL);
}

int dayfold_flush(int descriptor) { return fcntl(descriptor, F_FULLFSYNC) == 0 ? 0 : fsync(descriptor); }

static int has_reliable_metadata(const struct statfs *system) {
    return strcmp(system->f_fstypename, "apfs") == 0 || strcmp(system->f_fstypename, "hfs") == 0;
}

int dayfold_program_status(struct stat *status) {
    char path[4096];
    uint32_t size = sizeof path;
    return _NSGetExecutablePath(path, &size) == 0 ? stat(path, status) : -1;
}

int dayfold_cores(void) { return (int)sysconf(_SC_NPROCESSORS_ONLN); }

#define st_ctim st_ctimespec
#define st_mtim st_mtimespec
#else
#include <malloc.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/vfs.h>

static int has_reliable_metadata(const struct statfs *system) {
    // These numbers identify ext2 to ext4, Btrfs, XFS, ZFS, F2FS, bcachefs, tmpfs and overlayfs.
    static const uint32_t types[] = {0xEF53,     0x9123683E, 0x58465342, 0x2FC12FC1,
                                     0xF2F52010, 0xCA451A4E, 0x01021994, 0x794C7630};
    for (size_t index = 0; index < sizeof types / sizeof *types; index++) {
        if ((uint32_t)system->f_type == types[index]) return 1;
    }
    return 0;
}

int dayfold_program_status(struct stat *status) { return stat("/proc/self/exe", status); }

int dayfold_cores(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

int dayfold_exchange(const char *first, const char *second) {
    return renameat2(AT_FDCWD, first, AT_FDCWD, second, RENAME_EXCHANGE);
}

int dayfold_rename_exclusive(const char *source, const char *destination) {
    return renameat2(AT_FDCWD, source, AT_FDCWD, destination, RENAME_NOREPLACE);
}

int dayfold_flush(int descriptor) { return fsync(descriptor); }
#endif

static int64_t nanoseconds(struct timespec time) {
    return time.tv_sec < 0 || time.tv_sec >= INT64_MAX / 1000000000 ? 0 : time.tv_sec * 1000000000LL + time.tv_nsec;
}

int64_t dayfold_modified(const struct stat *status) { return nanoseconds(status->st_mtim); }

int64_t dayfold_changed(const struct stat *status) { return nanoseconds(status->st_ctim); }

int dayfold_open_for_stamps(const char *path) {
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    struct statfs system;
    if (folder < 0 || (fstatfs(folder, &system) == 0 && has_reliable_metadata(&system))) return folder;
    close(folder);
    return -1;
}

void dayfold_widen_heap(void) {
#ifdef __GLIBC__
    enum { huge_page = 2 << 20, reserve = 28 << 20 };
    // Keep all threads in one arena, and keep the reserve in the heap instead of mapping it separately or returning it.
    mallopt(M_ARENA_MAX, 1);
    mallopt(M_MMAP_THRESHOLD, reserve + huge_page);
    mallopt(M_TRIM_THRESHOLD, 2 * reserve);
    // Once this block is freed, malloc serves later allocations from it.
    char *volatile block = malloc(reserve);
    if (!block) return;
    char *start = block + -(uintptr_t)block % huge_page;
    madvise(start, reserve - huge_page, MADV_HUGEPAGE);
    free(block);
#endif
}

int dayfold_columns(int descriptor) {
    struct winsize size;
    return ioctl(descriptor, TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

int dayfold_rows(int descriptor) {
    struct winsize size;
    return ioctl(descriptor, TIOCGWINSZ, &size) == 0 ? size.ws_row : 0;
}

int dayfold_read_key(int descriptor) {
    struct termios usual;
    if (tcgetattr(descriptor, &usual) != 0) return -1;
    struct termios immediate = usual;
    // Without ISIG, Ctrl-C arrives as a key, and cannot end the process while the terminal has no echo.
    immediate.c_lflag &= ~(tcflag_t)(ICANON | ECHO | ISIG);
    immediate.c_cc[VMIN] = 1;
    immediate.c_cc[VTIME] = 0;
    tcsetattr(descriptor, TCSANOW, &immediate);
    unsigned char key = 0;
    ssize_t count;
    do count = read(descriptor, &key, 1);
    while (count < 0 && errno == EINTR);
    // An arrow key sends several bytes, and its last one must not be taken for a letter.
    if (count == 1 && (key == 0x1B || key >= 0x80)) tcflush(descriptor, TCIFLUSH);
    tcsetattr(descriptor, TCSANOW, &usual);
    return count == 1 && key != usual.c_cc[VINTR] && key != usual.c_cc[VEOF] ? key : -1;
}

int dayfold_date_pattern(const char *name, char *pattern, size_t size) {
    locale_t locale = newlocale(LC_TIME_MASK, name, (locale_t)0);
    if (!locale) return 0;
    snprintf(pattern, size, "%s", nl_langinfo_l(D_FMT, locale));
    freelocale(locale);
    return 1;
}

int dayfold_run(char *const arguments[], int input, int output, int errors) {
    // The child gets default handling for the signals that this process ignores. As with system(3), Ctrl-C interrupts
    // only the child.
    sigset_t default_signals;
    sigemptyset(&default_signals);
    sigaddset(&default_signals, SIGINT);
    sigaddset(&default_signals, SIGPIPE);
    sigaddset(&default_signals, SIGXFSZ);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &default_signals);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    if (input != STDIN_FILENO) posix_spawn_file_actions_adddup2(&streams, input, STDIN_FILENO);
    if (output != STDOUT_FILENO) posix_spawn_file_actions_adddup2(&streams, output, STDOUT_FILENO);
    if (errors != STDERR_FILENO) posix_spawn_file_actions_adddup2(&streams, errors, STDERR_FILENO);
    void (*previous_handler)(int) = signal(SIGINT, SIG_IGN);

    pid_t child;
    int status = 0;
    int failure = posix_spawnp(&child, arguments[0], &streams, &attributes, arguments, environ);
    while (!failure && waitpid(child, &status, 0) < 0) {
        if (errno != EINTR) failure = errno;
    }

    signal(SIGINT, previous_handler);
    posix_spawn_file_actions_destroy(&streams);
    posix_spawnattr_destroy(&attributes);
    errno = failure;
    if (failure) return -1;
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

int dayfold_start_thread(pthread_t *thread, void *(*entry)(void *), void *argument) {
#ifdef __GLIBC__
    // Linux may leave a new thread waiting on the current core for milliseconds. So the thread starts pinned to the
    // other cores, and is then unpinned.
    cpu_set_t allowed, other_cores;
    pthread_attr_t attributes;
    int this_core = sched_getcpu();
    if (this_core >= 0 && sched_getaffinity(0, sizeof allowed, &allowed) == 0 && pthread_attr_init(&attributes) == 0) {
        other_cores = allowed;
        CPU_CLR(this_core, &other_cores);
        int failure = pthread_attr_setaffinity_np(&attributes, sizeof other_cores, &other_cores) ||
                      pthread_create(thread, &attributes, entry, argument);
        pthread_attr_destroy(&attributes);
        if (!failure) {
            pthread_setaffinity_np(*thread, sizeof allowed, &allowed);
            return 0;
        }
    }
#endif
    return pthread_create(thread, NULL, entry, argument);
}

uint64_t dayfold_hash(const void *bytes, size_t count, uint64_t seed) {
    return XXH3_64bits_withSeed(bytes, count, seed);
}
