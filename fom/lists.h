/* The parenthesised syntax that both files of HLA 1.3 use. */
#ifndef FOM_LISTS_H
#define FOM_LISTS_H

#include "fom/model.h"

typedef enum term_kind {
    TERM_LIST,  /* (keyword terms...) */
    TERM_WORD,  /* bare or quoted */
    TERM_NOTES, /* [1, 2] */
} term_kind;

typedef struct term {
    term_kind kind;
    uint32_t line;
    const char *text;          /* a list's keyword, "" if it has none */
    struct term *first, *next; /* what follows a list's keyword */
} term;

/* Returns a list that holds the whole file, or NULL after model_fail(). */
const term *lists_parse(arena *memory, const module *origin, const char *bytes, size_t size);

/* Whether it is a list with this keyword, in any case. */
bool term_is(const term *candidate, const char *tag);
/* The first list with this keyword in `list`, or NULL. */
const term *term_find(const term *list, const char *tag);
/* The text of the list's word number `place`, from 0, or NULL. `list` may be NULL. */
const char *term_word(const term *list, unsigned place);

/* The readers of the two files: see read.h. */
void read_fed(fom_entry *root, const term *fed);
void read_omt(fom_entry *root, const term *object_model);

#endif
