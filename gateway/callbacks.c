/* The federate in a seat, whose callbacks become frames. */
#include "gateway/session.h"

enum { CONNECTION_LOST = 1, LAST_CALLBACK = 62 };

/* The fields of each callback, by its number, in the letters of schema.h. */
// clang-format off
static const char *const letters[LAST_CALLBACK + 1] = {
    [1] = "s", "P", "sP", "s", "s", "s", "se", "sb", "sa",
    [10] = "s", "st", "", "e", "w", "s", "s", "", "ssh", "",
    [20] = "e", "W", "h", "h", "h", "h", "s", "s", "S", "S",
    [30] = "Hhsh", "Hvbhho", "HvbhhoteeR", "hvbhho", "hvbhhoteeR", "hHvbhh", "hHvbhhteeR", "Hbh", "HbhteeR", "Ha",
    [40] = "Ha", "Hab", "Ha", "Has", "Ha", "Hah", "Hhh", "hh", "hhh", "Hab",
    [50] = "Hab", "Hab", "Hab", "Hab", "Ha", "Hah", "Ha", "Ha", "t", "t",
    [60] = "tt", "t", "R",
};
// clang-format on

const char *callback_letters(uint32_t number)
{
    return number <= LAST_CALLBACK ? letters[number] : NULL;
}

/* NULL if nobody is there to be told. */
static struct session *session_of(const fw_lp *lp)
{
    struct session *session = gateway_of(lp)->seats[lp->index];
    return session && !session->fault && !session->is_new_in_seat ? session : NULL;
}

static bool is_of_2010(const fw_lp *lp)
{
    return session_of(lp) && session_of(lp)->is_of_2010;
}

static void put_callback(struct session *session, uint32_t number, const union value *values)
{
    encode_message(session_open_frame(session, FRAME_CALLBACK), number, letters[number], values);
    session_close_frame(session);
}

static void tell(fw_lp *lp, uint32_t number, hla_federate producer, const union value *values)
{
    struct session *session = session_of(lp);
    if (session) {
        put_callback(session, number, values);
        seating_weigh(lp, session, producer);
    }
}

/* ---- Those that need a thought ---- */

void callbacks_tell_of_loss(struct session *session, const char *fault)
{
    if (!session->fault)
        put_callback(session, CONNECTION_LOST, VALUES({.text = fault}));
    seating_leave(session);
}

static void connection_lost(fw_lp *lp, const char *fault)
{
    struct session *session = gateway_of(lp)->seats[lp->index];
    if (session && !session->is_new_in_seat)
        callbacks_tell_of_loss(session, fault);
}

static void federate_resigned(fw_lp *lp, const char *reason)
{
    enum { FEDERATE_RESIGNED = 5 };
    if (is_of_2010(lp))
        connection_lost(lp, reason);
    else
        tell(lp, FEDERATE_RESIGNED, 0, VALUES({.text = reason}));
}

static void finish(fw_lp *lp)
{
    gateway_of(lp)->has_finished = true;
    if (hla_is_joined(lp))
        connection_lost(lp, "the run has ended");
}

/* The fields of a message that has a region in each, or nothing. The caller frees it. */
static GString *encode_regions(fw_lp *lp, const hla_message *message)
{
    GString *all = g_string_new(NULL);
    g_autoptr(GString) ranges = g_string_new(NULL);
    for (const hla_region *region = message->regions; region < message->regions + message->region_count; region++) {
        hla_dimension dimensions[HLA_MAX_DIMENSIONS];
        size_t count = 0;
        (void)hla_get_dimension_handle_set(lp, *region, dimensions, &count);
        g_string_truncate(ranges, 0);
        for (size_t i = 0; i < count; i++) {
            hla_range range;
            if (hla_get_range_bounds(lp, *region, dimensions[i], &range) == HLA_OK)
                encode_message(ranges, 1, "hr", VALUES({.handle = dimensions[i]}, {.range = range}));
        }
        encode_bytes(all, 1, ranges->str, ranges->len);
    }
    return all;
}

/* `heads` are the handles that come first. The callback with a time has the next number. */
static void tell_of_message(fw_lp *lp, uint32_t number, const union value *heads, size_t head_count,
                            const hla_message *message)
{
    enum { MOST_FIELDS = 10 };
    union value values[MOST_FIELDS],
        *next = (union value *)memcpy(values, heads, head_count * sizeof *heads) + head_count;
    g_autoptr(GString) regions = message->region_count ? encode_regions(lp, message) : NULL;
    bool has_values = letters[number][head_count] == 'v';
    if (has_values)
        *next++ = (union value){.list = {message->values, message->count}};
    next++->bytes = message->tag;
    if (has_values)
        next++->handle = message->transportation;
    next++->handle = message->producer;
    if (letters[number][next - values] == 'o')
        next++->bytes = regions ? (hla_bytes){regions->str, regions->len} : HLA_NO_TAG;
    next++->time = message->time;
    next++->handle = message->sent_order;
    next++->handle = message->received_order;
    next->retraction = message->retraction;
    tell(lp, number + message->has_time, message->producer, values);
}

enum { REFLECTION = 31, INTERACTION = 33, DIRECTED_INTERACTION = 35, REMOVAL = 37 };

static void reflect(fw_lp *lp, hla_instance instance, const hla_message *message)
{
    tell_of_message(lp, REFLECTION, VALUES({.wide = instance}), 1, message);
}

static void receive(fw_lp *lp, hla_interaction_class class, const hla_message *message)
{
    tell_of_message(lp, INTERACTION, VALUES({.handle = class}), 1, message);
}

static void receive_directed(fw_lp *lp, hla_interaction_class class, hla_instance instance, const hla_message *message)
{
    tell_of_message(lp, DIRECTED_INTERACTION, VALUES({.handle = class}, {.wide = instance}), 2, message);
}

static void remove_instance(fw_lp *lp, hla_instance instance, const hla_message *message)
{
    tell_of_message(lp, REMOVAL, VALUES({.wide = instance}), 1, message);
}

/* ---- The rest ---- */

// clang-format off
#define N(number) {.handle = (number)}
#define TEXT(words) {.text = (words)}
#define TIME(when) {.time = (when)}
#define LIST {.list = {items, count}}
#define ATTRIBUTES fw_lp *lp, hla_instance instance, const hla_attribute *items, size_t count
#define THOSE {.wide = instance}, LIST
#define LABEL fw_lp *lp, const char *label
#define NOTHING {.wide = 0}

/* The name, its parameters, the number, and the values. */
#define CALLBACKS(X) \
    X(report_federation_executions, (fw_lp *lp, const hla_federation_execution *items, size_t count), 2, LIST) \
    X(report_federation_execution_members, (LABEL, const hla_federation_execution_member *items, size_t count), \
      3, TEXT(label), LIST) \
    X(report_federation_execution_does_not_exist, (LABEL), 4, TEXT(label)) \
    X(synchronization_point_registration_succeeded, (LABEL), 6, TEXT(label)) \
    X(synchronization_point_registration_failed, (LABEL, hla_synchronization_failure why), 7, TEXT(label), N(why)) \
    X(announce_synchronization_point, (LABEL, hla_bytes tag), 8, TEXT(label), {.bytes = tag}) \
    X(federation_synchronized, (LABEL, const hla_federate *items, size_t count), 9, TEXT(label), LIST) \
    X(initiate_federate_save, (LABEL, const fw_time *time), time ? 11 : 10, TEXT(label), TIME(time ? *time : lp->now)) \
    X(federation_saved, (fw_lp *lp), 12, NOTHING) \
    X(federation_not_saved, (fw_lp *lp, hla_save_failure why), 13, N(why)) \
    X(federation_save_status_response, (fw_lp *lp, const hla_federate_save_status *items, size_t count), 14, LIST) \
    X(request_federation_restore_succeeded, (LABEL), 15, TEXT(label)) \
    X(request_federation_restore_failed, (LABEL), 16, TEXT(label)) \
    X(federation_restore_begun, (fw_lp *lp), 17, NOTHING) \
    X(initiate_federate_restore, (LABEL, const char *name, hla_federate handle), 18, TEXT(label), TEXT(name), N(handle)) \
    X(federation_restored, (fw_lp *lp), 19, NOTHING) \
    X(federation_not_restored, (fw_lp *lp, hla_restore_failure why), 20, N(why)) \
    X(federation_restore_status_response, (fw_lp *lp, const hla_federate_restore_status *items, size_t count), 21, LIST) \
    X(start_registration_for_object_class, (fw_lp *lp, hla_object_class class), 22, N(class)) \
    X(stop_registration_for_object_class, (fw_lp *lp, hla_object_class class), 23, N(class)) \
    X(turn_interactions_on, (fw_lp *lp, hla_interaction_class class), 24, N(class)) \
    X(turn_interactions_off, (fw_lp *lp, hla_interaction_class class), 25, N(class)) \
    X(object_instance_name_reservation_succeeded, (LABEL), 26, TEXT(label)) \
    X(object_instance_name_reservation_failed, (LABEL), 27, TEXT(label)) \
    X(multiple_object_instance_name_reservation_succeeded, (fw_lp *lp, const char *const *items, size_t count), 28, LIST) \
    X(multiple_object_instance_name_reservation_failed, (fw_lp *lp, const char *const *items, size_t count), 29, LIST) \
    X(discover_object_instance, (fw_lp *lp, hla_instance instance, hla_object_class class, const char *name, \
      hla_federate producer), 30, {.wide = instance}, N(class), TEXT(name), N(producer)) \
    X(attributes_in_scope, (ATTRIBUTES), 39, THOSE) \
    X(attributes_out_of_scope, (ATTRIBUTES), 40, THOSE) \
    X(provide_attribute_value_update, (ATTRIBUTES, hla_bytes tag), 41, THOSE, {.bytes = tag}) \
    X(turn_updates_on_for_object_instance, (ATTRIBUTES, const char *rate), rate ? 43 : 42, THOSE, TEXT(rate)) \
    X(turn_updates_off_for_object_instance, (ATTRIBUTES), 44, THOSE) \
    X(confirm_attribute_transportation_type_change, (ATTRIBUTES, hla_transportation how), 45, THOSE, N(how)) \
    X(report_attribute_transportation_type, (fw_lp *lp, hla_instance instance, hla_attribute attribute, \
      hla_transportation how), 46, {.wide = instance}, N(attribute), N(how)) \
    X(confirm_interaction_transportation_type_change, (fw_lp *lp, hla_interaction_class class, hla_transportation how), \
      47, N(class), N(how)) \
    X(report_interaction_transportation_type, (fw_lp *lp, hla_federate federate, hla_interaction_class class, \
      hla_transportation how), 48, N(federate), N(class), N(how)) \
    X(request_attribute_ownership_assumption, (ATTRIBUTES, hla_bytes tag), 49, THOSE, {.bytes = tag}) \
    X(request_divestiture_confirmation, (ATTRIBUTES), 50, THOSE, {.bytes = {0}}) \
    X(attribute_ownership_acquisition_notification, (ATTRIBUTES, hla_bytes tag), 51, THOSE, {.bytes = tag}) \
    X(attribute_ownership_unavailable, (ATTRIBUTES), 52, THOSE, {.bytes = {0}}) \
    X(request_attribute_ownership_release, (ATTRIBUTES, hla_bytes tag), 53, THOSE, {.bytes = tag}) \
    X(confirm_attribute_ownership_acquisition_cancellation, (ATTRIBUTES), 54, THOSE) \
    X(inform_attribute_ownership, (ATTRIBUTES, hla_federate owner), 55, THOSE, N(owner)) \
    X(attribute_is_not_owned, (ATTRIBUTES), 56, THOSE) \
    X(attribute_is_owned_by_rti, (ATTRIBUTES), 57, THOSE) \
    X(time_regulation_enabled, (fw_lp *lp, fw_time time), 58, TIME(time)) \
    X(time_constrained_enabled, (fw_lp *lp, fw_time time), 59, TIME(time)) \
    X(flush_queue_grant, (fw_lp *lp, fw_time time, fw_time optimistic), is_of_2010(lp) ? 61 : 60, TIME(time), \
      TIME(optimistic)) \
    X(time_advance_grant, (fw_lp *lp, fw_time time), 61, TIME(time)) \
    X(request_retraction, (fw_lp *lp, hla_retraction retraction), 62, {.retraction = retraction})

#define DEFINE_CALLBACK(name, parameters, number, ...) \
    static void name parameters { tell(lp, number, 0, VALUES(__VA_ARGS__)); }
CALLBACKS(DEFINE_CALLBACK)

#define CALLBACK_FIELD(name, ...) .name = (name),
// clang-format on

const hla_federate_type gateway_federate_type = {.name = "outside",
                                                 .parameters_size = sizeof(fw_gateway *),
                                                 .finish = finish,
                                                 .connection_lost = connection_lost,
                                                 .federate_resigned = federate_resigned,
                                                 .reflect_attribute_values = reflect,
                                                 .receive_interaction = receive,
                                                 .receive_directed_interaction = receive_directed,
                                                 .remove_object_instance = remove_instance,
                                                 CALLBACKS(CALLBACK_FIELD)};
