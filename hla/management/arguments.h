/* The arguments of a service or a callback, described by their C types and names. */
#ifndef HLA_MANAGEMENT_ARGUMENTS_H
#define HLA_MANAGEMENT_ARGUMENTS_H

#include <fedwarp/hla.h>
#include <glib.h>

enum {
    ARGUMENT_END,
    ARGUMENT_NUMBER,
    ARGUMENT_WIDE_NUMBER,
    ARGUMENT_BOOLEAN,
    ARGUMENT_REAL,
    ARGUMENT_TEXT,
    ARGUMENT_BYTES,
    ARGUMENT_TIME,
    ARGUMENT_RETRACTION,
    ARGUMENT_RANGE,
    ARGUMENT_MODULE,
    ARGUMENT_VALUE,
    ARGUMENT_PAIR,
    ARGUMENT_TWO_TEXTS,
    ARGUMENT_SAVE_STATUS,
    ARGUMENT_RESTORE_STATUS,

    /* Added to those, for a pointer that may be NULL. A list is followed by its count, and so is a result that is one.
     */
    ARGUMENT_POINTER = 1 << 5,
    ARGUMENT_LIST = 1 << 6,
    ARGUMENT_RESULT = 1 << 7,
};

struct argument {
    unsigned kind;
    const char *name;
    const void *value;
};

// clang-format off
#define ARGUMENT_KIND(value) _Generic(value,                                      \
    uint32_t: ARGUMENT_NUMBER,                                                    \
    uint64_t: ARGUMENT_WIDE_NUMBER,                                               \
    bool: ARGUMENT_BOOLEAN,                                                       \
    const char *: ARGUMENT_TEXT,                                                  \
    hla_bytes: ARGUMENT_BYTES,                                                    \
    fw_time: ARGUMENT_TIME,                                                       \
    hla_retraction: ARGUMENT_RETRACTION,                                          \
    hla_range: ARGUMENT_RANGE,                                                    \
    fom_source: ARGUMENT_MODULE,                                                  \
    const fw_time *: ARGUMENT_TIME | ARGUMENT_POINTER,                            \
    const void *: ARGUMENT_BYTES | ARGUMENT_LIST,                                 \
    const uint32_t *: ARGUMENT_NUMBER | ARGUMENT_LIST,                            \
    const uint64_t *: ARGUMENT_WIDE_NUMBER | ARGUMENT_LIST,                       \
    const char *const *: ARGUMENT_TEXT | ARGUMENT_LIST,                           \
    const fom_source *: ARGUMENT_MODULE | ARGUMENT_LIST,                          \
    const hla_value *: ARGUMENT_VALUE | ARGUMENT_LIST,                            \
    const hla_attribute_regions *: ARGUMENT_PAIR | ARGUMENT_LIST,                 \
    const hla_federation_execution *: ARGUMENT_TWO_TEXTS | ARGUMENT_LIST,         \
    const hla_federation_execution_member *: ARGUMENT_TWO_TEXTS | ARGUMENT_LIST,  \
    const hla_federate_save_status *: ARGUMENT_SAVE_STATUS | ARGUMENT_LIST,       \
    const hla_federate_restore_status *: ARGUMENT_RESTORE_STATUS | ARGUMENT_LIST, \
    uint32_t *: ARGUMENT_NUMBER | ARGUMENT_RESULT,                                \
    uint64_t *: ARGUMENT_WIDE_NUMBER | ARGUMENT_RESULT,                           \
    bool *: ARGUMENT_BOOLEAN | ARGUMENT_RESULT,                                   \
    double *: ARGUMENT_REAL | ARGUMENT_RESULT,                                    \
    const char **: ARGUMENT_TEXT | ARGUMENT_RESULT,                               \
    hla_bytes *: ARGUMENT_BYTES | ARGUMENT_RESULT,                                \
    fw_time *: ARGUMENT_TIME | ARGUMENT_RESULT,                                   \
    hla_retraction *: ARGUMENT_RETRACTION | ARGUMENT_RESULT,                      \
    hla_range *: ARGUMENT_RANGE | ARGUMENT_RESULT)

/* It points to a copy, so that the parameter itself can stay in a register. */
#define ARGUMENT(value) {ARGUMENT_KIND(value), #value, (__typeof__(value)[]){value}},
#define ARGUMENTS_1(first, ...) ARGUMENT(first)
#define ARGUMENTS_2(first, ...) ARGUMENT(first) __VA_OPT__(ARGUMENTS_1(__VA_ARGS__))
#define ARGUMENTS_3(first, ...) ARGUMENT(first) __VA_OPT__(ARGUMENTS_2(__VA_ARGS__))
#define ARGUMENTS_4(first, ...) ARGUMENT(first) __VA_OPT__(ARGUMENTS_3(__VA_ARGS__))
#define ARGUMENTS_5(first, ...) ARGUMENT(first) __VA_OPT__(ARGUMENTS_4(__VA_ARGS__))
#define ARGUMENTS_6(first, ...) ARGUMENT(first) __VA_OPT__(ARGUMENTS_5(__VA_ARGS__))
#define ARGUMENTS_7(first, ...) ARGUMENT(first) __VA_OPT__(ARGUMENTS_6(__VA_ARGS__))
#define ARGUMENTS_8(first, ...) ARGUMENT(first) __VA_OPT__(ARGUMENTS_7(__VA_ARGS__))
#define ARGUMENTS_9(first, ...) ARGUMENT(first) __VA_OPT__(ARGUMENTS_8(__VA_ARGS__))
#define ARGUMENTS_10(first, ...) ARGUMENT(first) __VA_OPT__(ARGUMENTS_9(__VA_ARGS__))

/* An array that ends with ARGUMENT_END. */
#define ARGUMENTS(...) ((const struct argument[]){__VA_OPT__(ARGUMENTS_10(__VA_ARGS__)) {ARGUMENT_END}})
// clang-format on

/* It passes over a list's count. */
const struct argument *argument_next(const struct argument *argument);

/* Appends its value as JSON. */
void argument_write(GString *text, const fw_lp *lp, const struct argument *argument);

/* Appends a string of JSON. */
void argument_write_text(GString *text, const char *string);

/* An enumerator of HLAargumentType. */
const char *argument_type(const struct argument *argument);

#endif
