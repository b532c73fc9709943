#include "hla/saving/manifest.h"

#include "hla/lifecycle/modules.h"
#include "hla/message.h"

#include <fedwarp/fom_federation.h>

/* The federation's name, the progress, each stage's fingerprint and modules, and the roll. */
#define STAGE_TYPE "(t" MODULES_TYPE ")"
#define STAGE_FORMAT "(t@" MODULES_TYPE ")"
#define MANIFEST_TYPE "(ayaya" STAGE_TYPE "at)"
#define MANIFEST_FORMAT "(^ay@ay@a" STAGE_TYPE "@at)"

/* ---- The roll is in words: a count, where each entry starts, and then the entries in order of id ---- */

struct signature {
    uint64_t id, size;
    char state[];
};

uint64_t roll_sign(fw_lp *lp, const void *details, GByteArray *answer)
{
    (void)details;
    bool signs = federate_of(lp)->joined && is_on_roll(federate_type_of(lp));
    if (signs) {
        hla_bytes state = member_state(lp);
        guint end = answer->len;
        g_byte_array_set_size(answer, end + (guint)(sizeof(struct signature) + padded(state.size)));
        memcpy(answer->data + end, &(struct signature){lp->id, state.size}, sizeof(struct signature));
        put_padded((char *)answer->data + end + sizeof(struct signature), state.data, state.size);
    }
    member_set_state(lp, HLA_NO_TAG);
    return signs;
}

static GVariant *call_roll(fw_lp *lp)
{
    struct survey survey = everywhere_ask(lp, ASK_TO_SIGN, NULL, 0);
    size_t at = 1 + survey.sum, size = at * sizeof(uint64_t) + survey.size;
    uint64_t *roll = g_malloc(size);
    roll[0] = survey.sum;
    if (survey.size)
        memcpy(roll + at, survey.answers, survey.size);
    for (size_t i = 1; i <= survey.sum; i++) {
        roll[i] = at;
        at += (sizeof(struct signature) + padded(((const struct signature *)(roll + at))->size)) / sizeof(uint64_t);
    }
    return g_variant_new_from_data(G_VARIANT_TYPE("at"), roll, size, true, g_free, roll);
}

bool roll_find(const void *roll, fw_id id, hla_bytes *state)
{
    const uint64_t *words = roll;
    for (uint64_t first = 0, end = words[0]; first < end;) {
        uint64_t middle = (first + end) / 2;
        const struct signature *entry = (const struct signature *)(words + words[1 + middle]);
        if (entry->id == id) {
            *state = (hla_bytes){entry->state, entry->size};
            return true;
        }
        *(entry->id < id ? &first : &end) = middle + (entry->id < id);
    }
    return false;
}

/* ---- The FOM ---- */

static size_t count_stages(const struct stage *last)
{
    size_t count = 0;
    for (; last; last = last->earlier)
        count++;
    return count;
}

/* The first stage's modules are left out: a federation that lacks those cannot be restored. */
static void add_stages(GVariantBuilder *list, const struct stage *stage)
{
    if (stage->earlier)
        add_stages(list, stage->earlier);
    g_variant_builder_add(list, STAGE_FORMAT, fom_fingerprint(stage->fom),
                          stage->earlier ? stage->packed : g_variant_new_array(G_VARIANT_TYPE("(ayay)"), NULL, 0));
}

/* Either may have grown beyond the other, since that changes no handle. */
static bool is_same_fom(const struct stage *ours, GVariant *theirs)
{
    size_t count = count_stages(ours);
    for (; count > g_variant_n_children(theirs); count--)
        ours = ours->earlier;
    uint64_t fingerprint;
    g_variant_get_child(theirs, count - 1, STAGE_FORMAT, &fingerprint, NULL);
    return fingerprint == fom_fingerprint(ours->fom);
}

void manifest_add_modules(fw_lp *lp, const struct manifest *manifest)
{
    for (size_t i = count_stages(federation_of(lp)->stage); i < g_variant_n_children(manifest->stages); i++) {
        g_autoptr(GVariant) modules = NULL;
        g_variant_get_child(manifest->stages, i, STAGE_FORMAT, NULL, &modules);
        everywhere_act(lp, ACT_EXTEND, modules);
    }
}

/* ---- The whole ---- */

const char *manifest_save(fw_lp *lp, const struct progress *progress)
{
    const hla_federation *federation = federation_of(lp);
    if (!federation->exists)
        return "it has been destroyed";
    GVariant *roll = call_roll(lp);
    GVariantBuilder stages;
    g_variant_builder_init(&stages, G_VARIANT_TYPE("a" STAGE_TYPE));
    add_stages(&stages, federation->stage);
    g_autoptr(GVariant) note = g_variant_ref_sink(g_variant_new(
        MANIFEST_FORMAT, federation->name, progress_pack(progress), g_variant_builder_end(&stages), roll));
    return layer_save(lp, progress->label, g_variant_get_data(note), g_variant_get_size(note));
}

const char *manifest_find(fw_lp *lp, const char *label, struct manifest *manifest)
{
    hla_federation *federation = federation_of(lp);
    *manifest = (struct manifest){0};
    struct span found;
    const char *error = layer_find_save(lp, label, &found);
    if (error)
        return error;
    g_autoptr(GBytes) bytes = g_bytes_new(found.start, found.size);
    g_autoptr(GVariant) note =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(MANIFEST_TYPE), bytes, false));
    g_autoptr(GVariant) progress = NULL;
    g_autofree char *name = NULL;
    g_variant_get(note, MANIFEST_FORMAT, &name, &progress, &manifest->stages, &manifest->packed_roll);
    manifest->roll = (hla_bytes){g_variant_get_data(manifest->packed_roll), g_variant_get_size(manifest->packed_roll)};
    if (!manifest->roll.size || !g_variant_n_children(manifest->stages))
        return "that save is not of a federation";
    manifest->progress = progress_unpack(federation, progress);
    if (!federation->exists || strcmp(name, federation->name) != 0)
        return "that save is of another federation";
    return is_same_fom(federation->stage, manifest->stages) ? NULL : "that save has another FOM";
}

void manifest_clear(struct manifest *manifest)
{
    g_clear_pointer(&manifest->stages, g_variant_unref);
    g_clear_pointer(&manifest->packed_roll, g_variant_unref);
}
