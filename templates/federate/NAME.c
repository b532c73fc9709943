/* A federate made of callbacks. At each step a walker strays at random, and moves towards where it saw the others. */
#include "object_model.h" /* the build writes it from the FOM */

#include <fedwarp/hla.h>
#include <math.h>

/* What a scenario may set. */
struct parameters {
    double stride;
};

static const fw_option options[] = {
    FW_OPTION(struct parameters, stride, "1", "deviation of a step, in metres", .max = 1e6),
    {0},
};

/* All that changes. It starts as zeros, and fedwarp rolls it back. */
struct walker {
    om_Walker_handles handles;
    hla_instance instance;
    om_Metres position, sum_of_others;
    int others;
};

static void start(fw_lp *lp)
{
    struct walker *self = lp->state;
    HLA_CHECK(lp, hla_join_federation_execution(lp, NULL, NULL));
    HLA_CHECK(lp, om_Walker_look_up(lp, &self->handles));
    HLA_CHECK(lp, hla_publish_object_class_attributes(lp, self->handles.object_class, &self->handles.Position, 1));
    HLA_CHECK(lp, hla_subscribe_object_class_attributes(lp, self->handles.object_class, &self->handles.Position, 1));
    HLA_CHECK(lp, hla_register_object_instance(lp, self->handles.object_class, &self->instance));
    HLA_CHECK(lp, hla_enable_time_regulation(lp, fw_real(1)));
    HLA_CHECK(lp, hla_enable_time_constrained(lp));
}

static void reflect(fw_lp *lp, hla_instance instance, const hla_message *message)
{
    (void)instance;
    struct walker *self = lp->state;
    const hla_value *value = hla_find_value(message, self->handles.Position);
    om_Metres position;
    if (value && om_Metres_decode(&position, value->data, value->size, NULL)) {
        self->sum_of_others += position;
        self->others++;
    }
}

/* Runs when time management is ready, and then at each grant. */
static void step(fw_lp *lp, fw_time now)
{
    struct walker *self = lp->state;
    const struct parameters *parameters = lp->parameters;
    double gap = self->others ? self->sum_of_others / self->others - self->position : 0;
    fw_result_mean(lp, "gap", fabs(gap));
    self->position += gap / 2 + fw_random_normal(lp, 0, parameters->stride);
    self->sum_of_others = 0;
    self->others = 0;

    uint8_t bytes[sizeof(om_Metres)];
    hla_value value = {self->handles.Position, bytes, om_Metres_encode(&self->position, bytes, sizeof bytes)};
    fw_time next = fw_real(now.real + 1);
    HLA_CHECK(lp, hla_update_attribute_values(lp, self->instance, &value, 1, HLA_NO_TAG, &next, NULL));
    HLA_CHECK(lp, hla_time_advance_request(lp, next));
}

const hla_federate_type walker = {.name = "walker",
                                  .state_size = sizeof(struct walker),
                                  .parameters_size = sizeof(struct parameters),
                                  .options = options,
                                  .start = start,
                                  .reflect_attribute_values = reflect,
                                  .time_constrained_enabled = step,
                                  .time_advance_grant = step};

HLA_FEDERATES(&walker);
