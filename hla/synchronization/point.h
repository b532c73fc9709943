/* The notes about a point that pass between its home and its members, and the points that each keeps. */
#ifndef HLA_SYNCHRONIZATION_POINT_H
#define HLA_SYNCHRONIZATION_POINT_H

#include "hla/books.h"

enum note_verb {
    /* To the home: */
    NOTE_REGISTER,
    NOTE_TICK,        /* from itself, to let the answers to what it has sent come in */
    NOTE_ABSENT,      /* answers a probe */
    NOTE_JOINED,      /* to all homes with a point that is open to everyone; it has no label */
    NOTE_ENROL,       /* answers NOTE_ANNOUNCE_TO_ALL */
    NOTE_DONE,        /* achieved, resigned, or was announced to in vain */
    NOTE_FAILED,      /* achieved unsuccessfully */
    NOTE_UNFAIL,      /* resigned after that */
    NOTE_LIST_FAILED, /* like NOTE_FAILED, from a member that a teller counts out */

    /* To a teller: */
    NOTE_COUNT_IN,
    NOTE_COUNT_OUT,
    NOTE_COUNT_TICK,

    /* From the home: */
    NOTE_PROBE, /* is the federate joined? */
    NOTE_SUCCEEDED,
    NOTE_NOT_UNIQUE,
    NOTE_NOT_JOINED,
    NOTE_ANNOUNCE, /* to one federate, which the home has already counted */
    NOTE_ANNOUNCE_TO_ALL,
    NOTE_SYNCHRONIZED,
};

struct note {
    enum note_verb verb;
    const char *label;
    hla_bytes tag;
    const hla_federate *federates; /* the set, or those who failed */
    size_t count;
};

/* Whether the note is small enough to send. */
bool note_fits(const struct note *note);
void note_send(fw_lp *lp, hla_federate to, struct note note);
void note_send_home(fw_lp *lp, enum note_verb verb, const char *label);
void note_multicast(fw_lp *lp, fw_group group, struct note note);

/* The note points into the bytes. */
struct note note_read(const void *bytes);

struct point {
    struct point *next;
    enum note_verb answer; /* at a member: NOTE_DONE or NOTE_FAILED once it has achieved the point */
    bool is_counted;       /* at a member or a teller: by the teller above, if there is one */

    /* At the home, and the second line at a teller too: */
    hla_federate registrar;
    uint32_t ticks, waiting;
    bool is_announced;
    struct table failed;

    _Alignas(8) char note[]; /* as it travels */
};

/* `list` is ROW_POINTS, ROW_TOLD_POINTS or ROW_HOSTED_POINTS. Points are kept oldest first. */
struct point *points_first(const fw_lp *lp, enum row_type list);
struct point *points_add(fw_lp *lp, enum row_type list, struct note note);
void points_remove(fw_lp *lp, enum row_type list, struct point *point);

/* Ready to be written; NULL if the list has no such label. */
struct point *points_edit(fw_lp *lp, enum row_type list, const char *label);

/* host.c */
void host_take(fw_lp *lp, hla_federate sender, const struct note *note);

/* teller.c. The first gives the depths that the tellers add to a note's way home. The next two are for a member that
 * NOTE_ANNOUNCE_TO_ALL has reached. */
uint32_t tellers_delay(const hla_federation *federation);
void teller_enrol(fw_lp *lp, const char *label);
void teller_answer(fw_lp *lp, const char *label, enum note_verb answer);
void teller_take(fw_lp *lp, const struct note *note);

#endif
