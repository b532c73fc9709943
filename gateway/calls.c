#include "gateway/calls.h"

/* The arguments, by their place. */
#define N(i) call->in[i].handle
#define W(i) call->in[i].wide
#define TIME(i) call->in[i].time
#define FLAG(i) call->in[i].flag
#define TEXT(i) call->in[i].text
#define RATE(i) (*TEXT(i) ? TEXT(i) : NULL)
#define TAG(i) call->in[i].bytes
#define LIST(i) call->in[i].list.items, call->in[i].list.count
#define AT(i) (&call->in[i])

/* The result. */
#define OUT(member) (&call->out.member)
#define TIMED(i) &TIME(i), OUT(retraction)
#define UNTIMED NULL, NULL
#define DIMENSIONS (call->out.list.items = call->dimensions, call->dimensions), OUT(list.count)
#define DIVESTED room_for_attributes(call), OUT(list.count)

static hla_attribute *room_for_attributes(struct call *call)
{
    hla_attribute *room = g_new(hla_attribute, call->in[1].list.count + 1);
    g_ptr_array_add(call->kept, room);
    call->out.list.items = room;
    return room;
}

/* The protocol has 32 bits for a point. */
static hla_status normalize_instance(fw_lp *lp, hla_instance instance, uint64_t *point)
{
    const uint64_t odd = 0x9e3779b1;
    hla_status status = hla_normalize_object_instance_handle(lp, instance, point);
    *point = (uint32_t)(*point + (*point >> 32) * odd);
    return status;
}

#define CONNECTED call_refuse(call, HLA_ALREADY_CONNECTED, "the federate has connected already")

/* The number, the arguments, the result, and what to do. */
// clang-format off
#define CALLS(X) \
    X(1, "", "c", CONNECTED) \
    X(2, "k", "c", CONNECTED) \
    X(3, "c", "c", CONNECTED) \
    X(4, "ck", "c", CONNECTED) \
    X(5, "", "", call_disconnect(lp, call)) \
    X(6, "sm", "", call_create(lp, call, AT(1), NULL, NULL)) \
    X(7, "sms", "", call_create(lp, call, AT(1), NULL, TEXT(2))) \
    X(8, "sM", "", call_create(lp, call, AT(1), NULL, NULL)) \
    X(9, "sMs", "", call_create(lp, call, AT(1), NULL, TEXT(2))) \
    X(10, "sMm", "", call_create(lp, call, AT(1), AT(2), NULL)) \
    X(11, "sMms", "", call_create(lp, call, AT(1), AT(2), TEXT(3))) \
    X(12, "s", "", hla_destroy_federation_execution(lp, TEXT(0))) \
    X(13, "", "", hla_list_federation_executions(lp)) \
    X(14, "s", "", hla_list_federation_execution_members(lp, TEXT(0))) \
    X(15, "ss", "j", call_join(lp, call, NULL, AT(0), NULL)) \
    X(16, "ssM", "j", call_join(lp, call, NULL, AT(0), AT(2))) \
    X(17, "sss", "j", call_join(lp, call, TEXT(0), AT(1), NULL)) \
    X(18, "sssM", "j", call_join(lp, call, TEXT(0), AT(1), AT(3))) \
    X(19, "e", "", hla_resign_federation_execution(lp, N(0))) \
    X(20, "sb", "", hla_register_federation_synchronization_point(lp, TEXT(0), TAG(1), NULL, 0)) \
    X(21, "sba", "", hla_register_federation_synchronization_point(lp, TEXT(0), TAG(1), LIST(2))) \
    X(22, "sf", "", hla_synchronization_point_achieved(lp, TEXT(0), FLAG(1))) \
    X(23, "s", "", hla_request_federation_save(lp, TEXT(0), NULL)) \
    X(24, "st", "", hla_request_federation_save(lp, TEXT(0), &TIME(1))) \
    X(25, "", "", hla_federate_save_begun(lp)) \
    X(26, "", "", hla_federate_save_complete(lp)) \
    X(27, "", "", hla_federate_save_not_complete(lp)) \
    X(28, "", "", hla_abort_federation_save(lp)) \
    X(29, "", "", hla_query_federation_save_status(lp)) \
    X(30, "s", "", hla_request_federation_restore(lp, TEXT(0))) \
    X(31, "", "", hla_federate_restore_complete(lp)) \
    X(32, "", "", hla_federate_restore_not_complete(lp)) \
    X(33, "", "", hla_abort_federation_restore(lp)) \
    X(34, "", "", hla_query_federation_restore_status(lp)) \
    X(35, "ha", "", hla_publish_object_class_attributes(lp, N(0), LIST(1))) \
    X(36, "h", "", hla_unpublish_object_class(lp, N(0))) \
    X(37, "ha", "", hla_unpublish_object_class_attributes(lp, N(0), LIST(1))) \
    X(38, "h", "", hla_publish_interaction_class(lp, N(0))) \
    X(39, "h", "", hla_unpublish_interaction_class(lp, N(0))) \
    X(40, "ha", "", hla_publish_object_class_directed_interactions(lp, N(0), LIST(1))) \
    X(41, "h", "", hla_unpublish_object_class_directed_interactions(lp, N(0), NULL, 0)) \
    X(42, "ha", "", hla_unpublish_object_class_directed_interactions(lp, N(0), LIST(1))) \
    X(43, "ha", "", hla_subscribe_object_class_attributes(lp, N(0), LIST(1))) \
    X(44, "has", "", hla_subscribe_object_class_attributes_with_rate(lp, N(0), LIST(1), true, RATE(2))) \
    X(45, "ha", "", hla_subscribe_object_class_attributes_passively(lp, N(0), LIST(1))) \
    X(46, "has", "", hla_subscribe_object_class_attributes_with_rate(lp, N(0), LIST(1), false, RATE(2))) \
    X(47, "h", "", hla_unsubscribe_object_class(lp, N(0))) \
    X(48, "ha", "", hla_unsubscribe_object_class_attributes(lp, N(0), LIST(1))) \
    X(49, "h", "", hla_subscribe_interaction_class(lp, N(0))) \
    X(50, "h", "", hla_subscribe_interaction_class_passively(lp, N(0))) \
    X(51, "h", "", hla_unsubscribe_interaction_class(lp, N(0))) \
    X(52, "ha", "", hla_subscribe_object_class_directed_interactions(lp, N(0), LIST(1), false)) \
    X(53, "ha", "", hla_subscribe_object_class_directed_interactions(lp, N(0), LIST(1), true)) \
    X(54, "h", "", hla_unsubscribe_object_class_directed_interactions(lp, N(0), NULL, 0)) \
    X(55, "ha", "", hla_unsubscribe_object_class_directed_interactions(lp, N(0), LIST(1))) \
    X(56, "s", "", hla_reserve_object_instance_name(lp, TEXT(0))) \
    X(57, "s", "", hla_release_object_instance_name(lp, TEXT(0))) \
    X(58, "S", "", hla_reserve_multiple_object_instance_names(lp, LIST(0))) \
    X(59, "S", "", hla_release_multiple_object_instance_names(lp, LIST(0))) \
    X(60, "h", "H", hla_register_object_instance(lp, N(0), OUT(wide))) \
    X(61, "hs", "H", hla_register_object_instance_with_name(lp, N(0), TEXT(1), OUT(wide))) \
    X(62, "Hvb", "", hla_update_attribute_values(lp, W(0), LIST(1), TAG(2), UNTIMED)) \
    X(63, "Hvbt", "x", hla_update_attribute_values(lp, W(0), LIST(1), TAG(2), TIMED(3))) \
    X(64, "hvb", "", hla_send_interaction(lp, N(0), LIST(1), TAG(2), UNTIMED)) \
    X(65, "hvbt", "x", hla_send_interaction(lp, N(0), LIST(1), TAG(2), TIMED(3))) \
    X(66, "hHvb", "", hla_send_directed_interaction(lp, N(0), W(1), LIST(2), TAG(3), UNTIMED)) \
    X(67, "hHvbt", "x", hla_send_directed_interaction(lp, N(0), W(1), LIST(2), TAG(3), TIMED(4))) \
    X(68, "Hb", "", hla_delete_object_instance(lp, W(0), TAG(1), UNTIMED)) \
    X(69, "Hbt", "x", hla_delete_object_instance(lp, W(0), TAG(1), TIMED(2))) \
    X(70, "H", "", hla_local_delete_object_instance(lp, W(0))) \
    X(71, "Hab", "", hla_request_attribute_value_update(lp, W(0), LIST(1), TAG(2))) \
    X(72, "hab", "", hla_request_class_attribute_value_update(lp, N(0), LIST(1), TAG(2))) \
    X(73, "Hah", "", hla_request_attribute_transportation_type_change(lp, W(0), LIST(1), N(2))) \
    X(74, "hah", "", hla_change_default_attribute_transportation_type(lp, N(0), LIST(1), N(2))) \
    X(75, "Hh", "", hla_query_attribute_transportation_type(lp, W(0), N(1))) \
    X(76, "hh", "", hla_request_interaction_transportation_type_change(lp, N(0), N(1))) \
    X(77, "hh", "", hla_query_interaction_transportation_type(lp, N(0), N(1))) \
    X(78, "Hab", "", hla_unconditional_attribute_ownership_divestiture(lp, W(0), LIST(1))) \
    X(79, "Hab", "", hla_negotiated_attribute_ownership_divestiture(lp, W(0), LIST(1), TAG(2))) \
    X(80, "Hab", "", hla_confirm_divestiture(lp, W(0), LIST(1), TAG(2))) \
    X(81, "Hab", "", hla_attribute_ownership_acquisition(lp, W(0), LIST(1), TAG(2))) \
    X(82, "Hab", "", hla_attribute_ownership_acquisition_if_available(lp, W(0), LIST(1))) \
    X(83, "Hab", "", hla_attribute_ownership_release_denied(lp, W(0), LIST(1))) \
    X(84, "Hab", "a", hla_attribute_ownership_divestiture_if_wanted(lp, W(0), LIST(1), DIVESTED)) \
    X(85, "Ha", "", hla_cancel_negotiated_attribute_ownership_divestiture(lp, W(0), LIST(1))) \
    X(86, "Ha", "", hla_cancel_attribute_ownership_acquisition(lp, W(0), LIST(1))) \
    X(87, "Ha", "", hla_query_attribute_ownership(lp, W(0), LIST(1))) \
    X(88, "Hh", "f", hla_is_attribute_owned_by_federate(lp, W(0), N(1), OUT(flag))) \
    X(89, "t", "", hla_enable_time_regulation(lp, TIME(0))) \
    X(90, "", "", hla_disable_time_regulation(lp)) \
    X(91, "", "", hla_enable_time_constrained(lp)) \
    X(92, "", "", hla_disable_time_constrained(lp)) \
    X(93, "t", "", hla_time_advance_request(lp, TIME(0))) \
    X(94, "t", "", hla_time_advance_request_available(lp, TIME(0))) \
    X(95, "t", "", hla_next_message_request(lp, TIME(0))) \
    X(96, "t", "", hla_next_message_request_available(lp, TIME(0))) \
    X(97, "t", "", hla_flush_queue_request(lp, TIME(0))) \
    X(98, "", "", hla_enable_asynchronous_delivery(lp)) \
    X(99, "", "", hla_disable_asynchronous_delivery(lp)) \
    X(100, "", "q", hla_query_galt(lp, OUT(time))) \
    X(101, "", "t", hla_query_logical_time(lp, OUT(time))) \
    X(102, "", "q", hla_query_lits(lp, OUT(time))) \
    X(103, "t", "", hla_modify_lookahead(lp, TIME(0))) \
    X(104, "", "t", hla_query_lookahead(lp, OUT(time))) \
    X(105, "R", "", hla_retract(lp, AT(0)->retraction)) \
    X(106, "Hae", "", hla_change_attribute_order_type(lp, W(0), LIST(1), N(2))) \
    X(107, "hae", "", hla_change_default_attribute_order_type(lp, N(0), LIST(1), N(2))) \
    X(108, "he", "", hla_change_interaction_order_type(lp, N(0), N(1))) \
    X(109, "a", "H", hla_create_region(lp, LIST(0), OUT(wide))) \
    X(110, "A", "", hla_commit_region_modifications(lp, LIST(0))) \
    X(111, "H", "", hla_delete_region(lp, W(0))) \
    X(112, "hp", "H", hla_register_object_instance_with_regions(lp, N(0), LIST(1), NULL, OUT(wide))) \
    X(113, "hps", "H", hla_register_object_instance_with_regions(lp, N(0), LIST(1), TEXT(2), OUT(wide))) \
    X(114, "Hp", "", hla_associate_regions_for_updates(lp, W(0), LIST(1))) \
    X(115, "Hp", "", hla_unassociate_regions_for_updates(lp, W(0), LIST(1))) \
    X(116, "hpf", "", hla_subscribe_object_class_attributes_with_regions(lp, N(0), LIST(1), FLAG(2), NULL)) \
    X(117, "hpfs", "", hla_subscribe_object_class_attributes_with_regions(lp, N(0), LIST(1), FLAG(2), RATE(3))) \
    X(118, "hp", "", hla_unsubscribe_object_class_attributes_with_regions(lp, N(0), LIST(1))) \
    X(119, "hfA", "", hla_subscribe_interaction_class_with_regions(lp, N(0), LIST(2), FLAG(1))) \
    X(120, "hA", "", hla_unsubscribe_interaction_class_with_regions(lp, N(0), LIST(1))) \
    X(121, "hvAb", "", hla_send_interaction_with_regions(lp, N(0), LIST(1), LIST(2), TAG(3), UNTIMED)) \
    X(122, "hvAbt", "x", hla_send_interaction_with_regions(lp, N(0), LIST(1), LIST(2), TAG(3), TIMED(4))) \
    X(123, "hpb", "", hla_request_attribute_value_update_with_regions(lp, N(0), LIST(1), TAG(2))) \
    X(124, "s", "h", hla_get_federate_handle(lp, TEXT(0), OUT(handle))) \
    X(125, "h", "s", hla_get_federate_name(lp, N(0), OUT(text))) \
    X(126, "s", "h", hla_get_object_class_handle(lp, TEXT(0), OUT(handle))) \
    X(127, "h", "s", hla_get_object_class_name(lp, N(0), OUT(text))) \
    X(128, "H", "h", hla_get_known_object_class_handle(lp, W(0), OUT(handle))) \
    X(129, "s", "H", hla_get_object_instance_handle(lp, TEXT(0), OUT(wide))) \
    X(130, "H", "s", hla_get_object_instance_name(lp, W(0), OUT(text))) \
    X(131, "hs", "h", hla_get_attribute_handle(lp, N(0), TEXT(1), OUT(handle))) \
    X(132, "hh", "s", hla_get_attribute_name(lp, N(0), N(1), OUT(text))) \
    X(133, "s", "d", hla_get_update_rate_value(lp, TEXT(0), OUT(real))) \
    X(134, "Hh", "d", hla_get_update_rate_value_for_attribute(lp, W(0), N(1), OUT(real))) \
    X(135, "s", "h", hla_get_interaction_class_handle(lp, TEXT(0), OUT(handle))) \
    X(136, "h", "s", hla_get_interaction_class_name(lp, N(0), OUT(text))) \
    X(137, "hs", "h", hla_get_parameter_handle(lp, N(0), TEXT(1), OUT(handle))) \
    X(138, "hh", "s", hla_get_parameter_name(lp, N(0), N(1), OUT(text))) \
    X(139, "s", "e", hla_get_order_type(lp, TEXT(0), OUT(order))) \
    X(140, "e", "s", hla_get_order_name(lp, N(0), OUT(text))) \
    X(141, "s", "h", hla_get_transportation_type_handle(lp, TEXT(0), OUT(handle))) \
    X(142, "h", "s", hla_get_transportation_type_name(lp, N(0), OUT(text))) \
    X(143, "h", "a", hla_get_available_dimensions_for_object_class(lp, N(0), DIMENSIONS)) \
    X(144, "h", "a", hla_get_available_dimensions_for_interaction_class(lp, N(0), DIMENSIONS)) \
    X(145, "s", "h", hla_get_dimension_handle(lp, TEXT(0), OUT(handle))) \
    X(146, "h", "s", hla_get_dimension_name(lp, N(0), OUT(text))) \
    X(147, "h", "n", hla_get_dimension_upper_bound(lp, N(0), OUT(wide))) \
    X(148, "H", "a", hla_get_dimension_handle_set(lp, W(0), DIMENSIONS)) \
    X(149, "Hh", "r", hla_get_range_bounds(lp, W(0), N(1), OUT(range))) \
    X(150, "Hhr", "", hla_set_range_bounds(lp, W(0), N(1), AT(2)->range)) \
    X(151, "e", "n", hla_normalize_service_group(lp, N(0), OUT(wide))) \
    X(152, "h", "n", hla_normalize_federate_handle(lp, N(0), OUT(wide))) \
    X(153, "h", "n", hla_normalize_object_class_handle(lp, N(0), OUT(wide))) \
    X(154, "h", "n", hla_normalize_interaction_class_handle(lp, N(0), OUT(wide))) \
    X(155, "H", "n", normalize_instance(lp, W(0), OUT(wide))) \
    X(156, "", "f", hla_get_object_class_relevance_advisory_switch(lp, OUT(flag))) \
    X(157, "f", "", hla_set_object_class_relevance_advisory_switch(lp, FLAG(0))) \
    X(158, "", "f", hla_get_attribute_relevance_advisory_switch(lp, OUT(flag))) \
    X(159, "f", "", hla_set_attribute_relevance_advisory_switch(lp, FLAG(0))) \
    X(160, "", "f", hla_get_attribute_scope_advisory_switch(lp, OUT(flag))) \
    X(161, "f", "", hla_set_attribute_scope_advisory_switch(lp, FLAG(0))) \
    X(162, "", "f", hla_get_interaction_relevance_advisory_switch(lp, OUT(flag))) \
    X(163, "f", "", hla_set_interaction_relevance_advisory_switch(lp, FLAG(0))) \
    X(164, "", "f", hla_get_convey_region_designator_sets_switch(lp, OUT(flag))) \
    X(165, "f", "", hla_set_convey_region_designator_sets_switch(lp, FLAG(0))) \
    X(166, "", "e", hla_get_automatic_resign_directive(lp, OUT(action))) \
    X(167, "e", "", hla_set_automatic_resign_directive(lp, N(0))) \
    X(168, "", "f", hla_get_service_reporting_switch(lp, OUT(flag))) \
    X(169, "f", "", hla_set_service_reporting_switch(lp, FLAG(0))) \
    X(170, "", "f", hla_get_exception_reporting_switch(lp, OUT(flag))) \
    X(171, "f", "", hla_set_exception_reporting_switch(lp, FLAG(0))) \
    X(172, "", "f", hla_get_send_service_reports_to_file_switch(lp, OUT(flag))) \
    X(173, "f", "", hla_set_send_service_reports_to_file_switch(lp, FLAG(0))) \
    X(174, "", "f", hla_get_auto_provide_switch(lp, OUT(flag))) \
    X(175, "", "f", hla_get_delay_subscription_evaluation_switch(lp, OUT(flag))) \
    X(176, "", "f", hla_get_advisories_use_known_class_switch(lp, OUT(flag))) \
    X(177, "", "f", hla_get_allow_relaxed_ddm_switch(lp, OUT(flag))) \
    X(178, "", "f", hla_get_non_regulated_grant_switch(lp, OUT(flag)))
// clang-format on

#define DEFINE_CALL(number, arguments, result, action)                                       \
    static hla_status run_##number(fw_lp *lp G_GNUC_UNUSED, struct call *call G_GNUC_UNUSED) \
    {                                                                                        \
        return action;                                                                       \
    }
CALLS(DEFINE_CALL)

const struct call_type *call_type(uint32_t number)
{
#define CALL_TYPE(number, arguments, result, action) [number] = {arguments, result, run_##number},
    static const struct call_type types[LAST_CALL + 1] = {CALLS(CALL_TYPE)};
    return number >= 1 && number <= LAST_CALL ? &types[number] : NULL;
}
