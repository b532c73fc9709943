#include "messages.h"

#include <codecs.h>
#include <stdio.h>

enum { ENTITIES_AT_A_SITE = 60000 };
enum { VALUE_ROOM = 64 }; /* no value that is sent takes more bytes */

void handles_find(hla_federation *federation, struct handles *handles)
{
    hla_object_class aircraft = hla_need_class(federation, FOM_OBJECT, "BaseEntity.PhysicalEntity.Platform.Aircraft");
    handles->aircraft = aircraft;
    handles->identifier = hla_need_member(federation, FOM_OBJECT, aircraft, "EntityIdentifier");
    handles->spatial = hla_need_member(federation, FOM_OBJECT, aircraft, "Spatial");
    handles->marking = hla_need_member(federation, FOM_OBJECT, aircraft, "Marking");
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
    HLA_CHECK(lp, hla_set_attribute_scope_advisory_switch(lp, true));
    HLA_CHECK(lp, hla_enable_time_regulation(lp, fw_real(RADIO_DELAY)));
    HLA_CHECK(lp, hla_enable_time_constrained(lp));
}

static hla_value entity_value(fom_handle member, uint32_t number, uint8_t bytes[VALUE_ROOM])
{
    rpr_EntityIdentifierStruct entity = {
        .FederateIdentifier = {.SiteID = (uint16_t)(1 + number / ENTITIES_AT_A_SITE), .ApplicationID = 1},
        .EntityNumber = (uint16_t)(1 + number % ENTITIES_AT_A_SITE)};
    return (hla_value){member, bytes, rpr_EntityIdentifierStruct_encode(&entity, bytes, VALUE_ROOM)};
}

bool read_entity(const hla_value *value, uint32_t *number)
{
    rpr_EntityIdentifierStruct entity;
    if (!value || !rpr_EntityIdentifierStruct_decode(&entity, value->data, value->size, NULL))
        return false;
    *number = (entity.FederateIdentifier.SiteID - 1U) * ENTITIES_AT_A_SITE + entity.EntityNumber - 1U;
    return true;
}

static rpr_SpatialVariantStruct spatial_of(const struct motion *motion)
{
    struct world_motion world = earth_from_plane(motion);
    return (rpr_SpatialVariantStruct){
        .DeadReckoningAlgorithm = rpr_DeadReckoningAlgorithmEnum8_DRM_FPW,
        .SpatialFPW = {
            .WorldLocation = {world.location[0], world.location[1], world.location[2]},
            .IsFrozen = rpr_RPRboolean_False,
            .Orientation = {(float)world.psi, (float)world.theta, (float)world.phi},
            .VelocityVector = {(float)world.velocity[0], (float)world.velocity[1], (float)world.velocity[2]}}};
}

void send_report(fw_lp *lp, const struct handles *handles, hla_instance instance, const struct motion *motion,
                 bool with_identifier, double time)
{
    rpr_SpatialVariantStruct spatial = spatial_of(motion);
    uint8_t bytes[2][VALUE_ROOM];
    hla_value values[2] = {
        {handles->spatial, bytes[0], rpr_SpatialVariantStruct_encode(&spatial, bytes[0], VALUE_ROOM)}};
    if (with_identifier)
        values[1] = entity_value(handles->identifier, lp->id, bytes[1]);
    fw_time at = fw_real(time);
    HLA_CHECK(lp, hla_update_attribute_values(lp, instance, values, with_identifier ? 2 : 1, HLA_NO_TAG, &at, NULL));
}

/* Each report is read about ten times. Inlined whole, the decoder keeps its place in registers. */
__attribute__((flatten)) bool read_spatial(const hla_value *value, struct motion *motion)
{
    rpr_SpatialVariantStruct spatial;
    if (!value || !rpr_SpatialVariantStruct_decode(&spatial, value->data, value->size, NULL) ||
        spatial.DeadReckoningAlgorithm != rpr_DeadReckoningAlgorithmEnum8_DRM_FPW)
        return false;
    const rpr_WorldLocationStruct *location = &spatial.SpatialFPW.WorldLocation;
    const rpr_VelocityVectorStruct *velocity = &spatial.SpatialFPW.VelocityVector;
    *motion = plane_from_earth(&(struct world_motion){{location->X, location->Y, location->Z},
                                                      {velocity->XVelocity, velocity->YVelocity, velocity->ZVelocity}});
    return true;
}

void send_instruction(fw_lp *lp, const struct handles *handles, struct instruction instruction, hla_region address,
                      double time)
{
    rpr_FixedDatumStruct heading = {rpr_DatumIdentifierEnum32_Heading, instruction.heading};
    rpr_FixedDatumStructLengthlessArray datums = {.items = &heading, .count = 1};
    uint8_t bytes[4][VALUE_ROOM];
    hla_value values[] = {
        entity_value(handles->receiver, instruction.aircraft, bytes[0]),
        entity_value(handles->originator, instruction.centre, bytes[1]),
        {handles->request, bytes[2], rpr_UnsignedInteger32_encode(&instruction.request, bytes[2], VALUE_ROOM)},
        {handles->datums, bytes[3], rpr_FixedDatumStructLengthlessArray_encode(&datums, bytes[3], VALUE_ROOM)}};
    fw_time at = fw_real(time);
    HLA_CHECK(lp,
              hla_send_interaction_with_regions(lp, handles->set_data, values, 4, &address, 1, HLA_NO_TAG, &at, NULL));
}

void send_marking(fw_lp *lp, const struct handles *handles, hla_instance instance, uint32_t centre)
{
    rpr_MarkingStruct marking = {.MarkingEncodingType = rpr_MarkingEncodingEnum8_ASCII};
    (void)snprintf((char *)&marking.MarkingData, sizeof marking.MarkingData, "C%u", centre % 1000000000);
    uint8_t bytes[VALUE_ROOM];
    hla_value value = {handles->marking, bytes, rpr_MarkingStruct_encode(&marking, bytes, VALUE_ROOM)};
    HLA_CHECK(lp, hla_update_attribute_values(lp, instance, &value, 1, HLA_NO_TAG, NULL, NULL));
}

bool read_heading(const hla_value *value, uint32_t *heading)
{
    _Alignas(8) rpr_FixedDatumStruct only;
    fom_storage storage = {&only, sizeof only};
    rpr_FixedDatumStructLengthlessArray datums;
    if (!value || !rpr_FixedDatumStructLengthlessArray_decode(&datums, value->data, value->size, &storage) ||
        datums.count != 1 || datums.items->FixedDatumIdentifier != rpr_DatumIdentifierEnum32_Heading)
        return false;
    *heading = datums.items->FixedDatumValue;
    return true;
}
