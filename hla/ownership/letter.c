#include "hla/ownership/letter.h"

#include "hla/discovery.h"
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

static const void *draft(fw_lp *lp, const struct letter *letter)
{
    char *bytes = layer_draft(lp, HEADING_SIZE + letter->tag.size);
    memcpy(bytes, letter, HEADING_SIZE);
    if (letter->tag.size)
        memcpy(bytes + HEADING_SIZE, letter->tag.data, letter->tag.size);
    return bytes;
}

void letter_send(fw_lp *lp, hla_federate to, struct letter letter)
{
    if (!layer_is_finishing(lp))
        layer_send(lp, to - 1, EVENT_OWNERSHIP, draft(lp, &letter), HEADING_SIZE + letter.tag.size);
}

void letter_send_home(fw_lp *lp, struct letter letter)
{
    hla_federate home = registrar_of(letter.share.instance);
    if (home != federate_handle(lp->id))
        letter_send(lp, home, letter);
    else if (!layer_is_finishing(lp))
        home_take(lp, &letter);
}

void letter_multicast(fw_lp *lp, fw_group group, struct letter letter)
{
    draft(lp, &letter);
    layer_multicast(lp, group, lp->now, EVENT_OWNERSHIP);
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
    else
        provision_take(lp, &letter);
}
