/* Files for a test to read. */
#ifndef TESTS_SCRATCH_H
#define TESTS_SCRATCH_H

#include <glib.h>

/* Writes a file, whose path may have folders in it. A `size` of -1 means up to the zero byte. The first call moves the
 * program to an empty folder, which is removed when it ends. */
void scratch_write(const char *path, const void *bytes, gssize size);

#endif
