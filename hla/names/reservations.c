/* Reserving names. A name's home remembers who last got it, and asks that federate when another wants it: only the
 * holder can tell whether it has released the name, and whether an instance still has it. */
#include "hla/names/entries.h"
#include "hla/names/names.h"
#include "hla/objects.h"
#include "hla/ownership/letter.h"

#include <stdlib.h>

enum { LONGEST_NAME = 1 << 16 };
enum { OUTSTANDING = 1 }; /* the column of ROW_RESERVING beside its list */

/* The name follows. */
struct petition {
    uint64_t call;           /* the petitioner's ticket */
    uint64_t tenure;         /* the home's ticket for the holder that it asks */
    hla_federate petitioner; /* 0 if nobody wants the name */
    uint16_t step;
    uint16_t is_multiple;
    char name[];
};

enum step { TO_HOME, TO_HOLDER, VACATED, ACCEPTED, REFUSED };

static void forward(fw_lp *lp, hla_federate to, enum step step, const struct petition *petition, const char *name)
{
    size_t size = strlen(name) + 1;
    struct petition *draft = layer_draft(lp, sizeof *draft + size);
    *draft = *petition;
    draft->step = step;
    memcpy(draft->name, name, size);
    if (to && !layer_is_finishing(lp))
        layer_send(lp, to - 1, EVENT_NAME, draft, sizeof *draft + size);
}

static void send_home(fw_lp *lp, enum step step, const struct petition *petition, const char *name)
{
    forward(lp, federation_home_of(federation_of(lp), name), step, petition, name);
}

void names_let_go(fw_lp *lp, const char *name)
{
    send_home(lp, TO_HOME, &(struct petition){0}, name);
}

static void decide(fw_lp *lp, const struct petition *petition)
{
    const char *name = petition->name;
    struct name_entry *held = entries_find(lp, ROW_NAME_HOLDERS, name);
    if (held && petition->step == VACATED && held->ticket == petition->tenure) {
        entries_remove(lp, ROW_NAME_HOLDERS, name_id(name), held);
        held = NULL;
    }
    if (held) {
        struct petition question = *petition;
        question.tenure = held->ticket;
        forward(lp, (hla_federate)held->value, TO_HOLDER, &question, name);
    } else if (petition->petitioner) {
        uint64_t tenure = letter_new_ticket(lp);
        entries_add(lp, ROW_NAME_HOLDERS, name_id(name), name, petition->petitioner)->ticket = tenure;
        forward(lp, petition->petitioner, ACCEPTED, petition, name);
    }
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* The names of a call with that outcome, in order. The caller frees the array. */
static const char **outcomes(fw_lp *lp, const struct name_entry *first, enum step step, size_t *count)
{
    size_t room = 1;
    for (const struct name_entry *entry = first; entry; entry = entry->next)
        room++;
    const char **names = layer_allocate(lp, room * sizeof *names);
    *count = 0;
    for (const struct name_entry *entry = first; entry; entry = entry->next)
        if (entry->value == step)
            names[(*count)++] = entry->text;
    qsort(names, *count, sizeof *names, compare_names);
    return names;
}

/* The list is taken out of the books first, since a callback may resign. */
static void report(fw_lp *lp, const struct petition *last)
{
    struct name_entry *first = entries_first(lp, ROW_RESERVING, last->call);
    books_remove(lp, ROW_RESERVING, last->call, 0);
    size_t won_count, lost_count;
    const char **won = outcomes(lp, first, ACCEPTED, &won_count), **lost = outcomes(lp, first, REFUSED, &lost_count);
    for (size_t i = 0; i < won_count; i++) {
        struct name_entry *reserved = entries_find(lp, ROW_RESERVED, won[i]);
        layer_will_write(lp, &reserved->value, sizeof reserved->value);
        reserved->value = true;
    }
    if (won_count && last->is_multiple)
        CALL_BACK(lp, multiple_object_instance_name_reservation_succeeded, won, won_count);
    else if (won_count)
        CALL_BACK(lp, object_instance_name_reservation_succeeded, *won);
    if (lost_count && !last->is_multiple)
        CALL_BACK(lp, object_instance_name_reservation_failed, *lost);
    else if (lost_count && federate_of(lp)->joined)
        CALL_BACK(lp, multiple_object_instance_name_reservation_failed, lost, lost_count);
    layer_free(lp, won);
    layer_free(lp, lost);
    for (struct name_entry *next; first; first = next) {
        next = first->next;
        layer_free(lp, first);
    }
}

static void take_outcome(fw_lp *lp, const struct petition *petition)
{
    const char *name = petition->name;
    if (!books_find(lp, ROW_RESERVING, petition->call, 0)) { /* it has resigned since */
        names_let_go(lp, name);
        return;
    }
    if (petition->step == ACCEPTED)
        entries_add(lp, ROW_RESERVED, name_id(name), name, false);
    entries_add(lp, ROW_RESERVING, petition->call, name, petition->step);
    if (--books_edit(lp, ROW_RESERVING, petition->call, 0)->words[OUTSTANDING] == 0)
        report(lp, petition);
}

void names_accept(fw_lp *lp, const fw_event *event)
{
    const struct petition *petition = event->data;
    if (petition->step == TO_HOME || petition->step == VACATED)
        decide(lp, petition);
    else if (petition->step != TO_HOLDER)
        take_outcome(lp, petition);
    else if (entries_find(lp, ROW_RESERVED, petition->name) || names_is_in_use(lp, petition->name))
        forward(lp, petition->petitioner, REFUSED, petition, petition->name);
    else
        send_home(lp, VACATED, petition, petition->name);
}

static void release(fw_lp *lp, struct name_entry *reserved)
{
    names_let_go(lp, reserved->text);
    entries_remove(lp, ROW_RESERVED, name_id(reserved->text), reserved);
}

void names_resign(fw_lp *lp)
{
    struct instances lists = instances_in(lp, ROW_RESERVED), calls = instances_in(lp, ROW_RESERVING);
    struct name_entry *entry;
    for (size_t i = 0; i < lists.count; i++)
        while ((entry = entries_first(lp, ROW_RESERVED, lists.items[i])))
            release(lp, entry);
    for (size_t i = 0; i < calls.count; i++)
        while ((entry = entries_first(lp, ROW_RESERVING, calls.items[i])))
            entries_remove(lp, ROW_RESERVING, calls.items[i], entry);
    instances_free(lp, lists);
    instances_free(lp, calls);
}

/* ---- The services ---- */

static hla_status reserve(fw_lp *lp, const char *const *names, size_t count, bool is_multiple)
{
    TRY(check_joined(lp));
    if (count == 0)
        return REFUSE(lp, HLA_NAME_SET_WAS_EMPTY, "there is no name to reserve");
    for (size_t i = 0; i < count; i++)
        if (!*names[i] || g_str_has_prefix(names[i], "HLA") || strlen(names[i]) > LONGEST_NAME)
            return REFUSE(lp, HLA_ILLEGAL_NAME, "the name '%.80s' is empty, starts with HLA or is longer than %d bytes",
                          names[i], LONGEST_NAME);
    struct petition petition = {letter_new_ticket(lp), .petitioner = federate_handle(lp->id),
                                .is_multiple = is_multiple};
    books_edit(lp, ROW_RESERVING, petition.call, 0)->words[OUTSTANDING] = count;
    for (size_t i = 0; i < count; i++)
        send_home(lp, TO_HOME, &petition, names[i]);
    return HLA_OK;
}

hla_status hla_reserve_object_instance_name(fw_lp *lp, const char *name)
{
    WATCH(hla_reserve_object_instance_name, name);
    return reserve(lp, &name, 1, false);
}

hla_status hla_reserve_multiple_object_instance_names(fw_lp *lp, const char *const *names, size_t count)
{
    WATCH(hla_reserve_multiple_object_instance_names, names, count);
    return reserve(lp, names, count, true);
}

hla_status names_check_reserved(fw_lp *lp, const char *name)
{
    const struct name_entry *reserved = entries_find(lp, ROW_RESERVED, name);
    return reserved && reserved->value
               ? HLA_OK
               : REFUSE(lp, HLA_OBJECT_INSTANCE_NAME_NOT_RESERVED, "the federate has not reserved the name '%s'", name);
}

hla_status hla_release_multiple_object_instance_names(fw_lp *lp, const char *const *names, size_t count)
{
    WATCH(hla_release_multiple_object_instance_names, names, count);
    TRY(check_joined(lp));
    for (size_t i = 0; i < count; i++)
        TRY(names_check_reserved(lp, names[i]));
    for (size_t i = 0; i < count; i++) {
        struct name_entry *reserved = entries_find(lp, ROW_RESERVED, names[i]);
        if (reserved) /* unless the set repeats it */
            release(lp, reserved);
    }
    return HLA_OK;
}

hla_status hla_release_object_instance_name(fw_lp *lp, const char *name)
{
    WATCH(hla_release_object_instance_name, name);
    return hla_release_multiple_object_instance_names(lp, &name, 1);
}
