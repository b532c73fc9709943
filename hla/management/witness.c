/* A callback of each kind that only tells the management object model of itself. */
#include "hla/management/calls.h"
#include "hla/management/counts.h"

/* A shape is the parameters after `lp`, and then their names. */
#define LIST(type, name) const __typeof__(type) *(name), size_t count
#define NOTHING ()
#define TEXT(name) (, const char *(name)), name
#define TIME (, fw_time time), time
#define HANDLE(name) (, uint32_t name), name
#define FAILURE(kind) (, hla_##kind##_failure kind##_failure), kind##_failure
#define ITEMS(type, name) (, LIST(type, name)), name, count
#define NAMES (, const char *const *names, size_t count), names, count
#define ATTRIBUTES (, hla_instance instance, LIST(hla_attribute, attributes)), instance, attributes, count
#define ATTRIBUTES_AND(type, name) \
    (, hla_instance instance, LIST(hla_attribute, attributes), type name), instance, attributes, count, name

// clang-format off
#define PLAIN_CALLBACKS(X)                                                                                             \
    X(connection_lost, TEXT(fault))                                                                                    \
    X(federate_resigned, TEXT(reason))                                                                                 \
    X(report_federation_executions, ITEMS(hla_federation_execution, executions))                                       \
    X(report_federation_execution_members,                                                                             \
      (, const char *federation, LIST(hla_federation_execution_member, members)), federation, members, count)          \
    X(report_federation_execution_does_not_exist, TEXT(federation))                                                    \
    X(synchronization_point_registration_succeeded, TEXT(label))                                                       \
    X(synchronization_point_registration_failed,                                                                       \
      (, const char *label, hla_synchronization_failure registration_failure), label, registration_failure)            \
    X(announce_synchronization_point, (, const char *label, hla_bytes tag), label, tag)                                \
    X(federation_synchronized, (, const char *label, LIST(hla_federate, failed)), label, failed, count)                \
    X(initiate_federate_save, (, const char *label, const fw_time *time), label, time)                                 \
    X(federation_saved, NOTHING)                                                                                       \
    X(federation_not_saved, FAILURE(save))                                                                             \
    X(federation_save_status_response, ITEMS(hla_federate_save_status, statuses))                                      \
    X(request_federation_restore_succeeded, TEXT(label))                                                               \
    X(request_federation_restore_failed, TEXT(label))                                                                  \
    X(federation_restore_begun, NOTHING)                                                                               \
    X(initiate_federate_restore, (, const char *label, const char *name, hla_federate federate), label, name, federate) \
    X(federation_restored, NOTHING)                                                                                    \
    X(federation_not_restored, FAILURE(restore))                                                                       \
    X(federation_restore_status_response, ITEMS(hla_federate_restore_status, statuses))                                \
    X(start_registration_for_object_class, HANDLE(object_class))                                                       \
    X(stop_registration_for_object_class, HANDLE(object_class))                                                        \
    X(turn_interactions_on, HANDLE(interaction_class))                                                                 \
    X(turn_interactions_off, HANDLE(interaction_class))                                                                \
    X(object_instance_name_reservation_succeeded, TEXT(name))                                                          \
    X(object_instance_name_reservation_failed, TEXT(name))                                                             \
    X(multiple_object_instance_name_reservation_succeeded, NAMES)                                                      \
    X(multiple_object_instance_name_reservation_failed, NAMES)                                                         \
    X(attributes_in_scope, ATTRIBUTES)                                                                                 \
    X(attributes_out_of_scope, ATTRIBUTES)                                                                             \
    X(provide_attribute_value_update, ATTRIBUTES_AND(hla_bytes, tag))                                                  \
    X(turn_updates_on_for_object_instance, ATTRIBUTES_AND(const char *, update_rate))                                  \
    X(turn_updates_off_for_object_instance, ATTRIBUTES)                                                                \
    X(confirm_attribute_transportation_type_change, ATTRIBUTES_AND(hla_transportation, transportation))                \
    X(report_attribute_transportation_type,                                                                            \
      (, hla_instance instance, hla_attribute attribute, hla_transportation transportation),                           \
      instance, attribute, transportation)                                                                             \
    X(confirm_interaction_transportation_type_change,                                                                  \
      (, hla_interaction_class interaction_class, hla_transportation transportation), interaction_class, transportation) \
    X(report_interaction_transportation_type,                                                                          \
      (, hla_federate federate, hla_interaction_class interaction_class, hla_transportation transportation),           \
      federate, interaction_class, transportation)                                                                     \
    X(request_attribute_ownership_assumption, ATTRIBUTES_AND(hla_bytes, tag))                                          \
    X(request_divestiture_confirmation, ATTRIBUTES)                                                                    \
    X(attribute_ownership_acquisition_notification, ATTRIBUTES_AND(hla_bytes, tag))                                    \
    X(attribute_ownership_unavailable, ATTRIBUTES)                                                                     \
    X(request_attribute_ownership_release, ATTRIBUTES_AND(hla_bytes, tag))                                             \
    X(confirm_attribute_ownership_acquisition_cancellation, ATTRIBUTES)                                                \
    X(inform_attribute_ownership, ATTRIBUTES_AND(hla_federate, federate))                                              \
    X(attribute_is_not_owned, ATTRIBUTES)                                                                              \
    X(attribute_is_owned_by_rti, ATTRIBUTES)                                                                           \
    X(time_regulation_enabled, TIME)                                                                                   \
    X(time_constrained_enabled, TIME)                                                                                  \
    X(time_advance_grant, TIME)                                                                                        \
    X(flush_queue_grant, (, fw_time time, fw_time optimistic_time), time, optimistic_time)                             \
    X(request_retraction, (, hla_retraction retraction), retraction)
// clang-format on

#define UNWRAP(...) __VA_ARGS__
#define DEFINE_SHAPED(name, parameters, ...)                    \
    static void name(fw_lp *lp UNWRAP parameters)               \
    {                                                           \
        calls_note_callback(lp, #name, ARGUMENTS(__VA_ARGS__)); \
    }
#define DEFINE(...) DEFINE_SHAPED(__VA_ARGS__)
PLAIN_CALLBACKS(DEFINE)

static void discover_object_instance(fw_lp *lp, hla_instance instance, hla_object_class object_class, const char *name,
                                     hla_federate producer)
{
    counts_add(lp, DISCOVERIES);
    calls_note_callback(lp, __func__, ARGUMENTS(instance, object_class, name, producer));
}

/* `subject` has the arguments that come before the message. */
static void note_message(fw_lp *lp, const char *callback, const struct argument *subject, const char *values_name,
                         const hla_message *message)
{
    if (!calls_are_reported(lp))
        return;
    const hla_value *values = message->values;
    const hla_region *regions = message->regions;
    size_t count = message->count, region_count = message->region_count;
    hla_bytes tag = message->tag;
    uint32_t transportation = message->transportation, producer = message->producer;
    hla_order sent_order = message->sent_order, received_order = message->received_order;
    const fw_time *time = message->has_time ? &message->time : NULL;
    hla_retraction retraction = message->retraction;
    const struct argument *const parts[] = {
        subject, values_name ? ARGUMENTS(values, count, transportation, regions, region_count) : ARGUMENTS(),
        ARGUMENTS(tag, producer, time, sent_order, received_order, retraction)};

    struct argument all[16] = {0}, *end = all;
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        for (const struct argument *argument = parts[i]; argument->kind; argument++) {
            *end = *argument;
            end++->name = argument->kind == (ARGUMENT_VALUE | ARGUMENT_LIST) ? values_name : argument->name;
        }
    }
    calls_note_callback(lp, callback, all);
}

static void reflect_attribute_values(fw_lp *lp, hla_instance instance, const hla_message *message)
{
    counts_note_reflection(lp, instance, message->transportation);
    note_message(lp, __func__, ARGUMENTS(instance), "values", message);
}

static void remove_object_instance(fw_lp *lp, hla_instance instance, const hla_message *message)
{
    counts_note_end(lp, instance, REMOVALS);
    note_message(lp, __func__, ARGUMENTS(instance), NULL, message);
}

static void receive_interaction(fw_lp *lp, hla_interaction_class interaction_class, const hla_message *message)
{
    note_message(lp, __func__, ARGUMENTS(interaction_class), "parameters", message);
}

static void receive_directed_interaction(fw_lp *lp, hla_interaction_class interaction_class, hla_instance instance,
                                         const hla_message *message)
{
    note_message(lp, __func__, ARGUMENTS(interaction_class, instance), "parameters", message);
}

#define ENTRY(name, ...) .name = (name),
const hla_federate_type calls_witness = {PLAIN_CALLBACKS(ENTRY) ENTRY(discover_object_instance)
                                             ENTRY(reflect_attribute_values) ENTRY(remove_object_instance)
                                                 ENTRY(receive_interaction) ENTRY(receive_directed_interaction)};
