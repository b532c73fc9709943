#include "cli/arguments.h"

#include "cli/commands.h"

#include <fedwarp/scenario.h>
#include <math.h>

#define FIELD(name) offsetof(struct engine_values, name)

const fw_option engine_options[] = {
    {"end", FW_TEXT, FIELD(end), NULL, "run the events before this time"},
    {"warm-up", FW_TEXT, FIELD(warm_up), NULL, "leave what happens before this time out of the results"},
    {"seed", FW_INTEGER, FIELD(seed), "0", "seed of the random streams", .max = INFINITY},
    {"mode", FW_CHOICE, FIELD(mode), "optimistic", "how ranks keep in step",
     .choices = "optimistic|conservative|sequential"},
    {"fom", FW_TEXT, FIELD(fom), NULL, "a FOM module in place of the model's own; repeat for several"},
    {"json", FW_TEXT, FIELD(json), NULL, "write the run record to this file, or with - to standard output"},
    {"output", FW_TEXT, FIELD(output), NULL, "write the model's output to this file"},
    {"memory-limit", FW_BYTES, FIELD(memory_limit), "0", "for each rank, as in 512M; 0 is a share of the node's"},
    {"real-time", FW_REAL, FIELD(real_time), "0", "pace the run, to this many units of time in a second; 0 does not",
     .max = INFINITY},
    {"saves", FW_TEXT, FIELD(saves), "fedwarp-saves", "the folder for a federation's saves"},
    {"listen", FW_TEXT, FIELD(gateway.listen), NULL,
     "admit outside federates at this address; port 0 picks a free one"},
    FW_GATEWAY_OPTIONS(FIELD(gateway)),
    {"checkpoint", FW_TEXT, FIELD(checkpoint), NULL,
     "save the run in this folder: at its end, on a signal, and as the next two say"},
    {"checkpoint-at", FW_TEXT, FIELD(checkpoint_at), NULL, "save at this time, and not at the end"},
    {"checkpoint-every", FW_TEXT, FIELD(checkpoint_every), NULL,
     "save this often by the wall clock, as in 90s, 30m or 2h"},
    {"rebuilt", FW_SWITCH, FIELD(rebuilt), "off", "accept a checkpoint or save from another build of a plug-in"},
    {"check", FW_SWITCH, FIELD(check), "off", "run each event twice, and name the first that differs"},
    {"trace", FW_TEXT, FIELD(trace), NULL, "write a line for each committed event to this file"},
    {"event-timeout", FW_REAL, FIELD(event_timeout), "60", "processor seconds that one callback may take", .min = 0.1,
     .max = 1e9},
    {"quiet", FW_SWITCH, FIELD(quiet), "off", "print no progress and no summary"},
    {"placement", FW_CHOICE, FIELD(placement), "auto", "on which ranks the LPs start",
     .choices = "auto|block|round-robin|hint|graph"},
    {"graph", FW_TEXT, FIELD(graph), NULL, "place the LPs by the links in this file"},
    {"record-graph", FW_TEXT, FIELD(record_graph), NULL, "write the events between each two LPs to this file"},
    {"balance", FW_SWITCH, FIELD(balance), "on", "move LPs between ranks, to even out the load or to use fewer"},
    {"bind", FW_SWITCH, FIELD(bind), "on", "bind each rank to cores, unless the launcher has"},
    {"shared-memory", FW_SWITCH, FIELD(shared_memory), "on", "pass events within a node through shared memory"},
    {"window", FW_INTEGER, FIELD(window), "0", "events that a rank may run ahead of GVT; 0 tunes it", .max = 1e9},
    {"batch", FW_INTEGER, FIELD(batch), "0", "events between a rank's exchanges; 0 tunes it", .max = 1e9},
    {"gvt-interval", FW_INTEGER, FIELD(gvt_interval), "0", "events between a rank's GVT rounds; 0 tunes it",
     .max = 1e9},
    {"snapshot-interval", FW_INTEGER, FIELD(snapshot_interval), "0", "events between copies of an LP; 0 tunes it",
     .max = 1e9},
    {0},
};

bool is_option(const char *word)
{
    return g_str_has_prefix(word, "--");
}

/* A switch that stands alone is on. */
bool takes_as_value(const fw_option *option, const char *word)
{
    if (!word || is_option(word))
        return false;
    bool value;
    g_autofree char *error = NULL;
    return option->type != FW_SWITCH || fw_option_set(&(fw_option){.type = FW_SWITCH}, &value, word, &error);
}

static char *unknown_option(const struct arguments *arguments, const char *name)
{
    const char *near = arguments->model ? fw_option_suggest(arguments->model->options, name) : NULL;
    near = near ? near : fw_option_suggest(engine_options, name);
    if (near)
        return g_strdup_printf("unknown option --%s; did you mean --%s?", name, near);
    if (!arguments->model)
        return g_strdup_printf("unknown option --%s; a model's own options follow its name", name);
    return g_strdup_printf("unknown option --%s; see `fedwarp run %s --help`", name, arguments->target);
}

/* The scenario itself checks it. */
static void add_setting(struct arguments *arguments, const char *name, const char *value)
{
    g_array_append_vals(arguments->settings, &(fw_scenario_setting){g_strdup(name), value}, 1);
    ((fw_scenario_options *)arguments->model_values)->settings = (void *)arguments->settings->data;
}

/* Returns the words after the option's. */
static char **parse_option(struct arguments *arguments, char **words, char **error)
{
    const char *equals = strchr(*words, '=');
    g_autofree char *name = g_strndup(*words + 2, strcspn(*words + 2, "="));
    const fw_option *option = fw_option_find(engine_options, name);
    void *values = option ? &arguments->engine : arguments->model_values;
    if (!option && arguments->model)
        option = fw_option_find(arguments->model->options, name);
    static const fw_option for_item = {.type = FW_TEXT};
    if (!option && arguments->model == fw_scenario_model() && strchr(name, '.'))
        option = &for_item;
    if (!option) {
        *error = unknown_option(arguments, name);
        return words;
    }

    const char *text = equals ? equals + 1 : takes_as_value(option, words[1]) ? *++words : NULL;
    g_autofree char *cause = NULL;
    if (!text && option->type != FW_SWITCH)
        *error = g_strdup_printf("--%s needs a value", name);
    else if (option == &for_item)
        add_setting(arguments, name, text);
    else if (!fw_option_set(option, values, text ? text : "on", &cause))
        *error = g_strdup_printf("--%s: %s", name, cause);
    else if (values == &arguments->engine && option->offset == FIELD(fom))
        g_ptr_array_add(arguments->fom_files, (void *)text);
    g_ptr_array_add(arguments->words,
                    g_strdup_printf("--%s=%s", option->name ? option->name : name, text ? text : "on"));
    arguments->has_seed |= values == &arguments->engine && option->offset == FIELD(seed);
    return words + 1;
}

static bool is_scenario(const char *target)
{
    g_autofree char *lower = g_ascii_strdown(target, -1);
    return g_str_has_suffix(lower, ".yaml") || g_str_has_suffix(lower, ".yml");
}

static int load_target(struct arguments *arguments, const char *target, char **error)
{
    arguments->target = target;
    g_ptr_array_insert(arguments->words, 1, g_strdup(target));
    if (is_scenario(target))
        arguments->model = fw_scenario_model();
    else if ((arguments->plugin = fw_plugin_open(target, error)))
        arguments->model = fw_plugin_model(arguments->plugin, error);
    if (!arguments->model)
        return arguments->plugin || fw_plugin_name_is_path(target) ? EXIT_FAILURE : EXIT_USAGE;

    arguments->model_values = g_malloc0(arguments->model->options_size);
    if (is_scenario(target))
        ((fw_scenario_options *)arguments->model_values)->file = target;
    for (const fw_option *option = arguments->model->options; option && option->name; option++) {
        if (fw_option_find(engine_options, option->name)) {
            *error = g_strdup_printf("%s has an option --%s, which is the engine's", target, option->name);
            return EXIT_FAILURE;
        }
    }
    return fw_options_init(arguments->model->options, arguments->model_values, error) ? 0 : EXIT_FAILURE;
}

static bool is_same_file(const char *a, const char *b)
{
    if (!a || !b || g_str_equal(a, "-") || g_str_equal(a, "/dev/null"))
        return false;
    g_autofree char *first = g_canonicalize_filename(a, NULL), *second = g_canonicalize_filename(b, NULL);
    return g_str_equal(first, second);
}

static bool any_is_repeated(const char *const *paths, size_t count)
{
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < i; k++)
            if (is_same_file(paths[i], paths[k]))
                return true;
    return false;
}

/* Whether a time must be whole is known only once the model is set up. */
static bool is_time(const char *text, char **cause)
{
    return !text || fw_option_set(&(fw_option){.type = FW_REAL, .max = INFINITY}, &(double){0}, text, cause);
}

static bool parse_duration(const char *text, double *seconds)
{
    static const struct {
        const char *name;
        double seconds;
    } units[] = {{"", 1}, {"ms", 1e-3}, {"s", 1}, {"m", 60}, {"min", 60}, {"h", 3600}, {"d", 86400}};
    char *unit;
    double number = g_ascii_strtod(text, &unit);
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++)
        if (g_ascii_strcasecmp(unit + strspn(unit, " "), units[i].name) == 0)
            *seconds = number * units[i].seconds;
    return *seconds > 0 && isfinite(*seconds);
}

static void check_together(struct arguments *arguments, char **error)
{
    const struct engine_values *engine = &arguments->engine;
    g_autofree char *cause = NULL;
    if (!arguments->target)
        *error = g_strdup("name a model, a plug-in or a scenario to run; `fedwarp models` lists the models");
    else if (!is_time(engine->end, &cause))
        *error = g_strdup_printf("--end: %s", cause);
    else if (!is_time(engine->warm_up, &cause))
        *error = g_strdup_printf("--warm-up: %s", cause);
    else if (!is_time(engine->checkpoint_at, &cause))
        *error = g_strdup_printf("--checkpoint-at: %s", cause);
    else if (engine->checkpoint_every && !parse_duration(engine->checkpoint_every, &arguments->checkpoint_seconds))
        *error = g_strdup_printf("--checkpoint-every: '%s' is not a duration such as 90s, 30m or 2h",
                                 engine->checkpoint_every);
    else if (!engine->checkpoint && (engine->checkpoint_at || engine->checkpoint_every))
        *error = g_strdup_printf("--checkpoint-%s needs --checkpoint DIR", engine->checkpoint_at ? "at" : "every");
    else if (engine->graph && engine->placement != FW_PLACE_AUTOMATICALLY && engine->placement != FW_PLACE_BY_GRAPH)
        *error = g_strdup("--graph is for --placement graph");
    else if (any_is_repeated(
                 (const char *[]){engine->json, engine->output, engine->trace, engine->record_graph, engine->graph}, 5))
        *error = g_strdup("two of --json, --output, --trace, --graph and --record-graph name the same file");
}

int arguments_parse(struct arguments *arguments, char **argv, char **error)
{
    *arguments = (struct arguments){.fom_files = g_ptr_array_new(), .words = g_ptr_array_new_with_free_func(g_free)};
    g_ptr_array_add(arguments->words, g_get_current_dir());
    arguments->settings = g_array_new(true, false, sizeof(fw_scenario_setting));
    fw_options_init(engine_options, &arguments->engine, error);
    for (char **words = argv + 1; *words && !*error;) {
        if (asks_for_help(*words)) {
            arguments->wants_help = true;
            words++;
        } else if (is_option(*words)) {
            words = parse_option(arguments, words, error);
        } else if (arguments->target || **words == '-') {
            *error = g_strdup_printf("unexpected argument '%s'; options start with --", *words);
        } else {
            int status = load_target(arguments, *words++, error);
            if (status)
                return status;
        }
    }
    g_ptr_array_add(arguments->fom_files, NULL);
    g_ptr_array_add(arguments->words, NULL);
    if (!*error && !arguments->wants_help)
        check_together(arguments, error);
    return *error ? EXIT_USAGE : 0;
}

void arguments_free(struct arguments *arguments)
{
    g_ptr_array_free(arguments->fom_files, true);
    g_ptr_array_free(arguments->words, true);
    for (guint i = 0; i < arguments->settings->len; i++)
        g_free((char *)g_array_index(arguments->settings, fw_scenario_setting, i).name);
    g_array_free(arguments->settings, true);
    g_free(arguments->model_values);
    fw_plugin_close(arguments->plugin);
}
