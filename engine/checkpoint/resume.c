#include "engine/checkpoint/checkpoint.h"
#include "engine/collective.h"
#include "engine/meeting/epoch.h"
#include "engine/meeting/meeting.h"
#include "engine/setup.h"

/* Takes over the cause, and passes NULL on. */
static char *refusal(const char *folder, char *cause)
{
    char *text = cause ? g_strdup_printf("cannot resume from %s: %s", folder, cause) : NULL;
    g_free(cause);
    return text;
}

char **fw_checkpoint_notes(const char *folder, char **error)
{
    struct transport *transport = transport_solo_new();
    struct image image;
    char **notes = NULL;
    if (!(*error = refusal(folder, image_open(&image, transport, folder, DETAILS_FORMAT))))
        g_variant_get_child(image.details, DETAIL_NOTES, "^aay", &notes);
    image_close(&image);
    transport->destroy(transport);
    return notes;
}

void resume_open(fw_setup *setup)
{
    const char *folder = setup->settings->resume_folder;
    setup->checkpoint = g_new(struct image, 1);
    setup->error = refusal(folder, image_open(setup->checkpoint, setup->transport, folder, DETAILS_FORMAT));
    if (!setup->error)
        g_variant_get_child(setup->checkpoint->details, DETAIL_SETUP_SEED, "t", &setup->seed);
}

void resume_close(fw_setup *setup)
{
    if (setup->checkpoint)
        image_close(setup->checkpoint);
    g_clear_pointer(&setup->checkpoint, g_free);
}

static char *check_end(const struct rank *rank, const struct image *image, int64_t last_time, int64_t old_end)
{
    fw_time_type type = rank->view.time_type;
    if (rank->end < image->at.time || (last_time > 0 && rank->end <= last_time))
        return g_strdup_printf("it has run past the end time %s", fw_time_to_text(type, fw_integer(rank->end)).text);
    if (old_end >= 0 && old_end != rank->end)
        return g_strdup(
            "its end time has already decided which federates were granted ahead of a hold, so it cannot change");
    return NULL;
}

static void repeat_acts(struct rank *rank, GVariant *details)
{
    g_autoptr(GVariantIter) acts = NULL;
    g_variant_get_child(details, DETAIL_ACTS, "a(uay)", &acts);
    for (GVariant *act; (act = g_variant_iter_next_value(acts));)
        meeting_apply(rank, act);
}

void resume_load(struct rank *rank)
{
    const struct image *image = rank->setup->checkpoint;
    const fw_settings *settings = rank->settings;
    fw_setup *setup = rank->setup;
    guint64 seed, events;
    gint64 last_time, old_end;
    guint32 last_step;
    g_variant_get(image->details, "(tttxux@*@*@*)", NULL, &seed, &events, &last_time, &last_step, &old_end, NULL, NULL,
                  NULL);
    char *error = rank->transport->rank == 0 ? facts_compare(setup, image->facts, true) : NULL;
    error = collective_first_error(rank->transport, error ? error : check_end(rank, image, last_time, old_end));
    if (!error) {
        repeat_acts(rank, image->details);
        error = image_load(rank, image, false);
    }
    setup->error = refusal(image->folder, error);
    setup->error_is_shared = setup->error;

    epoch_open(rank, &image->at, NULL);
    rank->last_committed = (struct position){last_time, tie_of(last_step, 0)};
    rank->seed = settings->seed || settings->insists_on_seed ? settings->seed : seed;
    rank->figures.resumed_events = rank->transport->rank == 0 ? events : 0;
    rank->checkpoints.depends_on_end = old_end >= 0;
    if (rank->checkpoints.at <= image->at.time)
        rank->checkpoints.at = INT64_MAX;
    g_variant_get_child(image->details, DETAIL_MARKS, "@*", &rank->output.marks);
    resume_close(setup);
}

const char *resume_output_path(const struct rank *rank, const char *path)
{
    const fw_settings *settings = rank->settings;
    bool is_branch =
        settings->resume_folder && (settings->seed || settings->insists_on_seed || rank->seed != rank->setup->seed);
    if (!is_branch || (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR)))
        return path;
    char *own = g_strdup_printf("%s.seed%" G_GUINT64_FORMAT, path, rank->seed);
    fw_setup_keep(rank->setup, own, g_free);
    return own;
}
