#include "messages.h"

enum { ENTITIES_AT_A_SITE = 60000, ENTITY_BYTES = 6, DATUM_BYTES = 8, HEADING_DATUM = 240066, DRM_FPW = 2 };

/* The layout of SpatialVariantStruct with the alternative SpatialFPW. */
enum { LOCATION_AT = 8, ORIENTATION_AT = 36, VELOCITY_AT = 48, SPATIAL_BYTES = 60 };

void handles_find(hla_federation *federation, struct handles *handles)
{
    hla_object_class aircraft = hla_need_class(federation, FOM_OBJECT, "BaseEntity.PhysicalEntity.Platform.Aircraft");
    handles->aircraft = aircraft;
    handles->identifier = hla_need_member(federation, FOM_OBJECT, aircraft, "EntityIdentifier");
    handles->spatial = hla_need_member(federation, FOM_OBJECT, aircraft, "Spatial");
    hla_interaction_class set_data = hla_need_class(federation, FOM_INTERACTION, "SetData");
    handles->set_data = set_data;
    handles->originator = hla_need_member(federation, FOM_INTERACTION, set_data, "OriginatingEntity");
    handles->receiver = hla_need_member(federation, FOM_INTERACTION, set_data, "ReceivingEntity");
    handles->request = hla_need_member(federation, FOM_INTERACTION, set_data, "RequestIdentifier");
    handles->datums = hla_need_member(federation, FOM_INTERACTION, set_data, "FixedDatums");
}

void join_in_step(fw_lp *lp)
{
    HLA_CHECK(lp, hla_join_federation_execution(lp, NULL, NULL));
    HLA_CHECK(lp, hla_enable_time_regulation(lp, fw_real(RADIO_DELAY)));
    HLA_CHECK(lp, hla_enable_time_constrained(lp));
}

static void put(uint8_t *to, uint64_t bits, size_t size)
{
    for (size_t i = 0; i < size; i++)
        to[i] = (uint8_t)(bits >> 8 * (size - 1 - i));
}

static uint64_t get(const uint8_t *from, size_t size)
{
    uint64_t bits = 0;
    for (size_t i = 0; i < size; i++)
        bits = bits << 8 | from[i];
    return bits;
}

union number {
    double float64;
    uint64_t bits64;
    float float32;
    uint32_t bits32;
};

static void put_entity(uint8_t *to, uint32_t number)
{
    put(to, 1 + number / ENTITIES_AT_A_SITE, 2);
    put(to + 2, 1, 2);
    put(to + 4, 1 + number % ENTITIES_AT_A_SITE, 2);
}

bool read_entity(const hla_value *value, uint32_t *number)
{
    if (!value || value->size != ENTITY_BYTES)
        return false;
    const uint8_t *bytes = value->data;
    *number = (uint32_t)((get(bytes, 2) - 1) * ENTITIES_AT_A_SITE + get(bytes + 4, 2) - 1);
    return true;
}

void send_report(fw_lp *lp, const struct handles *handles, hla_instance instance, const struct motion *motion,
                 bool with_identifier, double time)
{
    struct world_motion world = earth_from_plane(motion);
    double angles[] = {world.psi, world.theta, world.phi};
    uint8_t spatial[SPATIAL_BYTES] = {DRM_FPW}, identifier[ENTITY_BYTES];
    for (size_t i = 0; i < 3; i++) {
        put(spatial + LOCATION_AT + 8 * i, (union number){.float64 = world.location[i]}.bits64, 8);
        put(spatial + ORIENTATION_AT + 4 * i, (union number){.float32 = (float)angles[i]}.bits32, 4);
        put(spatial + VELOCITY_AT + 4 * i, (union number){.float32 = (float)world.velocity[i]}.bits32, 4);
    }
    put_entity(identifier, lp->id);
    hla_value values[] = {{handles->spatial, spatial, sizeof spatial}, {handles->identifier, identifier, ENTITY_BYTES}};
    fw_time at = fw_real(time);
    HLA_CHECK(lp, hla_update_attribute_values(lp, instance, values, with_identifier ? 2 : 1, HLA_NO_TAG, &at, NULL));
}

bool read_spatial(const hla_value *value, struct motion *motion)
{
    if (!value || value->size != SPATIAL_BYTES || *(const uint8_t *)value->data != DRM_FPW)
        return false;
    const uint8_t *bytes = value->data;
    struct world_motion world;
    for (size_t i = 0; i < 3; i++) {
        world.location[i] = (union number){.bits64 = get(bytes + LOCATION_AT + 8 * i, 8)}.float64;
        world.velocity[i] = (union number){.bits32 = (uint32_t)get(bytes + VELOCITY_AT + 4 * i, 4)}.float32;
    }
    *motion = plane_from_earth(&world);
    return true;
}

void send_instruction(fw_lp *lp, const struct handles *handles, struct instruction instruction, double time)
{
    uint8_t originator[ENTITY_BYTES], receiver[ENTITY_BYTES], request[4], datum[DATUM_BYTES];
    put_entity(originator, instruction.centre);
    put_entity(receiver, instruction.aircraft);
    put(request, instruction.request, 4);
    put(datum, HEADING_DATUM, 4);
    put(datum + 4, instruction.heading, 4);
    hla_value values[] = {{handles->receiver, receiver, sizeof receiver},
                          {handles->originator, originator, sizeof originator},
                          {handles->request, request, sizeof request},
                          {handles->datums, datum, sizeof datum}};
    fw_time at = fw_real(time);
    HLA_CHECK(lp, hla_send_interaction(lp, handles->set_data, values, 4, HLA_NO_TAG, &at, NULL));
}

bool read_heading(const hla_value *value, uint32_t *heading)
{
    if (!value || value->size != DATUM_BYTES || get(value->data, 4) != HEADING_DATUM)
        return false;
    *heading = (uint32_t)get((const uint8_t *)value->data + 4, 4);
    return true;
}
