/* The HLA services. A federate is an LP: it keeps what changes in `lp->state`, and may use
 * the memory, random numbers, output and results of <fedwarp/engine.h>. It is rolled back without its knowledge.
 *
 * A service that is refused returns the standard's exception and changes nothing. Callbacks never nest. */
#ifndef FEDWARP_HLA_H
#define FEDWARP_HLA_H

#include <fedwarp/hla_directed.h>
#include <fedwarp/hla_federation.h>
#include <fedwarp/hla_loop.h>
#include <fedwarp/hla_ownership.h>
#include <fedwarp/hla_regions.h>
#include <fedwarp/hla_status.h>
#include <fedwarp/hla_switches.h>
#include <fedwarp/hla_types.h>

/* ---- Federation management ---- */

/* An empty set is everyone, those who join while the point is open too. The outcome comes as a callback. */
FW_API hla_status hla_register_federation_synchronization_point(fw_lp *lp, const char *label, hla_bytes tag,
                                                                const hla_federate *set, size_t count);
FW_API hla_status hla_synchronization_point_achieved(fw_lp *lp, const char *label, bool successfully);

/* ---- Declaration management ---- */

FW_API hla_status hla_publish_object_class_attributes(fw_lp *lp, hla_object_class object_class,
                                                      const hla_attribute *attributes, size_t count);
FW_API hla_status hla_unpublish_object_class_attributes(fw_lp *lp, hla_object_class object_class,
                                                        const hla_attribute *attributes, size_t count);
FW_API hla_status hla_unpublish_object_class(fw_lp *lp, hla_object_class object_class);
FW_API hla_status hla_subscribe_object_class_attributes(fw_lp *lp, hla_object_class object_class,
                                                        const hla_attribute *attributes, size_t count);
/* A passive subscription gets the same data, and makes nothing relevant to the publishers. `update_rate` names a row of
 * the FOM's table, or is NULL for the default. The last call for an attribute decides both. */
FW_API hla_status hla_subscribe_object_class_attributes_passively(fw_lp *lp, hla_object_class object_class,
                                                                  const hla_attribute *attributes, size_t count);
FW_API hla_status hla_subscribe_object_class_attributes_with_rate(fw_lp *lp, hla_object_class object_class,
                                                                  const hla_attribute *attributes, size_t count,
                                                                  bool is_active, const char *update_rate);
FW_API hla_status hla_unsubscribe_object_class_attributes(fw_lp *lp, hla_object_class object_class,
                                                          const hla_attribute *attributes, size_t count);
FW_API hla_status hla_unsubscribe_object_class(fw_lp *lp, hla_object_class object_class);

FW_API hla_status hla_publish_interaction_class(fw_lp *lp, hla_interaction_class interaction_class);
FW_API hla_status hla_unpublish_interaction_class(fw_lp *lp, hla_interaction_class interaction_class);
FW_API hla_status hla_subscribe_interaction_class(fw_lp *lp, hla_interaction_class interaction_class);
FW_API hla_status hla_subscribe_interaction_class_passively(fw_lp *lp, hla_interaction_class interaction_class);
FW_API hla_status hla_unsubscribe_interaction_class(fw_lp *lp, hla_interaction_class interaction_class);

/* ---- Object management ----
 *
 * `time` is NULL for no timestamp. `retraction` may be NULL; its `federate` becomes 0 if nothing was sent in timestamp
 * order. Values and tags are copied. */

FW_API hla_status hla_register_object_instance(fw_lp *lp, hla_object_class object_class, hla_instance *instance);
FW_API hla_status hla_update_attribute_values(fw_lp *lp, hla_instance instance, const hla_value *values, size_t count,
                                              hla_bytes tag, const fw_time *time, hla_retraction *retraction);
FW_API hla_status hla_send_interaction(fw_lp *lp, hla_interaction_class interaction_class, const hla_value *values,
                                       size_t count, hla_bytes tag, const fw_time *time, hla_retraction *retraction);
FW_API hla_status hla_delete_object_instance(fw_lp *lp, hla_instance instance, hla_bytes tag, const fw_time *time,
                                             hla_retraction *retraction);

/* The outcome of a reservation comes as a callback: for several names, one for those won and one for those lost. A NULL
 * name in a registration lets the RTI choose. */
FW_API hla_status hla_reserve_object_instance_name(fw_lp *lp, const char *name);
FW_API hla_status hla_reserve_multiple_object_instance_names(fw_lp *lp, const char *const *names, size_t count);
FW_API hla_status hla_release_object_instance_name(fw_lp *lp, const char *name);
FW_API hla_status hla_release_multiple_object_instance_names(fw_lp *lp, const char *const *names, size_t count);
FW_API hla_status hla_register_object_instance_with_name(fw_lp *lp, hla_object_class object_class, const char *name,
                                                         hla_instance *instance);

FW_API hla_status hla_local_delete_object_instance(fw_lp *lp, hla_instance instance);

/* The two forms of requestAttributeValueUpdate. The second is for all instances of the class and its descendants. */
FW_API hla_status hla_request_attribute_value_update(fw_lp *lp, hla_instance instance, const hla_attribute *attributes,
                                                     size_t count, hla_bytes tag);
FW_API hla_status hla_request_class_attribute_value_update(fw_lp *lp, hla_object_class object_class,
                                                           const hla_attribute *attributes, size_t count,
                                                           hla_bytes tag);

/* A change holds from its confirmation on, and for an attribute until the owner changes. A default is for the
 * attributes that the federate comes to own, of instances that it knows as that class. */
FW_API hla_status hla_request_attribute_transportation_type_change(fw_lp *lp, hla_instance instance,
                                                                   const hla_attribute *attributes, size_t count,
                                                                   hla_transportation transportation);
FW_API hla_status hla_change_default_attribute_transportation_type(fw_lp *lp, hla_object_class object_class,
                                                                   const hla_attribute *attributes, size_t count,
                                                                   hla_transportation transportation);
FW_API hla_status hla_request_interaction_transportation_type_change(fw_lp *lp, hla_interaction_class interaction_class,
                                                                     hla_transportation transportation);

/* The reports give what the attribute's owner, or that federate, uses; or else the FOM's. */
FW_API hla_status hla_query_attribute_transportation_type(fw_lp *lp, hla_instance instance, hla_attribute attribute);
FW_API hla_status hla_query_interaction_transportation_type(fw_lp *lp, hla_federate federate,
                                                            hla_interaction_class interaction_class);

/* ---- Time management ---- */

FW_API hla_status hla_enable_time_regulation(fw_lp *lp, fw_time lookahead);
FW_API hla_status hla_disable_time_regulation(fw_lp *lp);
FW_API hla_status hla_enable_time_constrained(fw_lp *lp);
FW_API hla_status hla_disable_time_constrained(fw_lp *lp);
FW_API hla_status hla_enable_asynchronous_delivery(fw_lp *lp);
FW_API hla_status hla_disable_asynchronous_delivery(fw_lp *lp);

/* No grant is given at or past the end of the run. */
FW_API hla_status hla_time_advance_request(fw_lp *lp, fw_time time);
FW_API hla_status hla_time_advance_request_available(fw_lp *lp, fw_time time);
FW_API hla_status hla_next_message_request(fw_lp *lp, fw_time time);
FW_API hla_status hla_next_message_request_available(fw_lp *lp, fw_time time);

/* Delivers messages ahead of their timestamps, so request_retraction may follow. flush_queue_grant ends it, or
 * time_advance_grant if the federate lacks that, at the earlier of `time` and the least timestamp delivered. */
FW_API hla_status hla_flush_queue_request(fw_lp *lp, fw_time time);

/* The federate's own time, which `lp->now`, the federation's, may be ahead of. */
FW_API hla_status hla_query_logical_time(fw_lp *lp, fw_time *time);

/* Safe bounds, which are always defined and may be below the standard's. No message will be sent in timestamp order
 * for a time before the first, and none will be delivered to this federate in that order before the second. */
FW_API hla_status hla_query_galt(fw_lp *lp, fw_time *time);
FW_API hla_status hla_query_lits(fw_lp *lp, fw_time *time);

FW_API hla_status hla_query_lookahead(fw_lp *lp, fw_time *lookahead);
FW_API hla_status hla_modify_lookahead(fw_lp *lp, fw_time lookahead);

FW_API hla_status hla_retract(fw_lp *lp, hla_retraction retraction);
FW_API hla_status hla_change_attribute_order_type(fw_lp *lp, hla_instance instance, const hla_attribute *attributes,
                                                  size_t count, hla_order order);
FW_API hla_status hla_change_default_attribute_order_type(fw_lp *lp, hla_object_class object_class,
                                                          const hla_attribute *attributes, size_t count,
                                                          hla_order order);
FW_API hla_status hla_change_interaction_order_type(fw_lp *lp, hla_interaction_class interaction_class,
                                                    hla_order order);

/* ---- Support ----
 *
 * The names of federates and instances last until the next such name is asked for; the others last for the run. */

FW_API hla_status hla_get_federate_handle(fw_lp *lp, const char *name, hla_federate *federate);
FW_API hla_status hla_get_federate_name(fw_lp *lp, hla_federate federate, const char **name);
FW_API hla_status hla_get_object_class_handle(fw_lp *lp, const char *name, hla_object_class *object_class);
FW_API hla_status hla_get_object_class_name(fw_lp *lp, hla_object_class object_class, const char **name);
FW_API hla_status hla_get_attribute_handle(fw_lp *lp, hla_object_class object_class, const char *name,
                                           hla_attribute *attribute);
FW_API hla_status hla_get_attribute_name(fw_lp *lp, hla_object_class object_class, hla_attribute attribute,
                                         const char **name);
FW_API hla_status hla_get_interaction_class_handle(fw_lp *lp, const char *name,
                                                   hla_interaction_class *interaction_class);
FW_API hla_status hla_get_interaction_class_name(fw_lp *lp, hla_interaction_class interaction_class, const char **name);
FW_API hla_status hla_get_parameter_handle(fw_lp *lp, hla_interaction_class interaction_class, const char *name,
                                           hla_parameter *parameter);
FW_API hla_status hla_get_parameter_name(fw_lp *lp, hla_interaction_class interaction_class, hla_parameter parameter,
                                         const char **name);
FW_API hla_status hla_get_known_object_class_handle(fw_lp *lp, hla_instance instance, hla_object_class *object_class);
FW_API hla_status hla_get_object_instance_handle(fw_lp *lp, const char *name, hla_instance *instance);
FW_API hla_status hla_get_object_instance_name(fw_lp *lp, hla_instance instance, const char **name);
FW_API hla_status hla_get_order_type(fw_lp *lp, const char *name, hla_order *order);
FW_API hla_status hla_get_order_name(fw_lp *lp, hla_order order, const char **name);
FW_API hla_status hla_get_transportation_type_handle(fw_lp *lp, const char *name, hla_transportation *transportation);
FW_API hla_status hla_get_transportation_type_name(fw_lp *lp, hla_transportation transportation, const char **name);

/* In updates for each unit of logical time. The default, "HLAdefault", is 0, which stands for no limit. The second
 * gives the rate that the federate subscribes at. */
FW_API hla_status hla_get_update_rate_value(fw_lp *lp, const char *update_rate, double *value);
FW_API hla_status hla_get_update_rate_value_for_attribute(fw_lp *lp, hla_instance instance, hla_attribute attribute,
                                                          double *value);

#endif
