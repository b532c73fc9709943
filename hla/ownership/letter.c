#include "hla/ownership/letter.h"

#include "hla/advisories/advisories.h"
#include "hla/delivery_types.h"
#include "hla/discovery.h"
#include "hla/management/management.h"
#include "hla/objects.h"
#include "hla/ownership/home.h"
#include "hla/ownership/ownership.h"
#include "hla/ownership/service.h"
#include "hla/provision.h"

/* As it travels, a letter has its tag's bytes in place of the tag. */
#define HEADING_SIZE offsetof(struct letter, tag)

uint64_t letter_new_ticket(fw_lp *lp)
{
    return ++books_edit(lp, ROW_COUNTS, TICKETS, 0)->words[0];
}

hla_status letter_check_tag(fw_lp *lp, hla_bytes tag)
{
    return tag.size <= FW_MAX_PAYLOAD - HEADING_SIZE
               ? HLA_OK
               : REFUSE(lp, HLA_RTI_INTERNAL_ERROR, "the tag is larger than the limit of 1 GiB");
}

static const void *write_letter(char *bytes, const struct letter *letter)
{
    memcpy(bytes, letter, HEADING_SIZE);
    if (letter->tag.size)
        memcpy(bytes + HEADING_SIZE, letter->tag.data, letter->tag.size);
    return bytes;
}

void letter_send(fw_lp *lp, hla_federate to, struct letter letter)
{
    size_t size = HEADING_SIZE + letter.tag.size;
    if (!to) /* the registrar of the RTI's instances */
        management_take_letter(lp, &letter);
    else if (!layer_is_finishing(lp))
        layer_send(lp, to - 1, EVENT_OWNERSHIP, write_letter(layer_draft(lp, size), &letter), size);
}

void letter_send_home(fw_lp *lp, struct letter letter)
{
    hla_federate home = registrar_of(letter.share.instance);
    if (home != federate_handle(lp->id))
        letter_send(lp, home, letter);
    else if (!layer_is_finishing(lp))
        home_take(lp, &letter);
}

void letter_multicast(fw_lp *lp, route to, struct letter letter)
{
    size_t size = HEADING_SIZE + letter.tag.size;
    write_letter(to == ROUTE_OF_REGISTRARS
                     ? routes_draft_for_registrars(lp, class_at(lp, FOM_OBJECT, (fom_handle)letter.class), size)
                     : routes_draft(lp, to, letter.share.instance, size),
                 &letter);
    layer_multicast(lp, route_group(to), lp->now, EVENT_OWNERSHIP);
}

uint64_t letter_send_owners(fw_lp *lp, struct letter letter)
{
    if (!instance_is_private(lp, letter.share.instance))
        return home_tell_owners(lp, &letter);
    letter.share.bits &= owned_bits(lp, letter.share);
    if (letter.share.bits)
        letter_send(lp, federate_handle(lp->id), letter);
    return letter.share.bits;
}

void ownership_accept(fw_lp *lp, const fw_event *event)
{
    struct letter letter = {.tag = {(const char *)event->data + HEADING_SIZE, event->size - HEADING_SIZE}};
    memcpy(&letter, event->data, HEADING_SIZE);
    if (letter.verb < CLAIMED)
        home_take(lp, &letter);
    else if (letter.verb < GRANTED)
        owner_take(lp, &letter);
    else if (letter.verb < EXISTS)
        acquirer_take(lp, &letter);
    else if (letter.verb < REQUEST)
        discovery_take(lp, &letter);
    else if (letter.verb < CONFIRM_TRANSPORTATION)
        provision_take(lp, &letter);
    else if (letter.verb == CONFIRM_TRANSPORTATION)
        transportation_confirm(lp, &letter);
    else if (letter.verb < REVIEW_SCOPE)
        transportation_take_query(lp, &letter);
    else if (letter.verb < NEED)
        scope_take(lp, &letter);
    else if (letter.verb < SUBSCRIBING)
        needs_take(lp, &letter);
    else
        relevance_take(lp, &letter);
}
