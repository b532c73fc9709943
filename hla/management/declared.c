/* The reports of what a federate publishes and subscribes to. */
#include "hla/management/orders.h"
#include "hla/rates.h"
#include "hla/subscriptions.h"

#define EACH_CLASS(each, lp, kind) \
    for (const fom_class *(each) = class_at(lp, kind, 1); (each); (each) = class_at(lp, kind, (each)->handle + 1))

/* Each report says how many there are, so a first pass only counts them. */
struct series {
    const char *name;
    enum declaration declaration;
    uint32_t count;
    bool is_counted;
};

/* NULL in the first pass. `class` is NULL in the one report that says that there are none. */
static struct bulletin *next_report(fw_lp *lp, struct series *series, const fom_class *class)
{
    series->count += !series->is_counted;
    if (!series->is_counted)
        return NULL;
    struct bulletin *report = bulletin_begin_report(lp, series->name);
    put_integer(value_of(report, "HLAnumberOfClasses"), series->count);
    if (class)
        put_handle(value_of(report, "HLAobjectClass"), class->handle);
    return report;
}

static void report_series(fw_lp *lp, struct series series, void (*report)(fw_lp *, struct series *, const fom_class *))
{
    for (int pass = 0; pass < 2; pass++, series.is_counted = true)
        EACH_CLASS(class, lp, FOM_OBJECT)
            report(lp, &series, class);
    if (!series.count)
        bulletin_send(lp, next_report(lp, &series, NULL), 0);
}

/* Attributes that are alike in this share a report. */
struct manner {
    bool is_declared, is_active;
    rate limit;
};

static struct manner manner_of(const fw_lp *lp, const fom_class *class, uint32_t index, enum declaration declaration)
{
    uint64_t bit = bit_of(class->members[index]);
    struct manner manner = {declared_bits(lp, class, index / WORD_BITS, declaration) & bit};
    if (manner.is_declared && declaration == SUBSCRIBED) {
        manner.is_active = subscription_active_bits(lp, class, index / WORD_BITS) & bit;
        manner.limit = rates_of(lp, class, index);
    }
    return manner;
}

static uint32_t find_alike(const fw_lp *lp, const fom_class *class, uint32_t from, enum declaration declaration,
                           struct manner wanted)
{
    for (; from < class->member_count; from++) {
        struct manner manner = manner_of(lp, class, from, declaration);
        if (manner.is_declared && manner.is_active == wanted.is_active && manner.limit == wanted.limit)
            break;
    }
    return from;
}

static void report_attributes(fw_lp *lp, struct series *series, const fom_class *class)
{
    enum declaration declaration = series->declaration;
    for (uint32_t first = 0; has_declared(lp, FOM_OBJECT, class, declaration) && first < class->member_count; first++) {
        struct manner manner = manner_of(lp, class, first, declaration);
        bool is_first = manner.is_declared && find_alike(lp, class, 0, declaration, manner) == first;
        struct bulletin *report = is_first ? next_report(lp, series, class) : NULL;
        if (!report)
            continue;
        put_integer(value_of(report, "HLAactive"), manner.is_active);
        put_text(value_of(report, "HLAmaxUpdateRate"), rates_name(lp, manner.limit) ?: "HLAdefault");
        put_list(value_of(report, "HLAattributeList"));
        for (uint32_t at = first; at < class->member_count; at = find_alike(lp, class, at + 1, declaration, manner))
            put_handle(next_item(report), class->members[at]->handle);
        bulletin_send(lp, report, 0);
    }
}

static bool is_directed_at(const fw_lp *lp, const fom_class *object, const fom_class *class,
                           enum declaration declaration)
{
    return books_read(lp, ROW_DIRECTED, object->handle, class->handle, declaration);
}

static void report_directed(fw_lp *lp, struct series *series, const fom_class *object)
{
    bool has_any = false;
    for (uint32_t i = 0; i < object->directed.count; i++)
        EACH_DESCENDANT(class, class_at(lp, FOM_INTERACTION, object->directed.items[i]))
            has_any |= is_directed_at(lp, object, class, series->declaration);
    struct bulletin *report = has_any ? next_report(lp, series, object) : NULL;
    if (!report)
        return;
    put_list(value_of(report, "HLAinteractionClassList"));
    EACH_CLASS(class, lp, FOM_INTERACTION)
        if (is_directed_at(lp, object, class, series->declaration))
            put_handle(next_item(report), class->handle);
    bulletin_send(lp, report, 0);
}

static void report_interactions(fw_lp *lp, const char *name, enum declaration declaration)
{
    struct bulletin *report = bulletin_begin_report(lp, name);
    put_list(value_of(report, "HLAinteractionClassList"));
    EACH_CLASS(class, lp, FOM_INTERACTION) {
        if (!has_declared(lp, FOM_INTERACTION, class, declaration))
            continue;
        put_handle(next_item(report), class->handle);
        if (declaration == SUBSCRIBED)
            put_integer(report, subscription_active_bits(lp, class, 0) != 0);
    }
    bulletin_send(lp, report, 0);
}

void declared_report(fw_lp *lp, enum declaration declaration)
{
    static const char *const names[][3] = {
        [PUBLISHED] = {"HLAreportObjectClassPublication", "HLAreportInteractionPublication",
                       "HLAreportDirectedInteractionPublication"},
        [SUBSCRIBED] = {"HLAreportObjectClassSubscription", "HLAreportInteractionSubscription",
                        "HLAreportDirectedInteractionSubscription"}};
    report_series(lp, (struct series){names[declaration][0], declaration}, report_attributes);
    report_interactions(lp, names[declaration][1], declaration);
    report_series(lp, (struct series){names[declaration][2], declaration}, report_directed);
}
