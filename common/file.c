#include "common/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

static bool read_all(int fd, size_t limit, struct buffer *contents)
{
    struct stat status;
    if (fstat(fd, &status) == 0 && S_ISREG(status.st_mode))
        buffer_reserve(contents, size_min((size_t)status.st_size, limit) + 1);
    while (contents->size <= limit) {
        char *room = buffer_reserve(contents, 1);
        ssize_t size = read(fd, room, contents->capacity - contents->size);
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

char *file_beside(const char *neighbour, const char *path)
{
    const char *slash = strrchr(neighbour, '/');
    if (path[0] == '/' || !slash)
        return duplicate(path);
    return format_string("%.*s/%s", (int)(slash - neighbour), neighbour, path);
}

char *file_user_path(const char *variable, const char *fallback, const char *name)
{
    const char *directory = getenv(variable);
    const char *home = getenv("HOME");
    if (directory && directory[0] == '/')
        return format_string("%s/%s", directory, name);
    if (fallback && home && home[0] == '/')
        return format_string("%s/%s/%s", home, fallback, name);
    return NULL;
}

char *file_user_socket(void)
{
    return file_user_path("XDG_RUNTIME_DIR", NULL, "boggled.sock");
}

bool file_check_system_words(struct error *error)
{
    return access(SYSTEM_WORDS, R_OK) == 0 ||
           FAIL(error, ERROR_BAD_FILE,
                "no word list at " SYSTEM_WORDS "; install the package wamerican (on Fedora and "
                "Arch: words), or name a list of your own");
}

bool file_socket_address(const char *path, struct sockaddr_un *address, struct error *error)
{
    size_t size = strlen(path);
    *address = (struct sockaddr_un){.sun_family = AF_UNIX};
    if (size == 0 || size >= sizeof address->sun_path)
        return FAIL(error, ERROR_BAD_VALUE, "a socket's path holds 1 to %zu bytes, not %zu: %s",
                    sizeof address->sun_path - 1, size, path);
    memcpy(address->sun_path, path, size + 1);
    return true;
}
