/* Federates that are held to a SOM, in the world of world.h. */
#include "tests/hla/world.h"
#include "tests/support/cluster.h"
#include "tests/support/suite.h"

#include <glib.h>

#define ROW(tag, name, sharing, body) "<" tag "><name>" name "</name><sharing>" sharing "</sharing>" body "</" tag ">\n"
#define ATTRIBUTE(name, sharing, ownership) ROW("attribute", name, sharing, "<ownership>" ownership "</ownership>")
#define TOP_ATTRIBUTES ATTRIBUTE("a", "PublishSubscribe", "Divest") ATTRIBUTE("b", "Subscribe", "Acquire")
#define TOP ROW("objectClass", "Top", "PublishSubscribe", TOP_ATTRIBUTES ROW("objectClass", "Mid", "Subscribe", ""))
#define PING ROW("interactionClass", "Ping", "Publish", "")
#define SOM(objects) "<objectModel><objects>" objects "</objects><interactions>" PING "</interactions></objectModel>"

struct study {
    const char *som;
    void (*start)(fw_lp *lp);
};

static void setup(fw_setup *run, const void *options)
{
    const struct study *study = options;
    fom_source module = world_module(), som_module = {"som.xml", study->som, strlen(study->som)};
    hla_federation *federation = hla_create_federation(run, "world", &module, 1);
    const fom_model *som = hla_load_som(federation, &som_module, 1);
    hla_federate_type type = {.name = "federate", .start = study->start};
    hla_add_federates_with_som(federation, &type, "nobody", 0, NULL, som);
    hla_add_federates_with_som(federation, &type, "bound", 2, NULL, som);
    hla_add_federates(federation, &type, "free", 1, NULL);
}

/* `reason` is a part of why the run fails, or NULL if it completes. */
static void assert_run(const char *som, void (*start)(fw_lp *lp), const char *reason)
{
    struct trial trial = {&(fw_model){.name = "test", .setup = setup, .end = "1"}, &(struct study){som, start}};
    for (trial.ranks = 1; trial.ranks <= 3; trial.ranks += 2) {
        struct outcome outcome = trial_run(trial);
        CU_ASSERT(outcome.report->status == (reason ? FW_FAILED : FW_COMPLETED));
        if (reason)
            ASSERT_CONTAINS(outcome.report->reason, reason);
        outcome_free(&outcome);
    }
}

static bool is_bound(const fw_lp *lp)
{
    return lp->id < 2;
}

/* Only the federates with the SOM are refused. */
static void assert_refused(fw_lp *lp, hla_status status, const char *message)
{
    CU_ASSERT(status == (is_bound(lp) ? HLA_NOT_ALLOWED_BY_SOM : HLA_OK));
    if (is_bound(lp))
        ASSERT_CONTAINS(hla_error_message(lp), message);
}

static void declare_attributes(fw_lp *lp)
{
    hla_object_class top = world_class("Top")->handle, mid = world_class("Top.Mid")->handle;
    hla_attribute both[] = {world_member("a")->handle, world_member("b")->handle}, c = world_member("c")->handle;
    hla_instance instance;
    HLA_CHECK(lp, hla_join_federation_execution(lp, NULL, NULL));
    assert_refused(lp, hla_publish_object_class_attributes(lp, top, both, 2),
                   "the SOM does not let the federate publish HLAobjectRoot.Top.b: at som.xml:2, the sharing of");
    CU_ASSERT(hla_register_object_instance(lp, top, &instance) ==
              (is_bound(lp) ? HLA_OBJECT_CLASS_NOT_PUBLISHED : HLA_OK));
    assert_refused(lp, hla_publish_object_class_attributes(lp, mid, both, 1), "Top.Mid.a: at som.xml:3, the sharing");
    assert_refused(lp, hla_subscribe_object_class_attributes(lp, mid, &c, 1),
                   "subscribe to HLAobjectRoot.Top.Mid.c: som.xml lacks the attribute");
    assert_refused(lp, hla_subscribe_object_class_attributes(lp, world_class("Top.Wide")->handle, both, 1),
                   "som.xml lacks the class");

    CU_ASSERT(hla_publish_object_class_attributes(lp, top, &c, 1) == HLA_ATTRIBUTE_NOT_DEFINED);
    CU_ASSERT(hla_unpublish_object_class_attributes(lp, mid, &c, 1) == HLA_OK);
    CU_ASSERT(hla_subscribe_object_class_attributes(lp, mid, both, 2) == HLA_OK);
    CU_ASSERT(hla_publish_object_class_attributes(lp, top, both, 1) == HLA_OK);
    CU_ASSERT(hla_register_object_instance(lp, top, &instance) == HLA_OK);
}

TEST(attributes_need_the_sharing_of_class_and_attribute)
{
    assert_run(SOM(TOP), declare_attributes, NULL);
}

static void declare_interactions(fw_lp *lp)
{
    hla_interaction_class ping = world_class("Ping")->handle, note = world_class("Note")->handle;
    HLA_CHECK(lp, hla_join_federation_execution(lp, NULL, NULL));
    CU_ASSERT(hla_publish_interaction_class(lp, ping) == HLA_OK);
    CU_ASSERT(hla_unsubscribe_interaction_class(lp, ping) == HLA_OK);
    assert_refused(lp, hla_subscribe_interaction_class(lp, ping), "subscribe to HLAinteractionRoot.Ping: at som.xml:5");
    HLA_CHECK(lp, hla_publish_interaction_class(lp, note));
}

TEST(interactions_need_their_sharing)
{
    assert_run(SOM(TOP), declare_interactions,
               "hla_publish_interaction_class raised NotAllowedBySOM: the SOM does not let the federate publish "
               "HLAinteractionRoot.Note: som.xml lacks the class");
}

static void transfer(fw_lp *lp)
{
    hla_object_class top = world_class("Top")->handle;
    hla_attribute a = world_member("a")->handle, b = world_member("b")->handle, both[] = {a, b};
    hla_instance instance;
    HLA_CHECK(lp, hla_join_federation_execution(lp, NULL, NULL));
    HLA_CHECK(lp, hla_publish_object_class_attributes(lp, top, both, 2));
    HLA_CHECK(lp, hla_register_object_instance(lp, top, &instance));

    const char *message = "divest HLAobjectRoot.Top.b: at som.xml:2, the ownership of attribute Top.b is Acquire";
    assert_refused(lp, hla_negotiated_attribute_ownership_divestiture(lp, instance, &b, 1, HLA_NO_TAG), message);
    assert_refused(lp, hla_attribute_ownership_divestiture_if_wanted(lp, instance, &b, 1, NULL, NULL), message);
    assert_refused(lp, hla_unconditional_attribute_ownership_divestiture(lp, instance, both, 2), message);
    if (is_bound(lp)) /* the refusal has left it the owner */
        HLA_CHECK(lp, hla_unconditional_attribute_ownership_divestiture(lp, instance, &a, 1));

    message = "acquire HLAobjectRoot.Top.a: at som.xml:1, the ownership of attribute Top.a is Divest";
    assert_refused(lp, hla_attribute_ownership_acquisition_if_available(lp, instance, &a, 1), message);
    assert_refused(lp, hla_attribute_ownership_acquisition(lp, instance, &a, 1, HLA_NO_TAG), message);

    /* Unpublishing divests whatever the SOM says. */
    HLA_CHECK(lp, hla_unpublish_object_class_attributes(lp, top, &b, 1));
    HLA_CHECK(lp, hla_publish_object_class_attributes(lp, top, &b, 1));
    HLA_CHECK(lp, hla_attribute_ownership_acquisition(lp, instance, &b, 1, HLA_NO_TAG));
}

TEST(transfers_need_the_ownership)
{
    assert_run(SOM(ROW("objectClass", "Top", "Publish",
                       ATTRIBUTE("a", "Publish", "Divest") ATTRIBUTE("b", "Publish", "Acquire"))),
               transfer, NULL);
}

TEST(a_bad_som_fails_the_set_up)
{
    assert_run(SOM(TOP ROW("objectClass", "Ship", "Publish", "")), NULL, "the SOM does not fit the FOM: som.xml:5: ");
    assert_run("<objectModel>\n<objects>\n</objectModel>", NULL, "som.xml:3:");
}

static void change_late(fw_setup *run, const void *options G_GNUC_UNUSED)
{
    fom_source module = world_module();
    hla_federation *federation = hla_create_federation(run, "world", &module, 1);
    CU_ASSERT(hla_federation_change_fom(federation) == hla_federation_fom(federation));
    hla_add_federates(federation, &(hla_federate_type){.name = "idle"}, "idle", 1, NULL);
    CU_ASSERT(hla_federation_change_fom(federation) == NULL);
}

TEST(the_fom_is_fixed_once_there_are_federates)
{
    struct outcome outcome = trial_run((struct trial){&(fw_model){.name = "test", .setup = change_late}});
    ASSERT_CONTAINS(outcome.report->reason, "only before federates are added");
    outcome_free(&outcome);
}
