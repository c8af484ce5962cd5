/* Letters, and how they fold. */
#include "common/text/folding_text.h"
#include "tests/unit/unit.h"

TEST(spellings_fold_to_keys)
{
    static const struct {
        bool accents, turkish;
        const char *text, *spelling, *key;
    } rows[] = {
        {false, false, "CaT", "cat", "cat"},
        {false, false, "E\u0301te\u0301", "été", "été"},
        {true, false, "E\u0301té", "été", "ete"},
        {false, false, "Straße", "straße", "straße"},
        {true, false, "Straße", "straße", "strasse"},
        {true, false, "ŒÆ", "œæ", "oeae"},
        {false, false, "ΣΟΦΟΣ", "σοφος", "σοφοσ"},
        {false, true, "IŞIK", "ışık", "ışık"},
        {false, true, "İKİ", "iki", "iki"},
        {false, true, "I\u0307ki", "iki", "iki"},
        {false, false, "IRIS", "iris", "iris"},
        {false, false, "گل\u200cها", "گل\u200cها", "گلها"},
        {false, false, "\u200fTe\u00ada\u2060", "tea", "tea"},
        {false, false, "ΦΩΣ\u200e", "φως", "φωσ"},
        {true, false, "कुल", "कुल", "कुल"},
        {true, false, "ज़रा", "ज़रा", "जरा"},
        {true, false, "น้ำ", "น้ำ", "น้ำ"},
        {true, false, "がき", "がき", "がき"},
        {true, false, "שָׁלוֹם", "שָׁלוֹם", "שלום"},
    };
    struct word_forms forms = {0};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct folding folding = {.accents = rows[i].accents, .turkish = rows[i].turkish};
        assert_int_equal(letters_normalize(&folding, span_of(rows[i].text), &forms), FLAW_NONE);
        expect_text(buffer_span(&forms.spelling), rows[i].spelling);
        expect_text(buffer_span(&forms.key), rows[i].key);
    }
    word_forms_free(&forms);
}

TEST(letters_fold_as_told_and_their_keys_to_themselves)
{
    static const struct {
        bool accents;
        const char *folds, *text, *key;
    } rows[] = {{false, "Ä:AE, ö:oe", "BÄRÖ", "baeroe"},
                {true, "ä:ae", "bäré", "baere"},
                {true, "y:í", "ýy", "ii"},
                {false, "ם:מ", "לחם", "לחמ"},
                {false, "j:i,v:u", "Juvo", "iuuo"},
                {true, "s:z", "maß", "mazz"},
                {false, "ς:σ", "φως", "φωσ"}};
    struct word_forms forms = {0};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct folding folding = {.accents = rows[i].accents};
        struct error error;
        assert_true(folding_add_folds(&folding, span_of(rows[i].folds), &error));
        for (size_t pass = 0; pass < 2; pass++) {
            struct span text = span_of(pass ? rows[i].key : rows[i].text);
            assert_int_equal(letters_normalize(&folding, text, &forms), FLAW_NONE);
            expect_text(buffer_span(&forms.key), rows[i].key);
        }
    }
    word_forms_free(&forms);
}

TEST(folds_that_have_no_one_meaning_are_refused)
{
    static const char *const rows[][2] = {
        {"ä", "a colon"},     {"ae:ä", "a colon"}, {"ä:", "a colon"}, {"ä:abcd", "1 to 3"},
        {"ä:a,Ä:e", "twice"}, {"a:b,b:c", "both"}, {"q:qu", "both"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct error error;
        assert_false(folding_add_folds(&(struct folding){0}, span_of(rows[i][0]), &error));
        expect_message(&error, rows[i][1]);
    }
}

TEST(a_word_that_no_tiles_spell_has_its_flaw_named)
{
    static const struct {
        const char *text;
        enum flaw flaw;
    } rows[] = {{"it's", FLAW_APOSTROPHE}, {"it’s", FLAW_APOSTROPHE}, {"x-ray", FLAW_HYPHEN},
                {"a b", FLAW_SPACE},       {"b2", FLAW_DIGIT},        {"a+", FLAW_SYMBOL},
                {"\u0301a", FLAW_SYMBOL},  {"ाल", FLAW_SYMBOL},       {"\u200c", FLAW_SYMBOL}};
    struct word_forms forms = {0};
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        assert_int_equal(letters_normalize(&(struct folding){0}, span_of(rows[i].text), &forms),
                         rows[i].flaw);
    word_forms_free(&forms);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spellings_fold_to_keys),
        cmocka_unit_test(letters_fold_as_told_and_their_keys_to_themselves),
        cmocka_unit_test(folds_that_have_no_one_meaning_are_refused),
        cmocka_unit_test(a_word_that_no_tiles_spell_has_its_flaw_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
