/* Names and handles, and values as bytes. */
#include "tests/hla/script.h"

#include <glib.h>

static void look_up_objects(fw_lp *lp, const char *callback)
{
    (void)callback;
    fom_handle top, mid, a, c, other;
    const char *name;
    ASSERT_STATUS(hla_get_object_class_handle(lp, "HLAobjectRoot.Top", &top), "OK");
    ASSERT_STATUS(hla_get_object_class_handle(lp, "Top.Mid", &mid), "OK");
    ASSERT_STATUS(hla_get_object_class_name(lp, mid, &name), "OK");
    ASSERT_TEXT(name, "HLAobjectRoot.Top.Mid");
    ASSERT_STATUS(hla_get_attribute_handle(lp, top, "a", &a), "OK");
    ASSERT_STATUS(hla_get_attribute_handle(lp, mid, "a", &other), "OK");
    CU_ASSERT_EQUAL(a, other);
    ASSERT_STATUS(hla_get_attribute_handle(lp, mid, "c", &c), "OK");
    ASSERT_STATUS(hla_get_attribute_name(lp, mid, c, &name), "OK");
    ASSERT_TEXT(name, "c");

    ASSERT_STATUS(hla_get_object_class_handle(lp, "Mid", &other), "NameNotFound");
    ASSERT_STATUS(hla_get_object_class_name(lp, 0, &name), "InvalidObjectClassHandle");
    ASSERT_STATUS(hla_get_attribute_handle(lp, top, "c", &other), "NameNotFound");
    ASSERT_STATUS(hla_get_attribute_handle(lp, NO_SUCH_HANDLE, "a", &other), "InvalidObjectClassHandle");
    ASSERT_STATUS(hla_get_attribute_name(lp, NO_SUCH_HANDLE, a, &name), "InvalidObjectClassHandle");
    ASSERT_STATUS(hla_get_attribute_name(lp, top, c, &name), "AttributeNotDefined");
    ASSERT_STATUS(hla_get_attribute_name(lp, top, 0, &name), "InvalidAttributeHandle");
}

TEST(object_classes_and_attributes_have_names)
{
    script_run_directly(look_up_objects);
}

static void look_up_interactions(fw_lp *lp, const char *callback)
{
    (void)callback;
    fom_handle ping = world_class("Ping")->handle, echo, q;
    const char *name;
    ASSERT_STATUS(hla_get_interaction_class_handle(lp, "Ping.Echo", &echo), "OK");
    ASSERT_STATUS(hla_get_interaction_class_name(lp, echo, &name), "OK");
    ASSERT_TEXT(name, "HLAinteractionRoot.Ping.Echo");
    ASSERT_STATUS(hla_get_parameter_handle(lp, echo, "q", &q), "OK");
    ASSERT_STATUS(hla_get_parameter_name(lp, echo, q, &name), "OK");
    ASSERT_TEXT(name, "q");

    ASSERT_STATUS(hla_get_interaction_class_handle(lp, "Top", &echo), "NameNotFound");
    ASSERT_STATUS(hla_get_interaction_class_name(lp, NO_SUCH_HANDLE, &name), "InvalidInteractionClassHandle");
    ASSERT_STATUS(hla_get_parameter_handle(lp, ping, "q", &q), "NameNotFound");
    ASSERT_STATUS(hla_get_parameter_handle(lp, 0, "q", &q), "InvalidInteractionClassHandle");
    ASSERT_STATUS(hla_get_parameter_name(lp, 0, q, &name), "InvalidInteractionClassHandle");
    ASSERT_STATUS(hla_get_parameter_name(lp, ping, q, &name), "InteractionParameterNotDefined");
    ASSERT_STATUS(hla_get_parameter_name(lp, ping, NO_SUCH_HANDLE, &name), "InvalidParameterHandle");
}

TEST(interaction_classes_and_parameters_have_names)
{
    script_run_directly(look_up_interactions);
}

static void look_up_federates_and_instances(fw_lp *lp, const char *callback)
{
    static const char *const strangers[] = {"", "actor", "actor[2]", "actor[01]", "actor[1", "other", "HLAobject9.9"};
    if (!is(callback, "start"))
        return;
    hla_federate federate;
    hla_instance instance, named;
    const char *name;
    ASSERT_STATUS(hla_get_federate_handle(lp, "actor[1]", &federate), "OK");
    ASSERT_STATUS(hla_get_federate_name(lp, federate, &name), "OK");
    ASSERT_TEXT(name, "actor[1]");
    ASSERT_STATUS(hla_get_federate_name(lp, 0, &name), "InvalidFederateHandle");
    ASSERT_STATUS(hla_get_federate_name(lp, federate + 1, &name), "InvalidFederateHandle");

    HLA_CHECK(lp, hla_publish_object_class_attributes(lp, world_class("Top")->handle, &world_member("a")->handle, 1));
    HLA_CHECK(lp, hla_register_object_instance(lp, world_class("Top")->handle, &instance));
    ASSERT_STATUS(hla_get_object_instance_name(lp, instance, &name), "OK");
    ASSERT_STATUS(hla_get_object_instance_handle(lp, name, &named), "OK");
    CU_ASSERT_EQUAL(named, instance);
    ASSERT_STATUS(hla_get_object_instance_name(lp, instance + 1, &name), "ObjectInstanceNotKnown");
    for (size_t i = 0; i < G_N_ELEMENTS(strangers); i++) {
        ASSERT_STATUS(hla_get_federate_handle(lp, strangers[i], &federate), "NameNotFound");
        ASSERT_STATUS(hla_get_object_instance_handle(lp, strangers[i], &named), "ObjectInstanceNotKnown");
    }
}

TEST(federates_and_instances_have_names)
{
    script_run_directly(look_up_federates_and_instances);
}

static void look_up_from_outside(fw_lp *lp, const char *callback)
{
    if (!is(callback, "start"))
        return;
    HLA_CHECK(lp, hla_resign_federation_execution(lp, HLA_NO_ACTION));
    fom_handle handle;
    const char *name;
    hla_status answers[] = {hla_get_federate_handle(lp, "actor[0]", &handle),
                            hla_get_federate_name(lp, 1, &name),
                            hla_get_object_class_handle(lp, "Top", &handle),
                            hla_get_object_class_name(lp, 1, &name),
                            hla_get_attribute_handle(lp, 1, "a", &handle),
                            hla_get_attribute_name(lp, 1, 1, &name),
                            hla_get_interaction_class_handle(lp, "Ping", &handle),
                            hla_get_interaction_class_name(lp, 1, &name),
                            hla_get_parameter_handle(lp, 1, "p", &handle),
                            hla_get_parameter_name(lp, 1, 1, &name),
                            hla_get_object_instance_handle(lp, "", &(hla_instance){0}),
                            hla_get_object_instance_name(lp, 1, &name)};
    for (size_t i = 0; i < G_N_ELEMENTS(answers); i++)
        ASSERT_STATUS(answers[i], "FederateNotExecutionMember");
}

TEST(only_members_may_look_names_up)
{
    script_run_directly(look_up_from_outside);
}

static void send_too_much(fw_lp *lp, const char *callback)
{
    hla_interaction_class note = world_class("Note")->handle;
    hla_value value = {world_member("n")->handle, callback, SIZE_MAX};
    HLA_CHECK(lp, hla_publish_interaction_class(lp, note));
    ASSERT_STATUS(hla_send_interaction(lp, note, &value, 1, HLA_NO_TAG, NULL, NULL), "RTIinternalError");
    ASSERT_CONTAINS(hla_error_message(lp), "1 GiB");
}

TEST(a_message_over_the_limit_is_refused_unread)
{
    script_run_directly(send_too_much);
}

/* The actor compares what it gets with what was sent. With these tags the values have 3 to 16 bytes. */
TEST(values_arrive_byte_for_byte)
{
    PLAY("A start: publish Note; send Note n; send Note n #5; send Note n #6; send Note n #9; send Note n #12\n"
         "B start: subscribe Note",
         "B: receive Note n RO; receive Note n #5 RO; receive Note n #6 RO; receive Note n #9 RO; "
         "receive Note n #12 RO\n");
}
