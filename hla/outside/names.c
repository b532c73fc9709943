/* Who sits in a seat: joining with a name, being the same at a restore, and creating with a type of time. */
#include "engine/outside/layer.h"
#include "hla/lifecycle/lifecycle.h"
#include "hla/lifecycle/modules.h"
#include "hla/outside/outside.h"
#include "hla/saving/saving.h"

#define NAMING_FORMAT "(u^ay)"

bool outside_is_seat(const hla_federation *federation, hla_federate federate)
{
    const struct federate_set *set = federation->outside ? federation->outside->set : NULL;
    return set && federate - federate_handle(set->first) < set->count;
}

const char *outside_name(const hla_federation *federation, fw_id id)
{
    const struct outside_federates *outside = federation->outside;
    return outside_is_seat(federation, federate_handle(id)) ? outside->seats[id - outside->set->first].name : NULL;
}

hla_federate outside_handle(const hla_federation *federation, const char *name)
{
    return federation->outside ? GPOINTER_TO_UINT(g_hash_table_lookup(federation->outside->handles, name)) : 0;
}

static struct seat *seat_with(const struct outside_federates *outside, hla_federate federate)
{
    return &outside->seats[federate - federate_handle(outside->set->first)];
}

static void drop_name(struct outside_federates *outside, hla_federate federate)
{
    struct seat *seat = seat_with(outside, federate);
    if (seat->name)
        g_hash_table_remove(outside->handles, seat->name);
    g_clear_pointer(&seat->name, g_free);
}

/* A name outlasts its federate's resigning, until the seat or the name is taken again. The empty one is none. */
void outside_act_name(hla_federation *federation, GVariant *details)
{
    hla_federate federate;
    g_autofree char *name = NULL;
    g_variant_get(details, NAMING_FORMAT, &federate, &name);
    drop_name(federation->outside, federate);
    if (outside_handle(federation, name))
        drop_name(federation->outside, outside_handle(federation, name));
    if (!*name)
        return;
    g_hash_table_insert(federation->outside->handles, name, GUINT_TO_POINTER(federate));
    seat_with(federation->outside, federate)->name = g_steal_pointer(&name);
}

static void give_name(fw_lp *lp, const char *name)
{
    if (g_strcmp0(outside_name(federation_of(lp), lp->id), name) == 0)
        return;
    layer_exclusive(lp);
    everywhere_act(lp, ACT_NAME, g_variant_new(NAMING_FORMAT, federate_handle(lp->id), name ? name : ""));
}

/* The names of a set are its own, with or without an index. */
static hla_status check_name(fw_lp *lp, const char *name)
{
    enum { LONGEST_NAME = 1024 };
    const hla_federation *federation = federation_of(lp);
    if (strlen(name) > LONGEST_NAME)
        return REFUSE(lp, HLA_RTI_INTERNAL_ERROR, "the federate's name is longer than the limit of 1024 bytes");
    hla_federate holder = outside_handle(federation, name);
    g_autofree char *stem = g_strndup(name, strcspn(name, "["));
    if ((holder && seat_with(federation->outside, holder)->is_joined) ||
        g_hash_table_contains(federation->sets_by_name, stem))
        return REFUSE(lp, HLA_FEDERATE_NAME_ALREADY_IN_USE, "another federate is named '%s'", name);
    return HLA_OK;
}

hla_status hla_join_federation_execution_with_name(fw_lp *lp, const char *name, const char *type,
                                                   const char *federation, const fom_source *modules, size_t count,
                                                   hla_federate *handle)
{
    name = name && *name ? name : NULL;
    if (hla_is_joined(lp)) /* for its refusal */
        return hla_join_federation_execution_with_modules(lp, type, federation, modules, count, handle);
    TRY(executions_find(lp, federation));
    if (name)
        TRY(check_name(lp, name));
    give_name(lp, name);
    hla_status status = hla_join_federation_execution_with_modules(lp, type, federation, modules, count, handle);
    if (status != HLA_OK)
        give_name(lp, NULL);
    return status;
}

void outside_match_save(fw_lp *lp)
{
    if (phase_of(lp) != PHASE_TOLD_TO_SAVE && phase_of(lp) != PHASE_RESTORING)
        return;
    g_autofree char *who = g_strdup_printf("'%s' of the type '%s', with %s time", federation_name_of(lp),
                                           membership_type(lp), lp->time_type == FW_INT64 ? "int64" : "float64");
    hla_bytes saved = member_state(lp);
    if (phase_of(lp) == PHASE_TOLD_TO_SAVE) {
        member_set_state(lp, (hla_bytes){who, strlen(who)});
    } else if (progress_of(lp)->has_begun && (saved.size != strlen(who) || memcmp(saved.data, who, saved.size) != 0)) {
        g_autofree char *cause =
            g_strdup_printf("the handle of %s, was that of %.*s; join as at the save, in the same order", who,
                            (int)saved.size, saved.size ? (const char *)saved.data : "");
        outcome_give_up(lp, HLA_RTI_UNABLE_TO_SAVE, HLA_RTI_UNABLE_TO_RESTORE, cause);
    }
}

/* No plug-in is there to have kept a name from an earlier federation's FOM. */
static void drop_earlier_stages(hla_federation *federation)
{
    GPtrArray *stages = federation->stages;
    guint kept = 1 + (federation->stage != stages->pdata[0]);
    g_ptr_array_remove_range(stages, 1, stages->len - kept);
}

hla_status hla_create_federation_execution_with_time(fw_lp *lp, const char *federation, const fom_source *modules,
                                                     size_t count, const fom_source *mim, fw_time_type time_type)
{
    if (time_type != lp->time_type && !federation_of(lp)->outside->is_vacancy && !federation_of(lp)->exists)
        return REFUSE(lp, HLA_COULD_NOT_CREATE_LOGICAL_TIME_FACTORY, "the run's federates use the other type of time");
    TRY(mim ? hla_create_federation_execution_with_mim(lp, federation, modules, count, *mim)
            : hla_create_federation_execution(lp, federation, modules, count));
    if (federation_of(lp)->outside->is_vacancy) {
        layer_change_time_type(lp, time_type);
        drop_earlier_stages(federation_of(lp));
    }
    return HLA_OK;
}
