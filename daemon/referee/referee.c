#include "daemon/referee/referee.h"

#include "common/base/utf8.h"

#include <stdlib.h>
#include <xxhash.h>

const char *verdict_token(enum verdict verdict)
{
    static const char *const tokens[] = {
        [VERDICT_OK] = "ok",
        [VERDICT_DUPLICATE] = "duplicate",
        [VERDICT_TOO_SHORT] = "too-short",
        [VERDICT_TOO_LONG] = "too-long",
        [VERDICT_NOT_A_WORD] = "not-a-word",
        [VERDICT_BANNED] = "banned",
        [VERDICT_NOT_ON_BOARD] = "not-on-board",
        [VERDICT_SHARED] = "shared",
        [VERDICT_BONUS] = "bonus",
        [VERDICT_BAD_PATH] = "bad-path",
    };
    return tokens[verdict];
}

/* One folded word that some player wrote. */
struct record {
    struct span key;
    size_t last_player;
    size_t players; /* whose claim to it holds */
};

struct referee {
    const struct query *query;
    const struct hit **hits; /* by the address of their word */
    size_t hit_count;
    struct record *records; /* a hash table */
    size_t record_mask;
    struct word_forms forms;
};

static int by_word(const void *a, const void *b)
{
    uintptr_t left = (uintptr_t)(*(const struct hit *const *)a)->word;
    uintptr_t right = (uintptr_t)(*(const struct hit *const *)b)->word;
    return (left > right) - (left < right);
}

static struct record *record_of(const struct referee *referee, struct span key)
{
    size_t at = XXH3_64bits(key.data, key.size) & referee->record_mask;
    while (referee->records[at].key.data && !span_equal(referee->records[at].key, key))
        at = (at + 1) & referee->record_mask;
    struct record *record = &referee->records[at];
    if (!record->key.data) {
        char *copy = workspace_allocate(referee->query->board->workspace, key.size, 1);
        if (!copy)
            return NULL;
        *record = (struct record){{memcpy(copy, key.data, key.size), key.size}, SIZE_MAX, 0};
    }
    return record;
}

enum verdict referee_rule_on_word(const struct query *query, const struct word_forms *forms,
                                  const struct word **word)
{
    const size_t length = utf8_length(buffer_span(&forms->key));
    const struct lexicon whole = lexicon_with_bonus(query->lexicon);
    bool is_banned = false;
    *word = NULL;
    if (length < query->rules->min_length)
        return VERDICT_TOO_SHORT;
    if (length > query->rules->max_length)
        return VERDICT_TOO_LONG;
    *word = lexicon_find(&whole, forms, &is_banned);
    if (!*word)
        return is_banned ? VERDICT_BANNED : VERDICT_NOT_A_WORD;
    return lexicon_is_bonus(query->lexicon, *word) ? VERDICT_BONUS : VERDICT_OK;
}

static enum verdict rule_on_word(const struct referee *referee, struct claim *claim)
{
    const struct word *word = NULL;
    const enum verdict verdict = referee_rule_on_word(referee->query, &referee->forms, &word);
    if (!word)
        return verdict;
    const struct hit *wanted = &(struct hit){.word = word};
    const struct hit **hit =
        bsearch(&wanted, referee->hits, referee->hit_count, sizeof(struct hit *), by_word);
    claim->hit = hit ? *hit : NULL;
    return hit ? verdict : VERDICT_NOT_ON_BOARD;
}

static bool rule_on_claim(struct referee *referee, struct claim *claim, struct record **record)
{
    *claim = (struct claim){claim->text, claim->player, VERDICT_NOT_A_WORD, NULL, 0};
    struct word_forms *forms = &referee->forms;
    const bool is_spelt =
        letters_normalize(referee->query->board->folding, claim->text, forms) == FLAW_NONE;
    if (is_spelt)
        claim->verdict = rule_on_word(referee, claim);
    /* A banned word goes by its spelling, since another may still count. No key starts with a
     * space. */
    if (!is_spelt || claim->verdict == VERDICT_BANNED) {
        forms->key.size = 0;
        buffer_add_byte(&forms->key, ' ');
        buffer_add_span(&forms->key, is_spelt ? buffer_span(&forms->spelling) : claim->text);
    }
    *record = record_of(referee, buffer_span(&forms->key));
    if (!*record)
        return false;
    if ((*record)->last_player == claim->player)
        claim->verdict = VERDICT_DUPLICATE;
    (*record)->last_player = claim->player;
    (*record)->players += claim->verdict == VERDICT_OK;
    return true;
}

static void score_claim(struct claim *claim, bool is_shared, enum shared_words shared)
{
    if (is_shared && shared == SHARED_CANCEL)
        claim->verdict = VERDICT_SHARED;
    else
        claim->score =
            claim->hit->path.score * (!is_shared && shared == SHARED_UNIQUE_DOUBLE ? 2 : 1);
}

bool referee_judge(const struct query *query, const struct solution *solution, struct claim *claims,
                   size_t count, enum shared_words shared, bool **is_claimed)
{
    struct workspace *workspace = query->board->workspace;
    size_t size = power_of_two_above(count * 2, 16);
    struct referee referee = {
        .query = query,
        .hits = workspace_allocate(workspace, solution->count, sizeof(struct hit *)),
        .hit_count = solution->count,
        .records = workspace_allocate_zeroed(workspace, size, sizeof *referee.records),
        .record_mask = size - 1,
    };
    struct record **records = workspace_allocate_zeroed(workspace, count, sizeof(struct record *));
    *is_claimed = workspace_allocate_zeroed(workspace, solution->count, sizeof **is_claimed);
    if (!referee.hits || !referee.records || !records || !*is_claimed)
        return false;
    for (size_t i = 0; i < solution->count; i++)
        referee.hits[i] = &solution->hits[i];
    qsort(referee.hits, referee.hit_count, sizeof(struct hit *), by_word);

    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = rule_on_claim(&referee, &claims[i], &records[i]) &&
             (i % 1024 != 1023 || workspace_has_time(workspace));
    word_forms_free(&referee.forms);
    for (size_t i = 0; ok && i < count; i++) {
        if (claims[i].verdict != VERDICT_OK)
            continue;
        (*is_claimed)[claims[i].hit - solution->hits] = true;
        score_claim(&claims[i], records[i]->players > 1, shared);
    }
    return ok;
}
