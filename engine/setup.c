#include "engine/setup.h"

#include "engine/checkpoint/checkpoint.h"
#include "engine/collective.h"
#include "engine/guard/guard.h"
#include "engine/placement/graph.h"

#include <math.h>
#include <sys/mman.h>

enum { LARGEST_STATE = 1 << 30, LARGEST_NOTE = 64 << 10 };

void fw_setup_fail(fw_setup *setup, const char *format, ...)
{
    if (setup->error)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    setup->error = setup->place ? g_strconcat(setup->place, ": ", cause, NULL) : g_steal_pointer(&cause);
}

void layer_set_place(fw_setup *setup, const char *place)
{
    g_free(setup->place);
    setup->place = g_strdup(place);
}

void layer_set_folder(fw_setup *setup, const char *folder)
{
    setup->folder = g_strcmp0(folder, ".") == 0 ? NULL : folder;
}

char *layer_path(const fw_setup *setup, const char *path)
{
    return setup->folder && !g_path_is_absolute(path) ? g_build_filename(setup->folder, path, NULL) : g_strdup(path);
}

bool fw_setup_has_failed(const fw_setup *setup)
{
    return setup->error;
}

/* A rank that fails alone skips ahead to its next agreement, and meets the others at whichever is theirs. */
bool setup_agree(fw_setup *setup)
{
    if (setup->error_is_shared)
        return false;
    setup->error = collective_first_error(setup->transport, setup->error);
    setup->error_is_shared = setup->error;
    return !setup->error;
}

uint64_t fw_setup_seed(const fw_setup *setup)
{
    return setup->seed;
}

void fw_setup_keep(fw_setup *setup, void *object, void (*release)(void *))
{
    *vector_push(&setup->kept) = (struct kept_object){object, release};
}

static char *keep_text(fw_setup *setup, const char *text)
{
    char *copy = g_strdup(text);
    fw_setup_keep(setup, copy, g_free);
    return copy;
}

static bool is_same_path(const char *path, const char *other)
{
    g_autofree char *first = g_canonicalize_filename(path, NULL);
    g_autofree char *second = other ? g_canonicalize_filename(other, NULL) : NULL;
    return g_strcmp0(first, second) == 0;
}

fw_output fw_setup_output(fw_setup *setup, const char *path)
{
    g_autofree char *whole = layer_path(setup, path);
    if (is_same_path(whole, setup->settings->trace_file))
        fw_setup_fail(setup, "cannot write to %s, which is the trace", whole);
    if (is_same_path(whole, setup->settings->recorded_graph_file))
        fw_setup_fail(setup, "cannot write to %s, which is the recorded graph", whole);
    if (is_same_path(whole, setup->settings->output_file))
        return FW_OUTPUT;
    uint32_t index = 0;
    while (index < setup->outputs.count && !is_same_path(whole, setup->outputs.items[index]))
        index++;
    if (index == setup->outputs.count)
        *vector_push(&setup->outputs) = keep_text(setup, whole);
    return STREAMS + index;
}

fw_id layer_add_lps(fw_setup *setup, const fw_lp_type *type, const char *name, int64_t count, const void *parameters,
                    const struct layer *layer, void *context)
{
    fw_id first = (fw_id)setup->lp_count;
    if (!type || !type->name || !name)
        fw_setup_fail(setup, "a set of LPs needs a name, and a type that has one");
    else if (count < 0 || (uint64_t)count >= UINT32_MAX - setup->lp_count)
        fw_setup_fail(setup, "cannot add %" G_GINT64_FORMAT " of '%s': a run has from 0 to %u LPs", count, name,
                      UINT32_MAX - 1);
    else if (type->state_size > LARGEST_STATE)
        fw_setup_fail(setup, "the state of '%s' has %zu bytes; the limit is 1 GiB", name, type->state_size);
    else if (type->note_size > LARGEST_NOTE || (type->logs_writes && type->reverse))
        fw_setup_fail(setup, "'%s' may log its writes or have a reverse handler, with a note of at most 64 KiB", name);
    else if (g_hash_table_contains(setup->sets_by_name, name))
        fw_setup_fail(setup, "the name '%s' is used for two sets of LPs", name);
    if (setup->error || !type)
        return first;
    char *kept_name = keep_text(setup, name);
    g_hash_table_insert(setup->sets_by_name, kept_name, g_memdup2(&(fw_set){first, (uint32_t)count}, sizeof(fw_set)));
    if (count > 0) {
        struct lp_set set = {.first = first,
                             .count = (uint32_t)count,
                             .state_offset = layer ? layer->state_size : 0,
                             .parameters = parameters,
                             .type = *type,
                             .name = kept_name,
                             .layer = layer,
                             .layer_context = context};
        *vector_push(&setup->sets) = set;
        setup->lp_count += (uint64_t)count;
    }
    return first;
}

fw_id fw_add_lps(fw_setup *setup, const fw_lp_type *type, const char *name, int64_t count, const void *parameters)
{
    return layer_add_lps(setup, type, name, count, parameters, NULL, NULL);
}

fw_id fw_add_lps_from_rows(fw_setup *setup, const fw_lp_type *type, const char *name, int64_t count, const void *rows,
                           size_t row_size)
{
    fw_id first = fw_add_lps(setup, type, name, count, rows);
    if (count > 0 && !setup->error)
        setup->sets.items[setup->sets.count - 1].row_size = row_size;
    return first;
}

fw_set fw_setup_find_set(fw_setup *setup, const char *name)
{
    const fw_set *set = name ? g_hash_table_lookup(setup->sets_by_name, name) : NULL;
    if (!set)
        fw_setup_fail(setup, "no set of LPs named '%s' has been added", name ? name : "(null)");
    return set ? *set : (fw_set){0};
}

fw_set fw_find_set(fw_lp *lp, const char *name)
{
    const fw_set *set = g_hash_table_lookup(rank_of(lp)->setup->sets_by_name, name);
    if (!set)
        fw_fail(lp, "no set of LPs is named '%s'", name);
    return *set;
}

void fw_setup_set_lookahead(fw_setup *setup, fw_time lookahead)
{
    if (setup->time_type == FW_INT64 ? lookahead.integer < 0 : !(lookahead.real >= 0))
        fw_setup_fail(setup, "%s is not a lookahead", fw_time_to_text(setup->time_type, lookahead).text);
    setup->lookahead.integer = MAX(lookahead.integer, 0);
}

bool layer_has_fom_files(const fw_setup *setup)
{
    return setup->settings->fom_files && setup->settings->fom_files[0];
}

bool layer_take_fom_files(fw_setup *setup, const char *const **files)
{
    *files = layer_has_fom_files(setup) ? setup->settings->fom_files : NULL;
    bool first = !setup->fom_files_taken;
    setup->fom_files_taken = true;
    return first;
}

fw_time layer_parse_time(fw_setup *setup, const char *what, const char *text)
{
    fw_option option = {.type = setup->time_type == FW_INT64 ? FW_INTEGER : FW_REAL, .max = INFINITY};
    g_autofree char *cause = NULL;
    fw_time time = fw_integer(0);
    if (!fw_option_set(&option, &time, text, &cause))
        fw_setup_fail(setup, "%s: %s", what, cause);
    return fw_integer(MAX(time.integer, 0)); /* -0.0 is the one negative that passes */
}

static void parse_end(fw_setup *setup, const char *text)
{
    setup->end = text ? layer_parse_time(setup, "the end time", text).integer : INT64_MAX;
}

void layer_set_warm_up(fw_setup *setup, const char *time)
{
    setup->warm_up = time ? layer_parse_time(setup, "the warm-up time", time).integer : 0;
}

void layer_set_seed(fw_setup *setup, uint64_t seed)
{
    if (setup->settings->seed == 0 && !setup->settings->insists_on_seed && !setup->checkpoint)
        setup->seed = seed;
}

void layer_set_time(fw_setup *setup, fw_time_type type, const char *end)
{
    setup->time_type = type;
    parse_end(setup, end);
}

fw_time_type layer_time_type(const fw_setup *setup)
{
    return setup->time_type;
}

void setup_run(fw_setup *setup, struct transport *transport, const fw_model *model, const void *options,
               const fw_settings *settings)
{
    *setup = (fw_setup){.transport = transport, .settings = settings, .seed = settings->seed};
    setup->links = g_array_new(false, false, sizeof(struct link));
    setup->request = g_variant_builder_new(G_VARIANT_TYPE("a(ayay)"));
    facts_add_model(setup, model, options);
    if (settings->resume_folder)
        resume_open(setup);
    setup->sets_by_name = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    if ((settings->mode == FW_SEQUENTIAL || settings->check) && transport->ranks > 1)
        fw_setup_fail(setup, "a %s takes one rank, not %d; start it without mpirun",
                      settings->check ? "check" : "sequential run", transport->ranks);
    layer_set_time(setup, model->time_type, model->end);
    layer_set_warm_up(setup, model->warm_up);
    guard_begin_preparing();
    if (!setup->error)
        model->setup(setup, setup_share_options(setup, model, options));
    guard_end_preparing();
    layer_set_place(setup, NULL);
    if (settings->extend && !setup->error)
        settings->extend(setup, settings->extension);
    if (settings->end)
        parse_end(setup, settings->end);
    if (settings->warm_up)
        layer_set_warm_up(setup, settings->warm_up);
    if (setup->warm_up > 0 && setup->warm_up >= setup->end)
        fw_setup_fail(setup,
                      "the warm-up time %s is not before the end time %s; choose another with --warm-up or --end",
                      fw_time_to_text(setup->time_type, fw_integer(setup->warm_up)).text,
                      fw_time_to_text(setup->time_type, fw_integer(setup->end)).text);

    const char *const *unused_files;
    if (layer_take_fom_files(setup, &unused_files) && unused_files)
        fw_setup_fail(setup, "the model %s has no federation, so it cannot use the FOM %s", model->name, *unused_files);
}

void setup_destroy(fw_setup *setup)
{
    for (uint32_t i = setup->kept.count; i-- > 0;)
        setup->kept.items[i].release(setup->kept.items[i].object);
    for (uint32_t i = 0; i < setup->shared.count; i++)
        munmap(setup->shared.items[i].start, setup->shared.items[i].size);
    g_free(setup->shared.items);
    g_hash_table_destroy(setup->sets_by_name);
    g_free(setup->kept.items);
    g_free((void *)setup->outputs.items);
    g_free(setup->sets.items);
    g_clear_pointer(&setup->links, g_array_unref);
    resume_close(setup);
    g_variant_builder_unref(setup->request);
    g_clear_pointer(&setup->facts, g_variant_unref);
    g_free(setup->error);
}
