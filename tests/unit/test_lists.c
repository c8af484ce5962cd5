/* Word lists: every row of every form is accounted for. */
#include "common/protocol/wire.h"
#include "daemon/tray/random.h"
#include "tests/unit/unit.h"

static enum skip take_any(void *line, struct span entry)
{
    buffer_printf(line, "%.*s/", WHOLE(entry));
    return SKIP_NONE;
}

static void expect_entries(struct span text, enum list_use use, const char *expected)
{
    struct buffer contents = {0};
    struct buffer entries = {0};
    struct list_reader reader = {.name = "list", .use = use, .take = take_any, .context = &entries};
    struct error error;
    buffer_add_span(&contents, text);
    if (!list_reader_run(&reader, &contents, &error))
        fail_msg("%s", error.message);
    expect_text(buffer_span(&entries), expected);
    buffer_free(&contents);
    buffer_free(&entries);
}

TEST(lists_are_read_as_people_save_them)
{
    static const struct span rows[] = {
        SPAN("ox\nyak"),
        SPAN("ox\r\nyak\r\n"),
        SPAN("ox\ryak\r"),
        SPAN("\357\273\277ox\nyak\n"),
        SPAN("# beasts\n\n  ox \nyak # hairy\n"),
        SPAN("ox 12\nyak 3\n"),
        SPAN("ox\tn\nyak\tn\n"),
        SPAN("\"ox\",1\n\"yak\",2\n"),
        SPAN("1 , ox\n2 , yak # hairy\n"),
        SPAN("#,word\n#N/A,ox\n# not so big, this\n#2,yak\n"),
        SPAN("#1 ox\n#2 yak\n#gnu\n"),
        SPAN("ox\t#N/A\nyak\t5\n"),
        SPAN("meaning,word\n\"big,\n# and strong\",ox\nhairy,yak\n"),
        SPAN("['ox',\n \"yak\",\n]"),
        SPAN("{\"ox\": 1, \"yak\": 2, \"ox\": 3}"),
        SPAN("{\"data\": {\"words\": [\"ox\", \"yak\"]}}"),
        SPAN("\377\376o\0x\0\n\0y\0a\0k\0"),
        SPAN("\376\377\0o\0x\0\n\0y\0a\0k"),
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        expect_entries(rows[i], LIST_OF_WORDS, "ox/yak/");
}

TEST(entries_come_as_they_were_written)
{
    expect_entries(span_of("ice cream\ndon't\nWednesday\n"), LIST_TO_FIT,
                   "ice cream/don't/Wednesday/");
    expect_entries(span_of("word,clue\n\"ice cream\",cold\n\"a \"\"b\"\"\",x\n"), LIST_TO_FIT,
                   "ice cream/a \"b\"/");
    expect_entries(span_of("['it\\'s', 'a \"b\"', \"#1, or; so\"]"), LIST_OF_WORDS,
                   "it's/a \"b\"/#1, or; so/");
}

TEST(what_is_no_list_is_refused_with_its_cause)
{
    static const char *const rows[][2] = {
        {"", "empty"},
        {"ox yak emu\n", "one line"},
        {"2\nox/S\nyak/M\n", "Hunspell"},
        {"ox\ncaf\351\n", "list:2"},
        {"\037\213\010rest", "compressed"},
        {"a-b\nc-d\nox\n", "hyphen"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct buffer contents = {0};
        struct collection collection = {0};
        struct error error;
        buffer_add_text(&contents, rows[i][0]);
        assert_false(collection_add_list(&collection, (struct list_reader){.name = "list"},
                                         &contents, &error));
        expect_message(&error, rows[i][1]);
        collection_free(&collection);
        buffer_free(&contents);
    }
}

/* A way to write a list. What it lacks is NULL. */
struct form {
    const char *start, *title, *header;
    const char *before, *after; /* each entry */
    const char *blanks[2];
    const char *end;
    bool is_bare; /* nothing stands beside an entry */
};

static const struct form forms[] = {
    {.before = "", .after = "\n", .blanks = {"\n", " # none\n"}, .is_bare = true},
    {.before = "  ", .after = " 12\r\n", .blanks = {"\r\n", "#\r\n"}},
    {.before = "7. ", .after = "\n", .blanks = {"\n", "\t\n"}},
    {.before = "", .after = " - a thing, or two\n", .blanks = {"\n", "# x\n"}},
    {.title = "My words,\n",
     .header = "word,count\n",
     .before = "",
     .after = ",5\n",
     .blanks = {",\n", "# a, b\n"}},
    {.title = "Week 3\n",
     .header = "meaning;rank;word\n",
     .before = "\"the #1;\n\n\"\"best\"\" one\";4;",
     .after = "\n",
     .blanks = {";;\n", "\n"}},
    {.title = "Words\r",
     .header = "rank\tword\r",
     .before = "3\t\"",
     .after = "\"\r",
     .blanks = {"\t\r", "\r"}},
    {.header = "| word | count |\n",
     .before = "| ",
     .after = " | 5 |\n",
     .blanks = {"|---|--:|\n", "\n"}},
    {.start = "[",
     .before = "\"",
     .after = "\",\n",
     .blanks = {"null,", "\"\","},
     .end = "]",
     .is_bare = true},
    {.start = "{\"words\": [",
     .before = "[9, \"",
     .after = "\"],",
     .blanks = {"[],", "null,"},
     .end = "]}"},
    {.before = "{\"id\": 1, \"word\": \"", .after = "\"}\n"},
};

/* A list, and what each of its rows was written as. */
struct written {
    struct buffer text;
    size_t rows, words, duplicates, blanks;
    size_t lost[SKIP_COUNT];
};

static void add_text(struct written *list, const char *text)
{
    buffer_add_text(&list->text, text ? text : "");
}

/* The digits of its number, as letters, make each word differ from the others. */
static void add_word(struct written *list, size_t number)
{
    static const char *const letters[] = {"b", "é", "ж", "k", "ñ", "z"};
    add_text(list, "q");
    for (; number; number /= COUNT_OF(letters))
        add_text(list, letters[number % COUNT_OF(letters)]);
}

static void add_entry(struct written *list, const struct form *form, struct random *random)
{
    static const char *const flawed[] = {[FLAW_APOSTROPHE] = "'s",
                                         [FLAW_HYPHEN] = "-x",
                                         [FLAW_SPACE] = " x",
                                         [FLAW_DIGIT] = "2",
                                         [FLAW_SYMBOL] = "+"};
    /* Only a few rows are odd, since most of them decide how all are read. */
    const size_t oddity = list->words % 8 == 7 ? random_below(random, COUNT_OF(flawed) + 1) : 0;
    add_text(list, form->before);
    add_word(list, ++list->words);
    add_text(list, form->after);
    list->rows++;
    if (oddity == 0)
        return;
    add_text(list, form->before);
    add_word(list, 1 + random_below(random, list->words));
    if (oddity == COUNT_OF(flawed)) {
        list->duplicates++;
    } else {
        add_text(list, flawed[oddity]);
        list->lost[oddity]++;
    }
    add_text(list, form->after);
    list->rows++;
}

static void write_list(struct written *list, const struct form *form, struct random *random)
{
    const size_t words = 2 + random_below(random, random_below(random, 8) ? 40 : 3000);
    add_text(list, form->start);
    if (form->header && random_below(random, 2)) {
        list->lost[OMIT_TITLE] = form->title ? random_below(random, 3) : 0;
        for (size_t i = 0; i < list->lost[OMIT_TITLE]; i++)
            add_text(list, form->title);
    }
    list->lost[OMIT_HEADER] = form->header != NULL;
    add_text(list, form->header);
    while (list->words < words) {
        add_entry(list, form, random);
        if (form->blanks[0] && random_below(random, 5) == 0) {
            add_text(list, form->blanks[random_below(random, 2)]);
            list->blanks++;
        }
    }
    add_text(list, form->end);
    list->rows += list->blanks + list->lost[OMIT_TITLE] + list->lost[OMIT_HEADER];
}

static void read_counts(struct span lines, size_t counts[SKIP_COUNT])
{
    while (lines.size) {
        struct span line = span_cut(&lines, '\n');
        const enum skip reason = skip_from_token(span_cut(&line, ' '));
        counts[reason] = wire_number(line, FIELD_COUNT);
    }
}

static void check_accounts(struct written *list, bool has_notes)
{
    struct error error;
    struct buffer entries = {0};
    struct list_reader reader = {.name = "list", .take = take_any, .context = &entries};
    struct collection collection = {0};
    if (!list_reader_run(&reader, &list->text, &error) ||
        !collection_add_list(&collection, (struct list_reader){.name = "list"}, &list->text,
                             &error))
        fail_msg("%s", error.message);
    struct dictionary *dictionary = compile_dictionary(&collection, &error);
    assert_non_null(dictionary);
    size_t counts[SKIP_COUNT] = {0};
    read_counts(dictionary->report, counts);
    read_counts(dictionary->omissions, counts);

    assert_int_equal(dictionary->word_count, list->words);
    assert_int_equal(collection.kept - dictionary->word_count, list->duplicates);
    assert_int_equal(reader.blanks, list->blanks);
    assert_int_equal(counts[OMIT_TITLE], list->lost[OMIT_TITLE]);
    assert_int_equal(counts[OMIT_HEADER], list->lost[OMIT_HEADER]);
    size_t rows = collection.kept + reader.blanks;
    for (size_t reason = FLAW_APOSTROPHE; reason < OMIT_NOTE; reason++)
        rows += counts[reason];
    assert_int_equal(rows, list->rows);
    /* A phrase keeps the text after it, since there is no telling where its note starts. */
    assert_in_range(counts[OMIT_NOTE],
                    has_notes ? reader.losses.entries - list->lost[FLAW_SPACE] : 0,
                    has_notes ? reader.losses.entries : 0);
    dictionary_release(dictionary);
    collection_free(&collection);
    buffer_free(&entries);
}

TEST(every_row_is_a_word_a_duplicate_a_blank_or_counted_with_its_reason)
{
    for (size_t seed = 0; seed < 40 * COUNT_OF(forms); seed++) {
        struct random random = random_start(span_of("lists"), seed);
        const struct form *form = &forms[seed % COUNT_OF(forms)];
        struct written list = {0};
        write_list(&list, form, &random);
        check_accounts(&list, !form->is_bare);
        buffer_free(&list.text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lists_are_read_as_people_save_them),
        cmocka_unit_test(entries_come_as_they_were_written),
        cmocka_unit_test(what_is_no_list_is_refused_with_its_cause),
        cmocka_unit_test(every_row_is_a_word_a_duplicate_a_blank_or_counted_with_its_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
