/* The tables that describe the real files in the shared folder. */
#ifndef TESTS_FOM_CORPUS_TABLES_H
#define TESTS_FOM_CORPUS_TABLES_H

#include "tests/fom/support.h"

/* The rows of expected.tsv or sets.tsv, each a GStrv, without the heading. Empty if there is no shared folder. */
GPtrArray *corpus_table(const char *name);
enum { SET_MIM = 15, SET_MODULES = 16 }; /* columns of sets.tsv */

/* `files` are paths below the folder, with spaces between. NULL, and `*error`, if they are refused. */
fom_model *corpus_try(const char *files, char **error);
/* The test ends if they are. */
fom_model *corpus_read(const char *files);

#endif
