/* The command line of `fedwarp run`. */
#ifndef CLI_ARGUMENTS_H
#define CLI_ARGUMENTS_H

#include <fedwarp/gateway.h>
#include <fedwarp/run.h>
#include <glib.h>

struct engine_values {
    const char *end, *warm_up;
    int64_t seed;
    int mode, placement;
    const char *graph, *record_graph;
    const char *fom; /* the last one given */
    const char *json, *output, *trace, *saves;
    const char *checkpoint, *checkpoint_at, *checkpoint_every;
    int64_t memory_limit;
    double event_timeout, real_time;
    int64_t window, batch, gvt_interval, snapshot_interval;
    fw_gateway_options gateway;
    bool balance, bind, shared_memory, check, quiet, rebuilt;
};

extern const fw_option engine_options[];

struct arguments {
    const char *target; /* the model, plug-in or scenario; NULL if there is none */
    bool wants_help, has_seed;
    struct engine_values engine;
    GPtrArray *fom_files; /* ends with NULL */
    double checkpoint_seconds;
    GPtrArray *words; /* the working directory, the target, and each option as --name=value; ends with NULL */
    GArray *settings; /* for a scenario's items */
    fw_plugin *plugin;
    const fw_model *model;
    void *model_values;
};

bool is_option(const char *word);

/* Whether the word that follows the option is its value. */
bool takes_as_value(const fw_option *option, const char *word);

/* Loads the model too, since its options are part of the syntax. `argv` ends with NULL. Returns 0, or an exit status
 * with `*error`. */
int arguments_parse(struct arguments *arguments, char **argv, char **error);
void arguments_free(struct arguments *arguments);

#endif
