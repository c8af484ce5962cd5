#include "daemon/dictionary/source.h"

#include "common/file.h"
#include "common/version.h"
#include "common/wordlist.h"
#include "daemon/dictionary/cache.h"
#include "daemon/dictionary/compile.h"
#include "daemon/log.h"

#include <stdlib.h>
#include <unistd.h>
#include <utf8proc.h>
#include <xxhash.h>

void source_add_file(struct source *source, const char *path, bool is_ban_list)
{
    source->files = reallocate(source->files, source->file_count + 1, sizeof *source->files);
    source->files[source->file_count++] = (struct source_file){duplicate(path), is_ban_list};
}

void source_free(struct source *source)
{
    for (size_t i = 0; i < source->file_count; i++)
        free(source->files[i].path);
    free(source->files);
    free(source->name);
    *source = (struct source){0};
}

bool list_options_set(struct list_options *options, struct span key, struct span value,
                      struct error *error)
{
    if (span_is(key, "keep_letters"))
        return folding_keep(&options->folding, value, error);
    bool *flag = &options->skip_capitalized;
    if (span_is(key, "fold_accents"))
        flag = &options->folding.accents;
    else if (span_is(key, "turkish_case"))
        flag = &options->folding.turkish;
    return span_to_boolean(value, flag) ||
           FAIL(error, ERROR_BAD_VALUE, "%.*s takes true or false, not \"%.*s\"", SHOWN(key),
                SHOWN(value));
}

/* Covers everything that the compiled file depends on. The caller frees it. */
static char *cache_key(const struct source *source, const struct buffer *contents)
{
    const struct folding *folding = &source->options.folding;
    struct buffer recipe = {0};
    buffer_printf(&recipe, "%s %d %s %d %d %d ", BOGGLED_VERSION, FORMAT_VERSION,
                  utf8proc_unicode_version(), folding->accents, folding->turkish,
                  source->options.skip_capitalized);
    buffer_add(&recipe, folding->kept, sizeof folding->kept);
    for (size_t i = 0; i < source->file_count; i++) {
        XXH128_hash_t hash = XXH3_128bits(contents[i].data, contents[i].size);
        buffer_add(&recipe, &hash, sizeof hash);
        buffer_add_byte(&recipe, source->files[i].is_ban_list ? '-' : '+');
    }
    XXH128_hash_t key = XXH3_128bits(recipe.data, recipe.size);
    buffer_free(&recipe);
    return format_string("%016jx%016jx", (uintmax_t)key.high64, (uintmax_t)key.low64);
}

static bool sets_folding(const struct source *source)
{
    const struct folding *folding = &source->options.folding;
    return folding->accents || folding->turkish || folding->kept_count;
}

static struct dictionary *open_compiled(const struct source_file *file, struct buffer *contents,
                                        struct error *error)
{
    struct dictionary *dictionary = dictionary_adopt(contents, error);
    if (!dictionary)
        error_prepend(error, "%s: ", file->path);
    return dictionary;
}

static bool collect(const struct source *source, struct buffer *contents,
                    struct collection *collection, struct error *error)
{
    for (size_t i = 0; i < source->file_count; i++) {
        const struct source_file *file = &source->files[i];
        if (dictionary_is_compiled(buffer_span(&contents[i]))) {
            struct dictionary *compiled = open_compiled(file, &contents[i], error);
            if (!compiled)
                return false;
            if (i == 0 && !sets_folding(source))
                collection->options.folding = compiled->folding;
            collection_add_dictionary(collection, compiled, file->is_ban_list);
            dictionary_free(compiled);
        } else if (!collection_add_list(collection, &contents[i], file->path, file->is_ban_list,
                                        error)) {
            return false;
        }
        buffer_free(&contents[i]);
    }
    return true;
}

/* A large list takes seconds, which a person at a terminal should not have to wonder about. */
static void show_progress(const struct source *source, size_t bytes, const char *stage)
{
    if (bytes < 8 * MIB || !isatty(STDERR_FILENO))
        return;
    char *line = stage ? format_string("\r\033[Kcompiling %s, %ju MiB: %s", source->name,
                                       (uintmax_t)(bytes / MIB), stage)
                       : duplicate("\r\033[K");
    file_write_all(STDERR_FILENO, span_of(line));
    free(line);
}

static bool build(const struct source *source, struct buffer *contents, struct buffer *file,
                  struct error *error)
{
    struct collection collection = {.options = source->options};
    size_t bytes = 0;
    for (size_t i = 0; i < source->file_count; i++)
        bytes += contents[i].size;
    show_progress(source, bytes, "reading the words (step 1 of 2)");
    bool ok = collect(source, contents, &collection, error);
    show_progress(source, bytes, "building the trie (step 2 of 2)");
    ok = ok &&
         (compile_file(&collection, file, error) || FAIL_AT(error, "%s: ", source->files[0].path));
    show_progress(source, bytes, NULL);
    collection_free(&collection);
    return ok;
}

static struct dictionary *build_and_store(const struct source *source, struct buffer *contents,
                                          const char *directory, const char *key,
                                          struct error *error)
{
    struct buffer file = {0};
    struct dictionary *dictionary = NULL;
    if (!build(source, contents, &file, error))
        return NULL;
    if (directory && cache_store(directory, key, buffer_span(&file), error))
        dictionary = cache_open(directory, key);
    else if (directory)
        log_line(LEVEL_WARNING, "%s; serving %s from memory, with no cache", error->message,
                 source->name);
    if (!dictionary)
        return dictionary_adopt(&file, error);
    buffer_free(&file);
    return dictionary;
}

static struct dictionary *load_contents(const struct source *source, struct buffer *contents,
                                        const char *directory, struct error *error)
{
    if (source->file_count == 1 && !sets_folding(source) &&
        dictionary_is_compiled(buffer_span(&contents[0])))
        return open_compiled(&source->files[0], &contents[0], error);
    char *key = cache_key(source, contents);
    struct dictionary *dictionary = directory ? cache_open(directory, key) : NULL;
    if (!dictionary)
        dictionary = build_and_store(source, contents, directory, key, error);
    free(key);
    return dictionary;
}

struct dictionary *source_load(const struct source *source, const char *cache_directory,
                               struct error *error)
{
    struct buffer *contents = allocate(source->file_count, sizeof *contents);
    bool ok = true;
    for (size_t i = 0; ok && i < source->file_count; i++)
        ok = file_read(source->files[i].path, WORDLIST_BYTES_MAX, &contents[i], error);
    struct dictionary *dictionary =
        ok ? load_contents(source, contents, cache_directory, error) : NULL;
    for (size_t i = 0; i < source->file_count; i++)
        buffer_free(&contents[i]);
    free(contents);
    return dictionary;
}
