#include "daemon/board/rays.h"

const struct ray ray_of_direction[NUMBER_OF_DIRECTIONS] = {{-1, 0}, {-1, 1}, {0, 1},  {1, 1},
                                                           {1, 0},  {1, -1}, {0, -1}, {-1, -1}};

size_t rays_list(const struct board *board, const struct rules *rules,
                 struct ray rays[NUMBER_OF_DIRECTIONS])
{
    size_t count = 0;
    for (size_t direction = 0; direction < NUMBER_OF_DIRECTIONS; direction++) {
        const struct ray ray = ray_of_direction[direction];
        bool is_new = rules_directions(rules) >> direction & 1;
        for (size_t i = 0; rules->wrap && i < count; i++)
            is_new &= ray_next(board, true, rays[i], 0) != ray_next(board, true, ray, 0);
        if (is_new)
            rays[count++] = ray;
    }
    assert(count > 0);
    return count;
}
