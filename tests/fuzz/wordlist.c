/* Any bytes are refused as a word list, or compile to a dictionary that works. The size of the
 * input picks the options, so that the seeds stay plain lists. */
#include "daemon/dictionary/compile.h"
#include "tests/fuzz/fixture.h"

enum { FOLDS = 1, TURKISH = 2, SKIPS_CAPITALIZED = 4, KEEPS = 8, BANS = 16 };

static bool add_list(struct collection *collection, const uint8_t *data, size_t size,
                     bool is_banned, struct error *error)
{
    struct buffer contents = fixture_copy(data, size);
    bool ok = collection_add_list(collection, &contents, "list", is_banned, error);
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
    if (add_list(&collection, data, size, false, &error) &&
        (!(size & BANS) || add_list(&collection, data, size / 4, true, &error)) &&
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
