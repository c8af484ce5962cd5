/* Any bytes are refused as a word list, or compile to a dictionary that works. The size of the
 * input picks the options, so that the seeds stay plain lists. */
#include "common/base/utf8.h"
#include "common/text/folding_text.h"
#include "daemon/dictionary/compile.h"
#include "tests/fuzz/fixture.h"

enum { FOLDS = 1, TURKISH = 2, SKIPS_CAPITALIZED = 4, KEEPS = 8, BANS = 16, MORE = 32, TIERS = 64 };

static enum skip take_written(void *context, struct span word)
{
    (void)context;
    REQUIRE(word.size && utf8_valid_size(word) == word.size);
    return SKIP_NONE;
}

static void read_as_player(const uint8_t *data, size_t size)
{
    struct buffer contents = fixture_copy(data, size);
    struct error error = {0};
    struct list_reader reader = {.name = "player", .use = LIST_OF_PLAYER, .take = take_written};
    if (!list_reader_run(&reader, &contents, &error))
        fixture_check_error(&error);
    buffer_free(&contents);
}

static enum skip take_entry(void *count, struct span entry)
{
    REQUIRE(utf8_valid_size(entry) == entry.size);
    ++*(size_t *)count;
    return span_has(entry, '-') ? (enum skip)FLAW_HYPHEN : SKIP_NONE;
}

static void take_remark(void *listener, const char *name, const char *remark)
{
    (void)listener;
    (void)name;
    REQUIRE(remark[0] == ':' && utf8_printable_size(span_of(remark)) == strlen(remark));
}

/* Every line is an entry, a blank, a title or a header, unless quotes or JSON join some. */
static void account_for_lines(const uint8_t *data, size_t size, enum list_use use,
                              const struct list_format *format)
{
    struct buffer contents = fixture_copy(data, size);
    struct error error = {0};
    size_t taken = 0;
    struct list_reader reader = {.name = "list",
                                 .use = use,
                                 .format = format,
                                 .take = take_entry,
                                 .context = &taken,
                                 .warn = take_remark};
    if (list_reader_run(&reader, &contents, &error)) {
        const struct span text = buffer_span(&contents);
        const size_t lines = text.size ? utf8_line_at(text, text.size) : 0;
        const size_t rows = taken + reader.blanks + reader.losses.of[OMIT_TITLE].count +
                            reader.losses.of[OMIT_HEADER].count;
        REQUIRE(taken == reader.losses.entries);
        if (!span_starts(utf8_trim(text), "[") && !span_starts(utf8_trim(text), "{"))
            REQUIRE(span_has(text, '"') ? rows <= lines : rows == lines);
    } else {
        fixture_check_error(&error);
    }
    buffer_free(&contents);
}

static void set_more_options(struct list_options *options, size_t choice)
{
    static const struct list_format formats[] = {
        {"", ""}, {"", "2"}, {"", "word"}, {"latin1", ""}, {"cp1255", "1"}};
    struct error error;
    options->format = formats[choice % COUNT_OF(formats)];
    options->skip_acronyms = choice % 2;
    if (choice % 3 == 0)
        REQUIRE(folding_add_folds(&options->folding, span_of("ä:ae,ם:מ,j:i"), &error));
}

static bool add_list(struct collection *collection, const uint8_t *data, size_t size,
                     bool is_banned, struct error *error)
{
    struct buffer contents = fixture_copy(data, size);
    const struct list_reader reader = {.name = "list",
                                       .use = is_banned ? LIST_OF_BANS : LIST_OF_WORDS};
    bool ok = collection_add_list(collection, reader, &contents, error);
    buffer_free(&contents);
    return ok;
}

static bool add_tier(struct collection *collection, const uint8_t *data, size_t size,
                     struct error *error)
{
    struct buffer contents = fixture_copy(data, size);
    struct list_reader reader = {
        .name = "tier", .is_words_file = size % 3 == 0, .entry_limit = size % 5};
    bool ok =
        collection_add_tier_list(collection, collection->tier_lists + 1, reader, &contents, error);
    buffer_free(&contents);
    return ok;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct collection collection = {
        .options = {.folding = {.accents = size & FOLDS, .turkish = size & TURKISH},
                    .skip_capitalized = size & SKIPS_CAPITALIZED}};
    struct error error = {0};
    struct buffer file = {0};
    if (size & FOLDS && size & KEEPS)
        REQUIRE(folding_keep(&collection.options.folding, span_of("ñß"), &error));
    if (size & MORE)
        set_more_options(&collection.options, size / 64);
    read_as_player(data, size);
    account_for_lines(data, size, LIST_OF_WORDS, &collection.options.format);
    account_for_lines(data, size, LIST_TO_FIT, &collection.options.format);
    if (add_list(&collection, data, size, false, &error) &&
        (!(size & BANS) || add_list(&collection, data, size / 4, true, &error)) &&
        (!(size & TIERS) || (add_tier(&collection, data, size / 2, &error) &&
                             add_tier(&collection, data, size, &error))) &&
        compile_file(&collection, &file, &error)) {
        struct dictionary *dictionary = dictionary_adopt(&file, &error);
        REQUIRE(dictionary);
        fixture_exercise(dictionary);
    } else {
        fixture_check_error(&error);
    }
    buffer_free(&file);
    collection_free(&collection);
    return 0;
}
