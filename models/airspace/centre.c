/* A centre tracks every aircraft, and turns back those of its sector that are about to leave the airspace. */
#include "airspace.h"

#include <math.h>
#include <string.h>

static const double warning_seconds = 45;

struct track {
    hla_instance instance;
    uint32_t entity;
    bool is_located;
    float east, north, east_speed, north_speed;
};

struct centre {
    struct track *tracks; /* in order of instance */
    size_t count, capacity;
    int64_t reports, instructions;
};

/* Where the instance's track is, or would go. */
static size_t place_of(const struct centre *self, hla_instance instance)
{
    size_t low = 0;
    for (size_t high = self->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (self->tracks[middle].instance < instance)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void start(fw_lp *lp)
{
    const struct handles *handles = &((const struct centre_parameters *)lp->parameters)->handles;
    const hla_attribute attributes[] = {handles->identifier, handles->spatial};
    join_in_step(lp);
    HLA_CHECK(lp, hla_subscribe_object_class_attributes(lp, handles->aircraft, attributes, 2));
    HLA_CHECK(lp, hla_publish_interaction_class(lp, handles->set_data));
    HLA_CHECK(lp, hla_change_interaction_order_type(lp, handles->set_data, HLA_TIMESTAMP));
}

static void discover(fw_lp *lp, hla_instance instance, hla_object_class class, const char *name, hla_federate producer)
{
    (void)class, (void)name, (void)producer;
    struct centre *self = lp->state;
    if (self->count == self->capacity) {
        self->capacity = 2 * self->capacity + 16;
        self->tracks = fw_realloc(lp, self->tracks, self->capacity * sizeof *self->tracks);
    }
    struct track *track = &self->tracks[place_of(self, instance)];
    memmove(track + 1, track, (size_t)(&self->tracks[self->count++] - track) * sizeof *track);
    *track = (struct track){.instance = instance};
}

static void reflect(fw_lp *lp, hla_instance instance, const hla_message *message)
{
    struct centre *self = lp->state;
    const struct handles *handles = &((const struct centre_parameters *)lp->parameters)->handles;
    struct track *track = &self->tracks[place_of(self, instance)];
    read_entity(hla_find_value(message, handles->identifier), &track->entity);
    struct motion motion;
    if (read_spatial(hla_find_value(message, handles->spatial), &motion))
        *track = (struct track){instance,
                                track->entity,
                                true,
                                (float)motion.east,
                                (float)motion.north,
                                (float)motion.east_speed,
                                (float)motion.north_speed};
    self->reports++;
}

static void remove_track(fw_lp *lp, hla_instance instance, const hla_message *message)
{
    (void)message;
    struct centre *self = lp->state;
    struct track *track = &self->tracks[place_of(self, instance)];
    memmove(track, track + 1, (size_t)(&self->tracks[--self->count] - track) * sizeof *track);
}

static bool is_in_sector(const fw_lp *lp, const struct track *track)
{
    const struct centre_parameters *parameters = lp->parameters;
    double sector = floor((track->east / parameters->width + 0.5) * (double)parameters->sectors);
    return track->is_located && fmin(fmax(sector, 0), (double)parameters->sectors - 1) == lp->index;
}

static bool is_leaving(const struct centre_parameters *parameters, const struct track *track)
{
    double east = track->east + warning_seconds * track->east_speed;
    double north = track->north + warning_seconds * track->north_speed;
    return (fabs(east) > parameters->width / 2 && east * track->east_speed > 0) ||
           (fabs(north) > parameters->width / 2 && north * track->north_speed > 0);
}

static void wait_for_sweep(fw_lp *lp, fw_time time)
{
    const struct centre_parameters *parameters = lp->parameters;
    HLA_CHECK(lp, hla_time_advance_request(lp, fw_real(time.real + parameters->sweep_interval)));
}

static void sweep(fw_lp *lp, fw_time time)
{
    struct centre *self = lp->state;
    const struct centre_parameters *parameters = lp->parameters;
    size_t in_sector = 0;
    for (size_t i = 0; i < self->count; i++)
        in_sector += is_in_sector(lp, &self->tracks[i]);
    fw_result_max(lp, "busiest_sector", (double)in_sector);
    fw_print(lp, "%7.1f s  centre %u has %zu aircraft", time.real, lp->index, in_sector);

    int64_t sent = 0;
    for (size_t i = 0; i < self->count && sent < parameters->instructions; i++) {
        const struct track *track = &self->tracks[i];
        if (!is_in_sector(lp, track) || !is_leaving(parameters, track))
            continue;
        double inward = atan2(-(double)track->east, -(double)track->north) * 180 / M_PI;
        uint32_t heading = (uint32_t)(inward + 360 + fw_random_uniform(lp, -20, 20)) % 360;
        struct instruction instruction = {lp->id, track->entity, (uint32_t)++self->instructions, heading};
        send_instruction(lp, &parameters->handles, instruction, time.real + RADIO_DELAY);
        fw_print(lp, "%s FW%u to %03u", sent++ ? "," : ", turns", track->entity, heading);
    }
    fw_print(lp, "\n");
    wait_for_sweep(lp, time);
}

static void finish(fw_lp *lp)
{
    const struct centre *self = lp->state;
    fw_result_count(lp, "reports_received", self->reports);
    fw_result_count(lp, "instructions", self->instructions);
}

static void prepare(hla_federation *federation, void *parameters)
{
    handles_find(federation, &((struct centre_parameters *)parameters)->handles);
}

#define FIELD(name) offsetof(struct centre_parameters, name)
static const fw_option options[] = {
    {"width", FW_REAL, FIELD(width), "200000", "side of the airspace, in metres", .min = 1, .max = 1e9},
    {"sectors", FW_INTEGER, FIELD(sectors), "1", "how many centres share the airspace", .min = 1, .max = 1e6},
    {"sweep-interval", FW_REAL, FIELD(sweep_interval), "10", "seconds between looks at the tracks", .min = 1e-3,
     .max = 1e6},
    {"instructions", FW_INTEGER, FIELD(instructions), "6", "most instructions in one sweep", .max = 1e9},
    {0},
};

const hla_federate_type centre_type = {.name = "centre",
                                       .help = "Tracks aircraft, and turns back those that are about to leave.",
                                       .state_size = sizeof(struct centre),
                                       .parameters_size = sizeof(struct centre_parameters),
                                       .options = options,
                                       .prepare = prepare,
                                       .start = start,
                                       .time_constrained_enabled = wait_for_sweep,
                                       .time_advance_grant = sweep,
                                       .discover_object_instance = discover,
                                       .reflect_attribute_values = reflect,
                                       .remove_object_instance = remove_track,
                                       .finish = finish};
