#include "daemon/config/english.h"

#include "common/base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#ifndef DATA_DIRECTORY
#define DATA_DIRECTORY "/usr/share/boggled"
#endif

char *english_find(struct error *error)
{
    /* Relative to the program: in a build, and in an installation, which may have been moved. */
    static const char *const places[] = {"data/en.trie", "../share/boggled/en.trie",
                                         DATA_DIRECTORY "/en.trie"};
    char *program = realpath("/proc/self/exe", NULL);
    char *found = NULL;
    for (size_t i = 0; !found && i < COUNT_OF(places); i++) {
        char *path = file_beside(program ? program : "/", places[i]);
        found = realpath(path, NULL);
        free(path);
    }
    free(program);
    if (!found)
        error_format(error, ERROR_BAD_FILE,
                     "the default dictionary " DATA_DIRECTORY "/en.trie is missing; install the "
                     "package scowl and boggled again, or name a word list of your own");
    return found;
}

bool english_is_all_of(const struct source *source)
{
    struct buffer options = {0};
    struct buffer defaults = {0};
    list_options_describe(&source->options, &options);
    list_options_describe(&(struct list_options){0}, &defaults);
    char *path = english_find(&(struct error){0});
    bool is_all = path && source->file_count == 1 && strcmp(source->files[0].path, path) == 0 &&
                  span_equal(buffer_span(&options), buffer_span(&defaults));
    free(path);
    buffer_free(&options);
    buffer_free(&defaults);
    return is_all;
}

struct dictionary *english_map(const char *path, struct error *error)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0) {
        error_format(error, ERROR_BAD_FILE, "%s: cannot read: %s", path, strerror(errno));
        return NULL;
    }
    struct dictionary *dictionary = dictionary_map(fd, error);
    close(fd);
    if (!dictionary)
        error_prepend(error, "%s: ", path);
    return dictionary;
}
