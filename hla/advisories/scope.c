/* A subscriber works out its scope from what it is told for discovery: see discovery.h. */
#include "hla/advisories/advisories.h"
#include "hla/objects.h"
#include "hla/ownership/service.h"
#include "hla/provision.h"
#include "hla/subscriptions.h"

/* The columns of ROW_SCOPE; the second is as of the last review. Mostly both are all that is subscribed. For the first
 * word, IS_WHOLLY_IN_SCOPE then stands in for the row. */
enum { REACHING, IN_SCOPE };

static uint64_t subscribed_bits(const fw_lp *lp, struct share share)
{
    const fom_class *class = known_class(lp, share.instance);
    return class ? declared_bits(lp, class, (uint32_t)share.word, SUBSCRIBED) : 0;
}

static bool is_whole(const fw_lp *lp, struct share share)
{
    return share.word == 0 && books_read(lp, ROW_INSTANCE, share.instance, 0, REGISTERED_AS) & IS_WHOLLY_IN_SCOPE;
}

static uint64_t read_scope(const fw_lp *lp, struct share share, unsigned column)
{
    return is_whole(lp, share) ? subscribed_bits(lp, share)
                               : books_read(lp, ROW_SCOPE, share.instance, (uint32_t)share.word, column);
}

static void store(fw_lp *lp, struct share share, const uint64_t columns[2], bool whole)
{
    if (whole != is_whole(lp, share))
        books_edit(lp, ROW_INSTANCE, share.instance, 0)->words[REGISTERED_AS] ^= IS_WHOLLY_IN_SCOPE;
    if (whole || !(columns[REACHING] | columns[IN_SCOPE]))
        books_remove(lp, ROW_SCOPE, share.instance, (uint32_t)share.word);
    else
        memcpy(books_edit(lp, ROW_SCOPE, share.instance, (uint32_t)share.word)->words, columns, 2 * sizeof *columns);
}

static void write_scope(fw_lp *lp, struct share share, unsigned column, uint64_t bits)
{
    if (read_scope(lp, share, column) == bits)
        return;
    uint64_t columns[2];
    columns[column] = bits;
    columns[!column] = read_scope(lp, share, !column);
    store(lp, share, columns,
          share.word == 0 && bits && bits == columns[!column] && bits == subscribed_bits(lp, share));
}

void scope_before_subscribing(fw_lp *lp, const fom_class *class)
{
    if (!scope_is_followed(lp) || layer_is_starting(lp))
        return;
    struct instances known = instances_known_as(lp, class);
    uint64_t all = declared_bits(lp, class, 0, SUBSCRIBED);
    for (size_t i = 0; i < known.count; i++)
        if (is_whole(lp, (struct share){known.items[i]}))
            store(lp, (struct share){known.items[i]}, (const uint64_t[]){all, all}, false);
    instances_free(lp, known);
}

/* What is not subscribed is not kept, since no news of it may come. */
void scope_note(fw_lp *lp, struct share share, uint64_t reaching)
{
    if (scope_is_followed(lp))
        write_scope(lp, share, REACHING,
                    ((read_scope(lp, share, REACHING) & ~share.bits) | reaching) & subscribed_bits(lp, share));
}

static uint64_t active_bits(const fw_lp *lp, struct share share)
{
    const fom_class *class = known_class(lp, share.instance);
    return class && share.bits ? share.bits & subscription_active_bits(lp, class, (uint32_t)share.word) : 0;
}

void scope_report_needs(fw_lp *lp, struct share share)
{
    if (!federation_of(lp)->facts.advises_instances)
        return;
    share.bits = read_scope(lp, share, REACHING) & ~owned_bits(lp, share);
    needs_report(lp, share_with(share, active_bits(lp, share)));
}

/* Gives one callback that is due, or returns false. */
static bool review_once(fw_lp *lp, struct share share)
{
    uint64_t before = read_scope(lp, share, IN_SCOPE), now = read_scope(lp, share, REACHING) & ~owned_bits(lp, share);
    bool leaves = before & ~now;
    struct share changed = share_with(share, leaves ? before & ~now : now & ~before);
    write_scope(lp, share, IN_SCOPE, before ^ changed.bits);
    if (!changed.bits)
        return false;
    if (!leaves && switch_is_on(lp, SWITCH_AUTO_PROVIDE))
        provision_request(lp, share_with(share, active_bits(lp, changed)), HLA_NO_TAG);
    if (leaves && switch_is_on(lp, SWITCH_SCOPE))
        SHARE_CALL_BACK(lp, attributes_out_of_scope, changed);
    else if (switch_is_on(lp, SWITCH_SCOPE))
        SHARE_CALL_BACK(lp, attributes_in_scope, changed);
    return true;
}

void scope_review(fw_lp *lp, hla_instance instance)
{
    const fom_class *class = scope_is_followed(lp) ? known_class(lp, instance) : NULL;
    for (uint32_t word = 0; class && word < words_of(class); word++) {
        struct share share = {instance, .word = word};
        while (review_once(lp, share))
            continue;
        scope_report_needs(lp, share);
    }
}

bool scope_is_empty(const fw_lp *lp, hla_instance instance)
{
    for (uint32_t word = 0; word < words_of(known_class(lp, instance)); word++)
        if (read_scope(lp, (struct share){instance, .word = word}, REACHING))
            return false;
    return scope_is_followed(lp);
}

void scope_ask(fw_lp *lp, hla_instance instance)
{
    if (scope_is_followed(lp) && !instance_is_private(lp, instance))
        letter_send(lp, registrar_of(instance), letter_about(lp, ASK_OWNED, (struct share){instance}));
}

void scope_follow_subscription(fw_lp *lp, const fom_class *class, bool has_narrowed)
{
    if (!scope_is_followed(lp) || layer_is_starting(lp))
        return;
    struct instances known = instances_known_as(lp, class);
    for (size_t i = 0; i < known.count; i++) {
        for (uint32_t word = 0; word < words_of(class); word++)
            scope_note(lp, (struct share){known.items[i], .word = word}, 0);
        if (has_narrowed && !scope_is_empty(lp, known.items[i]))
            scope_ask(lp, known.items[i]);
    }
    instances_free(lp, known);
    if (known.count)
        letter_send(lp, federate_handle(lp->id), (struct letter){.verb = REVIEW_SCOPE, .class = class->handle});
}

void scope_forget(fw_lp *lp, hla_instance instance)
{
    for (uint32_t word = 0; word < words_of(known_class(lp, instance)); word++) {
        store(lp, (struct share){instance, .word = word}, (const uint64_t[2]){0}, false);
        scope_report_needs(lp, (struct share){instance, .word = word});
    }
}

/* What it has reported of its needs stands until the answers come. */
void scope_start_afresh(fw_lp *lp)
{
    struct instances known = instances_in(lp, ROW_INSTANCE);
    for (size_t i = 0; i < known.count; i++) {
        bool had_scope = false;
        for (uint32_t word = 0; word < words_of(known_class(lp, known.items[i])); word++) {
            struct share share = {known.items[i], .word = word};
            had_scope |= read_scope(lp, share, REACHING) != 0;
            write_scope(lp, share, IN_SCOPE, 0);
            if (!scope_is_followed(lp))
                write_scope(lp, share, REACHING, 0);
        }
        if (had_scope)
            letter_send(lp, federate_handle(lp->id), letter_about(lp, REVIEW_SCOPE, (struct share){known.items[i]}));
        else
            scope_ask(lp, known.items[i]);
    }
    instances_free(lp, known);
}

void scope_take(fw_lp *lp, const struct letter *letter)
{
    if (letter->share.instance) {
        scope_review(lp, letter->share.instance);
        return;
    }
    struct instances known = instances_known_as(lp, class_at(lp, FOM_OBJECT, (fom_handle)letter->class));
    for (size_t i = 0; i < known.count; i++)
        scope_review(lp, known.items[i]);
    instances_free(lp, known);
}
