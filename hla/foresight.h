#ifndef HLA_FORESIGHT_H
#define HLA_FORESIGHT_H

#include "hla/federate.h"

/* A set of fewer fits the caches. */
enum { FORESEEN_FEDERATES = 2048 };

void foresight_prefetch(const fw_lp *lp);

#endif
