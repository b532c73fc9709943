#include "traders.h"

#include <string.h>

#define SAY(lp, format, ...) fw_print(lp, "%d %u " format "\n", (int)(lp)->now.integer, (lp)->id, ##__VA_ARGS__)

static struct ledger *ledger_of(const fw_lp *lp)
{
    struct trader *self = lp->state;
    return self->ledger ? self->ledger : &self->own;
}

static unsigned place_of(const struct ledger *ledger, hla_instance stall)
{
    unsigned place = 0;
    while (ledger->stalls[place] != stall)
        place++;
    return place;
}

static void prepare(hla_federation *federation, void *parameters)
{
    struct handles *handles = parameters;
    handles->stall = hla_need_class(federation, FOM_OBJECT, "Stall");
    handles->price = hla_need_member(federation, FOM_OBJECT, handles->stall, "Price");
    handles->offer = hla_need_class(federation, FOM_INTERACTION, "Offer");
}

/* ---- Traders ---- */

static void open_stall(fw_lp *lp)
{
    const struct handles *handles = lp->parameters;
    attend(lp);
    HLA_CHECK(lp, hla_publish_object_class_attributes(lp, handles->stall, &handles->price, 1));
    HLA_CHECK(lp, hla_publish_interaction_class(lp, handles->offer));
    HLA_CHECK(lp, hla_register_object_instance(lp, handles->stall, &ledger_of(lp)->stalls[lp->id]));
    ledger_of(lp)->owns[lp->id] = true;
    HLA_CHECK(lp, hla_enable_time_regulation(lp, fw_integer(1)));
    HLA_CHECK(lp, hla_enable_time_constrained(lp));
}

static void tend_stalls(fw_lp *lp, struct ledger *ledger)
{
    const hla_attribute *price = &((const struct handles *)lp->parameters)->price;
    for (unsigned i = 0; i < TRADERS; i++) {
        int64_t amount = fw_random_integer(lp, 1, 999);
        fw_time when = fw_integer(ledger->step + fw_random_integer(lp, 1, 4));
        if (ledger->owns[i])
            HLA_CHECK(lp, hla_update_attribute_values(lp, ledger->stalls[i], &(hla_value){*price, &amount, 8}, 1,
                                                      HLA_NO_TAG, &when, NULL));
        if (ledger->owns[i] && ledger->step && ledger->yields_at[i] == ledger->step) {
            HLA_CHECK(lp, hla_attribute_ownership_divestiture_if_wanted(lp, ledger->stalls[i], price, 1, NULL, NULL));
            ledger->owns[i] = false;
        }
    }
    hla_instance wanted = ledger->stalls[(lp->id + ledger->step / CYCLE + 1) % TRADERS];
    if (ledger->step % CYCLE == 1)
        HLA_CHECK(lp, hla_attribute_ownership_acquisition(lp, wanted, price, 1, HLA_NO_TAG));
}

static void trade(fw_lp *lp)
{
    const struct handles *handles = lp->parameters;
    struct trader *self = lp->state;
    struct ledger *ledger = ledger_of(lp);
    tend_stalls(lp, ledger);
    hla_retraction *offer = &ledger->offers[ledger->step % 2];
    if (offer->federate && fw_random_integer(lp, 0, 1))
        HLA_CHECK(lp, hla_retract(lp, *offer));
    fw_time later = fw_integer(ledger->step + 5);
    HLA_CHECK(lp, hla_send_interaction(lp, handles->offer, NULL, 0, HLA_NO_TAG, &later, offer));
    if (lp->id == 0 && ledger->step % CYCLE == 2)
        HLA_CHECK(lp, hla_register_federation_synchronization_point(lp, "noon", HLA_NO_TAG, NULL, 0));
    if (ledger->step % CYCLE == 3 + lp->id)
        HLA_CHECK(lp, hla_synchronization_point_achieved(lp, "noon", lp->id != 2));
    fw_result_count(lp, "steps", 1);
    HLA_CHECK(lp, hla_time_advance_request(lp, fw_integer(++ledger->step)));
    if (lp->id == 0 && handles->regret == lp->now.integer && !self->has_regretted)
        HLA_CHECK(lp, hla_request_federation_restore(lp, "mark"));
}

static void trade_at_once(fw_lp *lp, fw_time time)
{
    (void)time;
    trade(lp);
}

static void discover(fw_lp *lp, hla_instance stall, hla_object_class class, const char *name, hla_federate producer)
{
    (void)class, (void)name;
    ledger_of(lp)->stalls[producer - 1] = stall;
}

static void reflect(fw_lp *lp, hla_instance stall, const hla_message *message)
{
    SAY(lp, "price %d of %u", (int)*(const int64_t *)message->values->data, place_of(ledger_of(lp), stall));
}

static void receive(fw_lp *lp, hla_interaction_class class, const hla_message *message)
{
    SAY(lp, "offer %u of %u for %d, after %d", class, message->producer, (int)message->time.integer,
        (int)ledger_of(lp)->heard++);
}

static void retracted(fw_lp *lp, hla_retraction handle)
{
    SAY(lp, "retracted of %u for %d", handle.federate, (int)handle.time.integer);
}

static void wanted(fw_lp *lp, hla_instance stall, const hla_attribute *attributes, size_t count, hla_bytes tag)
{
    (void)attributes, (void)count, (void)tag;
    ledger_of(lp)->yields_at[place_of(ledger_of(lp), stall)] = lp->now.integer + 3;
    SAY(lp, "wanted %u", place_of(ledger_of(lp), stall));
}

static void acquired(fw_lp *lp, hla_instance stall, const hla_attribute *attributes, size_t count, hla_bytes tag)
{
    (void)attributes, (void)count, (void)tag;
    ledger_of(lp)->owns[place_of(ledger_of(lp), stall)] = true;
    SAY(lp, "acquired %u", place_of(ledger_of(lp), stall));
}

static void synchronized(fw_lp *lp, const char *label, const hla_federate *failed, size_t count)
{
    SAY(lp, "synchronized %s without %u", label, count ? *failed : 0);
}

/* ---- Those that keep their own state ---- */

static void save_at_once(fw_lp *lp, const char *label, const fw_time *time)
{
    (void)label, (void)time;
    HLA_CHECK(lp, hla_federate_save_begun(lp));
    HLA_CHECK(lp, hla_put_saved_state(lp, ledger_of(lp), sizeof(struct ledger)));
    HLA_CHECK(lp, hla_federate_save_complete(lp));
}

static void note_save(fw_lp *lp, const char *label, const fw_time *time)
{
    (void)label, (void)time;
    ((struct trader *)lp->state)->must_save = true;
}

static void initiate_restore(fw_lp *lp, const char *label, const char *name, hla_federate handle)
{
    (void)label, (void)name, (void)handle;
    HLA_CHECK(lp, hla_federate_restore_complete(lp));
}

static void restored(fw_lp *lp)
{
    hla_bytes state;
    HLA_CHECK(lp, hla_get_saved_state(lp, &state));
    memcpy(ledger_of(lp), state.data, sizeof(struct ledger));
    ((struct trader *)lp->state)->has_regretted = true;
    if (lp->id == 0)
        fw_print(lp, "restored\n");
}

static void note_grant(fw_lp *lp, fw_time time)
{
    (void)time;
    ((struct trader *)lp->state)->is_granted = true;
}

static void trade_in_a_loop(fw_lp *lp)
{
    struct trader *self = lp->state;
    struct ledger ledger = self->own;
    for (self->ledger = &ledger;; self->is_granted = false) {
        while (!self->is_granted) {
            HLA_CHECK(lp, (lp->id % 2 ? hla_evoke_callback : hla_evoke_multiple_callbacks)(lp, NULL));
            if (self->must_save)
                save_at_once(lp, NULL, NULL);
            self->must_save = false;
        }
        trade(lp);
    }
}

/* ---- The types ---- */

static const fw_option options[] = {{"regret", FW_INTEGER, offsetof(struct handles, regret), "999", "", .max = 999},
                                    {0}};

#define ANY(its_name)                                                                  \
    .name = #its_name, .state_size = sizeof(struct trader), .time_type = FW_INT64,     \
    .parameters_size = sizeof(struct handles), .options = options, .prepare = prepare, \
    .discover_object_instance = discover, .reflect_attribute_values = reflect, .receive_interaction = receive
#define TRADER(its_name, granted)                                                                               \
    ANY(its_name), .start = open_stall, .time_constrained_enabled = (granted), .time_advance_grant = (granted), \
                   .request_attribute_ownership_release = wanted,                                               \
                   .attribute_ownership_acquisition_notification = acquired, .federation_synchronized = synchronized
#define RESTORING .initiate_federate_restore = initiate_restore, .federation_restored = restored

static const hla_federate_type plain = {TRADER(plain, trade_at_once)},
                               pinned = {TRADER(pinned, trade_at_once), RESTORING,
                                         .initiate_federate_save = save_at_once, .pinned = true},
                               loop = {TRADER(loop, note_grant), RESTORING, .initiate_federate_save = note_save,
                                       .main_loop = trade_in_a_loop},
                               laggard = {ANY(laggard), .start = lag, .announce_synchronization_point = achieve,
                                          .federation_synchronized = catch_up},
                               gossip = {ANY(gossip), .start = attend, .announce_synchronization_point = achieve,
                                         .request_retraction = retracted},
                               latecomer = {ANY(latecomer), .start = come_late,
                                            .announce_synchronization_point = achieve,
                                            .time_advance_grant = send_bargain};

HLA_FEDERATES(&plain, &pinned, &loop, &laggard, &gossip, &latecomer);
