/* What the two kinds of scenario share: the keys at the top, and the items that each name a plug-in's type. */
#ifndef SCENARIO_SCENARIO_H
#define SCENARIO_SCENARIO_H

#include "scenario/document.h"

#include <fedwarp/scenario.h>

enum scenario_key {
    END,
    WARM_UP,
    SEED,
    FEDERATES,
    FEDERATION,
    FOM,
    SAVES,
    RESTORE,
    OUTSIDE,
    DIMENSIONS,
    ATTRIBUTES,
    INTERACTIONS,
    LPS,
    TIME_TYPE,
    LOOKAHEAD,
    SCENARIO_KEYS
};
/* These are places in a kind's table. Only LPs have rows, and only federates a SOM and a stack. */
enum item_key { PLUGIN, TYPE, NAME, COUNT, PARAMETERS, PINNED, ROWS, SOM = ROWS, STACK_SIZE, ITEM_KEYS };

/* How a table of an item's keys starts. */
#define COMMON_ITEM_KEYS                                                                          \
    {"plugin"}, {"type"}, {"name"}, {"count", FW_INTEGER, .max = UINT32_MAX - 1}, {"parameters"}, \
    {                                                                                             \
        "pinned", FW_SWITCH                                                                       \
    }

struct item {
    const yaml_node_t *node;
    const yaml_node_t *values[ITEM_KEYS];
    const void *type; /* as its plug-in has it */
    const char *type_name, *name;
    int64_t count;
    bool has_count;
    const fw_scenario_setting *settings; /* of all items */
};

struct scenario {
    struct document *document;
    const yaml_node_t *values[SCENARIO_KEYS];
    struct item *items;
    size_t item_count; /* at least 1 */
};

struct scenario_kind {
    enum scenario_key list, last_key; /* the keys from one to the other are only for this kind */
    const fw_option *item_keys;

    /* The plug-in's table, and what defines it. */
    const char *symbol, *macro;

    /* A type in that table, and its name. Past the last it returns NULL. */
    const void *(*type_at)(const void *table, size_t index, const char **name);

    fw_time_type (*time_type)(const struct scenario *scenario);
    void (*build)(const struct scenario *scenario);
};

extern const struct scenario_kind federation_kind, lps_kind;

/* Fills in an item from its node. */
void item_read(struct document *document, const struct scenario_kind *kind, const char *list, struct item *item);

/* The item's `pinned`, or else its type's. A type that is pinned must stay so. */
bool item_is_pinned(struct document *document, const struct item *item, bool type_is_pinned);

/* The type's defaults and the item's `parameters`, in a struct that lasts for the run. */
void *item_parameters(struct document *document, const struct item *item, const fw_option *options, size_t size);

/* Returns whether a setting gave the count. */
bool settings_apply_count(fw_setup *setup, const fw_option *count, struct item *item);
void settings_apply_parameters(fw_setup *setup, const struct item *item, const fw_option *options, void *parameters);

/* Fails the set-up if a setting is for no item. */
void settings_check_names(const struct scenario *scenario, const fw_scenario_setting *settings);

#endif
