/* Reading the transcript, and the rules about what must have happened by the time that the present moves on. */
#include "tests/hla/referee.h"

#include "tests/hla/referee_hearing.h"

#include <math.h>

void referee_demand_none(struct referee *referee, member_set members, const char *fault, int who,
                         const struct object *object)
{
    if (!members || referee->fault)
        return;
    referee->fault = fault;
    long place = object - referee->objects[0];
    line_append(referee->topic, " (for %c: %c%ld", 'A' + who, 'A' + (int)(place / INSTANCE_LIMIT),
                place % INSTANCE_LIMIT);
    EACH_MEMBER(i, members)
        line_append(referee->topic, " %s", world_attribute_name(object->class->members[i]->handle));
    line_append(referee->topic, ")");
}

/* A message is due to those who have wanted it ever since it could first have reached them. A removal is due to all who
 * know the instance. */
static void review(struct referee *referee, int who, struct message *message, bool is_new)
{
    struct receipt *receipt = &message->receipts[who];
    receipt->may_be_early |= referee->players[who].constraint != ON || referee->players[who].flushing;
    bool is_to_come = message->stamped && !receipt->may_be_early && message->time > referee->present;
    if (is_new || is_to_come || message->deletes)
        receipt->due = ~receipt->delivered;
    if (receipt->due)
        receipt->due &= referee_interest(referee, who, message);
}

static bool could_have_had(const struct player *player, const struct message *message, double before)
{
    if (player->constraint != ON)
        return player->constraint == OFF || !message->stamped;
    if (!message->stamped || player->flushing)
        return player->advancing || player->asynchronous;
    return player->advancing && message->time <= player->grant && message->time < before;
}

static bool holds(const struct player *player)
{
    return player->regulation == ON && !player->advancing;
}

/* Nothing more happens before `time`. */
static void move_on(struct referee *referee, double time)
{
    for (int who = 0; who < MOST_ACTORS; who++) {
        const struct player *player = &referee->players[who];
        demand(referee, !holds(player) || earliest_stamp(player) >= time, "the present passed a hold");
        demand(referee, !player->advancing || player->grant >= time, "a grant was not given");
        demand(referee, player->regulation != PENDING, "regulation was not enabled");
        demand(referee, player->constraint != PENDING || player->time >= time, "the constraint was not enabled");
        demand(referee, !player->start || player->start >= time, "a federate was not started");
        for (guint i = 0; i < referee->messages->len; i++) {
            const struct message *message = referee->messages->pdata[i];
            if (message->receipts[who].due && could_have_had(player, message, time) && !referee->fault) {
                referee->fault = "a message was not delivered";
                line_append(referee->topic, " (for %c: #%u)", 'A' + who, message->tag);
            }
            demand(referee, !message->receipts[who].owed_notice || !message->retracted, "a retraction was not told");
        }
    }
    referee_settle_scope(referee);
    referee_settle_relevance(referee);
    referee_settle_transportations(referee);
    for (guint i = 0; i < referee->instances->len; i++)
        referee_settle_ownership(referee, referee->instances->pdata[i]);
    referee_settle_points(referee);
    referee_settle_names(referee);
    referee->present = time;
}

/* Most lines cannot, so this saves much time. */
static bool may_change_scope(const struct line *line)
{
    static const char *const verbs[] = {"update", "send", "reflect", "receive", "grant",  "tar", "tara",
                                        "nmr",    "nmra", "bound",   "in",      "needed", NULL};
    return !g_strv_contains(verbs, line->verb) && !(line->answer && is_exception(line->answer));
}

static void take_line(struct referee *referee, const char *text, const char *end)
{
    int who = *text - 'A';
    char *rest;
    double present = strtod(text + 2, &rest);
    demand(referee, present >= referee->present, "the present went back");
    if (present > referee->present)
        move_on(referee, present);

    bool is_call = rest[1] == '>';
    rest += is_call ? 3 : 1;
    struct line line;
    line_parse(&line, rest, (size_t)(end - rest));
    guint old = referee->messages->len;
    (is_call ? referee_take_call : referee_take_callback)(referee, who, &line);
    bool stirs = may_change_scope(&line);
    if (stirs)
        referee_watch_scope(referee);
    for (guint i = 0; i < referee->messages->len; i++) {
        struct message *message = referee->messages->pdata[i];
        bool concerns_all =
            i >= old || (message->retracted && message->tag == line.tag) || (stirs && message->sent_at == present);
        for (int other = concerns_all ? 0 : who; other < (concerns_all ? MOST_ACTORS : who + 1); other++)
            review(referee, other, message, i >= old);
    }
}

static void check_ending(struct referee *referee, fw_status status)
{
    double first_hold = INFINITY;
    for (const struct player *player = referee->players; player < referee->players + MOST_ACTORS; player++) {
        if (holds(player))
            first_hold = MIN(first_hold, promise_of(player));
        demand(referee, !player->advancing || player->constraint == ON || player->grant >= IMPROVISED_END,
               "an unconstrained federate was left waiting");
    }
    demand(referee, status == FW_COMPLETED || (status == FW_DEADLOCK && first_hold < IMPROVISED_END),
           "the run ended early with nobody holding it");
    move_on(referee, status == FW_COMPLETED ? IMPROVISED_END : first_hold);
}

char *referee_judge(const char *transcript, fw_status status, unsigned features)
{
    g_autofree struct referee *referee = g_new0(struct referee, 1);
    g_autoptr(GPtrArray) messages = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) instances = g_ptr_array_new();
    g_autoptr(GPtrArray) boxes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) extents = g_array_new(false, false, sizeof(struct extent));
    g_autoptr(GArray) requests = g_array_new(false, false, sizeof(struct extent));
    world_choose(features);
    referee->features = features;
    referee->boxes = boxes;
    referee->extents = extents;
    referee->requests = requests;
    referee->messages = messages;
    referee->instances = instances;
    int number = 1;
    for (const char *text = transcript, *end; (end = strchr(text, '\n')); text = end + 1, number++) {
        take_line(referee, text, end);
        if (referee->fault)
            return g_strdup_printf("%s%s, at line %d: %.*s", referee->fault, referee->topic, number, (int)(end - text),
                                   text);
    }
    check_ending(referee, status);
    return referee->fault ? g_strdup_printf("%s%s, at the end", referee->fault, referee->topic) : NULL;
}
