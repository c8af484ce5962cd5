#include "common/rules/presets.h"

#include "common/protocol/wire.h"

const struct preset presets[] = {
    {"classic", "q=auto points=3:1,5:2,6:3,7:5,8:11"},
    {"big", "min_length=4 dice=big5"},
    {"super-big", "min_length=4 points=3:1,5:2,6:3,7:5,8:11,9:18+2 dice=superbig6"},
    {"boj9202", "min_length=1 q=q"},
    {"algospot", "min_length=1 q=q reuse=revisit"},
    {"ruzzle", "min_length=2 q=q shared_words=keep points=none length_bonus=5:5+5 "
               "letter_values=aeilnorst:1,du:2,gm:3,bcfhpvwy:4,k:5,x:8,jqz:10 other_letters=plain"},
    {"spellcast", "min_length=2 q=q shared_words=keep points=none length_bonus=6:10 "
                  "letter_values=aeio:1,nrst:2,dgl:3,bhmpuy:4,cfvw:5,k:6,jx:7,qz:8 "
                  "other_letters=plain"},
    {"wordament", "q=q shared_words=keep points=none length_factor=5:1.5,6:2,8:2.5 "
                  "letter_values=e:1,ainorst:2,cdl:3,ghmpu:4,bfy:5,kvw:6,qz:8,x:9,j:10 "
                  "other_letters=plain"},
    {"wordhunt", "q=q shared_words=keep points=3:100,4:400,5:800,6:1400+400"},
    /* The bonus is the length to the power 1.35, rounded. These steps give it up to 39 letters. */
    {"wordblitz", "min_length=2 q=q shared_words=keep points=none "
                  "letter_values=aeilnorstu:1,dg:2,bcmp:3,fhvwy:4,k:5,jx:8,qz:10 "
                  "other_letters=plain "
                  "length_bonus=1:1,2:3+1,4:6+3,6:11+3,9:19+3,12:29+3,15:39+3,17:46+4,19:53+4,"
                  "27:86+4,30:99+4,32:108+4,34:117+4,36:126+5"},
    {"boggle-party", "points=3:1+1 shared_words=unique-double"},
    /* The last step is (n - 1)(n - 2) / 2. */
    {"squaredle", "min_length=4 q=q shared_words=keep "
                  "points=4:5,5:8+4,8:22+8,12:58+10,14:80+10,17:120+16+1"},
    {"leetcode", "min_length=1 q=q adjacency=rook"},
    {"wordsearch", "q=q directions=straight"},
    {"strands", "min_length=4 q=q"},
};
const size_t preset_count = COUNT_OF(presets);

static bool apply(const struct preset *preset, struct rules *rules, struct error *error)
{
    struct span rest = span_of(preset->keys);
    for (struct span name, value; wire_next_field(&rest, &name, &value);)
        if (!rules_set(rules, rules_find_key(name), value, error))
            return false;
    return true;
}

bool preset_load(struct span name, struct rules *rules, struct error *error)
{
    for (size_t i = 0; i < preset_count; i++) {
        if (span_is(name, presets[i].name)) {
            rules_init(rules);
            return apply(&presets[0], rules, error) && apply(&presets[i], rules, error);
        }
    }
    struct buffer names = {0};
    for (size_t i = 0; i < preset_count; i++)
        buffer_printf(&names, "%s%s", i ? ", " : "", presets[i].name);
    error_format(error, ERROR_UNKNOWN_RULES, "no rules are called \"%.*s\"; the presets are %s",
                 SHOWN(name), buffer_string(&names));
    buffer_free(&names);
    return false;
}
