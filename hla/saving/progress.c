#include "hla/management/management.h"
#include "hla/saving/saving.h"

#define PLAIN_BYTES offsetof(struct progress, label)

GVariant *progress_pack(const struct progress *progress)
{
    g_autoptr(GString) bytes = g_string_new_len((const char *)progress, PLAIN_BYTES);
    const char *labels[] = {progress->label, progress->next_label, progress->last_label};
    for (size_t i = 0; i < G_N_ELEMENTS(labels); i++)
        g_string_append_c(g_string_append(g_string_append_c(bytes, labels[i] != NULL), labels[i] ? labels[i] : ""), 0);
    return g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, bytes->str, bytes->len, 1);
}

struct progress progress_unpack(hla_federation *federation, GVariant *packed)
{
    struct progress progress = {0};
    const char *at = g_variant_get_data(packed);
    memcpy(&progress, at, PLAIN_BYTES);
    at += PLAIN_BYTES;
    const char **labels[] = {&progress.label, &progress.next_label, &progress.last_label};
    for (size_t i = 0; i < G_N_ELEMENTS(labels); i++, at += strlen(at + 1) + 2)
        *labels[i] = *at ? g_string_chunk_insert_const(federation->texts, at + 1) : NULL;
    return progress;
}

void progress_set(fw_lp *lp, const struct progress *progress)
{
    layer_exclusive(lp);
    const struct progress before = *progress_of(lp);
    everywhere_act(lp, ACT_PROGRESS, progress_pack(progress));
    management_follow_saves(lp, &before);
}

/* A hold at the present keeps the keeper's alarm from firing. So while an operation waits to begin, the wake-up of a
 * held federation is that alarm, and releases nobody. */
static void take(hla_federation *federation, struct progress progress)
{
    federation->progress = progress;
    for (guint i = 0; i < federation->sets->len; i++)
        ((struct federate_set *)federation->sets->pdata[i])->layer.wake_kind =
            progress.operation ? EVENT_SAVING : federate_layer.wake_kind;
}

void progress_act(hla_federation *federation, GVariant *details)
{
    take(federation, progress_unpack(federation, details));
}

void saving_begin_federation(hla_federation *federation)
{
    take(federation, (struct progress){.number = federation->progress.number + 1,
                                       .has_restored_as_scheduled = federation->progress.has_restored_as_scheduled});
}
