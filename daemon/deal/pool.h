/* Good boards that are unlike each other, from which a search breeds new ones. A good board is
 * made of good parts, and steps of one tile can neither move a part nor join two. */
#pragma once

#include "daemon/deal/trigrams.h"
#include "daemon/tray/random.h"

struct pool {
    struct tray *tray; /* it has no dice, and no words to contain */
    struct member {
        uint16_t *tiles; /* as in the tray's `dealt` */
        uint64_t merit;
    } * members;
    size_t count, capacity;
};

/* It lives in the tray's workspace. */
bool pool_init(struct pool *pool, struct tray *tray, size_t capacity);

/* The tray's board takes the place of a worse one that is like it, or else of the worst. */
void pool_offer(struct pool *pool, uint64_t merit);

/* Leaves a new board in the tray. The pool is not empty. */
void pool_breed(const struct pool *pool, struct trigrams *trigrams, struct random *random);

/* The pool as text, and back. Both overwrite the tray's board. Loading fails on text that is no
 * pool of this tray. */
void pool_save(const struct pool *pool, struct buffer *out);
bool pool_load(struct pool *pool, struct span text);
