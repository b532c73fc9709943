/* Scenarios: YAML files that put a run together from plug-ins, as a federation or as sets of LPs. */
#ifndef FEDWARP_SCENARIO_H
#define FEDWARP_SCENARIO_H

#include <fedwarp/engine.h>

/* ---- For a plug-in ---- */

/* A type of LP that a scenario can name. */
typedef struct fw_scenario_type {
    fw_lp_type lp;

    /* `lp->parameters` is a struct of this size. `options` describes the fields that a scenario may set. `prepare` may
     * be NULL; it fills in the rest, once for a set or for each of its rows. The paths that it gives to fw_input_open
     * and fw_setup_read_file count from the scenario's folder, and its failures get the scenario's file and line. */
    size_t parameters_size;
    const fw_option *options;
    void (*prepare)(fw_setup *setup, void *parameters);

    fw_time_type time_type;
    bool takes_either_time_type; /* then `time_type` is only its default */
} fw_scenario_type;

typedef struct fw_scenario_types {
    uint32_t abi_version;
    const fw_scenario_type *const *types; /* ends with NULL */
} fw_scenario_types;

/* Offers a plug-in's types to scenarios: FW_LP_TYPES(&source, &station); */
#define FW_LP_TYPES(...)                                                         \
    static const fw_scenario_type *const fw_these_types[] = {__VA_ARGS__, NULL}; \
    FW_API const fw_scenario_types fw_these_lps;                                 \
    const fw_scenario_types fw_these_lps = {FW_ABI_VERSION, fw_these_types}

/* ---- For a host program ---- */

/* Replaces an item's count or one of its parameters. The name is as in "aircraft.count" or "aircraft.speed". */
typedef struct fw_scenario_setting {
    const char *name, *value;
} fw_scenario_setting;

typedef struct fw_scenario_options {
    const char *file;
    const fw_scenario_setting *settings; /* NULL, or ends with a NULL name */
} fw_scenario_options;

/* The model that runs a scenario. Its options are an fw_scenario_options. */
FW_API const fw_model *fw_scenario_model(void);

#endif
