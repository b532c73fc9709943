/* The instance of HLAmanager.HLAfederation. One LP answers for it, whether or not its federate is joined. */
#include "hla/management/watch.h"
#include "hla/saving/saving.h"

static void put_members(fw_lp *lp, struct bulletin *update, unsigned unused)
{
    (void)unused;
    struct survey members = management_poll(lp, (struct poll_question){POLL_HANDLE});
    put_list(update);
    for (size_t i = 0; i < members.sum; i++)
        put_handle(next_item(update), ((const hla_federate *)members.answers)[i]);
}

enum { NAME, VERSION, MIM, TIME_TYPE };

static void put_words(fw_lp *lp, struct bulletin *update, unsigned which)
{
    const fom_source *mim = which == MIM ? documents_mim(lp) : NULL;
    const char *const words[] = {federation_of(lp)->name, RTI_VERSION, mim ? mim->name : "HLAstandardMIM",
                                 lp->time_type == FW_INT64 ? "HLAinteger64Time" : "HLAfloat64Time"};
    put_text(update, words[which]);
}

static void put_modules(fw_lp *lp, struct bulletin *update, unsigned unused)
{
    (void)unused;
    put_list(update);
    for (const fom_source *module; (module = documents_federation_module(lp, update->items));)
        put_text(next_item(update), module->name);
}

static void put_current_fdd(fw_lp *lp, struct bulletin *update, unsigned unused)
{
    (void)unused;
    put_fdd(lp, update);
}

static void put_save_name(fw_lp *lp, struct bulletin *update, unsigned is_next)
{
    put_text(update, is_next ? progress_of(lp)->next_label : progress_of(lp)->last_label);
}

static void put_save_time(fw_lp *lp, struct bulletin *update, unsigned is_next)
{
    const struct progress *progress = progress_of(lp);
    if (is_next)
        put_time(update, progress->next_label && progress->next_is_timed ? &progress->next_time : NULL);
    else
        put_time(update, progress->last_is_timed ? &progress->last_time : NULL);
}

static void put_switch(fw_lp *lp, struct bulletin *update, unsigned which)
{
    put_integer(update, federation_of(lp)->facts.switches >> which & 1);
}

static const struct attribute {
    const char *name;
    void (*put)(fw_lp *lp, struct bulletin *update, unsigned detail);
    unsigned detail;
    enum aspect aspect;
} attributes[] = {
    {"HLAfederationName", put_words, NAME},
    {"HLAfederatesInFederation", put_members, .aspect = ASPECT_MEMBERS},
    {"HLARTIversion", put_words, VERSION},
    {"HLAMIMdesignator", put_words, MIM},
    {"HLAFOMmoduleDesignatorList", put_modules, .aspect = ASPECT_MODULES},
    {"HLAcurrentFDD", put_current_fdd, .aspect = ASPECT_MODULES},
    {"HLAtimeImplementationName", put_words, TIME_TYPE},
    {"HLAlastSaveName", put_save_name, false, ASPECT_SAVES},
    {"HLAlastSaveTime", put_save_time, false, ASPECT_SAVES},
    {"HLAnextSaveName", put_save_name, true, ASPECT_SAVES},
    {"HLAnextSaveTime", put_save_time, true, ASPECT_SAVES},
    {"HLAautoProvide", put_switch, SWITCH_AUTO_PROVIDE, ASPECT_SWITCHES},
    {"HLAadvisoriesUseKnownClass", put_switch, SWITCH_USE_KNOWN_CLASS},
    {"HLAdelaySubscriptionEvaluation", put_switch, SWITCH_DELAY_EVALUATION},
    {"HLAnonRegulatedGrant", put_switch, SWITCH_NON_REGULATED_GRANT},
    {"HLAallowRelaxedDDM", put_switch, SWITCH_RELAXED_DDM},
    {NULL},
};

const char *federation_object_attribute(unsigned row)
{
    return attributes[row].name;
}

uint64_t federation_object_attributes_of(enum aspect aspect)
{
    uint64_t bits = 0;
    for (unsigned row = 0; attributes[row].name; row++)
        bits |= (uint64_t)(attributes[row].aspect == aspect) << row;
    return bits;
}

void federation_object_update(fw_lp *lp, uint64_t wanted)
{
    struct bulletin *update = bulletin_begin(lp, management_class(lp, FOM_OBJECT, FEDERATION_PATH));
    for (wanted &= management_of(lp)->wished.federation; wanted; wanted &= wanted - 1) {
        const struct attribute *attribute = &attributes[__builtin_ctzll(wanted)];
        attribute->put(lp, value_of(update, attribute->name), attribute->detail);
    }
    bulletin_send(lp, update, FEDERATION_INSTANCE);
}
