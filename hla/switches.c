#include "hla/switches.h"

#include "hla/advisories/advisories.h"
#include "hla/management/management.h"

void switch_set(fw_lp *lp, enum hla_switch which, bool is_on)
{
    if (switch_is_on(lp, which) == is_on)
        return;
    bool followed_scope = scope_is_followed(lp);
    federate_of(lp)->switches ^= 1U << which;
    if (which == SWITCH_CLASS_RELEVANCE || which == SWITCH_INTERACTION_RELEVANCE)
        relevance_follow_switch(lp, which == SWITCH_CLASS_RELEVANCE ? FOM_OBJECT : FOM_INTERACTION);
    else if (which == SWITCH_ATTRIBUTE_RELEVANCE)
        needs_follow_switch(lp);
    else if (followed_scope != scope_is_followed(lp) || (which == SWITCH_SCOPE && is_on))
        scope_start_afresh(lp);
    management_follow_switches(lp);
}

static hla_status get(fw_lp *lp, enum hla_switch which, bool *is_on)
{
    TRY(check_joined(lp));
    *is_on = switch_is_on(lp, which);
    return HLA_OK;
}

static hla_status set(fw_lp *lp, enum hla_switch which, bool is_on)
{
    TRY(check_joined(lp));
    if (is_on)
        TRY(management_check_switch(lp, which));
    switch_set(lp, which, is_on);
    return HLA_OK;
}

static hla_status flip(fw_lp *lp, enum hla_switch which, bool is_on, hla_status already)
{
    TRY(check_joined(lp));
    return switch_is_on(lp, which) == is_on ? REFUSE(lp, already, "the switch is %s already", is_on ? "on" : "off")
                                            : set(lp, which, is_on);
}

#define READ_ONLY(name, which)                                 \
    hla_status hla_get_##name##_switch(fw_lp *lp, bool *is_on) \
    {                                                          \
        WATCH(hla_get_##name##_switch, is_on);                 \
        return get(lp, which, is_on);                          \
    }

#define SETTABLE(name, which)                                 \
    READ_ONLY(name, which)                                    \
    hla_status hla_set_##name##_switch(fw_lp *lp, bool is_on) \
    {                                                         \
        WATCH(hla_set_##name##_switch, is_on);                \
        return set(lp, which, is_on);                         \
    }

#define ADVISORY(name, which, exception)                          \
    SETTABLE(name, which)                                         \
    hla_status hla_enable_##name##_switch(fw_lp *lp)              \
    {                                                             \
        WATCH(hla_enable_##name##_switch);                        \
        return flip(lp, which, true, exception##_SWITCH_IS_ON);   \
    }                                                             \
    hla_status hla_disable_##name##_switch(fw_lp *lp)             \
    {                                                             \
        WATCH(hla_disable_##name##_switch);                       \
        return flip(lp, which, false, exception##_SWITCH_IS_OFF); \
    }

ADVISORY(object_class_relevance_advisory, SWITCH_CLASS_RELEVANCE, HLA_OBJECT_CLASS_RELEVANCE_ADVISORY)
ADVISORY(interaction_relevance_advisory, SWITCH_INTERACTION_RELEVANCE, HLA_INTERACTION_RELEVANCE_ADVISORY)
ADVISORY(attribute_relevance_advisory, SWITCH_ATTRIBUTE_RELEVANCE, HLA_ATTRIBUTE_RELEVANCE_ADVISORY)
ADVISORY(attribute_scope_advisory, SWITCH_SCOPE, HLA_ATTRIBUTE_SCOPE_ADVISORY)
SETTABLE(convey_region_designator_sets, SWITCH_CONVEY_REGIONS)
SETTABLE(service_reporting, SWITCH_SERVICE_REPORTING)
SETTABLE(exception_reporting, SWITCH_EXCEPTION_REPORTING)
SETTABLE(send_service_reports_to_file, SWITCH_REPORTS_TO_FILE)
READ_ONLY(auto_provide, SWITCH_AUTO_PROVIDE)
READ_ONLY(delay_subscription_evaluation, SWITCH_DELAY_EVALUATION)
READ_ONLY(advisories_use_known_class, SWITCH_USE_KNOWN_CLASS)
READ_ONLY(allow_relaxed_ddm, SWITCH_RELAXED_DDM)
READ_ONLY(non_regulated_grant, SWITCH_NON_REGULATED_GRANT)
