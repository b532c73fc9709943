/* A ring of time-stepped federates. At each step each updates one attribute, which the next one reflects. */
#include "numbered_fom.h"

struct ring {
    int64_t federates;
    const struct numbered_class *classes;
};

struct stepper {
    hla_instance instance;
    int64_t reflected;
};

static void start(fw_lp *lp)
{
    struct stepper *self = lp->state;
    const struct ring *ring = lp->parameters;
    const struct numbered_class *own = &ring->classes[lp->index];
    const struct numbered_class *previous = &ring->classes[(lp->index + ring->federates - 1) % ring->federates];
    HLA_CHECK(lp, hla_join_federation_execution(lp, NULL, NULL));
    HLA_CHECK(lp, hla_enable_time_regulation(lp, fw_real(1)));
    HLA_CHECK(lp, hla_enable_time_constrained(lp));
    HLA_CHECK(lp, hla_publish_object_class_attributes(lp, own->handle, &own->value, 1));
    HLA_CHECK(lp, hla_subscribe_object_class_attributes(lp, previous->handle, &previous->value, 1));
    HLA_CHECK(lp, hla_register_object_instance(lp, own->handle, &self->instance));
}

static void step(fw_lp *lp, fw_time time)
{
    const struct stepper *self = lp->state;
    const struct ring *ring = lp->parameters;
    fw_time next = fw_real(time.real + 1);
    int64_t bytes[NUMBERED_VALUE_BYTES / 8] = {self->reflected};
    hla_value value = {ring->classes[lp->index].value, bytes, sizeof bytes};
    HLA_CHECK(lp, hla_update_attribute_values(lp, self->instance, &value, 1, HLA_NO_TAG, &next, NULL));
    HLA_CHECK(lp, hla_time_advance_request(lp, next));
}

static void reflect(fw_lp *lp, hla_instance instance, const hla_message *message)
{
    (void)instance, (void)message;
    ((struct stepper *)lp->state)->reflected++;
}

static void finish(fw_lp *lp)
{
    fw_result_count(lp, "events", ((const struct stepper *)lp->state)->reflected);
}

static const hla_federate_type stepper = {.name = "stepper",
                                          .state_size = sizeof(struct stepper),
                                          .parameters_size = sizeof(struct ring),
                                          .start = start,
                                          .time_constrained_enabled = step,
                                          .time_advance_grant = step,
                                          .reflect_attribute_values = reflect,
                                          .finish = finish};

static void setup(fw_setup *run, const void *options)
{
    struct ring ring = *(const struct ring *)options;
    hla_federation *federation = numbered_federation(run, "hla-steps", FOM_OBJECT, ring.federates, &ring.classes);
    hla_add_federates(federation, &stepper, "stepper", ring.federates, &ring);
}

static const fw_option options[] = {
    {"federates", FW_INTEGER, offsetof(struct ring, federates), "32", "federates in the ring", .min = 2, .max = 1e6},
    {0},
};

FW_MODEL(.name = "hla-steps", .help = "A ring of HLA federates that step together and reflect one another's updates.",
         .options = options, .options_size = sizeof(struct ring), .setup = setup, .end = "1000");
