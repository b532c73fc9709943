#include "scenario/scenario.h"

#include "engine/layer.h"

#include <fedwarp/scenario.h>
#include <math.h>

static const fw_option keys[SCENARIO_KEYS + 1] = {
    [END] = {"end"},
    [WARM_UP] = {"warm-up"},
    [SEED] = {"seed", FW_INTEGER, .max = INFINITY},
    [FEDERATES] = {"federates"},
    [FEDERATION] = {"federation"},
    [FOM] = {"fom"},
    [SAVES] = {"saves"},
    [RESTORE] = {"restore"},
    [OUTSIDE] = {"outside"},
    [DIMENSIONS] = {"dimensions"},
    [ATTRIBUTES] = {"attributes"},
    [INTERACTIONS] = {"interactions"},
    [LPS] = {"lps"},
    [TIME_TYPE] = {"time-type"},
    [LOOKAHEAD] = {"lookahead"},
};

static const struct scenario_kind *choose_kind(const struct scenario *scenario)
{
    bool has_lps = scenario->values[LPS];
    const struct scenario_kind *kind = has_lps ? &lps_kind : &federation_kind;
    const struct scenario_kind *other = has_lps ? &federation_kind : &lps_kind;
    for (enum scenario_key key = other->list; key <= other->last_key && scenario->values[kind->list]; key++) {
        document_point_at(scenario->document, scenario->values[key]);
        if (scenario->values[key])
            fw_setup_fail(scenario->document->setup, "a scenario with '%s' cannot have '%s'", keys[kind->list].name,
                          keys[key].name);
    }
    return kind;
}

static void read_settings(const struct scenario *scenario, fw_time_type time_type)
{
    struct document *document = scenario->document;
    layer_set_time(document->setup, time_type, document_text(document, scenario->values[END], "end"));
    layer_set_warm_up(document->setup, document_text(document, scenario->values[WARM_UP], "warm-up"));
    int64_t seed = 0;
    document_set_option(document, scenario->values[SEED], &keys[SEED], &seed);
    layer_set_seed(document->setup, (uint64_t)seed);
}

static void setup_scenario(fw_setup *setup, const void *values)
{
    const fw_scenario_options *options = values;
    struct document *document = document_load(setup, options->file);
    if (!document)
        return;
    struct scenario scenario = {document};
    document_fields(document, yaml_document_get_root_node(&document->yaml), "the scenario", keys, scenario.values);
    const struct scenario_kind *kind = choose_kind(&scenario);
    g_autoptr(GPtrArray) nodes = document_list(document, scenario.values[kind->list]);
    if (nodes->len == 0) {
        fw_setup_fail(setup, "the scenario lists no 'federates' and no 'lps'");
        return;
    }

    g_autofree struct item *items = scenario.items = g_new0(struct item, nodes->len);
    for (; scenario.item_count < nodes->len; scenario.item_count++) {
        items[scenario.item_count].node = nodes->pdata[scenario.item_count];
        items[scenario.item_count].settings = options->settings;
        item_read(document, kind, keys[kind->list].name, &items[scenario.item_count]);
        if (fw_setup_has_failed(setup))
            return;
    }
    settings_check_names(&scenario, options->settings);
    for (const fw_scenario_setting *setting = options->settings; setting && setting->name; setting++) {
        g_autofree char *text = g_strjoin("=", setting->name, setting->value, NULL);
        layer_add_fact(setup, "the setting", text);
    }
    read_settings(&scenario, kind->time_type(&scenario));
    kind->build(&scenario);
}

const fw_model *fw_scenario_model(void)
{
    static const fw_model model = {.abi_version = FW_ABI_VERSION,
                                   .name = "scenario",
                                   .help = "Runs the federation or the sets of LPs that a YAML file describes.\n"
                                           "--NAME.count N and --NAME.PARAMETER VALUE change the item of that name.",
                                   .options_size = sizeof(fw_scenario_options),
                                   .setup = setup_scenario};
    return &model;
}
