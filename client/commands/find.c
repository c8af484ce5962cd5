/* find, paths and lookup: the commands that ask about given words. */
#include "client/commands/commands.h"

#include "client/output/json.h"
#include "client/output/tsv.h"
#include "client/output/words.h"
#include "client/session/boards.h"
#include "common/base/utf8.h"

static bool ask_about_arguments(struct client *client, bool has_board, struct reply *reply)
{
    struct buffer *request = &client->link.requests;
    for (size_t i = 0; i < client->argument_count; i++) {
        buffer_add_byte(request, ' ');
        wire_add_word(request, utf8_trim(span_of(client->arguments[i])));
    }
    client_add_keys(client, client->command->verb, request);
    if (has_board && client->output.format == FORMAT_JSON)
        wire_add_key(request, KEY_ECHO, span_of("true"));
    return client_call(client, reply);
}

static bool next_answer(struct span *lines, struct reply_line *line)
{
    while (reply_next_line(lines, line))
        if (span_is(line->tag, "found") || span_is(line->tag, "missing"))
            return true;
    return false;
}

static void print_answers_json(struct buffer *out, const struct reply *reply)
{
    struct reply_line line;
    json_t *answers = json_array();
    for (struct span lines = reply->lines; next_answer(&lines, &line);) {
        json_t *answer = to_json_line(&(struct reply_list){.name = "word"}, &line);
        json_object_set_new(answer, "found", json_boolean(span_is(line.tag, "found")));
        json_array_append_new(answers, answer);
    }
    json_t *object = to_json_reply(reply);
    json_object_set_new(object, "answers", answers);
    to_json_print(out, object, reply->lines, NULL);
}

/* Prints each word with yes or no, and one more field. */
static void print_answers(struct output *output, const struct reply *reply, enum field_id field)
{
    struct buffer *out = &output->text;
    struct reply_line line;
    size_t width = 0;
    if (wire_number(reply->fields, FIELD_MISSING) || !wire_number(reply->fields, FIELD_FOUND))
        output_raise(output, STATUS_NO);
    if (output->format == FORMAT_JSON) {
        print_answers_json(out, reply);
        return;
    }
    for (struct span lines = reply->lines; next_answer(&lines, &line);)
        width = size_max(width, utf8_width(line.name));
    for (struct span lines = reply->lines; next_answer(&lines, &line);) {
        const char *answer = span_is(line.tag, "found") ? "yes" : "no";
        if (output->format == FORMAT_TSV) {
            tsv_add_text(out, line.name);
            buffer_printf(out, "\t%s\t%.*s\n", answer, WHOLE(wire_field(line.fields, field)));
            continue;
        }
        output_padded(output, line.name, width);
        buffer_printf(out, "  %s%s%.*s\n", answer, line.fields.size ? "  " : "",
                      WHOLE(line.fields));
    }
}

static bool run_find(struct client *client)
{
    struct reply reply;
    if (!boards_start_request(client) || !ask_about_arguments(client, true, &reply))
        return false;
    print_answers(&client->output, &reply, FIELD_PATH);
    return true;
}

static bool run_lookup(struct client *client)
{
    const char *prefix = client_option(client, KEY_PREFIX);
    struct reply reply;
    if (prefix ? client->argument_count > 0
               : client->argument_count == 0 || client_option(client, KEY_TOP))
        return FAIL(
            &client->error, ERROR_BAD_REQUEST,
            "usage: bogglectl lookup WORD..., or bogglectl lookup --prefix LETTERS [--top N]");
    if (!client_connect(client))
        return false;
    buffer_add_text(&client->link.requests, "lookup");
    if (prefix)
        wire_add_key(&client->link.requests, KEY_PREFIX, span_of(""));
    if (prefix && prefix[0])
        wire_add_word(&client->link.requests, span_of(prefix));
    if (!ask_about_arguments(client, false, &reply))
        return false;
    print_answers(&client->output, &reply, FIELD_ALSO);
    return true;
}

static bool run_paths(struct client *client)
{
    struct output *output = &client->output;
    struct reply reply;
    if (!boards_start_request(client) || !ask_about_arguments(client, true, &reply))
        return false;
    uint64_t count = wire_number(reply.fields, FIELD_PATHS);
    output_raise(output, count ? STATUS_OK : STATUS_NO);
    if (output->format == FORMAT_TSV) {
        tsv_add_rows(&output->text, reply.lines, "word", COLUMNS(FIELD_SCORE, FIELD_PATH));
    } else if (output->format == FORMAT_JSON) {
        to_json_print(&output->text, to_json_reply(&reply), reply.lines,
                      (struct reply_list[]){{"word", "solution", .name = "word"}, {0}});
    } else {
        words_print_paths(output, reply.lines);
        buffer_printf(&output->text, "%ju path%s\n", (uintmax_t)count, plural(count));
    }
    return true;
}

const struct command find_command = {
    "find",
    VERB_FIND,
    "BOARD WORD...",
    SIZE_MAX,
    NEEDS_WORDS_IF_ANY,
    run_find,
    "say whether words, listed or not, are on a board",
    "tsv: word, yes or no, path; exits with 1 if any is not there\n\n"
    "  bogglectl find pers/latg/sine/ters plaster silent\n"
    "  bogglectl find no/ noon --reuse repeat\n"};

const struct command paths_command = {"paths",
                                      VERB_PATHS,
                                      "BOARD WORD",
                                      2,
                                      NEEDS_WORDS_IF_ANY,
                                      run_paths,
                                      "list every path of one word",
                                      "tsv: word, score, path; exits with 1 if there is none\n\n"
                                      "  bogglectl paths ebe/efe bee\n"};

const struct command lookup_command = {
    "lookup",
    VERB_LOOKUP,
    "[WORD]...",
    SIZE_MAX,
    NEEDS_WORDS,
    run_lookup,
    "say whether words are in the dictionary, or list a prefix",
    "tsv: word, yes or no, other spellings; exits with 1 if any is not there\n\n"
    "  bogglectl lookup cat dog\n"
    "  bogglectl lookup --prefix quad --top 5\n"};
