/* Creating and destroying federations. */
#include "hla/books.h"
#include "hla/lifecycle/lifecycle.h"
#include "hla/lifecycle/modules.h"
#include "hla/routes.h"
#include "hla/saving/saving.h"

hla_status executions_find(fw_lp *lp, const char *name)
{
    TRY(check_connected(lp));
    const hla_federation *federation = federation_of(lp);
    if (!federation->exists)
        return REFUSE(lp, HLA_FEDERATION_EXECUTION_DOES_NOT_EXIST, "the federation '%s' has been destroyed",
                      federation->name);
    if (name && strcmp(name, federation->name) != 0)
        return REFUSE(lp, HLA_FEDERATION_EXECUTION_DOES_NOT_EXIST, "the federation is '%s', not '%s'", federation->name,
                      name);
    return HLA_OK;
}

/* ---- Destroying ---- */

void executions_act_destroy(hla_federation *federation, GVariant *details)
{
    (void)details;
    federation->exists = false;
}

void executions_act_witness(hla_federation *federation, GVariant *details)
{
    federation->witness = g_variant_get_uint32(details);
}

static void set_witness(fw_lp *lp, hla_federate witness)
{
    layer_exclusive(lp);
    everywhere_act(lp, ACT_WITNESS, g_variant_new_uint32(witness));
}

void executions_dismiss_witness(fw_lp *lp)
{
    set_witness(lp, 0);
}

uint64_t executions_stand_as_witness(fw_lp *lp, const void *details, GByteArray *answer)
{
    (void)details;
    if (federate_is_member(lp))
        g_byte_array_append(answer, (const guint8 *)&(hla_federate){federate_handle(lp->id)}, sizeof(hla_federate));
    return federate_is_member(lp);
}

/* All who resign may try to destroy, and each count is exclusive. So one member is made the witness that there are
 * any: until it resigns, nobody needs to count. It is picked as if at random, so that half of the others go first. */
static void find_witness(fw_lp *lp)
{
    struct survey members = everywhere_ask(lp, ASK_FOR_WITNESS, NULL, 0);
    hla_federate witness;
    size_t place = (members.sum * UINT64_C(0x9e3779b97f4a7c15) >> 32) % members.sum;
    memcpy(&witness, (const char *)members.answers + place * sizeof witness, sizeof witness);
    set_witness(lp, witness);
}

static bool has_members(fw_lp *lp)
{
    enum { LOOKS_FOR_A_COUNT = 256 }; /* at federates in a survey, which are worth it to spare one count */
    if (federate_is_member(lp) || federation_of(lp)->witness)
        return true;
    uint64_t joined = layer_count_members(lp, GROUP_OF_MEMBERS);
    if (joined > 1 + federation_size(federation_of(lp)) / LOOKS_FOR_A_COUNT)
        find_witness(lp);
    return joined;
}

hla_status hla_destroy_federation_execution(fw_lp *lp, const char *federation)
{
    WATCH(hla_destroy_federation_execution, federation);
    TRY(executions_find(lp, federation));
    if (has_members(lp))
        return REFUSE(lp, HLA_FEDERATES_CURRENTLY_JOINED, "federates are still joined");
    everywhere_act(lp, ACT_DESTROY, g_variant_new("()"));
    return HLA_OK;
}

/* ---- Creating ---- */

#define CREATION_FORMAT "(^ay@" MODULES_TYPE ")"

void executions_act_create(hla_federation *federation, GVariant *details)
{
    g_autofree char *name = NULL;
    g_autoptr(GVariant) modules = NULL;
    g_variant_get(details, CREATION_FORMAT, &name, &modules);
    federation->name = g_string_chunk_insert_const(federation->texts, name);
    modules_replace(federation, modules);
    federation_begin(federation);
}

/* Only before time goes back can a federate tell whether it is still to start. */
uint64_t executions_stop(fw_lp *lp, const void *details, GByteArray *answer)
{
    (void)details, (void)answer;
    struct federate *federate = federate_of(lp);
    if (federate->joined || !layer_timer_is_pending(lp, &federate->deadline))
        federate->deadline = (fw_timer){0};
    return 0;
}

/* The creator may be in the midst of using its heap, so what its books point to stays until another creates. */
static void forget_the_federation(fw_lp *lp, bool is_creator)
{
    struct federate *federate = federate_of(lp);
    struct heap heap = layer_heap(lp);
    g_autoptr(GByteArray) baggage = g_byte_array_new();
    baggage_pack(lp, baggage);
    if (is_creator) {
        table_clear(&federate->books, &heap);
        table_clear(&federate->recent, &heap);
    } else {
        loop_drop_stack(lp);
        *heap.exists = false;
    }
    *federate = (struct federate){0};
    baggage_unpack(lp, baggage->data, baggage->len);
}

uint64_t executions_start_anew(fw_lp *lp, const void *creator, GByteArray *answer)
{
    (void)answer;
    fw_time start = federate_of(lp)->deadline.at;
    bool was_joined = federate_of(lp)->joined; /* as only an observer can be */
    forget_the_federation(lp, lp->id == *(const fw_id *)creator);
    baggage_renew_events(lp);
    saving_start(lp);
    if (was_joined)
        lifecycle_send(lp, lp->id, LIFECYCLE_START, "");
    else if (start.integer)
        federate_of(lp)->deadline = layer_timer(lp, start, MOMENT_ORDINARY, EVENT_START);
    return 0;
}

static hla_status check_vacant(fw_lp *lp, const char *name)
{
    TRY(check_connected(lp));
    const hla_federation *federation = federation_of(lp);
    if (federation->exists && (!name || strcmp(name, federation->name) == 0))
        return REFUSE(lp, HLA_FEDERATION_EXECUTION_ALREADY_EXISTS, "the federation '%s' exists already",
                      federation->name);
    if (federation->exists)
        return REFUSE(lp, HLA_RTI_INTERNAL_ERROR, "a run holds one federation at a time, and '%s' exists",
                      federation->name);
    return layer_is_finishing(lp) ? REFUSE(lp, HLA_END_OF_RUN, "the run has ended") : HLA_OK;
}

static hla_status create(fw_lp *lp, const char *name, const fom_source *modules, size_t count, const fom_source *mim)
{
    TRY(check_vacant(lp, name));
    layer_exclusive(lp);
    g_autoptr(GVariant) packed = NULL;
    TRY(modules_check_new(lp, mim, modules, count, &packed));
    everywhere_act(lp, ACT_CREATE, g_variant_new(CREATION_FORMAT, name ? name : federation_of(lp)->name, packed));
    everywhere_ask(lp, ASK_TO_STOP, NULL, 0);
    layer_begin_epoch(lp);
    everywhere_ask(lp, ASK_TO_START_ANEW, &(fw_id){lp->id}, sizeof(fw_id));
    return HLA_OK;
}

hla_status hla_create_federation_execution(fw_lp *lp, const char *federation, const fom_source *modules, size_t count)
{
    WATCH(hla_create_federation_execution, federation, modules, count);
    return create(lp, federation, modules, count, NULL);
}

hla_status hla_create_federation_execution_with_mim(fw_lp *lp, const char *federation, const fom_source *modules,
                                                    size_t count, fom_source mim)
{
    WATCH(hla_create_federation_execution_with_mim, federation, modules, count, mim);
    TRY(check_connected(lp));
    if (g_strcmp0(mim.name, "HLAstandardMIM") == 0)
        return REFUSE(lp, HLA_DESIGNATOR_IS_HLA_STANDARD_MIM, "only the standard's own MIM may have that name");
    return create(lp, federation, modules, count, &mim);
}
