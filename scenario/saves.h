/* The `saves` and the `restore` of a scenario. */
#ifndef SCENARIO_SAVES_H
#define SCENARIO_SAVES_H

#include "scenario/scenario.h"

#include <fedwarp/hla.h>

/* Call before adding federates, so that one which cannot be saved is refused at its own line. */
void saves_schedule(const struct scenario *scenario, hla_federation *federation);

#endif
