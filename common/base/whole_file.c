#include "common/base/whole_file.h"

#include "common/base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* Where a path's bytes will go. */
struct target {
    char *path;      /* its last part is no symbolic link */
    char *directory; /* which holds that */
    bool exists;
    bool is_stream; /* it cannot be replaced, only written to */
    struct stat status;
};

/* Unlike realpath, this also follows a link to a file that is yet to be made. */
static char *follow_links(const char *path)
{
    enum { LINKS_MAX = 40 };
    char *followed = duplicate(path);
    char link[PATH_MAX];
    for (int hops = 0; hops < LINKS_MAX; hops++) {
        const ssize_t size = readlink(followed, link, sizeof link - 1);
        if (size < 0)
            break;
        link[size] = '\0';
        char *next = file_beside(followed, link);
        free(followed);
        followed = next;
    }
    return followed;
}

/* In a sticky folder such as /tmp, a file can be replaced only by its owner or the folder's. */
static bool may_replace(const struct target *target)
{
    struct stat folder;
    if (access(target->directory, W_OK | X_OK) != 0 || stat(target->directory, &folder) != 0)
        return false;
    const uid_t user = geteuid();
    errno = EPERM;
    return !target->exists || !(folder.st_mode & S_ISVTX) || user == 0 || user == folder.st_uid ||
           user == target->status.st_uid;
}

/* Returns false with errno set if it may not be written. Free the target either way. */
static bool target_find(struct target *target, const char *path)
{
    *target = (struct target){.path = follow_links(path)};
    target->directory = file_beside(target->path, ".");
    target->exists = stat(path, &target->status) == 0;
    if (!target->exists && (errno != ENOENT || !path[0]))
        return false;
    if (target->exists && S_ISDIR(target->status.st_mode)) {
        errno = EISDIR;
        return false;
    }
    target->is_stream =
        target->exists && (!S_ISREG(target->status.st_mode) || !file_is_same(path, target->path) ||
                           file_is_same(path, "/dev/stdout"));
    return (!target->exists || access(path, W_OK) == 0) &&
           (target->is_stream || may_replace(target));
}

static void target_free(struct target *target)
{
    free(target->path);
    free(target->directory);
}

static void close_keeping_errno(int fd)
{
    const int cause = errno;
    close(fd);
    errno = cause;
}

static bool write_stream(const char *path, struct span bytes)
{
    const int fd = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    if (fd < 0)
        return false;
    const bool ok = file_write_all(fd, bytes);
    close_keeping_errno(fd);
    return ok;
}

/* Only root may keep another's ownership. If the group cannot be kept either, its permissions go,
 * or they would pass to a different group. */
static bool copy_permissions(int fd, const struct stat *old)
{
    const bool has_group =
        fchown(fd, old->st_uid, old->st_gid) == 0 || fchown(fd, (uid_t)-1, old->st_gid) == 0;
    const mode_t others = old->st_mode & S_IRWXO;
    const mode_t group = has_group ? old->st_mode & S_IRWXG : others << 3;
    return fchmod(fd, (old->st_mode & S_IRWXU) | group | others) == 0;
}

static bool write_and_rename(const struct target *target, const char *partial, struct span bytes,
                             mode_t mode)
{
    const int fd = open(partial, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                        target->exists ? S_IRUSR | S_IWUSR : mode);
    if (fd < 0)
        return false;
    flock(fd, LOCK_EX);
    const bool ok = (!target->exists || copy_permissions(fd, &target->status)) &&
                    file_write_all(fd, bytes) && fsync(fd) == 0 &&
                    rename(partial, target->path) == 0;
    const int cause = errno;
    if (!ok)
        unlink(partial);
    close(fd);
    errno = cause;
    return ok;
}

/* So that the new name outlasts a crash. */
static void sync_directory(const char *directory)
{
    const int fd = open(directory, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd >= 0) {
        fsync(fd);
        close(fd);
    }
}

/* Signals wait until it is over, so that none leaves the partial file behind. */
static bool replace(const struct target *target, struct span bytes, mode_t mode)
{
    /* The name is cut, to leave room for its ending. */
    char *partial =
        format_string("%s/%.200s.%x-%jx" WHOLE_FILE_PARTIAL, target->directory,
                      basename(target->path), (unsigned)getpid(), (uintmax_t)clock_now());
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    const bool ok = write_and_rename(target, partial, bytes, mode);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    free(partial);
    if (ok)
        sync_directory(target->directory);
    return ok;
}

static bool refuse(const char *path, struct error *error)
{
    const int cause = errno;
    const bool is_folders_fault = (cause == EACCES || cause == EPERM) && access(path, W_OK) == 0;
    return FAIL(error, ERROR_BAD_FILE, "%s: cannot write: %s", path,
                is_folders_fault ? "its folder does not let it be replaced" : strerror(cause));
}

bool whole_file_write(const char *path, struct span bytes, mode_t mode, struct error *error)
{
    struct target target;
    const bool ok =
        (target_find(&target, path) &&
         (target.is_stream ? write_stream(path, bytes) : replace(&target, bytes, mode))) ||
        refuse(path, error);
    target_free(&target);
    return ok;
}

bool whole_file_check(const char *path, struct error *error)
{
    struct target target;
    const bool ok = target_find(&target, path) || refuse(path, error);
    target_free(&target);
    return ok;
}

bool whole_file_is_same(const char *a, const char *b)
{
    struct target left;
    struct target right;
    target_find(&left, a);
    target_find(&right, b);
    const bool is_same = file_is_same(a, b) || (file_is_same(left.directory, right.directory) &&
                                                !strcmp(basename(left.path), basename(right.path)));
    target_free(&left);
    target_free(&right);
    return is_same;
}
