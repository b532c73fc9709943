/* Two types of LP for networks of queues. queues.yaml lays one out. */
#include <fedwarp/scenario.h>

#include <math.h>
#include <stdlib.h>

struct parameters {
    double mean;
    const char *next;
    int64_t next_index;
    const char *trace_path;
    const fw_input *trace;
};

/* A job is the time at which it arrived. It goes to the next LP, or leaves if there is none. */
static void pass_on(fw_lp *lp, double arrived)
{
    const struct parameters *own = lp->parameters;
    if (!own->next) {
        fw_result_level_add(lp, "jobs present", -1);
        fw_result_histogram(lp, "stay", lp->now.real - arrived);
        fw_result_series(lp, "stay over time", lp->now.real - arrived);
        return;
    }
    fw_set next = fw_find_set(lp, own->next);
    if (own->next_index >= next.count)
        fw_fail(lp, "there is no %s[%lld]", own->next, (long long)own->next_index);
    fw_send(lp, next.first + (fw_id)own->next_index, lp->now, 0, &arrived, sizeof arrived);
}

/* ---- A source makes jobs at random, or at the times in a file. Its state is its cursor there. ---- */

static void plan_arrival(fw_lp *lp)
{
    const struct parameters *own = lp->parameters;
    fw_cursor *cursor = lp->state;
    if (!own->trace) {
        fw_send(lp, lp->id, fw_after(lp, fw_random_exponential(lp, own->mean)), 0, NULL, 0);
        return;
    }
    const char *line;
    do
        line = fw_input_line(lp, own->trace, cursor);
    while (line && !*line);
    if (!line)
        return;
    char *end;
    double time = strtod(line, &end);
    if (*end)
        fw_fail(lp, "%s:%llu: '%s' is not a time", fw_input_path(own->trace), (unsigned long long)cursor->line, line);
    fw_send(lp, lp->id, fw_real(time), 0, NULL, 0);
}

static void make_job(fw_lp *lp, const fw_event *event)
{
    (void)event;
    fw_result_level_add(lp, "jobs present", 1);
    pass_on(lp, lp->now.real);
    plan_arrival(lp);
}

static void open_trace(fw_setup *setup, void *parameters)
{
    struct parameters *own = parameters;
    if (own->trace_path)
        own->trace = fw_input_open(setup, own->trace_path);
}

/* ---- A station serves jobs in turn. Its state is the time at which it will be free. ---- */

enum { ARRIVED, SERVED };

static void serve(fw_lp *lp, const fw_event *event)
{
    double *free_at = lp->state;
    if (event->kind == SERVED) {
        pass_on(lp, *(const double *)event->data);
        return;
    }
    double work = fw_random_exponential(lp, ((const struct parameters *)lp->parameters)->mean);
    *free_at = fmax(*free_at, lp->now.real) + work;
    fw_result_table_add(lp, "stations", "jobs", 1);
    fw_result_table_add(lp, "stations", "work", work);
    fw_send(lp, lp->id, fw_real(*free_at), SERVED, event->data, event->size);
}

/* ---- What a scenario can name ---- */

#define FIELD(name) offsetof(struct parameters, name)

/* A station has all but the first. */
static const fw_option options[] = {
    {"trace", FW_TEXT, FIELD(trace_path), NULL, "a file with the time of an arrival on each line"},
    {"mean", FW_REAL, FIELD(mean), "1", "mean time between arrivals, or of a service", .min = 1e-9, .max = 1e9},
    {"next", FW_TEXT, FIELD(next), NULL, "the set of stations that jobs go to"},
    {"next-index", FW_INTEGER, FIELD(next_index), "0", "which station of that set", .max = 1e9},
    {0},
};

static const fw_scenario_type source = {.lp = {"source", sizeof(fw_cursor), plan_arrival, make_job},
                                        .parameters_size = sizeof(struct parameters),
                                        .options = options,
                                        .prepare = open_trace};

static const fw_scenario_type station = {.lp = {"station", sizeof(double), .event = serve},
                                         .parameters_size = sizeof(struct parameters),
                                         .options = options + 1};

FW_LP_TYPES(&source, &station);
