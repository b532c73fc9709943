#include "tests/hla/script.h"

#include "tests/hla/commands.h"

#include <glib.h>

enum { PARALLEL_RUNS = 6 };

static const char *next_line(const char *text)
{
    text += strcspn(text, "\n");
    return text + (*text == '\n');
}

static void run_commands(fw_lp *lp, const struct play *play, const char *text)
{
    while (*text && *text != '\n') {
        size_t length = strcspn(++text, ";\n");
        struct line command;
        char answer[LINE_BYTES];
        line_parse(&command, text, length);
        hla_status status = (play->command ? play->command : command_run)(lp, &command, answer);
        if (command.answer ? !is(answer, command.answer) : status != HLA_OK)
            fw_fail(lp, "'%.*s' answered %s", (int)length - 1, text + 1, answer);
        text += length;
    }
}

static void direct(fw_lp *lp, const char *callback)
{
    const struct play *play = ((const struct company *)lp->parameters)->context;
    uint64_t *used = ((struct actor *)lp->state)->notes, bit = 1;
    char letter = world_letter(lp->id + 1);
    if (play->transcript && !is(callback, "start") && !is(callback, "finish"))
        fw_print(lp, "%c%s\n", letter, callback);
    for (const char *rule = play->script; *rule; rule = next_line(rule), bit <<= 1) {
        const char *cue = rule + 2;
        size_t length = strcspn(cue, "*:");
        if (*rule != letter || (*used & bit && cue[length] != '*'))
            continue;
        if (strncmp(callback, cue, length) == 0 && (callback[length] == ' ' || !callback[length])) {
            *used |= bit;
            run_commands(lp, play, strchr(cue, ':'));
            break;
        }
    }
    bit = 1;
    for (const char *rule = play->script; is(callback, "finish") && *rule; rule = next_line(rule), bit <<= 1)
        if (*rule == letter && !(*used & bit))
            fw_fail(lp, "the cue '%.*s' never came", (int)strcspn(rule, ":"), rule);
}

static char *transcript_of(const char *output, int actors)
{
    GString *transcript = g_string_new(NULL);
    for (int letter = 'A'; letter < 'A' + actors; letter++) {
        size_t before = transcript->len;
        for (const char *line = output; *line; line = next_line(line))
            if (*line == letter)
                g_string_append_printf(transcript, "%.*s%s %.*s", transcript->len == before, line,
                                       transcript->len == before ? ":" : ";", (int)strcspn(line + 1, "\n"), line + 1);
        if (transcript->len > before)
            g_string_append_c(transcript, '\n');
    }
    return g_string_free(transcript, false);
}

static void compare_with_checked(struct trial trial, const struct outcome *expected, const char *file, int line)
{
    trial.settings.check = true;
    struct outcome checked = trial_run(trial);
    suite_compare(checked.report->reason ?: "", expected->report->reason ?: "", true, file, line);
    suite_compare(outcome_difference(expected, &checked) ?: "the same", "the same", true, file, line);
    outcome_free(&checked);
}

fw_figures script_play(struct play play, const char *file, int line)
{
    struct company company = {.direct = direct,
                              .context = &play,
                              .adapt = play.adapt,
                              .auto_provides = play.auto_provides,
                              .features = play.features};
    for (const char *rule = play.script; *rule; rule = next_line(rule))
        company.actors = MAX(company.actors, *rule - 'A' + 1);
    suite_set_context("in the script at %s:%d\n", file, line);
    fw_figures total = {0};
    for (company.time_type = FW_FLOAT64; company.time_type <= FW_INT64; company.time_type++) {
        if (play.time_types == (company.time_type == FW_INT64 ? ONLY_FLOAT64 : ONLY_INT64))
            continue;
        struct trial trial = actor_trial(&company, play.end ? play.end : "1000");
        trial.seed = (uint32_t)line;
        struct outcome outcome = trial_run_everywhere(trial, play.only_sequential ? 0 : PARALLEL_RUNS, &total);
        g_autofree char *transcript = transcript_of(outcome.output, company.actors);
        const char *reason = outcome.report->reason;
        suite_compare(reason ? reason : "completed", play.reason ? play.reason : "completed", !play.reason, file, line);
        suite_compare(transcript, play.transcript ? play.transcript : "", true, file, line);
        CU_assertImplementation(outcome.report->status == play.status, (unsigned)line, "the status", file, "", false);
        if (!play.only_sequential)
            compare_with_checked(trial, &outcome, file, line);
        outcome_free(&outcome);
    }
    return total;
}

void script_run_directly(void (*director)(fw_lp *lp, const char *callback))
{
    struct company company = {2, FW_FLOAT64, director};
    struct outcome outcome = trial_run(actor_trial(&company, "1"));
    CU_ASSERT_EQUAL(outcome.report->status, FW_COMPLETED);
    outcome_free(&outcome);
}
