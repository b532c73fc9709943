#include "hla/management/service_names.h"

#include <glib.h>

/* C has a name for each form of a service. The first text of a pair stands for the second, wherever it is in a name. */
static const char *const forms[][2] = {
    {"_passively", ""},
    {"_with_rate", ""},
    {"_with_name", ""},
    {"_with_mim", ""},
    {"_with_modules", ""},
    {"_not_complete", "_complete"},
    {"_not_saved", "_saved"},
    {"_not_restored", "_restored"},
    {"request_class_", "request_"},
    {"execution_does_not_exist", "execution_members"},
    {"synchronization_point_registration_succeeded", "confirm_synchronization_point_registration"},
    {"synchronization_point_registration_failed", "confirm_synchronization_point_registration"},
    {"request_federation_restore_succeeded", "confirm_federation_restoration_request"},
    {"request_federation_restore_failed", "confirm_federation_restoration_request"},
    {"multiple_object_instance_name_", "multiple_object_instance_names_"},
    {"reservation_succeeded", "reserved"},
    {"reservation_failed", "reserved"},
    {"attribute_is_not_owned", "inform_attribute_ownership"},
    {"attribute_is_owned_by_rti", "inform_attribute_ownership"},
    {"galt", "GALT"},
    {"lits", "LITS"},
    {"ddm", "DDM"},
};

/* A name is in the first group that has a part of it. */
static const struct {
    hla_service_group group;
    const char *parts[10];
} groups[] = {
    {HLA_SUPPORT_SERVICES, {"get_", "set_", "_switch", "normalize", "callback"}},
    {HLA_DATA_DISTRIBUTION_MANAGEMENT, {"region"}},
    {HLA_OWNERSHIP_MANAGEMENT, {"own", "divestiture"}},
    {HLA_FEDERATION_MANAGEMENT, {"connect", "federat", "synchronization_point", "force_", "start_later"}},
    {HLA_DECLARATION_MANAGEMENT, {"publish", "subscribe", "registration_for", "turn_interactions"}},
    {HLA_TIME_MANAGEMENT,
     {"time", "next_message", "flush", "asynchronous", "GALT", "LITS", "lookahead", "retract", "order"}},
};

static hla_service_group group_of(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(groups); i++)
        for (const char *const *part = groups[i].parts; *part; part++)
            if (strstr(name, *part))
                return groups[i].group;
    return HLA_OBJECT_MANAGEMENT;
}

struct service_name service_name(const char *c_name)
{
    g_autoptr(GString) name = g_string_new(g_str_has_prefix(c_name, "hla_") ? c_name + strlen("hla_") : c_name);
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++)
        g_string_replace(name, forms[i][0], forms[i][1], 1);
    if (g_str_has_prefix(name->str, "un") && g_str_has_suffix(name->str, "_object_class"))
        g_string_append(name, "_attributes");

    struct service_name result = {.group = group_of(name->str)};
    size_t length = 0;
    for (const char *at = name->str; *at && length < sizeof result.text - 1; at++)
        if (*at != '_')
            result.text[length++] = (char)(at == name->str || at[-1] == '_' ? g_ascii_toupper(*at) : *at);
    return result;
}
