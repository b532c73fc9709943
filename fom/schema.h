/* The tables of the Object Model Template, as data. Reading, merging, checking and writing all follow these rules. */
#ifndef FOM_SCHEMA_H
#define FOM_SCHEMA_H

#include <fedwarp/fom_tables.h>
#include <glib.h>

typedef enum rule_shape {
    SHAPE_CELL,  /* once in its parent, holds text */
    SHAPE_TABLE, /* once in its parent, holds other entries */
    SHAPE_ITEM,  /* repeats, holds text */
    SHAPE_ROW,   /* repeats, holds other entries */
} rule_shape;

typedef enum rule_syntax {
    SYNTAX_PROSE,
    SYNTAX_NAME,
    SYNTAX_LABEL,     /* the name of a note */
    SYNTAX_REFERENCE, /* a name declared elsewhere */
    SYNTAX_KEYWORD,
    SYNTAX_INTEGER,
    SYNTAX_POSITIVE,
    SYNTAX_SHORT,
    SYNTAX_DECIMAL,
    SYNTAX_DATE,
    SYNTAX_URI,
    SYNTAX_BASE64,
    SYNTAX_RANGE,
    SYNTAX_CARDINALITY,
} rule_syntax;

enum {
    RULE_2010 = 1 << 0,         /* only that edition can write it */
    RULE_2025 = 1 << 1,         /* likewise */
    RULE_RENAMED = 1 << 2,      /* 2025 writes the alias */
    RULE_ATTRIBUTE = 1 << 3,    /* written as an XML attribute */
    RULE_BINDING = 1 << 4,      /* two declarations must agree on it */
    RULE_PART = 1 << 5,         /* two full declarations of its parent must have the same of these */
    RULE_ORDERED = 1 << 6,      /* and in the same order; a repeated name is a second row */
    RULE_UNNAMED = 1 << 7,      /* repeats freely, and cannot be looked up */
    RULE_CLASS = 1 << 8,        /* an object class or an interaction class */
    RULE_DATATYPE = 1 << 9,     /* datatypes of all kinds share one set of names */
    RULE_ADVISORY = 1 << 10,    /* a conflict inside it does not stop a run */
    RULE_MANDATORY = 1 << 11,   /* 2025 writes it even when it is empty */
    RULE_VITAL = 1 << 12,       /* a malformed value stops a run */
    RULE_DESCRIPTIVE = 1 << 13, /* a malformed value does no harm */
    RULE_EXPECTED = 1 << 14,    /* always written, since the FDD schema requires it */
};

/* A keyword's place in its list is its value. */
typedef struct keyword {
    const char *word;
    const char *synonyms[4];
} keyword;

typedef struct rule {
    const char *tag;
    rule_shape shape;
    rule_syntax syntax; /* of its own text */
    unsigned flags;
    const struct rule *children; /* in the schema's order, up to one without a tag */
    const char *key;     /* the element that holds a row's name, or the XML attribute that holds a cell's text */
    const char *alias;   /* its tag in another edition */
    const char *wrapper; /* the XML element around all rows of this rule */
    const keyword *keywords;
} rule;

extern const rule schema_root;

/* The child whose tag is exactly `tag`, or NULL. */
const rule *schema_child(const rule *parent, const char *tag);
/* The same for a tag as a file spells it: in any case, and of any edition. */
const rule *schema_match(const rule *parent, const char *spelling);
bool schema_is_wrapper(const rule *parent, const char *spelling);

/* The place of `text` among the rule's keywords, or -1. */
int schema_keyword(const rule *of, const char *text);

/* Whether a file's `spelling` is `word`, which may be NULL, in any case. */
static inline bool spells(const char *spelling, const char *word)
{
    return word && g_ascii_strcasecmp(spelling, word) == 0;
}

static inline bool rule_repeats(const rule *of)
{
    return of->shape == SHAPE_ITEM || of->shape == SHAPE_ROW;
}

static inline bool rule_is_name(const rule *of)
{
    return of->syntax == SYNTAX_NAME || of->syntax == SYNTAX_LABEL || of->syntax == SYNTAX_REFERENCE;
}

static inline bool rule_takes_na_as_none(const rule *of)
{
    return of->syntax != SYNTAX_PROSE && of->syntax != SYNTAX_NAME && of->syntax != SYNTAX_URI;
}

/* Whether the XML of FOM_2010 or FOM_2025 has it. */
static inline bool rule_is_of(const rule *of, fom_edition edition)
{
    return !(of->flags & (edition == FOM_2025 ? RULE_2010 : RULE_2025));
}

#endif
