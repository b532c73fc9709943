/* Random calls with regions. */
#include "tests/hla/improviser_words.h"

static const struct actor *actor_of(const fw_lp *lp)
{
    return lp->state;
}

/* Mostly one of the newest, and now and then another's or one that is yet to be created. */
static unsigned some_region(fw_lp *lp)
{
    int64_t last = actor_of(lp)->last_region;
    if (chance(lp, 3))
        return (unsigned)fw_random_integer(lp, 0, MIN(last + 1, ACTOR_REGIONS - 1));
    return (unsigned)fw_random_integer(lp, MAX(last - 3, MIN(last, 1)), last);
}

static void add_regions(fw_lp *lp, char *text)
{
    line_append(text, " %%");
    for (int count = chance(lp, 3) ? 0 : chance(lp, 70) ? 1 : 2; count > 0; count--)
        line_append(text, "%u%s", some_region(lp), count > 1 ? "," : "");
}

void add_pairs(fw_lp *lp, char *text, const char *class)
{
    static const char *const names[] = {"a", "b", "c", "e", "w1", "w70"};
    const fom_class *found = world_class(class);
    for (int pairs = found->kind == FOM_OBJECT && chance(lp, 25) ? 2 : 1, room = LINE_MEMBERS; pairs > 0; pairs--) {
        for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
            if (found->path && fom_find_member(found, names[i]) && chance(lp, pairs > 1 ? 50 : 80) && room-- > 0)
                line_append(text, " %s", names[i]);
        if (found->kind == FOM_OBJECT && chance(lp, 4) && room-- > 0)
            line_append(text, " %s", PICK(lp, "d", "privilege", "w69", "none"));
        add_regions(lp, text);
    }
}

static void set_bounds(fw_lp *lp, unsigned region, int percent)
{
    hla_dimension dimensions[HLA_MAX_DIMENSIONS];
    size_t count;
    if (hla_get_dimension_handle_set(lp, actor_of(lp)->regions[region], dimensions, &count) != HLA_OK ||
        chance(lp, 2)) {
        count = 1;
        *dimensions = world_dimension('x');
    }
    for (size_t i = 0; i < count; i++) {
        int64_t lower = fw_random_integer(lp, 0, 9);
        int64_t upper =
            chance(lp, 2) ? fw_random_integer(lp, 0, 12) : fw_random_integer(lp, lower + 1, MIN(lower + 7, 10));
        char text[LINE_BYTES] = "";
        line_append(text, "bound %%%u [%s%ld-%ld]", region, fom_dimension_at(world_fom(), dimensions[i])->name, lower,
                    upper);
        if (chance(lp, percent))
            perform(lp, text);
    }
}

/* It may set the bounds of one region and leave them uncommitted, or commit two together. */
static void move_region(fw_lp *lp, unsigned region, int percent)
{
    char text[LINE_BYTES] = "";
    line_append(text, "commit %%%u", region);
    set_bounds(lp, region, percent);
    if (chance(lp, 15)) {
        unsigned other = some_region(lp);
        set_bounds(lp, other, percent);
        line_append(text, ",%u", other);
    }
    if (chance(lp, 95))
        perform(lp, text);
}

void improvise_region(fw_lp *lp)
{
    char text[LINE_BYTES] = "";
    line_append(text, "create [%s]",
                chance(lp, 85) ? PICK(lp, "x", "x", "x", "x", "y", "x,y", "y,x")
                               : PICK(lp, "", "z", "z", "x,z", "x,y,z", "t,x", "x,x", "x,v"));
    if (actor_of(lp)->last_region + 1 < ACTOR_REGIONS && perform(lp, text))
        move_region(lp, actor_of(lp)->last_region, 98);
}

static void move_about(fw_lp *lp)
{
    unsigned region = some_region(lp);
    do
        move_region(lp, region, 85);
    while (chance(lp, 15));
    if (chance(lp, 50))
        return;
    char text[LINE_BYTES] = "update";
    add_members(lp, text, add_instance(lp, text), 70);
    add_stamp(lp, text);
    perform(lp, text);
    if (chance(lp, 20))
        move_region(lp, region, 85);
}

static void use_regions(fw_lp *lp)
{
    char text[LINE_BYTES] = "";
    const char *verb = PICK(lp, "associate", "associate", "associate", "unassociate", "unassociate", "unsubscribe",
                            "request", "send", "send", "send", "send", "erase", "ranges");
    line_append(text, "%s", verb);
    if (strstr(verb, "associate")) {
        add_pairs(lp, text, add_instance(lp, text));
    } else if (is(verb, "erase") || is(verb, "ranges")) {
        unsigned region = some_region(lp);
        line_append(text, " %%%u", is(verb, "ranges") ? MAX(region, 1) : region);
    } else {
        bool interacts = is(verb, "send") || (is(verb, "unsubscribe") && chance(lp, 30));
        const char *class = interacts ? interaction_class(lp) : object_class(lp);
        line_append(text, " %s", class);
        if (is(verb, "send"))
            add_members(lp, text, class, 70);
        add_pairs(lp, text, class);
    }
    if (is(verb, "send"))
        add_stamp(lp, text);
    perform(lp, text);
}

void improvise_with_regions(fw_lp *lp)
{
    (chance(lp, 50) ? move_about : chance(lp, 8) ? improvise_region : use_regions)(lp);
}
