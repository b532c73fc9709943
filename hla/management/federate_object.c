/* A federate's instance of HLAmanager.HLAfederate. */
#include "hla/clock.h"
#include "hla/delivery.h"
#include "hla/management/counts.h"
#include "hla/management/watch.h"
#include "hla/saving/saving.h"
#include "hla/switches.h"

#include <fedwarp/fom_types.h>

/* ---- The state that the conditional attributes show: the switches, and above them these bits ---- */

enum { CONSTRAINED = SWITCHES, REGULATING, ASYNCHRONOUS, ADVANCING, HAS_FILE, PHASE, DIRECTIVE = PHASE + 2 };
#define BIT(place) (UINT64_C(1) << (place))

static uint64_t state_of(const fw_lp *lp)
{
    const struct federate *federate = federate_of(lp);
    uint64_t state = switches_on(lp) | (books_read(lp, ROW_WATCH, WATCH_STATE, 0, 0) & BIT(HAS_FILE));
    set_bits(&state, BIT(CONSTRAINED), federate->constraint == MODE_ON);
    set_bits(&state, BIT(REGULATING), federate->regulation == MODE_ON);
    set_bits(&state, BIT(ASYNCHRONOUS), federate->asynchronous);
    set_bits(&state, BIT(ADVANCING), federate->request);
    if (switch_is_on(lp, SWITCH_SERVICE_REPORTING) && switch_is_on(lp, SWITCH_REPORTS_TO_FILE))
        state |= BIT(HAS_FILE);
    if (phase_of(lp) != PHASE_IDLE && phase_of(lp) != PHASE_OVER)
        state |= BIT(phase_of(lp) < PHASE_PREPARED ? PHASE : PHASE + 1);
    return state | (uint64_t)membership_directive(lp) << DIRECTIVE;
}

/* ---- The values ---- */

static void put_flag(fw_lp *lp, struct bulletin *update, unsigned place)
{
    put_integer(update, (state_of(lp) & BIT(place)) != 0);
}

/* The enumerators are in the order of the state's numbers, and their values differ between the editions. */
static void put_enumerator(fw_lp *lp, struct bulletin *update, unsigned place)
{
    const fom_type *type = update->member ? fom_find_type(federation_of(lp)->fom, update->member->datatype) : NULL;
    uint64_t index = state_of(lp) >> place & (place == PHASE ? 3 : 7);
    put_integer(update, type && index < type->enumerator_count ? type->enumerators[index].value : (int64_t)index);
}

enum { NAME, TYPE, HOST, VERSION, FILE_NAME };

static void put_words(fw_lp *lp, struct bulletin *update, unsigned which)
{
    put_text(update, which == NAME                  ? federation_name_of(lp)
                     : which == TYPE                ? membership_type(lp)
                     : which == HOST                ? "fedwarp"
                     : which == VERSION             ? RTI_VERSION
                     : state_of(lp) & BIT(HAS_FILE) ? "output"
                                                    : "");
}

static void put_own_handle(fw_lp *lp, struct bulletin *update, unsigned unused)
{
    (void)unused;
    put_handle(update, federate_handle(lp->id));
}

static void put_modules(fw_lp *lp, struct bulletin *update, unsigned unused)
{
    (void)unused;
    put_list(update);
    for (const fom_source *module; (module = documents_federate_module(lp, update->items));)
        put_text(next_item(update), module->name);
}

enum { LOGICAL_TIME, LOOKAHEAD, GALT, LITS };

static void put_clock(fw_lp *lp, struct bulletin *update, unsigned which)
{
    const struct federate *federate = federate_of(lp);
    const fw_time times[] = {federate->time, federate->lookahead, earliest_open_time(lp),
                             delivery_first_timestamp(federate, earliest_open_time(lp))};
    put_time(update, which != LOOKAHEAD || federate->regulation == MODE_ON ? &times[which] : NULL);
}

static void put_queue_length(fw_lp *lp, struct bulletin *update, unsigned order)
{
    put_integer(update, (int64_t)delivery_count_in(federate_of(lp), order));
}

static void put_total(fw_lp *lp, struct bulletin *update, unsigned tally)
{
    put_integer(update, (int64_t)counts_total(lp, tally));
}

/* Adds the time since the last call to the state that the attributes last showed. */
static void settle_time_spent(fw_lp *lp)
{
    uint64_t *state = books_edit(lp, ROW_WATCH, WATCH_STATE, 0)->words;
    fw_time elapsed = time_subtract(lp, lp->now, fw_integer((int64_t)state[1]));
    bool was_advancing = state[0] & BIT(ADVANCING);
    state[1] = (uint64_t)lp->now.integer;
    uint64_t *spent = &books_edit(lp, ROW_WATCH, WATCH_SPENT, 0)->words[was_advancing];
    *spent = (uint64_t)time_add(lp, fw_integer((int64_t)*spent), elapsed).integer;
}

static void put_time_spent(fw_lp *lp, struct bulletin *update, unsigned advancing)
{
    settle_time_spent(lp);
    uint64_t *spent = &books_edit(lp, ROW_WATCH, WATCH_SPENT, 0)->words[advancing];
    double seconds = lp->time_type == FW_INT64 ? (double)*spent : fw_integer((int64_t)*spent).real;
    put_integer(update, llround(MIN(1000 * seconds, INT32_MAX)));
    *spent = 0;
}

/* ---- The table ---- */

#define PERIODIC UINT64_MAX
#define FLAG(place) put_flag, place, BIT(place)
#define TOTAL(tally) put_total, tally, PERIODIC

static const struct attribute {
    const char *name;
    void (*put)(fw_lp *lp, struct bulletin *update, unsigned detail);
    unsigned detail;
    uint64_t follows; /* bits of the state, or PERIODIC */
} attributes[] = {
    {"HLAfederateHandle", put_own_handle},
    {"HLAfederateName", put_words, NAME},
    {"HLAfederateType", put_words, TYPE},
    {"HLAfederateHost", put_words, HOST},
    {"HLARTIversion", put_words, VERSION},
    {"HLAFOMmoduleDesignatorList", put_modules},
    {"HLAtimeConstrained", FLAG(CONSTRAINED)},
    {"HLAtimeRegulating", FLAG(REGULATING)},
    {"HLAasynchronousDelivery", FLAG(ASYNCHRONOUS)},
    {"HLAfederateState", put_enumerator, PHASE, 3 * BIT(PHASE)},
    {"HLAtimeManagerState", FLAG(ADVANCING)},
    {"HLAlogicalTime", put_clock, LOGICAL_TIME, PERIODIC},
    {"HLAlookahead", put_clock, LOOKAHEAD, PERIODIC},
    {"HLAGALT", put_clock, GALT, PERIODIC},
    {"HLALITS", put_clock, LITS, PERIODIC},
    {"HLAROlength", put_queue_length, HLA_RECEIVE, PERIODIC},
    {"HLATSOlength", put_queue_length, HLA_TIMESTAMP, PERIODIC},
    {"HLAreflectionsReceived", TOTAL(REFLECTIONS)},
    {"HLAupdatesSent", TOTAL(UPDATES)},
    {"HLAinteractionsReceived", TOTAL(INTERACTIONS_RECEIVED)},
    {"HLAinteractionsSent", TOTAL(INTERACTIONS_SENT)},
    {"HLAdirectedInteractionsReceived", TOTAL(DIRECTED_RECEIVED)},
    {"HLAdirectedInteractionsSent", TOTAL(DIRECTED_SENT)},
    {"HLAobjectInstancesThatCanBeDeleted", TOTAL(DELETABLE)},
    {"HLAobjectInstancesUpdated", TOTAL(INSTANCES_UPDATED)},
    {"HLAobjectInstancesReflected", TOTAL(INSTANCES_REFLECTED)},
    {"HLAobjectInstancesDeleted", TOTAL(DELETIONS)},
    {"HLAobjectInstancesRemoved", TOTAL(REMOVALS)},
    {"HLAobjectInstancesRegistered", TOTAL(REGISTRATIONS)},
    {"HLAobjectInstancesDiscovered", TOTAL(DISCOVERIES)},
    {"HLAtimeGrantedTime", put_time_spent, false, PERIODIC},
    {"HLAtimeAdvancingTime", put_time_spent, true, PERIODIC},
    {"HLAobjectClassRelevanceAdvisory", FLAG(SWITCH_CLASS_RELEVANCE)},
    {"HLAattributeRelevanceAdvisory", FLAG(SWITCH_ATTRIBUTE_RELEVANCE)},
    {"HLAattributeScopeAdvisory", FLAG(SWITCH_SCOPE)},
    {"HLAinteractionRelevanceAdvisory", FLAG(SWITCH_INTERACTION_RELEVANCE)},
    {"HLAconveyRegionDesignatorSets", FLAG(SWITCH_CONVEY_REGIONS)},
    {"HLAconveyProducingFederate", FLAG(SWITCH_CONVEY_PRODUCER)},
    {"HLAautomaticResignAction", put_enumerator, DIRECTIVE, 7 * BIT(DIRECTIVE)},
    {"HLAserviceReporting", FLAG(SWITCH_SERVICE_REPORTING)},
    {"HLAexceptionReporting", FLAG(SWITCH_EXCEPTION_REPORTING)},
    {"HLAsendServiceReportsToFile", FLAG(SWITCH_REPORTS_TO_FILE)},
    {"HLAreportServiceFile", put_words, FILE_NAME, BIT(HAS_FILE)},
    {NULL},
};

const char *federate_object_attribute(unsigned row)
{
    return attributes[row].name;
}

enum hla_switch federate_object_switch(const char *name)
{
    for (const struct attribute *attribute = attributes; attribute->name; attribute++)
        if (attribute->put == put_flag && strcmp(attribute->name, name) == 0)
            return MIN(attribute->detail, SWITCHES);
    return SWITCHES;
}

void federate_object_update(fw_lp *lp, uint64_t wanted)
{
    wanted &= management_of(lp)->wished.federate;
    if (!wanted)
        return;
    struct bulletin *update = bulletin_begin(lp, management_class(lp, FOM_OBJECT, FEDERATE_PATH));
    update->about = federate_handle(lp->id);
    for (; wanted; wanted &= wanted - 1) {
        const struct attribute *attribute = &attributes[__builtin_ctzll(wanted)];
        attribute->put(lp, value_of(update, attribute->name), attribute->detail);
    }
    bulletin_send(lp, update, federate_handle(lp->id));
}

/* The wished attributes that are periodic, or else those that follow the changed bits. */
static uint64_t attributes_due(const fw_lp *lp, uint64_t changed)
{
    uint64_t due = 0;
    for (uint64_t left = management_of(lp)->wished.federate; left; left &= left - 1) {
        uint64_t follows = attributes[__builtin_ctzll(left)].follows;
        set_bits(&due, left & -left, (follows == PERIODIC) == (changed == PERIODIC) && follows & changed);
    }
    return due;
}

/* ---- When they are updated ---- */

static void set_timer(fw_lp *lp)
{
    fw_time period = fw_integer((int64_t)books_read(lp, ROW_WATCH, WATCH_TIMING, 0, 0));
    fw_time due = time_max(time_add(lp, lp->now, period), time_next(lp, lp->now));
    if (!period.integer || due.integer == final_time(lp).integer || layer_is_finishing(lp))
        return;
    books_edit(lp, ROW_WATCH, WATCH_TIMING, 0)->words[1] = (uint64_t)due.integer;
    layer_timer(lp, due, MOMENT_ORDINARY, EVENT_MANAGEMENT);
}

void federate_object_set_period(fw_lp *lp, int32_t seconds)
{
    fw_time period = lp->time_type == FW_INT64 ? fw_integer(seconds) : fw_real(seconds);
    books_remove(lp, ROW_WATCH, WATCH_TIMING, 0);
    books_edit(lp, ROW_WATCH, WATCH_TIMING, 0)->words[0] = (uint64_t)period.integer;
    set_timer(lp);
}

/* In a run with no end, the timer would go on for ever. There the federate's next request or grant sets it again. */
void federate_object_take_timer(fw_lp *lp)
{
    if (books_read(lp, ROW_WATCH, WATCH_TIMING, 0, 1) != (uint64_t)lp->now.integer)
        return;
    books_edit(lp, ROW_WATCH, WATCH_TIMING, 0)->words[1] = 0;
    federate_object_update(lp, attributes_due(lp, PERIODIC));
    if (layer_end(lp).integer < final_time(lp).integer)
        set_timer(lp);
}

void federate_object_begin(fw_lp *lp)
{
    uint64_t state = state_of(lp), *row = books_edit(lp, ROW_WATCH, WATCH_STATE, 0)->words;
    row[0] = state;
    row[1] = (uint64_t)lp->now.integer;
}

void federate_object_review(fw_lp *lp)
{
    uint64_t state = state_of(lp), changed = state ^ books_read(lp, ROW_WATCH, WATCH_STATE, 0, 0);
    if (!changed)
        return;
    settle_time_spent(lp);
    books_edit(lp, ROW_WATCH, WATCH_STATE, 0)->words[0] = state;
    federate_object_update(lp, attributes_due(lp, changed));
    if (changed & BIT(ADVANCING) && !books_read(lp, ROW_WATCH, WATCH_TIMING, 0, 1))
        set_timer(lp);
}
