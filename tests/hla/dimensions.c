/* The names of dimensions, orders and transportations; normalized handles; and the routing spaces of HLA 1.3. */
#include "tests/hla/script.h"

#include <glib.h>

static void look_up_names(fw_lp *lp, const char *callback)
{
    (void)callback;
    fom_handle handle;
    hla_order order;
    uint64_t bound;
    const char *name;
    ASSERT_STATUS(hla_get_dimension_handle(lp, "y", &handle), "OK");
    ASSERT_STATUS(hla_get_dimension_name(lp, handle, &name), "OK");
    ASSERT_TEXT(name, "y");
    ASSERT_STATUS(hla_get_dimension_upper_bound(lp, handle, &bound), "OK");
    CU_ASSERT_EQUAL(bound, 10);
    ASSERT_STATUS(hla_get_dimension_handle(lp, "Y", &handle), "NameNotFound");
    ASSERT_STATUS(hla_get_dimension_name(lp, 0, &name), "InvalidDimensionHandle");
    ASSERT_STATUS(hla_get_dimension_upper_bound(lp, NO_SUCH_HANDLE, &bound), "InvalidDimensionHandle");

    for (hla_order each = HLA_RECEIVE; each <= HLA_TIMESTAMP; each++) {
        ASSERT_STATUS(hla_get_order_name(lp, each, &name), "OK");
        ASSERT_TEXT(name, each == HLA_RECEIVE ? "Receive" : "TimeStamp");
        CU_ASSERT(hla_get_order_type(lp, name, &order) == HLA_OK && order == each);
    }
    ASSERT_STATUS(hla_get_order_type(lp, "Random", &order), "InvalidOrderName");
    ASSERT_STATUS(hla_get_order_name(lp, HLA_TIMESTAMP + 1, &name), "InvalidOrderType");

    static const char *const transportations[] = {NULL, "HLAreliable", "HLAbestEffort", "Pigeon"};
    for (hla_transportation each = FOM_RELIABLE; each < G_N_ELEMENTS(transportations); each++) {
        ASSERT_STATUS(hla_get_transportation_type_name(lp, each, &name), "OK");
        ASSERT_TEXT(name, transportations[each]);
        CU_ASSERT(hla_get_transportation_type_handle(lp, name, &handle) == HLA_OK && handle == each);
    }
    ASSERT_STATUS(hla_get_transportation_type_handle(lp, "Owl", &handle), "InvalidTransportationName");
    ASSERT_STATUS(hla_get_transportation_type_name(lp, 0, &name), "InvalidTransportationType");
}

TEST(dimensions_orders_and_transportations_have_names)
{
    script_run_directly(look_up_names);
}

static void normalize(fw_lp *lp, const char *callback)
{
    if (!is(callback, "start"))
        return;
    uint64_t point, other;
    for (hla_federate federate = 1; federate <= 2; federate++)
        CU_ASSERT(hla_normalize_federate_handle(lp, federate, &point) == HLA_OK && point == federate - 1);
    for (hla_service_group group = HLA_FEDERATION_MANAGEMENT; group <= HLA_SUPPORT_SERVICES; group++)
        CU_ASSERT(hla_normalize_service_group(lp, group, &point) == HLA_OK && point == group);
    for (fom_kind kind = FOM_OBJECT; kind <= FOM_INTERACTION; kind++)
        for (fom_handle class = 1; class <= fom_class_count(world_fom(), kind); class ++) {
            ASSERT_STATUS((kind == FOM_OBJECT ? hla_normalize_object_class_handle
                                              : hla_normalize_interaction_class_handle)(lp, class, &point),
                          "OK");
            CU_ASSERT_EQUAL(point, class - 1);
        }
    hla_instance first, second;
    HLA_CHECK(lp, hla_publish_object_class_attributes(lp, world_class("Top")->handle, &world_member("a")->handle, 1));
    HLA_CHECK(lp, hla_register_object_instance(lp, world_class("Top")->handle, &first));
    HLA_CHECK(lp, hla_register_object_instance(lp, world_class("Top")->handle, &second));
    ASSERT_STATUS(hla_normalize_object_instance_handle(lp, first, &point), "OK");
    ASSERT_STATUS(hla_normalize_object_instance_handle(lp, second, &other), "OK");
    CU_ASSERT(point != other && MAX(point, other) < INT64_MAX);

    ASSERT_STATUS(hla_normalize_federate_handle(lp, 0, &point), "InvalidFederateHandle");
    ASSERT_STATUS(hla_normalize_federate_handle(lp, 3, &point), "InvalidFederateHandle");
    ASSERT_STATUS(hla_normalize_service_group(lp, HLA_SUPPORT_SERVICES + 1, &point), "InvalidServiceGroup");
    ASSERT_STATUS(hla_normalize_object_class_handle(lp, 0, &point), "InvalidObjectClassHandle");
    ASSERT_STATUS(hla_normalize_interaction_class_handle(lp, NO_SUCH_HANDLE, &point), "InvalidInteractionClassHandle");
    ASSERT_STATUS(hla_normalize_object_instance_handle(lp, 0, &point), "InvalidObjectInstanceHandle");
}

TEST(handles_are_normalized_to_different_points)
{
    script_run_directly(normalize);
}

/* Each ship has a stretch of the sea, which overlaps those of its neighbours, and hails with it. Those who hear it
 * try the region, whose handle is in the tag. */
enum { SHIPS = 4 };

static void set_sail(fw_lp *lp)
{
    const uint64_t stretch = INT64_MAX / (SHIPS + 1);
    hla_interaction_class hail;
    hla_dimension x, dimensions[HLA_MAX_DIMENSIONS];
    size_t count;
    hla_region region;
    HLA_CHECK(lp, hla_join_federation_execution(lp, NULL, NULL));
    HLA_CHECK(lp, hla_get_interaction_class_handle(lp, "Hail", &hail));
    HLA_CHECK(lp, hla_get_dimension_handle(lp, "Sea.X", &x));
    HLA_CHECK(lp, hla_get_available_dimensions_for_interaction_class(lp, hail, dimensions, &count));
    HLA_CHECK(lp, hla_create_region(lp, dimensions, count, &region));
    for (size_t i = 0; i < count; i++)
        HLA_CHECK(lp, hla_set_range_bounds(lp, region, dimensions[i], (hla_range){0, INT64_MAX}));
    HLA_CHECK(lp, hla_set_range_bounds(lp, region, x, (hla_range){lp->id * stretch, (lp->id + 1) * stretch + 1}));
    HLA_CHECK(lp, hla_commit_region_modifications(lp, &region, 1));
    HLA_CHECK(lp, hla_publish_interaction_class(lp, hail));
    HLA_CHECK(lp, hla_subscribe_interaction_class_with_regions(lp, hail, &region, 1, true));
    HLA_CHECK(lp, hla_send_interaction_with_regions(lp, hail, NULL, 0, &region, 1, (hla_bytes){&region, sizeof region},
                                                    NULL, NULL));
}

static void hear_hail(fw_lp *lp, hla_interaction_class hail, const hla_message *message)
{
    hla_region foreign;
    memcpy(&foreign, message->tag.data, sizeof foreign);
    hla_status answers[] = {hla_delete_region(lp, foreign), hla_commit_region_modifications(lp, &foreign, 1),
                            hla_subscribe_interaction_class_with_regions(lp, hail, &foreign, 1, true)};
    for (size_t i = 0; i < G_N_ELEMENTS(answers); i++)
        if (answers[i] != HLA_REGION_NOT_CREATED_BY_THIS_FEDERATE)
            fw_fail(lp, "another's region gave %s", hla_status_name(answers[i]));
    fw_print(lp, "%c%c ", world_letter(message->producer), world_letter(lp->id + 1));
}

static void launch(fw_setup *run, const void *path)
{
    hla_add_federates(hla_create_federation_from_files(run, "fleet", &(const char *){path}, 1),
                      &(hla_federate_type){.name = "ship", .start = set_sail, .receive_interaction = hear_hail}, "ship",
                      SHIPS, NULL);
}

TEST(a_routing_space_works_as_dimensions_and_only_its_creator_may_use_a_region)
{
    struct trial trial = {&(fw_model){.name = "fleet", .setup = launch, .end = "1"},
                          FEDWARP_SOURCE "/tests/fom/data/fleet.fed"};
    struct outcome outcome = trial_run_everywhere(trial, 6, NULL);
    ASSERT_TEXT(outcome.report->reason ?: "", "");
    ASSERT_TEXT(outcome.output, "AB BA BC CB CD DC ");
    outcome_free(&outcome);
}
