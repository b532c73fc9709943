#include "hla/facts.h"

#include "hla/ownership/letter.h"

#include <fedwarp/fom_tables.h>

const struct area default_area = {0};

static const char *const switch_tags[SWITCHES] = {
    [SWITCH_CLASS_RELEVANCE] = "objectClassRelevanceAdvisory",
    [SWITCH_INTERACTION_RELEVANCE] = "interactionRelevanceAdvisory",
    [SWITCH_ATTRIBUTE_RELEVANCE] = "attributeRelevanceAdvisory",
    [SWITCH_SCOPE] = "attributeScopeAdvisory",
    [SWITCH_CONVEY_REGIONS] = "conveyRegionDesignatorSets",
    [SWITCH_CONVEY_PRODUCER] = "conveyProducingFederate",
    [SWITCH_SERVICE_REPORTING] = "serviceReporting",
    [SWITCH_EXCEPTION_REPORTING] = "exceptionReporting",
    [SWITCH_REPORTS_TO_FILE] = "sendServiceReportsToFile",
    [SWITCH_AUTO_PROVIDE] = "autoProvide",
    [SWITCH_DELAY_EVALUATION] = "delaySubscriptionEvaluation",
    [SWITCH_USE_KNOWN_CLASS] = "advisoriesUseKnownClass",
    [SWITCH_RELAXED_DDM] = "allowRelaxedDDM",
    [SWITCH_NON_REGULATED_GRANT] = "nonRegulatedGrant",
};

void facts_clear(struct facts *facts)
{
    for (fom_kind kind = FOM_OBJECT; kind <= FOM_INTERACTION; kind++)
        g_clear_pointer(&facts->spaces[kind], g_ptr_array_unref);
    g_clear_pointer(&facts->sorted_values, g_array_unref);
    g_clear_pointer(&facts->boxes, g_array_unref);
    g_clear_pointer(&facts->regions, g_array_unref);
    g_clear_pointer(&facts->shares, g_array_unref);
    g_clear_pointer(&facts->words, g_array_unref);
    g_clear_pointer(&facts->bytes, g_byte_array_unref);
}

void facts_take_fom(struct facts *facts, const fom_model *fom)
{
    facts->switches = 0;
    for (unsigned i = 0; i < SWITCHES; i++)
        if (g_strcmp0(fom_text(fom_column(fom_table(fom, "switches"), switch_tags[i])), "true") == 0)
            facts->switches |= 1U << i;
    facts_clear(facts);
    facts->sorted_values = g_array_new(false, false, sizeof(hla_value));
    facts->boxes = g_array_new(false, false, sizeof(struct ddm_range));
    facts->regions = g_array_new(false, false, sizeof(hla_region));
    facts->shares = g_array_new(false, false, sizeof(struct share));
    facts->words = g_array_new(false, false, sizeof(uint64_t));
    facts->bytes = g_byte_array_new();
    for (fom_kind kind = FOM_OBJECT; kind <= FOM_INTERACTION; kind++) {
        facts->spaces[kind] = g_ptr_array_new_with_free_func(g_free);
        g_ptr_array_set_size(facts->spaces[kind], (gint)fom_class_count(fom, kind) + 1);
    }
}

void facts_note_type(struct facts *facts, const hla_federate_type *type)
{
    facts->advises_classes[FOM_OBJECT] |=
        type->start_registration_for_object_class || type->stop_registration_for_object_class;
    facts->advises_classes[FOM_INTERACTION] |= type->turn_interactions_on || type->turn_interactions_off;
    facts->advises_instances |= type->turn_updates_on_for_object_instance || type->turn_updates_off_for_object_instance;
}

bool facts_add_dimension(hla_dimension *list, uint32_t *count, hla_dimension added)
{
    uint32_t at = 0;
    while (at < *count && list[at] < added)
        at++;
    if (at < *count && list[at] == added)
        return true;
    bool has_room = *count < HLA_MAX_DIMENSIONS;
    *count += has_room;
    if (at < *count) {
        memmove(list + at + 1, list + at, (*count - 1 - at) * sizeof *list);
        list[at] = added;
    }
    return has_room;
}

static void add_dimensions(struct space *space, fom_handles added)
{
    for (uint32_t i = 0; i < added.count; i++)
        facts_add_dimension(space->dimensions, &space->count, added.items[i]);
}

const struct space *facts_make_space(struct facts *facts, const fom_class *class)
{
    struct space *space = g_malloc0(sizeof *space + HLA_MAX_DIMENSIONS * sizeof(hla_dimension));
    facts->spaces[class->kind]->pdata[class->handle] = space;
    for (uint32_t i = 0; i < class->member_count; i++)
        add_dimensions(space, class->members[i]->dimensions);
    for (; class; class = class->parent)
        add_dimensions(space, class->dimensions);
    return space;
}
