/* Keeps a process alive when the system refuses it memory.
 *
 * Memory whose size a request chooses is taken only while the reserves are whole, and the request
 * fails otherwise. Other allocations cannot fail: when the system refuses one, the reserves are
 * unmapped to make room for it. A reserve is never touched, so it costs only address space.
 *
 * Until reserve_start there are no reserves. Any thread may call the other functions. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

struct reserve {
    struct reserve *next;
    void *mapping; /* NULL while it is spent */
    size_t size;
    bool is_in_heap;
};

/* Sets aside `size` bytes for good, or as much of that as the system has. */
void reserve_start(size_t size);

/* Sets aside more, for work that will allocate up to `size` bytes and cannot fail half-way. Returns
 * false if the system lacks them; else call reserve_close after the work. */
bool reserve_open(struct reserve *reserve, size_t size);
void reserve_close(struct reserve *reserve);

/* Maps the reserves again if they were spent, and returns whether that succeeded. */
bool reserve_is_whole(void);

/* Call when an allocation has failed, and then try it again. `tries` counts the earlier calls for
 * it. Returns false when there is no hope left. */
bool reserve_spend(unsigned tries);
