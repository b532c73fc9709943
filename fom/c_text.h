/* Text from a model as C identifiers, comments and strings, in which it can be nothing else. */
#ifndef FOM_C_TEXT_H
#define FOM_C_TEXT_H

#include <glib.h>
#include <stdbool.h>

/* The identifiers that are taken in a file or in a struct. */
typedef struct c_scope {
    GHashTable *taken;
    unsigned clashes;
} c_scope;

c_scope c_scope_new(void);
void c_scope_release(c_scope *scope);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(c_scope, c_scope_release)

/* An identifier made of `prefix` and `name` that is free, as it is with each of `suffixes` (a list that ends with NULL,
 * or NULL). It takes them all, and lasts as long as the scope. */
const char *c_claim(c_scope *scope, const char *prefix, const char *name, const char *const *suffixes);

/* Appends a comment of one line, cut short if the text is long. */
void c_comment(GString *code, const char *text);
/* A string literal, to release with g_free(). */
char *c_string(const char *text);
/* An expression for a 64-bit constant, to release with g_free(). */
char *c_integer(gint64 value);

#endif
