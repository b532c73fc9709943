/* An aircraft flies straight, reports where it is, senses those nearby, and turns when a centre tells it to. */
#include "airspace.h"

#include <math.h>
#include <stdio.h>

/* Closer than both of these is a conflict. */
static const double least_distance = 5000, least_height = 150;

/* The result `tracks` has about so many aircraft of a set, and so many fixes of each. */
enum { TRACKS = 100, FIXES = 16 };

struct aircraft {
    hla_instance instance;
    struct motion motion;
    double time; /* of `motion` */
    double speed;
    struct area place, sensor; /* where its reports are heard, and whose it hears */
    int64_t reports, turns, sightings, conflicts;
    int32_t in_range;
    bool owes_identifier;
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

static void note_fix(fw_lp *lp, int64_t number)
{
    int64_t patches = ((const struct aircraft_parameters *)lp->parameters)->patches;
    int64_t stride = (patches + TRACKS - 1) / TRACKS;
    if (lp->index % stride || lp->index / stride >= TRACKS)
        return;
    struct motion motion = motion_at(lp->state, lp->now.real);
    double degrees[2];
    earth_place(&motion, &degrees[0], &degrees[1]);
    for (int i = 0; i < 2; i++) {
        char column[32];
        (void)snprintf(column, sizeof column, "%s %d", i ? "longitude" : "latitude", (int)number);
        fw_result_table_add(lp, "tracks", column, degrees[i]);
    }
}

static void move_regions(fw_lp *lp, const struct motion *to)
{
    struct aircraft *self = lp->state;
    const struct aircraft_parameters *parameters = lp->parameters;
    area_move(lp, &parameters->map, &self->place, patch_around(to->east, to->north, 0));
    area_move(lp, &parameters->map, &self->sensor, patch_around(to->east, to->north, parameters->sensor_range));
}

/* Others learn of it with its first report. */
static void appear(fw_lp *lp)
{
    struct aircraft *self = lp->state;
    const struct handles *handles = &((const struct aircraft_parameters *)lp->parameters)->handles;
    const hla_attribute attributes[] = {handles->identifier, handles->spatial};
    hla_attribute_regions sent = {attributes, 2, &self->place.region, 1};
    HLA_CHECK(lp, hla_publish_object_class_attributes(lp, handles->aircraft, attributes, 2));
    HLA_CHECK(lp, hla_register_object_instance_with_regions(lp, handles->aircraft, &sent, 1, NULL, &self->instance));
    HLA_CHECK(lp, hla_change_attribute_order_type(lp, self->instance, attributes, 2, HLA_TIMESTAMP));
}

static void subscribe(fw_lp *lp)
{
    struct aircraft *self = lp->state;
    const struct aircraft_parameters *parameters = lp->parameters;
    const struct handles *handles = &parameters->handles;
    hla_attribute_regions sensed = {&handles->spatial, 1, &self->sensor.region, 1};
    HLA_CHECK(lp, hla_subscribe_object_class_attributes_with_regions(lp, handles->aircraft, &sensed, 1, true, NULL));
    hla_region address = 0;
    address_move(lp, &parameters->map, &address, lp->id);
    HLA_CHECK(lp, hla_subscribe_interaction_class_with_regions(lp, handles->set_data, &address, 1, true));
}

static void start(fw_lp *lp)
{
    struct aircraft *self = lp->state;
    const struct aircraft_parameters *parameters = lp->parameters;
    struct patch patch = patch_of(parameters->width, lp->index % parameters->patches, parameters->patches);
    self->motion.east = fw_random_uniform(lp, patch.low[EAST], patch.high[EAST]);
    self->motion.north = fw_random_uniform(lp, patch.low[NORTH], patch.high[NORTH]);
    self->motion.up = 300 * (double)fw_random_integer(lp, 20, 40);
    self->speed = parameters->speed * fw_random_uniform(lp, 0.8, 1.2);
    turn(self, fw_random_uniform(lp, 0, 360));
    self->owes_identifier = true;
    note_fix(lp, 0);

    join_in_step(lp);
    move_regions(lp, &self->motion);
    subscribe(lp);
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
    move_regions(lp, &motion);
    if (!self->instance)
        appear(lp);
    send_report(lp, &parameters->handles, self->instance, &motion, self->owes_identifier, arrival);
    self->owes_identifier = false;
    self->reports++;
    HLA_CHECK(lp, hla_time_advance_request(lp, fw_real(time.real + parameters->report_interval)));
}

static void provide(fw_lp *lp, hla_instance instance, const hla_attribute *attributes, size_t count, hla_bytes tag)
{
    (void)instance, (void)attributes, (void)count, (void)tag;
    ((struct aircraft *)lp->state)->owes_identifier = true;
}

static void discover(fw_lp *lp, hla_instance instance, hla_object_class class, const char *name, hla_federate producer)
{
    (void)instance, (void)class, (void)name, (void)producer;
    ((struct aircraft *)lp->state)->in_range++;
}

static void sense(fw_lp *lp, hla_instance instance, const hla_message *message)
{
    (void)instance;
    struct aircraft *self = lp->state;
    const struct handles *handles = &((const struct aircraft_parameters *)lp->parameters)->handles;
    struct motion other, own = motion_at(self, lp->now.real);
    if (!read_spatial(hla_find_value(message, handles->spatial), &other))
        return;
    double east = other.east - own.east, north = other.north - own.north;
    self->sightings++;
    self->conflicts +=
        east * east + north * north < least_distance * least_distance && fabs(other.up - own.up) < least_height;
}

static void lose(fw_lp *lp, hla_instance instance, const hla_message *message)
{
    (void)instance, (void)message;
    ((struct aircraft *)lp->state)->in_range--;
}

static void forget(fw_lp *lp, hla_instance instance, const hla_attribute *attributes, size_t count)
{
    (void)attributes, (void)count;
    HLA_CHECK(lp, hla_local_delete_object_instance(lp, instance));
    lose(lp, instance, NULL);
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
    if (++self->turns < FIXES - 1)
        note_fix(lp, self->turns);
}

static void finish(fw_lp *lp)
{
    const struct aircraft *self = lp->state;
    const struct aircraft_parameters *parameters = lp->parameters;
    struct motion motion = motion_at(self, lp->now.real);
    fw_result_count(lp, "reports_sent", self->reports);
    fw_result_count(lp, "turns", self->turns);
    fw_result_count(lp, "sightings", self->sightings);
    fw_result_count(lp, "conflicts", self->conflicts);
    fw_result_mean(lp, "aircraft_in_range", self->in_range);
    note_fix(lp, self->turns < FIXES - 1 ? self->turns + 1 : FIXES - 1);
    fw_result_count(lp, "aircraft_outside", fmax(fabs(motion.east), fabs(motion.north)) > parameters->width / 2);
    fw_result_sum(lp, "km_flown", self->speed * lp->now.real / 1000);
}

static void prepare(hla_federation *federation, void *parameters)
{
    struct aircraft_parameters *own = parameters;
    handles_find(federation, &own->handles);
    map_prepare(federation, own->width, &own->map);
}

#define FIELD(name) offsetof(struct aircraft_parameters, name)
static const fw_option options[] = {
    {"width", FW_REAL, FIELD(width), "200000", "side of the airspace, in metres", .min = 1, .max = 1e9},
    {"speed", FW_REAL, FIELD(speed), "230", "mean speed, in metres a second", .min = 1, .max = 1e4},
    {"report-interval", FW_REAL, FIELD(report_interval), "1", "seconds between reports", .min = 1e-3, .max = 1e6},
    {"sensor-range", FW_REAL, FIELD(sensor_range), "16000", "how far it senses along each axis, in metres", .max = 1e9},
    {"patches", FW_INTEGER, FIELD(patches), "1", "parts of the airspace in which they start by turns; best their count",
     .min = 1, .max = 4e9},
    {0},
};

const hla_federate_type aircraft_type = {
    .name = "aircraft",
    .help = "Flies straight, reports its position, senses others, and turns when told to.",
    .state_size = sizeof(struct aircraft),
    .parameters_size = sizeof(struct aircraft_parameters),
    .options = options,
    .prepare = prepare,
    .start = start,
    .time_constrained_enabled = take_off,
    .time_advance_grant = report,
    .provide_attribute_value_update = provide,
    .discover_object_instance = discover,
    .reflect_attribute_values = sense,
    .remove_object_instance = lose,
    .attributes_out_of_scope = forget,
    .receive_interaction = obey,
    .finish = finish};
