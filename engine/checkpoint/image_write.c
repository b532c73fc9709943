#include "engine/checkpoint/belongings.h"
#include "engine/checkpoint/image.h"
#include "engine/collective.h"
#include "engine/setup.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <inttypes.h>

/* A rank that wants only some of a part's LPs reads at most this much before them. */
enum { RUN_BYTES = 4 << 20 };

char *image_part_path(const char *folder, uint64_t id, int part)
{
    return g_strdup_printf("%s/" PARTS_PREFIX "%016" PRIx64 "/%d", folder, id, part);
}

static void write_set(struct frames *frames, struct rank *rank, const struct belongings *belongings,
                      const struct lp_set *set, GVariantBuilder *runs)
{
    for (uint32_t number = 0; number < set->here.count && !frames->error;) {
        fw_id first = set_own_id(set, number);
        uint64_t offset = frames_mark(frames);
        do
            pack_lp(frames, rank, belongings, set_own_lp(&rank->placement, set, number));
        while (++number < set->here.count && frames->offset - offset < RUN_BYTES && !frames->error);
        pack_end(frames);
        g_variant_builder_add(runs, "(uut)", first, set_own_id(set, number - 1) + 1 - first, offset);
    }
}

/* Returns its entry for the manifest. */
static GBytes *write_part(struct rank *rank, const char *path, uint64_t id, GVariant *anchors, bool with_output,
                          char **error)
{
    struct frames frames;
    frames_create(&frames, path, id + (uint64_t)rank->transport->rank);
    GVariantBuilder runs, blocks;
    g_variant_builder_init(&runs, G_VARIANT_TYPE(RUNS_FORMAT));
    g_variant_builder_init(&blocks, G_VARIANT_TYPE("a(uu)"));
    struct belongings *belongings = belongings_gather(rank);
    for (uint32_t i = 0; i < rank->placement.set_count; i++) {
        const struct lp_set *set = &rank->placement.sets[i];
        write_set(&frames, rank, belongings, set, &runs);
        if (set->here.count)
            g_variant_builder_add(&blocks, "(uu)", set->here.first, set->here.slots / set->stride);
    }
    belongings_free(belongings);

    static const struct output no_output;
    uint64_t tables = frames_mark(&frames);
    GVariant *fields[] = {g_variant_builder_end(&runs), anchors, results_pack(&rank->results),
                          output_pack(with_output ? &rank->output : &no_output)};
    frames_put_variant(&frames, g_variant_new_tuple(fields, G_N_ELEMENTS(fields)));
    uint64_t size = rank->figures.checkpoint_bytes = frames_mark(&frames);
    *error = frames_finish(&frames);
    g_autoptr(GVariant) entry = g_variant_ref_sink(g_variant_new(PART_ENTRY_FORMAT, size, tables, &blocks));
    return g_variant_get_data_as_bytes(entry);
}

static char *write_error(const char *path)
{
    return g_strdup_printf("cannot write %s: %s", path, g_strerror(errno));
}

/* Some file systems cannot do this to a folder, and have no need to. */
static char *sync_folder(const char *path)
{
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    char *error = folder < 0 || (fsync(folder) != 0 && errno != EINVAL) ? write_error(path) : NULL;
    if (folder >= 0)
        close(folder);
    return error;
}

static void remove_parts(const char *path)
{
    g_autoptr(GDir) parts = g_dir_open(path, 0, NULL);
    for (const char *name; parts && (name = g_dir_read_name(parts));) {
        g_autofree char *part = g_build_filename(path, name, NULL);
        if (g_ascii_string_to_unsigned(name, 10, 0, G_MAXINT, NULL, NULL))
            g_unlink(part);
    }
    g_rmdir(path);
}

/* Those of the last image, and of any that a killed run left half written. */
static void remove_other_parts(const char *folder, const char *own)
{
    g_autoptr(GDir) all = g_dir_open(folder, 0, NULL);
    for (const char *name; all && (name = g_dir_read_name(all));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (g_regex_match_simple("^" PARTS_PREFIX "[0-9a-f]{16}$", name, G_REGEX_RAW, 0) &&
            !g_str_has_suffix(own, name))
            remove_parts(path);
    }
}

static char *publish(const char *folder, const char *parts, GVariant *manifest)
{
    g_autofree char *path = g_build_filename(folder, MANIFEST_NAME, NULL), *draft = g_strconcat(path, ".new", NULL);
    struct frames frames;
    frames_create(&frames, draft, 0);
    frames_put_variant(&frames, manifest);
    char *error = frames_finish(&frames);
    error = error ? error : sync_folder(parts);
    error = error ? error : sync_folder(folder);
    if (!error && g_rename(draft, path) != 0)
        error = write_error(path);
    if (error) {
        g_unlink(draft);
        remove_parts(parts);
    } else if (!(error = sync_folder(folder))) {
        remove_other_parts(folder, parts);
    }
    return error;
}

static GVariant *manifest_of(struct rank *rank, uint64_t id, const struct position *at, GPtrArray *entries,
                             GVariant *details)
{
    GVariantBuilder parts;
    g_variant_builder_init(&parts, G_VARIANT_TYPE("a" PART_ENTRY_FORMAT));
    for (guint i = 0; i < entries->len; i++)
        g_variant_builder_add_value(
            &parts, g_variant_new_from_bytes(G_VARIANT_TYPE(PART_ENTRY_FORMAT), entries->pdata[i], true));
    return g_variant_new("(t(xtt)@*@*v)", id, at->time, at->tie, at->serial, facts_of(rank->setup),
                         g_variant_builder_end(&parts), details);
}

char *image_write(struct rank *rank, const char *folder, const struct position *at, GVariant *details, bool with_output)
{
    struct transport *transport = rank->transport;
    g_autoptr(GVariant) own_details = details ? g_variant_ref_sink(details) : NULL;
    bool is_first = transport->rank == 0;
    uint64_t id = collective_max(transport, is_first ? (uint64_t)g_random_int() << 32 | g_random_int() : 0);
    g_autofree char *path = image_part_path(folder, id, transport->rank), *parts = g_path_get_dirname(path);

    char *error = NULL;
    g_autoptr(GVariant) anchors = anchors_in_use(rank, NULL, NULL, &error);
    if (!error && is_first && g_mkdir_with_parents(parts, 0777) != 0)
        error = write_error(parts);
    g_autoptr(GBytes) entry = NULL;
    if (!(error = collective_first_error(transport, error))) {
        entry = write_part(rank, path, id, anchors, with_output, &error);
        error = collective_first_error(transport, error);
    }
    if (error) {
        if (is_first)
            remove_parts(parts);
        return error;
    }
    g_autoptr(GPtrArray) entries = collective_gather(transport, entry);
    return collective_first_error(
        transport, entries ? publish(folder, parts, manifest_of(rank, id, at, entries, own_details)) : NULL);
}
