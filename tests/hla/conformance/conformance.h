/* One test for each numbered rule of the standard's semantics, and for each fault that users of other RTIs have
 * reported. Its name starts with that number. The scripts were written from the rules, apart from the services' own
 * tests. */
#ifndef TESTS_HLA_CONFORMANCE_H
#define TESTS_HLA_CONFORMANCE_H

#include "tests/hla/script.h"

/* Like PLAY, but it goes on to other seeds until the script has also been rolled back on several ranks. */
#define CONFORM(...) conform((struct play){__VA_ARGS__}, __FILE__, __LINE__)
void conform(struct play play, const char *file, int line);

#endif
