#include "tests/hla/lifecycle/saving_words.h"

#include "tests/support/scratch.h"

static void initiate_save(fw_lp *lp, const char *label, const fw_time *time)
{
    words_tell(lp, "save %s%s%s", label, time ? " @" : "", time ? fw_time_to_text(lp->time_type, *time).text : "");
}

static void saved(fw_lp *lp)
{
    words_tell(lp, "saved");
}

static void not_saved(fw_lp *lp, hla_save_failure reason)
{
    static const char *const reasons[] = {"unable", "reported", "resigned", "detected", "untimely", "aborted"};
    words_tell(lp, "unsaved %s", *hla_error_message(lp) ? reasons[reason] : "without a cause");
}

static void save_statuses(fw_lp *lp, const hla_federate_save_status *statuses, size_t count)
{
    static const char *const words[] = {"none", "told", "saving", "waiting"};
    char text[LINE_BYTES] = "";
    for (size_t i = 0; i < count; i++)
        line_append(text, " %c=%s", world_letter(statuses[i].federate), words[statuses[i].status]);
    words_tell(lp, "saving%s", text);
}

static void granted(fw_lp *lp, const char *label)
{
    words_tell(lp, "granted %s", label);
}

static void refused(fw_lp *lp, const char *label)
{
    words_tell(lp, "refused %s", *hla_error_message(lp) ? label : "without a cause");
}

static void begun(fw_lp *lp)
{
    words_tell(lp, "begun");
}

static void initiate_restore(fw_lp *lp, const char *label, const char *name, hla_federate handle)
{
    char own[LINE_BYTES] = "";
    line_append(own, "actor[%u]", lp->id);
    words_tell(lp, "restore %s", handle == lp->id + 1 && g_str_has_prefix(own, name) ? label : "of another");
}

static void restored(fw_lp *lp)
{
    words_tell(lp, "restored");
}

static void not_restored(fw_lp *lp, hla_restore_failure reason)
{
    static const char *const reasons[] = {"unable", "reported", "resigned", "detected", "aborted"};
    words_tell(lp, "unrestored %s", reasons[reason]);
}

static void restore_statuses(fw_lp *lp, const hla_federate_restore_status *statuses, size_t count)
{
    static const char *const words[] = {"none", "pending", "early", "prepared", "restoring", "waiting"};
    char text[LINE_BYTES] = "";
    for (size_t i = 0; i < count; i++)
        line_append(text, " %c=%s", world_letter(statuses[i].pre_restore),
                    statuses[i].post_restore == statuses[i].pre_restore ? words[statuses[i].status] : "moved");
    words_tell(lp, "restoring%s", text);
}

void saving_words_listen(hla_federate_type *type)
{
    scratch_write("scratch", "", 0);
    words_adapt(type);
    type->federation_saved = saved;
    type->federation_not_saved = not_saved;
    type->federation_save_status_response = save_statuses;
    type->request_federation_restore_succeeded = granted;
    type->request_federation_restore_failed = refused;
    type->federation_restore_begun = begun;
    type->federation_restored = restored;
    type->federation_not_restored = not_restored;
    type->federation_restore_status_response = restore_statuses;
}

void saving_words_answer(hla_federate_type *type)
{
    saving_words_listen(type);
    type->initiate_federate_save = initiate_save;
    type->initiate_federate_restore = initiate_restore;
}

static hla_status save(fw_lp *lp, const struct line *command, char *answer G_GNUC_UNUSED)
{
    double real = command->time ? g_ascii_strtod(command->time, NULL) : 0;
    fw_time time = lp->time_type == FW_INT64 ? fw_integer((int64_t)real) : fw_real(real);
    return hla_request_federation_save(lp, command->subject, command->time ? &time : NULL);
}

static hla_status restore(fw_lp *lp, const struct line *command, char *answer G_GNUC_UNUSED)
{
    return hla_request_federation_restore(lp, command->subject);
}

static hla_status put(fw_lp *lp, const struct line *command, char *answer G_GNUC_UNUSED)
{
    return hla_put_saved_state(lp, command->subject, strlen(command->subject));
}

static hla_status get(fw_lp *lp, const struct line *command G_GNUC_UNUSED, char *answer)
{
    hla_bytes state = {0};
    hla_status status = hla_get_saved_state(lp, &state);
    line_append(answer, "%.*s", state.size ? (int)state.size : 7, state.size ? (const char *)state.data : "nothing");
    return status;
}

static const struct {
    const char *verb, *subject;
    hla_status (*plain)(fw_lp *lp);
    hla_status (*general)(fw_lp *lp, const struct line *command, char *answer);
} commands[] = {
    {"save", .general = save},
    {"begin", .plain = hla_federate_save_begun},
    {"put", .general = put},
    {"complete", .plain = hla_federate_save_complete},
    {"incomplete", .plain = hla_federate_save_not_complete},
    {"abort", "save", hla_abort_federation_save},
    {"status", "save", hla_query_federation_save_status},
    {"restore", .general = restore},
    {"get", .general = get},
    {"recovered", .plain = hla_federate_restore_complete},
    {"unrecovered", .plain = hla_federate_restore_not_complete},
    {"abort", "restore", hla_abort_federation_restore},
    {"status", "restore", hla_query_federation_restore_status},
};

hla_status saving_words_command(fw_lp *lp, const struct line *command, char *answer)
{
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (!is(command->verb, commands[i].verb) || (commands[i].subject && !is(command->subject, commands[i].subject)))
            continue;
        *answer = '\0';
        return words_answer(commands[i].plain ? commands[i].plain(lp) : commands[i].general(lp, command, answer),
                            answer);
    }
    return words_command(lp, command, answer);
}
