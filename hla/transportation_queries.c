/* A query sets out with the FOM's answer, and the federate that it concerns puts its own in place of that. */
#include "hla/delivery_types.h"
#include "hla/objects.h"
#include "hla/ownership/service.h"

hla_status hla_query_attribute_transportation_type(fw_lp *lp, hla_instance instance, hla_attribute attribute)
{
    WATCH(hla_query_attribute_transportation_type, instance, attribute);
    const fom_class *class;
    const fom_member *member;
    TRY(find_instance(lp, instance, &class));
    TRY(find_member(lp, FOM_OBJECT, class, attribute, &member));
    struct letter query =
        letter_about(lp, QUERY_TRANSPORTATION, (struct share){instance, bit_of(member), member->index / WORD_BITS});
    query.ticket = member->transportation;
    letter_send(lp, registrar_of(instance), query);
    return HLA_OK;
}

hla_status hla_query_interaction_transportation_type(fw_lp *lp, hla_federate federate,
                                                     hla_interaction_class interaction_class)
{
    WATCH(hla_query_interaction_transportation_type, federate, interaction_class);
    const fom_class *class;
    TRY(find_class(lp, FOM_INTERACTION, interaction_class, &class));
    TRY(check_federate(lp, federate));
    letter_send(lp, federate,
                (struct letter){.ticket = class->transportation,
                                .party = federate_handle(lp->id),
                                .verb = TELL_TRANSPORTATION,
                                .class = class->handle});
    return HLA_OK;
}

static void tell(fw_lp *lp, const struct letter *query)
{
    struct letter answer = letter_about(lp, TRANSPORTATION_IS, query->share);
    answer.class = query->class;
    answer.ticket = query->class ? transportation_or(lp, query->class, 0, (hla_transportation)query->ticket)
                                 : transportation_or(lp, query->share.instance, share_first_index(query->share),
                                                     (hla_transportation)query->ticket);
    letter_send(lp, query->party, answer);
}

static void report(fw_lp *lp, const struct letter *answer)
{
    hla_transportation transportation = (hla_transportation)answer->ticket;
    hla_attribute attribute;
    if (answer->class && federate_of(lp)->joined)
        CALL_BACK(lp, report_interaction_transportation_type, answer->party, (fom_handle)answer->class, transportation);
    else if (share_handles(lp, answer->share, &attribute))
        CALL_BACK(lp, report_attribute_transportation_type, answer->share.instance, attribute, transportation);
}

void transportation_take_query(fw_lp *lp, const struct letter *letter)
{
    if (letter->verb == TRANSPORTATION_IS)
        report(lp, letter);
    else if (letter->verb == TELL_TRANSPORTATION ||
             !letter_send_owners(lp, letter_with(letter, TELL_TRANSPORTATION, letter->share.bits)))
        tell(lp, letter);
}
