/* Describing federates, and putting a federation together at set-up. */
#ifndef FEDWARP_HLA_FEDERATION_H
#define FEDWARP_HLA_FEDERATION_H

#include <fedwarp/hla_lifecycle.h>
#include <fedwarp/hla_saving.h>
#include <fedwarp/hla_types.h>

typedef struct hla_federation hla_federation;

/* The attributes and the tag last until the callback returns. */
typedef void hla_attributes_callback(fw_lp *lp, hla_instance instance, const hla_attribute *attributes, size_t count);
typedef void hla_tagged_attributes_callback(fw_lp *lp, hla_instance instance, const hla_attribute *attributes,
                                            size_t count, hla_bytes tag);

/* Any callback may be NULL. */
typedef struct hla_federate_type {
    const char *name;
    const char *help;
    size_t state_size;
    fw_time_type time_type;

    /* A pinned federate is never rolled back: it sees only what is safe. It may use files, sockets and globals. */
    bool pinned;

    /* An observer subscribes and advances, and the others cannot tell that it is there: it takes no part in
     * synchronization points, saves or restores, prompts no update, and keeps no federation from being destroyed. It
     * takes the time type of the others, in place of `time_type`. */
    bool is_observer;

    /* `lp->parameters` is a struct of this size. `options` describes the fields that a scenario may set; `prepare`
     * fills in the rest, such as handles, once for each set of federates. */
    size_t parameters_size;
    const fw_option *options;
    void (*prepare)(hla_federation *federation, void *parameters);

    void (*start)(fw_lp *lp);  /* at time 0: join, declare, and ask for something */
    void (*finish)(fw_lp *lp); /* at the end: may print, report, query and resign */

    /* If set, it runs after `start` on a stack of its own, and gets the callbacks below by evoking them: see
     * <fedwarp/hla_loop.h>. If it returns while joined, the federate resigns. */
    void (*main_loop)(fw_lp *lp);
    size_t stack_size; /* 0 is HLA_DEFAULT_STACK_SIZE */

    void (*connection_lost)(fw_lp *lp, const char *fault);
    void (*federate_resigned)(fw_lp *lp, const char *reason);
    void (*report_federation_executions)(fw_lp *lp, const hla_federation_execution *executions, size_t count);
    void (*report_federation_execution_members)(fw_lp *lp, const char *federation,
                                                const hla_federation_execution_member *members, size_t count);
    void (*report_federation_execution_does_not_exist)(fw_lp *lp, const char *federation);

    /* See <fedwarp/hla_saving.h>. `time` is NULL unless the save is timed. */
    void (*initiate_federate_save)(fw_lp *lp, const char *label, const fw_time *time);
    void (*federation_saved)(fw_lp *lp);
    void (*federation_not_saved)(fw_lp *lp, hla_save_failure reason);
    void (*federation_save_status_response)(fw_lp *lp, const hla_federate_save_status *statuses, size_t count);
    void (*request_federation_restore_succeeded)(fw_lp *lp, const char *label);
    void (*request_federation_restore_failed)(fw_lp *lp, const char *label);
    void (*federation_restore_begun)(fw_lp *lp);
    void (*initiate_federate_restore)(fw_lp *lp, const char *label, const char *name, hla_federate handle);
    void (*federation_restored)(fw_lp *lp);
    void (*federation_not_restored)(fw_lp *lp, hla_restore_failure reason);
    void (*federation_restore_status_response)(fw_lp *lp, const hla_federate_restore_status *statuses, size_t count);

    void (*discover_object_instance)(fw_lp *lp, hla_instance instance, hla_object_class object_class, const char *name,
                                     hla_federate producer);
    void (*reflect_attribute_values)(fw_lp *lp, hla_instance instance, const hla_message *message);
    void (*remove_object_instance)(fw_lp *lp, hla_instance instance, const hla_message *message);
    void (*receive_interaction)(fw_lp *lp, hla_interaction_class interaction_class, const hla_message *message);
    void (*receive_directed_interaction)(fw_lp *lp, hla_interaction_class interaction_class, hla_instance instance,
                                         const hla_message *message);
    void (*time_regulation_enabled)(fw_lp *lp, fw_time time);
    void (*time_constrained_enabled)(fw_lp *lp, fw_time time);
    void (*time_advance_grant)(fw_lp *lp, fw_time time);
    void (*flush_queue_grant)(fw_lp *lp, fw_time time, fw_time optimistic_time);
    void (*request_retraction)(fw_lp *lp, hla_retraction retraction);

    /* Advisories, which need their switches. `update_rate` is the highest that is subscribed to, or NULL. */
    void (*start_registration_for_object_class)(fw_lp *lp, hla_object_class object_class);
    void (*stop_registration_for_object_class)(fw_lp *lp, hla_object_class object_class);
    void (*turn_interactions_on)(fw_lp *lp, hla_interaction_class interaction_class);
    void (*turn_interactions_off)(fw_lp *lp, hla_interaction_class interaction_class);
    void (*turn_updates_on_for_object_instance)(fw_lp *lp, hla_instance instance, const hla_attribute *attributes,
                                                size_t count, const char *update_rate);
    hla_attributes_callback *turn_updates_off_for_object_instance;
    hla_attributes_callback *attributes_in_scope;
    hla_attributes_callback *attributes_out_of_scope;

    void (*confirm_attribute_transportation_type_change)(fw_lp *lp, hla_instance instance,
                                                         const hla_attribute *attributes, size_t count,
                                                         hla_transportation transportation);
    void (*report_attribute_transportation_type)(fw_lp *lp, hla_instance instance, hla_attribute attribute,
                                                 hla_transportation transportation);
    void (*confirm_interaction_transportation_type_change)(fw_lp *lp, hla_interaction_class interaction_class,
                                                           hla_transportation transportation);
    void (*report_interaction_transportation_type)(fw_lp *lp, hla_federate federate,
                                                   hla_interaction_class interaction_class,
                                                   hla_transportation transportation);

    void (*synchronization_point_registration_succeeded)(fw_lp *lp, const char *label);
    void (*synchronization_point_registration_failed)(fw_lp *lp, const char *label, hla_synchronization_failure reason);
    void (*announce_synchronization_point)(fw_lp *lp, const char *label, hla_bytes tag);
    void (*federation_synchronized)(fw_lp *lp, const char *label, const hla_federate *failed, size_t count);

    void (*object_instance_name_reservation_succeeded)(fw_lp *lp, const char *name);
    void (*object_instance_name_reservation_failed)(fw_lp *lp, const char *name);
    void (*multiple_object_instance_name_reservation_succeeded)(fw_lp *lp, const char *const *names, size_t count);
    void (*multiple_object_instance_name_reservation_failed)(fw_lp *lp, const char *const *names, size_t count);
    hla_tagged_attributes_callback *provide_attribute_value_update;

    hla_tagged_attributes_callback *request_attribute_ownership_assumption;
    hla_attributes_callback *request_divestiture_confirmation;
    hla_tagged_attributes_callback *request_attribute_ownership_release;
    hla_tagged_attributes_callback *attribute_ownership_acquisition_notification;
    hla_attributes_callback *attribute_ownership_unavailable;
    hla_attributes_callback *confirm_attribute_ownership_acquisition_cancellation;
    hla_attributes_callback *attribute_is_not_owned;
    hla_attributes_callback *attribute_is_owned_by_rti;
    void (*inform_attribute_ownership)(fw_lp *lp, hla_instance instance, const hla_attribute *attributes, size_t count,
                                       hla_federate owner);
} hla_federate_type;

/* Creates the run's one federation. Modules that the user names with --fom take the place of these. On failure the
 * set-up has failed and the result is NULL, which the calls below accept. */
FW_API hla_federation *hla_create_federation(fw_setup *setup, const char *name, const fom_source *modules,
                                             size_t count);
FW_API hla_federation *hla_create_federation_from_files(fw_setup *setup, const char *name, const char *const *paths,
                                                        size_t count);

/* Adds `count` federates named NAME[0], NAME[1] and so on, or one named NAME. `*parameters` is copied; NULL gives the
 * type's defaults. `*type` is copied too. */
FW_API void hla_add_federates(hla_federation *federation, const hla_federate_type *type, const char *name,
                              int64_t count, const void *parameters);

/* A SOM, which lasts for the run. If it cannot be read or does not fit the FOM, the set-up fails and this is NULL. */
FW_API const fom_model *hla_load_som(hla_federation *federation, const fom_source *modules, size_t count);
FW_API const fom_model *hla_load_som_from_files(hla_federation *federation, const char *const *paths, size_t count);

/* Like hla_add_federates, but what `som` does not allow them is refused with HLA_NOT_ALLOWED_BY_SOM. NULL is no SOM. */
FW_API void hla_add_federates_with_som(hla_federation *federation, const hla_federate_type *type, const char *name,
                                       int64_t count, const void *parameters, const fom_model *som);

FW_API fw_setup *hla_federation_setup(const hla_federation *federation);
FW_API const fom_model *hla_federation_fom(const hla_federation *federation);

/* The FOM, for the changes of <fedwarp/fom_federation.h>. Make them before loading a SOM or adding a federate. NULL if
 * the set-up has failed. */
FW_API fom_model *hla_federation_change_fom(hla_federation *federation);

/* Handles for `prepare`. If the FOM lacks the name, they fail the set-up and return 0. */
FW_API fom_handle hla_need_class(hla_federation *federation, fom_kind kind, const char *path);
FW_API fom_handle hla_need_member(hla_federation *federation, fom_kind kind, fom_handle owner, const char *name);

typedef struct hla_federate_types {
    uint32_t abi_version;
    const hla_federate_type *const *types; /* ends with NULL */
} hla_federate_types;

/* Offers a plug-in's federate types to scenarios: HLA_FEDERATES(&aircraft, &centre); */
#define HLA_FEDERATES(...)                                                         \
    static const hla_federate_type *const hla_these_types[] = {__VA_ARGS__, NULL}; \
    FW_API const hla_federate_types hla_these_federates;                           \
    const hla_federate_types hla_these_federates = {FW_ABI_VERSION, hla_these_types}

#endif
