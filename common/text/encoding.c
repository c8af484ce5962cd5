#include "common/text/encoding.h"

#include "common/base/utf8.h"

#include <errno.h>

#define UTF8_MARK "\xef\xbb\xbf"
#define NOT_UTF8 '\xff'

static void start(struct decoder *decoder, struct buffer *bytes)
{
    struct span head = buffer_span(bytes);
    decoder->has_started = true;
    if (span_starts(head, UTF8_MARK))
        buffer_drop(bytes, strlen(UTF8_MARK));
    else if (span_starts(head, "\xff\xfe") || span_starts(head, "\xfe\xff"))
        decoder->converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)decoder->converter == -1)
        decoder->converter = NULL; /* the mark is then refused as not being UTF-8 */
}

static void convert(iconv_t converter, struct buffer *bytes, bool is_at_end, struct buffer *text)
{
    char *from = bytes->data;
    size_t left = bytes->size;
    while (left) {
        char *to = buffer_reserve(text, left + 8);
        size_t room = text->capacity - text->size;
        int failure = iconv(converter, &from, &left, &to, &room) == (size_t)-1 ? errno : 0;
        text->size = (size_t)(to - text->data);
        if (failure == EINVAL && !is_at_end)
            break; /* the rest of the character is still to come */
        if (failure && failure != E2BIG) {
            size_t unit = size_min(left, 2);
            buffer_add_byte(text, NOT_UTF8);
            from += unit;
            left -= unit;
        }
    }
    buffer_drop(bytes, bytes->size - left);
    if (is_at_end) { /* some encodings hold a letter back, in case an accent follows */
        char *to = buffer_reserve(text, 16);
        iconv(converter, NULL, NULL, &to, &(size_t){16});
        text->size = (size_t)(to - text->data);
    }
}

void decoder_run(struct decoder *decoder, struct buffer *bytes, bool is_at_end, struct buffer *text)
{
    if (!decoder->has_started) {
        bool may_be_mark = bytes->size == 0 || (uint8_t)bytes->data[0] >= 0xef;
        if (may_be_mark && bytes->size < strlen(UTF8_MARK) && !is_at_end)
            return;
        start(decoder, bytes);
    }
    if (decoder->converter) {
        convert(decoder->converter, bytes, is_at_end, text);
    } else if (!text->data) { /* a large file is not copied */
        *text = *bytes;
        *bytes = (struct buffer){0};
    } else {
        buffer_add_span(text, buffer_span(bytes));
        bytes->size = 0;
    }
}

void decoder_free(struct decoder *decoder)
{
    if (decoder->converter)
        iconv_close(decoder->converter);
    *decoder = (struct decoder){0};
}

bool encoding_check(struct span line, struct error *error)
{
    size_t valid = utf8_valid_size(line);
    if (valid == line.size)
        return true;
    if (line.data[valid] == '\0')
        return FAIL(error, ERROR_BAD_ENCODING,
                    "holds a NUL byte, so it is compressed, binary, UTF-32, or UTF-16 without a "
                    "byte-order mark; unpack it, or save it as UTF-8 text");
    return FAIL(
        error, ERROR_BAD_ENCODING,
        "byte 0x%02x is not UTF-8; unpack the file if it is compressed, or else convert it, "
        "as with: iconv -f latin1 -t utf-8",
        (uint8_t)line.data[valid]);
}

bool encoding_is_unicode(struct span contents)
{
    return span_starts(contents, "\xff\xfe") || span_starts(contents, "\xfe\xff") ||
           utf8_valid_size(contents) == contents.size;
}

static bool open_converter(const char *encoding, iconv_t *converter, struct error *error)
{
    /* After a slash, iconv takes orders such as to leave out what it cannot convert. */
    bool is_name = encoding[0] && !strchr(encoding, '/');
    return (is_name && (intptr_t)(*converter = iconv_open("UTF-8", encoding)) != -1) ||
           FAIL(error, ERROR_BAD_VALUE,
                "encoding takes a name that iconv -l lists, such as latin1, not \"%s\"", encoding);
}

bool encoding_check_name(const char *encoding, struct error *error)
{
    iconv_t converter = NULL;
    return open_converter(encoding, &converter, error) && iconv_close(converter) == 0;
}

bool encoding_convert_file(struct buffer *contents, const char *encoding, const char *name,
                           struct error *error)
{
    struct decoder decoder = {.has_started = encoding};
    struct buffer decoded = {0};
    if (encoding && !open_converter(encoding, &decoder.converter, error))
        return false;
    decoder_run(&decoder, contents, true, &decoded);
    decoder_free(&decoder);
    buffer_free(contents);
    *contents = decoded;
    struct span text = buffer_span(contents);
    if (encoding_check(text, error))
        return true;
    if (encoding)
        error_format(error, ERROR_BAD_ENCODING, "this is not text in the encoding %s", encoding);
    return FAIL_AT(error, "%s:%zu: ", name, utf8_line_at(text, utf8_valid_size(text)));
}

bool encoding_decode_file(struct buffer *contents, const char *name, struct error *error)
{
    return encoding_convert_file(contents, NULL, name, error);
}
