#include "hla/regions/inquiries.h"

#include "hla/management/management.h"
#include "hla/message.h"
#include "hla/objects.h"
#include "hla/ownership/service.h"
#include "hla/regions/associations.h"
#include "hla/regions/pairs.h"
#include "hla/registrations.h"

/* Its boxes follow, and then its tag. */
struct inquiry {
    uint64_t bits; /* to be updated; 0 asks for the instances */
    uint32_t word : 31;
    uint32_t wants_defaults : 1; /* what has the default region too */
    fom_handle class;            /* as registered */
    uint32_t box_count;          /* two are a move */
    uint32_t tag_size;
    struct ddm_range boxes[];
};

/* ---- Asking ---- */

/* `before` may be NULL. */
static void ask(fw_lp *lp, const fom_class *top, struct inquiry inquiry, const struct ddm_range *box,
                const struct ddm_range *before, hla_bytes tag)
{
    inquiry.box_count = before ? 2 : 1;
    inquiry.tag_size = (uint32_t)tag.size;
    EACH_DESCENDANT(class, top) {
        const struct space *space = space_of(lp, class);
        struct ddm_range boxes[inquiry.box_count][space->count];
        for (uint32_t i = 0; i < inquiry.box_count; i++)
            memmove(boxes[i], box_in(space, space_of(lp, top), i ? before : box, boxes[i]), sizeof boxes[i]);
        inquiry.class = class->handle;
        struct inquiry *draft =
            layer_draft_with_boxes(lp, sizeof inquiry + sizeof boxes + padded(tag.size),
                                   &(struct layer_boxes){*boxes, space->count, inquiry.box_count, before != NULL});
        *draft = inquiry;
        put_padded((char *)memcpy(draft->boxes, boxes, sizeof boxes) + sizeof boxes, tag.data, tag.size);
        layer_multicast(lp, route_group(route_for(ROUTE_OWNERS, class->handle)), lp->now, EVENT_REGIONAL_INQUIRY);
    }
}

void inquiries_ask(fw_lp *lp, const fom_class *class, const struct ddm_range *box, const struct ddm_range *before,
                   bool wants_defaults)
{
    if (before)
        management_follow_declaration(lp, class);
    if (!layer_is_starting(lp) && !layer_is_finishing(lp)) /* as in discovery_inquire */
        ask(lp, class, (struct inquiry){.wants_defaults = wants_defaults}, box, before, HLA_NO_TAG);
}

static void request(fw_lp *lp, const struct use_name *name, uint64_t bits, void *tag)
{
    const fom_class *class = class_at(lp, FOM_OBJECT, name->class);
    const struct space *space = space_of(lp, class);
    struct ddm_range box[space->count + 1];
    region_realise(lp, name->region, space, name->available, box);
    if (box_is_void(box, space->count))
        return;
    ask(lp, class, (struct inquiry){bits, name->word, .wants_defaults = true}, box, NULL, *(const hla_bytes *)tag);
    management_request_within(lp, class, (struct share){0, bits, name->word}, box);
}

hla_status hla_request_attribute_value_update_with_regions(fw_lp *lp, hla_object_class object_class,
                                                           const hla_attribute_regions *pairs, size_t count,
                                                           hla_bytes tag)
{
    WATCH(hla_request_attribute_value_update_with_regions, object_class, pairs, count, tag);
    struct pairs all = {pairs, count};
    TRY(find_class(lp, FOM_OBJECT, object_class, &all.class));
    TRY(pairs_check(lp, all, true));
    TRY(letter_check_tag(lp, tag));
    pairs_visit(lp, all, (struct use_name){.class = object_class}, request, &tag);
    return HLA_OK;
}

/* ---- Answering ---- */

struct search {
    const fw_lp *lp;
    const struct inquiry *inquiry;
    uint32_t dimensions;
    GArray *found; /* shares */
};

static void note(const struct search *search, struct share share)
{
    if (search->inquiry->bits)
        share.bits &= share.word == search->inquiry->word ? search->inquiry->bits & owned_bits(search->lp, share) : 0;
    if (share.bits)
        g_array_append_val(search->found, share);
}

static bool is_concerned(const struct search *search, const struct use *use)
{
    struct layer_boxes boxes = {search->inquiry->boxes, search->dimensions, search->inquiry->box_count};
    if (!search->inquiry->bits && use_has_just_moved(search->lp, use))
        return boxes_reach(&boxes, use_hull(use, boxes.dimensions));
    if (boxes.count == 1)
        return regions_overlap(use->box, boxes.ranges, boxes.dimensions);
    boxes.is_move = true;
    return boxes_reach(&boxes, use->box);
}

static bool consider(const struct use *use, void *search)
{
    if (use->is_member && is_concerned(search, use))
        note(search, (struct share){use->name.instance, use->bits, use->name.word});
    return true;
}

/* An owner that has none left stops hearing every inquiry. */
static void note_default_regions(fw_lp *lp, const struct search *search, const fom_class *class)
{
    fw_group group = route_group(route_for(ROUTE_OWNERS, class->handle));
    if (!routes_has_joined(lp, group))
        return;
    bool has_any = false;
    for (const struct row *row = NULL; (row = books_next(lp, ROW_OWNED, row));) {
        struct share share = {row->key.id, .word = row->key.kind >> ROW_TYPE_BITS};
        share.bits = registered_class(lp, share.instance) == class ? associations_default_bits(lp, share) : 0;
        has_any |= share.bits != 0;
        note(search, share);
    }
    routes_set(lp, group, has_any);
}

static int compare_shares(const void *a, const void *b)
{
    return compare_handles(&((const struct share *)a)->instance, &((const struct share *)b)->instance);
}

/* Leaves one share for each instance, in order. */
static void merge(GArray *found)
{
    g_array_sort(found, compare_shares);
    struct share *shares = (struct share *)found->data;
    guint count = 0;
    for (guint i = 0; i < found->len; i++) {
        if (count && shares[count - 1].instance == shares[i].instance)
            shares[count - 1].bits |= shares[i].bits;
        else
            shares[count++] = shares[i];
    }
    g_array_set_size(found, count);
}

void inquiries_answer(fw_lp *lp, const fw_event *event)
{
    const struct inquiry *inquiry = event->data;
    const fom_class *class = class_at(lp, FOM_OBJECT, inquiry->class);
    struct search search = {lp, inquiry, space_of(lp, class)->count,
                            g_array_set_size(federation_of(lp)->facts.shares, 0)};
    for (size_t i = 0; i < inquiry->box_count; i++)
        grid_visit(lp, class, ASSOCIATES, inquiry->boxes + i * search.dimensions, consider, &search);
    if (inquiry->wants_defaults)
        note_default_regions(lp, &search, class);
    merge(search.found);

    const struct share *shares = (const struct share *)search.found->data;
    struct letter request = {
        .party = federate_handle(event->sender),
        .verb = PROVIDE,
        .tag = {inquiry->boxes + (size_t)inquiry->box_count * search.dimensions, inquiry->tag_size}};
    struct instances found = {
        (hla_instance *)g_array_set_size(federation_of(lp)->facts.words, search.found->len)->data};
    for (guint i = 0; i < search.found->len; i++) {
        request.share = shares[i];
        if (inquiry->bits)
            letter_send(lp, federate_handle(lp->id), request);
        else
            found.items[found.count++] = shares[i].instance;
    }
    registrations_send(lp, request.party, found, 0);
}
