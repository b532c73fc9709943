#include "hla/som.h"

#include "hla/federate.h"

#include <fedwarp/fom_federation.h>

const fom_model *hla_load_som(hla_federation *federation, const fom_source *modules, size_t count)
{
    if (!federation)
        return NULL;
    if (count == 0)
        fw_setup_fail(federation->setup, "a SOM needs at least one module");
    fom_model *som = federation_load_modules(federation->setup, modules, count);
    if (!som)
        return NULL;
    fw_setup_keep(federation->setup, som, (void (*)(void *))fom_free);
    g_autofree char *error = NULL;
    if (fom_som_fits(som, federation->fom, &error))
        return som;
    fw_setup_fail(federation->setup, "the SOM does not fit the FOM: %s", error);
    return NULL;
}

const fom_model *hla_load_som_from_files(hla_federation *federation, const char *const *paths, size_t count)
{
    if (!federation)
        return NULL;
    g_autofree fom_source *modules = federation_read_modules(federation->setup, "the SOM", paths, count);
    return hla_load_som(federation, modules, count);
}

void hla_add_federates_with_som(hla_federation *federation, const hla_federate_type *type, const char *name,
                                int64_t count, const void *parameters, const fom_model *som)
{
    hla_add_federates(federation, type, name, count, parameters);
    struct federate_set *set = federation ? g_hash_table_lookup(federation->sets_by_name, name) : NULL;
    if (set)
        set->som = som;
}

static const fom_model *som_of(const fw_lp *lp)
{
    return ((const struct federate_set *)layer_context(lp))->som;
}

static hla_status check(fw_lp *lp, fom_right right, const fom_class *class, const fom_member *attribute)
{
    g_autofree char *error = NULL;
    return fom_som_allows(som_of(lp), right, class, attribute, &error)
               ? HLA_OK
               : REFUSE(lp, HLA_NOT_ALLOWED_BY_SOM, "%s", error);
}

hla_status som_check_attributes(fw_lp *lp, fom_right right, const fom_class *class, const hla_attribute *attributes,
                                size_t count)
{
    for (size_t i = 0; som_of(lp) && i < count; i++)
        TRY(check(lp, right, class, fom_member_at(federation_of(lp)->fom, FOM_OBJECT, attributes[i])));
    return HLA_OK;
}

hla_status som_check_interaction(fw_lp *lp, fom_right right, const fom_class *class)
{
    return som_of(lp) ? check(lp, right, class, NULL) : HLA_OK;
}
