/* The moves from a long list of depth_first.inc, with a lane for each step. Like the plain way
 * there, it queues what has a match, and queues the rest again after each move. */
#include "daemon/search/packing_avx2.h"

enum { MANY_STEPS = 24 };

static inline unsigned nonzero_lanes(lanes small)
{
    return (unsigned)_mm256_movemask_ps((__m256)_mm256_cmpgt_epi32((__m256i)small, (__m256i){0}));
}

/* For each of four steps, the set of directions that have the symbol. */
static inline __m256i match_directions(const uint64_t *neighbours, __m256i symbol)
{
    const __m256i bits = _mm256_set1_epi64x((long long)0x8040201008040201);
    const __m256i equal = _mm256_cmpeq_epi8(_mm256_loadu_si256((const void *)neighbours), symbol);
    return _mm256_sad_epu8(equal & bits, (__m256i){0});
}

/* Queues at `end` each step of a slice that has a move, and returns the new end. It waits with its
 * place, and with its number above its set of directions as its origin. */
static inline size_t queue_steps(struct steps steps, struct range slice, unsigned symbol,
                                 size_t end)
{
    const __m256i wanted = _mm256_set1_epi8((char)symbol);
    /* Joining two sets of four puts their lanes in this order. */
    lanes numbers = ((lanes){0, 1, 4, 5, 2, 3, 6, 7} + (uint32_t)slice.first) << DIRECTIONS;
    for (size_t step = slice.first; step < slice.end; step += LANES) {
        const lanes directions =
            (lanes)_mm256_packus_epi32(match_directions(&steps.neighbours[step], wanted),
                                       match_directions(&steps.neighbours[step + 4], wanted));
        const __m256i places = _mm256_permute4x64_epi64((__m256i)LANES_AT(steps.places + step),
                                                        _MM_SHUFFLE(3, 1, 2, 0));
        const unsigned chosen = nonzero_lanes(directions);
        const __m256i packing = packing_of(chosen);
        append(steps.origins + end, packing, numbers | directions);
        append(steps.places + end, packing, (lanes)places);
        end += (unsigned)__builtin_popcount(chosen);
        numbers += LANES << DIRECTIONS;
    }
    return end;
}

/* Does as grid_move. A move that ends above or below a band goes on into the next one. */
static inline lanes move_lanes(lanes places, lanes directions, uint32_t to_next_band)
{
    enum { LEFT = -COLUMN_BYTES, RIGHT = COLUMN_BYTES };
    const __m256i offsets =
        _mm256_setr_epi32(LEFT - 1, LEFT, LEFT + 1, -1, 1, RIGHT - 1, RIGHT, RIGHT + 1);
    places += (lanes)_mm256_permutevar8x32_epi32(offsets, (__m256i)directions);
    const lanes is_above = places % COLUMN_BYTES == 0;
    const lanes is_below = places % COLUMN_BYTES == COLUMN_BYTES - 1;
    return places + (is_below & to_next_band) - (is_above & to_next_band);
}

/* Turns each queued step into its first move, and queues it again if it has more. Returns the end
 * of the moves. */
static inline size_t move_steps(struct steps steps, struct range queue, uint32_t to_next_band)
{
    for (size_t step = queue.first, count; step < queue.end; step += count) {
        count = size_min(queue.end - step, LANES);
        const lanes queued = LANES_AT(steps.origins + step);
        const lanes places = LANES_AT(steps.places + step);
        const lanes rest = queued & (queued - 1);
        /* The place of a lone bit is the exponent of its value as a float. */
        const lanes directions = ((lanes)_mm256_cvtepi32_ps((__m256i)(queued ^ rest)) >> 23) - 127;
        LANES_AT(steps.origins + step) = (queued >> DIRECTIONS) * DIRECTIONS + directions;
        LANES_AT(steps.places + step) = move_lanes(places, directions, to_next_band);

        const unsigned chosen = _bzhi_u32(nonzero_lanes(rest & UINT8_MAX), (unsigned)count);
        const __m256i packing = packing_of(chosen);
        append(steps.origins + queue.end, packing, rest);
        append(steps.places + queue.end, packing, places);
        queue.end += (unsigned)__builtin_popcount(chosen);
    }
    return queue.end;
}

/* Lists at `top` the moves from a slice onto a symbol, eight at a time, and returns their end. */
__attribute__((noinline)) static size_t list_many_moves(const struct walk *walk, struct range slice,
                                                        unsigned symbol, size_t top)
{
    const struct steps steps = walk->steps;
    const uint8_t *symbols = walk->grid->symbols;
    const struct range queue = {top, queue_steps(steps, slice, symbol, top)};
    const size_t end = move_steps(steps, queue, walk->grid->width * COLUMN_BYTES - BAND_ROWS);
#pragma GCC unroll 2
    for (size_t step = top; step < end; step++)
        copy_neighbours(&steps.neighbours[step], symbols + steps.places[step]);
    return end;
}

/* Whether that pays, the stack has room for every move, and each step's number fits above its
 * directions. */
static inline bool has_many_moves(const struct walk *walk, struct range slice, size_t top)
{
    const size_t count = slice.end - slice.first;
    return count >= MANY_STEPS && top <= UINT32_MAX >> DIRECTIONS &&
           top + count * DIRECTIONS + LANES <= walk->steps.capacity;
}

#define LISTS_MANY_MOVES
