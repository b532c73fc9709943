/* An aircraft flies straight, reports where it is, and turns when a centre tells it to. */
#include "airspace.h"

#include <math.h>

struct aircraft {
    hla_instance instance;
    struct motion motion;
    double time; /* of `motion` */
    double speed;
    int64_t reports, turns;
};

static void turn(struct aircraft *self, double degrees)
{
    self->motion.east_speed = self->speed * sin(degrees * M_PI / 180);
    self->motion.north_speed = self->speed * cos(degrees * M_PI / 180);
}

static struct motion motion_at(const struct aircraft *self, double time)
{
    struct motion motion = self->motion;
    motion.east += motion.east_speed * (time - self->time);
    motion.north += motion.north_speed * (time - self->time);
    return motion;
}

static void start(fw_lp *lp)
{
    struct aircraft *self = lp->state;
    const struct aircraft_parameters *parameters = lp->parameters;
    self->motion.east = parameters->width * fw_random_uniform(lp, -0.45, 0.45);
    self->motion.north = parameters->width * fw_random_uniform(lp, -0.45, 0.45);
    self->motion.up = 300 * (double)fw_random_integer(lp, 20, 40);
    self->speed = parameters->speed * fw_random_uniform(lp, 0.8, 1.2);
    turn(self, fw_random_uniform(lp, 0, 360));

    const struct handles *handles = &parameters->handles;
    const hla_attribute attributes[] = {handles->identifier, handles->spatial};
    join_in_step(lp);
    HLA_CHECK(lp, hla_subscribe_interaction_class(lp, handles->set_data));
    HLA_CHECK(lp, hla_publish_object_class_attributes(lp, handles->aircraft, attributes, 2));
    HLA_CHECK(lp, hla_register_object_instance(lp, handles->aircraft, &self->instance));
    HLA_CHECK(lp, hla_change_attribute_order_type(lp, self->instance, attributes, 2, HLA_TIMESTAMP));
}

/* The aircraft do not all report at once. */
static void take_off(fw_lp *lp, fw_time time)
{
    const struct aircraft_parameters *parameters = lp->parameters;
    double wait = fw_random_uniform(lp, 0, parameters->report_interval);
    HLA_CHECK(lp, hla_time_advance_request(lp, fw_real(time.real + wait)));
}

static void report(fw_lp *lp, fw_time time)
{
    struct aircraft *self = lp->state;
    const struct aircraft_parameters *parameters = lp->parameters;
    double arrival = time.real + RADIO_DELAY;
    struct motion motion = motion_at(self, arrival);
    send_report(lp, &parameters->handles, self->instance, &motion, self->reports++ == 0, arrival);
    HLA_CHECK(lp, hla_time_advance_request(lp, fw_real(time.real + parameters->report_interval)));
}

static void obey(fw_lp *lp, hla_interaction_class class, const hla_message *message)
{
    (void)class;
    struct aircraft *self = lp->state;
    const struct handles *handles = &((const struct aircraft_parameters *)lp->parameters)->handles;
    uint32_t addressee, heading;
    if (!read_entity(hla_find_value(message, handles->receiver), &addressee) || addressee != lp->id ||
        !read_heading(hla_find_value(message, handles->datums), &heading))
        return;
    self->motion = motion_at(self, lp->now.real);
    self->time = lp->now.real;
    turn(self, heading);
    self->turns++;
}

static void finish(fw_lp *lp)
{
    const struct aircraft *self = lp->state;
    const struct aircraft_parameters *parameters = lp->parameters;
    struct motion motion = motion_at(self, lp->now.real);
    fw_result_count(lp, "reports_sent", self->reports);
    fw_result_count(lp, "turns", self->turns);
    fw_result_count(lp, "aircraft_outside", fmax(fabs(motion.east), fabs(motion.north)) > parameters->width / 2);
    fw_result_sum(lp, "km_flown", self->speed * lp->now.real / 1000);
}

static void prepare(hla_federation *federation, void *parameters)
{
    handles_find(federation, &((struct aircraft_parameters *)parameters)->handles);
}

#define FIELD(name) offsetof(struct aircraft_parameters, name)
static const fw_option options[] = {
    {"width", FW_REAL, FIELD(width), "200000", "side of the airspace, in metres", .min = 1, .max = 1e9},
    {"speed", FW_REAL, FIELD(speed), "230", "mean speed, in metres a second", .min = 1, .max = 1e4},
    {"report-interval", FW_REAL, FIELD(report_interval), "1", "seconds between reports", .min = 1e-3, .max = 1e6},
    {0},
};

const hla_federate_type aircraft_type = {.name = "aircraft",
                                         .help = "Flies straight, reports its position, and turns when told to.",
                                         .state_size = sizeof(struct aircraft),
                                         .parameters_size = sizeof(struct aircraft_parameters),
                                         .options = options,
                                         .prepare = prepare,
                                         .start = start,
                                         .time_constrained_enabled = take_off,
                                         .time_advance_grant = report,
                                         .receive_interaction = obey,
                                         .finish = finish};
