#include "tests/hla/improviser_words.h"

static void declare(fw_lp *lp, const char *verb)
{
    if (features_of(lp) && is(verb, "subscribe")) {
        improvise_subscription(lp);
        return;
    }
    char text[LINE_BYTES] = "";
    const char *class = chance(lp, 60) ? object_class(lp) : interaction_class(lp);
    line_append(text, "%s %s", verb, class);
    if (world_class(class)->kind == FOM_OBJECT) {
        add_members(lp, text, class, is(verb, "publish") ? 95 : *verb == 'u' ? 25 : 60);
        if (is(verb, "unpublish") && chance(lp, 20))
            line_append(text, " privilege");
    }
    perform(lp, text);
}

static void register_instance(fw_lp *lp)
{
    char text[LINE_BYTES] = "";
    const char *class = object_class(lp);
    line_append(text, "register %s", class);
    if (features_of(lp) & WITH_DIMENSIONS && chance(lp, 75))
        add_pairs(lp, text, class);
    if (notes_of(lp)[CALLS] && chance(lp, 30))
        line_append(text, " $%s", PICK(lp, "K", "L", "M"));
    notes_of(lp)[REGISTERED] += perform(lp, text);
}

static void regulate(fw_lp *lp, const char *verb)
{
    char text[LINE_BYTES] = "";
    line_append(text, "%s", verb);
    add_time(lp, text, "", (fw_time){0}, -chance(lp, 5), chance(lp, 30) ? 0 : 4);
    perform(lp, text);
}

static void enter(fw_lp *lp)
{
    if (features_of(lp))
        improvise_entry(lp);
    for (int i = 0; i < 12; i++)
        declare(lp, i < 8 ? "publish" : "subscribe");
    register_instance(lp);
    if (chance(lp, 75))
        regulate(lp, "regulate");
    if (chance(lp, 70))
        perform(lp, "constrain");
    if (chance(lp, 30))
        perform(lp, "async on");
}

static void switch_mode(fw_lp *lp)
{
    if (chance(lp, 35)) {
        regulate(lp, PICK(lp, "regulate", "regulate", "lookahead"));
    } else if (chance(lp, 90)) {
        perform(lp, PICK(lp, "unregulate", "constrain", "constrain", "constrain", "unconstrain", "unconstrain",
                         "async on", "async off", "time", "lookahead", "join"));
    } else if (perform(lp, PICK(lp, "resign divest", "resign delete", "resign cancel", "resign delete-divest",
                                "resign cancel-delete-divest", "resign nothing")) &&
               chance(lp, 85)) {
        perform(lp, "join");
        enter(lp);
    } else {
        char text[LINE_BYTES] = "later";
        add_time(lp, text, "", lp->now, 0, 5);
        perform(lp, text);
    }
}

static void send_something(fw_lp *lp, const char *verb)
{
    char text[LINE_BYTES] = "";
    line_append(text, "%s", verb);
    if (is(verb, "retract")) {
        line_append(text, " #%u", (unsigned)MAX((int64_t)notes_of(lp)[LAST_TAG] - chance(lp, 10), 1));
    } else if (is(verb, "send") || (is(verb, "order") && chance(lp, 50))) {
        const char *class = interaction_class(lp);
        line_append(text, " %s", class);
        if (is(verb, "send"))
            add_members(lp, text, class, 70);
    } else {
        const char *class = add_instance(lp, text);
        if (!is(verb, "delete"))
            add_members(lp, text, class, 60);
    }
    if (is(verb, "order"))
        line_append(text, " %s", PICK(lp, "RO", "TSO", "TSO"));
    else if (!is(verb, "retract"))
        add_stamp(lp, text);
    perform(lp, text);
}

/* Mostly with those attributes that the verb makes sense for. */
static void trade(fw_lp *lp)
{
    static const char *const names[] = {"privilege", "a", "b", "c", "d", "w1", "w70"};
    bool as_owner = chance(lp, 40);
    char text[LINE_BYTES] = "";
    line_append(text, "%s",
                as_owner ? PICK(lp, "divest", "negotiate", "negotiate", "unnegotiate", "confirm", "yield", "deny")
                         : PICK(lp, "acquire", "acquire", "acquire", "try", "cancel", "query"));
    add_instance(lp, text);
    hla_instance instance = world_instance(strchr(text, ' ') + 1);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        bool is_owned;
        hla_status status = hla_is_attribute_owned_by_federate(lp, instance, world_member(names[i])->handle, &is_owned);
        if (chance(lp, status == HLA_OK && is_owned == as_owner ? 60 : 2))
            line_append(text, " %s", names[i]);
    }
    perform(lp, text);
    if (g_str_has_prefix(text, "acquire") && chance(lp, 15)) {
        char again[LINE_BYTES] = "";
        line_append(again, "cancel%s", strchr(text, ' '));
        perform(lp, again);
    }
}

/* Notes a callback's instance, and may answer it with a call about the same attributes or label. */
static void react(fw_lp *lp, const char *callback)
{
    struct line line;
    line_parse(&line, callback, strlen(callback));
    if (line.subject && g_ascii_isupper(line.subject[0]) && g_ascii_isdigit(line.subject[1]))
        notes_of(lp)[LAST_HEARD_OF] = world_instance(line.subject);
    if (features_of(lp) && notes_of(lp)[CALLS] < MOST_CALLS)
        improvise_reaction(lp, &line);
    static const char *const answers[][5] = {{"wanted", "yield", "deny", "divest", "negotiate"},
                                             {"offered", "acquire", "acquire", "try", "try"},
                                             {"confirmable", "confirm", "confirm", "confirm", "unnegotiate"},
                                             {"acquired", "negotiate", "negotiate", "query", "query"},
                                             {"announced", "achieve", "achieve", "achieve", "fail"}};
    const char *verb = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(answers); i++)
        if (is(line.verb, answers[i][0]))
            verb = pick(lp, answers[i] + 1, G_N_ELEMENTS(*answers) - 1);
    if (!verb || !temper_of(lp)->trades || notes_of(lp)[CALLS] >= MOST_CALLS || chance(lp, 30))
        return;
    char text[LINE_BYTES] = "";
    line_append(text, "%s%s", verb, strchr(callback, ' '));
    notes_of(lp)[CALLS]++;
    perform(lp, text);
}

static void synchronize(fw_lp *lp)
{
    char text[LINE_BYTES] = "";
    line_append(text, "%s %s", PICK(lp, "point", "achieve", "achieve", "fail"), PICK(lp, "x", "y", "z"));
    if (*text == 'p' && chance(lp, 50))
        line_append(text, " %s", PICK(lp, "A", "AB", "BAB", "BC", "ACD"));
    perform(lp, text);
}

static void manage_objects(fw_lp *lp)
{
    char text[LINE_BYTES] = "";
    const char *verb = PICK(lp, "reserve", "reserve", "release", "forget", "request");
    line_append(text, "%s", verb);
    if (is(verb, "forget")) {
        add_instance(lp, text);
    } else if (!is(verb, "request")) {
        line_append(text, " %s", PICK(lp, "$K", "$L", "$M", "many $K,L", "many $M,K"));
    } else if (chance(lp, 70)) {
        add_members(lp, text, add_instance(lp, text), 50);
    } else {
        const char *class = object_class(lp);
        line_append(text, " %s", class);
        add_members(lp, text, class, 50);
    }
    perform(lp, text);
}

static void make_call(fw_lp *lp)
{
    notes_of(lp)[CALLS]++;
    if (features_of(lp) & WITH_DIMENSIONS && chance(lp, 30))
        improvise_with_regions(lp);
    else if (features_of(lp) && chance(lp, 20))
        improvise_extra(lp);
    else if (chance(lp, temper_of(lp)->switches))
        switch_mode(lp);
    else if (chance(lp, 10))
        manage_objects(lp);
    else if (chance(lp, 4))
        perform(lp, PICK(lp, "galt", "lits"));
    else if (chance(lp, 6))
        synchronize(lp);
    else if (chance(lp, temper_of(lp)->trades))
        trade(lp);
    else if (chance(lp, 15))
        declare(lp,
                PICK(lp, "publish", "subscribe", "subscribe", "subscribe", "unsubscribe", "unsubscribe", "unpublish"));
    else if (chance(lp, 12))
        register_instance(lp);
    else
        send_something(lp, PICK(lp, "update", "update", "update", "update", "send", "send", "send", "send", "delete",
                                "retract", "retract", "order"));
}

static void advance(fw_lp *lp)
{
    char text[LINE_BYTES] = "";
    fw_time time = {0};
    hla_query_logical_time(lp, &time);
    line_append(text, "%s", chance(lp, 10) ? "fqr" : PICK(lp, "tar", "tara", "nmr", "nmra"));
    add_time(lp, text, "", time, -chance(lp, 5), *text == 'n' ? 12 : 3);
    perform(lp, text);
}

static void direct(fw_lp *lp, const char *callback)
{
    if (strcmp(callback, "finish") == 0)
        return;
    fw_print(lp, "%c %s %s\n", world_letter(lp->id + 1), fw_time_to_text(lp->time_type, lp->now).text, callback);
    if (strcmp(callback, "start") == 0)
        enter(lp);
    react(lp, callback);
    bool granted = g_str_has_prefix(callback, "grant");
    while (notes_of(lp)[CALLS] < MOST_CALLS && chance(lp, granted ? 70 : 40))
        make_call(lp);
    if (chance(lp, temper_of(lp)->idles))
        return;
    advance(lp);
    if (granted) /* in case that was refused */
        advance(lp);
}

struct trial improvised_trial(uint32_t seed, struct company *company)
{
    static const struct temper tempers[] = {{2, 0},     {10, 0},     {40, 0},     {10, 3},    {25, 10},
                                            {2, 0, 50}, {10, 0, 30}, {30, 0, 40}, {10, 3, 60}};
    enum { ADVISED = WITH_ADVISORIES | WITH_SWITCHES_ON };
    static const unsigned features[] = {0,
                                        ADVISED,
                                        WITH_DIMENSIONS,
                                        ADVISED | WITH_DIMENSIONS,
                                        WITH_2025 | WITH_FLUSH_GRANTS,
                                        WITH_ADVISORIES | WITH_DIMENSIONS,
                                        0,
                                        ADVISED | WITH_DIMENSIONS | WITH_2025,
                                        0,
                                        WITH_DIMENSIONS | WITH_SWITCHES_ON | WITH_FLUSH_GRANTS,
                                        WITH_ADVISORIES | WITH_2025,
                                        ADVISED | WITH_DIMENSIONS,
                                        ADVISED | WITH_DIMENSIONS | WITH_AUTO_PROVIDE};
    *company = (struct company){.actors = 2 + (int)(seed % (MOST_ACTORS - 1)),
                                .time_type = seed % 2 ? FW_INT64 : FW_FLOAT64,
                                .direct = direct,
                                .auto_provides = seed % 11 == 0,
                                .features = features[seed % G_N_ELEMENTS(features)],
                                .context = &tempers[seed % G_N_ELEMENTS(tempers)]};
    struct trial trial = actor_trial(company, G_STRINGIFY(IMPROVISED_END));
    trial.settings.seed = seed;
    return trial;
}
