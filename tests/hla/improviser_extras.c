/* Random calls about rates, switches, transportations, defaults and directed interactions. */
#include "tests/hla/improviser_words.h"

void improvise_subscription(fw_lp *lp)
{
    char text[LINE_BYTES] = "";
    const char *class = chance(lp, 65) ? object_class(lp) : interaction_class(lp);
    line_append(text, "%s %s", PICK(lp, "subscribe", "subscribe", "listen"), class);
    bool is_object = world_class(class)->kind == FOM_OBJECT;
    if (features_of(lp) & WITH_DIMENSIONS && chance(lp, 80))
        add_pairs(lp, text, class);
    else if (is_object)
        add_members(lp, text, class, 60);
    if (is_object && chance(lp, 40))
        line_append(text, " ~%s", chance(lp, 3) ? "None" : PICK(lp, "Slow", "Slow", "Fast", "Fast", "HLAdefault"));
    perform(lp, text);
}

static void declare_directed(fw_lp *lp, const char *verb)
{
    char text[LINE_BYTES] = "";
    const char *class = object_class(lp);
    const char *classes = !strstr(class, "Mid") && chance(lp, 90)
                              ? "Ping"
                              : PICK(lp, "Ping", "Ping.Echo", "Ping.Echo,Note", "Note,Ping,Ping.Echo");
    line_append(text, "%s %s >%s", verb, class,
                *verb == 'u' && chance(lp, 30) ? ""
                : chance(lp, 2)                ? "Ping,NoInteraction"
                                               : classes);
    perform(lp, text);
}

static void use_switch(fw_lp *lp)
{
    char text[LINE_BYTES] = "";
    const char *name = PICK(lp, "classes", "interactions", "attributes", "scope", "scope", "convey");
    if (!is(name, "convey") && chance(lp, 30))
        line_append(text, "%s %s", PICK(lp, "enable", "enable", "disable"), name);
    else
        line_append(text, "switch %s%s", name, PICK(lp, " On", " On", " On", " Off", ""));
    perform(lp, text);
}

static void add_transportation(fw_lp *lp, char *text)
{
    line_append(text, " ^%s",
                chance(lp, 3) ? "None" : PICK(lp, "HLAreliable", "HLAbestEffort", "HLAbestEffort", "Pigeon"));
}

static void change_default(fw_lp *lp)
{
    char text[LINE_BYTES] = "";
    const char *class = object_class(lp);
    line_append(text, "%s %s", PICK(lp, "order", "transport", "transport"), class);
    add_members(lp, text, class, 60);
    if (chance(lp, 20))
        line_append(text, " privilege");
    if (*text == 'o')
        line_append(text, " %s", PICK(lp, "RO", "TSO"));
    else
        add_transportation(lp, text);
    perform(lp, text);
}

static void use_transportation(fw_lp *lp)
{
    char text[LINE_BYTES] = "";
    line_append(text, "%s", PICK(lp, "transport", "transport", "uses", "rate"));
    bool changes = *text == 't';
    if (*text != 'r' && chance(lp, 35)) {
        line_append(text, " %s", interaction_class(lp));
        line_append(text, "%s", changes ? "" : PICK(lp, " A", " B"));
    } else {
        const char *class = add_instance(lp, text);
        if (changes)
            add_members(lp, text, class, 50);
        else
            line_append(text, " %s", PICK(lp, "a", "a", "b", "e", "w70"));
    }
    if (changes)
        add_transportation(lp, text);
    perform(lp, text);
}

static void send_directed(fw_lp *lp)
{
    char text[LINE_BYTES] = "direct";
    const char *class = strstr(add_instance(lp, text), "Mid") || chance(lp, 10) ? interaction_class(lp) : "Ping";
    line_append(text, " %s", class);
    add_members(lp, text, class, 70);
    add_stamp(lp, text);
    perform(lp, text);
}

void improvise_entry(fw_lp *lp)
{
    for (int i = 0; i < 3; i++) {
        use_switch(lp);
        if (features_of(lp) & WITH_DIMENSIONS)
            improvise_region(lp);
        if (features_of(lp) & WITH_2025) {
            declare_directed(lp, "publish");
            declare_directed(lp, PICK(lp, "subscribe", "overhear"));
        }
    }
    while (chance(lp, 50))
        change_default(lp);
}

void improvise_extra(fw_lp *lp)
{
    if (!(features_of(lp) & WITH_2025) || chance(lp, 30))
        (chance(lp, 30) ? use_switch : chance(lp, 25) ? change_default : use_transportation)(lp);
    else if (chance(lp, 25))
        declare_directed(lp, PICK(lp, "publish", "subscribe", "overhear", "overhear", "unpublish", "unsubscribe"));
    else
        send_directed(lp);
}

/* What a real federate would do next with the instance. */
void improvise_reaction(fw_lp *lp, const struct line *callback)
{
    char text[LINE_BYTES] = "";
    if ((is(callback->verb, "acquired") && chance(lp, 50)) || (is(callback->verb, "provide") && chance(lp, 20))) {
        notes_of(lp)[CALLS]++;
        line_append(text, "update %s", callback->subject);
        for (size_t i = 0; i < callback->count; i++)
            line_append(text, " %s", world_attribute_name(callback->members[i]->handle));
        add_stamp(lp, text);
    } else if (is(callback->verb, "out") && chance(lp, 20)) {
        notes_of(lp)[CALLS]++;
        line_append(text, "forget %s", callback->subject);
    } else if (is(callback->verb, "discover") && features_of(lp) & WITH_DIMENSIONS && temper_of(lp)->trades &&
               chance(lp, 40)) {
        line_append(text, "associate %s", callback->subject);
        add_pairs(lp, text, callback->class);
    }
    if (*text)
        perform(lp, text);
}
