#include "client/output/whole_file.h"

#include "common/base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

bool whole_file_write(const char *path, struct span bytes, struct error *error)
{
    struct stat status;
    const bool exists = stat(path, &status) == 0;
    /* These are no regular file, one that may not be written, and a link to none yet. */
    if (exists ? !S_ISREG(status.st_mode) || access(path, W_OK) != 0 : lstat(path, &status) == 0)
        return file_write(path, bytes, 0666, error);
    char *resolved = realpath(path, NULL);
    const char *target = resolved ? resolved : path;
    char *partial = format_string("%s.%jx.partial", target, (uintmax_t)clock_now());
    const int fd = open(partial, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    const bool ok = fd >= 0 && (!exists || fchmod(fd, status.st_mode & ACCESSPERMS) == 0) &&
                    file_write_all(fd, bytes) && fsync(fd) == 0 && rename(partial, target) == 0;
    if (!ok)
        error_format(error, ERROR_BAD_FILE, "%s: cannot write: %s", path, strerror(errno));
    if (!ok && fd >= 0)
        unlink(partial);
    if (fd >= 0)
        close(fd);
    free(partial);
    free(resolved);
    return ok;
}
