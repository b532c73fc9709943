/* Data distribution management. Part of <fedwarp/hla.h>.
 *
 * Only a region's creator may use, change or delete it. One bad region or attribute fails the whole call. */
#ifndef FEDWARP_HLA_REGIONS_H
#define FEDWARP_HLA_REGIONS_H

#include <fedwarp/hla_status.h>
#include <fedwarp/hla_types.h>

/* The most that a region may have, and that may be available for one class. */
enum { HLA_MAX_DIMENSIONS = 64 };

/* From `lower` up to, but not including, `upper`. */
typedef struct hla_range {
    uint64_t lower, upper;
} hla_range;

/* Each of the attributes with each of the regions. */
typedef struct hla_attribute_regions {
    const hla_attribute *attributes;
    size_t attribute_count;
    const hla_region *regions;
    size_t region_count;
} hla_attribute_regions;

/* ---- Regions ---- */

FW_API hla_status hla_create_region(fw_lp *lp, const hla_dimension *dimensions, size_t count, hla_region *region);

/* A range takes effect when it is committed, for every use of the region. The query gives the last one set. */
FW_API hla_status hla_set_range_bounds(fw_lp *lp, hla_region region, hla_dimension dimension, hla_range range);
FW_API hla_status hla_get_range_bounds(fw_lp *lp, hla_region region, hla_dimension dimension, hla_range *range);
FW_API hla_status hla_commit_region_modifications(fw_lp *lp, const hla_region *regions, size_t count);
FW_API hla_status hla_delete_region(fw_lp *lp, hla_region region);

/* ---- Sending. A NULL `name` lets the RTI choose. ---- */

FW_API hla_status hla_register_object_instance_with_regions(fw_lp *lp, hla_object_class object_class,
                                                            const hla_attribute_regions *pairs, size_t count,
                                                            const char *name, hla_instance *instance);
FW_API hla_status hla_associate_regions_for_updates(fw_lp *lp, hla_instance instance,
                                                    const hla_attribute_regions *pairs, size_t count);
FW_API hla_status hla_unassociate_regions_for_updates(fw_lp *lp, hla_instance instance,
                                                      const hla_attribute_regions *pairs, size_t count);

/* With no region, nobody gets it. */
FW_API hla_status hla_send_interaction_with_regions(fw_lp *lp, hla_interaction_class interaction_class,
                                                    const hla_value *values, size_t count, const hla_region *regions,
                                                    size_t region_count, hla_bytes tag, const fw_time *time,
                                                    hla_retraction *retraction);

/* ---- Receiving. A NULL `update_rate` is the default. ---- */

FW_API hla_status hla_subscribe_object_class_attributes_with_regions(fw_lp *lp, hla_object_class object_class,
                                                                     const hla_attribute_regions *pairs, size_t count,
                                                                     bool is_active, const char *update_rate);
FW_API hla_status hla_unsubscribe_object_class_attributes_with_regions(fw_lp *lp, hla_object_class object_class,
                                                                       const hla_attribute_regions *pairs,
                                                                       size_t count);
FW_API hla_status hla_subscribe_interaction_class_with_regions(fw_lp *lp, hla_interaction_class interaction_class,
                                                               const hla_region *regions, size_t count, bool is_active);
FW_API hla_status hla_unsubscribe_interaction_class_with_regions(fw_lp *lp, hla_interaction_class interaction_class,
                                                                 const hla_region *regions, size_t count);

/* For the instances of the class and its descendants whose update regions overlap these. */
FW_API hla_status hla_request_attribute_value_update_with_regions(fw_lp *lp, hla_object_class object_class,
                                                                  const hla_attribute_regions *pairs, size_t count,
                                                                  hla_bytes tag);

/* ---- Dimensions. `dimensions` has room for HLA_MAX_DIMENSIONS, and gets them in the order of their handles. ---- */

FW_API hla_status hla_get_dimension_handle(fw_lp *lp, const char *name, hla_dimension *dimension);
FW_API hla_status hla_get_dimension_name(fw_lp *lp, hla_dimension dimension, const char **name);
FW_API hla_status hla_get_dimension_upper_bound(fw_lp *lp, hla_dimension dimension, uint64_t *bound);
FW_API hla_status hla_get_dimension_handle_set(fw_lp *lp, hla_region region, hla_dimension *dimensions, size_t *count);
FW_API hla_status hla_get_available_dimensions_for_class_attribute(fw_lp *lp, hla_object_class object_class,
                                                                   hla_attribute attribute, hla_dimension *dimensions,
                                                                   size_t *count);
FW_API hla_status hla_get_available_dimensions_for_object_class(fw_lp *lp, hla_object_class object_class,
                                                                hla_dimension *dimensions, size_t *count);
FW_API hla_status hla_get_available_dimensions_for_interaction_class(fw_lp *lp, hla_interaction_class interaction_class,
                                                                     hla_dimension *dimensions, size_t *count);

/* ---- A point on a dimension for each handle. Handles of one kind give different points, from 0 up. ---- */

typedef enum hla_service_group {
    HLA_FEDERATION_MANAGEMENT,
    HLA_DECLARATION_MANAGEMENT,
    HLA_OBJECT_MANAGEMENT,
    HLA_OWNERSHIP_MANAGEMENT,
    HLA_TIME_MANAGEMENT,
    HLA_DATA_DISTRIBUTION_MANAGEMENT,
    HLA_SUPPORT_SERVICES,
} hla_service_group;

FW_API hla_status hla_normalize_federate_handle(fw_lp *lp, hla_federate federate, uint64_t *point);
FW_API hla_status hla_normalize_service_group(fw_lp *lp, hla_service_group group, uint64_t *point);
FW_API hla_status hla_normalize_object_class_handle(fw_lp *lp, hla_object_class object_class, uint64_t *point);
FW_API hla_status hla_normalize_interaction_class_handle(fw_lp *lp, hla_interaction_class interaction_class,
                                                         uint64_t *point);
FW_API hla_status hla_normalize_object_instance_handle(fw_lp *lp, hla_instance instance, uint64_t *point);

#endif
