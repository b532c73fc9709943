/* A layer's saves: images that are written and loaded at a meeting, in the middle of an event. */
#include "engine/cancel.h"
#include "engine/checkpoint/image.h"
#include "engine/clear.h"
#include "engine/collective.h"
#include "engine/digest.h"
#include "engine/meeting/epoch.h"
#include "engine/meeting/meeting.h"
#include "engine/round.h"

#include <inttypes.h>

#define NOTE_FORMAT "ay"

/* A motion's bytes are the label, a zero, and the note. */
static char *folder_of(const struct rank *rank, const char *label)
{
    enum { LONGEST_NAME = 200 };
    const char *saves = rank->settings->saves_folder ? rank->settings->saves_folder : "fedwarp-saves";
    g_autofree char *name = g_uri_escape_string(label, NULL, false);
    if (strlen(name) <= LONGEST_NAME)
        return g_strdup_printf("%s/%s.save", saves, name);
    return g_strdup_printf("%s/%.*s+%016" PRIx64 ".save", saves, LONGEST_NAME, name,
                           digest_add(0, label, strlen(label)));
}

/* Takes over the error. */
static uint64_t conclude(struct rank *rank, char *error)
{
    g_free(rank->checkpoints.message);
    rank->checkpoints.message = error;
    return 0;
}

static char *refuse_pinned_lps(const struct placement *placement)
{
    for (const struct lp_set *set = placement->sets; set < placement->sets + placement->set_count; set++)
        if (set->type.pinned && !set->layer)
            return g_strdup_printf("the LPs '%s' are pinned, and have no way to save their state", set->name);
    return NULL;
}

uint64_t motion_save(struct rank *rank, const struct motion *motion)
{
    char *error = refuse_pinned_lps(&rank->placement);
    if (error)
        return conclude(rank, error);
    round_settle_at(rank, &motion->turn.at);
    cancel_purge(rank);
    g_autofree char *folder = folder_of(rank, motion->bytes);
    size_t label_size = strlen(motion->bytes) + 1;
    GVariant *note = rank->transport->rank ? NULL
                                           : g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, motion->bytes + label_size,
                                                                       motion->size - label_size, 1);
    return conclude(rank, image_write(rank, folder, &motion->turn.at, note, false));
}

/* Reads all of it, since a restore that fails must have changed nothing. */
static char *examine(struct rank *rank, struct image *image, const char *label)
{
    g_autofree char *folder = folder_of(rank, label);
    char *error = image_open(image, rank->transport, folder, NOTE_FORMAT);
    if (!error)
        error = collective_first_error(
            rank->transport, rank->transport->rank == 0 ? facts_compare(rank->setup, image->facts, false) : NULL);
    return error ? error : image_load(rank, image, true);
}

uint64_t motion_find_save(struct rank *rank, const struct motion *motion)
{
    struct image image;
    char *error = examine(rank, &image, motion->bytes);
    g_clear_pointer(&rank->checkpoints.note, g_variant_unref);
    rank->checkpoints.note = g_steal_pointer(&image.details);
    image_close(&image);
    return conclude(rank, error);
}

/* What the LPs keep across a restore, one after the other. */
struct luggage {
    GPtrArray *pieces;
    guint next;
};

static void hand_in(struct rank *rank, void *context)
{
    struct luggage *luggage = context;
    g_ptr_array_add(luggage->pieces, g_byte_array_new());
    if (rank->set->layer->before_restore)
        rank->set->layer->before_restore(&rank->view, luggage->pieces->pdata[luggage->pieces->len - 1]);
}

static void hand_out(struct rank *rank, void *context)
{
    struct luggage *luggage = context;
    const GByteArray *piece = luggage->pieces->pdata[luggage->next++];
    if (rank->set->layer->after_restore)
        rank->set->layer->after_restore(&rank->view, piece->data, piece->len);
}

static void visit_all(struct rank *rank, struct position at, void (*work)(struct rank *, void *),
                      struct luggage *luggage)
{
    for (struct lp *lp = NULL; (lp = lp_after(&rank->placement, lp));)
        if (set_may_meet(set_of(&rank->placement, lp)))
            meeting_visit(rank, lp, at, fw_integer(at.time), work, luggage);
}

static void restore(struct rank *rank, const struct image *image, struct turn turn)
{
    g_autoptr(GPtrArray) pieces = g_ptr_array_new_with_free_func((GDestroyNotify)g_byte_array_unref);
    struct luggage luggage = {pieces};
    visit_all(rank, turn.at, hand_in, &luggage);
    GArray *failures = epoch_close(rank, &turn.at);
    clear_traffic(rank);
    results_destroy(&rank->results);
    results_init(&rank->results);
    char *error = image_load(rank, image, false);
    if (error) /* the files have changed since they were examined */
        rank_break(rank, error);
    epoch_open(rank, &image->at, failures);

    const struct lp_set *set = set_with(&rank->placement, turn.lp);
    if (set_has_here(set, turn.lp))
        lp_at(&rank->placement, set_slot(set, turn.lp))->core.last = image->at;
    visit_all(rank, image->at, hand_out, &luggage);
}

uint64_t motion_restore(struct rank *rank, const struct motion *motion)
{
    struct image image;
    char *error = examine(rank, &image, motion->bytes);
    if (!error)
        restore(rank, &image, motion->turn);
    image_close(&image);
    return conclude(rank, error);
}

static const char *move(fw_lp *lp, enum motion_kind kind, const char *label, const void *note, size_t size)
{
    struct rank *rank = rank_of(lp);
    layer_exclusive(lp);
    if (rank->phase != PHASE_EVENTS)
        return "there are no saves before the first event or after the last";
    if (size + strlen(label) >= FW_MAX_PAYLOAD)
        return "the label and the note are longer than the limit of 1 GiB";
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    g_byte_array_append(bytes, (const guint8 *)label, (guint)strlen(label) + 1);
    g_byte_array_append(bytes, note, (guint)size);
    meeting_move(lp, kind, bytes->data, bytes->len);
    return rank->checkpoints.message;
}

const char *layer_save(fw_lp *lp, const char *label, const void *note, size_t size)
{
    return move(lp, MOTION_SAVE, label, note, size);
}

const char *layer_find_save(fw_lp *lp, const char *label, struct span *note)
{
    const char *error = move(lp, MOTION_FIND_SAVE, label, NULL, 0);
    GVariant *found = rank_of(lp)->checkpoints.note;
    *note = error ? (struct span){0} : (struct span){(void *)g_variant_get_data(found), g_variant_get_size(found)};
    return error;
}

const char *layer_restore(fw_lp *lp, const char *label)
{
    return move(lp, MOTION_RESTORE, label, NULL, 0);
}
