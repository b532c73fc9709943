/* Federates with a main loop. Each runner reports its distance at every step, and tries harder while it is behind. */
#include <fedwarp/hla.h>

static const char fom[] =
    "<objectModel xmlns='http://standards.ieee.org/IEEE1516-2010'>"
    "<objects><objectClass><name>HLAobjectRoot</name><objectClass><name>Runner</name>"
    "<attribute><name>Distance</name><dataType>HLAoctet</dataType><order>TimeStamp</order></attribute>"
    "</objectClass></objectClass></objects></objectModel>";

enum { COURSE = 100 };

struct handles {
    fom_handle runner, distance;
};

static void prepare(hla_federation *federation, void *parameters)
{
    struct handles *handles = parameters;
    handles->runner = hla_need_class(federation, FOM_OBJECT, "Runner");
    handles->distance = hla_need_member(federation, FOM_OBJECT, handles->runner, "Distance");
}

/* ---- The callbacks leave what they learn in the federate's state ---- */

struct news {
    bool is_granted;
    uint8_t leading_distance;
};

static void granted(fw_lp *lp, fw_time time)
{
    (void)time;
    ((struct news *)lp->state)->is_granted = true;
}

static void reflect(fw_lp *lp, hla_instance instance, const hla_message *message)
{
    (void)instance;
    struct news *news = lp->state;
    uint8_t distance = *(const uint8_t *)message->values[0].data;
    if (distance > news->leading_distance)
        news->leading_distance = distance;
}

/* ---- The loop ---- */

static void evoke_until_granted(fw_lp *lp)
{
    struct news *news = lp->state;
    for (news->is_granted = false; !news->is_granted;)
        HLA_CHECK(lp, hla_evoke_multiple_callbacks(lp, NULL));
}

static void race(fw_lp *lp)
{
    const struct handles *handles = lp->parameters;
    const struct news *news = lp->state;
    HLA_CHECK(lp, hla_join_federation_execution(lp, NULL, NULL));
    HLA_CHECK(lp, hla_publish_object_class_attributes(lp, handles->runner, &handles->distance, 1));
    HLA_CHECK(lp, hla_subscribe_object_class_attributes(lp, handles->runner, &handles->distance, 1));
    HLA_CHECK(lp, hla_enable_time_regulation(lp, fw_real(1)));
    HLA_CHECK(lp, hla_enable_time_constrained(lp));
    evoke_until_granted(lp);

    hla_instance self;
    HLA_CHECK(lp, hla_register_object_instance(lp, handles->runner, &self));
    int steps = 0;
    for (uint8_t distance = 0; distance < COURSE;) {
        distance += fw_random_integer(lp, 1, distance < news->leading_distance ? 9 : 6);
        fw_time next = fw_real(++steps);
        hla_value value = {handles->distance, &distance, sizeof distance};
        HLA_CHECK(lp, hla_update_attribute_values(lp, self, &value, 1, HLA_NO_TAG, &next, NULL));
        HLA_CHECK(lp, hla_time_advance_request(lp, next));
        evoke_until_granted(lp);
    }
    fw_print(lp, "runner %u finishes after %d steps\n", lp->index, steps);
    HLA_CHECK(lp, hla_resign_federation_execution(lp, HLA_DELETE_OBJECTS));
}

static const hla_federate_type runner = {.name = "runner",
                                         .state_size = sizeof(struct news),
                                         .parameters_size = sizeof(struct handles),
                                         .prepare = prepare,
                                         .main_loop = race,
                                         .time_constrained_enabled = granted,
                                         .time_advance_grant = granted,
                                         .reflect_attribute_values = reflect};

static void setup(fw_setup *run, const void *options)
{
    (void)options;
    hla_federation *federation = hla_create_federation(run, "race", &(fom_source){"race", fom, sizeof fom - 1}, 1);
    hla_add_federates(federation, &runner, "runner", 4, NULL);
}

FW_MODEL(.name = "race", .help = "Runners that each have a main loop.", .setup = setup);
