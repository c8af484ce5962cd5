/* Any bytes on a connection get one printable reply for each line. */
#include "tests/fuzz/fixture.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const size_t chunks[] = {1, 7, 100, 4096, 65536};
    static struct catalog *catalog;
    if (!catalog)
        catalog = fixture_catalog(
            (struct dictionary *[]){fixture_dictionary(false), fixture_dictionary(true)}, 2);
    fixture_serve(catalog, (struct span){(const char *)data, size},
                  chunks[size % COUNT_OF(chunks)]);
    return 0;
}
