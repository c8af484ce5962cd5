#include "common/presets.h"

#include "common/wire.h"

const struct preset presets[] = {
    {"classic", "min_length=3 max_length=127 q=qu reuse=never adjacency=king wrap=false swaps=0 "
                "points=3:1,5:2,6:3,7:5,8:11 letter_values=none length_factor=none "
                "length_bonus=none dice=none"},
    {"big", "min_length=4 dice=big5"},
    {"super-big", "min_length=4 points=3:1,5:2,6:3,7:5,8:11,9:18+2 dice=superbig6"},
    {"boj9202", "min_length=1 q=q"},
    {"algospot", "min_length=1 q=q reuse=revisit"},
    {"ruzzle", "min_length=2 q=q points=none length_bonus=5:5+5 "
               "letter_values=aeilnorst:1,du:2,gm:3,bcfhpvwy:4,k:5,x:8,jqz:10"},
    {"spellcast", "min_length=2 q=q points=none length_bonus=6:10 "
                  "letter_values=aeio:1,nrst:2,dgl:3,bhmpuy:4,cfvw:5,k:6,jx:7,qz:8"},
    {"wordament", "q=q points=none length_factor=5:1.5,6:2,8:2.5 "
                  "letter_values=e:1,ainorst:2,cdl:3,ghmpu:4,bfy:5,kvw:6,qz:8,x:9,j:10"},
};
const size_t preset_count = COUNT_OF(presets);

static const struct {
    const char *name, *dice;
} dice_sets[] = {
    {"classic4", "aaciot,abilty,abjmo(qu),acdemp,acelrs,adenvz,ahmors,bfiorx,denosw,dknotu,"
                 "eefhiy,egintv,egkluy,ehinps,elpstu,gilruw"},
    {"new4", "aaeegn,abbjoo,achops,affkps,aoottw,cimotu,deilrx,delrvy,distty,eeghnw,eeinsu,"
             "ehrtvw,eiosst,elrtty,himn(qu)u,hlnnrz"},
    {"big5", "aaafrs,aaeeee,aafirs,adennn,aeeeem,aeegmu,aegmnn,afirsy,bjk(qu)xz,ccenst,"
             "ceiilt,ceilpt,ceipst,ddhnot,dhhlor,dhlnor,dhlnor,eiiitt,emottt,ensssu,fiprsy,"
             "gorrvw,iprrry,nootuw,ooottu"},
    {"master5", "aaafrs,aaeeee,aafirs,adennn,aeeeem,aeegmu,aegmnn,afirsy,bjk(qu)xz,ccnstw,"
                "ceiilt,ceilpt,ceipst,ddlnor,dhhlor,dhhnot,dhlnor,eiiitt,emottt,ensssu,fiprsy,"
                "gorrvw,hiprry,nootuw,ooottu"},
    {"superbig6", "...eio,aaafrs,aaeeee,aaeeoo,aafirs,abdeio,adennn,aeeeem,aeegmu,aegmnn,aeilmn,"
                  "aeinou,afirsy,(an)(er)(he)(in)(qu)(th),bbjkxz,ccenst,cddlnn,ceiitt,ceipst,"
                  "cfgnuy,ddhnot,dhhlor,dhhnow,dhlnor,ehilrs,eiilst,eilpst,emottt,ensssu,gorrvw,"
                  "hirstv,hoprst,iprsyy,jk(qu)wxz,nootuw,ooottu"},
};

static bool apply(const struct preset *preset, struct rules *rules, struct error *error)
{
    struct span keys = span_of(preset->keys);
    for (struct span name, value; wire_next_field(&keys, &name, &value);)
        if (!rules_set(rules, rule_key_find(name), value, error))
            return false;
    return true;
}

bool preset_load(struct span name, struct rules *rules, struct error *error)
{
    for (size_t i = 0; i < preset_count; i++) {
        if (span_is(name, presets[i].name)) {
            *rules = (struct rules){0};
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

const char *dice_set_find(struct span name)
{
    for (size_t i = 0; i < COUNT_OF(dice_sets); i++)
        if (span_is(name, dice_sets[i].name))
            return dice_sets[i].dice;
    return NULL;
}
