/* Each class has a home, by hash, which counts the active subscribers of each attribute. It tells the publishers only
 * when the count goes from none to one or several, or back: so the cost is linear in the federates. */
#include "hla/advisories/advisories.h"
#include "hla/subscriptions.h"

enum { REPORTED, WANTED_BY_OTHERS }; /* the columns of ROW_INTEREST */

/* At the home. */
struct subscribers {
    uint32_t counts[WORD_BITS];
    hla_federate handles[WORD_BITS]; /* all of them, by exclusive or */
};

/* A SUBSCRIBERS letter has for each bit its only subscriber, or 0, or this. */
#define SEVERAL UINT32_MAX

static struct letter letter_on(const fw_lp *lp, enum verb verb, const fom_class *class, uint32_t word)
{
    struct letter letter = letter_about(lp, verb, (struct share){.word = word});
    letter.class = class->handle;
    letter.flag = class->kind;
    return letter;
}

static hla_federate home_of(const fw_lp *lp, const fom_class *class)
{
    return federation_home_of(federation_of(lp), class->path);
}

static route publishers_of(const fom_class *class)
{
    return route_for(class->kind == FOM_OBJECT ? ROUTE_OBJECT_PUBLISHERS : ROUTE_INTERACTION_PUBLISHERS, class->handle);
}

/* ---- The subscriber ---- */

static void report(fw_lp *lp, const fom_class *class, uint32_t word, uint64_t wanted)
{
    struct letter letter = letter_on(lp, SUBSCRIBING, class, word);
    letter.ticket = wanted;
    letter.share.bits = wanted ^ books_read(lp, ROW_INTEREST, class->handle, topic_word(class, word), REPORTED);
    if (!letter.share.bits)
        return;
    books_edit(lp, ROW_INTEREST, class->handle, topic_word(class, word))->words[REPORTED] = wanted;
    letter_send(lp, home_of(lp, class), letter);
}

void relevance_follow_subscription(fw_lp *lp, const fom_class *class)
{
    for (uint32_t word = 0; federation_of(lp)->facts.advises_classes[class->kind] && word < topic_words(class); word++)
        report(lp, class, word, subscription_active_bits(lp, class, word));
}

void relevance_resign(fw_lp *lp)
{
    for (fom_kind kind = FOM_OBJECT; kind <= FOM_INTERACTION; kind++)
        for (const fom_class *root = class_at(lp, kind, 1), *class = root;
             class && federation_of(lp)->facts.advises_classes[kind]; class = class_after(root, class))
            for (uint32_t word = 0; word < topic_words(class); word++)
                report(lp, class, word, 0);
}

/* ---- The home ---- */

static void summarise(const struct subscribers *subscribers, hla_federate *summary)
{
    for (unsigned bit = 0; bit < WORD_BITS; bit++)
        summary[bit] = !subscribers ? 0 : subscribers->counts[bit] > 1 ? SEVERAL : subscribers->handles[bit];
}

static struct subscribers *find_subscribers(const fw_lp *lp, const fom_class *class, uint32_t word)
{
    const struct row *row = books_find(lp, ROW_SUBSCRIBERS, class->handle, topic_word(class, word));
    return row ? row->pointer : NULL;
}

static void count(fw_lp *lp, const fom_class *class, const struct letter *letter)
{
    uint32_t word = (uint32_t)letter->share.word;
    struct subscribers *subscribers = find_subscribers(lp, class, word);
    if (!subscribers) {
        subscribers = layer_allocate(lp, sizeof *subscribers);
        books_edit(lp, ROW_SUBSCRIBERS, class->handle, topic_word(class, word))->pointer = subscribers;
    }
    layer_will_write(lp, subscribers, sizeof *subscribers);
    for (uint64_t bits = letter->share.bits; bits; bits &= bits - 1) {
        int bit = __builtin_ctzll(bits);
        subscribers->counts[bit] += letter->ticket >> bit & 1 ? 1 : -1;
        subscribers->handles[bit] ^= letter->party;
    }
}

static void serve(fw_lp *lp, const fom_class *class, const struct letter *letter)
{
    uint32_t word = (uint32_t)letter->share.word;
    hla_federate before[WORD_BITS], after[WORD_BITS];
    summarise(find_subscribers(lp, class, word), before);
    if (letter->verb == SUBSCRIBING)
        count(lp, class, letter);
    summarise(find_subscribers(lp, class, word), after);

    struct letter news = letter_on(lp, SUBSCRIBERS, class, word);
    news.tag = (hla_bytes){after, sizeof after};
    if (letter->verb == ASK_SUBSCRIBERS)
        letter_send(lp, letter->party, news);
    else if (memcmp(before, after, sizeof after) != 0)
        letter_multicast(lp, publishers_of(class), news);
}

/* ---- The publisher ---- */

static bool wants_advice(const fw_lp *lp, fom_kind kind)
{
    const hla_federate_type *type = federate_type_of(lp);
    if (kind == FOM_OBJECT)
        return switch_is_on(lp, SWITCH_CLASS_RELEVANCE) &&
               (type->start_registration_for_object_class || type->stop_registration_for_object_class);
    return switch_is_on(lp, SWITCH_INTERACTION_RELEVANCE) &&
           (type->turn_interactions_on || type->turn_interactions_off);
}

void relevance_follow_publication(fw_lp *lp, const fom_class *class)
{
    if (!wants_advice(lp, class->kind) || !has_declared(lp, class->kind, class, PUBLISHED)) {
        books_remove(lp, ROW_ADVISED, class->handle, class->kind);
        return;
    }
    for (; class; class = class->parent) {
        routes_join(lp, route_group(publishers_of(class)));
        /* Before the first event, all that the home will have to say is still to come. */
        for (uint32_t word = 0; !layer_is_starting(lp) && word < topic_words(class); word++)
            letter_send(lp, home_of(lp, class), letter_on(lp, ASK_SUBSCRIBERS, class, word));
    }
}

void relevance_follow_switch(fw_lp *lp, fom_kind kind)
{
    EACH_DESCENDANT(class, class_at(lp, kind, 1))
        relevance_follow_publication(lp, class);
}

static bool is_relevant(const fw_lp *lp, const fom_class *class)
{
    for (const fom_class *at = class; at; at = at->parent)
        for (uint32_t word = 0; word < topic_words(at); word++)
            if (declared_bits(lp, class, word, PUBLISHED) &
                books_read(lp, ROW_INTEREST, at->handle, topic_word(at, word), WANTED_BY_OTHERS))
                return true;
    return false;
}

static void advise(fw_lp *lp, const fom_class *class)
{
    bool is_on = is_relevant(lp, class);
    if (is_on == (books_find(lp, ROW_ADVISED, class->handle, class->kind) != NULL))
        return;
    if (is_on)
        books_edit(lp, ROW_ADVISED, class->handle, class->kind);
    else
        books_remove(lp, ROW_ADVISED, class->handle, class->kind);
    if (class->kind == FOM_OBJECT && is_on)
        CALL_BACK(lp, start_registration_for_object_class, class->handle);
    else if (class->kind == FOM_OBJECT)
        CALL_BACK(lp, stop_registration_for_object_class, class->handle);
    else if (is_on)
        CALL_BACK(lp, turn_interactions_on, class->handle);
    else
        CALL_BACK(lp, turn_interactions_off, class->handle);
}

static void take_news(fw_lp *lp, const fom_class *top, const struct letter *letter)
{
    const hla_federate *summary = letter->tag.data;
    uint64_t wanted = 0;
    for (unsigned bit = 0; bit < WORD_BITS; bit++)
        wanted |= (uint64_t)(summary[bit] && summary[bit] != federate_handle(lp->id)) << bit;
    if (!routes_has_joined(lp, route_group(publishers_of(top)))) /* it has resigned since it asked */
        return;
    books_edit(lp, ROW_INTEREST, top->handle, topic_word(top, (uint32_t)letter->share.word))->words[WANTED_BY_OTHERS] =
        wanted;
    EACH_DESCENDANT(class, top)
        if (federate_of(lp)->joined && wants_advice(lp, class->kind))
            advise(lp, class);
}

void relevance_take(fw_lp *lp, const struct letter *letter)
{
    (letter->verb == SUBSCRIBERS ? take_news : serve)(lp, class_at(lp, letter->flag, (fom_handle)letter->class),
                                                      letter);
}
