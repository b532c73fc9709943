#include "hla/lifecycle/everywhere.h"

#include "hla/lifecycle/lifecycle.h"
#include "hla/lifecycle/modules.h"
#include "hla/management/management.h"
#include "hla/outside/outside.h"
#include "hla/saving/manifest.h"

static actor *const actors[] = {
    [ACT_CREATE] = executions_act_create,   [ACT_DESTROY] = executions_act_destroy,
    [ACT_WITNESS] = executions_act_witness, [ACT_EXTEND] = modules_act_extend,
    [ACT_PROGRESS] = progress_act,          [ACT_MANAGE] = management_act,
    [ACT_NAME] = outside_act_name,
};

static respondent *const respondents[] = {
    [ASK_MEMBER] = reports_describe_member,
    [ASK_FOR_WITNESS] = executions_stand_as_witness,
    [ASK_TO_FOLLOW_FOM] = modules_follow,
    [ASK_TO_STOP] = executions_stop,
    [ASK_TO_START_ANEW] = executions_start_anew,
    [ASK_WHO_CANNOT_SAVE] = save_find_obstacle,
    [ASK_TO_SAVE] = save_instruct,
    [ASK_TO_SIGN] = roll_sign,
    [ASK_WHO_CANNOT_RESTORE] = restore_find_obstacle,
    [ASK_TO_RESTORE] = restore_instruct,
    [ASK_TO_SETTLE] = restore_settle,
    [ASK_WHO_IS_SILENT] = keeper_find_silent,
    [ASK_TO_CONCLUDE] = member_conclude,
    [ASK_STATUS] = statuses_describe,
    [ASK_FOR_MANAGEMENT] = management_respond,
};

#define ACT_TYPE "(uv)"

void everywhere_act(fw_lp *lp, enum act act, GVariant *details)
{
    g_autoptr(GVariant) packed = g_variant_ref_sink(g_variant_new(ACT_TYPE, act, details));
    layer_act(lp, g_variant_get_data(packed), g_variant_get_size(packed));
}

static void take_act(void *set, const void *bytes, size_t size)
{
    g_autoptr(GBytes) copy = g_bytes_new(bytes, size);
    g_autoptr(GVariant) packed = g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(ACT_TYPE), copy, false));
    g_autoptr(GVariant) details = NULL;
    uint32_t act;
    g_variant_get(packed, ACT_TYPE, &act, &details);
    actors[act](((struct federate_set *)set)->federation, details);
}

struct packed_question {
    uint64_t question;
    char details[];
};

struct survey everywhere_ask(fw_lp *lp, enum question question, const void *details, size_t size)
{
    layer_exclusive(lp);
    struct packed_question *packed = g_malloc(sizeof *packed + size);
    packed->question = question;
    if (size)
        memcpy(packed->details, details, size);
    struct survey survey = layer_survey(lp, packed, sizeof *packed + size);
    g_free(packed);
    return survey;
}

static uint64_t take_question(fw_lp *lp, const void *question, size_t size, GByteArray *answer)
{
    (void)size;
    const struct packed_question *packed = question;
    return respondents[packed->question](lp, packed->details, answer);
}

void everywhere_adopt(struct layer *layer)
{
    layer->act = take_act;
    layer->survey = take_question;
}
