#include "common/encoding.h"

#include "common/text.h"

enum encoding encoding_detect(struct span *bytes)
{
    static const char *const marks[] = {
        [ENCODING_UTF8] = "\xef\xbb\xbf",
        [ENCODING_UTF16_LITTLE] = "\xff\xfe",
        [ENCODING_UTF16_BIG] = "\xfe\xff",
    };
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        if (span_starts(*bytes, marks[i])) {
            *bytes = span_after(*bytes, strlen(marks[i]));
            return (enum encoding)i;
        }
    }
    return ENCODING_UTF8;
}

static uint32_t unit_at(enum encoding encoding, const char *at)
{
    bool big = encoding == ENCODING_UTF16_BIG;
    return (uint32_t)(uint8_t)at[!big] << 8 | (uint8_t)at[big];
}

void encoding_convert(enum encoding encoding, struct span *bytes, struct buffer *out)
{
    if (encoding == ENCODING_UTF8) {
        buffer_add_span(out, *bytes);
        *bytes = span_after(*bytes, bytes->size);
    }
    while (bytes->size >= 2) {
        uint32_t unit = unit_at(encoding, bytes->data);
        size_t size = 2;
        if (unit >> 10 == 0xd800 >> 10) {
            if (bytes->size < 4)
                return;
            uint32_t low = unit_at(encoding, bytes->data + 2);
            if (low >> 10 == 0xdc00 >> 10) {
                unit = 0x10000 + ((unit & 0x3ff) << 10 | (low & 0x3ff));
                size = 4;
            }
        }
        if (unit >= 0xd800 && unit <= 0xdfff)
            buffer_add_byte(out, '\xff');
        else
            buffer_add_letter(out, unit);
        *bytes = span_after(*bytes, size);
    }
}

bool encoding_check(struct span line, struct error *error)
{
    size_t valid = text_valid_size(line);
    if (valid == line.size)
        return true;
    if (line.data[valid] == '\0')
        return FAIL(error, ERROR_BAD_ENCODING,
                    "holds a NUL byte, so it is binary, UTF-32, or UTF-16 without a byte-order "
                    "mark; save it as UTF-8 text");
    return FAIL(error, ERROR_BAD_ENCODING,
                "byte 0x%02x is not UTF-8; convert the file, as with: iconv -f latin1 -t utf-8",
                (uint8_t)line.data[valid]);
}

static bool check_not_packed(struct span bytes, const char *name, struct error *error)
{
    static const struct {
        const char *magic, *tool;
    } packers[] = {
        {"\x1f\x8b", "zcat"},       {"\xfd\x37zXZ", "xzcat"}, {"\x28\xb5\x2f\xfd", "zstdcat"},
        {"PK\x03\x04", "unzip -p"}, {"BZh9", "bzcat"},
    };
    for (size_t i = 0; i < COUNT_OF(packers); i++)
        if (span_starts(bytes, packers[i].magic))
            return FAIL(error, ERROR_BAD_ENCODING, "%s: is compressed; unpack it with %s", name,
                        packers[i].tool);
    return true;
}

bool encoding_decode_file(struct buffer *contents, const char *name, struct error *error)
{
    struct span bytes = buffer_span(contents);
    if (!check_not_packed(bytes, name, error))
        return false;
    enum encoding encoding = encoding_detect(&bytes);
    if (encoding == ENCODING_UTF8) {
        buffer_drop(contents, contents->size - bytes.size);
    } else {
        struct buffer converted = {0};
        encoding_convert(encoding, &bytes, &converted);
        if (bytes.size)
            buffer_add_byte(&converted, '\xff');
        buffer_free(contents);
        *contents = converted;
    }
    struct span text = buffer_span(contents);
    return encoding_check(text, error) ||
           FAIL_AT(error, "%s:%zu: ", name, text_line_at(text, text_valid_size(text)));
}
