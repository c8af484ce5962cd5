#include "common/base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static bool read_all(int fd, size_t limit, struct buffer *contents)
{
    struct stat status;
    size_t expected = 0;
    if (fstat(fd, &status) == 0 && S_ISREG(status.st_mode))
        expected = size_min((size_t)status.st_size, limit);
    for (; contents->size <= limit; expected = 0) {
        if (!buffer_try_reserve(contents, expected + 1)) {
            errno = ENOMEM;
            return false;
        }
        ssize_t size =
            read(fd, contents->data + contents->size, contents->capacity - contents->size);
        if (size == 0)
            break;
        if (size < 0 && errno != EINTR)
            return false;
        contents->size += size > 0 ? (size_t)size : 0;
    }
    return true;
}

bool file_read(const char *path, size_t limit, struct buffer *contents, struct error *error)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    bool ok = fd >= 0 && read_all(fd, limit, contents);
    if (!ok)
        error_format(error, ERROR_BAD_FILE, "%s: cannot read: %s", path, strerror(errno));
    else if (contents->size > limit)
        ok = FAIL(error, ERROR_TOO_LARGE, "%s: is larger than the limit of %zu bytes", path, limit);
    if (fd >= 0)
        close(fd);
    return ok;
}

bool file_write_all(int fd, struct span bytes)
{
    while (bytes.size) {
        ssize_t size = write(fd, bytes.data, bytes.size);
        if (size < 0 && errno != EINTR)
            return false;
        bytes = span_after(bytes, size > 0 ? (size_t)size : 0);
    }
    return true;
}

bool file_is_same(const char *a, const char *b)
{
    struct stat left;
    struct stat right;
    return stat(a, &left) == 0 && stat(b, &right) == 0 && left.st_dev == right.st_dev &&
           left.st_ino == right.st_ino;
}

char *file_beside(const char *neighbour, const char *path)
{
    const char *slash = strrchr(neighbour, '/');
    if (path[0] == '/' || !slash)
        return duplicate(path);
    return format_string("%.*s/%s", (int)(slash - neighbour), neighbour, path);
}
