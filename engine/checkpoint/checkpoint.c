#include "engine/checkpoint/checkpoint.h"

#include "engine/collective.h"
#include "engine/pause.h"
#include "engine/setup.h"

#include <errno.h>
#include <glib/gstdio.h>

void checkpoints_destroy(struct rank *rank)
{
    g_free(rank->checkpoints.message);
    g_clear_pointer(&rank->checkpoints.note, g_variant_unref);
}

bool checkpoint_is_wanted(const struct rank *rank)
{
    const fw_settings *settings = rank->settings;
    const struct checkpoints *checkpoints = &rank->checkpoints;
    return settings->checkpoint_folder &&
           ((settings->checkpoint_requests && *settings->checkpoint_requests != checkpoints->requests_met) ||
            (checkpoints->due_seconds > 0 && rank_seconds(rank) >= checkpoints->due_seconds));
}

/* ---- Before the run ---- */

static void refuse_what_saves_itself(fw_setup *setup)
{
    for (const struct lp_set *set = setup->sets.items; set < setup->sets.items + setup->sets.count; set++) {
        if (set_saves_itself(set) && set->layer)
            fw_setup_fail(setup,
                          "cannot make checkpoints: the %s '%s' %s, so only it can save its state; use the HLA's save "
                          "service, which a scenario can schedule",
                          set->layer->noun, set->name, set->type.pinned ? "is pinned" : "has a main loop");
        else if (set_saves_itself(set))
            fw_setup_fail(setup,
                          "cannot make checkpoints: the LPs '%s' are pinned, so they may have state that the engine "
                          "does not know of",
                          set->name);
    }
}

static bool is_resumed_from(const char *folder, const fw_settings *settings)
{
    struct stat own, resumed;
    return settings->resume_folder && stat(folder, &own) == 0 && stat(settings->resume_folder, &resumed) == 0 &&
           own.st_dev == resumed.st_dev && own.st_ino == resumed.st_ino;
}

/* A batch job that is started again must not write over its own work. */
static void prepare_folder(fw_setup *setup, const char *folder)
{
    g_autofree char *manifest = g_build_filename(folder, MANIFEST_NAME, NULL);
    if (setup->transport->rank == 0 && g_mkdir_with_parents(folder, 0777) != 0)
        fw_setup_fail(setup, "cannot make the folder %s for checkpoints: %s", folder, g_strerror(errno));
    if (setup->transport->rank == 0 && g_file_test(manifest, G_FILE_TEST_EXISTS) &&
        !is_resumed_from(folder, setup->settings))
        fw_setup_fail(setup, "%s holds a checkpoint already; resume that, remove it, or choose another folder", folder);
    if (setup_agree(setup) && g_access(folder, W_OK | X_OK) != 0)
        fw_setup_fail(setup, "rank %d cannot write checkpoints to %s: %s", setup->transport->rank, folder,
                      g_strerror(errno));
}

void checkpoints_plan(struct rank *rank)
{
    const fw_settings *settings = rank->settings;
    fw_setup *setup = rank->setup;
    rank->checkpoints = (struct checkpoints){.at = INT64_MAX, .last = POSITION_NEVER, .setup_seed = setup->seed};
    if (!settings->checkpoint_folder) {
        if (settings->checkpoint_at || settings->checkpoint_seconds > 0)
            fw_setup_fail(setup, "a time for checkpoints needs a folder for them");
        return;
    }
    refuse_what_saves_itself(setup);
    if (settings->checkpoint_at) {
        rank->checkpoints.at = layer_parse_time(setup, "the checkpoint's time", settings->checkpoint_at).integer;
        if (rank->checkpoints.at > setup->end)
            fw_setup_fail(setup, "the checkpoint's time %s is after the end time %s", settings->checkpoint_at,
                          fw_time_to_text(setup->time_type, fw_integer(setup->end)).text);
    }
    if (setup_agree(setup))
        prepare_folder(setup, settings->checkpoint_folder);
}

static void start_interval(struct rank *rank)
{
    double seconds = rank->settings->checkpoint_seconds;
    rank->checkpoints.due_seconds = seconds > 0 ? rank_seconds(rank) + seconds : 0;
}

char *checkpoints_begin(struct rank *rank)
{
    if (!rank->settings->checkpoint_folder)
        return NULL;
    char *error = NULL;
    if (!rank->settings->resume_folder)
        g_variant_unref(anchors_in_use(rank, NULL, NULL, &error));
    if (rank->transport->rank == 0)
        facts_of(rank->setup); /* now, since there may be no time to read the inputs after a signal */
    g_autofree char *cause = collective_first_error(rank->transport, error);
    start_interval(rank);
    return cause ? g_strconcat("cannot make checkpoints: ", cause, NULL) : NULL;
}

/* ---- Saving ---- */

static char *write_checkpoint(struct rank *rank, const struct position *at)
{
    struct transport *transport = rank->transport;
    const fw_settings *settings = rank->settings;
    char *error = NULL;
    output_write(rank);
    g_autoptr(GVariant) marks = output_mark(rank, &error);
    if (error)
        return error;

    const fw_figures *figures = &rank->figures;
    uint64_t events = collective_sum(transport, figures->resumed_events + rank->executed - figures->rolled_back_events);
    int64_t last_time = (int64_t)collective_max(transport, (uint64_t)rank->last_committed.time);
    uint64_t last_step =
        collective_max(transport, rank->last_committed.time == last_time ? position_step(&rank->last_committed) : 0);
    int64_t end = collective_max(transport, rank->checkpoints.depends_on_end) ? rank->end : -1;
    GPtrArray *acts = rank->meetings.acts;
    const char *const *notes = settings->checkpoint_notes;
    GVariant *details = g_variant_new("(tttxux@*@*@*)", rank->checkpoints.setup_seed, rank->seed, events, last_time,
                                      (uint32_t)last_step, end,
                                      g_variant_new_array(G_VARIANT_TYPE("(uay)"), (GVariant **)acts->pdata, acts->len),
                                      marks, g_variant_new_bytestring_array(notes, notes ? -1 : 0));
    return image_write(rank, settings->checkpoint_folder, at, details, true);
}

static bool save(struct rank *rank)
{
    struct checkpoints *checkpoints = &rank->checkpoints;
    double began = rank_seconds(rank);
    pause_at_gvt(rank);

    struct position at = checkpoints->last = rank->gvt.value;
    position_lower(&at, &(struct position){MIN(checkpoints->at, rank->end)});
    if (at.time >= checkpoints->at)
        checkpoints->at = INT64_MAX;
    if (rank->settings->checkpoint_requests)
        checkpoints->requests_met = *rank->settings->checkpoint_requests;
    g_autofree char *error = write_checkpoint(rank, &at);
    if (error) {
        g_autofree char *text = g_strdup_printf("the checkpoint at time %s has failed, and any earlier one stays: %s",
                                                fw_time_to_text(rank->view.time_type, fw_integer(at.time)).text, error);
        rank_warn(rank, text);
    }
    ++*(error ? &rank->figures.failed_checkpoints : &rank->figures.checkpoints);
    rank->figures.checkpoint_microseconds += (uint64_t)(1e6 * (rank_seconds(rank) - began));
    start_interval(rank);
    return !error;
}

/* Saving undoes all that GVT has not passed, so doing it twice in one place could keep the run there. */
void checkpoint_if_due(struct rank *rank, bool was_voted_for)
{
    const struct checkpoints *checkpoints = &rank->checkpoints;
    if ((checkpoints->at != INT64_MAX && rank->gvt.value.time >= checkpoints->at) ||
        (was_voted_for && !position_equal(&checkpoints->last, &rank->gvt.value)))
        save(rank);
}

/* A checkpoint at a chosen time is there to be resumed from, so the end does not replace it. */
void checkpoint_at_end(struct rank *rank)
{
    if (rank->settings->checkpoint_at)
        checkpoint_if_due(rank, false);
    else if (rank->settings->checkpoint_folder && rank->end != INT64_MAX)
        save(rank);
}

char *checkpoint_on_interrupt(struct rank *rank)
{
    const char *folder = rank->settings->checkpoint_folder;
    return folder && save(rank) ? g_strdup_printf("the run was interrupted, and can be resumed from %s", folder)
                                : g_strdup("the run was interrupted");
}
