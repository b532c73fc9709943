/* Scenarios: YAML files that put a federation together from FOM modules and federate plug-ins. */
#ifndef FEDWARP_SCENARIO_H
#define FEDWARP_SCENARIO_H

#include <fedwarp/engine.h>

typedef struct fw_scenario_options {
    const char *file;
} fw_scenario_options;

/* The model that runs a scenario. Its options are an fw_scenario_options. */
FW_API const fw_model *fw_scenario_model(void);

#endif
