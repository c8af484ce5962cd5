#include "daemon/config/catalog.h"

#include "common/base/reserve.h"
#include "common/base/utf8.h"
#include "common/protocol/wire.h"
#include "daemon/config/english.h"
#include "daemon/dictionary/cache.h"
#include "daemon/runtime/log.h"

#include <malloc.h>
#include <stdlib.h>
#include <sys/stat.h>

/* An example may hold any bytes. */
static void add_examples(struct buffer *out, struct span examples)
{
    struct buffer bytes = {0};
    for (struct span one; wire_next_item(&examples, &one); bytes.size = 0) {
        buffer_add_text(out, out->size ? ", " : ", such as ");
        wire_add_unescaped(&bytes, one);
        utf8_add_printable(out, buffer_span(&bytes));
    }
    buffer_free(&bytes);
}

static void log_losses(const char *name, const char *what, struct span report)
{
    while (report.size) {
        struct span line = span_cut(&report, '\n');
        struct span reason = span_cut(&line, ' ');
        struct buffer examples = {0};
        add_examples(&examples, wire_field(line, FIELD_EXAMPLES));
        log_line(LEVEL_INFO, "%s: %s %ju (%.*s)%s", name, what,
                 (uintmax_t)wire_number(line, FIELD_COUNT), WHOLE(reason),
                 buffer_string(&examples));
        buffer_free(&examples);
    }
}

void catalog_log_dictionary(const char *name, const struct dictionary *dictionary)
{
    log_line(LEVEL_INFO, "%s: %u word%s of %u different letters", name, dictionary->word_count,
             plural(dictionary->word_count), dictionary->letter_count);
    for (unsigned tier = 1; dictionary->tier_lists && tier <= dictionary->tier_lists + 1; tier++)
        log_line(LEVEL_INFO, "%s: tier %u has %u word%s", name, tier, dictionary->tier_words[tier],
                 plural(dictionary->tier_words[tier]));
    log_losses(name, "skipped", dictionary->report);
    log_losses(name, "left out", dictionary->omissions);
}

/* Reserves memory to read the lists. Compiling them reserves its own. */
static struct dictionary *load_source(const struct source *source, const char *cache_directory,
                                      struct error *error)
{
    enum { BYTES_TO_READ = 4 }; /* for each byte of a list */
    if (english_is_all_of(source))
        return english_map(source->files[0].path, error);
    struct reserve reserve;
    struct stat status;
    size_t bytes = 0;
    for (size_t i = 0; i < source->file_count; i++)
        bytes += stat(source->files[i].path, &status) == 0 ? (size_t)status.st_size : 0;
    if (!reserve_open(&reserve, bytes * BYTES_TO_READ)) {
        (void)(FAIL_NO_MEMORY(error) || FAIL_AT(error, "%s: ", source->name));
        return NULL;
    }
    struct dictionary *dictionary = source_load(source, cache_directory, error);
    reserve_close(&reserve);
    return dictionary;
}

struct catalog *catalog_open(struct config *config, struct error *error)
{
    struct catalog *catalog = allocate(1, sizeof *catalog);
    catalog->config = *config;
    *config = (struct config){0};
    config = &catalog->config;
    catalog->dictionaries = allocate(config->source_count, sizeof(struct dictionary *));
    catalog->references = 1;
    for (size_t i = 0; i < config->source_count; i++) {
        catalog->dictionaries[i] = load_source(&config->sources[i], config->cache_directory, error);
        if (!catalog->dictionaries[i]) {
            catalog_release(catalog);
            return NULL;
        }
        catalog_log_dictionary(config->sources[i].name, catalog->dictionaries[i]);
    }
    if (config->cache_directory && config->source_count)
        cache_sweep(config->cache_directory);
    malloc_trim(0); /* compiling leaves much freed memory behind */
    return catalog;
}

static bool check_rereadable(const char *path, struct error *error)
{
    struct stat status;
    return !path || stat(path, &status) != 0 || !S_ISFIFO(status.st_mode) ||
           FAIL(error, ERROR_BAD_FILE, "%s: is a pipe, which cannot be read again", path);
}

struct catalog *catalog_load(const struct flags *flags, bool is_reload, struct error *error)
{
    struct config config = {0};
    bool ok = (!is_reload || check_rereadable(flags->config, error)) &&
              config_load(&config, flags, error);
    for (size_t i = 0; ok && is_reload && i < config.source_count; i++)
        for (size_t k = 0; ok && k < config.sources[i].file_count; k++)
            ok = check_rereadable(config.sources[i].files[k].path, error);
    if (ok)
        return catalog_open(&config, error);
    config_free(&config);
    return NULL;
}

struct catalog *catalog_hold(struct catalog *catalog)
{
    catalog->references++;
    return catalog;
}

void catalog_release(struct catalog *catalog)
{
    assert(!catalog || catalog->references > 0);
    if (!catalog || --catalog->references > 0)
        return;
    for (size_t i = 0; i < catalog->config.source_count; i++)
        dictionary_release(catalog->dictionaries[i]);
    free(catalog->dictionaries);
    buffer_free(&catalog->restart_keys);
    config_free(&catalog->config);
    free(catalog);
}
