/* A centre hears the aircraft of its sector. It takes control of each by acquiring its Marking from the centre that
 * had it, and turns back those that are about to leave the airspace. */
#include "airspace.h"
#include "tracks.h"

#include <math.h>

/* An aircraft is turned if it would be outside after so many sweeps. */
static const double warning_sweeps = 1.5;

struct centre {
    struct tracks tracks;
    struct patch sector;
    hla_region address;
    int64_t reports, instructions, handovers;
};

static const struct handles *handles_of(const fw_lp *lp)
{
    return &((const struct centre_parameters *)lp->parameters)->handles;
}

static struct track *track_of(const fw_lp *lp, hla_instance instance)
{
    return tracks_find(&((const struct centre *)lp->state)->tracks, instance);
}

/* The sectors at the edge reach on for ever, so that every aircraft is in one. */
static struct patch own_sector(fw_lp *lp)
{
    const struct centre_parameters *parameters = lp->parameters;
    if (lp->index >= parameters->sectors)
        fw_fail(lp, "there are more centres than their parameter 'sectors' says");
    struct patch sector = patch_of(parameters->width, lp->index, parameters->sectors);
    for (enum axis axis = EAST; axis < AXES; axis++) {
        if (sector.low[axis] == -parameters->width / 2)
            sector.low[axis] = -INFINITY;
        if (sector.high[axis] == parameters->width / 2)
            sector.high[axis] = INFINITY;
    }
    return sector;
}

static void start(fw_lp *lp)
{
    struct centre *self = lp->state;
    const struct handles *handles = handles_of(lp);
    self->sector = own_sector(lp);
    join_in_step(lp);
    struct area radar = {0};
    area_move(lp, &((const struct centre_parameters *)lp->parameters)->map, &radar, self->sector);
    hla_attribute_regions heard = {(hla_attribute[]){handles->identifier, handles->spatial}, 2, &radar.region, 1};
    HLA_CHECK(lp, hla_subscribe_object_class_attributes_with_regions(lp, handles->aircraft, &heard, 1, true, NULL));
    HLA_CHECK(lp, hla_publish_object_class_attributes(lp, handles->aircraft, &handles->marking, 1));
    HLA_CHECK(lp, hla_publish_interaction_class(lp, handles->set_data));
    HLA_CHECK(lp, hla_change_interaction_order_type(lp, handles->set_data, HLA_TIMESTAMP));
}

/* ---- Tracking ---- */

static void discover(fw_lp *lp, hla_instance instance, hla_object_class class, const char *name, hla_federate producer)
{
    (void)class, (void)name, (void)producer;
    tracks_add(lp, &((struct centre *)lp->state)->tracks, instance);
}

static void reflect(fw_lp *lp, hla_instance instance, const hla_message *message)
{
    struct centre *self = lp->state;
    const struct handles *handles = handles_of(lp);
    struct track *track = track_of(lp, instance);
    track->is_identified |= read_entity(hla_find_value(message, handles->identifier), &track->entity);
    struct motion now;
    if (!read_spatial(hla_find_value(message, handles->spatial), &now))
        return;
    track->east = (float)now.east;
    track->north = (float)now.north;
    track->east_speed = (float)now.east_speed;
    track->north_speed = (float)now.north_speed;

    const struct patch *sector = &self->sector;
    if (now.east < sector->low[EAST] || now.east >= sector->high[EAST] || now.north < sector->low[NORTH] ||
        now.north >= sector->high[NORTH])
        return;
    self->reports++;
    if (track->control == FOREIGN) {
        track->control = ASKED_FOR;
        HLA_CHECK(lp, hla_attribute_ownership_acquisition(lp, instance, &handles->marking, 1, HLA_NO_TAG));
    }
}

static void remove_track(fw_lp *lp, hla_instance instance, const hla_message *message)
{
    (void)message;
    tracks_remove(&((struct centre *)lp->state)->tracks, track_of(lp, instance));
}

/* An aircraft that has left the sector is kept until the next centre has taken it over. */
static void forget_if_done(fw_lp *lp, const struct track *track)
{
    if (!track->is_lost || track->control != FOREIGN)
        return;
    HLA_CHECK(lp, hla_local_delete_object_instance(lp, track->instance));
    remove_track(lp, track->instance, NULL);
}

static void lose(fw_lp *lp, hla_instance instance, const hla_attribute *attributes, size_t count)
{
    (void)attributes, (void)count;
    struct track *track = track_of(lp, instance);
    track->is_lost = true;
    forget_if_done(lp, track);
}

static void regain(fw_lp *lp, hla_instance instance, const hla_attribute *attributes, size_t count)
{
    (void)attributes, (void)count;
    track_of(lp, instance)->is_lost = false;
}

/* ---- Handing over ---- */

static void take_over(fw_lp *lp, hla_instance instance, const hla_attribute *attributes, size_t count, hla_bytes tag)
{
    (void)attributes, (void)count, (void)tag;
    struct track *track = track_of(lp, instance);
    track->control = CONTROLLED;
    send_marking(lp, handles_of(lp), instance, lp->index);
    if (!track->is_identified)
        HLA_CHECK(lp, hla_request_attribute_value_update(lp, instance, &handles_of(lp)->identifier, 1, HLA_NO_TAG));
}

static void hand_over(fw_lp *lp, hla_instance instance, const hla_attribute *attributes, size_t count, hla_bytes tag)
{
    (void)tag;
    size_t divested;
    hla_attribute marking;
    HLA_CHECK(lp, hla_attribute_ownership_divestiture_if_wanted(lp, instance, attributes, count, &marking, &divested));
    if (!divested)
        return;
    ((struct centre *)lp->state)->handovers++;
    struct track *track = track_of(lp, instance);
    track->control = FOREIGN;
    forget_if_done(lp, track);
}

/* ---- Sweeping ---- */

/* The speed along one axis that keeps an aircraft inside. It bounces off the edges, so the traffic stays even. */
static double inward(const struct centre_parameters *parameters, double place, double speed)
{
    double ahead = place + warning_sweeps * parameters->sweep_interval * speed;
    return fabs(ahead) > parameters->width / 2 && ahead * speed > 0 ? -speed : speed;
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
    size_t controlled = 0;
    for (size_t i = 0; i < self->tracks.count; i++)
        controlled += self->tracks.items[i].control == CONTROLLED;
    fw_result_max(lp, "busiest_sector", (double)controlled);
    fw_print(lp, "%7.1f s  centre %u has %zu aircraft", time.real, lp->index, controlled);

    int64_t sent = 0;
    for (size_t i = 0; i < self->tracks.count && sent < parameters->instructions; i++) {
        const struct track *track = &self->tracks.items[i];
        double east = inward(parameters, track->east, track->east_speed);
        double north = inward(parameters, track->north, track->north_speed);
        if (track->control != CONTROLLED || !track->is_identified || track->is_lost ||
            (east == track->east_speed && north == track->north_speed))
            continue;
        uint32_t heading = (uint32_t)(atan2(east, north) * 180 / M_PI + 360.5) % 360;
        struct instruction instruction = {lp->id, track->entity, (uint32_t)++self->instructions, heading};
        address_move(lp, &parameters->map, &self->address, track->entity);
        send_instruction(lp, &parameters->handles, instruction, self->address, time.real + RADIO_DELAY);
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
    fw_result_count(lp, "handovers", self->handovers);
    fw_result_count(lp, "aircraft_tracked", (int64_t)self->tracks.count);
}

static void prepare(hla_federation *federation, void *parameters)
{
    struct centre_parameters *own = parameters;
    handles_find(federation, &own->handles);
    map_prepare(federation, own->width, &own->map);
}

#define FIELD(name) offsetof(struct centre_parameters, name)
static const fw_option options[] = {
    {"width", FW_REAL, FIELD(width), "200000", "side of the airspace, in metres", .min = 1, .max = 1e9},
    {"sectors", FW_INTEGER, FIELD(sectors), "1", "how many centres share the airspace", .min = 1, .max = 1e9},
    {"sweep-interval", FW_REAL, FIELD(sweep_interval), "10", "seconds between looks at the tracks", .min = 1e-3,
     .max = 1e6},
    {"instructions", FW_INTEGER, FIELD(instructions), "20", "most instructions in one sweep", .max = 1e9},
    {0},
};

const hla_federate_type centre_type = {.name = "centre",
                                       .help =
                                           "Controls the aircraft of a sector, and turns back those about to leave.",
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
                                       .attributes_out_of_scope = lose,
                                       .attributes_in_scope = regain,
                                       .attribute_ownership_acquisition_notification = take_over,
                                       .request_attribute_ownership_release = hand_over,
                                       .finish = finish};
