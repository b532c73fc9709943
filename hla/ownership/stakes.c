#include "hla/ownership/stakes.h"

struct stake *stakes_first(const fw_lp *lp, enum row_type list, struct share share)
{
    const struct row *row = books_find(lp, list, share.instance, (uint32_t)share.word);
    return row ? row->pointer : NULL;
}

uint64_t stakes_bits(const fw_lp *lp, enum row_type list, struct share share)
{
    uint64_t bits = 0;
    EACH_STAKE(stake, lp, list, share)
        bits |= stake_bits(stake);
    return bits;
}

uint64_t stakes_marked(const fw_lp *lp, enum row_type list, struct share share)
{
    uint64_t bits = 0;
    EACH_STAKE(stake, lp, list, share)
        bits |= stake->marked;
    return bits;
}

/* Makes `next` follow `previous`, or start the list if that is NULL. */
static void link_after(fw_lp *lp, enum row_type list, struct share share, struct stake *previous, struct stake *next)
{
    books_link(lp, list, share.instance, (uint32_t)share.word, previous ? &previous->next : NULL, next);
}

void stakes_add(fw_lp *lp, enum row_type list, struct letter letter)
{
    if (!letter.share.bits)
        return;
    struct stake *added = layer_allocate(lp, sizeof *added + letter.tag.size), *last = NULL;
    *added = (struct stake){.letter = letter};
    added->letter.tag.data = letter.tag.size ? memcpy(added->tag, letter.tag.data, letter.tag.size) : NULL;
    EACH_STAKE(stake, lp, list, letter.share)
        last = stake;
    link_after(lp, list, letter.share, last, added);
}

uint64_t stake_mark(fw_lp *lp, struct stake *stake, uint64_t bits, bool on)
{
    bits &= stake_bits(stake);
    if (bits) {
        layer_will_write(lp, &stake->marked, sizeof stake->marked);
        set_bits(&stake->marked, bits, on);
    }
    return bits;
}

uint64_t stake_strip(fw_lp *lp, struct stake *stake, uint64_t bits)
{
    bits = stake_mark(lp, stake, bits, false);
    if (bits) {
        layer_will_write(lp, &stake->letter.share.bits, sizeof bits);
        stake->letter.share.bits &= ~bits;
    }
    return bits;
}

void stakes_tidy(fw_lp *lp, enum row_type list, struct share share)
{
    for (struct stake *stake = stakes_first(lp, list, share), *previous = NULL, *next; stake; stake = next) {
        next = stake->next;
        if (stake_bits(stake)) {
            previous = stake;
        } else {
            link_after(lp, list, share, previous, next);
            layer_free(lp, stake);
        }
    }
}

uint64_t stakes_remove(fw_lp *lp, enum row_type list, struct share share)
{
    uint64_t found = 0;
    EACH_STAKE(stake, lp, list, share)
        found |= stake_strip(lp, stake, share.bits);
    stakes_tidy(lp, list, share);
    return found;
}

uint64_t stakes_remove_named(fw_lp *lp, enum row_type list, const struct letter *letter)
{
    uint64_t found = 0;
    EACH_STAKE(stake, lp, list, letter->share)
        if (stake->letter.party == letter->party && stake->letter.ticket == letter->ticket)
            found |= stake_strip(lp, stake, letter->share.bits);
    stakes_tidy(lp, list, letter->share);
    return found;
}
