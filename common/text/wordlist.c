#include "common/text/wordlist.h"

#include "common/text/encoding.h"

static bool set_text(char *setting, size_t size, const char *key, struct span value,
                     struct error *error)
{
    if (value.size == 0 || value.size >= size)
        return FAIL(error, ERROR_BAD_VALUE, "%s takes 1 to %zu bytes", key, size - 1);
    memset(setting, 0, size);
    memcpy(setting, value.data, value.size);
    return true;
}

bool list_format_set_encoding(struct list_format *format, struct span value, struct error *error)
{
    return set_text(format->encoding, sizeof format->encoding, "encoding", value, error) &&
           encoding_check_name(format->encoding, error);
}

bool list_format_set_column(struct list_format *format, struct span value, struct error *error)
{
    uint64_t number = 0;
    if (span_to_number(value, &number) && number == 0)
        return FAIL(error, ERROR_BAD_VALUE, "column takes a number from 1, or a header");
    return set_text(format->column, sizeof format->column, "column", value, error);
}

bool list_format_refuse_column(const struct list_format *format, const char *name,
                               struct error *error)
{
    if (span_to_number(span_of(format->column), &(uint64_t){0}))
        return FAIL(error, ERROR_BAD_WORDS,
                    "%s: there is no column %s; a tier's column is chosen by its header", name,
                    format->column);
    return FAIL(error, ERROR_BAD_WORDS, "%s: no column has the header \"%s\"", name,
                format->column);
}
