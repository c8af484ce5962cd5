#include "daemon/dictionary/source.h"

#include "common/base/file.h"
#include "common/base/version.h"
#include "common/text/wordlist.h"
#include "daemon/dictionary/cache.h"
#include "daemon/dictionary/compile.h"
#include "daemon/runtime/log.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utf8proc.h>
#include <xxhash.h>

void source_add_file(struct source *source, const char *path, enum list_use use)
{
    source->files = reallocate(source->files, source->file_count + 1, sizeof *source->files);
    source->files[source->file_count++] = (struct source_file){.path = duplicate(path), .use = use};
}

bool source_add_tier(struct source *source, const char *text, struct error *error)
{
    struct tier_file named;
    bool ok =
        tier_file_parse(&named, text, error) && tier_lists_check(source->tier_lists + 1, error);
    if (ok) {
        source_add_file(source, file_input_path(named.path), LIST_OF_TIER);
        source->files[source->file_count - 1].tier = ++source->tier_lists;
        source->files[source->file_count - 1].entry_limit = named.entry_limit;
    }
    free(named.path);
    return ok;
}

void source_free(struct source *source)
{
    for (size_t i = 0; i < source->file_count; i++)
        free(source->files[i].path);
    free(source->files);
    free(source->name);
    *source = (struct source){0};
}

static bool is_words_file(const struct source *source, const char *path)
{
    for (size_t i = 0; i < source->file_count; i++)
        if (source->files[i].use == LIST_OF_WORDS && file_is_same(source->files[i].path, path))
            return true;
    return false;
}

/* Covers everything that the compiled file depends on. The caller frees it. */
static char *cache_key(const struct source *source, const XXH128_hash_t *hashes)
{
    struct buffer recipe = {0};
    buffer_printf(&recipe, "%s %d %d %s ", BOGGLED_VERSION, FORMAT_VERSION, WORDLIST_REVISION,
                  utf8proc_unicode_version());
    list_options_describe(&source->options, &recipe);
    for (size_t i = 0; i < source->file_count; i++) {
        const struct source_file *file = &source->files[i];
        buffer_add(&recipe, &hashes[i], sizeof hashes[i]);
        if (file->use == LIST_OF_TIER)
            buffer_printf(&recipe, ":%ju %d", (uintmax_t)file->entry_limit,
                          is_words_file(source, file->path));
        else
            buffer_add_byte(&recipe, file->use == LIST_OF_BANS ? '-' : '+');
    }
    XXH128_hash_t key = XXH3_128bits(recipe.data, recipe.size);
    buffer_free(&recipe);
    return format_string("%016jx%016jx", (uintmax_t)key.high64, (uintmax_t)key.low64);
}

static bool sets_folding(const struct source *source)
{
    const struct folding *folding = &source->options.folding;
    return folding->accents || folding->turkish || folding->kept_count || folding->fold_count;
}

static struct dictionary *open_compiled(const struct source_file *file, struct buffer *contents,
                                        struct error *error)
{
    struct dictionary *dictionary = dictionary_adopt(contents, error);
    if (!dictionary)
        error_prepend(error, "%s: ", file->path);
    return dictionary;
}

/* Opens the files that are compiled, and settles the folding before any word is added. */
static bool open_all_compiled(const struct source *source, struct buffer *contents,
                              struct dictionary **compiled, struct folding *folding,
                              struct error *error)
{
    for (size_t i = 0; i < source->file_count; i++) {
        if (!dictionary_is_compiled(buffer_span(&contents[i])))
            continue;
        compiled[i] = open_compiled(&source->files[i], &contents[i], error);
        if (!compiled[i])
            return false;
        if (i == 0 && !sets_folding(source))
            *folding = compiled[i]->folding;
        folding->strips_signs = false; /* only a file of format 1 itself does so */
    }
    return true;
}

static void warn(const char *name, struct span remark)
{
    struct error warning;
    error_format(&warning, ERROR_BAD_WORDS, "%s%.*s", name, WHOLE(remark));
    log_line(LEVEL_WARNING, "%s", warning.message);
}

/* Where the warnings on one list go. */
struct listener {
    size_t file;
    struct buffer *kept; /* for the cache, which must not silence them; or NULL */
};

static void hear_remark(void *context, const char *name, const char *remark)
{
    const struct listener *listener = context;
    warn(name, span_of(remark));
    if (listener->kept)
        buffer_printf(listener->kept, "%zu %s\n", listener->file, remark);
}

static void repeat_remarks(const struct source *source, const struct dictionary *dictionary)
{
    for (struct span lines = dictionary->remarks; lines.size;) {
        struct span line = span_cut(&lines, '\n');
        uint64_t file = 0;
        if (span_to_number(span_cut(&line, ' '), &file) && file < source->file_count)
            warn(source->files[file].path, line);
    }
}

static bool add_list(const struct source *source, struct listener *listener,
                     struct buffer *contents, struct collection *collection, struct error *error)
{
    const struct source_file *file = &source->files[listener->file];
    struct list_reader reader = {
        .name = file->path, .use = file->use, .warn = hear_remark, .listener = listener};
    if (file->use != LIST_OF_TIER)
        return collection_add_list(collection, reader, contents, error);
    reader.is_words_file = is_words_file(source, file->path);
    reader.entry_limit = file->entry_limit;
    return collection_add_tier_list(collection, file->tier, reader, contents, error);
}

/* Its own tiers are kept, unless the source names others. */
static bool add_compiled(const struct source *source, const struct source_file *file,
                         const struct dictionary *compiled, struct collection *collection,
                         struct error *error)
{
    if (file->entry_limit)
        return FAIL(error, ERROR_BAD_FILE,
                    "%s: a compiled dictionary has no first %ju entries; give its word list",
                    file->path, (uintmax_t)file->entry_limit);
    if (file->use == LIST_OF_TIER) {
        collection_open_tiers(collection, file->tier);
        collection_add_dictionary(&collection->tiers[file->tier - 1], compiled, false);
        return true;
    }
    collection_add_dictionary(collection, compiled, file->use == LIST_OF_BANS);
    if (file->use == LIST_OF_WORDS && source->tier_lists == 0)
        collection_add_tiers_of(collection, compiled);
    return true;
}

static bool collect(const struct source *source, struct buffer *contents, bool is_for_cache,
                    struct collection *collection, struct error *error)
{
    struct dictionary **compiled = allocate(source->file_count, sizeof(struct dictionary *));
    bool ok = open_all_compiled(source, contents, compiled, &collection->options.folding, error);
    for (size_t i = 0; i < source->file_count; i++) {
        const struct source_file *file = &source->files[i];
        struct listener listener = {i, is_for_cache ? &collection->remarks : NULL};
        ok = ok && (compiled[i] ? add_compiled(source, file, compiled[i], collection, error)
                                : add_list(source, &listener, &contents[i], collection, error));
        dictionary_release(compiled[i]);
        buffer_free(&contents[i]);
    }
    free(compiled);
    const struct list_format *format = &source->options.format;
    return ok && (!format->column[0] || collection->used_column ||
                  list_format_refuse_column(format, source->files[0].path, error));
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

static bool build(const struct source *source, struct buffer *contents, bool is_for_cache,
                  struct buffer *file, struct error *error)
{
    struct collection collection = {.options = source->options};
    size_t bytes = 0;
    for (size_t i = 0; i < source->file_count; i++)
        bytes += contents[i].size;
    show_progress(source, bytes, "reading the words (step 1 of 2)");
    bool ok = collect(source, contents, is_for_cache, &collection, error);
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
    if (!build(source, contents, directory, &file, error))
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

/* Hashes a regular file through a small buffer, which costs far less than holding all of it. */
static bool hash_file(const char *path, XXH128_hash_t *hash)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
        (uint64_t)status.st_size > WORDLIST_BYTES_MAX)
        return false;
    char block[32 * KIB];
    XXH3_state_t *state = XXH3_createState();
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t size = fd >= 0 && state && XXH3_128bits_reset(state) == XXH_OK ? 1 : -1;
    while (size > 0 && (size = read(fd, block, sizeof block)) > 0)
        XXH3_128bits_update(state, block, (size_t)size);
    if (size == 0)
        *hash = XXH3_128bits_digest(state);
    if (fd >= 0)
        close(fd);
    XXH3_freeState(state);
    return size == 0;
}

/* What a load has done so far. */
struct loading {
    const struct source *source;
    const char *directory;
    XXH128_hash_t *hashes;
    struct buffer *contents;
    char *key;
    bool is_as_compiled; /* the one file is the dictionary */
};

static void warn_of_empty_tiers(const struct source *source, const struct dictionary *dictionary)
{
    for (const struct source_file *file = source->files; file < source->files + source->file_count;
         file++)
        if (file->tier && dictionary->tier_words[file->tier] == 0)
            log_line(LEVEL_WARNING, "%s",
                     tier_explain_emptiness(file->path, file->tier, &(struct error){0}));
}

/* Looks for the key that the hashes make, unless it has already. */
static struct dictionary *try_cache(struct loading *loading)
{
    char *earlier = loading->key;
    loading->key = cache_key(loading->source, loading->hashes);
    bool is_new = !earlier || strcmp(earlier, loading->key) != 0;
    free(earlier);
    struct dictionary *dictionary =
        loading->directory && is_new ? cache_open(loading->directory, loading->key) : NULL;
    if (dictionary)
        repeat_remarks(loading->source, dictionary);
    return dictionary;
}

static struct dictionary *load(struct loading *loading, struct error *error)
{
    const struct source *source = loading->source;
    size_t hashed = 0;
    while (loading->directory && hashed < source->file_count &&
           hash_file(source->files[hashed].path, &loading->hashes[hashed]))
        hashed++;
    struct dictionary *dictionary = hashed == source->file_count ? try_cache(loading) : NULL;
    if (dictionary)
        return dictionary;

    /* The key comes again from the very bytes that are compiled, which may be newer, or a pipe's.
     */
    for (size_t i = 0; i < source->file_count; i++) {
        struct buffer *contents = &loading->contents[i];
        if (!file_read(source->files[i].path, WORDLIST_BYTES_MAX, contents, error))
            return NULL;
        loading->is_as_compiled = source->file_count == 1 && !sets_folding(source) &&
                                  dictionary_is_compiled(buffer_span(contents));
        if (loading->is_as_compiled)
            return open_compiled(&source->files[0], contents, error);
        loading->hashes[i] = XXH3_128bits(contents->data, contents->size);
    }
    dictionary = try_cache(loading);
    return dictionary ? dictionary
                      : build_and_store(source, loading->contents, loading->directory, loading->key,
                                        error);
}

struct dictionary *source_load(const struct source *source, const char *cache_directory,
                               struct error *error)
{
    struct loading loading = {.source = source,
                              .directory = cache_directory,
                              .hashes = allocate(source->file_count, sizeof *loading.hashes),
                              .contents = allocate(source->file_count, sizeof *loading.contents)};
    struct dictionary *dictionary = load(&loading, error);
    if (dictionary && loading.is_as_compiled && source->options.format.column[0])
        log_line(LEVEL_WARNING, "%s: column is not used, since the dictionary is compiled",
                 source->files[0].path);
    if (dictionary)
        warn_of_empty_tiers(source, dictionary);
    for (size_t i = 0; i < source->file_count; i++)
        buffer_free(&loading.contents[i]);
    free(loading.contents);
    free(loading.hashes);
    free(loading.key);
    return dictionary;
}
