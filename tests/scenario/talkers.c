/* Federates that show what a scenario made of the FOM, which has the attribute Ship.place and the interaction Hail. */
#include <fedwarp/hla.h>

struct parameters {
    const char *greeting_file, *greeting;
    const fom_model *fom;
    fom_handle ship, place, hail;
};

static void prepare(hla_federation *federation, void *parameters)
{
    struct parameters *own = parameters;
    own->fom = hla_federation_fom(federation);
    own->ship = hla_need_class(federation, FOM_OBJECT, "Ship");
    own->place = hla_need_member(federation, FOM_OBJECT, own->ship, "place");
    own->hail = hla_need_class(federation, FOM_INTERACTION, "Hail");
    own->greeting = own->greeting_file ? fw_setup_read_file(hla_federation_setup(federation), "the greeting",
                                                            own->greeting_file, &(size_t){0})
                                       : "";
}

static void talk(fw_lp *lp, fw_time time)
{
    const struct parameters *own = lp->parameters;
    hla_instance ship;
    fw_time next = fw_real(time.real + 1);
    HLA_CHECK(lp, hla_publish_object_class_attributes(lp, own->ship, &own->place, 1));
    HLA_CHECK(lp, hla_publish_interaction_class(lp, own->hail));
    HLA_CHECK(lp, hla_register_object_instance(lp, own->ship, &ship));
    HLA_CHECK(lp, hla_update_attribute_values(lp, ship, &(hla_value){own->place, "", 1}, 1, HLA_NO_TAG, &next, NULL));
    HLA_CHECK(lp, hla_send_interaction(lp, own->hail, NULL, 0, HLA_NO_TAG, &next, NULL));
    HLA_CHECK(lp, hla_time_advance_request(lp, fw_real(100)));
}

static void start_talker(fw_lp *lp)
{
    HLA_CHECK(lp, hla_join_federation_execution(lp, NULL, NULL));
    HLA_CHECK(lp, hla_enable_time_regulation(lp, fw_real(1)));
}

static void start_listener(fw_lp *lp)
{
    const struct parameters *own = lp->parameters;
    fw_print(lp, "%s", own->greeting);
    HLA_CHECK(lp, hla_join_federation_execution(lp, NULL, NULL));
    HLA_CHECK(lp, hla_subscribe_object_class_attributes(lp, own->ship, &own->place, 1));
    HLA_CHECK(lp, hla_subscribe_interaction_class(lp, own->hail));
}

static void show(fw_lp *lp, const char *name, const hla_message *message, fom_handles dimensions)
{
    const struct parameters *own = lp->parameters;
    fw_print(lp, "%s %s", name, message->sent_order == HLA_TIMESTAMP ? "TSO" : "RO");
    for (uint32_t i = 0; i < dimensions.count; i++) {
        const fom_dimension *dimension = fom_dimension_at(own->fom, dimensions.items[i]);
        fw_print(lp, " %s<%llu", dimension->name, (unsigned long long)dimension->upper_bound);
        if (dimension->default_upper)
            fw_print(lp, "=%llu..%llu", (unsigned long long)dimension->default_lower,
                     (unsigned long long)dimension->default_upper);
    }
    fw_print(lp, ";");
}

static void reflect(fw_lp *lp, hla_instance instance, const hla_message *message)
{
    (void)instance;
    const struct parameters *own = lp->parameters;
    show(lp, "place", message, fom_member_at(own->fom, FOM_OBJECT, own->place)->dimensions);
}

static void receive(fw_lp *lp, hla_interaction_class class, const hla_message *message)
{
    const struct parameters *own = lp->parameters;
    show(lp, "Hail", message, fom_class_at(own->fom, FOM_INTERACTION, class)->dimensions);
}

static const fw_option options[] = {{"greeting", FW_TEXT, offsetof(struct parameters, greeting_file)}, {0}};

static const hla_federate_type talker = {.name = "talker",
                                         .parameters_size = sizeof(struct parameters),
                                         .prepare = prepare,
                                         .start = start_talker,
                                         .time_regulation_enabled = talk};
static const hla_federate_type listener = {.name = "listener",
                                           .parameters_size = sizeof(struct parameters),
                                           .options = options,
                                           .prepare = prepare,
                                           .start = start_listener,
                                           .reflect_attribute_values = reflect,
                                           .receive_interaction = receive};

HLA_FEDERATES(&talker, &listener);
