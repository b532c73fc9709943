/* A command or a callback, as text:
 *
 *     VERB [SUBJECT [CLASS] [MEMBER...]] [$NAME] [#TAG] [@TIME] [RO|TSO|TSO-as-RO] [= ANSWER]
 *
 * It may also have a ~RATE, a ^TRANSPORTATION, directed classes as in >Ping,Note, and ranges as in [x0-5,y2-3]. A set
 * of regions, as in %1,2, goes with the members since the set before.
 */
#ifndef TESTS_HLA_LINE_H
#define TESTS_HLA_LINE_H

#include <fedwarp/fom.h>
#include <string.h>

enum { LINE_BYTES = 512, LINE_MEMBERS = 8, LINE_PAIRS = 3, LINE_ITEMS = 6 };

struct line_pair {
    size_t first, count; /* of the line's members */
    unsigned regions[LINE_ITEMS];
    size_t region_count;
};

struct line_range {
    char dimension;
    uint64_t lower, upper;
};

/* What the line leaves out is NULL or 0. */
struct line {
    const char *verb, *subject, *class, *time, *order, *answer, *name, *rate, *transportation, *directed, *ranges;
    const fom_member *members[LINE_MEMBERS];
    size_t count;
    unsigned tag;
    struct line_pair pairs[LINE_PAIRS];
    size_t pair_count;
    char words[LINE_BYTES];
};

void line_parse(struct line *line, const char *text, size_t length);

/* These fill in at most LINE_ITEMS, and return how many. A dimension without bounds gets 0 for both. */
size_t line_ranges(const struct line *line, struct line_range *ranges);
size_t line_directed_classes(const struct line *line, const fom_class **classes);

/* Adds to a text of LINE_BYTES. */
void line_append(char *text, const char *format, ...) FW_PRINTF(2, 3);

static inline bool is(const char *word, const char *other)
{
    return word && other && strcmp(word, other) == 0;
}

#endif
