/* Ownership management. Part of <fedwarp/hla.h>.
 *
 * One bad attribute fails the whole call. A federate ceases to own an attribute in the call that divests it, and owns
 * one from its attribute_ownership_acquisition_notification on. Tags are copied. */
#ifndef FEDWARP_HLA_OWNERSHIP_H
#define FEDWARP_HLA_OWNERSHIP_H

#include <fedwarp/hla_status.h>
#include <fedwarp/hla_types.h>

/* ---- For the owner ---- */

FW_API hla_status hla_unconditional_attribute_ownership_divestiture(fw_lp *lp, hla_instance instance,
                                                                    const hla_attribute *attributes, size_t count);

/* The tag goes with the offers. The federate stays the owner until it confirms. */
FW_API hla_status hla_negotiated_attribute_ownership_divestiture(fw_lp *lp, hla_instance instance,
                                                                 const hla_attribute *attributes, size_t count,
                                                                 hla_bytes tag);
FW_API hla_status hla_cancel_negotiated_attribute_ownership_divestiture(fw_lp *lp, hla_instance instance,
                                                                        const hla_attribute *attributes, size_t count);

/* Answers request_divestiture_confirmation. The tag goes to the new owner. */
FW_API hla_status hla_confirm_divestiture(fw_lp *lp, hla_instance instance, const hla_attribute *attributes,
                                          size_t count, hla_bytes tag);

/* These two answer request_attribute_ownership_release. `divested` has room for `count` handles, and is another array
 * than `attributes`. It and `divested_count` may be NULL. */
FW_API hla_status hla_attribute_ownership_divestiture_if_wanted(fw_lp *lp, hla_instance instance,
                                                                const hla_attribute *attributes, size_t count,
                                                                hla_attribute *divested, size_t *divested_count);
FW_API hla_status hla_attribute_ownership_release_denied(fw_lp *lp, hla_instance instance,
                                                         const hla_attribute *attributes, size_t count);

/* ---- For an acquirer, which must publish the attributes at the class that it knows the instance as ---- */

/* The tag goes to the owner. The request stays open until it is met, denied or cancelled. */
FW_API hla_status hla_attribute_ownership_acquisition(fw_lp *lp, hla_instance instance, const hla_attribute *attributes,
                                                      size_t count, hla_bytes tag);
FW_API hla_status hla_cancel_attribute_ownership_acquisition(fw_lp *lp, hla_instance instance,
                                                             const hla_attribute *attributes, size_t count);

/* Takes what is unowned or on offer. It cannot be cancelled. */
FW_API hla_status hla_attribute_ownership_acquisition_if_available(fw_lp *lp, hla_instance instance,
                                                                   const hla_attribute *attributes, size_t count);

/* ---- For any federate that knows the instance ---- */

/* Answered by inform_attribute_ownership for each owner, and by attribute_is_not_owned for the rest. */
FW_API hla_status hla_query_attribute_ownership(fw_lp *lp, hla_instance instance, const hla_attribute *attributes,
                                                size_t count);
FW_API hla_status hla_is_attribute_owned_by_federate(fw_lp *lp, hla_instance instance, hla_attribute attribute,
                                                     bool *is_owned);

#endif
