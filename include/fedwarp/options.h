/* Typed options that document themselves. A table of them describes the fields of a struct:
 *
 *     struct options { int64_t nodes; double rate; };
 *     static const fw_option options[] = {
 *         FW_OPTION(struct options, nodes, "16", "number of nodes", .min = 1, .max = 1e9),
 *         FW_OPTION(struct options, rate, "0.5", "arrivals in a unit of time"),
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

/* An option with the name and the type of a field, which must be an int64_t, a double, a bool or a const char *. The
 * help follows the default, and then perhaps `.min` and `.max`. */
#define FW_OPTION(values, field, text, ...)                                                              \
    {                                                                                                    \
        .name = #field, .type = FW_OPTION_TYPE(((values *)0)->field), .offset = offsetof(values, field), \
        .default_text = (text), .help = __VA_ARGS__                                                      \
    }

#ifdef __cplusplus
#define FW_OPTION_TYPE(field) fw_option_type_of(static_cast<decltype(field) *>(nullptr))
constexpr fw_option_type fw_option_type_of(const int64_t *)
{
    return FW_INTEGER;
}
constexpr fw_option_type fw_option_type_of(const double *)
{
    return FW_REAL;
}
constexpr fw_option_type fw_option_type_of(const bool *)
{
    return FW_SWITCH;
}
constexpr fw_option_type fw_option_type_of(const char *const *)
{
    return FW_TEXT;
}
#else
#define FW_OPTION_TYPE(field) \
    _Generic(field, int64_t : FW_INTEGER, double : FW_REAL, bool : FW_SWITCH, const char * : FW_TEXT)
#endif

/* Sets every field of `values` that has a default. `table` may be NULL. */
FW_API bool fw_options_init(const fw_option *table, void *values, char **error);

/* The option of that name, in which `-` and `_` are alike; NULL if there is none. */
FW_API const fw_option *fw_option_find(const fw_option *table, const char *name);

/* The name in `table` that `name` is most likely a misspelling of; NULL if none is close. */
FW_API const char *fw_option_suggest(const fw_option *table, const char *name);

/* The message says what is wrong with `text`; the caller adds the option's name and place. */
FW_API bool fw_option_set(const fw_option *option, void *values, const char *text, char **error);

#endif
