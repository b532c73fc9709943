/* The support services for dimensions. */
#include "hla/objects.h"
#include "hla/regions/region.h"

hla_status find_dimension(fw_lp *lp, hla_dimension handle, const fom_dimension **dimension)
{
    TRY(check_member(lp));
    *dimension = fom_dimension_at(federation_of(lp)->fom, handle);
    return *dimension ? HLA_OK
                      : REFUSE(lp, HLA_INVALID_DIMENSION_HANDLE, "the FOM has no dimension with the handle %u", handle);
}

static dimension_set set_of(const struct space *space, fom_handles dimensions)
{
    dimension_set set = 0;
    for (uint32_t i = 0; i < dimensions.count; i++)
        for (uint32_t at = 0; at < space->count; at++)
            set |= (dimension_set)(space->dimensions[at] == dimensions.items[i]) << at;
    return set;
}

dimension_set dimensions_available(const struct space *space, const fom_class *class, const fom_member *attribute)
{
    return attribute ? set_of(space, class->dimensions) | set_of(space, attribute->dimensions) : UINT64_MAX;
}

hla_status hla_get_dimension_handle(fw_lp *lp, const char *name, hla_dimension *dimension)
{
    WATCH(hla_get_dimension_handle, name, dimension);
    TRY(check_member(lp));
    const fom_dimension *found = fom_find_dimension(federation_of(lp)->fom, name);
    if (!found)
        return REFUSE(lp, HLA_NAME_NOT_FOUND, "the FOM has no dimension '%s'", name);
    *dimension = found->handle;
    return HLA_OK;
}

hla_status hla_get_dimension_name(fw_lp *lp, hla_dimension dimension, const char **name)
{
    WATCH(hla_get_dimension_name, dimension, name);
    const fom_dimension *found;
    TRY(find_dimension(lp, dimension, &found));
    *name = found->name;
    return HLA_OK;
}

hla_status hla_get_dimension_upper_bound(fw_lp *lp, hla_dimension dimension, uint64_t *bound)
{
    WATCH(hla_get_dimension_upper_bound, dimension, bound);
    const fom_dimension *found;
    TRY(find_dimension(lp, dimension, &found));
    *bound = found->upper_bound;
    return HLA_OK;
}

static hla_status list_available(const fw_lp *lp, const fom_class *class, const fom_member *attribute,
                                 hla_dimension *dimensions, size_t *count)
{
    const struct space *space = space_of(lp, class);
    dimension_set available = dimensions_available(space, class, attribute);
    *count = 0;
    for (uint32_t i = 0; i < space->count; i++)
        if (available >> i & 1)
            dimensions[(*count)++] = space->dimensions[i];
    return HLA_OK;
}

hla_status hla_get_available_dimensions_for_class_attribute(fw_lp *lp, hla_object_class object_class,
                                                            hla_attribute attribute, hla_dimension *dimensions,
                                                            size_t *count)
{
    WATCH(hla_get_available_dimensions_for_class_attribute, object_class, attribute, dimensions, count);
    const fom_class *class;
    const fom_member *member;
    TRY(support_find_class(lp, FOM_OBJECT, object_class, &class));
    TRY(support_find_member(lp, class, attribute, &member));
    return list_available(lp, class, member, dimensions, count);
}

hla_status hla_get_available_dimensions_for_object_class(fw_lp *lp, hla_object_class object_class,
                                                         hla_dimension *dimensions, size_t *count)
{
    WATCH(hla_get_available_dimensions_for_object_class, object_class, dimensions, count);
    const fom_class *class;
    TRY(support_find_class(lp, FOM_OBJECT, object_class, &class));
    return list_available(lp, class, NULL, dimensions, count);
}

hla_status hla_get_available_dimensions_for_interaction_class(fw_lp *lp, hla_interaction_class interaction_class,
                                                              hla_dimension *dimensions, size_t *count)
{
    WATCH(hla_get_available_dimensions_for_interaction_class, interaction_class, dimensions, count);
    const fom_class *class;
    TRY(support_find_class(lp, FOM_INTERACTION, interaction_class, &class));
    return list_available(lp, class, NULL, dimensions, count);
}

hla_status hla_normalize_federate_handle(fw_lp *lp, hla_federate federate, uint64_t *point)
{
    WATCH(hla_normalize_federate_handle, federate, point);
    TRY(check_federate(lp, federate));
    *point = federate - 1;
    return HLA_OK;
}

hla_status hla_normalize_service_group(fw_lp *lp, hla_service_group group, uint64_t *point)
{
    WATCH(hla_normalize_service_group, group, point);
    TRY(check_member(lp));
    if ((unsigned)group > HLA_SUPPORT_SERVICES)
        return REFUSE(lp, HLA_INVALID_SERVICE_GROUP, "%d is not a service group", (int)group);
    *point = group;
    return HLA_OK;
}

static hla_status normalize_class(fw_lp *lp, fom_kind kind, fom_handle handle, uint64_t *point)
{
    TRY(support_find_class(lp, kind, handle, &(const fom_class *){NULL}));
    *point = handle - 1;
    return HLA_OK;
}

hla_status hla_normalize_object_class_handle(fw_lp *lp, hla_object_class object_class, uint64_t *point)
{
    WATCH(hla_normalize_object_class_handle, object_class, point);
    return normalize_class(lp, FOM_OBJECT, object_class, point);
}

hla_status hla_normalize_interaction_class_handle(fw_lp *lp, hla_interaction_class interaction_class, uint64_t *point)
{
    WATCH(hla_normalize_interaction_class_handle, interaction_class, point);
    return normalize_class(lp, FOM_INTERACTION, interaction_class, point);
}

hla_status hla_normalize_object_instance_handle(fw_lp *lp, hla_instance instance, uint64_t *point)
{
    WATCH(hla_normalize_object_instance_handle, instance, point);
    TRY(check_member(lp));
    bool has_registrar = federation_set_with(federation_of(lp), registrar_of(instance));
    if (!known_class(lp, instance) && (!has_registrar || !(uint32_t)instance))
        return REFUSE(lp, HLA_INVALID_OBJECT_INSTANCE_HANDLE, "no instance can be %s", instance_name(instance).text);
    *point = instance;
    return HLA_OK;
}
