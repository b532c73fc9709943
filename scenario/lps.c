/* A scenario that lists `lps`. */
#include "engine/layer.h"
#include "scenario/rows.h"
#include "scenario/scenario.h"

static const fw_option item_keys[] = {COMMON_ITEM_KEYS, {"rows"}, {0}};

static const void *type_at(const void *table, size_t index, const char **name)
{
    const fw_scenario_type *type = ((const fw_scenario_types *)table)->types[index];
    *name = type ? type->lp.name : NULL;
    return type;
}

/* The scenario's choice, or else that of the first type that needs one, or else the first type's default. */
static fw_time_type time_type(const struct scenario *scenario)
{
    const fw_scenario_type *deciding = scenario->items[0].type;
    for (size_t i = 1; i < scenario->item_count && deciding->takes_either_time_type; i++)
        if (!((const fw_scenario_type *)scenario->items[i].type)->takes_either_time_type)
            deciding = scenario->items[i].type;
    int chosen = (int)deciding->time_type;
    document_set_option(scenario->document, scenario->values[TIME_TYPE],
                        &(fw_option){"time-type", FW_CHOICE, .choices = "float64|int64"}, &chosen);
    return (fw_time_type)chosen;
}

static fw_lp_type lp_type_of(struct document *document, const struct item *item)
{
    const fw_scenario_type *type = item->type;
    document_point_at(document, item->node);
    if (!type->takes_either_time_type && type->time_type != layer_time_type(document->setup))
        fw_setup_fail(document->setup, "the type %s needs %s time, which this scenario does not use", item->type_name,
                      type->time_type == FW_INT64 ? "int64" : "float64");
    fw_lp_type lp_type = type->lp;
    lp_type.pinned = item_is_pinned(document, item, lp_type.pinned);
    return lp_type;
}

static void add_lps(struct document *document, const struct item *item)
{
    fw_setup *setup = document->setup;
    const fw_scenario_type *type = item->type;
    fw_lp_type lp_type = lp_type_of(document, item);
    void *parameters = item_parameters(document, item, type->options, type->parameters_size);
    const char *file = document_text(document, item->values[ROWS], "rows");
    if (file && item->has_count)
        fw_setup_fail(setup, "give 'count' or 'rows', not both");
    if (fw_setup_has_failed(setup))
        return;

    int64_t count = item->count;
    if (file)
        parameters = rows_read(setup, file, type, parameters, &count);
    else if (type->prepare)
        type->prepare(setup, parameters);
    document_point_at(document, item->node);
    fw_add_lps_from_rows(setup, &lp_type, item->name, count, parameters, file ? type->parameters_size : 0);
}

static void build(const struct scenario *scenario)
{
    struct document *document = scenario->document;
    for (size_t i = 0; i < scenario->item_count && !fw_setup_has_failed(document->setup); i++)
        add_lps(document, &scenario->items[i]);

    const char *lookahead = document_text(document, scenario->values[LOOKAHEAD], "lookahead");
    if (lookahead)
        fw_setup_set_lookahead(document->setup, layer_parse_time(document->setup, "lookahead", lookahead));
}

const struct scenario_kind lps_kind = {.list = LPS,
                                       .last_key = LOOKAHEAD,
                                       .item_keys = item_keys,
                                       .symbol = "fw_these_lps",
                                       .macro = "FW_LP_TYPES",
                                       .type_at = type_at,
                                       .time_type = time_type,
                                       .build = build};
