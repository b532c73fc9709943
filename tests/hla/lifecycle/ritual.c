/* Federates as the standard's tutorials write them: connect, create, join, work, resign, destroy and disconnect. */
#include "tests/hla/world.h"
#include "tests/support/cluster.h"
#include "tests/support/suite.h"

#include <glib.h>

struct plan {
    int64_t count;
    bool is_pinned;
    const fom_source *modules; /* the first is the federation's */
    size_t module_count;
    void (*main_loop)(fw_lp *lp);
    int turn; /* of the order of joining */
};

struct news {
    bool is_granted, is_announced, is_synchronized;
    size_t failed;
};

static void wait_for(fw_lp *lp, bool *flag)
{
    while (!*flag)
        HLA_CHECK(lp, hla_evoke_callback(lp, NULL));
    *flag = false;
}

static void granted(fw_lp *lp, fw_time time G_GNUC_UNUSED)
{
    ((struct news *)lp->state)->is_granted = true;
}

static void announced(fw_lp *lp, const char *label G_GNUC_UNUSED, hla_bytes tag G_GNUC_UNUSED)
{
    ((struct news *)lp->state)->is_announced = true;
}

static void synchronized(fw_lp *lp, const char *label G_GNUC_UNUSED, const hla_federate *failed G_GNUC_UNUSED,
                         size_t count)
{
    ((struct news *)lp->state)->failed = count;
    ((struct news *)lp->state)->is_synchronized = true;
}

static void reflect(fw_lp *lp, hla_instance instance, const hla_message *message)
{
    const char *name;
    hla_object_class class;
    HLA_CHECK(lp, hla_get_known_object_class_handle(lp, instance, &class));
    HLA_CHECK(lp, hla_get_attribute_name(lp, class, message->values->handle, &name));
    fw_print(lp, "%s=%.*s;", name, (int)message->values->size, (const char *)message->values->data);
}

static void advance(fw_lp *lp, double time)
{
    HLA_CHECK(lp, hla_time_advance_request(lp, fw_real(time)));
    wait_for(lp, &((struct news *)lp->state)->is_granted);
}

static void come(fw_lp *lp, size_t module_count)
{
    const struct plan *plan = lp->parameters;
    HLA_CHECK(lp, hla_connect(lp));
    if (hla_create_federation_execution(lp, "world", plan->modules, 1) != HLA_FEDERATION_EXECUTION_ALREADY_EXISTS)
        fw_fail(lp, "the federation did not exist");
    HLA_CHECK(lp, hla_join_federation_execution_with_modules(lp, "guest", "world", plan->modules, module_count, NULL));
}

static void go(fw_lp *lp)
{
    HLA_CHECK(lp, hla_resign_federation_execution(lp, HLA_DELETE_OBJECTS));
    hla_status status = hla_destroy_federation_execution(lp, "world");
    if (status != HLA_FEDERATES_CURRENTLY_JOINED)
        fw_print(lp, "%u: %s;", lp->id, hla_status_name(status));
    HLA_CHECK(lp, hla_disconnect(lp));
}

static void setup(fw_setup *run, const void *options)
{
    const struct plan *plan = options;
    hla_federate_type type = {.name = "guest",
                              .state_size = sizeof(struct news),
                              .parameters_size = sizeof *plan,
                              .pinned = plan->is_pinned,
                              .main_loop = plan->main_loop,
                              .time_advance_grant = granted,
                              .announce_synchronization_point = announced,
                              .federation_synchronized = synchronized,
                              .reflect_attribute_values = reflect};
    hla_add_federates(hla_create_federation(run, "world", plan->modules, 1), &type, "guest", plan->count, plan);
}

static void assert_output(struct plan plan, unsigned times, const char *expected)
{
    static const fw_model model = {FW_ABI_VERSION, "guests", .setup = setup, .end = "100"};
    struct outcome outcome = trial_run_everywhere((struct trial){&model, &plan}, times, NULL);
    ASSERT_TEXT(outcome.report->reason ? outcome.report->reason : outcome.output, expected);
    outcome_free(&outcome);
}

static void meet_and_leave(fw_lp *lp)
{
    struct news *news = lp->state;
    come(lp, 2);
    if (lp->id == 0)
        HLA_CHECK(lp, hla_register_federation_synchronization_point(lp, "ready", HLA_NO_TAG, NULL, 0));
    wait_for(lp, &news->is_announced);
    HLA_CHECK(lp, hla_synchronization_point_achieved(lp, "ready", true));
    wait_for(lp, &news->is_synchronized);
    if (lp->id == 7 || (lp->id % 2 && lp->id > 7))
        advance(lp, lp->id == 7 ? 50 : (double)fw_random_integer(lp, 1, 10));
    go(lp);
}

static void stay_to_the_end(fw_lp *lp)
{
    come(lp, 1);
    while (hla_evoke_callback(lp, NULL) != HLA_END_OF_RUN)
        continue;
    go(lp);
}

static void come_and_go_at_once(fw_lp *lp)
{
    HLA_CHECK(lp, hla_connect(lp));
    if ((hla_create_federation_execution(lp, "world", NULL, 0) == HLA_OK) != (lp->id > 0))
        fw_fail(lp, "the federation outlasted its last member");
    HLA_CHECK(lp, hla_join_federation_execution(lp, "world", NULL));
    go(lp);
}

/* All but the last are in the point's set, and all of those fail. */
static void fail_together(fw_lp *lp)
{
    enum { SET = 100 };
    struct news *news = lp->state;
    hla_federate set[SET];
    for (hla_federate i = 0; i < SET; i++)
        set[i] = i + 1;
    come(lp, 1);
    if (lp->id == SET) {
        HLA_CHECK(lp, hla_register_federation_synchronization_point(lp, "ready", HLA_NO_TAG, set, SET));
        advance(lp, 1);
    } else {
        wait_for(lp, &news->is_announced);
        HLA_CHECK(lp, hla_synchronization_point_achieved(lp, "ready", false));
        wait_for(lp, &news->is_synchronized);
    }
    if (news->failed != (lp->id == SET ? 0 : SET))
        fw_fail(lp, "it heard of %zu who failed", news->failed);
    go(lp);
}

static const char sensors[] = "<objectModel><objects><objectClass name='Sensor'><attribute name='Bearing'/>"
                              "<attribute name='Range'/></objectClass></objects></objectModel>";

TEST(exactly_one_of_a_crowd_destroys_the_federation)
{
    fom_source modules[] = {world_module(), {"sensors", sensors, sizeof sensors - 1}};
    assert_output((struct plan){60, false, modules, 2, meet_and_leave}, 6, "7: OK;");
    assert_output((struct plan){12, true, modules, 2, meet_and_leave}, 3, "7: OK;");
    assert_output((struct plan){60, false, modules, 2, stay_to_the_end}, 3, "59: OK;");
    assert_output((struct plan){2000, false, modules, 2, meet_and_leave}, 1, "7: OK;");
    assert_output((struct plan){20000, false, modules, 2, meet_and_leave}, 0, "7: OK;");
}

TEST(each_may_have_a_federation_to_itself)
{
    fom_source module = world_module();
    assert_output((struct plan){3, false, &module, 1, come_and_go_at_once}, 3, "0: OK;1: OK;2: OK;");
    assert_output((struct plan){3, true, &module, 1, come_and_go_at_once}, 3, "0: OK;1: OK;2: OK;");
}

TEST(a_long_list_of_those_who_failed_reaches_only_the_set)
{
    fom_source module = world_module();
    assert_output((struct plan){101, false, &module, 1, fail_together}, 3, "100: OK;");
}

/* The first brings only the federation's module. Of the other two, one sends and one listens. */
static void join_in_turn(fw_lp *lp)
{
    const struct plan *plan = lp->parameters;
    static const int times[][3] = {{0, 0, 0}, {1, 2, 3}, {1, 3, 2}, {2, 1, 3}, {2, 3, 1}, {3, 1, 2}, {3, 2, 1}};
    if (times[plan->turn][lp->id]) {
        HLA_CHECK(lp, hla_start_later(lp, fw_real(times[plan->turn][lp->id])));
        for (bool called = false; !called;)
            HLA_CHECK(lp, hla_evoke_callback(lp, &called));
    }
    come(lp, lp->id ? 2 : 1);
    advance(lp, 4);
    hla_object_class sensor;
    hla_attribute range;
    hla_instance instance;
    HLA_CHECK(lp, hla_get_object_class_handle(lp, "Sensor", &sensor));
    HLA_CHECK(lp, hla_get_attribute_handle(lp, sensor, "Range", &range));
    HLA_CHECK(lp, (lp->id == 1 ? hla_publish_object_class_attributes
                               : hla_subscribe_object_class_attributes)(lp, sensor, &range, 1));
    advance(lp, 5);
    if (lp->id == 1) {
        HLA_CHECK(lp, hla_register_object_instance(lp, sensor, &instance));
        HLA_CHECK(lp,
                  hla_update_attribute_values(lp, instance, &(hla_value){range, "far", 3}, 1, HLA_NO_TAG, NULL, NULL));
    }
    advance(lp, 6);
    go(lp);
}

static void assert_any_order_agrees(fom_source base, unsigned times)
{
    fom_source modules[] = {base, {"sensors", sensors, sizeof sensors - 1}};
    for (int turn = 0; turn < 7; turn++)
        assert_output((struct plan){3, false, modules, 2, join_in_turn, turn}, times, "Range=far;Range=far;2: OK;");
}

/* User report 17. */
TEST(all_agree_on_handles_whoever_starts_first)
{
    assert_any_order_agrees(world_module(), 3);
}

TEST(so_they_do_with_the_real_rpr_fom)
{
    g_autofree char *path = suite_shared_path("foms/rpr-2.0/merged/RPR_FOM_v2.0_1516-2010.xml"), *bytes = NULL;
    size_t size;
    if (!path)
        return;
    REQUIRE(g_file_get_contents(path, &bytes, &size, NULL));
    assert_any_order_agrees((fom_source){"RPR", bytes, size}, 0);
}
