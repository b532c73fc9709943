#include "engine/checkpoint/image.h"
#include "engine/checkpoint/items.h"
#include "engine/collective.h"

static GBytes *read_manifest(const char *folder, char **error)
{
    g_autofree char *path = g_build_filename(folder, MANIFEST_NAME, NULL);
    struct frames frames;
    frames_open(&frames, path, 0, 0);
    g_autoptr(GVariant) manifest = frames_get_variant(&frames, MANIFEST_FORMAT);
    *error = frames_close(&frames);
    return g_variant_get_data_as_bytes(manifest);
}

char *image_open(struct image *image, struct transport *transport, const char *folder, const char *details_type)
{
    *image = (struct image){g_strdup(folder)};
    char *error = NULL;
    g_autoptr(GBytes) read = transport->rank == 0 ? read_manifest(folder, &error) : NULL;
    if ((error = collective_first_error(transport, error)))
        return error;
    g_autoptr(GBytes) bytes = transport->broadcast(transport, 0, read);
    g_autoptr(GVariant) manifest =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(MANIFEST_FORMAT), bytes, false));
    g_variant_get(manifest, "(t(xtt)@*@*v)", &image->id, &image->at.time, &image->at.tie, &image->at.serial,
                  &image->facts, &image->parts, &image->details);
    if (!g_variant_is_of_type(image->details, G_VARIANT_TYPE(details_type)))
        return g_strdup("a federation's save is for its restore service, and a checkpoint is for resuming");
    return NULL;
}

void image_close(struct image *image)
{
    g_clear_pointer(&image->folder, g_free);
    g_clear_pointer(&image->facts, g_variant_unref);
    g_clear_pointer(&image->parts, g_variant_unref);
    g_clear_pointer(&image->details, g_variant_unref);
}

struct loading {
    struct rank *rank;
    const struct image *image;
    bool only_check;
    uint32_t lps;
};

/* The LPs are of one set. */
static bool has_any(const struct placement *placement, fw_id first, uint32_t count)
{
    if (first >= placement->lp_count)
        return false;
    const struct lp_set *set = set_with(placement, first);
    return set_count_before(set, first) < set_count_before(set, (uint64_t)first + count);
}

static bool is_here(fw_id id, void *placement)
{
    return has_any(placement, id, 1);
}

/* What belongs to no LP goes to the part's heir. */
static void read_tables(struct loading *loading, struct frames *frames, bool is_heir)
{
    struct rank *rank = loading->rank;
    g_autoptr(GVariant) tables = frames_get_variant(frames, TABLES_FORMAT);
    g_autoptr(GVariant) anchors = NULL, results = NULL, passages = NULL;
    g_autoptr(GVariantIter) runs = NULL;
    g_variant_get(tables, "(" RUNS_FORMAT "@*@*@*)", &runs, &anchors, &results, &passages);
    if (!frames->error)
        frames->error = anchors_compare(rank, anchors);
    enum unpacking how = loading->only_check          ? UNPACK_NOTHING
                         : rank->phase == PHASE_START ? UNPACK_ALL
                                                      : UNPACK_ALL_BUT_DIGESTS;
    guint32 first, count;
    for (guint64 offset; !frames->error && g_variant_iter_next(runs, "(uut)", &first, &count, &offset);) {
        if (has_any(&rank->placement, first, count)) {
            frames_seek(frames, offset);
            loading->lps += unpack_lps(frames, rank, how);
        }
    }
    if (frames->error || loading->only_check)
        return;
    results_adopt(&rank->results, rank->view.time_type, results, is_heir, is_here, &rank->placement);
    if (is_heir)
        output_unpack(rank, passages);
}

static char *read_part(struct loading *loading, int part)
{
    const struct image *image = loading->image;
    const struct transport *transport = loading->rank->transport;
    guint64 size, tables;
    g_autoptr(GVariantIter) blocks = NULL;
    g_variant_get_child(image->parts, (gsize)part, PART_ENTRY_FORMAT, &size, &tables, &blocks);
    bool is_heir = part % transport->ranks == transport->rank, is_needed = is_heir;
    for (guint32 first, count; !is_needed && g_variant_iter_next(blocks, "(uu)", &first, &count);)
        is_needed = has_any(&loading->rank->placement, first, count);
    if (!is_needed)
        return NULL;

    g_autofree char *path = image_part_path(image->folder, image->id, part);
    struct frames frames;
    frames_open(&frames, path, image->id + (uint64_t)part, size);
    frames_seek(&frames, tables);
    read_tables(loading, &frames, is_heir);
    return frames_close(&frames);
}

char *image_load(struct rank *rank, const struct image *image, bool only_check)
{
    if (!only_check)
        gvt_reopen(&rank->gvt, &POSITION_START);
    struct loading loading = {rank, image, only_check};
    char *error = NULL;
    for (int part = 0; !error && (gsize)part < g_variant_n_children(image->parts); part++)
        error = read_part(&loading, part);
    if (!error && loading.lps != rank->placement.local_count)
        error = g_strdup_printf("%s is corrupt: it lacks some LPs", image->folder);
    if (!only_check)
        unpack_finish(rank);
    return collective_first_error(rank->transport, error);
}
