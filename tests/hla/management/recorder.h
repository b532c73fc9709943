#ifndef TESTS_HLA_MANAGEMENT_RECORDER_H
#define TESTS_HLA_MANAGEMENT_RECORDER_H

#include <fedwarp/hla.h>

/* NULL leaves a parameter at its default. */
void add_recorder(hla_federation *federation, const char *classes, const char *file);

#endif
