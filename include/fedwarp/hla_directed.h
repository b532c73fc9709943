/* Interactions that are directed at an object instance, as in 2025. Part of <fedwarp/hla.h>.
 *
 * The FOM says which interaction classes may be directed at an object class. What is declared for an object class holds
 * for the instances that the federate knows as that class or as a descendant. */
#ifndef FEDWARP_HLA_DIRECTED_H
#define FEDWARP_HLA_DIRECTED_H

#include <fedwarp/hla_status.h>
#include <fedwarp/hla_types.h>

FW_API hla_status hla_publish_object_class_directed_interactions(fw_lp *lp, hla_object_class object_class,
                                                                 const hla_interaction_class *classes, size_t count);

/* A federate that does not subscribe universally gets only those for instances of which it owns an attribute. */
FW_API hla_status hla_subscribe_object_class_directed_interactions(fw_lp *lp, hla_object_class object_class,
                                                                   const hla_interaction_class *classes, size_t count,
                                                                   bool universally);

/* NULL `classes` is all of them. */
FW_API hla_status hla_unpublish_object_class_directed_interactions(fw_lp *lp, hla_object_class object_class,
                                                                   const hla_interaction_class *classes, size_t count);
FW_API hla_status hla_unsubscribe_object_class_directed_interactions(fw_lp *lp, hla_object_class object_class,
                                                                     const hla_interaction_class *classes,
                                                                     size_t count);

/* As hla_send_interaction. The sender must know the instance. */
FW_API hla_status hla_send_directed_interaction(fw_lp *lp, hla_interaction_class interaction_class,
                                                hla_instance instance, const hla_value *values, size_t count,
                                                hla_bytes tag, const fw_time *time, hla_retraction *retraction);

#endif
