/* Service reports as lines of the output. */
#include "tests/hla/world.h"
#include "tests/support/cluster.h"
#include "tests/support/suite.h"

#include <glib.h>
#include <math.h>

static const hla_federate_type *type;

static void set_up(fw_setup *setup, const void *options)
{
    (void)options;
    world_choose(WITH_DIMENSIONS);
    hla_add_federates(hla_create_federation(setup, "world", (fom_source[]){world_module()}, 1), type, "a\"", 2, NULL);
}

static char *output_of(hla_federate_type chosen)
{
    static const fw_model model = {FW_ABI_VERSION, "reported", .setup = set_up, .end = "9"};
    type = &chosen;
    struct outcome outcome = trial_run_everywhere((struct trial){&model}, 3, NULL);
    char *output = g_strdup(outcome.report->reason ?: outcome.output);
    outcome_free(&outcome);
    return output;
}

/* The first federate is reported on, and the second is not. */
static bool join(fw_lp *lp)
{
    HLA_CHECK(lp, hla_join_federation_execution(lp, NULL, NULL));
    HLA_CHECK(lp, hla_set_send_service_reports_to_file_switch(lp, true));
    HLA_CHECK(lp, hla_set_service_reporting_switch(lp, lp->id == 0));
    return lp->id == 0;
}

static void call_with_each_kind_of_argument(fw_lp *lp)
{
    if (!join(lp))
        return;
    hla_dimension dimensions[HLA_MAX_DIMENSIONS];
    const char *name;
    const hla_attribute_regions pair = {(const hla_attribute[]){4, 5}, 2, (const hla_region[]){6}, 1};
    hla_get_federate_name(lp, 2, &name);
    fw_print(lp, "%s\n", name);
    hla_get_available_dimensions_for_object_class(lp, 1, dimensions, &(size_t){7});
    hla_update_attribute_values(lp, 9, &(hla_value){3, "\1\xff", 2}, 1, (hla_bytes){"", SIZE_MAX}, NULL, NULL);
    hla_associate_regions_for_updates(lp, 9, &pair, 1);
    hla_set_range_bounds(lp, 6, 1, (hla_range){2, 3});
    hla_reserve_object_instance_name(lp, "HLA\n\xff");
    hla_time_advance_request(lp, fw_real(INFINITY));
}

#define LINE(serial, service)                                                                                      \
    "{\"time\":0,\"event\":\"service\",\"federate\":\"a\\u0022[0]\",\"serial\":" #serial ",\"service\":\"" service \
    "\",\"supplied\":"

TEST(each_call_is_a_line_of_json_with_its_arguments_and_results)
{
    static const char *const parts[] = {
        LINE(0, "GetFederateName") "{\"federate\":2},\"returned\":{\"name\":\"a\\u0022[1]\"}}\na\"[1]\n",
        LINE(1, "GetAvailableDimensionsForObjectClass") "{\"object_class\":1},\"returned\":{\"dimensions\":[]}}\n",
        LINE(
            2,
            "UpdateAttributeValues") "{\"instance\":9,\"values\":[[3,\"01ff\"]],\"tag\":\"18446744073709551615 bytes\","
                                     "\"time\":null},\"exception\":\"ObjectInstanceNotKnown: the federate does not "
                                     "know",
        LINE(3, "AssociateRegionsForUpdates") "{\"instance\":9,\"pairs\":[[[4,5],[6]]]},\"exception\":",
        LINE(4, "SetRangeBounds") "{\"region\":6,\"dimension\":1,\"range\":[2,3]},\"exception\":\"InvalidRegion",
        LINE(5, "ReserveObjectInstanceName") "{\"name\":\"HLA\\u000a\xEF\xBF\xBD\"},\"exception\":\"IllegalName",
        LINE(6, "TimeAdvanceRequest") "{\"time\":\"inf\"},\"returned\":{}}\n",
    };
    g_autofree char *output = output_of((hla_federate_type){"caller", .start = call_with_each_kind_of_argument});
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        ASSERT_CONTAINS(output, parts[i]);
}

static void greet(fw_lp *lp)
{
    hla_interaction_class note = world_class("Note")->handle;
    if (join(lp)) {
        HLA_CHECK(lp, hla_subscribe_interaction_class(lp, note));
        return;
    }
    HLA_CHECK(lp, hla_publish_interaction_class(lp, note));
    HLA_CHECK(lp, hla_send_interaction(lp, note, NULL, 0, (hla_bytes){"a", 1}, &(fw_time){0.5}, NULL));
}

TEST(a_messages_callback_shows_how_it_came)
{
    g_autofree char *output = output_of((hla_federate_type){"greeter", .start = greet});
    ASSERT_CONTAINS(output, LINE(1, "ReceiveInteraction") "{\"interaction_class\":");
    ASSERT_CONTAINS(output,
                    ",\"parameters\":[],\"transportation\":1,\"regions\":[],\"tag\":\"61\",\"producer\":2,\"time\":0.5,"
                    "\"sent_order\":0,\"received_order\":0,\"retraction\":null},\"returned\":{}}\n");
}

static void poll_with_queries(fw_lp *lp)
{
    HLA_CHECK(lp, hla_join_federation_execution(lp, NULL, NULL));
    HLA_CHECK(lp, hla_set_service_reporting_switch(lp, true));
    HLA_CHECK(lp, hla_publish_interaction_class(lp, world_class("HLAmanager.HLAfederate")->handle));
    int turns = 0;
    for (; turns < 9 && hla_evoke_callback(lp, NULL) == HLA_OK; turns++)
        HLA_CHECK(lp, hla_query_logical_time(lp, &(fw_time){0}));
    fw_print(lp, "%d ", turns);
}

TEST(reporting_a_query_does_not_keep_a_main_loop_from_waiting)
{
    g_autofree char *output = output_of((hla_federate_type){"poller", .main_loop = poll_with_queries});
    ASSERT_TEXT(output, "1 1 ");
}

static bool wants_reports;

static void make_a_mistake(fw_lp *lp)
{
    HLA_CHECK(lp, hla_join_federation_execution(lp, NULL, NULL));
    HLA_CHECK(lp, hla_set_service_reporting_switch(lp, wants_reports));
    HLA_CHECK(lp, hla_set_exception_reporting_switch(lp, wants_reports));
    hla_disable_time_regulation(lp);
    HLA_CHECK(lp, hla_time_advance_request(lp, fw_real(1)));
}

/* The digest covers whatever is sent, even to nobody. */
TEST(the_switches_alone_send_nothing_while_nobody_has_shown_interest)
{
    static const fw_model model = {FW_ABI_VERSION, "unheard", .setup = set_up};
    static const hla_federate_type mistaken = {"mistaken", .start = make_a_mistake};
    type = &mistaken;
    struct outcome off = trial_run((struct trial){&model});
    wants_reports = true;
    struct outcome on = trial_run((struct trial){&model});
    CU_ASSERT(!outcome_difference(&off, &on) && on.report->total.committed_events == 2);
    outcome_free(&off);
    outcome_free(&on);
}
