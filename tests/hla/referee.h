/* Judges the transcript of an improvised federation by HLA's rules. It keeps books of its own, from the text alone, and
 * knows nothing of how the services are built. */
#ifndef TESTS_HLA_REFEREE_H
#define TESTS_HLA_REFEREE_H

#include "tests/hla/world.h"

#include <fedwarp/run.h>

/* NULL if the run was legal. Otherwise the first fault and its line, to release with g_free(). `features` are
 * those of the federation. */
char *referee_judge(const char *transcript, fw_status status, unsigned features);

#endif
