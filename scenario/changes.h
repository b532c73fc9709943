/* A scenario's changes to the FOM: new dimensions, and the order and dimensions of attributes and interactions. */
#ifndef SCENARIO_CHANGES_H
#define SCENARIO_CHANGES_H

#include "scenario/scenario.h"

#include <fedwarp/fom.h>

/* They are made in the order written, so a later one may make an exception to an earlier one. */
void changes_apply(const struct scenario *scenario, fom_model *fom);

#endif
