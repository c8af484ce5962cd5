#include "daemon/dictionary/cache.h"

#include "common/base/whole_file.h"
#include "daemon/runtime/log.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define SUFFIX ".trie"
#define CACHE_BYTES_MAX (1024 * MIB)

enum { KEY_SIZE = 32, CACHE_FILES_MAX = 64 };

struct dictionary *cache_open(const char *directory, const char *key)
{
    char *path = format_string("%s/%s" SUFFIX, directory, key);
    struct dictionary *dictionary = NULL;
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (fd >= 0) {
        struct error error;
        dictionary = dictionary_map(fd, &error);
        if (!dictionary)
            log_line(LEVEL_WARNING, "%s is damaged; building it again", path);
        /* The access time orders the sweep, and many file systems do not keep it unasked. */
        futimens(fd, (struct timespec[]){{.tv_nsec = UTIME_NOW}, {.tv_nsec = UTIME_OMIT}});
        close(fd);
    }
    free(path);
    return dictionary;
}

bool cache_store(const char *directory, const char *key, struct span file, struct error *error)
{
    char *path = format_string("%s/%s" SUFFIX, directory, key);
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
    /* A link or a pipe under that name is not ours to write through. */
    struct stat status;
    if (lstat(path, &status) == 0 && (!S_ISREG(status.st_mode) || access(path, W_OK) != 0))
        unlink(path);
    bool ok = whole_file_write(path, file, 0644, error);
    free(path);
    return ok;
}

/* The directory may hold other things, which are not ours to remove. */
static int is_ours(const struct dirent *entry)
{
    return strspn(entry->d_name, "0123456789abcdef") == KEY_SIZE &&
           span_starts(span_of(entry->d_name + KEY_SIZE), SUFFIX);
}

static void remove_if_abandoned(int directory, const char *name)
{
    int fd = openat(directory, name, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (fd < 0)
        return;
    if (flock(fd, LOCK_EX | LOCK_NB) == 0)
        unlinkat(directory, name, 0);
    close(fd);
}

struct stored {
    const char *name;
    struct stat status;
};

static int newest_first(const void *a, const void *b)
{
    time_t left = ((const struct stored *)a)->status.st_atime;
    time_t right = ((const struct stored *)b)->status.st_atime;
    return (left < right) - (left > right);
}

void cache_sweep(const char *directory)
{
    struct dirent **entries = NULL;
    int fd = open(directory, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd < 0)
        return;
    int found = scandirat(fd, ".", &entries, is_ours, NULL);
    size_t entry_count = found > 0 ? (size_t)found : 0;
    struct stored *files = allocate(entry_count, sizeof *files);
    size_t count = 0;
    for (size_t i = 0; i < entry_count; i++) {
        const char *name = entries[i]->d_name;
        if (span_ends(span_of(name), WHOLE_FILE_PARTIAL))
            remove_if_abandoned(fd, name);
        else if (span_ends(span_of(name), SUFFIX) && !fstatat(fd, name, &files[count].status, 0))
            files[count++].name = name;
    }

    qsort(files, count, sizeof *files, newest_first);
    size_t bytes = 0;
    for (size_t i = 0; i < count; i++) {
        if (i >= CACHE_FILES_MAX || bytes > CACHE_BYTES_MAX)
            unlinkat(fd, files[i].name, 0);
        bytes += (size_t)files[i].status.st_size;
    }
    for (size_t i = 0; i < entry_count; i++)
        free(entries[i]);
    free(entries);
    free(files);
    close(fd);
}
