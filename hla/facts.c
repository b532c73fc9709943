#include "hla/facts.h"

#include <fedwarp/fom_tables.h>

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
}

void facts_take_fom(struct facts *facts, const fom_model *fom)
{
    facts->switches = 0;
    for (unsigned i = 0; i < SWITCHES; i++)
        if (g_strcmp0(fom_text(fom_column(fom_table(fom, "switches"), switch_tags[i])), "true") == 0)
            facts->switches |= 1U << i;
    facts_clear(facts);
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

/* Keeps the order. Past the limit, the highest handles are left out, and so are not available. */
static void add_dimensions(struct space *space, fom_handles added)
{
    for (uint32_t i = 0; i < added.count; i++) {
        uint32_t at = 0;
        while (at < space->count && space->dimensions[at] < added.items[i])
            at++;
        if (at == HLA_MAX_DIMENSIONS || (at < space->count && space->dimensions[at] == added.items[i]))
            continue;
        space->count = MIN(space->count + 1, HLA_MAX_DIMENSIONS);
        memmove(space->dimensions + at + 1, space->dimensions + at, (space->count - 1 - at) * sizeof(hla_dimension));
        space->dimensions[at] = added.items[i];
    }
}

const struct space *facts_make_space(struct facts *facts, const fom_class *class)
{
    struct space *space = g_malloc0(sizeof *space + HLA_MAX_DIMENSIONS * sizeof(hla_dimension));
    for (const fom_class *from = class; from; from = from->parent)
        add_dimensions(space, from->dimensions);
    for (uint32_t i = 0; i < class->member_count; i++)
        add_dimensions(space, class->members[i]->dimensions);
    return facts->spaces[class->kind]->pdata[class->handle] = space;
}
