#include "cli/record.h"

#include <inttypes.h>
#include <jansson.h>
#include <math.h>

/* Goes up when a field is removed or changes its meaning. */
enum { RECORD_FORMAT = 1 };

static json_t *text(const char *bytes)
{
    g_autofree char *valid = bytes ? g_utf8_make_valid(bytes, -1) : NULL;
    return valid ? json_string(valid) : json_null();
}

static json_t *texts(json_t *array, char *const *words)
{
    for (; *words; words++)
        json_array_append_new(array, text(*words));
    return array;
}

/* JSON has no infinity and no NaN. */
static json_t *real(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
}

static json_t *time_value(const fw_report *report, fw_time time)
{
    return report->time_type == FW_INT64 ? json_integer(time.integer) : real(time.real);
}

static json_t *option_value(const fw_option *option, const void *values)
{
    const void *field = (const char *)values + option->offset;
    if (option->type == FW_CHOICE) {
        g_auto(GStrv) words = g_strsplit(option->choices, "|", -1);
        return text(words[*(const int *)field]);
    }
    return option->type == FW_REAL     ? real(*(const double *)field)
           : option->type == FW_SWITCH ? json_boolean(*(const bool *)field)
           : option->type == FW_TEXT   ? text(*(const char *const *)field)
                                       : json_integer(*(const int64_t *)field);
}

static json_t *parameters(const struct arguments *arguments)
{
    json_t *object = json_object();
    for (const fw_option *option = arguments->model->options; option && option->name; option++)
        json_object_set_new(object, option->name, option_value(option, arguments->model_values));
    return object;
}

/* Counts read better without a fraction. */
static json_t *number(double value)
{
    return value == trunc(value) && fabs(value) < 0x1p53 ? json_integer((json_int_t)value) : real(value);
}

static json_t *rows(const fw_result *result)
{
    json_t *all = json_array();
    for (size_t i = 0; i < result->row_count; i++) {
        json_t *row = result->lps ? json_pack("[o]", text(result->lps[i])) : json_array();
        for (size_t column = 0; column < result->column_count; column++)
            json_array_append_new(row, number(result->cells[i * result->column_count + column]));
        json_array_append_new(all, row);
    }
    return all;
}

static json_t *result_value(const fw_result *result)
{
    static const char *const shapes[] = {[FW_HISTOGRAM] = "histogram", [FW_SERIES] = "series", [FW_TABLE] = "table"};
    if (result->shape == FW_NUMBER)
        return result->is_integer ? json_integer(result->integer) : real(result->real);
    json_t *object = json_pack("{ss}", "shape", shapes[result->shape]);
    for (size_t i = 0; i < result->statistic_count; i++)
        json_object_set_new(object, result->statistics[i].name, number(result->statistics[i].value));
    json_object_set_new(object, "columns", texts(result->lps ? json_pack("[s]", "lp") : json_array(), result->columns));
    json_object_set_new(object, "rows", rows(result));
    return object;
}

static json_t *results(const fw_report *report)
{
    json_t *object = json_object();
    for (size_t i = 0; i < report->result_count; i++) {
        g_autofree char *name = g_utf8_make_valid(report->results[i].name, -1);
        json_object_set_new(object, name, result_value(&report->results[i]));
    }
    return object;
}

static json_t *add_figures(json_t *object, const fw_figures *figures)
{
#define ADD_FIGURE(name, combined) json_object_set_new(object, #name, json_integer((json_int_t)figures->name));
    FW_FIGURES(ADD_FIGURE)
#undef ADD_FIGURE
    return object;
}

static json_t *timeline(const fw_report *report)
{
    json_t *all = json_array();
    for (const fw_sample *at = report->samples; at < report->samples + report->sample_count; at++)
        json_array_append_new(all, json_pack("[foIII]", at->seconds, time_value(report, at->gvt),
                                             (json_int_t)at->committed_events, (json_int_t)at->rolled_back_events,
                                             (json_int_t)at->memory_bytes));
    return json_pack("{s[sssss] so}", "columns", "seconds", "gvt", "committed_events", "rolled_back_events",
                     "memory_bytes", "rows", all);
}

static json_t *by_type(const fw_report *report)
{
    json_t *all = json_object();
    for (const fw_type_figures *type = report->types; type < report->types + report->type_count; type++)
        json_object_set_new(all, type->name,
                            json_pack("{sI sI sI}", "lps", (json_int_t)type->lps, "rollbacks",
                                      (json_int_t)type->rollbacks, "rolled_back_events",
                                      (json_int_t)type->rolled_back_events));
    return all;
}

static json_t *traffic(const fw_report *report)
{
    json_t *all = json_array();
    for (int from = 0; from < report->block_count; from++) {
        json_t *row = json_array();
        for (int to = 0; to < report->block_count; to++)
            json_array_append_new(row, json_integer((json_int_t)report->traffic[from * report->block_count + to]));
        json_array_append_new(all, row);
    }
    return json_pack("{si so}", "ranks_in_block", report->ranks_in_block, "bytes", all);
}

/* MPI need not have been started for this. Some libraries go on for many lines. */
static json_t *mpi_version(void)
{
    char version[MPI_MAX_LIBRARY_VERSION_STRING];
    int length;
    MPI_Get_library_version(version, &length);
    version[strcspn(version, ",\n")] = '\0';
    return text(g_strdelimit(version, "\t", ' '));
}

#ifdef __clang__
#define COMPILER __VERSION__
#else
#define COMPILER "GCC " __VERSION__
#endif

static void add_request(json_t *record, char **argv, const struct arguments *arguments, const fw_report *report)
{
    json_object_set_new(record, "version", text(fw_version()));
    json_object_set_new(record, "mpi", mpi_version());
    json_object_set_new(record, "compiler", text(COMPILER));
    json_object_set_new(record, "command", texts(json_pack("[s]", "fedwarp"), argv));
    json_object_set_new(record, "model", text(arguments->target));
    json_object_set_new(record, "parameters", parameters(arguments));
    json_object_set_new(record, "fom", texts(json_array(), (char **)arguments->fom_files->pdata));
    json_object_set_new(record, "seed", json_integer((json_int_t)report->seed));
    json_object_set_new(record, "mode", option_value(fw_option_find(engine_options, "mode"), &arguments->engine));
    const struct engine_values chosen = {.placement = (int)report->placement};
    json_object_set_new(record, "placement", option_value(fw_option_find(engine_options, "placement"), &chosen));
    json_object_set_new(record, "shared_memory", json_boolean(report->shares_memory));
    json_object_set_new(record, "balance", json_boolean(arguments->engine.balance));
    json_object_set_new(record, "time_type", text(report->time_type == FW_INT64 ? "int64" : "float64"));
    json_object_set_new(record, "end", report->has_end ? time_value(report, report->end) : json_null());
    json_object_set_new(record, "warm_up", time_value(report, report->warm_up));
    json_object_set_new(record, "ranks", json_integer(report->rank_count));
}

bool record_write(FILE *file, char **argv, const struct arguments *arguments, const fw_report *report, json_t *layout)
{
    static const char *const statuses[] = {[FW_COMPLETED] = "completed",
                                           [FW_FAILED] = "failed",
                                           [FW_DEADLOCK] = "deadlock",
                                           [FW_INTERRUPTED] = "interrupted"};
    json_auto_t *record = json_pack("{si ss so}", "format", RECORD_FORMAT, "status", statuses[report->status], "reason",
                                    text(report->reason));
    add_request(record, argv, arguments, report);
    json_object_set_new(record, "reached", time_value(report, report->reached));
    json_object_set_new(record, "digest", json_sprintf("%016" PRIx64, report->digest));
    json_object_set_new(record, "setup_seconds", real(report->setup_seconds));
    json_object_set_new(record, "run_seconds", real(report->run_seconds));
    json_object_set_new(record, "main_loss", text(report->main_loss));
    json_object_set_new(record, "main_loss_share", real(report->main_loss_share));
    add_figures(record, &report->total);
    json_object_set_new(record, "results", results(report));
    json_t *ranks = json_array();
    for (int rank = 0; rank < report->rank_count; rank++)
        json_array_append_new(ranks,
                              add_figures(json_copy(json_array_get(layout, (size_t)rank)), &report->ranks[rank]));
    json_object_set_new(record, "by_rank", ranks);
    json_object_set_new(record, "by_type", by_type(report));
    json_object_set_new(record, "traffic", traffic(report));
    json_object_set_new(record, "timeline", timeline(report));
    return json_dumpf(record, file, JSON_INDENT(2)) == 0 && fputc('\n', file) != EOF && fflush(file) == 0;
}
