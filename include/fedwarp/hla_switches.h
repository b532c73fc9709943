/* Switches. Part of <fedwarp/hla.h>. Each starts as the FOM has it, or else off, whenever a federate joins. */
#ifndef FEDWARP_HLA_SWITCHES_H
#define FEDWARP_HLA_SWITCHES_H

#include <fedwarp/hla_status.h>

/* The advisories. A federate that turns one on is told the state of things as if nothing had been relevant before. */
FW_API hla_status hla_get_object_class_relevance_advisory_switch(fw_lp *lp, bool *is_on);
FW_API hla_status hla_set_object_class_relevance_advisory_switch(fw_lp *lp, bool is_on);
FW_API hla_status hla_get_interaction_relevance_advisory_switch(fw_lp *lp, bool *is_on);
FW_API hla_status hla_set_interaction_relevance_advisory_switch(fw_lp *lp, bool is_on);
FW_API hla_status hla_get_attribute_relevance_advisory_switch(fw_lp *lp, bool *is_on);
FW_API hla_status hla_set_attribute_relevance_advisory_switch(fw_lp *lp, bool is_on);
FW_API hla_status hla_get_attribute_scope_advisory_switch(fw_lp *lp, bool *is_on);
FW_API hla_status hla_set_attribute_scope_advisory_switch(fw_lp *lp, bool is_on);

/* Their forms of 2010, which refuse to leave a switch as it is. */
FW_API hla_status hla_enable_object_class_relevance_advisory_switch(fw_lp *lp);
FW_API hla_status hla_disable_object_class_relevance_advisory_switch(fw_lp *lp);
FW_API hla_status hla_enable_interaction_relevance_advisory_switch(fw_lp *lp);
FW_API hla_status hla_disable_interaction_relevance_advisory_switch(fw_lp *lp);
FW_API hla_status hla_enable_attribute_relevance_advisory_switch(fw_lp *lp);
FW_API hla_status hla_disable_attribute_relevance_advisory_switch(fw_lp *lp);
FW_API hla_status hla_enable_attribute_scope_advisory_switch(fw_lp *lp);
FW_API hla_status hla_disable_attribute_scope_advisory_switch(fw_lp *lp);

/* Whether the federate's messages come with the regions that they were sent with. */
FW_API hla_status hla_get_convey_region_designator_sets_switch(fw_lp *lp, bool *is_on);
FW_API hla_status hla_set_convey_region_designator_sets_switch(fw_lp *lp, bool is_on);

/* For the management object model. */
FW_API hla_status hla_get_service_reporting_switch(fw_lp *lp, bool *is_on);
FW_API hla_status hla_set_service_reporting_switch(fw_lp *lp, bool is_on);
FW_API hla_status hla_get_exception_reporting_switch(fw_lp *lp, bool *is_on);
FW_API hla_status hla_set_exception_reporting_switch(fw_lp *lp, bool is_on);
FW_API hla_status hla_get_send_service_reports_to_file_switch(fw_lp *lp, bool *is_on);
FW_API hla_status hla_set_send_service_reports_to_file_switch(fw_lp *lp, bool is_on);

/* The federation's. The last four change nothing: subscriptions are always evaluated at delivery, advisories follow the
 * known class, regions are matched exactly, and grants follow the present. */
FW_API hla_status hla_get_auto_provide_switch(fw_lp *lp, bool *is_on);
FW_API hla_status hla_get_delay_subscription_evaluation_switch(fw_lp *lp, bool *is_on);
FW_API hla_status hla_get_advisories_use_known_class_switch(fw_lp *lp, bool *is_on);
FW_API hla_status hla_get_allow_relaxed_ddm_switch(fw_lp *lp, bool *is_on);
FW_API hla_status hla_get_non_regulated_grant_switch(fw_lp *lp, bool *is_on);

#endif
