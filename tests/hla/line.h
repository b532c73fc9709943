/* A command or a callback, as text:
 *
 *     VERB [SUBJECT [CLASS | MEMBER...]] [$NAME] [#TAG] [@TIME] [RO|TSO|TSO-as-RO] [= ANSWER]
 */
#ifndef TESTS_HLA_LINE_H
#define TESTS_HLA_LINE_H

#include <fedwarp/fom.h>
#include <string.h>

enum { LINE_BYTES = 256, LINE_MEMBERS = 8 };

/* What the line leaves out is NULL or 0. */
struct line {
    const char *verb, *subject, *class, *time, *order, *answer, *name;
    const fom_member *members[LINE_MEMBERS];
    size_t count;
    unsigned tag;
    char words[LINE_BYTES];
};

void line_parse(struct line *line, const char *text, size_t length);

/* Adds to a text of LINE_BYTES. */
void line_append(char *text, const char *format, ...) FW_PRINTF(2, 3);

static inline bool is(const char *word, const char *other)
{
    return word && strcmp(word, other) == 0;
}

#endif
