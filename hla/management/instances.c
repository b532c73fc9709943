/* The RTI's instances, to those who discover them and ask about them. Their privilege to delete is the RTI's too, but
 * makes nobody discover them, so a subscription to the root class does not. */
#include "hla/advisories/advisories.h"
#include "hla/discovery.h"
#include "hla/management/watch.h"
#include "hla/subscriptions.h"

static const fom_class *class_of(const fw_lp *lp, bool is_federation)
{
    return management_class(lp, FOM_OBJECT, is_federation ? FEDERATION_PATH : FEDERATE_PATH);
}

static const fom_member *member_in_row(const fom_class *class, bool is_federation, unsigned row, bool *is_past)
{
    const char *name = (is_federation ? federation_object_attribute : federate_object_attribute)(row);
    *is_past = !name || !class;
    return *is_past ? NULL : fom_find_member(class, name);
}

/* The rows of the attributes that are in one word of the class's. */
static uint64_t rows_of(const fw_lp *lp, bool is_federation, uint64_t word, uint64_t bits)
{
    const fom_class *class = class_of(lp, is_federation);
    uint64_t rows = 0;
    bool is_past = false;
    for (unsigned row = 0; !is_past; row++) {
        const fom_member *member = member_in_row(class, is_federation, row, &is_past);
        if (member && member->index / WORD_BITS == word && bits & bit_of(member))
            rows |= UINT64_C(1) << row;
    }
    return rows;
}

/* ---- Discovery ---- */

/* The federate's subscriptions may have regions, and then reach only some federates' instances. */
static void take_existence(fw_lp *lp, bool is_federation, hla_federate sender)
{
    const fom_class *class = class_of(lp, is_federation);
    hla_instance instance = is_federation ? FEDERATION_INSTANCE : sender;
    struct ddm_range box[HLA_MAX_DIMENSIONS];
    box_about(lp, class, sender, 0, box);
    struct area area = {space_of(lp, class), box, !is_federation && is_regional(lp, class)};
    for (uint32_t word = 0; word < words_of(class); word++) {
        uint64_t owned = 0;
        for (uint32_t i = class->parent->member_count; i < class->member_count; i++)
            owned |= i / WORD_BITS == word ? bit_of(class->members[i]) : 0;
        struct share reaching = {instance, subscription_match(lp, FOM_OBJECT, class, word, owned, &area), word};
        scope_note(lp, share_with(reaching, owned), reaching.bits);
        discovery_take(lp, &(struct letter){reaching, .verb = EXISTS, .class = class->handle});
    }
}

static bool may_be_known(const fw_lp *lp)
{
    return management_of(lp)->wished.federate && class_of(lp, false) && !layer_is_finishing(lp);
}

void instances_announce(fw_lp *lp)
{
    if (!may_be_known(lp))
        return;
    *(struct memo *)layer_draft(lp, sizeof(struct memo)) = (struct memo){MEMO_EXISTENCE};
    layer_multicast(lp, route_group(route_for(ROUTE_OBJECTS, class_of(lp, false)->handle)), lp->now, EVENT_MANAGEMENT);
}

void instances_withdraw(fw_lp *lp)
{
    if (!may_be_known(lp))
        return;
    struct sending deletion = {EVENT_FROM_RTI, route_for(ROUTE_DELETIONS, class_of(lp, false)->handle),
                               federate_handle(lp->id)};
    message_measure(&deletion);
    message_send(lp, &deletion, HLA_RECEIVE, NULL);
}

static uint64_t subscribed_rows(const fw_lp *lp, bool is_federation)
{
    const fom_class *class = class_of(lp, is_federation);
    uint64_t rows = 0;
    for (uint32_t word = 0; class && word < words_of(class); word++)
        if (declared_bits(lp, class, word, SUBSCRIBED))
            rows |= rows_of(lp, is_federation, word, declared_bits(lp, class, word, SUBSCRIBED));
    return rows;
}

struct wishes instances_wishes(const fw_lp *lp)
{
    return (struct wishes){subscribed_rows(lp, false), subscribed_rows(lp, true)};
}

void instances_follow_subscription(fw_lp *lp, const fom_class *class)
{
    bool is_federation = class == class_of(lp, true);
    if (class != class_of(lp, is_federation) || !subscribed_rows(lp, is_federation))
        return;
    management_wish(lp, instances_wishes(lp));
    memo_send(lp, is_federation ? federation_host(lp) : 0, (struct memo){MEMO_INQUIRY, is_federation});
}

/* ---- Questions ---- */

void management_take_letter(fw_lp *lp, const struct letter *letter)
{
    hla_instance instance = letter->share.instance;
    const fom_class *federation = class_of(lp, true), *federate = class_of(lp, false);
    bool is_federation = instance ? instance == FEDERATION_INSTANCE : federation && letter->class == federation->handle;
    hla_federate host = is_federation ? federation_host(lp) : (hla_federate)instance;
    if (!management_of(lp) || (!instance && !is_federation && (!federate || letter->class != federate->handle)))
        return;
    struct letter answer = *letter;
    answer.verb = letter->verb == CLAIM ? REJECTED : letter->verb == QUERY ? OWNED_BY : TELL_TRANSPORTATION;
    answer.tag = HLA_NO_TAG;
    if (letter->verb == CLAIM || letter->verb == QUERY || letter->verb == QUERY_TRANSPORTATION)
        letter_send(lp, federate_handle(lp->id), answer);
    else if (letter->verb == SEEK || letter->verb == ASK_OWNED)
        memo_send(lp, host, (struct memo){MEMO_INQUIRY, is_federation});
    else if (letter->verb == REQUEST || letter->verb == REQUEST_CLASS)
        memo_send(lp, host,
                  (struct memo){MEMO_UPDATE, is_federation,
                                rows_of(lp, is_federation, letter->share.word, letter->share.bits)});
}

void management_request_within(fw_lp *lp, const fom_class *class, struct share share, const struct ddm_range *box)
{
    const fom_dimension *federates = fom_find_dimension(federation_of(lp)->fom, "HLAfederate");
    const struct space *space = space_of(lp, class);
    for (uint32_t i = 0; management_of(lp) && class == class_of(lp, false) && federates && i < space->count; i++)
        if (space->dimensions[i] == federates->handle)
            memo_send(lp, 0,
                      (struct memo){MEMO_UPDATE, false, rows_of(lp, false, share.word, share.bits), .range = box[i]});
}

/* So that many who join or resign together cost one list of the members. */
static void gather_change(fw_lp *lp, uint64_t attributes)
{
    uint64_t *pending = books_edit(lp, ROW_WATCH, WATCH_PENDING, 0)->words, more = attributes & ~*pending;
    *pending |= more;
    if (more)
        memo_send(lp, federate_handle(lp->id), (struct memo){MEMO_UPDATE, true, more});
}

void instances_take_memo(fw_lp *lp, hla_federate sender, const struct memo *memo)
{
    if (memo->verb == MEMO_EXISTENCE) {
        take_existence(lp, memo->is_for_federation, sender);
    } else if (!memo->is_for_federation && !federate_of(lp)->watching) {
        return;
    } else if (memo->verb == MEMO_INQUIRY) {
        memo_send(lp, sender, (struct memo){MEMO_EXISTENCE, memo->is_for_federation});
    } else if (memo->verb == MEMO_CHANGE) {
        gather_change(lp, memo->attributes);
    } else if (memo->is_for_federation) {
        books_edit(lp, ROW_WATCH, WATCH_PENDING, 0)->words[0] &= ~memo->attributes;
        federation_object_update(lp, memo->attributes);
    } else if (!memo->range.upper || (memo->range.lower <= lp->id && lp->id < memo->range.upper)) {
        federate_object_update(lp, memo->attributes);
    }
}
