/* Lists of the letters that still matter, oldest first. There is one for each row type, instance and word; the `bits`
 * of a share play no part in naming it. */
#ifndef HLA_OWNERSHIP_STAKES_H
#define HLA_OWNERSHIP_STAKES_H

#include "hla/ownership/letter.h"

struct stake {
    struct stake *next;
    uint64_t marked; /* some of its attributes; rows.h says what each list means by it */
    struct letter letter;
    char tag[];
};

struct stake *stakes_first(const fw_lp *lp, enum row_type list, struct share share);
#define EACH_STAKE(each, lp, list, of) \
    for (struct stake * (each) = stakes_first(lp, list, of); (each); (each) = (each)->next)

static inline uint64_t stake_bits(const struct stake *stake)
{
    return stake->letter.share.bits;
}

/* The attributes that any stake of the list has, and those that any has marked. */
uint64_t stakes_bits(const fw_lp *lp, enum row_type list, struct share share);
uint64_t stakes_marked(const fw_lp *lp, enum row_type list, struct share share);

/* Copies the letter and its tag, unless it is about no attribute. */
void stakes_add(fw_lp *lp, enum row_type list, struct letter letter);

/* These return those of `bits` that the stake had. A stake that is left with none stays until its list is tidied. */
uint64_t stake_strip(fw_lp *lp, struct stake *stake, uint64_t bits);
uint64_t stake_mark(fw_lp *lp, struct stake *stake, uint64_t bits, bool on);

void stakes_tidy(fw_lp *lp, enum row_type list, struct share share);

/* Strips the share from the whole list, and tidies it. Returns the attributes that were found. */
uint64_t stakes_remove(fw_lp *lp, enum row_type list, struct share share);

/* The same, for the stakes with the letter's party and ticket. */
uint64_t stakes_remove_named(fw_lp *lp, enum row_type list, const struct letter *letter);

#endif
