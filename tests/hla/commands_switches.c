/* The commands for switches. A query answers `on` or `off`. */
#include "tests/hla/commands_table.h"

#define FIXED(name) hla_get_##name##_switch
#define SETTABLE(name) FIXED(name), hla_set_##name##_switch
#define ADVISORY(name) \
    SETTABLE(name##_advisory), hla_enable_##name##_advisory_switch, hla_disable_##name##_advisory_switch

static const struct switch_services {
    const char *name;
    hla_status (*get)(fw_lp *lp, bool *is_on);
    hla_status (*set)(fw_lp *lp, bool is_on);
    hla_status (*enable)(fw_lp *lp);
    hla_status (*disable)(fw_lp *lp);
} switches[] = {
    {"autoprovide", FIXED(auto_provide)},
    {"classes", ADVISORY(object_class_relevance)},
    {"interactions", ADVISORY(interaction_relevance)},
    {"attributes", ADVISORY(attribute_relevance)},
    {"scope", ADVISORY(attribute_scope)},
    {"convey", SETTABLE(convey_region_designator_sets)},
    {"services", SETTABLE(service_reporting)},
    {"exceptions", SETTABLE(exception_reporting)},
    {"file", SETTABLE(send_service_reports_to_file)},
    {"delay", FIXED(delay_subscription_evaluation)},
    {"known", FIXED(advisories_use_known_class)},
    {"relaxed", FIXED(allow_relaxed_ddm)},
    {"grants", FIXED(non_regulated_grant)},
};

static hla_status use_switch(struct call *call)
{
    const struct line *line = call->line;
    const struct switch_services *services = switches;
    while (line->subject && !is(line->subject, services->name))
        services++;
    if (is(line->verb, "enable") || is(line->verb, "disable"))
        return (is(line->verb, "enable") ? services->enable : services->disable)(call->lp);
    if (line->class)
        return services->set(call->lp, is(line->class, "On"));
    bool is_on = false;
    hla_status status = services->get(call->lp, &is_on);
    line_append(call->answer, "%s", is_on ? "on" : "off");
    return status;
}

const struct command switch_commands[] = {
    {"switch", use_switch}, {"enable", use_switch}, {"disable", use_switch}, {"autoprovide", use_switch}, {0}};
