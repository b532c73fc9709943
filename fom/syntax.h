/* The numbers, ranges and other values that cells hold. */
#ifndef FOM_SYNTAX_H
#define FOM_SYNTAX_H

#include "fom/entry.h"

/* Whether the XML schemas allow the entry's text. Names always pass, since the writer can respell them. */
bool syntax_is_valid(const fom_entry *entry);
/* Reports an entry whose text is not valid, and says what would be. */
void syntax_report(fom_severity severity, const fom_entry *entry);

/* Takes digits from the front of `*text`. False if there are none, or too many. */
bool syntax_take_number(const char **text, uint64_t *number);
/* A dimension's default range: "4", "[4)" or "[4..8)". */
bool syntax_range(const char *text, uint64_t *lower, uint64_t *upper);

/* Takes one dimension of a cardinality from the front of `*text`: "4", "[1..4]" or "Dynamic". */
bool syntax_take_extent(const char **text, uint64_t *least, uint64_t *most);

#endif
