/* Finding federates among the sets of the set-up, and naming them. */
#include "hla/federate.h"
#include "hla/outside/outside.h"

size_t federation_size(const hla_federation *federation)
{
    const struct federate_set *last = federation->sets->pdata[federation->sets->len - 1];
    return (size_t)last->first + last->count;
}

static int compare_with_set(const void *id, const void *item)
{
    const struct federate_set *set = *(const struct federate_set *const *)item;
    return *(const fw_id *)id < set->first ? -1 : *(const fw_id *)id - set->first >= set->count;
}

const struct federate_set *federation_set_with(const hla_federation *federation, hla_federate federate)
{
    fw_id id = federate - 1;
    const struct federate_set **set =
        bsearch(&id, federation->sets->pdata, federation->sets->len, sizeof *set, compare_with_set);
    return set ? *set : NULL;
}

void federation_write_name(GString *name, const struct federate_set *set, fw_id id)
{
    const char *chosen = outside_name(set->federation, id);
    g_string_append(name, chosen ? chosen : set->name);
    if (!chosen && set->count > 1)
        g_string_append_printf(name, "[%u]", id - set->first);
}

const char *federation_name_of(const fw_lp *lp)
{
    GString *name = g_string_truncate(federation_of(lp)->asked_name, 0);
    federation_write_name(name, layer_context(lp), lp->id);
    return name->str;
}

uint32_t federation_homes_in(const struct federate_set *set)
{
    return set->type.is_observer || outside_is_seat(set->federation, federate_handle(set->first)) ? 0 : set->count;
}

hla_federate federation_home_of(const hla_federation *federation, const char *text)
{
    const struct federate_set *const *set = (const struct federate_set *const *)federation->sets->pdata;
    uint32_t total = 0;
    for (guint i = 0; i < federation->sets->len; i++)
        total += federation_homes_in(set[i]);
    uint32_t index = g_str_hash(text) % MAX(total, 1);
    for (; total && index >= federation_homes_in(*set); set++)
        index -= federation_homes_in(*set);
    return federate_handle((*set)->first + index);
}
