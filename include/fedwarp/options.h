/* Typed options that document themselves. A table of them describes the fields of a struct:
 *
 *     struct options { int64_t nodes; double rate; };
 *     static const fw_option options[] = {
 *         {"nodes", FW_INTEGER, offsetof(struct options, nodes), "16", "number of nodes", .min = 1, .max = 1e9},
 *         {"rate", FW_REAL, offsetof(struct options, rate), "0.5", "arrivals in a unit of time"},
 *         {0},
 *     };
 */
#ifndef FEDWARP_OPTIONS_H
#define FEDWARP_OPTIONS_H

#include <fedwarp/api.h>

typedef enum fw_option_type {
    FW_INTEGER, /* int64_t; written as 1000000 or 1e6 */
    FW_REAL,    /* double; finite */
    FW_BYTES,   /* int64_t; written as 4096, 4K, 512M or 2G */
    FW_SWITCH,  /* bool; on or off, true or false, yes or no */
    FW_CHOICE,  /* int: the place of the word in `choices` */
    FW_TEXT,    /* const char *, which points to the text that was given */
} fw_option_type;

typedef struct fw_option {
    const char *name; /* NULL ends a table */
    fw_option_type type;
    size_t offset;
    const char *default_text; /* NULL leaves the field zero */
    const char *help;
    double min, max;     /* for numbers; both 0 means any */
    const char *choices; /* "first|second" */
} fw_option;

/* Sets every field of `values` that has a default. `table` may be NULL. */
FW_API bool fw_options_init(const fw_option *table, void *values, char **error);

/* The option of that name, in which `-` and `_` are alike; NULL if there is none. */
FW_API const fw_option *fw_option_find(const fw_option *table, const char *name);

/* The name in `table` that `name` is most likely a misspelling of; NULL if none is close. */
FW_API const char *fw_option_suggest(const fw_option *table, const char *name);

/* The message says what is wrong with `text`; the caller adds the option's name and place. */
FW_API bool fw_option_set(const fw_option *option, void *values, const char *text, char **error);

#endif
