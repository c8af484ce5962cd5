/* A compiled dictionary with a right checksum is refused, or is safe to use, whatever it holds. */
#include "tests/fuzz/fixture.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct buffer file = fixture_copy(data, size);
    struct error error = {0};
    if (size >= sizeof(struct header))
        ((struct header *)file.data)->checksum = format_checksum(buffer_span(&file));
    struct dictionary *dictionary = dictionary_adopt(&file, &error);
    if (dictionary)
        fixture_exercise(dictionary);
    else
        fixture_check_error(&error);
    return 0;
}
