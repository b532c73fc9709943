/* A small federation. Tanks fill at random and report their levels, and a pump drains those that get too full. */
#include <fedwarp/hla.h>
#include <math.h>
#include <string.h>

static const char fom[] =
    "<objectModel xmlns='http://standards.ieee.org/IEEE1516-2010'>"
    "<objects><objectClass><name>HLAobjectRoot</name><objectClass><name>Tank</name>"
    "<attribute><name>Level</name><dataType>HLAoctet</dataType><order>TimeStamp</order></attribute>"
    "</objectClass></objectClass></objects>"
    "<interactions><interactionClass><name>HLAinteractionRoot</name><interactionClass><name>Drain</name>"
    "<order>TimeStamp</order><parameter><name>Tank</name><dataType>HLAinteger64LE</dataType></parameter>"
    "</interactionClass></interactionClass></interactions></objectModel>";

enum { TOO_FULL = 50 };

struct handles {
    fom_handle tank, level, drain, which;
};

static void prepare(hla_federation *federation, void *parameters)
{
    struct handles *handles = parameters;
    handles->tank = hla_need_class(federation, FOM_OBJECT, "Tank");
    handles->level = hla_need_member(federation, FOM_OBJECT, handles->tank, "Level");
    handles->drain = hla_need_class(federation, FOM_INTERACTION, "Drain");
    handles->which = hla_need_member(federation, FOM_INTERACTION, handles->drain, "Tank");
}

static void join(fw_lp *lp, double lookahead)
{
    HLA_CHECK(lp, hla_join_federation_execution(lp, NULL, NULL));
    HLA_CHECK(lp, hla_enable_time_regulation(lp, fw_real(lookahead)));
    HLA_CHECK(lp, hla_enable_time_constrained(lp));
}

/* ---- A tank steps through time ---- */

struct tank {
    hla_instance instance;
    uint8_t level;
};

static void tank_start(fw_lp *lp)
{
    struct tank *self = lp->state;
    const struct handles *handles = lp->parameters;
    join(lp, 1);
    HLA_CHECK(lp, hla_publish_object_class_attributes(lp, handles->tank, &handles->level, 1));
    HLA_CHECK(lp, hla_subscribe_interaction_class(lp, handles->drain));
    HLA_CHECK(lp, hla_register_object_instance(lp, handles->tank, &self->instance));
}

static void tank_step(fw_lp *lp, fw_time time)
{
    struct tank *self = lp->state;
    const struct handles *handles = lp->parameters;
    self->level += fw_random_integer(lp, 0, 9);
    fw_time next = fw_real(time.real + 1);
    hla_value value = {handles->level, &self->level, sizeof self->level};
    HLA_CHECK(lp, hla_update_attribute_values(lp, self->instance, &value, 1, HLA_NO_TAG, &next, NULL));
    HLA_CHECK(lp, hla_time_advance_request(lp, next));
}

static void tank_receive(fw_lp *lp, hla_interaction_class class, const hla_message *message)
{
    struct tank *self = lp->state;
    (void)class;
    if (memcmp(message->values[0].data, &self->instance, sizeof self->instance) == 0)
        self->level = 0;
}

static const hla_federate_type tank = {.name = "tank",
                                       .state_size = sizeof(struct tank),
                                       .parameters_size = sizeof(struct handles),
                                       .prepare = prepare,
                                       .start = tank_start,
                                       .time_constrained_enabled = tank_step,
                                       .time_advance_grant = tank_step,
                                       .receive_interaction = tank_receive};

/* ---- The pump goes from message to message ---- */

struct pump {
    hla_instance fullest;
    uint8_t level;
};

static void pump_start(fw_lp *lp)
{
    const struct handles *handles = lp->parameters;
    join(lp, 0.5);
    HLA_CHECK(lp, hla_subscribe_object_class_attributes(lp, handles->tank, &handles->level, 1));
    HLA_CHECK(lp, hla_publish_interaction_class(lp, handles->drain));
}

static void pump_reflect(fw_lp *lp, hla_instance instance, const hla_message *message)
{
    struct pump *self = lp->state;
    uint8_t level = *(const uint8_t *)message->values[0].data;
    if (level > self->level)
        *self = (struct pump){instance, level};
}

static void pump_act(fw_lp *lp, fw_time time)
{
    struct pump *self = lp->state;
    const struct handles *handles = lp->parameters;
    if (self->level > TOO_FULL) {
        fw_time soon = fw_real(time.real + 0.5);
        hla_value value = {handles->which, &self->fullest, sizeof self->fullest};
        HLA_CHECK(lp, hla_send_interaction(lp, handles->drain, &value, 1, HLA_NO_TAG, &soon, NULL));
        fw_print(lp, "time %g: draining a tank at level %d\n", time.real, self->level);
    }
    self->level = 0;
    HLA_CHECK(lp, hla_next_message_request(lp, fw_real(INFINITY)));
}

static const hla_federate_type pump = {.name = "pump",
                                       .state_size = sizeof(struct pump),
                                       .parameters_size = sizeof(struct handles),
                                       .prepare = prepare,
                                       .start = pump_start,
                                       .time_constrained_enabled = pump_act,
                                       .time_advance_grant = pump_act,
                                       .reflect_attribute_values = pump_reflect};

/* ---- The federation ---- */

static void setup(fw_setup *run, const void *options)
{
    (void)options;
    hla_federation *federation = hla_create_federation(run, "tanks", &(fom_source){"tanks", fom, sizeof fom - 1}, 1);
    hla_add_federates(federation, &tank, "tank", 3, NULL);
    hla_add_federates(federation, &pump, "pump", 1, NULL);
}

FW_MODEL(.name = "tanks", .help = "Tanks that fill, and a pump that drains them.", .setup = setup, .end = "20");
