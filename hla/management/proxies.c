/* The interactions below HLAadjust and HLAservice, which call a federate's services for it. */
#include "hla/management/orders.h"
#include "hla/objects.h"
#include "hla/switches.h"

#define HANDLE(order, field) ((fom_handle)(order)->fields[field])
#define HANDLES(order) (const fom_handle *)(order)->trailer, (order)->fields[TRAILER] / sizeof(fom_handle)

/* ---- Adjusting ---- */

static hla_status set_timing(fw_lp *lp, const struct order *order)
{
    federate_object_set_period(lp, (int32_t)order->fields[NUMBER]);
    return HLA_OK;
}

void proxies_yield(fw_lp *lp, hla_instance instance, hla_attribute attribute)
{
    const fom_member *member = fom_member_at(federation_of(lp)->fom, FOM_OBJECT, attribute);
    if (books_read(lp, ROW_OWNED, instance, member->index / WORD_BITS, HELD) & bit_of(member))
        hla_unconditional_attribute_ownership_divestiture(lp, instance, &attribute, 1);
}

/* The owner gives way a step later, when the claim is at the home, so that the attribute is never on offer. */
static hla_status modify_attribute_state(fw_lp *lp, const struct order *order)
{
    hla_instance instance = order->fields[INSTANCE];
    hla_attribute attribute = HANDLE(order, ATTRIBUTE);
    const fom_class *class;
    const fom_member *member;
    TRY(find_instance(lp, instance, &class));
    TRY(find_member(lp, FOM_OBJECT, class, attribute, &member));
    if (!registrar_of(instance))
        return REFUSE(lp, HLA_ATTRIBUTE_NOT_OWNED, "the RTI owns %s, and keeps it", member->name);
    if (!order->fields[FLAG]) {
        proxies_yield(lp, instance, attribute);
    } else if (!(books_read(lp, ROW_OWNED, instance, member->index / WORD_BITS, HELD) & bit_of(member))) {
        TRY(hla_attribute_ownership_acquisition(lp, instance, &attribute, 1, HLA_NO_TAG));
        memo_send(lp, federate_handle(lp->id), (struct memo){MEMO_SEIZURE, false, attribute, instance});
    }
    return HLA_OK;
}

static hla_status set_switches(fw_lp *lp, const struct order *order)
{
    if (order_has(order, FLAG))
        management_set_auto_provide(lp, order->fields[FLAG]);
    if (order->memo.is_for_federation)
        return HLA_OK;
    TRY(check_joined(lp));
    if (order->switches_on >> SWITCH_SERVICE_REPORTING & 1)
        TRY(management_check_switch(lp, SWITCH_SERVICE_REPORTING));
    if (order_has(order, ENUMERATOR))
        TRY(hla_set_automatic_resign_directive(lp, order->fields[ENUMERATOR]));
    for (enum hla_switch which = 0; which < SWITCHES; which++)
        if (order->switches_given >> which & 1)
            switch_set(lp, which, order->switches_on >> which & 1);
    federate_object_review(lp);
    return HLA_OK;
}

/* ---- Services that have a shape of their own ---- */

static hla_status resign(fw_lp *lp, const struct order *order)
{
    TRY(hla_resign_federation_execution(lp, order->fields[ENUMERATOR]));
    CALL_BACK(lp, federate_resigned, "another federate has sent HLAresignFederationExecution");
    return HLA_OK;
}

static hla_status achieve(fw_lp *lp, const struct order *order)
{
    return hla_synchronization_point_achieved(lp, order->trailer, true);
}

static hla_status subscribe_attributes(fw_lp *lp, const struct order *order)
{
    return hla_subscribe_object_class_attributes_with_rate(lp, HANDLE(order, OBJECT_CLASS), HANDLES(order),
                                                           order->fields[FLAG], NULL);
}

static hla_status subscribe_interaction(fw_lp *lp, const struct order *order)
{
    return (order->fields[FLAG] ? hla_subscribe_interaction_class
                                : hla_subscribe_interaction_class_passively)(lp, HANDLE(order, INTERACTION_CLASS));
}

static hla_status subscribe_directed(fw_lp *lp, const struct order *order)
{
    return hla_subscribe_object_class_directed_interactions(lp, HANDLE(order, OBJECT_CLASS), HANDLES(order), false);
}

static hla_status delete_instance(fw_lp *lp, const struct order *order)
{
    fw_time time = fw_integer((int64_t)order->fields[TIME]);
    return hla_delete_object_instance(lp, order->fields[INSTANCE], (hla_bytes){order->trailer, order->fields[TRAILER]},
                                      order_has(order, TIME) ? &time : NULL, NULL);
}

static hla_status delete_locally(fw_lp *lp, const struct order *order)
{
    return hla_local_delete_object_instance(lp, order->fields[INSTANCE]);
}

static hla_status divest(fw_lp *lp, const struct order *order)
{
    return hla_unconditional_attribute_ownership_divestiture(lp, order->fields[INSTANCE], HANDLES(order));
}

static hla_status change_attribute_transportation(fw_lp *lp, const struct order *order)
{
    return hla_request_attribute_transportation_type_change(lp, order->fields[INSTANCE], HANDLES(order),
                                                            HANDLE(order, TRANSPORTATION));
}

static hla_status change_interaction_transportation(fw_lp *lp, const struct order *order)
{
    return hla_request_interaction_transportation_type_change(lp, HANDLE(order, INTERACTION_CLASS),
                                                              HANDLE(order, TRANSPORTATION));
}

static hla_status change_attribute_order(fw_lp *lp, const struct order *order)
{
    return hla_change_attribute_order_type(lp, order->fields[INSTANCE], HANDLES(order), order->fields[ENUMERATOR]);
}

static hla_status change_interaction_order(fw_lp *lp, const struct order *order)
{
    return hla_change_interaction_order_type(lp, HANDLE(order, INTERACTION_CLASS), order->fields[ENUMERATOR]);
}

/* ---- The table ---- */

static const struct proxy {
    const char *name;
    hla_status (*general)(fw_lp *lp, const struct order *order);
    hla_status (*plain)(fw_lp *lp), (*if_false)(fw_lp *lp); /* the second is for an order whose flag is false */
    hla_status (*with_switch)(fw_lp *lp, bool is_on);
    hla_status (*with_time)(fw_lp *lp, fw_time time);
    hla_status (*with_interaction)(fw_lp *lp, hla_interaction_class interaction_class);
    hla_status (*with_list)(fw_lp *lp, hla_object_class object_class, const fom_handle *handles, size_t count);
} proxies[] = {
    {"HLAsetTiming", set_timing},
    {"HLAmodifyAttributeState", modify_attribute_state},
    {"HLAsetServiceReporting", .with_switch = hla_set_service_reporting_switch},
    {"HLAsetExceptionReporting", .with_switch = hla_set_exception_reporting_switch},
    {"HLAsetSwitches", set_switches},
    {"HLAresignFederationExecution", resign},
    {"HLAsynchronizationPointAchieved", achieve},
    {"HLAfederateSaveBegun", .plain = hla_federate_save_begun},
    {"HLAfederateSaveComplete", .plain = hla_federate_save_complete, hla_federate_save_not_complete},
    {"HLAfederateRestoreComplete", .plain = hla_federate_restore_complete, hla_federate_restore_not_complete},
    {"HLApublishObjectClassAttributes", .with_list = hla_publish_object_class_attributes},
    {"HLAunpublishObjectClassAttributes", .with_list = hla_unpublish_object_class_attributes},
    {"HLApublishInteractionClass", .with_interaction = hla_publish_interaction_class},
    {"HLAunpublishInteractionClass", .with_interaction = hla_unpublish_interaction_class},
    {"HLApublishObjectClassDirectedInteractions", .with_list = hla_publish_object_class_directed_interactions},
    {"HLAunpublishObjectClassDirectedInteractions", .with_list = hla_unpublish_object_class_directed_interactions},
    {"HLAsubscribeObjectClassAttributes", subscribe_attributes},
    {"HLAunsubscribeObjectClassAttributes", .with_list = hla_unsubscribe_object_class_attributes},
    {"HLAsubscribeInteractionClass", subscribe_interaction},
    {"HLAunsubscribeInteractionClass", .with_interaction = hla_unsubscribe_interaction_class},
    {"HLAsubscribeObjectClassDirectedInteractions", subscribe_directed},
    {"HLAunsubscribeObjectClassDirectedInteractions", .with_list = hla_unsubscribe_object_class_directed_interactions},
    {"HLAdeleteObjectInstance", delete_instance},
    {"HLAlocalDeleteObjectInstance", delete_locally},
    {"HLArequestAttributeTransportationTypeChange", change_attribute_transportation},
    {"HLArequestInteractionTransportationTypeChange", change_interaction_transportation},
    {"HLAunconditionalAttributeOwnershipDivestiture", divest},
    {"HLAenableTimeRegulation", .with_time = hla_enable_time_regulation},
    {"HLAdisableTimeRegulation", .plain = hla_disable_time_regulation},
    {"HLAenableTimeConstrained", .plain = hla_enable_time_constrained},
    {"HLAdisableTimeConstrained", .plain = hla_disable_time_constrained},
    {"HLAtimeAdvanceRequest", .with_time = hla_time_advance_request},
    {"HLAtimeAdvanceRequestAvailable", .with_time = hla_time_advance_request_available},
    {"HLAnextMessageRequest", .with_time = hla_next_message_request},
    {"HLAnextMessageRequestAvailable", .with_time = hla_next_message_request_available},
    {"HLAflushQueueRequest", .with_time = hla_flush_queue_request},
    {"HLAenableAsynchronousDelivery", .plain = hla_enable_asynchronous_delivery},
    {"HLAdisableAsynchronousDelivery", .plain = hla_disable_asynchronous_delivery},
    {"HLAmodifyLookahead", .with_time = hla_modify_lookahead},
    {"HLAchangeAttributeOrderType", change_attribute_order},
    {"HLAchangeInteractionOrderType", change_interaction_order},
};

static hla_status call(fw_lp *lp, const struct proxy *proxy, const struct order *order)
{
    if (proxy->general)
        return proxy->general(lp, order);
    if (proxy->plain)
        return (proxy->if_false && !order->fields[FLAG] ? proxy->if_false : proxy->plain)(lp);
    if (proxy->with_switch)
        return proxy->with_switch(lp, order->fields[FLAG]);
    if (proxy->with_time)
        return proxy->with_time(lp, fw_integer((int64_t)order->fields[TIME]));
    if (proxy->with_interaction)
        return proxy->with_interaction(lp, HANDLE(order, INTERACTION_CLASS));
    return proxy->with_list(lp, HANDLE(order, OBJECT_CLASS), HANDLES(order));
}

hla_status proxies_call(fw_lp *lp, const char *name, const struct order *order)
{
    for (size_t i = 0; i < G_N_ELEMENTS(proxies); i++)
        if (strcmp(proxies[i].name, name) == 0)
            return call(lp, &proxies[i], order);
    return HLA_OK;
}
