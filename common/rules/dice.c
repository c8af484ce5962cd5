#include "common/rules/dice.h"

const struct dice_set dice_sets[] = {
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
const size_t dice_set_count = COUNT_OF(dice_sets);

const char *dice_set_find(struct span name)
{
    for (size_t i = 0; i < COUNT_OF(dice_sets); i++)
        if (span_is(name, dice_sets[i].name))
            return dice_sets[i].dice;
    return NULL;
}
