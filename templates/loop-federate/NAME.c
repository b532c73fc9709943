/* A federate with a main loop. At each step a walker strays at random, and moves towards where it saw the others.
 * fedwarp rolls the loop back with its local variables. */
#include "object_model.h" /* the build writes it from the FOM */

#include <fedwarp/hla.h>
#include <math.h>

/* A scenario may set the one parameter, a double. */
static const fw_option options[] = {{"stride", FW_REAL, 0, "1", "deviation of a step, in metres", .max = 1e6}, {0}};

/* What the callbacks tell the loop. */
struct news {
    bool is_granted;
    int count;
    om_Metres sum;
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
    om_Metres position;
    if (om_Metres_decode(&position, message->values[0].data, message->values[0].size, NULL)) {
        news->sum += position;
        news->count++;
    }
}

static struct news evoke_until_granted(fw_lp *lp)
{
    struct news *news = lp->state;
    for (*news = (struct news){0}; !news->is_granted;)
        HLA_CHECK(lp, hla_evoke_multiple_callbacks(lp, NULL)); /* at the end of the run, this ends the loop */
    return *news;
}

static void walk(fw_lp *lp)
{
    const double *stride = lp->parameters;
    om_Walker_handles handles;
    hla_instance self;
    HLA_CHECK(lp, hla_join_federation_execution(lp, NULL, NULL));
    HLA_CHECK(lp, om_Walker_look_up(lp, &handles));
    HLA_CHECK(lp, hla_publish_object_class_attributes(lp, handles.object_class, &handles.Position, 1));
    HLA_CHECK(lp, hla_subscribe_object_class_attributes(lp, handles.object_class, &handles.Position, 1));
    HLA_CHECK(lp, hla_register_object_instance(lp, handles.object_class, &self));
    HLA_CHECK(lp, hla_enable_time_regulation(lp, fw_real(1)));
    HLA_CHECK(lp, hla_enable_time_constrained(lp));

    om_Metres position = 0;
    for (fw_time next = fw_real(1);; next.real++) {
        struct news others = evoke_until_granted(lp);
        double gap = others.count ? others.sum / others.count - position : 0;
        fw_result_mean(lp, "gap", fabs(gap));
        position += gap / 2 + fw_random_normal(lp, 0, *stride);

        uint8_t bytes[sizeof(om_Metres)];
        hla_value value = {handles.Position, bytes, om_Metres_encode(&position, bytes, sizeof bytes)};
        HLA_CHECK(lp, hla_update_attribute_values(lp, self, &value, 1, HLA_NO_TAG, &next, NULL));
        HLA_CHECK(lp, hla_time_advance_request(lp, next));
    }
}

const hla_federate_type walker = {.name = "walker",
                                  .state_size = sizeof(struct news),
                                  .parameters_size = sizeof(double),
                                  .options = options,
                                  .main_loop = walk,
                                  .time_constrained_enabled = granted,
                                  .time_advance_grant = granted,
                                  .reflect_attribute_values = reflect};

HLA_FEDERATES(&walker);
