#include "engine/profile.h"

#include "engine/budget.h"

static const double first_gap_seconds = 0.001;

static fw_sample sample_of(const struct rank *rank, double seconds)
{
    return (fw_sample){.seconds = seconds,
                       .gvt = fw_integer(MIN(rank->gvt.value.time, rank->end)),
                       .committed_events = rank->ballot.committed,
                       .rolled_back_events = rank->ballot.rolled_back,
                       .memory_bytes = rank->ballot.most_memory};
}

/* A full timeline drops every other sample, and goes on at half the rate. */
void profile_sample(struct rank *rank, double now)
{
    struct timeline *timeline = &rank->timeline;
    double seconds = now - rank->began;
    if (seconds < timeline->due)
        return;
    if (timeline->count == FW_MOST_SAMPLES - 1) {
        timeline->count = FW_MOST_SAMPLES / 2;
        for (size_t i = 1; i < timeline->count; i++)
            timeline->samples[i] = timeline->samples[2 * i];
        timeline->gap = 2 * seconds / FW_MOST_SAMPLES;
    }
    timeline->samples[timeline->count++] = sample_of(rank, seconds);
    timeline->due = seconds + MAX(timeline->gap, first_gap_seconds);
}

GVariant *profile_pack(const struct rank *rank)
{
    GVariantBuilder sets = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(sttt)"));
    for (uint32_t i = 0; i < rank->placement.set_count; i++) {
        const struct lp_set *set = &rank->placement.sets[i];
        if (set->here.count == 0 && set->rollbacks == 0)
            continue;
        g_autofree char *name = g_utf8_make_valid(set->type.name, -1);
        g_variant_builder_add(&sets, "(sttt)", name, (guint64)set->here.count, set->rollbacks, set->rolled_back_events);
    }
    return g_variant_new("(a(sttt)@at)", &sets,
                         g_variant_new_fixed_array(G_VARIANT_TYPE_UINT64, rank->mail.bytes_to_block,
                                                   mail_block(rank->transport->ranks - 1, rank->transport->ranks) + 1,
                                                   sizeof(uint64_t)));
}

void profile_begin_report(const struct rank *rank, fw_report *report)
{
    const struct timeline *timeline = &rank->timeline;
    report->samples = g_memdup2(timeline->samples, sizeof timeline->samples);
    report->sample_count = timeline->count;
    if (timeline->count)
        report->samples[report->sample_count++] = sample_of(rank, report->run_seconds);
    report->ranks_in_block = mail_ranks_in_block(report->rank_count);
    report->block_count = mail_block(report->rank_count - 1, report->rank_count) + 1;
    report->traffic = g_new0(uint64_t, (size_t)report->block_count * report->block_count);
}

static fw_type_figures *type_named(fw_report *report, GHashTable *types, const char *name)
{
    void *place;
    if (g_hash_table_lookup_extended(types, name, NULL, &place))
        return &report->types[GPOINTER_TO_SIZE(place)];
    report->types = g_renew(fw_type_figures, report->types, report->type_count + 1);
    fw_type_figures *type = &report->types[report->type_count];
    *type = (fw_type_figures){.name = g_strdup(name)};
    g_hash_table_insert(types, type->name, GSIZE_TO_POINTER(report->type_count++));
    return type;
}

void profile_merge(fw_report *report, GHashTable *types, int from, GVariant *packed)
{
    g_autoptr(GVariantIter) sets = NULL, traffic = NULL;
    g_variant_get(packed, PROFILE_FORMAT, &sets, &traffic);
    const char *name;
    for (guint64 lps, rollbacks, events; g_variant_iter_next(sets, "(&sttt)", &name, &lps, &rollbacks, &events);) {
        fw_type_figures *type = type_named(report, types, name);
        type->lps += lps;
        type->rollbacks += rollbacks;
        type->rolled_back_events += events;
    }
    uint64_t *cell = &report->traffic[(size_t)mail_block(from, report->rank_count) * report->block_count];
    for (guint64 bytes; g_variant_iter_next(traffic, "t", &bytes);)
        *cell++ += bytes;
}

void profile_free_report(fw_report *report)
{
    for (size_t i = 0; i < report->type_count; i++)
        g_free(report->types[i].name);
    g_free(report->types);
    g_free(report->samples);
    g_free(report->traffic);
}
