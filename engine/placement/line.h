/* A line of seats, cut into at most one block for each rank. Every LP has a seat, which it may share. The lines of a
 * run number their seats on from one another. */
#ifndef ENGINE_PLACEMENT_LINE_H
#define ENGINE_PLACEMENT_LINE_H

#include <stdbool.h>
#include <stdint.h>

/* From this seat to the next cut, or to the end of its line, they are on that rank. */
struct cut {
    uint64_t first, rank;
};

struct line {
    uint64_t first;
    uint32_t count;
    uint32_t share; /* seats on each rank that has any, but for the last */
    uint32_t first_rank, ranks;
    const struct cut *cuts; /* NULL until LPs have moved, and then in place of equal shares */
    uint32_t cut_count;
    bool is_fixed; /* its LPs cannot move */
    uint64_t own_first, own_count;
};

static inline uint64_t line_end(const struct line *line)
{
    return line->first + line->count;
}

static inline const struct cut *line_cut(const struct line *line, uint64_t seat)
{
    const struct cut *cut = line->cuts;
    for (uint32_t count = line->cut_count; count > 1; count -= count / 2)
        cut += cut[count / 2].first <= seat ? count / 2 : 0;
    return cut;
}

/* The seat after the block that has this one. */
static inline uint64_t line_block_end(const struct line *line, uint64_t seat)
{
    if (line->cuts) {
        const struct cut *next = line_cut(line, seat) + 1;
        return next < line->cuts + line->cut_count ? next->first : line_end(line);
    }
    uint64_t end = line->first + ((seat - line->first) / line->share + 1) * line->share;
    return end < line_end(line) ? end : line_end(line);
}

static inline int line_rank(const struct line *line, uint64_t seat)
{
    if (line->cuts)
        return (int)line_cut(line, seat)->rank;
    uint32_t rank = line->first_rank + (uint32_t)(seat - line->first) / line->share;
    return (int)(rank < line->ranks ? rank : rank - line->ranks);
}

#endif
