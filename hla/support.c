/* Names and handles, which can be had during a save or a restore too. */
#include "hla/books.h"
#include "hla/names/names.h"
#include "hla/objects.h"
#include "hla/outside/outside.h"

hla_status check_federate(fw_lp *lp, hla_federate federate)
{
    TRY(check_member(lp));
    return federation_set_with(federation_of(lp), federate)
               ? HLA_OK
               : REFUSE(lp, HLA_INVALID_FEDERATE_HANDLE, "no federate has the handle %u", federate);
}

hla_status hla_get_federate_name(fw_lp *lp, hla_federate federate, const char **name)
{
    WATCH(hla_get_federate_name, federate, name);
    TRY(check_federate(lp, federate));
    hla_federation *federation = federation_of(lp);
    const struct federate_set *set = federation_set_with(federation, federate);
    federation_write_name(g_string_truncate(federation->asked_name, 0), set, federate - 1);
    *name = federation->asked_name->str;
    return HLA_OK;
}

hla_status hla_get_federate_handle(fw_lp *lp, const char *name, hla_federate *federate)
{
    WATCH(hla_get_federate_handle, name, federate);
    TRY(check_member(lp));
    if (outside_handle(federation_of(lp), name)) {
        *federate = outside_handle(federation_of(lp), name);
        return HLA_OK;
    }
    size_t length = strcspn(name, "[");
    g_autofree char *set_name = g_strndup(name, length);
    const struct federate_set *set = g_hash_table_lookup(federation_of(lp)->sets_by_name, set_name);
    uint64_t index = name[length] ? g_ascii_strtoull(name + length + 1, NULL, 10) : 0;
    g_autoptr(GString) spelling = g_string_new(NULL);
    if (set && index < set->count)
        federation_write_name(spelling, set, set->first + (fw_id)index);
    if (!set || strcmp(spelling->str, name) != 0)
        return REFUSE(lp, HLA_NAME_NOT_FOUND, "no federate is named '%s'", name);
    *federate = federate_handle(set->first + (fw_id)index);
    return HLA_OK;
}

static hla_status get_class_handle(fw_lp *lp, fom_kind kind, const char *name, fom_handle *handle)
{
    TRY(check_member(lp));
    const fom_class *class = fom_find_class(federation_of(lp)->fom, kind, name);
    if (!class)
        return REFUSE(lp, HLA_NAME_NOT_FOUND, "the FOM has no %s '%s'", kind_words[kind].class_noun, name);
    *handle = class->handle;
    return HLA_OK;
}

hla_status support_find_class(fw_lp *lp, fom_kind kind, fom_handle handle, const fom_class **class)
{
    TRY(check_member(lp));
    *class = class_at(lp, kind, handle);
    return *class ? HLA_OK : REFUSE_CLASS(lp, kind, handle, kind_words[kind].invalid_class_handle);
}

hla_status support_find_member(fw_lp *lp, const fom_class *class, fom_handle handle, const fom_member **member)
{
    hla_status status = find_member(lp, class->kind, class, handle, member);
    return *member ? status : refusal(kind_words[class->kind].invalid_member_handle);
}

static hla_status get_class_name(fw_lp *lp, fom_kind kind, fom_handle handle, const char **name)
{
    const fom_class *class;
    TRY(support_find_class(lp, kind, handle, &class));
    *name = class->path;
    return HLA_OK;
}

static hla_status get_member_handle(fw_lp *lp, fom_kind kind, fom_handle owner, const char *name, fom_handle *handle)
{
    const fom_class *class;
    TRY(support_find_class(lp, kind, owner, &class));
    const fom_member *member = fom_find_member(class, name);
    if (!member)
        return REFUSE(lp, HLA_NAME_NOT_FOUND, "%s has no %s '%s'", class->path, kind_words[kind].member_noun, name);
    *handle = member->handle;
    return HLA_OK;
}

static hla_status get_member_name(fw_lp *lp, fom_kind kind, fom_handle owner, fom_handle handle, const char **name)
{
    const fom_class *class;
    const fom_member *member;
    TRY(support_find_class(lp, kind, owner, &class));
    TRY(support_find_member(lp, class, handle, &member));
    *name = member->name;
    return HLA_OK;
}

hla_status hla_get_object_class_handle(fw_lp *lp, const char *name, hla_object_class *object_class)
{
    WATCH(hla_get_object_class_handle, name, object_class);
    return get_class_handle(lp, FOM_OBJECT, name, object_class);
}

hla_status hla_get_object_class_name(fw_lp *lp, hla_object_class object_class, const char **name)
{
    WATCH(hla_get_object_class_name, object_class, name);
    return get_class_name(lp, FOM_OBJECT, object_class, name);
}

hla_status hla_get_attribute_handle(fw_lp *lp, hla_object_class object_class, const char *name,
                                    hla_attribute *attribute)
{
    WATCH(hla_get_attribute_handle, object_class, name, attribute);
    return get_member_handle(lp, FOM_OBJECT, object_class, name, attribute);
}

hla_status hla_get_attribute_name(fw_lp *lp, hla_object_class object_class, hla_attribute attribute, const char **name)
{
    WATCH(hla_get_attribute_name, object_class, attribute, name);
    return get_member_name(lp, FOM_OBJECT, object_class, attribute, name);
}

hla_status hla_get_interaction_class_handle(fw_lp *lp, const char *name, hla_interaction_class *interaction_class)
{
    WATCH(hla_get_interaction_class_handle, name, interaction_class);
    return get_class_handle(lp, FOM_INTERACTION, name, interaction_class);
}

hla_status hla_get_interaction_class_name(fw_lp *lp, hla_interaction_class interaction_class, const char **name)
{
    WATCH(hla_get_interaction_class_name, interaction_class, name);
    return get_class_name(lp, FOM_INTERACTION, interaction_class, name);
}

hla_status hla_get_parameter_handle(fw_lp *lp, hla_interaction_class interaction_class, const char *name,
                                    hla_parameter *parameter)
{
    WATCH(hla_get_parameter_handle, interaction_class, name, parameter);
    return get_member_handle(lp, FOM_INTERACTION, interaction_class, name, parameter);
}

hla_status hla_get_parameter_name(fw_lp *lp, hla_interaction_class interaction_class, hla_parameter parameter,
                                  const char **name)
{
    WATCH(hla_get_parameter_name, interaction_class, parameter, name);
    return get_member_name(lp, FOM_INTERACTION, interaction_class, parameter, name);
}

hla_status support_find_instance(fw_lp *lp, hla_instance instance, const fom_class **class)
{
    TRY(check_member(lp));
    *class = known_class(lp, instance);
    return *class ? HLA_OK : REFUSE_INSTANCE(lp, instance);
}

hla_status hla_get_known_object_class_handle(fw_lp *lp, hla_instance instance, hla_object_class *object_class)
{
    WATCH(hla_get_known_object_class_handle, instance, object_class);
    const fom_class *class;
    TRY(support_find_instance(lp, instance, &class));
    *object_class = class->handle;
    return HLA_OK;
}

hla_status hla_get_object_instance_handle(fw_lp *lp, const char *name, hla_instance *instance)
{
    WATCH(hla_get_object_instance_handle, name, instance);
    TRY(check_member(lp));
    hla_instance given = instance_named(name), named = given ? given : names_known(lp, name);
    if (!known_class(lp, named) || (given && names_chosen(lp, given).size))
        return REFUSE(lp, HLA_OBJECT_INSTANCE_NOT_KNOWN, "the federate knows no instance named '%s'", name);
    *instance = named;
    return HLA_OK;
}

hla_status hla_get_object_instance_name(fw_lp *lp, hla_instance instance, const char **name)
{
    WATCH(hla_get_object_instance_name, instance, name);
    const fom_class *class;
    TRY(support_find_instance(lp, instance, &class));
    const char *chosen = names_chosen(lp, instance).data;
    struct instance_name given = instance_name(instance);
    *name = g_string_assign(federation_of(lp)->asked_name, chosen ? chosen : given.text)->str;
    return HLA_OK;
}
