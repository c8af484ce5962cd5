/* judge: the input and output of two online judges. All of the input is read before anything is
 * answered, so a wrong count never leaves answers that look whole. */
#include "client/tools/tools.h"

#include "client/input/lines.h"
#include "client/link/upload.h"
#include "client/setup/connect.h"
#include "common/base/utf8.h"

#include <ctype.h>

struct judge {
    struct client *client;
    struct lines lines;
    struct span rest;       /* of the line */
    struct buffer requests; /* one on each line */
};

static bool next_token(struct judge *judge, struct span *token)
{
    while (judge->rest.size == 0) {
        if (!lines_next(&judge->lines, &judge->rest))
            return false;
        judge->rest = utf8_trim(judge->rest);
    }
    *token = (struct span){judge->rest.data, 0};
    while (token->size < judge->rest.size && !isblank((uint8_t)token->data[token->size]))
        token->size++;
    judge->rest = utf8_trim(span_after(judge->rest, token->size));
    return true;
}

/* `token` has no data at the end of the input. */
static bool refuse(struct judge *judge, const char *expected, struct span token)
{
    struct error *error = &judge->client->error;
    if (judge->lines.failure.code)
        *error = judge->lines.failure;
    else
        error_format(error, ERROR_BAD_FILE,
                     "%s:%zu: expected %s, but found %s%.*s%s; check the counts", judge->lines.name,
                     size_max(judge->lines.number, 1), expected, token.data ? "\"" : "the end",
                     SHOWN(token), token.data ? "\"" : "");
    return false;
}

static bool take_count(struct judge *judge, const char *expected, uint64_t *count)
{
    struct span token = {0};
    return (next_token(judge, &token) && span_to_number(token, count)) ||
           refuse(judge, expected, token);
}

/* Takes letters from A to Z: `size` of them, or any number if that is 0. */
static bool take_letters(struct judge *judge, const char *expected, size_t size, struct span *token)
{
    *token = (struct span){0};
    bool ok = next_token(judge, token) && (size == 0 || token->size == size);
    for (size_t i = 0; ok && i < token->size; i++)
        ok = isalpha((uint8_t)token->data[i]);
    return ok || refuse(judge, expected, *token);
}

static bool take_board(struct judge *judge, const char *expected, size_t side)
{
    for (size_t i = 0; i < side; i++) {
        struct span row;
        if (!take_letters(judge, expected, side, &row))
            return false;
        buffer_add_byte(&judge->requests, i ? '/' : ' ');
        for (size_t k = 0; k < side; k++) /* so that no dictionary's case rules apply */
            buffer_add_byte(&judge->requests, (char)tolower((uint8_t)row.data[k]));
    }
    return true;
}

static bool take_end(struct judge *judge)
{
    struct span token = {0};
    return (!next_token(judge, &token) && judge->lines.is_at_end) ||
           refuse(judge, "the end", token);
}

static void add_capitals(struct buffer *out, struct span word)
{
    for (size_t i = 0; i < word.size; i++)
        buffer_add_byte(out, (char)toupper((uint8_t)word.data[i]));
}

static bool upload_words(struct judge *judge)
{
    struct upload upload = {.link = &judge->client->link, .error = &judge->client->error};
    uint64_t count = 0;
    if (!take_count(judge, "the count of words", &count))
        return false;
    upload_begin(&upload, "judge", span_of(""));
    if (count == 0) /* a dictionary needs a word, and this one fits no board of 16 */
        upload_add(&upload, span_of("abcdefghijklmnopq"));
    for (struct span word; count > 0; count--) {
        if (!take_letters(judge, "another word", 0, &word)) {
            buffer_free(&upload.line);
            return false;
        }
        upload_add(&upload, word);
    }
    return upload_end(&upload);
}

static bool read_boj9202(struct judge *judge)
{
    uint64_t count = 0;
    if (!upload_words(judge) || !take_count(judge, "the count of boards", &count))
        return false;
    for (; count > 0; count--) {
        buffer_add_text(&judge->requests, "score");
        if (!take_board(judge, "a row of 4 letters", 4))
            return false;
        buffer_add_text(&judge->requests, " dict=judge rules=boj9202\n");
    }
    return true;
}

static void print_boj9202(struct buffer *out, const struct reply *reply)
{
    buffer_printf(out, "%.*s ", WHOLE(wire_field(reply->fields, FIELD_SCORE)));
    add_capitals(out, wire_field(reply->fields, FIELD_LONGEST));
    buffer_printf(out, " %.*s\n", WHOLE(wire_field(reply->fields, FIELD_WORDS)));
}

static bool read_algospot_case(struct judge *judge)
{
    struct buffer *requests = &judge->requests;
    size_t start = requests->size;
    uint64_t count = 0;
    buffer_add_text(requests, "find");
    if (!take_board(judge, "a row of 5 letters", 5) ||
        !take_count(judge, "the count of words", &count))
        return false;
    for (uint64_t i = 0; i < count; i++) {
        struct span word;
        if (!take_letters(judge, "another word", 0, &word))
            return false;
        buffer_add_byte(requests, ' ');
        for (size_t k = 0; k < word.size; k++)
            buffer_add_byte(requests, (char)tolower((uint8_t)word.data[k]));
    }
    buffer_add_text(requests, " rules=algospot\n");
    requests->size = count ? requests->size : start;
    return true;
}

static bool read_algospot(struct judge *judge)
{
    uint64_t count = 0;
    bool ok = take_count(judge, "the count of cases", &count);
    for (; ok && count > 0; count--)
        ok = read_algospot_case(judge);
    return ok;
}

static void print_algospot(struct buffer *out, const struct reply *reply)
{
    struct reply_line line;
    for (struct span lines = reply->lines; reply_next_line(&lines, &line);) {
        if (!span_is(line.tag, "found") && !span_is(line.tag, "missing"))
            continue;
        add_capitals(out, line.name);
        buffer_add_text(out, span_is(line.tag, "found") ? " YES\n" : " NO\n");
    }
}

static const struct problem {
    const char *name;
    bool (*read)(struct judge *judge);
    void (*print)(struct buffer *out, const struct reply *reply);
} problems[] = {{"boj9202", read_boj9202, print_boj9202},
                {"algospot", read_algospot, print_algospot}};

static void on_reply(const struct ticket *ticket, const struct reply *reply)
{
    struct client *client = ticket->context;
    if (client_accept(client, reply))
        problems[ticket->number].print(&client->output.text, reply);
}

bool judge_run(struct client *client)
{
    size_t number = 0;
    while (client->argument_count && number < COUNT_OF(problems) &&
           strcmp(client->arguments[0], problems[number].name) != 0)
        number++;
    if (!client->argument_count || number == COUNT_OF(problems))
        return client_refuse_usage(client);
    if (client_option(client, OPTION_WORDS))
        return FAIL(&client->error, ERROR_BAD_REQUEST, "a judge has its own words, so no --words");
    struct judge judge = {.client = client};
    bool ok = lines_open(&judge.lines, client->arguments[1], &client->link, &client->error) &&
              client_connect(client) && problems[number].read(&judge) && take_end(&judge);
    for (struct span requests = buffer_span(&judge.requests); ok && requests.size;) {
        buffer_add_span(&client->link.requests, span_cut(&requests, '\n'));
        ok = link_submit(&client->link,
                         (struct ticket){.handle = on_reply, .context = client, .number = number});
    }
    ok = ok && link_drain(&client->link);
    lines_close(&judge.lines);
    buffer_free(&judge.requests);
    return ok;
}
