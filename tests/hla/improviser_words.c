#include "tests/hla/improviser_words.h"

#include "tests/hla/commands.h"

bool perform(fw_lp *lp, const char *text)
{
    struct line command;
    char answer[LINE_BYTES];
    line_parse(&command, text, strlen(text));
    hla_status status = command_run(lp, &command, answer);
    fw_print(lp, "%c %s > %s = %s\n", world_letter(lp->id + 1), fw_time_to_text(lp->time_type, lp->now).text, text,
             answer);
    return status == HLA_OK;
}

/* Whole steps make ties; tenths make sums that round. */
void add_time(fw_lp *lp, char *text, const char *prefix, fw_time base, int64_t least, int64_t most)
{
    int64_t steps = fw_random_integer(lp, least, most);
    fw_time time = lp->time_type == FW_INT64 ? fw_integer(base.integer + steps)
                                             : fw_real(base.real + (double)steps * (chance(lp, 5) ? 0.1 : 1));
    line_append(text, " %s%s", prefix, fw_time_to_text(lp->time_type, time).text);
}

void add_stamp(fw_lp *lp, char *text)
{
    uint64_t tag = notes_of(lp)[CALLS] * MOST_ACTORS + lp->index;
    line_append(text, " #%u", (unsigned)tag);
    fw_time time = {0}, lookahead = {0};
    hla_query_logical_time(lp, &time);
    hla_query_lookahead(lp, &lookahead);
    if (chance(lp, 20))
        return;
    notes_of(lp)[LAST_TAG] = tag;
    add_time(lp, text, "@",
             lp->time_type == FW_INT64 ? fw_integer(time.integer + lookahead.integer)
                                       : fw_real(time.real + lookahead.real),
             -chance(lp, 20), chance(lp, 50) ? 1 : 9);
}

void add_members(fw_lp *lp, char *text, const char *class, int percent)
{
    static const char *const names[] = {"a", "b", "c", "e", "d", "w1", "w69", "w70", "p", "q", "n"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (world_class(class)->path && fom_find_member(world_class(class), names[i]) && chance(lp, percent))
            line_append(text, " %s", names[i]);
    if (chance(lp, 2))
        line_append(text, " none");
}

const char *object_class(fw_lp *lp)
{
    return chance(lp, 1) ? "NoObject" : PICK(lp, "Top", "Top", "Top.Mid", "Top.Mid", "Top.Mid.Low", "Top.Wide");
}

const char *interaction_class(fw_lp *lp)
{
    return chance(lp, 1) ? "NoInteraction" : PICK(lp, "Ping", "Ping", "Ping.Echo", "Note");
}

const char *add_instance(fw_lp *lp, char *text)
{
    int64_t newest = (int64_t)notes_of(lp)[REGISTERED];
    char name[LINE_BYTES] = "";
    line_append(name, "%c%d", chance(lp, 5) ? 'A' : world_letter(lp->id + 1),
                (int)fw_random_integer(lp, MAX(newest - 1, 1), MAX(newest, 1)));
    if (notes_of(lp)[LAST_HEARD_OF] && chance(lp, temper_of(lp)->trades ? 65 : features_of(lp) ? 30 : 0))
        g_strlcpy(name, world_instance_name(notes_of(lp)[LAST_HEARD_OF]).text, sizeof name);
    line_append(text, " %s", name);
    hla_object_class class;
    bool known = hla_get_known_object_class_handle(lp, world_instance(name), &class) == HLA_OK;
    return known ? world_class_name(FOM_OBJECT, class) : "Top";
}
